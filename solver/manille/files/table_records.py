"""Records from a table with a header: CSV or TSV, or the cells of a workbook."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from ..errors import AmbiguousError, InputError, NotationError
from ..messages import Message, worded
from ..notation.lexicon import as_word, words_for
from ..notation.options import SEAT_KEYS, RawOptions
from .cells import ERROR_CELL, doubles_under, is_a_name
from .hand_rows import deals_of_hands
from .headers import Header, Margins, TableRow, csv_reader, cuts_of, evident_header
from .record import Entry, Note, Record, Unused, record_in, record_of, unreadable, with_source
from .text import Line

Row = tuple[Line, list[str] | Message]  # its first line, and its cells or what is wrong with it

MOST_LINES_IN_A_ROW = 16
_MOST_TOTALS = 10_000  # that are kept
_DITTO_MARKS = frozenset('"〃„“”»') | {"''", ",,"}
_HAS_VALUES = re.compile(r"(?:^|[,;\t|])\W*\d|\..*\..*\.")  # a figure, or a hand
_HOLDS_A_DEAL = frozenset(("deal", "hand", "play", *SEAT_KEYS))


def _cell_text(cell: str) -> str:
    """A cell without what spreadsheets add to keep it text."""
    cell = cell.strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith(("'-", "'=", "'+", "'@")) else cell


def rearranged(header: Header, row: Row) -> Header | None:
    """The row as a later header, such as one in which the sides have changed places."""
    cells = row[1]
    if isinstance(cells, Message) or not header.is_rearranged_in(cells):
        return None
    return replace(header, written=tuple(cells))


class CsvRows:
    """A quoted cell may span lines, but a stray quote or a ditto mark costs no other row."""

    def __init__(self, lines: Iterator[Line], header: Header) -> None:
        self.header = header
        self._lines = lines
        self._again: deque[Line] = deque()

    def header_in(self, row: Row) -> Header | None:
        """Files may have been joined, and each may have a delimiter of its own."""
        found = evident_header(cuts_of(row[0][1]), self.header.guidance)
        if found and found.width < 2 < self.header.width:  # a word under the table
            return None
        found = found or rearranged(self.header, row)
        self.header = found or self.header
        return found

    def _next_line(self) -> Line | None:
        return self._again.popleft() if self._again else next(self._lines, None)

    def __iter__(self) -> Iterator[Row]:
        while first := self._next_line():
            yield first, self._cells([first])

    def _cells(self, taken: list[Line]) -> list[str] | Message:
        def feed() -> Iterator[str]:
            yield taken[0][1]
            while len(taken) < MOST_LINES_IN_A_ROW and (line := self._next_line()):
                taken.append(line)
                yield line[1]

        delimiter, width = self.header.delimiter, len(self.header.names)
        bare = [cell.strip() for cell in taken[0][1].split(delimiter)]
        has_dittos = '"' in bare and all('"' not in cell or cell == '"' for cell in bare)
        fault = worded("stray_quote")
        try:
            cells = next(csv_reader(feed(), delimiter))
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


def _is_total(cells: list[str], read: Callable[[list[str]], Record]) -> bool:
    """Its word comes before its figures, after no more than the row's number."""
    is_numbered = cells[0].isdigit()
    label = next(filter(None, cells[is_numbered:]), "")[:40]
    word = label if is_numbered or not label[:1].isalpha() else label.split()[0]
    if as_word(word, "record") not in words_for("total"):
        return False
    if is_numbered and label == next(filter(None, reversed(cells))):
        return False
    options = read(cells).options
    if any(len(options[key]) > 20 or "." in options[key] for key in options.keys() & _HOLDS_A_DEAL):
        return False
    return all(options.get(key, label)[:40] == label for key in ("trump", "turned"))


def _is_ditto(cell: str) -> bool:
    return cell in _DITTO_MARKS or (
        3 < len(cell) < 6 and as_word(cell, "record") in words_for("ditto")
    )


def table_records(
    header: Header,
    rows: Iterable[Row],
    header_in: Callable[[Row], Header | None],
    margins: Margins,
    warn: Note,
) -> Iterator[Entry]:
    records = _by_row(header, rows, header_in, margins, warn)
    return deals_of_hands(map(record_in, records), header) if header.suit_places else records


def _by_row(
    header: Header,
    rows: Iterable[Row],
    header_in: Callable[[Row], Header | None],
    margins: Margins,
    warn: Note,
) -> Iterator[Entry]:
    above: list[str] = []
    read = partial(_record, header, margins)
    for (row, text), written in rows:
        said = header.guidance.rows.get(row)
        if said == "none" or not (isinstance(written, Message) or any(written)):
            continue
        if not _HAS_VALUES.search(text) and (following := header_in(((row, text), written))):
            following.check(row)
            header, above, read = following, [], partial(_record, following, margins)
            continue
        if isinstance(written, Message):
            yield unreadable(row, written)
            above = []
            continue
        cells = [_cell_text(cell) for cell in written]
        if not any(cells) or cells == header.names:
            continue
        dittos = [place for place, cell in enumerate(cells) if _is_ditto(cell)]
        if dittos and dittos[-1] >= len(above):
            yield unreadable(row, worded("ditto_without_cell"))
            continue
        for place in dittos:
            cells[place] = above[place]
        above = cells
        if not said and _is_total(cells, partial(read, row)):
            if len(margins.totals) < _MOST_TOTALS:
                margins.totals[row] = cells
            warn(worded("total_passed_over", row=row, given=text))
        else:
            yield read, row, cells


def error_in_cell(row: int, place: int, cell: str) -> NotationError:
    letters = ""
    while place >= 0:
        letters, place = chr(ord("A") + place % 26) + letters, place // 26 - 1
    return NotationError.of("error_cell", "record", cell=f"{letters}{row}", given=cell)


def _with_names(options: RawOptions) -> RawOptions:
    """Under the seats' headings, a table may have the players in place of their hands."""
    cells = [options.get(key, "") for key in SEAT_KEYS]
    if not all(cell and is_a_name(cell) for cell in cells):
        return options
    others = {key: value for key, value in options.items() if key not in SEAT_KEYS}
    return {"names": ",".join(cell.replace(",", " ") for cell in cells), **others}


def _record(header: Header, margins: Margins, row: int, cells: list[str]) -> Record:
    named = [*zip(header.names, cells, header.uses, strict=False)]
    doubles = [(name, cell) for name, cell, use in named if use == "doubles"]
    uses = [use if use != "doubles" or len(doubles) == 1 else "none" for _, _, use in named]
    record = record_of(row, zip(header.names, cells, strict=False), uses)
    options, error = record.options, record.error
    try:
        options = {**options, "doubles": doubles_under(doubles)} if len(doubles) > 1 else options
    except InputError as unread:
        error = unread
    options = _with_names(options)
    for place, (_, cell, use) in enumerate(named):
        if use not in ("", "none", "id") and ERROR_CELL.fullmatch(cell):
            error = error_in_cell(row, place, cell)
    if any(cells[len(header.names) :]):
        sizes = {"count": len(cells), "columns": len(header.names)}
        error = AmbiguousError.of("too_many_cells", "record", **sizes, given=header.delimiter)
    unused = [
        Unused(name, header.names_in_options[place], cell)
        for place, (name, cell, use) in enumerate(named)
        if cell and not use
    ]
    return with_source(
        Record(row, options, error, record.unknown_keys), TableRow(header, cells, margins), unused
    )
