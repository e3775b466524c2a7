"""The parts of a file: runs of rows under one header, or of records with our own keys."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, TypeAlias

from ..deals.match.scorekeeper import in_row
from ..deals.values.options import has_deal_text
from ..files.defaults import Defaults
from ..files.guidance import Choice
from ..files.headers import Header
from ..files.record import SAVED_GAME, Record, TableRow
from ..notation.options import SEAT_KEYS
from .players import Players
from .sheet_table import SheetTable

Line: TypeAlias = Record | TableRow

_CARDS = frozenset(("play", "hand", *SEAT_KEYS))


class Run(NamedTuple):
    """It has the one or the other."""

    rows: list[TableRow]
    records: list[Record]

    def table(self, defaults: Defaults, players: Players) -> SheetTable:
        """Under the rules that its first row names."""
        first = next((each for each in self.rows if not each.error), self.rows[0]).record()
        own = {key: first.options[key] for key in ("variant", "set") if key in first.options}
        with in_row(first.row):
            rules = defaults.reader(Record(0, own)).rules
        return SheetTable(self.rows, rules, players)

    def with_choice(self, choice: Choice) -> "Run":
        if not self.rows:
            return self
        header = self.rows[0].header
        header = replace(header, guidance=header.guidance.with_choice(choice))
        return Run([each._replace(header=header) for each in self.rows], [])


def runs_of(lines: Sequence[Line]) -> Iterator[Run]:
    for _, run in groupby(map(_as_cells, lines), lambda each: getattr(each, "header", None)):
        its = [*run]
        rows = [each for each in its if isinstance(each, TableRow)]
        records = [each for each in its if isinstance(each, Record)]
        rows = rows or _as_table(records)
        yield Run(rows, [] if rows else records)


def _as_cells(line: Line) -> Line:
    is_of_a_table = isinstance(line, Record) and line.written and line.written.header.delimiter
    return getattr(line, "written", line) if is_of_a_table else line


def _as_table(records: list[Record]) -> list[TableRow]:
    """An app's objects are a table too, with their keys as its headings. Our own stay records."""
    guidance = next((each.written.header.guidance for each in records if each.written), None)
    has_cards = any(has_deal_text(each.options) or _CARDS & each.options.keys() for each in records)
    if not (guidance and guidance.can_be_given) or has_cards:
        return []
    objects = [dict(_cells(_pairs(each))) for each in records]
    if not any(objects) or (any("points" in each for each in objects) and not guidance.rows):
        return []
    header = Header("", (*dict.fromkeys(key for each in objects for key in each),), guidance)
    rows = []
    for record, its in zip(records, objects, strict=True):
        cells, fault = [its.get(key, "") for key in header.written], record.error
        rows.append(TableRow(header, record.row, cells, fault.message if fault else None))
    return rows


def _pairs(record: Record) -> Iterable[tuple[str, object]]:
    if record.written is None:
        return record.options.items()
    return zip(record.written.header.written, record.written.cells, strict=True)


def _cells(pairs: Iterable[tuple[str, object]]) -> Iterator[tuple[str, str]]:
    """An object inside one has a column for each of its keys."""
    for key, value in pairs:
        if isinstance(value, Mapping) and key != "set" and value.keys() != {"ns", "ew"}:
            yield from ((f"{key} {inner}", _text(its)) for inner, its in value.items())
        else:
            yield key, _text(value)


def _text(value: object) -> str:
    if isinstance(value, Mapping) and value.keys() == {"ns", "ew"}:
        return f"{value['ns']}-{value['ew']}"
    if isinstance(value, Mapping):
        return " ".join(f"{key}={its}" for key, its in value.items())
    if isinstance(value, list):
        return ("-" if all(type(each) is int for each in value) else ",").join(map(str, value))
    return "" if value is None else str(value).strip()


def is_a_match(lines: Sequence[Line], defaults: Defaults) -> bool:
    """Whether a file has the deals of an evening, and not positions that each stand alone."""
    options = [(each if isinstance(each, Record) else each.record()).options for each in lines]
    played = [each for each in options if "play" in each]
    is_ours = bool(played) and played[0].keys() >= {"id", "lang"}
    if len(played) > 1 or is_ours or any(each.keys() & {"points", SAVED_GAME} for each in options):
        return True
    layouts = (run.table(defaults, Players()) for run in runs_of(lines) if run.rows)
    return not all(each.lists_deals or each.column("play") for each in layouts)
