"""Records from CSV or TSV with a header."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from ..errors import AmbiguousError
from .records import KEYS, SEAT_KEYS, Record, key_name, unreadable

DELIMITERS = ",;\t|"
_ONE_COLUMN = "\x1f"  # a delimiter that never occurs
_MOST_LINES_IN_A_ROW = 16


def split_row(text: str, delimiter: str) -> list[str]:
    """The cells of one row. Raises `csv.Error` if its quotes are amiss."""
    if '"' not in text:
        return text.split(delimiter)
    # Spaces after a closing quote are the one slip that the strict reader should let through.
    text = re.sub(rf'(?<! )" +(?={re.escape(delimiter)}|$)', '"', text)
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True))


@dataclass(frozen=True)
class Header:
    delimiter: str
    names: tuple[str, ...]

    @property
    def keys(self) -> list[str]:
        return [key for name in self.names if (key := key_name(name)) in KEYS]

    @classmethod
    def found_in(cls, line: str) -> "Header | None":
        """The line as a header, if it names a column that holds cards or points."""
        candidates = []
        for delimiter in (_ONE_COLUMN, *DELIMITERS):
            try:
                candidates.append(cls(delimiter, tuple(split_row(line, delimiter))))
            except csv.Error:
                continue
        best = max(candidates, key=lambda header: len(header.keys), default=None)
        keys = set(best.keys if best else ())
        return best if keys & {"deal", "hand", "points"} or len(keys & {*SEAT_KEYS}) >= 3 else None

    def check(self, row: int) -> None:
        for key in self.keys:
            if self.keys.count(key) > 1:
                raise AmbiguousError(f"line {row}: the header has two columns for {key}", key)


def _cell_text(cell: str) -> str:
    """A cell without what spreadsheets add to keep it text."""
    cell = cell.strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if re.match(r"'[-=+@]", cell) else cell


def _rows(
    lines: Iterator[tuple[int, str]], delimiter: str
) -> Iterator[tuple[int, list[str] | None]]:
    """A quoted cell may span lines, but a stray quote costs only its own row: that gives None."""
    ahead: deque[tuple[int, str]] = deque()
    while first := ahead.popleft() if ahead else next(lines, None):
        taken = [first]
        while True:
            try:
                yield first[0], split_row("\n".join(line for _, line in taken), delimiter)
                break
            except csv.Error as error:
                may_close = "end of data" in str(error) and len(taken) < _MOST_LINES_IN_A_ROW
            more = (ahead.popleft() if ahead else next(lines, None)) if may_close else None
            if more is None:
                ahead.extendleft(reversed(taken[1:]))
                yield first[0], None
                break
            taken.append(more)


def table_records(header: Header, lines: Iterator[tuple[int, str]]) -> Iterator[Record]:
    names = [name.strip() or f"column {place}" for place, name in enumerate(header.names, 1)]
    for row, written in _rows(lines, header.delimiter):
        if written is None:
            yield unreadable(row, "the row has a quote that is not closed, or text after one")
            continue
        cells = [_cell_text(cell) for cell in written]
        if not any(cells) or [cell.strip() for cell in header.names] == cells:
            continue  # blank, or the header again where files were joined
        record = Record._of(row, zip(names, cells, strict=False))
        if any(cells[len(names) :]):
            error = AmbiguousError(
                f"the row has {len(cells)} cells and the header {len(names)}: "
                f"put quotes round any cell with {header.delimiter!r} in it",
                "record",
            )
            record = Record(row, record.options, error)
        yield record
