"""Trying each choice in the drawn deals, for as long as it may still prove the best."""

from collections.abc import Callable, Sequence
from itertools import islice
from math import sqrt

from ..limits import run_in_order
from ..messages import worded
from .beliefs import Draw
from .estimating import GUESS_OF_GAP_IN_CARDS, ChoiceEstimate, Sample
from .knowledge import Choice
from .valuing import Result, Valuer

# Choices are dropped after so many deals, twice as many, and so on. That does not depend on the
# number of samples, so that a shorter run is always the start of a longer one.
_FIRST_STAGE = 10
_CLEAR_ERRORS = 1.5
_USUAL_GAP = 4.0  # in points: the standard deviation of the gap between two choices in a deal


class Sampler:
    def __init__(self, choices: Sequence[Choice], draw: Draw, valuer: Valuer) -> None:
        self.deals: list[bytes] = []  # that have been valued
        self._results: dict[Choice, list[Result]] = {choice: [] for choice in choices}
        self._places: dict[bytes, int] = {}  # where each first came, as it is valued only once
        self._draw, self._valuer, self._population = draw, valuer, draw.population

    def samples(self) -> dict[Choice, Sample]:
        weights, population = self._draw.weights, self._population
        is_fair = len(self.deals) >= len(weights)  # a part of a list is no fair sample
        return {
            choice: Sample(results if is_fair else (), population, weights, self._draw.repeats)
            for choice, results in self._results.items()
        }

    def run(self, samples: int, estimates: Callable[[], dict[Choice, ChoiceEstimate]]) -> None:
        """At the time limit it keeps the longest finished run from the first deal."""
        wanted, choices = min(samples, self._population), [*self._results]
        may_drop = self._valuer.drops_choices and not self._draw.weights
        stage = _FIRST_STAGE if may_drop else wanted
        while self._valued(choices, min(stage, wanted), wanted) and stage < wanted:
            choices, stage = self._contenders(choices, estimates()), 2 * stage

    def go_on(self, choices: Sequence[Choice], most: int) -> bool:
        """Try the choices in twice the deals that all have had. False if there are no more."""
        valuer, shared = self._valuer, min(len(self._results[each]) for each in choices)
        if (until := min(2 * max(shared, _FIRST_STAGE), most, self._population)) <= shared:
            return False
        for choice in choices:  # one that was dropped early catches up
            for deal in self.deals[len(self._results[choice]) : until]:
                valuer.limits.check()
                self._results[choice] += valuer.results([choice], deal)
        return until <= len(self.deals) or self._valued(choices, until, most)

    def error(self, best: Choice, other: Choice) -> float:
        """Of their gap, in the deals that they share. Most of a deal's luck drops out of it."""
        knowledge = self._valuer.knowledge
        usual = _USUAL_GAP * knowledge.player.unit * knowledge.bidding.stakes.multiplier
        pairs = [*zip(self._results[best], self._results[other], strict=False)]
        squares = sum([(one.score - other.score) ** 2 for one, other in pairs])
        variance = (squares + _FIRST_STAGE * usual**2) / (len(pairs) + _FIRST_STAGE)
        return sqrt(self._draw.repeats * variance / (len(pairs) + GUESS_OF_GAP_IN_CARDS))

    def _valued(self, choices: Sequence[Choice], until: int, wanted: int) -> bool:
        valuer, limits, done = self._valuer, self._valuer.limits, len(self.deals)
        valued: list[tuple[bytes, list[Result] | None]] = []
        limits.progress = lambda: worded("deals_solved", done=done + len(valued), count=wanted)
        drawn = enumerate(islice(self._draw.deals, until - done), done)
        try:
            run_in_order(
                lambda each: (each[0], valuer.results(choices, each[0]) if each[1] else None),
                ((deal, self._places.setdefault(deal, place) == place) for place, deal in drawn),
                min(limits.threads, until - done),
                limits,
                valued,
            )
        finally:
            for deal, results in valued:
                self.deals.append(deal)
                for index, choice in enumerate(choices):
                    its = self._results[choice]
                    its.append(results[index] if results else its[self._places[deal]])
        if len(self.deals) < until:  # a filter kept no more
            self._population = len(self.deals)
        return len(self.deals) == until

    def _contenders(
        self, choices: Sequence[Choice], estimates: dict[Choice, ChoiceEstimate]
    ) -> list[Choice]:
        knowledge, best = self._valuer.knowledge, max(choices, key=lambda at: estimates[at].worth)
        if knowledge.doubles is not None:  # one play-out serves both choices
            return [*choices]
        most = estimates[best].mean_score
        return [
            choice
            for choice in choices
            if most - estimates[choice].mean_score <= _CLEAR_ERRORS * self.error(best, choice)
        ]
