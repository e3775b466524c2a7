"""The rows of a grid under their headers, with what a ditto mark or a merged cell stands for."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from ..errors import NotationError
from ..messages import worded
from ..notation.lexicon import as_word, words_for
from ..notation.options import SEAT_KEYS
from .cells import OF_A_DEAL, WORDS, is_side, kinds_of, mentions
from .grid import Row, cell_name
from .guidance import Choice, question
from .headers import Header
from .record import Note, TableRow
from .reshaping import reshaped

HeaderIn = Callable[[Header, Row], Header | None]  # a later header, given the present one

_DITTO_MARKS = frozenset('"〃„“”»') | {"''", ",,"}
_HAS_VALUES = re.compile(r"(?:^|[,;\t|])\W*\d|\..*\..*\.")  # a figure, or a hand
_HOLDS_A_DEAL = frozenset(("deal", "hand", "play", *SEAT_KEYS))


def table_rows(
    header: Header, titles: Sequence[Row], rows: Iterator[Row], header_in: HeaderIn, warn: Note
) -> Iterator[TableRow]:
    """The headings may take two rows, of which either may have been taken for the `header`."""
    header.check()
    rows = (row for row in rows if row.fault or row.valueless or any(row.cells))
    first = [row] if (row := next(rows, None)) else []
    if first and _goes_on_in(header, first[0]):
        header, first = _joined(header, header.written, first[0].cells), []
    elif titles and _begins_in(header, titles[-1]):
        header, titles = _joined(header, titles[-1].cells, header.written), titles[:-1]
    for title in titles:
        if header.guidance.said_of(title) != "none":
            _ask_if_it_doubles(title)
        if not title.text.lower().startswith("sep="):
            warn(worded("title_passed_over", row=title.number, given=title.text))
    yield from reshaped(_under_headers(header, chain(first, rows), header_in))


def _ask_if_it_doubles(row: Row) -> None:
    """Not for any word for a double: in a title, "tegen" and "contre" stand between two teams."""
    if mentions(row.text, "counts_double"):
        doubt = worded("remark_of_a_double", row=row.number, given=row.text)
        raise question(doubt, "rows", [Choice((("rows", f"{row.number}=none"),))])


def _goes_on_in(header: Header, row: Row) -> bool:
    is_open = header.width < len(header.names) or header.has_twins
    return (
        sum(map(bool, row.cells)) > 1
        and (is_open or any(map(is_side, (*header.written, *row.cells))))
        and not re.search(r"(?<![^\W\d] )\b\d", " ".join(row.cells))
        and all(kinds_of(cell.strip()).isdisjoint(OF_A_DEAL) for cell in row.cells)
        and row.number not in header.guidance.rows
    )


def _begins_in(header: Header, title: Row) -> bool:
    is_upper = any(map(is_side, title.cells[1:])) or (header.has_twins and any(title.cells[1:]))
    return is_upper and title.number >= header.row - 2


def _joined(header: Header, upper: Sequence[str], lower: Sequence[str]) -> Header:
    """A heading that spans two columns is written over the left one."""
    names, above = [], ""
    for one, other in zip_longest(upper, lower, fillvalue=""):
        above = one.strip() or (above if other else "")
        names.append(" ".join(dict.fromkeys(f"{above} {other}".split())))
    return replace(header, written=tuple(names))


def _under_headers(header: Header, rows: Iterator[Row], header_in: HeaderIn) -> Iterator[TableRow]:
    above: list[str] = []
    for row in rows:
        said = header.guidance.said_of(row)
        if said == "none":
            continue
        if not _HAS_VALUES.search(row.text) and (later := header_in(header, row)):
            header, above = replace(later, row=row.number), []
            header.check()
            continue
        cells, fault = [_cell_text(cell) for cell in row.cells], row.fault
        if not (fault or row.valueless) and (not any(cells) or cells == header.names):
            continue
        for place in [place for place, cell in enumerate(cells) if _is_ditto(cell)]:
            if place < len(above):
                cells[place] = above[place]
            else:
                fault = worded("ditto_without_cell")
        above, found = [] if fault else cells, TableRow(header, row.number, cells, fault)
        if not (said or fault) and _is_total(found):
            _ask_if_it_doubles(row)
            yield found._replace(is_total=True)
        else:
            require_seen(header, row, said)
            yield found


def require_seen(header: Header, row: Row, said: str | None) -> None:
    """What a person does not see in a workbook is neither counted nor left out unasked."""
    if row.is_hidden and not said and any(kinds_of(cell) - WORDS for cell in row.cells):
        choices = [Choice((("rows", f"hidden={use}"),)) for use in ("none", "shown")]
        raise question(worded("row_hidden", row=row.number, given=row.text), "rows", choices)
    for place in row.hidden:
        if header.said[place : place + 1] == [None] and kinds_of(row.cells[place]) - WORDS:
            doubt = worded("column_hidden", given=header.names[place])
            raise question(doubt, "columns", header.choices(place, "none", "shown"))
    for place in row.valueless:
        if header.said[place : place + 1] != ["none"]:
            raise NotationError.of("formula_unsaved", "file", cell=cell_name(row.number, place))


def with_merged_rows_joined(rows: Iterator[Row], header: Header) -> Iterator[Row]:
    """A row that has only remarks of its own, beside merged cells, is part of the one above."""
    asides = {place for place, name in enumerate(header.names) if mentions(name, "aside")}
    held = None
    for row in rows:
        own = {at: cell for at, cell in enumerate(row.cells) if cell and at not in row.merged}
        is_deal = any(kinds_of(own[at]) & OF_A_DEAL for at in own.keys() - asides)
        if held and row.merged and not (is_deal or row.valueless):
            cells = [f"{cell} {own.get(at, '')}".strip() for at, cell in enumerate(held.cells)]
            held = held._replace(cells=cells)
        else:
            yield from [held] if held else []
            held = row
    yield from [held] if held else []


def _cell_text(cell: str) -> str:
    """A cell without what spreadsheets add to keep it text."""
    cell = cell.strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith(("'-", "'=", "'+", "'@")) else cell


def _is_ditto(cell: str) -> bool:
    return cell in _DITTO_MARKS or (
        3 < len(cell) < 6 and as_word(cell, "record") in words_for("ditto")
    )


def _is_total(row: TableRow) -> bool:
    """Its word comes before its figures, after no more than the row's number."""
    cells = row.cells
    is_numbered = cells[0].isdigit()
    label = next(filter(None, cells[is_numbered:]), "")[:40]
    word = label if is_numbered or not label[:1].isalpha() else label.split()[0]
    if as_word(word, "record") not in words_for("total"):
        return False
    if is_numbered and label == next(filter(None, reversed(cells))):
        return False
    options = row.record().options
    if any(len(options[key]) > 20 or "." in options[key] for key in options.keys() & _HOLDS_A_DEAL):
        return False
    return all(options.get(key, label)[:40] == label for key in ("trump", "turned"))
