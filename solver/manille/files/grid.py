"""A table as it lies in its file: rows of cells. Nothing here says what they mean."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..messages import Message, worded
from .text import Line

DELIMITERS = ",;\t|"
MOST_LINES_IN_A_ROW = 16
_ONE_COLUMN = "\x1f"  # a delimiter that never occurs
_LONGEST_HEADER = 100_000


class Row(NamedTuple):
    """The last four are for a workbook, and three of them are places in the row."""

    number: int
    text: str  # of its first line
    cells: Sequence[str]
    fault: Message | None = None  # that kept it from being cut into cells
    is_hidden: bool = False
    hidden: Sequence[int] = ()
    merged: Sequence[int] = ()  # with the cell above, whose value they have
    valueless: Sequence[int] = ()  # formulas that were never worked out


def cell_name(row: int, place: int) -> str:
    letters = ""
    while place >= 0:
        letters, place = chr(ord("A") + place % 26) + letters, place // 26 - 1
    return f"{letters}{row}"


def _csv_reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """Raises `csv.Error` at a row whose quotes are amiss, but for spaces after a closing one."""
    slip = re.compile(rf'(?<! )" +(?={re.escape(delimiter)}|$)')
    tidy = (slip.sub('"', line) + "\n" for line in lines)
    return csv.reader(tidy, delimiter=delimiter, skipinitialspace=True, strict=True)


def cuts_of(text: str) -> dict[str, list[str]]:
    """By delimiter: the cells of a row, where it can be read so."""
    found = {}
    for delimiter in (_ONE_COLUMN, *DELIMITERS) if len(text) <= _LONGEST_HEADER else ():
        try:
            found[delimiter] = next(_csv_reader(text.split("\n"), delimiter))
        except csv.Error:
            continue
    return found


class CsvRows(Iterator[Row]):
    """A quoted cell may span lines, but a stray quote or a ditto mark costs no other row."""

    def __init__(self, lines: Iterator[Line], delimiter: str, width: int) -> None:
        self.delimiter, self.width = delimiter, width
        self._lines = lines
        self._again: deque[Line] = deque()

    def _next_line(self) -> Line | None:
        return self._again.popleft() if self._again else next(self._lines, None)

    def __next__(self) -> Row:
        if (first := self._next_line()) is None:
            raise StopIteration
        taken = [first]

        def feed() -> Iterator[str]:
            yield first[1]
            while len(taken) < MOST_LINES_IN_A_ROW and (line := self._next_line()):
                taken.append(line)
                yield line[1]

        delimiter, width = self.delimiter, self.width
        bare = [cell.strip() for cell in first[1].split(delimiter)]
        has_dittos = '"' in bare and all('"' not in cell or cell == '"' for cell in bare)
        is_too_long = False
        try:
            cells = next(_csv_reader(feed(), delimiter))
            # Lines that would each make a row are rows, however their quotes pair up.
            widths = [text.count(delimiter) + 1 for _, text in taken if text.strip()]
            is_one_row = len(taken) == 1 or width == 1 or widths.count(width) < 2
            if is_one_row and not (has_dittos and len(taken) == 1):
                return Row(*first, cells)
        except csv.Error as error:
            is_too_long = "field limit" in str(error)
        self._again.extendleft(reversed(taken[1:]))
        if has_dittos:
            return Row(*first, bare)
        too_long = worded("cell_too_long", most=f"{csv.field_size_limit():,}")
        return Row(*first, (), too_long if is_too_long else worded("stray_quote"))
