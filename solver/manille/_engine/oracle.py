"""How a deal ends under best play. The questions reach the search only through this."""

from collections import deque
from collections.abc import Callable
from functools import cache, lru_cache

from ..checks import whole_number
from ..cores import available_cores
from ..errors import OptionError
from ..game.cards import Pack, side_of
from ..game.rules import Rules
from ..game.scoring import Outcome
from ..game.state import State
from ..limits import ANY_NODES, Limits
from .builds import SMALLEST_TABLE, Searcher
from .inputs import Breadth, EngineRules, engine_rules, engine_state
from .parallel import Team
from .weight_files import read_weights

# By the tricks left: about what a hard deal of that size fills.
_TABLE_BYTES = tuple(SMALLEST_TABLE << doublings for doublings in (
    4, 4, 4, 6, 7, 8, 9, 11, 12, 14, 15, 16, 17,
))  # fmt: skip
_HARD_TRICKS = 9  # with fewer, a solve is over about as soon as a thread has started

# Searchers wait here between calls, to save allocating their tables. Each is emptied
# before use and lent to one caller at a time.
_idle: deque[Searcher] = deque(maxlen=2 * available_cores())


ordering_weights = cache(read_weights)


@lru_cache(maxsize=64)
def ordering_name(rules: Rules, trump: int) -> str:
    family: str = rules.pack.value
    if not rules.must_win and not rules.card_points[0]:
        family = "tricks-32" if rules.pack is Pack.FRENCH_32 else "tricks-48"
    elif rules.obligada and rules.pack is not Pack.FRENCH_32:
        family = "obligada"
    return f"{family}-{'no-trump' if trump < 0 else 'trump'}"


def table_bytes_for(tricks: int) -> int:
    return _TABLE_BYTES[tricks]


