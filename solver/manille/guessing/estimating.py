"""From the model's expectations and the solved deals to what a hint states."""

from collections.abc import Sequence
from math import exp, sqrt
from operator import mul
from typing import NamedTuple

from ..game.scoring import Stakes
from ..game.state import State

# How much of an estimate comes from the solved deals. They see tactics that the model misses;
# the model knows that the others cannot see the cards.
CARD_SHARE = 0.5
# Before the first lead they count for less: with open cards, that lead is never a guess.
CALL_SHARE = 0.25


class Averages(NamedTuple):
    """For the asking side."""

    mean_score: float
    mean_points: float
    standard_error: float | None
    win_chance: float

    def off_by(self, error: float) -> "Averages":
        return self._replace(mean_score=self.mean_score + error)


class Sample(NamedTuple):
    """What one choice gives in each solved deal."""

    values: Sequence[int]
    weights: Sequence[float]
    exact: bool
    share: float

    def blended(self, expected: float) -> float:
        """It never leaves the range of the deals, so what is certain is stated as certain."""
        mean = sum(map(mul, self.values, self.weights)) / sum(self.weights)
        blend = self.share * mean + (1 - self.share) * expected
        if len(self.values) < 10 and not self.exact:
            return blend
        return float(min(max(blend, min(self.values)), max(self.values)))

    def error(self) -> float | None:
        """What sampling adds to the blend. The model's own error is not in it."""
        size = len(self.values)
        if self.exact or size == 1:
            return 0.0 if self.exact else None
        spread = size * sum(map(mul, self.values, self.values)) - sum(self.values) ** 2
        return self.share * sqrt(spread / (size * size * (size - 1)))


def chance_of(logit: float) -> float:
    return 1 / (1 + exp(min(-logit, 50)))


def averages(
    expected: float, spread: float, sample: Sample | None, stakes: Stakes, state: State, side: int
) -> Averages:
    """`expected` is the model's points, and `spread` those that change the odds of a win e-fold."""
    least, most = state.points[side], 2 * stakes.tie - state.points[1 - side]
    if sample and sample.exact and min(sample.values) == max(sample.values):
        least = most = sample.values[0]
    points = float(min(max(sample.blended(expected) if sample else expected, least), most))
    win_chance = float(least > stakes.tie)
    if least <= stakes.tie < most:
        win_chance = chance_of((points - stakes.tie - 0.5) / spread)
    error = sample.error() if sample else None
    score = (points - stakes.tie) * stakes.multiplier
    return Averages(score, points, error and error * stakes.multiplier, win_chance)
