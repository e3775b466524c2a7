"""From points to the score that goes on the sheet."""

from functools import lru_cache
from typing import NamedTuple

from ..checks import instance, whole_number
from ..errors import RulesError
from .cards import Sides
from .rules import MAX_DOUBLES, Rules
from .state import State

# One player's losses, twice this on each of twelve cards, still fit a 32-bit integer.
MAX_SCORE = 80_000_000
MAX_TIES = 1000


class Outcome(NamedTuple):
    """How a deal ends."""

    ns_points: int
    all_tricks: bool = False  # only looked for where it doubles the score

    @staticmethod
    def of(end: State) -> "Outcome":
        return Outcome(end.points[0], 0 in end.tricks)


class Stakes(NamedTuple):
    """All that makes a score of an outcome and is known before the first lead."""

    tie: int  # the points with which neither side scores
    multiplier: int
    all_tricks_multiplier: int

    @staticmethod
    def of(rules: Rules, no_trump: bool, doubles: int, ties: int) -> "Stakes":
        """`ties` is how many deals in a row were tied just before."""
        multiplier = rules.double_multipliers[doubles - 1] if doubles else 1
        multiplier <<= no_trump + min(ties, MAX_TIES if rules.ties_accumulate else 1)
        swept = multiplier << rules.all_tricks_double
        most = rules.max_multiplier or swept
        # The total is even: there are four suits, and an even number of tricks.
        stakes = Stakes(rules.total_points // 2, min(multiplier, most), min(swept, most))
        if ties > 1 and stakes.tie * stakes.all_tricks_multiplier > MAX_SCORE:
            raise RulesError.of("too_many_ties", "ties", most=MAX_SCORE)
        return stakes

    def score(self, outcome: Outcome) -> Sides:
        margin = self.ns_margin(outcome)
        return Sides(margin, 0) if margin > 0 else Sides(0, -margin)

    def ns_margin(self, outcome: Outcome) -> int:
        """The score of N/S less that of E/W."""
        multiplier = self.all_tricks_multiplier if outcome.all_tricks else self.multiplier
        return (outcome.ns_points - self.tie) * multiplier


@lru_cache(maxsize=512)  # on a short ending, making these costs as much as the search
def points_and_score(
    outcome: Outcome, in_play: int, stakes: Stakes | None
) -> tuple[Sides, Sides | None]:
    points = Sides(outcome.ns_points, in_play - outcome.ns_points)
    return points, None if stakes is None else stakes.score(outcome)


def check_doubles(rules: Rules, doubles: int) -> None:
    most = len(rules.double_multipliers)
    if whole_number(doubles, "doubles", 0, MAX_DOUBLES) > most:
        raise RulesError.of(
            "too_many_doubles" if most else "no_doubles",
            "doubles",
            variant=rules.variant,
            most=most,
        )
    if doubles:
        multiplier = min(
            8 * rules.double_multipliers[doubles - 1], rules.max_multiplier or MAX_SCORE
        )
        if rules.total_points // 2 * multiplier > MAX_SCORE:
            raise RulesError.of("score_too_large", "doubles", most=MAX_SCORE)


def check_ties(rules: Rules, ties: int, field: str = "ties") -> None:
    if whole_number(ties, field, 0, MAX_TIES) and not rules.tie_doubles_next:
        raise RulesError.of("tie_does_not_double", field, variant=rules.variant)


def tie_count(rules: Rules, ties: int = 0, after_tie: bool = False) -> int:
    """`after_tie` is a short way to say one tie."""
    check_ties(rules, ties)
    if instance(after_tie, bool, "after_tie") and not ties:
        check_ties(rules, 1, "after_tie")
        return 1
    return ties
