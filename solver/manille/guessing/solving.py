"""Drawn deals, solved roughly, a chunk at a time."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from .._engine.inputs import Breadth
from .._engine.oracle import Oracle
from ..errors import TimedOutError
from ..game.rules import Rules
from ..game.state import State
from ..limits import Limits, run_in_order
from .estimating import Sample
from .weighing import Reading

K = TypeVar("K")

_CHUNK = 10
_TABLE_BYTES = 1 << 18


class Solved(NamedTuple, Generic[K]):
    points: dict[K, Sequence[int]]  # by choice and deal: what the asking side ends with
    weights: Sequence[float]  # by deal
    exact: bool  # every deal that fits is there
    nodes: int

    def sample(self, choice: K, share: float) -> Sample | None:
        return (
            Sample(self.points[choice], self.weights, self.exact, share) if self.weights else None
        )


class RoughSolver:
    """For one hint. Each method gives the points of the asking side in each of some deals."""

    def __init__(self, rules: Rules, reading: Reading, seat: int, limits: Limits) -> None:
        self._rules, self._reading, self._side, self._limits = rules, reading, seat & 1, limits
        self._nodes: list[int] = []

    def run(
        self, work: Callable[[bytes], dict[K, Sequence[int]]], samples: int, seed: int
    ) -> Solved[K] | None:
        """At the time limit it keeps the longest finished run from the first deal, if any."""
        draws, limits = self._reading.draws, self._limits
        # Drawn deals may repeat, so where there are few it is better to take each once.
        listed = draws.listed() if self._reading.count <= samples else []
        size = len(listed) or samples

        def solve_chunk(start: int) -> dict[K, Sequence[int]]:
            if listed:
                return work(b"".join([deal for deal, _ in listed[start : start + _CHUNK]]))
            return work(draws.drawn(seed, start, min(_CHUNK, size - start)))

        chunks: list[dict[K, Sequence[int]]] = []
        starts = range(0, size, _CHUNK)
        limits.progress = lambda: f"{_CHUNK * len(chunks)} of {size} deals solved"
        try:
            run_in_order(solve_chunk, starts, min(limits.threads, len(starts)), limits, chunks)
        except TimedOutError:
            if not chunks or (listed and len(chunks) < len(starts)):  # a part is no fair sample
                return None
        points = {key: [*chain(*(chunk[key] for chunk in chunks))] for key in chunks[0]}
        weights = [weight for _, weight in listed] or [1.0] * min(_CHUNK * len(chunks), size)
        return Solved(dict(points), weights, bool(listed), sum(self._nodes))

    def after_each(
        self, cards: Sequence[int], trump: int, deals: bytes
    ) -> dict[int, Sequence[int]]:
        values = self._values(trump, deals, by_card=True)
        taken = self._reading.state.points[self._side]
        return {card: [taken + value for value in values[card::64]] for card in cards}

    def under(self, trump: int, deals: bytes) -> Sequence[int]:
        """From the first lead."""
        values = self._values(trump, deals, by_card=False)
        if self._reading.state.leader & 1 == self._side:
            return values
        return [self._rules.total_points - value for value in values]

    def _values(self, trump: int, deals: bytes, by_card: bool) -> Sequence[int]:
        state = self._reading.state
        with Oracle(self._rules, trump, state, self._limits, _TABLE_BYTES) as oracle:
            values = oracle.rough_points(state, deals, _breadth(state, by_card), by_card)
            self._nodes.append(oracle.nodes)
        return values


def _breadth(state: State, by_card: bool) -> Breadth:
    tricks = max(map(int.bit_count, state.hands))
    if tricks <= 8:
        return Breadth(3, 2, 5)
    return Breadth(2, 2, 3) if by_card and tricks <= 10 else Breadth(2, 1, 3)
