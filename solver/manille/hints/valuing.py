"""The ways to value a drawn deal. A new way is a `Valuer`, and a line in `advice.py`."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from .._engine.inputs import Breadth
from .._engine.oracle import Oracle
from ..deals.contract import Contract
from ..game.scoring import Outcome, Stakes
from ..game.state import State
from ..limits import Limits
from .knowledge import Knowledge

_ROUGH_TABLE_BYTES = 1 << 18


class Result(NamedTuple):
    """How a deal ends for the asking side. Its score is its own less the other side's."""

    score: int
    points: int
    takes_trick: bool = False


class Valuer(ABC):
    """For one hint, on any thread. `deals` has the four hands of each, as 64-bit sets."""

    deals_at_once: ClassVar[int]

    def __init__(self, knowledge: Knowledge, limits: Limits) -> None:
        self.state, self.limits = knowledge.state, limits
        self.side = 0 if knowledge.seat.side == "ns" else 1
        self.nodes: list[int] = []  # of each search

    @abstractmethod
    def after_each(
        self, cards: Sequence[int], contract: Contract, deals: bytes
    ) -> dict[int, list[Result]]:
        """By card: the result of playing it in each deal."""

    @abstractmethod
    def from_the_lead(self, contract: Contract, deals: bytes) -> list[Result]:
        """The result of each deal, of which no card has been played."""


class ExactValuer(Valuer):
    """Best play with all cards open."""

    deals_at_once = 1

    def after_each(
        self, cards: Sequence[int], contract: Contract, deals: bytes
    ) -> dict[int, list[Result]]:
        results: dict[int, list[Result]] = {card: [] for card in cards}
        for state, oracle in self._searches(contract, deals):
            outcomes = oracle.card_outcomes(state, contract.rules.total_points)
            takers = oracle.trick_takers(state)
            for card in cards:
                results[card].append(self._result(outcomes[card], contract, card in takers))
        return results

    def from_the_lead(self, contract: Contract, deals: bytes) -> list[Result]:
        return [
            self._result(oracle.outcome(state, contract.rules.total_points), contract, False)
            for state, oracle in self._searches(contract, deals)
        ]

    def _searches(self, contract: Contract, deals: bytes) -> Iterator[tuple[State, Oracle]]:
        hands = array("Q", deals)
        for start in range(0, len(hands), 4):
            state = self.state._replace(hands=tuple(hands[start : start + 4]))
            with Oracle(contract.rules, contract.trump, state, self.limits) as oracle:
                yield state, oracle
                self.nodes.append(oracle.nodes)

    def _result(self, outcome: Outcome, contract: Contract, takes_trick: bool) -> Result:
        if self.side:
            outcome = outcome._replace(ns_points=contract.rules.total_points - outcome.ns_points)
        return Result(contract.stakes.ns_margin(outcome), outcome.ns_points, takes_trick)


class RoughValuer(Valuer):
    """A narrow search with all cards open. It does not see the all-tricks double."""

    deals_at_once = 10

    def after_each(
        self, cards: Sequence[int], contract: Contract, deals: bytes
    ) -> dict[int, list[Result]]:
        values, taken = self._points(contract, deals, True), self.state.points[self.side]
        return {
            card: [_scored(taken + value, contract.stakes) for value in values[card::64]]
            for card in cards
        }

    def from_the_lead(self, contract: Contract, deals: bytes) -> list[Result]:
        values = self._points(contract, deals, False)
        if self.state.leader & 1 != self.side:
            values = [contract.rules.total_points - value for value in values]
        return [_scored(value, contract.stakes) for value in values]

    def _points(self, contract: Contract, deals: bytes, by_card: bool) -> Sequence[int]:
        state, tricks = self.state, max(map(int.bit_count, self.state.hands))
        breadth = Breadth(3, 2, 5)
        if tricks > 8:
            breadth = Breadth(2, 2 if by_card and tricks <= 10 else 1, 3)
        with Oracle(
            contract.rules, contract.trump, state, self.limits, _ROUGH_TABLE_BYTES
        ) as oracle:
            values = oracle.rough_points(state, deals, breadth, by_card)
            self.nodes.append(oracle.nodes)
        return values


@lru_cache(maxsize=1024)  # a hint has hundreds of results, and few that differ
def _scored(points: int, stakes: Stakes) -> Result:
    return Result(stakes.ns_margin(Outcome(points)), points)
