"""The decisions of a deal that mattered."""

from collections.abc import Sequence
from typing import NamedTuple

from manille import Review, ReviewedCall, ReviewedPlay, Seat, Verdict
from manille.game.cards import Trump
from manille.questions.match_review import Decision

_MOST_MOMENTS = 3


class Naming(NamedTuple):
    """The choice of trump in a review that does not judge it."""

    seat: Seat
    call: Trump
    fair_best: Trump
    score_loss: int
    fair_loss: None = None
    verdict: None = None
    reason: None = None


class Moment(NamedTuple):
    decision: Decision | Naming
    cards_before: int
    doubles_before: int = 0

    @property
    def cost(self) -> int:
        decision = self.decision
        return decision.score_loss or (decision.loss if isinstance(decision, ReviewedPlay) else 0)

    @property
    def trick(self) -> int:
        return self.cards_before // 4 + 1


def _calls(review: Review, trump: Trump) -> Sequence[ReviewedCall | Naming]:
    if review.calls or not (par := review.par):
        return review.calls
    return [Naming(par.chooser, trump, par.trump, par.score_loss)]


def notable_moments(review: Review, trump: Trump) -> list[Moment]:
    """All that cost or were clearly worse, in the order of play."""
    moments = [
        *(Moment(call, 0) for call in _calls(review, trump)),
        *(Moment(double, 0, before) for before, double in enumerate(review.doubles)),
        *(Moment(play, before) for before, play in enumerate(review.plays)),
    ]
    return [each for each in moments if each.cost or each.decision.verdict is Verdict.LUCKY]


def key_moments(review: Review, trump: Trump) -> list[Moment]:
    """Of those that cost: mistakes first, and then the dearest. The costliest is always in."""

    def weight(moment: Moment) -> tuple[bool, float]:
        decision = moment.decision
        return decision.verdict is Verdict.MISTAKE, moment.cost + (decision.fair_loss or 0)

    costly = [each for each in notable_moments(review, trump) if each.cost]
    ranked = sorted(costly, key=weight, reverse=True)
    costliest = max(ranked, key=lambda each: each.cost, default=None)
    if costliest is None or costliest in ranked[:_MOST_MOMENTS]:
        return ranked[:_MOST_MOMENTS]
    return [*ranked[: _MOST_MOMENTS - 1], costliest]


def cost_before_play(review: Review, seat: Seat) -> int:
    """The score that a player's trumps and doubles gave up, with all hands open."""
    cost = sum(each.score_loss for each in review.calls if each.seat == seat)
    cost += sum(
        each.score_loss for each in review.doubles if each.seat == seat and not each.by_side
    )
    if review.par and not review.calls and review.par.chooser == seat:
        cost += review.par.score_loss
    return cost
