"""From what a choice gave in the drawn deals, and what the network expects, to an estimate."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, sqrt
from operator import add, mul, sub
from typing import NamedTuple

from ..game.scoring import Stakes
from .equity_table import Prospects
from .knowledge import Choice
from .valuing import Result

# The network's own guess counts for so many deals. Between two cards, most of a deal's luck drops
# out, so there a deal tells more.
GUESS_OF_GAP_IN_CARDS = 33
GUESS_IN_DEALS = 100
SEARCH_SHARE = 0.4  # of a deal's result, where it was both played out and searched


class ChoiceEstimate(NamedTuple):
    """For the asking side."""

    mean_score: float
    mean_points: float
    standard_error: float | None
    win_chance: float
    trick_chance: float | None = None
    match_chance: float | None = None

    @property
    def worth(self) -> tuple[float, float, float]:
        """What choices are ranked by."""
        chance = round(self.match_chance, 12) if self.match_chance else 0
        return chance, self.mean_score, self.mean_points


class Outlook(NamedTuple):
    """What the network expects of a deal."""

    points: float
    spread: float  # the points that change the odds of a win e-fold
    least: int  # that the side can still end with
    most: int

    def estimate(
        self,
        stakes: Stakes,
        prospects: Prospects | None,
        trick_chance: float | None = None,
        gain: float = 0,
    ) -> ChoiceEstimate:
        """After a choice that makes `gain` points more."""
        expected, spread, least, most = self
        expected += gain
        points = float(least if expected < least else most if expected > most else expected)
        tie = stakes.tie
        win_chance = float(least > tie)
        if least <= tie < most:
            win_chance = 1 / (1 + exp(min((tie + 0.5 - points) / spread, 50)))
        match_chance = None
        if prospects:
            match_chance = prospects.expected(self._replace(points=expected), stakes)
        score = (points - tie) * stakes.multiplier
        return ChoiceEstimate(score, points, None, win_chance, trick_chance, match_chance)


class Sample(NamedTuple):
    """What one choice gave in the first deals that were drawn. There may be none."""

    results: Sequence[Result]
    population: int  # how many deals there were to draw from
    weights: Sequence[float] = ()  # only where every deal comes once, and some are likelier
    repeats: float = 1

    @property
    def is_whole(self) -> bool:
        return len(self.results) == self.population

    def error(self, share: float = 1.0, undrawn: float = 1.0) -> float | None:
        """What sampling adds to the mean score. The network's own error is not in it."""
        size, scores = len(self.results), [each.score for each in self.results]
        if self.is_whole or size < 2:
            return 0.0 if self.is_whole else None
        spread = size * sum(map(mul, scores, scores)) - sum(scores) ** 2
        return share * sqrt(spread / (size * size * (size - 1)) * undrawn * self.repeats)

    def _mean(self, values: Sequence[float]) -> float:
        if not self.weights or min(values) == max(values):  # what is certain is stated as certain
            return sum(values) / len(values)
        return sum(map(mul, values, self.weights)) / sum(self.weights)

    def figures(self, prospects: Prospects | None) -> Sequence[float]:
        """Of the play-outs and any searches together."""
        played = _figures(self.averages(prospects))
        if not (searches := [each.searched for each in self.results if each.searched]):
            return played
        searched = _figures(self._replace(results=searches).averages(prospects))
        return _mixed(played, searched, SEARCH_SHARE)

    def averages(self, prospects: Prospects | None) -> ChoiceEstimate:
        """Its error is that of deals which were drawn without replacement."""
        scores, points, tricks_taken, *_ = zip(*self.results, strict=True)
        return ChoiceEstimate(
            self._mean(scores),
            self._mean(points),
            self.error(undrawn=1 - len(scores) / self.population),
            self._mean([score > 0 for score in scores]),
            self._mean(tricks_taken),
            self._mean([*map(prospects.after, scores)]) if prospects else None,
        )


class Evidence(NamedTuple):
    guess: ChoiceEstimate
    sample: Sample


def _figures(estimate: ChoiceEstimate) -> tuple[float, ...]:
    score, points, _, win_chance, _, match_chance = estimate
    return score, points, win_chance, match_chance or 0


def _mixed(guessed: Sequence[float], found: Sequence[float], share: float) -> list[float]:
    return [one + share * (other - one) for one, other in zip(guessed, found, strict=True)]


def blended(
    evidence: Mapping[Choice, Evidence], prospects: Prospects | None, trust: float
) -> dict[Choice, ChoiceEstimate]:
    """Each choice is set against one that was tried in every deal, in those that they share."""
    longest = max(evidence, key=lambda choice: len(evidence[choice].sample.results))
    anchors_guess, anchor = _figures(evidence[longest].guess), evidence[longest].sample
    anchors = cache(lambda size: anchor._replace(results=anchor.results[:size]).figures(prospects))
    guess_of_gap = trust * (GUESS_OF_GAP_IN_CARDS if isinstance(longest, int) else GUESS_IN_DEALS)
    deals = len(anchor.results)
    level = _mixed(anchors_guess, anchors(deals), deals / (deals + trust * GUESS_IN_DEALS))

    def of(guess: ChoiceEstimate, sample: Sample) -> ChoiceEstimate:
        size, found = len(sample.results), sample.figures(prospects)
        share = size / (size + guess_of_gap)
        if not sample.is_whole:
            guessed_gap = [*map(sub, _figures(guess), anchors_guess)]
            gap = _mixed(guessed_gap, [*map(sub, found, anchors(size))], share)
            found = [*map(add, level, gap)]
        score, points, win_chance, match_chance = found
        ends = (*sample.results, *filter(None, (each.searched for each in sample.results)))
        scores, all_points, *_ = zip(guess[:2], *ends, strict=False)
        return ChoiceEstimate(
            _within(score, scores),
            _within(points, all_points),
            sample.error(share),
            _within(win_chance, (0, 1)),
            guess.trick_chance,
            _within(match_chance, (0, 1)) if prospects else None,
        )

    return {choice: of(*its) for choice, its in evidence.items()}


def _within(value: float, values: Sequence[float]) -> float:
    return float(min(max(value, min(values)), max(values)))
