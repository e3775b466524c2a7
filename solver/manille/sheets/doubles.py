"""How often a deal was doubled, by a sheet's ticks, words, counts or multipliers."""

from typing import NamedTuple

from ..errors import DealError, RulesError
from ..files.cells import (
    NOTHING,
    doubles_in,
    doubles_under,
    is_seat,
    mentions,
    multiplier_in,
    number_in,
    tick_in,
    trump_and_double,
)
from ..files.columns import Column
from ..game.scoring import Stakes
from ..notation.lexicon import plain
from .readings import Reading
from .sheet_table import SheetRow, SheetTable

_USES = ("doubles", "doubler", "double_multiplier", "multiplier")
_CROSSES = ("x", "X", "✗", "✘", "❌")


class Raised(NamedTuple):
    """What raises the stakes of a deal, beside its doubles."""

    no_trump: bool = False
    ties: int = 0
    all_tricks: bool = False


class DoublesReader:
    def __init__(self, table: SheetTable, reading: Reading) -> None:
        self._rules, self._covers = table.rules, reading.covers
        uses = [*zip(table.columns, reading.uses, strict=True)]
        self.columns = [(column, use) for column, use in uses if use in _USES]
        self._trumps = [column for column, use in uses if use == "trump"]

    def in_row(self, row: SheetRow, raised: Raised) -> int:
        cells = [
            (column.heading, self._as_count(row.cells[column.place], column, use, raised))
            for column, use in self.columns
        ]
        counts = [doubles_under([each]) for each in cells]
        if any("multiplier" in use for _, use in self.columns):
            if any(counts) and not all(counts):
                raise DealError.of("doubles_differ", "doubles")
            found = max(counts)
        else:
            found = doubles_under(cells)
        beside = [trump_and_double(row.cells[column.place])[1] for column in self._trumps]
        return max([found, *map(self._in_words, beside)])

    def _as_count(self, cell: str, column: Column, use: str, raised: Raised) -> str:
        """As `read_doubles` takes it."""
        if cell in NOTHING or (use == "doubler" and tick_in(cell) is False and not is_seat(cell)):
            return ""
        if use == "doubler":
            return str(1 + sum(map(cell.count, ",+")))
        if use == "multiplier" and (times := multiplier_in(cell) or number_in(cell)):
            return str(self._making(times, raised))
        if times := multiplier_in(cell) or (use == "double_multiplier" and number_in(cell)):
            return str(self._making(times, Raised()))
        has_remarks = column.speaks_of_doubles and not column.names_key("doubles")
        if tick_in(cell) is None and (doubles_in(cell) or has_remarks):
            return str(self._in_words(cell))
        return as_tick(cell, column)

    def _in_words(self, text: str) -> int:
        if mentions(text, "negation"):
            return 0
        times = next(filter(None, map(multiplier_in, (text, *text.split()))), None)
        if times:
            return self._making(times, Raised())
        return doubles_in(text) or int(mentions(text, "counts_double"))

    def _making(self, times: int, raised: Raised) -> int:
        """The doubles that make this multiplier, with whatever else it covers."""
        rules, covers = self._rules, self._covers
        no_trump, ties = raised.no_trump and "no_trump" in covers, raised.ties * ("tie" in covers)
        is_swept = raised.all_tricks and "all_tricks" in covers
        for doubles in range(len(rules.double_multipliers) + 1):
            stakes = Stakes.of(rules, no_trump, doubles, ties)
            if times == (stakes.all_tricks_multiplier if is_swept else stakes.multiplier):
                return doubles
        raise RulesError.of("multiplier_unclear", "doubles", given=times, variant=rules.variant)


def as_tick(cell: str, column: Column) -> str:
    """A mark as its count. Beside check marks, a cross says no."""
    if column.marks and cell in column.marks:
        return str(column.marks[cell])
    if cell not in _CROSSES:
        return cell
    has_checks = any(plain(each[:9], "doubles") in ("YES", "V") for each in column.distinct[:9])
    return "no" if has_checks else "yes"
