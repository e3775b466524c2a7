"""What makes one result better than another."""

from functools import lru_cache
from typing import NamedTuple

from ..game.cards import Sides


class Merit(NamedTuple):
    """Of a result, for one side: first its score, and then its points."""

    margin: int
    own_points: int
    points: Sides
    score: Sides | None

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(points: Sides, score: Sides | None, side: int) -> "Merit":
        return Merit(score[side] - score[1 - side] if score else 0, points[side], points, score)
