"""From points to the score that goes on the sheet."""

from typing import NamedTuple

from .cards import Sides
from .checks import instance, whole_number
from .errors import RulesError
from .rules import MAX_DOUBLES, Rules

# One player's losses, twice this on each of twelve cards, still fit a 32-bit integer.
MAX_SCORE = 80_000_000


class Outcome(NamedTuple):
    """How a deal ends."""

    ns_points: int
    all_tricks: bool = False  # only looked for where it doubles the score


class Stakes(NamedTuple):
    """All that multiplies a score and is known before the first lead."""

    rules: Rules
    no_trump: bool
    doubles: int = 0
    after_tie: bool = False

    def score(self, outcome: Outcome) -> Sides:
        margin = self.ns_margin(outcome)
        return Sides(margin, 0) if margin > 0 else Sides(0, -margin)

    def ns_margin(self, outcome: Outcome) -> int:
        """The score of N/S less that of E/W."""
        rules = self.rules
        multiplier = rules.double_multipliers[self.doubles - 1] if self.doubles else 1
        swept = outcome.all_tricks and rules.all_tricks_double
        multiplier <<= self.no_trump + self.after_tie + swept
        if rules.max_multiplier is not None:
            multiplier = min(multiplier, rules.max_multiplier)
        # The total is even: there are four suits, and an even number of tricks.
        return (outcome.ns_points - rules.total_points // 2) * multiplier


def check_doubles(rules: Rules, doubles: int) -> None:
    most = len(rules.double_multipliers)
    if whole_number(doubles, "doubles", 0, MAX_DOUBLES) > most:
        allowed = f"at most {most} doubles" if most else "no doubles"
        raise RulesError(
            f"{rules.variant} has {allowed}: the switch double_multipliers sets them", "doubles"
        )
    if doubles:
        multiplier = min(
            8 * rules.double_multipliers[doubles - 1], rules.max_multiplier or MAX_SCORE
        )
        if rules.total_points // 2 * multiplier > MAX_SCORE:
            raise RulesError(f"so many doubles could make a score above {MAX_SCORE}", "doubles")


def check_after_tie(rules: Rules, after_tie: bool) -> None:
    if instance(after_tie, bool, "after_tie") and not rules.tie_doubles_next:
        raise RulesError(
            f"a tie does not double the next deal in {rules.variant}: "
            "that takes the switch tie_doubles_next=true",
            "after_tie",
        )
