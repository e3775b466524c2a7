"""Each decision of a deal, judged by what its player could see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from math import hypot
from typing import NamedTuple, TypeVar

from ..deals.position import Position
from ..deals.view import View
from ..game.bidding import Bidding
from ..game.cards import Call, Card, Seat, Suit, Trump
from ..hints.advice import Level
from ..hints.reasons import Motif, Reason
from ..limits import Limits
from ..values import ON_REQUEST, Value
from .hint import SuggestCard, SuggestDouble, SuggestTrump
from .hint_answers import CardEstimate, TrumpEstimate

# To be clearly worse, a choice gives up so many standard errors, and at least so many points:
# the network has an error of its own, which no number of samples lessens.
_CLEAR_ERRORS = 2
_CLEAR_POINTS = 1.0
_USUAL_TOTAL = 72  # with more in a deal, points count for less
_PROVED = (Motif.RICHER_FOR_US, Motif.POORER_FOR_THEM)  # sampling leaves no doubt of these

H = TypeVar("H")


class Verdict(Value, StrEnum):
    """Whether a decision was clearly worse on what could be known, and whether it cost."""

    GOOD = "good"
    UNLUCKY = "unlucky"  # sound, but it cost
    LUCKY = "lucky"  # clearly worse, but it cost nothing
    MISTAKE = "mistake"


@dataclass(frozen=True)
class ReviewedCall(Value):
    """A trump named or a pass, and the `verdict` on it.

    On what its player could see, it gave up `fair_loss` against `fair_best`. With all hands open,
    it cost `score_loss`. Where it was clearly worse, it has a `reason`.
    """

    seat: Seat
    call: Suit | Call
    fair_best: Suit | Call
    fair_loss: float
    score_loss: int
    verdict: Verdict
    reason: Reason | None = field(default=None, compare=False, metadata=ON_REQUEST)


@dataclass(frozen=True)
class ReviewedDouble(Value):
    """A double, or a side's last chance to double that both its players let go.

    `seat` is the player who doubled, or the one who had more reason to. Where only the number of
    doubles was recorded, `by_side` is true: `seat` then stands for its side, and no player is
    charged. The losses and the verdict are as in `ReviewedCall`.
    """

    seat: Seat
    doubled: bool
    fair_loss: float
    score_loss: int
    verdict: Verdict
    by_side: bool = field(default=False, metadata=ON_REQUEST)
    reason: Reason | None = field(default=None, compare=False, metadata=ON_REQUEST)


class Shortfall(NamedTuple):
    """The score that a choice was expected to give up."""

    loss: float
    is_clear: bool
    reason: Reason | None = None  # where it is clear

    def verdict(self, cost: int) -> Verdict:
        if self.is_clear:
            return Verdict.MISTAKE if cost else Verdict.LUCKY
        return Verdict.UNLUCKY if cost else Verdict.GOOD


def _is_clear(loss: float, error: float, view: View) -> bool:
    unit = max(view.rules.total_points / _USUAL_TOTAL, 1) * view.bidding.stakes.multiplier
    return loss > max(_CLEAR_ERRORS * error, _CLEAR_POINTS * unit)


def _behind(
    best: CardEstimate | TrumpEstimate,
    chosen: CardEstimate | TrumpEstimate,
    view: View,
    reason: Reason | None = None,
) -> Shortfall:
    """The best for the match may expect a lower score. Then nothing is given up."""
    loss = max(best.mean_score - chosen.mean_score, 0.0)
    error = hypot(best.standard_error or 0, chosen.standard_error or 0)
    is_clear = _is_clear(loss, 0 if reason and reason.motif in _PROVED else error, view)
    is_clear &= best.match_chance is None or best.match_chance > (chosen.match_chance or 0)
    return Shortfall(loss, is_clear, reason if is_clear else None)


def likeliest(position: Position, best: Sequence[Card], played: Card) -> tuple[Card, bool]:
    """The best card that `quick` likes most, and whether it clearly prefers that to the played."""
    view = position.view()
    estimates = SuggestCard(view, level=Level.QUICK).answer(Limits()).cards
    better = next(each for each in estimates if each.card in best)
    chosen = next(each for each in estimates if each.card == played)
    return better.card, _behind(better, chosen, view).is_clear


class Judge(NamedTuple):
    """Asks the `strong` hints. Each method runs on one thread, and is whole or raises."""

    position: Position
    samples: int
    seed: int
    limits: Limits

    def _view(self, seat: Seat, bidding: Bidding) -> View:
        return View(self.position.deal.hand(seat), bidding=bidding, seat=seat)

    def _whole(self, answer: Callable[[Limits], H]) -> H:
        hint = answer(self.limits.for_one_thread())
        self.limits.check()  # at the deadline a hint answers from fewer deals
        return hint

    def card(self, index: int) -> tuple[Card, Shortfall]:
        """The card that the hint prefers, and how far the one played falls short."""
        played = self.position.played[index]
        view = replace(self.position, played=self.position.played[:index]).view()
        hint = self._whole(
            partial(SuggestCard(view, self.samples, self.seed).answer, against=played)
        )
        if played == hint.best:
            return played, Shortfall(0.0, False)
        chosen = next(each for each in hint.cards if each.card == played)
        return hint.best, _behind(hint.cards[0], chosen, view, hint.reason)

    def call(self, call: Trump | Call, has_passed: bool, cost: int) -> ReviewedCall:
        bidding = replace(self.position.bidding.with_doubles(0), trump=None, passed=has_passed)
        view = self._view(seat := bidding.namer, bidding)
        hint = self._whole(
            partial(SuggestTrump(view, self.samples, self.seed).answer, against=call)
        )
        chosen = next(each for each in hint.trumps if each.trump == call)
        short = _behind(hint.trumps[0], chosen, view, hint.reason)
        return ReviewedCall(
            seat=seat,
            call=call,
            fair_best=hint.best,
            fair_loss=short.loss,
            score_loss=cost,
            verdict=short.verdict(cost),
            reason=short.reason,
        )

    def double(self, before: int, margin: int) -> ReviewedDouble:
        """After so many doubles. `margin` is what one more gains the side under best play."""
        position, bidding = self.position, self.position.bidding.with_doubles(before)
        seats = position.doubled_by[before : before + 1] or bidding.doublers
        views = [self._view(seat, bidding) for seat in seats]
        hints = [self._whole(SuggestDouble(view, self.samples, self.seed).answer) for view in views]
        hint = max(hints, key=lambda each: (each.double, each.mean_score))
        rise = bidding.with_doubles(before + 1).stakes.multiplier / bidding.stakes.multiplier - 1
        doubled, regret = before < position.doubles, 0.0
        if doubled != hint.double:  # letting a thin double go is no fault: the hint asks a margin
            regret = max(-hint.mean_score if doubled else hint.mean_score, 0.0)
        is_clear = rise > 0 and _is_clear(regret, hint.standard_error or 0, views[0])
        short = Shortfall(abs(regret * rise), is_clear)
        cost = max(-margin if doubled else margin, 0)
        return ReviewedDouble(
            seat=hint.seat,
            doubled=doubled,
            fair_loss=short.loss,
            score_loss=cost,
            verdict=short.verdict(cost),
            by_side=len(position.doubled_by) < position.doubles,
            reason=hint.reason if is_clear else None,
        )
