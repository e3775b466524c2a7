"""The review of a whole match, with each player's totals."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..deals.match.sheet import ScoreSheet
from ..game.cards import SEATS, Seat
from ..values import Value
from .fairness import ReviewedCall, ReviewedDouble, Verdict
from .review import PlayerTotal, Review, ReviewedPlay

Decision = ReviewedPlay | ReviewedCall | ReviewedDouble


@dataclass(frozen=True)
class MatchReview(Value):
    """`reviews` has one for each deal of the sheet; None where only its points are known."""

    sheet: ScoreSheet
    reviews: tuple[Review | None, ...]
    losses: tuple[PlayerTotal, ...]


def decisions_of(review: Review) -> list[Decision]:
    return [*review.calls, *review.doubles, *review.plays]


def is_by_side(decision: object) -> bool:
    return isinstance(decision, ReviewedDouble) and decision.by_side


def total_of(deals: Sequence[tuple[Review, Seat]]) -> PlayerTotal:
    """Of one player, who had a seat in each of these. The total has the first of those seats."""
    decisions = [(each, seat) for review, seat in deals for each in decisions_of(review)]
    is_fair = any(each.verdict for each, _ in decisions)
    own = [each for each, seat in decisions if each.seat == seat and not is_by_side(each)]
    plays = [each for each in own if isinstance(each, ReviewedPlay)]
    return PlayerTotal(
        deals[0][1],
        sum(play.loss for play in plays),
        sum(play.score_loss or 0 for play in plays),
        sum((each.fair_loss or 0 for each in own), 0.0) if is_fair else None,
        sum(each.verdict is Verdict.MISTAKE for each in own) if is_fair else None,
    )


def player_totals(reviews: Sequence[Review | None]) -> tuple[PlayerTotal, ...]:
    """By seat."""
    played = [*filter(None, reviews)]
    return tuple(
        total_of([(each, seat) for each in played]) if played else PlayerTotal(seat, 0, 0)
        for seat in SEATS
    )
