"""One position, searched by several threads that share their costly proofs."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from ..game.card_sets import suit_of
from ..limits import Limits, run_in_order
from .builds import Searcher
from .inputs import EngineState

_GUESS_STEP = 4  # points between the guesses of threads that race for one value


class _Outrun(Exception):
    """Another thread has found the value."""


def _taken(take: Callable[[], list[int]]) -> list[int]:
    """Another thread may take the last cards at any moment."""
    try:
        return take()
    except IndexError:
        return []


class Team:
    """Start each searcher with `check`, and have all but the first `help` that one."""

    def __init__(self, limits: Limits) -> None:
        self.searchers: list[Searcher] = []
        self._limits = limits
        self._is_over = False

    def check(self) -> None:
        self._limits.check()
        if self._is_over:
            raise _Outrun

    def value(self, state: EngineState) -> int:
        """From different guesses, one tends to prove the least while another proves the most."""
        guess, found = self.searchers[0].estimate(state), []

        def race(number: int) -> None:
            with suppress(_Outrun):
                offset = _GUESS_STEP * ((number + 1) // 2) * (1 if number % 2 else -1)
                found.append(self.searchers[number].value(state, max(guess + offset, 0)))
                self._is_over = True
                for searcher in self.searchers:
                    searcher.nudge()

        self._run(race)
        self._is_over = False
        return found[0]

    def card_values(self, state: EngineState) -> dict[int, int]:
        """The first thread begins with the position's own value, which bounds every card's. The
        others begin at the far end of the cards, so that a suit mostly stays with one thread.
        """
        waiting = deque(self.searchers[0].equal_cards(state))
        values: dict[int, int] = {}
        guess, most = self.searchers[0].estimate(state), 1 << 16

        def take_cards(number: int) -> None:
            nonlocal guess, most
            searcher, before = self.searchers[number], -1
            if number == 0:
                guess = most = searcher.value(state)
            while run := _taken(waiting.pop if number else waiting.popleft):
                near = values[before] if suit_of(before) == suit_of(run[0]) else guess
                value, before = searcher.value_after(state, run[0], near, most), run[0]
                values.update(dict.fromkeys(run, value))

        self._run(take_cards)
        return values

    def _run(self, work: Callable[[int], None]) -> None:
        size = len(self.searchers)
        run_in_order(work, range(size), size, self._limits, [])
