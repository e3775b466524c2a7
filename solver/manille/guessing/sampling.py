"""The `exact` level: uniform samples, each solved exactly, and their averages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import sqrt
from typing import Generic, NamedTuple, TypeVar

from .._engine.oracle import Oracle
from ..deals.chance import seeded
from ..deals.contract import Contract, contract_of
from ..deals.view import View
from ..errors import TimedOutError
from ..game.cards import Seat, Trump
from ..game.scoring import Outcome
from ..game.state import State
from ..limits import Limits, run_in_order
from .estimating import Averages

R = TypeVar("R")


class Result(NamedTuple):
    """One sampled deal, for the asking side. Its score is its own less the other side's."""

    score: int
    points: int
    takes_trick: bool = False


@dataclass(frozen=True)
class Samples(Generic[R]):
    results: list[R]
    population: int  # how many deals there were to draw from
    nodes: int

    @property
    def exact(self) -> bool:
        return len(self.results) == self.population

    def averages(self, results: Sequence[Result]) -> Averages:
        size = len(results)
        total = sum(result.score for result in results)
        error = 0.0 if self.exact else None
        if size > 1:
            spread = size * sum(result.score**2 for result in results) - total**2
            # Deals are drawn without replacement, hence the last factor.
            error = sqrt(spread / (size * size * (size - 1)) * (1 - size / self.population))
        wins = sum(result.score > 0 for result in results)
        points = sum(result.points for result in results)
        return Averages(total / size, points / size, error, wins / size)


class Sampler:
    """Solves the deals drawn for one hint."""

    def __init__(self, view: View, samples: int, seed: int, limits: Limits) -> None:
        self.limits = limits
        self.random = seeded(seed)
        self._contracts = {
            trump: contract_of(replace(view, trump=trump)) for trump in view.rules.trumps
        }
        self._samples = samples
        self._threads = min(limits.threads, samples)
        self._nodes: list[int] = []

    def run(
        self, work: Callable[[State], R], states: Iterable[State], population: int
    ) -> Samples[R]:
        """At the time limit, keep the longest finished run from the first sample."""
        results: list[R] = []
        self.limits.progress = lambda: f"{len(results)} of {self._samples} deals solved"
        try:
            run_in_order(work, islice(states, self._samples), self._threads, self.limits, results)
        except TimedOutError:
            if not results:
                raise
        else:
            if len(results) < self._samples:
                population = len(results)
        return Samples(results, population, sum(self._nodes))

    def result(self, state: State, trump: Trump, seat: Seat) -> Result:
        contract = self._contracts[trump]
        with Oracle(contract.rules, contract.trump, state, self.limits) as oracle:
            outcome = oracle.outcome(state, contract.rules.total_points)
            self._nodes.append(oracle.nodes)
        return _for_seat(outcome, contract, seat)

    def card_results(self, state: State, trump: Trump, seat: Seat) -> dict[int, Result]:
        contract = self._contracts[trump]
        with Oracle(contract.rules, contract.trump, state, self.limits) as oracle:
            outcomes = oracle.card_outcomes(state, contract.rules.total_points)
            self._nodes.append(oracle.nodes)
            takers = oracle.trick_takers(state)
        return {
            card: _for_seat(outcome, contract, seat)._replace(takes_trick=card in takers)
            for card, outcome in outcomes.items()
        }


def _for_seat(outcome: Outcome, contract: Contract, seat: Seat) -> Result:
    margin = contract.stakes.ns_margin(outcome)
    if seat.side == "ns":
        return Result(margin, outcome.ns_points)
    return Result(-margin, contract.rules.total_points - outcome.ns_points)
