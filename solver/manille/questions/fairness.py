"""Each decision of a deal, judged by what its player could see."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import hypot
from typing import NamedTuple

from ..deals.contract import contract_of
from ..deals.deal import stakes_of
from ..deals.position import Position, bidding_in
from ..deals.view import View, seen_by
from ..game.cards import Call, Card, Seat, Suit, Trump
from ..game.turns import Bidding
from ..limits import Limits
from ..values import ON_REQUEST, Value
from .card_hint import CardEstimate, SuggestCard
from .double_hint import SuggestDouble
from .hint import HintQuestion
from .question import A
from .trump_hint import SuggestTrump, TrumpEstimate

# To be clearly worse, a choice gives up so many standard errors, and at least so many points:
# the model has an error of its own, which no number of samples lessens.
_CLEAR_ERRORS = 2
_CLEAR_POINTS = 1.0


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
    it cost `score_loss`.
    """

    seat: Seat
    call: Suit | Call
    fair_best: Suit | Call
    fair_loss: float
    score_loss: int
    verdict: Verdict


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


class Shortfall(NamedTuple):
    """The score that a choice was expected to give up."""

    loss: float
    is_clear: bool

    def verdict(self, cost: int) -> Verdict:
        if self.is_clear:
            return Verdict.MISTAKE if cost else Verdict.LUCKY
        return Verdict.UNLUCKY if cost else Verdict.GOOD


def _shortfall(loss: float, error: float, multiplier: int) -> Shortfall:
    return Shortfall(loss, loss > max(_CLEAR_ERRORS * error, _CLEAR_POINTS * multiplier))


def _behind(
    best: CardEstimate | TrumpEstimate, chosen: CardEstimate | TrumpEstimate, view: View
) -> Shortfall:
    error = hypot(best.standard_error or 0, chosen.standard_error or 0)
    multiplier = contract_of(view).stakes.multiplier
    return _shortfall(best.mean_score - chosen.mean_score, error, multiplier)


class Judge(NamedTuple):
    """Asks the `strong` hints. Each method runs on one thread, and is whole or raises."""

    position: Position
    passed: bool
    turned: Card | None
    samples: int
    seed: int
    limits: Limits

    def _view(self, seat: Seat, bidding: Bidding) -> View:
        return seen_by(seat, self.position.deal, bidding, self.turned)

    def bidding_after(self, doubles: int) -> Bidding:
        said = bidding_in(self.position, self.passed)
        return said._replace(doubles=doubles, doubled_by=said.doubled_by[:doubles])

    def _ask(self, kind: type[HintQuestion[A]], view: View) -> A:
        hint = kind(view, self.samples, self.seed).answer(self.limits.for_one_thread())
        self.limits.check()  # at the deadline a hint answers from fewer deals
        return hint

    def card(self, index: int) -> tuple[Card, Shortfall]:
        """The card that the hint prefers, and how far the one played falls short."""
        moment = replace(self.position, played=self.position.played[:index])
        view, played = (
            moment.view(passed=self.passed, turned=self.turned),
            self.position.played[index],
        )
        hint = self._ask(SuggestCard, view)
        chosen = next((each for each in hint.cards if each.card == played), None)
        return hint.best, _behind(hint.cards[0], chosen, view) if chosen else Shortfall(0.0, False)

    def call(self, call: Trump | Call, has_passed: bool, cost: int) -> ReviewedCall:
        bidding = self.bidding_after(0)._replace(trump=None, passed=has_passed)
        view = self._view(seat := bidding.namer, bidding)
        hint = self._ask(SuggestTrump, view)
        chosen = next(each for each in hint.trumps if each.trump == call)
        short = _behind(hint.trumps[0], chosen, view)
        return ReviewedCall(seat, call, hint.best, short.loss, cost, short.verdict(cost))

    def double(self, before: int, margin: int) -> ReviewedDouble:
        """After so many doubles. `margin` is what one more gains the side under best play."""
        position, bidding = self.position, self.bidding_after(before)
        seats = position.doubled_by[before : before + 1] or bidding.doublers
        hints = [self._ask(SuggestDouble, self._view(seat, bidding)) for seat in seats]
        hint = max(hints, key=lambda each: each.mean_score)
        now, raised = (
            stakes_of(position.deal, position.trump, each).multiplier
            for each in (before, before + 1)
        )
        rise = raised / now - 1
        doubled = before < position.doubles
        # Letting a thin double go is no fault: the hint itself asks for a margin.
        regret = max(-hint.mean_score, 0.0) if doubled else hint.mean_score * hint.double
        is_clear = rise > 0 and _shortfall(regret, hint.standard_error or 0, now).is_clear
        short = Shortfall(abs(regret * rise), is_clear)
        cost = max(-margin if doubled else margin, 0)
        by_side = len(position.doubled_by) < position.doubles
        return ReviewedDouble(hint.seat, doubled, short.loss, cost, short.verdict(cost), by_side)
