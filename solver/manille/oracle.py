"""Exact outcomes of states in play: the library's one door to the engine."""

import os
from collections import deque
from functools import cache

from ._engine.searcher import SMALLEST_TABLE, Searcher
from .cards import Pack
from .checks import whole_number
from .errors import OptionError
from .limits import Limit, available_cores
from .rules import Rules
from .scoring import Outcome
from .state import ALL_SUITS_LED, State

EngineState = tuple[tuple[int, ...], tuple[int, ...], int, int]

# By the tricks left: about what a hard deal of that size fills.
_TABLE_BYTES = tuple(SMALLEST_TABLE << doublings for doublings in (
    4, 4, 4, 6, 7, 8, 9, 11, 12, 14, 15, 16, 17,
))  # fmt: skip

# Searchers wait here between calls, to save allocating their tables. Each is emptied
# before use and lent to one caller at a time.
_idle: deque[Searcher] = deque(maxlen=2 * available_cores())


def weights_path(pack: Pack, obligada: bool, no_trump: bool) -> str:
    family = "obligada" if obligada and pack is not Pack.FRENCH_32 else pack.value
    name = f"{family}-{'no-trump' if no_trump else 'trump'}.bin"
    return os.path.join(os.path.dirname(__file__), "_engine", "weights", name)


@cache
def _weights(pack: Pack, obligada: bool, no_trump: bool) -> bytes:
    with open(weights_path(pack, obligada, no_trump), "rb") as file:
        return file.read()


def check_table_bytes(table_bytes: int | None) -> None:
    if table_bytes is not None:
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        whole_number(table_bytes, "table_bytes", SMALLEST_TABLE, memory // 2)


def engine_rules(
    rules: Rules, card_points: tuple[int, ...], trick_points: int
) -> tuple[object, ...]:
    """Which cards count stays as the rules have it, since obligada depends on that."""
    return (
        card_points,
        trick_points,
        rules._counting_ranks,
        rules.must_win,
        rules.undertrump_ban,
        rules.seven_rule,
        rules.obligada,
        rules.second_hand_counts,
    )


def engine_state(rules: Rules, state: State) -> EngineState:
    hands = state.hands[state.leader :] + state.hands[: state.leader]
    if state.trick:
        on_table = [1 << card for card in state.trick] + [0, 0, 0]
        hands = tuple([hand | card for hand, card in zip(hands, on_table, strict=False)])
    barred_suits = ALL_SUITS_LED & ~state.led if rules.seven_rule else 0
    return hands, state.trick, barred_suits, state.leader


class Oracle:
    """Solves states under one trump, keeping its table from each to the next.

    Use it in a `with` block, on one thread.
    """

    __slots__ = ("_limit", "_points", "_rules", "_size", "_sweeps", "_tricks", "_trump")

    def __init__(
        self, rules: Rules, trump: int, start: State, limit: Limit, table_bytes: int | None = None
    ) -> None:
        self._rules = rules
        self._trump = trump
        self._limit = limit
        # The N/S points with which the all-tricks double has to be looked into.
        self._sweeps = (0, rules.total_points) if rules.all_tricks_double else ()
        self._size = table_bytes or _TABLE_BYTES[start.hands[start.seat].bit_count()]
        self._points = self._borrow(rules.card_points, rules.trick_points)
        self._tricks: Searcher | None = None

    def __enter__(self) -> "Oracle":
        return self

    def __exit__(self, *_: object) -> None:
        if self._size <= _TABLE_BYTES[-1]:
            if self._tricks is not None:
                _idle.append(self._tricks)
            _idle.append(self._points)

    def _borrow(self, card_points: tuple[int, ...], trick_points: int) -> Searcher:
        rules = self._rules
        try:
            searcher = _idle.pop() if self._size <= _TABLE_BYTES[-1] else _new_searcher(self._size)
        except IndexError:
            searcher = _new_searcher(_TABLE_BYTES[-1])
        searcher.start(
            engine_rules(rules, card_points, trick_points),
            self._trump,
            _weights(rules.pack, rules.obligada, self._trump < 0),
            self._size,
            self._limit.check,
        )
        return searcher

    @property
    def nodes(self) -> int:
        return self._points.nodes + (self._tricks.nodes if self._tricks else 0)

    def outcome(self, state: State, in_play: int, near: Outcome | None = None) -> Outcome:
        """The end of the deal under best play.

        `in_play` is the points in the hands, on the table and taken. A `near` outcome
        of a like state speeds the search up.
        """
        ns_points = state.points[0]
        if state.hands[state.seat]:
            value = self._points.value(
                engine_state(self._rules, state), _guess(state, in_play, near)
            )
            base, sign = _ns_points_from(state, in_play)
            ns_points = base + sign * value
        return Outcome(ns_points, ns_points in self._sweeps and self._is_swept(state, ns_points))

    def card_outcomes(
        self, state: State, in_play: int, near: Outcome | None = None
    ) -> dict[int, Outcome]:
        """The same after each legal card."""
        if not state.hands[state.seat]:
            return {}
        values = self._points.card_values(
            engine_state(self._rules, state), _guess(state, in_play, near)
        )
        base, sign = _ns_points_from(state, in_play)
        outcomes = {}
        for card, value in values.items():
            ns_points = base + sign * value
            swept = ns_points in self._sweeps and self._is_swept(
                state.after(card, self._rules, self._trump), ns_points
            )
            outcomes[card] = Outcome(ns_points, swept)
        return outcomes

    def _is_swept(self, state: State, ns_points: int) -> bool:
        """Whether the side that is sure of every point can take every trick too.

        This is a search of its own: with the double in its value, the search for points
        would have bounds that depend on earlier tricks.
        """
        loser = 1 if ns_points else 0
        tricks_left = state.hands[state.seat].bit_count()
        if state.tricks[loser]:
            return False
        if not tricks_left:
            return True
        if self._tricks is None:
            self._tricks = self._borrow((0, 0, 0, 0, 0), 1)
        if state.seat & 1 == loser:
            return not self._tricks.reaches(engine_state(self._rules, state), 1)
        return self._tricks.reaches(engine_state(self._rules, state), tricks_left)


def _new_searcher(table_bytes: int) -> Searcher:
    try:
        return Searcher(table_bytes)
    except MemoryError:
        raise OptionError(
            f"there is no room for a table of {table_bytes} bytes", "table_bytes"
        ) from None


def _ns_points_from(state: State, in_play: int) -> tuple[int, int]:
    """What N/S end with if the side on turn takes no more, and what each point adds to that."""
    return (in_play - state.points[1], -1) if state.seat & 1 else (state.points[0], 1)


def _guess(state: State, in_play: int, near: Outcome | None) -> int:
    if near is None:
        return -1
    side = state.seat & 1
    return max((in_play - near.ns_points if side else near.ns_points) - state.points[side], 0)
