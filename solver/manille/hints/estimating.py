"""From what a choice gave in the drawn deals, and what the network expects, to an estimate."""

from collections.abc import Sequence
from math import exp, sqrt
from operator import mul
from typing import NamedTuple

from ..game.scoring import Stakes

# How much of an estimate comes from the solved deals. They see tactics that the model misses;
# the model knows that the others cannot see the cards.
CARD_SHARE = 0.5
# Before the first lead they count for less: with open cards, that lead is never a guess.
CALL_SHARE = 0.25


class Estimate(NamedTuple):
    """For the asking side."""

    mean_score: float
    mean_points: float
    standard_error: float | None
    win_chance: float
    trick_chance: float | None = None


class Sample(NamedTuple):
    """What one choice gave in each deal that was valued. There may be none."""

    weights: Sequence[float]
    population: int  # how many deals there were to draw from
    scores: Sequence[int] = ()
    points: Sequence[int] = ()
    tricks_taken: Sequence[bool] = ()

    @property
    def is_whole(self) -> bool:
        return len(self.weights) == self.population

    def error(self, share: float = 1.0, undrawn: float = 1.0) -> float | None:
        """What sampling adds to the mean score. The model's own error is not in it."""
        size = len(self.scores)
        if self.is_whole or size < 2:
            return 0.0 if self.is_whole else None
        spread = size * sum(map(mul, self.scores, self.scores)) - sum(self.scores) ** 2
        return share * sqrt(spread / (size * size * (size - 1)) * undrawn)

    def averages(self) -> Estimate:
        """Of deals that were drawn uniformly, and without replacement."""
        size = len(self.scores)
        return Estimate(
            sum(self.scores) / size,
            sum(self.points) / size,
            self.error(undrawn=1 - size / self.population),
            sum(score > 0 for score in self.scores) / size,
            sum(self.tricks_taken) / size,
        )

    def blended(self, values: Sequence[int], expected: float, share: float) -> float:
        """It never leaves the range of the deals, so what is certain is stated as certain."""
        if not values:
            return expected
        mean = sum(map(mul, values, self.weights)) / sum(self.weights)
        blend = share * mean + (1 - share) * expected
        if len(values) < 10 and not self.is_whole:
            return blend
        return float(min(max(blend, min(values)), max(values)))


class Outlook(NamedTuple):
    """What the network expects of a deal whose trump is known."""

    points: float
    spread: float  # the points that change the odds of a win e-fold
    least: int  # that the side can still end with
    most: int

    def estimate(
        self,
        gain: float,
        sample: Sample,
        share: float,
        stakes: Stakes,
        trick_chance: float | None = None,
    ) -> Estimate:
        """Of a choice that the network expects to give `gain` more points."""
        points, spread, least, most = self
        points, error, tie = points + gain, None, stakes.tie
        if sample.points:
            points, error = sample.blended(sample.points, points, share), sample.error(share)
            if sample.is_whole and min(sample.points) == max(sample.points):
                least = most = sample.points[0]
        points = float(min(max(points, least), most))
        win_chance = float(least > tie)
        if least <= tie < most:
            win_chance = 1 / (1 + exp(min((tie + 0.5 - points) / spread, 50)))
        return Estimate((points - tie) * stakes.multiplier, points, error, win_chance, trick_chance)