def check_table_bytes(table_bytes: int | None) -> None:
    if table_bytes is not None:
        from psutil import virtual_memory  # slow to import

        whole_number(table_bytes, "table_bytes", SMALLEST_TABLE, virtual_memory().total // 2)


class Oracle:
    """Solves states of one deal under one trump, keeping its table from each to the next.

    Use it in a `with` block, on one thread. With more `threads`, it shares hard states out.
    """

    def __init__(
        self,
        start: State,
        limits: Limits,
        table_bytes: int | None = None,
        threads: int = 1,
    ) -> None:
        self._rules = rules = start.rules
        self._in_play = start.in_play
        self._start, self._limits = start, limits
        # The N/S points with which the all-tricks double has to be looked into.
        self._sweeps = (0, rules.total_points) if rules.all_tricks_double else ()
        tricks = start.hand.bit_count()
        self._size = table_bytes or table_bytes_for(tricks)
        self._borrowed: list[Searcher] = []
        self._tricks: Searcher | None = None
        self._team = Team(limits) if threads > 1 and tricks >= _HARD_TRICKS else None
        check, game = self._team.check if self._team else limits.check, engine_rules(rules)
        self._points = self._borrow(game, self._size, check)
        if self._team:
            self._points.share()
            for _ in range(min(threads, tricks) - 1):
                self._borrow(game, min(self._size, _TABLE_BYTES[-1]), check).help(self._points)
            self._team.searchers += self._borrowed

    def share(self) -> None:
        """Before any search: let other threads `join` this one."""
        self._points.share()

    def join(self, other: "Oracle") -> None:
        """Before any search: use the table of one under the same trump, which must outlast this."""
        self._points.help(other._points)

    def __enter__(self) -> "Oracle":
        return self

    def __exit__(self, *_: object) -> None:
        if self._size <= _TABLE_BYTES[-1] and not self._limits.abandoned:  # or threads may run on
            _idle.extend(reversed(self._borrowed))
        if self._team:
            self._team.searchers = []  # they refer to the team, and so would outlive it

    def _borrow(self, rules: EngineRules, size: int, check: Callable[[], None]) -> Searcher:
        searcher = _searcher_for(size)
        weights = ordering_weights(ordering_name(self._rules, self._start.trump))
        searcher.start(rules, self._start.trump, weights, size, check)
        if self._limits.nodes != ANY_NODES:  # the new one and the old share what is left
            share = max(self._limits.nodes - self.nodes, 0) // (len(self._borrowed) + 1)
            for each in (*self._borrowed, searcher):
                each.allow(share)
        self._borrowed.append(searcher)
        return searcher

    @property
    def nodes(self) -> int:
        return sum([searcher.nodes for searcher in self._borrowed])

    def proved(self) -> tuple[int, int]:
        """The least and the most that N/S end with from the start. Any thread may ask."""
        searchers = [each for each in self._borrowed if each is not self._tricks]
        leasts, mosts = zip(*[searcher.proved for searcher in searchers], strict=True)
        bounds = (max(leasts), min(*mosts, self._in_play - sum(self._start.points)))
        base, sign = self._ns_points_from(self._start)
        least, most = sorted(base + sign * value for value in bounds)
        return least, most

    def outcome(self, state: State, near: Outcome | None = None) -> Outcome:
        """The end of the deal under best play. A `near` outcome of a like state speeds it up."""
        if not state.hand:
            return self._outcome(state, state.points[0])
        root = engine_state(state)
        if self._team and state is self._start:
            value = self._team.value(root)
        else:
            value = self._points.value(root, self._value_of(state, near) if near else -1)
        base, sign = self._ns_points_from(state)
        return self._outcome(state, base + sign * value)

    def card_outcomes(self, state: State, near: Outcome | None = None) -> dict[int, Outcome]:
        """The same after each legal card."""
        if not state.hand:
            return {}
        root = engine_state(state)
        if self._team and state is self._start:
            values = self._team.card_values(root)
        else:
            values = self._points.card_values(root, self._value_of(state, near) if near else -1)
        base, sign = self._ns_points_from(state)
        return {
            card: self._outcome(state, base + sign * value, card) for card, value in values.items()
        }

    def outcomes_beside(
        self, state: State, card: int, after: Outcome
    ) -> tuple[Outcome, dict[int, Outcome]]:
        """From the outcome `after` one card: that of the state, and those after that card and
        after each that keeps the state's points.
        """
        if state.legal == 1 << card:
            return after, {card: after}
        root, (base, sign) = engine_state(state), self._ns_points_from(state)
        value, best = self._points.best_cards_beside(root, card, self._value_of(state, after))
        ns_points = base + sign * value
        outcomes = {each: self._outcome(state, ns_points, each) for each in best}
        return self._outcome(state, ns_points), outcomes | {card: after}

    def first_best_card(self, state: State, outcome: Outcome, order: bytearray) -> int:
        """Of those that keep the points of the state's `outcome`, by each card's place."""
        value = self._value_of(state, outcome)
        return self._points.first_best_card(engine_state(state), value, order)

    def may_be_swept(self, outcome: Outcome) -> bool:
        return outcome.ns_points in self._sweeps

    def reaches(self, state: State, side: int, points: int) -> bool:
        """Whether a side can end with at least so many points."""
        if not state.hand:
            return state.points[side] >= points
        if side == side_of(state.seat):
            return self._points.reaches(engine_state(state), points - state.points[side])
        return not self.reaches(state, 1 - side, self._in_play - points + 1)

    def guess(self, state: State) -> Outcome:
        """What the search would begin with."""
        base, sign = self._ns_points_from(state)
        return Outcome(base + sign * self._points.estimate(engine_state(state)))

    def many_points(self, rows: bytes, cards: int) -> bytearray:
        """In states as long as the start, with a trump if it has one: see `Searcher`."""
        return self._points.many_points(rows, cards)

    def trick_takers(self, state: State) -> list[int]:
        """The legal cards whose side would likely win this trick."""
        return self._points.trick_takers(engine_state(state))

    def rough_points(self, state: State, cards: list[int], breadth: Breadth) -> list[int]:
        """About what the side on turn takes after each card. The oracle is then spent."""
        return self._points.rough_values(engine_state(state), cards, breadth)

    def _ns_points_from(self, state: State) -> tuple[int, int]:
        """What N/S end with if the side on turn takes no more, and what each point adds to that."""
        ns, ew = state.points
        return (self._in_play - ew, -1) if side_of(state.seat) else (ns, 1)

    def _value_of(self, state: State, outcome: Outcome) -> int:
        base, sign = self._ns_points_from(state)
        return max(sign * (outcome.ns_points - base), 0)

    def _outcome(self, state: State, ns_points: int, card: int | None = None) -> Outcome:
        """Of a state, or after a card, whose points are known."""
        if ns_points not in self._sweeps:
            return Outcome(ns_points)
        after = state if card is None else state.after(card)
        return Outcome(ns_points, self._is_swept(after, ns_points))

    def _is_swept(self, state: State, ns_points: int) -> bool:
        """Whether the side that is sure of every point can take every trick too.

        This is a search of its own: with the double in its value, the search for points
        would have bounds that depend on earlier tricks.
        """
        loser = 1 if ns_points else 0
        tricks_left = state.hand.bit_count()
        if state.tricks[loser]:
            return False
        if not tricks_left:
            return True
        if self._tricks is None:
            only_tricks = engine_rules(self._rules).for_tricks_alone()
            self._tricks = self._borrow(only_tricks, self._size, self._limits.check)
        if side_of(state.seat) == loser:
            return not self._tricks.reaches(engine_state(state), 1)
        return self._tricks.reaches(engine_state(state), tricks_left)


def guessed_outcome(state: State) -> Outcome:
    with Oracle(state, Limits(), SMALLEST_TABLE) as oracle:
        return oracle.guess(state)


def _searcher_for(table_bytes: int) -> Searcher:
    """An idle one that is too small is let go, so each grows to the largest table in use."""
    try:
        if table_bytes <= _TABLE_BYTES[-1] and (idle := _idle.pop()).table_bytes >= table_bytes:
            return idle
    except IndexError:
        pass
    try:
        return Searcher(table_bytes)
    except MemoryError as error:
        raise OptionError.of("no_room_for_table", "table_bytes", size=table_bytes) from error
