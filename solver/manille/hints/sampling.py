"""Solving sampled deals, and averaging their outcomes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from threading import Event
from typing import Generic, NamedTuple, TypeVar

from ..cards import Call, Seat, Trump
from ..checks import whole_number
from ..dealing import seeded
from ..errors import TimedOutError
from ..limits import Limit, run_in_order, thread_count
from ..oracle import Oracle
from ..rules import trump_lane
from ..scoring import Outcome, Stakes
from ..state import State
from .view import View

R = TypeVar("R")

MAX_SAMPLES = 1_000_000


class Result(NamedTuple):
    """One sampled deal, for the asking side. Its score is its own less the other side's."""

    score: int
    points: int


@dataclass(frozen=True)
class Samples(Generic[R]):
    results: list[R]
    population: int  # how many deals there were to draw from
    nodes: int

    @property
    def exact(self) -> bool:
        return len(self.results) == self.population

    def averages(self, results: Sequence[Result]) -> tuple[float, float, float | None, float]:
        """Mean score, mean points, the standard error of the first, and the chance of a win."""
        size = len(results)
        total = sum(result.score for result in results)
        error = 0.0 if self.exact else None
        if size > 1:
            spread = size * sum(result.score**2 for result in results) - total**2
            # Deals are drawn without replacement, hence the last factor.
            error = sqrt(spread / (size * size * (size - 1)) * (1 - size / self.population))
        wins = sum(result.score > 0 for result in results)
        return total / size, sum(result.points for result in results) / size, error, wins / size


class Sampler:
    """The options that every hint takes, checked, and the work that they govern."""

    def __init__(
        self,
        view: View,
        samples: int,
        seed: int,
        threads: int | None,
        timeout: float | None,
        cancel: Event | None,
    ) -> None:
        self.limit = Limit(timeout, cancel)
        self.random = seeded(seed)
        self._view = view
        self._samples = whole_number(samples, "samples", 1, MAX_SAMPLES)
        self._threads = min(thread_count(threads), samples)
        self._nodes: list[int] = []

    def run(
        self, work: Callable[[State], R], states: Iterable[State], population: int
    ) -> Samples[R]:
        """At the time limit, keep the longest finished run from the first sample."""
        results: list[R] = []
        try:
            run_in_order(work, islice(states, self._samples), self._threads, self.limit, results)
        except TimedOutError:
            if not results:
                raise
        else:
            if len(results) < self._samples:
                population = len(results)
        return Samples(results, population, sum(self._nodes))

    def result(self, state: State, trump: Trump, seat: Seat) -> Result:
        with self._oracle(state, trump) as oracle:
            outcome = oracle.outcome(state, self._view.rules.total_points)
            self._nodes.append(oracle.nodes)
        return self._for_seat(outcome, trump, seat)

    def card_results(self, state: State, trump: Trump, seat: Seat) -> dict[int, Result]:
        with self._oracle(state, trump) as oracle:
            outcomes = oracle.card_outcomes(state, self._view.rules.total_points)
            self._nodes.append(oracle.nodes)
        return {card: self._for_seat(outcome, trump, seat) for card, outcome in outcomes.items()}

    def _oracle(self, state: State, trump: Trump) -> Oracle:
        return Oracle(self._view.rules, trump_lane(self._view.rules, trump), state, self.limit)

    def _for_seat(self, outcome: Outcome, trump: Trump, seat: Seat) -> Result:
        view = self._view
        stakes = Stakes.of(view.rules, trump is Call.NO_TRUMP, view.doubles, view.after_tie)
        if seat.side == "ns":
            return Result(stakes.ns_margin(outcome), outcome.ns_points)
        return Result(-stakes.ns_margin(outcome), view.rules.total_points - outcome.ns_points)
