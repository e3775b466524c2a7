"""Records from a table with a header: CSV or TSV, or the cells of a workbook."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ..errors import AmbiguousError
from ..messages import Message, worded
from ..notation.lexicon import as_word, words_for
from ..notation.options import SEAT_KEYS, Options
from .record import KEYS, Note, Record, key_names, record_of, unreadable
from .text import Line

Row = tuple[Line, list[str] | Message]  # its first line, and its cells or what is wrong with it

DELIMITERS = ",;\t|"
_ONE_COLUMN = "\x1f"  # a delimiter that never occurs
_MOST_LINES_IN_A_ROW = 16
_LONGEST_HEADER = 100_000
_DITTO_MARKS = frozenset('"〃„“”»') | {"''", ",,"}
_HOLDS_A_DEAL = frozenset(("deal", "hand", "play", *SEAT_KEYS))


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """Raises `csv.Error` at a row whose quotes are amiss, but for spaces after a closing one."""
    slip = re.compile(rf'(?<! )" +(?={re.escape(delimiter)}|$)')
    tidy = (slip.sub('"', line) + "\n" for line in lines)
    return csv.reader(tidy, delimiter=delimiter, skipinitialspace=True, strict=True)


@dataclass(frozen=True)
class Header:
    delimiter: str
    names: tuple[str, ...]

    @property
    def keys(self) -> list[str]:
        return [key for key in key_names(self.names) if key in KEYS]

    @property
    def names_a_deal(self) -> bool:
        """Whether it has a column that holds cards or points."""
        keys = set(self.keys)
        return bool(keys & {"deal", "hand", "points"}) or len(keys & {*SEAT_KEYS}) >= 3

    @classmethod
    def found_in(cls, line: str) -> "Header | None":
        """The line as a header, if it is one."""
        candidates = []
        if len(line) > _LONGEST_HEADER:
            return None
        for delimiter in (_ONE_COLUMN, *DELIMITERS):
            try:
                candidates.append(cls(delimiter, tuple(next(_reader([line], delimiter)))))
            except csv.Error:
                continue
        best = max(candidates, key=lambda header: len(header.keys), default=None)
        return best if best and best.names_a_deal else None

    def check(self, row: int) -> None:
        for key in self.keys:
            if self.keys.count(key) > 1:
                raise AmbiguousError.of("two_columns", key, row=row, name=key)


def _cell_text(cell: str) -> str:
    """A cell without what spreadsheets add to keep it text."""
    cell = cell.strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if re.match(r"'[-=+@]", cell) else cell


class CsvRows:
    """A quoted cell may span lines, but a stray quote or a ditto mark costs no other row."""

    def __init__(self, lines: Iterator[Line], header: Header) -> None:
        self.header = header
        self._lines = lines
        self._again: deque[Line] = deque()

    def header_in(self, row: Row) -> Header | None:
        """Files may have been joined, and each may have a delimiter of its own."""
        if found := Header.found_in(row[0][1]):
            self.header = found
        return found

    def _next_line(self) -> Line | None:
        return self._again.popleft() if self._again else next(self._lines, None)

    def __iter__(self) -> Iterator[Row]:
        while first := self._next_line():
            yield first, self._cells([first])

    def _cells(self, taken: list[Line]) -> list[str] | Message:
        def feed() -> Iterator[str]:
            yield taken[0][1]
            while len(taken) < _MOST_LINES_IN_A_ROW and (line := self._next_line()):
                taken.append(line)
                yield line[1]

        delimiter, width = self.header.delimiter, len(self.header.names)
        bare = [cell.strip() for cell in taken[0][1].split(delimiter)]
        has_dittos = '"' in bare and all('"' not in cell or cell == '"' for cell in bare)
        fault = worded("stray_quote")
        try:
            cells = next(_reader(feed(), delimiter))
            # Lines that would each make a row are rows, however their quotes pair up.
            widths = [text.count(delimiter) + 1 for _, text in taken if text.strip()]
            is_one_row = len(taken) == 1 or width == 1 or widths.count(width) < 2
            if is_one_row and not (has_dittos and len(taken) == 1):
                return cells
        except csv.Error as error:
            if "field limit" in str(error):
                fault = worded("cell_too_long", most=f"{csv.field_size_limit():,}")
        self._again.extendleft(reversed(taken[1:]))
        return bare if has_dittos else fault


def _is_total(cells: list[str], options: Options) -> bool:
    if options.keys() & _HOLDS_A_DEAL and not options.keys() & {"points"}:
        return False
    first_words = (as_word(cell[:40].split()[0], "record") for cell in cells if cell[:1].isalpha())
    has_total = not words_for("total").isdisjoint(first_words)
    return has_total and not any(
        key in options and as_word(options[key][:40], "record") not in words_for("total")
        for key in ("trump", "turned", "play")
    )


def _is_ditto(cell: str) -> bool:
    return cell in _DITTO_MARKS or (
        3 < len(cell) < 6 and as_word(cell, "record") in words_for("ditto")
    )


def table_records(
    header: Header, rows: Iterable[Row], header_in: Callable[[Row], Header | None], warn: Note
) -> Iterator[Record]:
    above: list[str] = []
    for (row, text), written in rows:
        if not re.search(r"[\d.]", text) and (following := header_in(((row, text), written))):
            following.check(row)
            header, above = following, []
            continue
        if isinstance(written, Message):
            yield unreadable(row, written)
            above = []
            continue
        cells = [_cell_text(cell) for cell in written]
        if not any(cells) or [name.strip() for name in header.names] == cells:
            continue
        if any(_is_ditto(cell) and place >= len(above) for place, cell in enumerate(cells)):
            yield unreadable(row, worded("ditto_without_cell"))
            continue
        cells = above = [
            above[place] if _is_ditto(cell) else cell for place, cell in enumerate(cells)
        ]
        record = _record(row, header, cells)
        if _is_total(cells, record.options):
            warn(worded("total_passed_over", row=row, given=text))
        else:
            yield record


def _record(row: int, header: Header, cells: list[str]) -> Record:
    names = [name.strip() or f"column {place}" for place, name in enumerate(header.names, 1)]
    record = record_of(row, zip(names, cells, strict=False))
    if not any(cells[len(names) :]):
        return record
    error = AmbiguousError.of(
        "too_many_cells", "record", count=len(cells), columns=len(names), given=header.delimiter
    )
    return Record(row, record.options, error)
