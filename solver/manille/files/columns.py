"""What each column of a table may be, by its heading and by what it holds.

A column is passed over only for a reason: its heading, or that it has dates, times, names or free
text. Any other has figures or `is_marked`, and must find a use or get a question.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ..game.rules import VARIANTS, Chooser, Rules
from ..notation.options import SEAT_KEYS, read_doubles
from .cells import (
    ERROR_CELL,
    NOTHING,
    Holds,
    doubles_by_initials,
    doubles_in,
    is_seat,
    is_side,
    is_sweep,
    is_trump,
    keys_in,
    kind_of,
    kind_of_all,
    may_double,
    mentions,
    multiplier_in,
    number_in,
    of_doubles,
    reads,
    tick_in,
    words_in,
)
from .headers import Header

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
    place: int
    cells: Sequence[str]  # of the rows that may be deals
    rules: Rules
    name: str = ""  # by which the person can say what it is
    key: str = ""  # of a record, if its heading is one
    given: str | None = None  # by the person
    side: str | None = None  # that its heading names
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
        if kind is Holds.NAMES and (self.side or self.key == "points") and self.numbers:
            return Holds.NUMBERS
        if kind is Holds.SEATS and all(tick_in(cell) is not None for cell in self.filled):
            return kind if self.is_full and len(self.distinct) > 2 else Holds.TICKS  # O and N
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

    @property
    def is_full(self) -> bool:
        return len(self.filled) == len(self.cells)

    @property
    def goes_round(self) -> bool:
        return self.is_full and all(one != other for one, other in pairwise(self.filled))

    @cached_property
    def is_marked(self) -> bool:
        """Whether it has ticks, signs, letters or set words, which may stand for anything."""
        if self.is_headed("counts_double") and len(self.heading.split()) > 2:
            return True  # its heading may be a remark on the deals
        if self.has_figures or self.holds is Holds.TICKS:
            return not self.has_figures and any(
                tick_in(each) is not False for each in self.distinct
            )
        if self.names_key("doubles"):
            return bool(self.filled)
        if self.is_full and self.holds in (Holds.SEATS, Holds.NAMES):
            are_names = all(is_seat(each) or _is_capitalised(each) for each in self.distinct)
            are_people = self.holds is Holds.SEATS or self.goes_round or len(self.distinct) > 3
            is_constant = len(self.distinct) == 1 and (are_names or self._names_the_variant)
            if (are_names and are_people) or is_constant:
                return self._has_words_of_the_game
        return self._has_words_of_the_game or not all(map(self._is_free_text, self.distinct))

    @property
    def _names_the_variant(self) -> bool:
        return {*map(str.lower, self.distinct)} == {self.rules.variant}

    def _is_free_text(self, cell: str) -> bool:
        kind = kind_of(cell, self.rules)
        if kind in (Holds.NAMES, Holds.SEATS) and self.is_headed("aside", "taker", "person"):
            return True
        if kind is Holds.NAMES:  # a phrase that comes again, or has a column to itself, is a mark
            is_alone = len(self.distinct) == 1 and self.heading != f"column {self.place + 1}"
            return " " in cell and self.filled.count(cell) == 1 and not is_alone
        return kind is Holds.REMARKS or (kind is Holds.NOTHING and not ERROR_CELL.fullmatch(cell))

    @cached_property
    def _has_words_of_the_game(self) -> bool:
        names_variant = {*map(str.lower, self.distinct)} & VARIANTS.keys() - {self.rules.variant}
        return bool(names_variant) or any(may_double(cell, self.rules) for cell in self.distinct)

    @cached_property
    def speaks_of_doubles(self) -> bool:
        return any(map(of_doubles, self.distinct))

    @cached_property
    def marks(self) -> dict[str, int] | None:
        """How many doubles each of its cells stands for, where they do not say so themselves.

        They are initials, or one kind of mark, which may be repeated. None where nothing tells.
        """
        raised = [cell for cell in self.distinct if tick_in(cell) is not False]
        if all(
            reads(read_doubles, cell) or doubles_in(cell) or multiplier_in(cell) for cell in raised
        ):
            return {}
        if initials := doubles_by_initials(raised):
            return initials
        if len({*"".join(raised).lower()}) == 1:
            return {cell: len(cell) for cell in raised}
        return dict.fromkeys(raised, 1) if len({*map(str.lower, raised)}) == 1 else None

    @property
    def has_clear_marks(self) -> bool:
        """A spreadsheet writes `?` for a tick that it has lost, and so does a person in doubt."""
        if not self.marks:
            return self.marks is not None
        has_blanks = not self.is_full or len(self.marks) < len(self.distinct)
        is_tick = has_blanks and {*self.marks.values()} == {1}
        return "?" not in "".join(self.marks) and (is_tick or len(self.marks) > 1)

    def may_be(self) -> Iterator[str]:
        """What it could be, where nothing has told."""
        rules, holds, numbers = self.rules, self.holds, {*self.numbers}
        is_counted = holds is Holds.NUMBERS
        is_yes_or_no = holds is Holds.TICKS or (is_counted and numbers <= {0, 1})
        is_ticked = is_yes_or_no and any(map(tick_in, self.distinct))
        marks = {*self.marks.values()} if self.is_marked and self.marks else set()
        if is_yes_or_no or (is_counted and numbers <= {0, 1, 2}):
            yield "winner"
        if rules.double_multipliers:
            if is_ticked or marks or self.speaks_of_doubles:
                yield "doubles"
            elif is_counted and any(numbers) and numbers <= {0, 1, 2, 3, 4, 8}:
                yield from _of_doubles(self)
            if self.is_marked and not (self.is_full or is_yes_or_no or self.speaks_of_doubles):
                yield "doubler"
        if is_ticked or marks == {1}:
            switches = {"no_trump": rules.no_trump, "all_tricks": rules.all_tricks_double}
            switches["after_tie"] = rules.tie_doubles_next and is_ticked
            yield from (use for use, applies in switches.items() if applies)
        if is_counted and self.is_headed("aside", "match") and len(numbers) > 1:
            yield "match"
        yield from self._may_be_of_the_cards()
        if holds in (Holds.SEATS, Holds.NAMES) or all(map(is_seat, self.distinct)):
            yield from self._may_be_of_the_players()

    def _may_be_of_the_cards(self) -> Iterator[str]:
        if all(is_trump(cell, self.rules) for cell in self.distinct):
            yield "trump"
        if self.holds in (Holds.CARDS, Holds.PLAY):
            yield "play"
        if self.holds is Holds.CARDS and self.rules.chooser is Chooser.TURNED:
            yield "turned"
        if {*map(str.lower, self.distinct)} <= VARIANTS.keys():
            yield "variant"

    def _may_be_of_the_players(self) -> Iterator[str]:
        is_one_name = self.holds is Holds.NAMES and len(self.distinct) == 1
        if self.is_headed("aside") and len(self.cells) > 1:
            return
        if not is_one_name and 2 * len(self.filled) > len(self.cells):
            yield from ("side",) if self.is_headed("taker") else ("side", "winner")
        if self.goes_round and not self.is_headed("taker"):
            yield from ("dealer", "leader")


def columns_of(
    header: Header,
    rows: Sequence[Sequence[str]],
    rules: Rules,
    side_of: Callable[[str], str | None],
) -> list[Column]:
    """With the `uses` of those that the person, a heading or evident words have told."""
    told = zip(header.names, header.names_in_options, header.uses, header.given, strict=True)
    columns = [
        Column(
            heading, place, [row[place] for row in rows], rules, name, key, given, side_of(heading)
        )
        for place, (heading, name, key, given) in enumerate(told)
    ]
    taken: set[str] = set()
    for tell in (_by_person, _by_key, _by_heading, _by_values):
        for column in columns:
            uses = () if column.uses else tell(column)
            is_firm = tell in (_by_person, _by_key)
            if uses and (is_firm or uses[0] not in taken or uses[0] in ("", "none")):
                column.uses = uses
                taken.update(uses[:1])
    return columns


def _is_capitalised(cell: str) -> bool:
    return len(cell) > 1 and cell[0].isupper()


def _by_person(column: Column) -> tuple[str, ...]:
    return (column.given,) if column.given else ()


def _by_key(column: Column) -> tuple[str, ...]:
    key, holds = column.key, column.holds
    has_cards = holds in (Holds.HANDS, Holds.CARDS, Holds.PLAY) or any(
        len(cell) > 40 or cell.count(".") > 2 for cell in column.filled
    )
    if key in ("deal", "hand", *SEAT_KEYS) and has_cards:
        return (key,)
    if key == "trump" and holds is Holds.CARDS and column.rules.chooser is Chooser.TURNED:
        return ("turned",)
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
        has_blanks = 0 in numbers or not column.is_full
        if numbers <= multipliers and not (1 in numbers and has_blanks):
            return ("doubles", "double_multiplier")
    are_seats = bool(column.filled) and all(map(is_seat, column.filled))
    if column.holds is Holds.TICKS and are_seats:
        return ("doubles",) if column.is_full else ("doubles", "doubler")
    if column.holds is Holds.NUMBERS or (column.has_clear_marks and not are_seats):
        return ("doubles",)
    are_people = are_seats or all(
        is_side(cell) or _is_capitalised(cell) for cell in column.distinct
    )
    return ("doubler",) if are_people and not column.is_full else ()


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
    if use == "trump" and not column.is_full and max(map(len, column.filled)) == 1:
        return ()  # letters here and there may as well be marks
    is_pure = all(kind_of(cell, column.rules) is column.holds for cell in column.filled[:200])
    if use in ("doubles", "multiplier") and not is_pure:
        return ()
    return (use,) if use else ()
