"""What each column of a score sheet could be, by its heading and by what it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ..files.cells import (
    NOTHING,
    Holds,
    doubles_in,
    is_seat,
    is_side,
    is_sweep,
    keys_in,
    kind_of,
    kind_of_all,
    mentions,
    multiplier_in,
    number_in,
    tick_in,
    words_in,
)
from ..game.rules import Chooser, Rules
from ..notation.options import SEAT_KEYS

# Keys that mean what they mean in a record, whatever the column holds.
PLAIN_KEYS = frozenset(
    "variant set lang ties after_tie passed trump turned play dealer leader doubled_by all_tricks "
    "names fair samples seed".split()
)
_BY_VALUES = {
    Holds.SUITS: "trump",
    Holds.PLAY: "play",
    Holds.HANDS: "deal",
    Holds.MULTIPLIERS: "multiplier",
    Holds.DOUBLES: "doubles",
}
_MOST_DOUBLES = 32  # or their multiplier: a column of larger numbers is something else
_LONGEST_GAP = 9  # between the numbers of two deals


@dataclass(eq=False)
class Column:
    heading: str
    name: str  # by which the person can say what it is
    place: int
    cells: Sequence[str]  # of the rows that may be deals
    key: str  # of a record, if its heading is one
    given: str | None  # by the person
    side: str | None  # that its heading names
    rules: Rules
    uses: tuple[str, ...] = ()  # that its heading or its words leave open, if they tell

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell not in NOTHING]

    @cached_property
    def distinct(self) -> list[str]:
        return [*dict.fromkeys(self.filled)]

    @cached_property
    def numbers(self) -> list[int]:
        return [number for number in map(number_in, self.filled) if number is not None]

    @cached_property
    def holds(self) -> Holds:
        kind = kind_of_all([cell for cell in self.cells if not is_sweep(cell)], self.rules)
        if kind is Holds.NOTHING and self.filled:
            return Holds.NUMBERS if self.side or self.key == "points" else Holds.TICKS
        is_sparse = len(self.filled) < len(self.cells)
        if kind is Holds.NAMES and (self.side or self.key == "points") and self.numbers:
            return Holds.NUMBERS
        if kind is Holds.SEATS and all(tick_in(cell) is not None for cell in self.filled):
            return Holds.TICKS if is_sparse or len({*self.filled}) < 3 else kind  # O and N
        return kind

    @property
    def has_figures(self) -> bool:
        return self.holds in (Holds.NUMBERS, Holds.PAIRS)

    def is_headed(self, *meanings: str) -> bool:
        return any(mentions(self.heading, meaning) for meaning in meanings)

    def names_key(self, key: str) -> bool:
        return key in keys_in(self.heading)

    @cached_property
    def is_headed_as_figures(self) -> bool:
        is_named = self.names_key("points") or self.is_headed("score", "total", "standing")
        return bool(is_named or self.side)

    @cached_property
    def counts_deals(self) -> bool:
        """From 1 or over some length, one at a time, and from 1 again in a later match."""
        if self.holds is not Holds.NUMBERS or self.is_headed_as_figures:
            return False
        may_restart = self.place == 0 or self.is_headed("board", "number", "match")
        for numbers in (self.numbers, self.numbers[::-1]):
            steps = [
                after == before + 1 or (may_restart and after == 1 < before)
                for before, after in pairwise(numbers)
            ]
            is_evident = len(steps) > 2 or (numbers[:1] == [1] and (self.place == 0 or bool(steps)))
            if is_evident and all(steps) and (max(numbers) > 2 or self.place == 0):
                return True
        return False

    @cached_property
    def is_signed(self) -> bool:
        return any(cell[0] in "+-−" for cell in self.distinct)  # noqa: RUF001

    @property
    def rises_slowly(self) -> bool:
        steps = [after - before for before, after in pairwise(self.numbers)]
        return len(self.numbers) == len(self.cells) and all(
            0 < each <= _LONGEST_GAP for each in steps
        )


def tell_columns(columns: Sequence[Column]) -> None:
    """Set the `uses` of those that the person, a heading or evident words have told."""
    taken: set[str] = set()
    for tell in (_by_person, _by_key, _by_heading, _by_values):
        for column in columns:
            uses = () if column.uses else tell(column)
            is_firm = tell in (_by_person, _by_key)
            if uses and (is_firm or uses[0] not in taken or uses[0] in ("", "none")):
                column.uses = uses
                taken.update(uses[:1])


def _by_person(column: Column) -> tuple[str, ...]:
    return (column.given,) if column.given else ()


def _by_key(column: Column) -> tuple[str, ...]:
    key, holds = column.key, column.holds
    if key in ("deal", *SEAT_KEYS) and holds in (Holds.HANDS, Holds.CARDS, Holds.PLAY):
        return (key,)
    if key in ("deal", *SEAT_KEYS) and any(
        len(cell) > 40 or cell.count(".") > 2 for cell in column.filled
    ):
        return (key,)
    if key in SEAT_KEYS:
        return () if column.has_figures else ("",)  # the players' names
    if key == "doubles":
        return _of_doubles(column)
    return (key,) if key in PLAIN_KEYS or key == "id" else ()


def _of_doubles(column: Column) -> tuple[str, ...]:
    """A number is a count or a multiplier, and the letter N is a no or North."""
    numbers = {*column.numbers}
    if column.holds is Holds.NUMBERS and max(numbers, default=0) > _MOST_DOUBLES:
        return ()
    if column.holds is Holds.NUMBERS and column.heading.lower() != "doubles":
        multipliers = {0, 1, *column.rules.double_multipliers}
        has_blanks = 0 in numbers or len(column.filled) < len(column.cells)
        if numbers <= multipliers and not (1 in numbers and has_blanks):
            return ("doubles", "double_multiplier")
    if column.holds in (Holds.SEATS, Holds.NAMES) and not any(map(doubles_in, column.filled)):
        has_ticks = any(tick_in(cell) is not None and not is_seat(cell) for cell in column.filled)
        return ("doubles",) if has_ticks else ("doubler",)
    are_seats = bool(column.filled) and all(map(is_seat, column.filled))
    if are_seats and len(column.filled) < len(column.cells):
        return ("doubles", "doubler")
    return ("doubles",)


def _by_heading(column: Column) -> tuple[str, ...]:
    if not column.filled:
        return ()
    if column.is_headed("multiplier"):
        return ("multiplier",)
    if column.is_headed_as_figures and column.has_figures and column.key not in ("deal", "north"):
        return ()
    if column.holds is Holds.NUMBERS and (numbering := _numbering(column)):
        return numbering
    is_team_number = column.holds is Holds.NUMBERS and {*column.numbers} <= {0, 1, 2}
    if column.is_headed("winner") and (is_team_number or not column.has_figures):
        return ("winner",)
    if column.holds is Holds.TICKS and is_side(column.heading):
        return ("winner",)
    if column.is_headed("match") and not column.has_figures:
        return ("match",)
    if column.holds in (Holds.SEATS, Holds.NAMES):
        for key in ("dealer", "leader"):
            if column.names_key(key):
                return (key,)
    if column.holds is Holds.TICKS and column.is_headed("no_trump"):
        return ("no_trump",)
    if column.names_key("doubles") or doubles_in(column.heading):
        return (
            _of_doubles(column)
            if not column.has_figures or len(words_in(column.heading)) > 1
            else ()
        )
    return ()


def _numbering(column: Column) -> tuple[str, ...]:
    """Some words stand for a deal at one table and for a match at another."""
    is_of_deals = column.is_headed("board", "number")
    if column.is_headed("match"):
        return ("id",) if column.counts_deals else ("match",)
    if is_of_deals and not column.is_headed("aside"):
        return ("id",)
    return ()


def _by_values(column: Column) -> tuple[str, ...]:
    if column.counts_deals:
        return ("id",)
    use = _BY_VALUES.get(column.holds)
    is_pure = all(kind_of(cell, column.rules) is column.holds for cell in column.filled[:200])
    if use in ("doubles", "multiplier") and not is_pure:
        return ()
    return (use,) if use else ()


def open_uses(column: Column, taken: set[str], asks_whose: bool) -> list[str]:
    """What a column that nothing has told could be, beside a reading that has `taken` some uses.

    `asks_whose` says that this reading has a figure with no side.
    """
    return [use for use in _open_uses(column, asks_whose) if use not in taken or use == "doubles"]


def _open_uses(column: Column, asks_whose: bool) -> Iterator[str]:
    rules, holds = column.rules, column.holds
    is_full = len(column.filled) == len(column.cells)
    is_yes_or_no = holds is Holds.TICKS or (holds is Holds.NUMBERS and {*column.numbers} <= {0, 1})
    if asks_whose and (is_yes_or_no or (holds is Holds.NUMBERS and {*column.numbers} <= {0, 1, 2})):
        yield "winner"
    if rules.double_multipliers and is_yes_or_no:
        yield "doubles"
    elif rules.double_multipliers and holds is Holds.NUMBERS:
        yield from _of_doubles(column) if {*column.numbers} <= {0, 1, 2, 3, 4, 8} else ()
    if is_yes_or_no:
        yield from ["no_trump"] * rules.no_trump + ["all_tricks"] * rules.all_tricks_double
    if holds is Holds.NUMBERS and column.is_headed("aside", "match") and len({*column.numbers}) > 1:
        yield "match"
    if holds is Holds.CARDS and rules.chooser is Chooser.TURNED:
        yield "turned"
    if holds in (Holds.SEATS, Holds.NAMES) and not column.is_headed("aside"):
        is_one_name = holds is Holds.NAMES and len({*column.filled}) == 1
        if asks_whose and not is_one_name and 2 * len(column.filled) > len(column.cells):
            yield from ("side",) if column.is_headed("taker") else ("side", "winner")
        goes_round = is_full and all(one != other for one, other in pairwise(column.filled))
        if goes_round and not column.is_headed("taker"):
            yield from ("dealer", "leader")
        if holds is Holds.SEATS and rules.double_multipliers and not is_full:
            yield "doubler"
    if holds is not Holds.NUMBERS and rules.double_multipliers and not is_yes_or_no:
        words = (word for cell in column.filled for word in cell.split())
        if any(map(doubles_in, column.filled)) or any(map(multiplier_in, words)):
            yield "doubles"
