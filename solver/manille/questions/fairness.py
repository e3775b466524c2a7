"""Each decision of a deal, judged by what its player could see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import hypot
from typing import NamedTuple

from ..deals.contract import contract_of
from ..deals.position import Position
from ..deals.view import View
from ..game.cards import Call, Card, Seat, Suit, Trump
from ..game.rules import choosing_seat
from ..limits import Limits
from ..values import public
from .card_hint import CardEstimate, SuggestCard
from .double_hint import SuggestDouble
from .hint import HintQuestion
from .question import A
from .trump_hint import SuggestTrump, TrumpEstimate

# To be clearly worse, a choice gives up so many standard errors, and at least so many points:
# the model has an error of its own, which no number of samples lessens.
_CLEAR_ERRORS = 2
_CLEAR_POINTS = 1.0


@public
class Verdict(StrEnum):
    """Whether a decision was clearly worse on what could be known, and whether it cost."""

    GOOD = "good"
    UNLUCKY = "unlucky"  # sound, but it cost
    LUCKY = "lucky"  # clearly worse, but it cost nothing
    MISTAKE = "mistake"


@public
@dataclass(frozen=True)
class ReviewedCall:
    """A trump named or a pass. `score_loss` is what it cost with all hands open."""

    seat: Seat
    call: Suit | Call
    fair_best: Suit | Call
    fair_loss: float
    score_loss: int
    verdict: Verdict


@public
@dataclass(frozen=True)
class ReviewedDouble:
    """A side's double, or its last chance let go. `seat` is its player with more reason to."""

    seat: Seat
    doubled: bool
    fair_loss: float
    score_loss: int
    verdict: Verdict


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

    def _view(self, seat: Seat | None, cards: int = 0) -> View:
        moment = replace(self.position, played=self.position.played[:cards])
        return moment.view(seat, passed=self.passed, turned=self.turned)

    def _ask(self, kind: type[HintQuestion[A]], view: View) -> A:
        hint = kind(view, self.samples, self.seed).answer(self.limits.for_one_thread())
        self.limits.check()  # at the deadline a hint answers from fewer deals
        return hint

    def card(self, index: int) -> tuple[Card, Shortfall]:
        """The card that the hint prefers, and how far the one played falls short."""
        view, played = self._view(None, index), self.position.played[index]
        hint = self._ask(SuggestCard, view)
        chosen = next((each for each in hint.cards if each.card == played), None)
        return hint.best, _behind(hint.cards[0], chosen, view) if chosen else Shortfall(0.0, False)

    def call(self, call: Trump | Call, has_passed: bool, cost: int) -> ReviewedCall:
        seat = choosing_seat(self.position.rules, self.position.leader, has_passed)
        view = replace(self._view(seat), trump=None, doubles=0, passed=has_passed)
        hint = self._ask(SuggestTrump, view)
        chosen = next(each for each in hint.trumps if each.trump == call)
        short = _behind(hint.trumps[0], chosen, view)
        return ReviewedCall(seat, call, hint.best, short.loss, cost, short.verdict(cost))

    def double(self, before: int, seats: Sequence[Seat], margin: int) -> ReviewedDouble:
        """After so many doubles. `margin` is what one more gains the side under best play."""
        views = [replace(self._view(seat), doubles=before) for seat in seats]
        hint = max((self._ask(SuggestDouble, view) for view in views), key=lambda h: h.mean_score)
        now = contract_of(views[0]).stakes.multiplier
        rise = contract_of(replace(views[0], doubles=before + 1)).stakes.multiplier / now - 1
        doubled = before < self.position.doubles
        # Letting a thin double go is no fault: the hint itself asks for a margin.
        regret = max(-hint.mean_score, 0.0) if doubled else hint.mean_score * hint.double
        is_clear = rise > 0 and _shortfall(regret, hint.standard_error or 0, now).is_clear
        short = Shortfall(abs(regret * rise), is_clear)
        cost = max(-margin if doubled else margin, 0)
        return ReviewedDouble(hint.seat, doubled, short.loss, cost, short.verdict(cost))
