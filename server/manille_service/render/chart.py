"""Where the parts of a review's chart go."""

from dataclasses import dataclass

from manille import Review

WIDTH, HEIGHT, MARGIN = 480, 220, 30


@dataclass(frozen=True)
class Chart:
    """The points of N/S under best play, before the first card and after each."""

    values: tuple[int, ...]
    half: float

    @classmethod
    def of(cls, review: Review) -> "Chart":
        values = (review.points.ns, *(play.points.ns for play in review.plays))
        return cls(values, sum(review.points) / 2)

    @property
    def low(self) -> float:
        return min(*self.values, self.half) - 3

    @property
    def high(self) -> float:
        return max(*self.values, self.half) + 3

    def x(self, cards: float) -> float:
        return round(MARGIN + (WIDTH - 2 * MARGIN) * cards / max(len(self.values) - 1, 4), 1)

    def y(self, points: float) -> float:
        share = (points - self.low) / (self.high - self.low)
        return round(HEIGHT - MARGIN - (HEIGHT - MARGIN - 10) * share, 1)

    def levels(self) -> list[float]:
        """The points that get a grid line, in even steps from half."""
        step = max(1, round((self.high - self.low) / 6))
        levels = (self.half + step * count for count in range(-9, 10))
        return [
            each for each in levels if max(self.low, 0) <= each <= min(self.high, 2 * self.half)
        ]
