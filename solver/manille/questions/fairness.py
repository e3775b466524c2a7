"""Each decision of a deal, judged by what its player could see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeVar, cast

from ..deals.values.position import Position
from ..deals.values.view import View, seat_to_act
from ..game.bidding import Bidding
from ..game.card_sets import CARDS
from ..game.cards import SEAT_NUMBERS, Call, Card, Seat, Suit, Trump
from ..hints.advice import Advice, Level
from ..hints.explaining import ABOUT_EQUAL
from ..hints.knowledge import Choice, Knowledge
from ..hints.reasons import Reason
from ..limits import Limits
from ..values import ON_REQUEST, Value
from .hint import SuggestDouble

_CLEAR_ERRORS = 2  # by which a double must be wrong
_BUDGET = 6  # times the samples of a hint, for a choice that stays in doubt
# The network alone settles a card that is so many points behind its first, or ahead of all others.
_PLAINLY_WORSE, _PLAINLY_BEST = 3.0, 1.0
_USUAL_TOTAL = 72  # with more in a deal, points count for less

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


def _unit(bidding: Bidding) -> float:
    """The score that one point makes."""
    return max(bidding.rules.total_points / _USUAL_TOTAL, 1) * bidding.stakes.multiplier


class Glance(NamedTuple):
    """What the network alone makes of a card. Both kinds of review begin here, and so agree."""

    ranked: list[int]  # the legal cards, the best first
    shortfall: Shortfall | None  # where it is plain

    @staticmethod
    def of(knowledge: Knowledge, played: int) -> "Glance":
        advice = Advice(knowledge, knowledge.player.legal(), Level.QUICK, 1, 0, Limits())
        ranked = cast(list[int], [*advice.estimates])
        if not ranked:
            return Glance([played], Shortfall(0.0, False))
        bidding, scores = knowledge.bidding, [each.mean_score for each in advice.estimates.values()]
        stakes, loss = bidding.stakes, scores[0] - scores[ranked.index(played)]
        most = stakes.tie * stakes.all_tricks_multiplier
        if bidding.start and max(bidding.start) + most >= bidding.rules.target:
            return Glance(ranked, None)  # the match may ask for another card than the deal
        if loss >= _PLAINLY_WORSE * _unit(bidding):
            return Glance(ranked, Shortfall(loss, True, advice.reason(played)))
        is_best = played == ranked[0] and scores[0] - scores[1] >= _PLAINLY_BEST * _unit(bidding)
        return Glance(ranked, Shortfall(0.0, False) if is_best else None)


def knowledge_before(position: Position) -> Knowledge:
    view = position.view()
    return Knowledge(view, seat_to_act(view))


class Judge(NamedTuple):
    """Asks the `strong` hints. Each method runs on one thread, and is whole or raises."""

    position: Position
    samples: int
    seed: int
    limits: Limits

    def _view(self, seat: Seat, bidding: Bidding) -> View:
        return View.of(self.position.deal.sets[SEAT_NUMBERS[seat]], bidding, (), seat)

    def _whole(self, answer: Callable[[Limits], H]) -> H:
        hint = answer(self.limits.for_one_thread())
        self.limits.check()  # at the deadline a hint answers from fewer deals
        return hint

    def _weighed(
        self, knowledge: Knowledge, choices: Sequence[Choice], made: Choice
    ) -> tuple[Choice, Shortfall]:
        """The choice that the hint prefers, and how far the one that was made falls short."""
        limits, margin = self.limits.for_one_thread(), ABOUT_EQUAL * _unit(knowledge.bidding)
        advice = Advice(knowledge, choices, Level.STRONG, self.samples, self.seed, limits)
        self.limits.check()  # at the deadline a hint answers from fewer deals
        is_behind = advice.is_clearly_behind(made, margin, _BUDGET * self.samples)
        loss = advice.shortfall(made)
        best, chosen = next(iter(advice.estimates)), advice.estimates[made]
        chance = advice.estimates[best].match_chance
        is_clear = (
            is_behind and loss > margin and (chance is None or chance > (chosen.match_chance or 0))
        )
        return best, Shortfall(loss, is_clear, advice.reason(made) if is_clear else None)

    def card(self, index: int) -> tuple[Card, Shortfall]:
        position = self.position.before(index)
        knowledge, pack = knowledge_before(position), position.rules.pack
        played = self.position.state.played[index]
        ranked, short = Glance.of(knowledge, played)
        best: Choice = ranked[0]
        if short is None:
            best, short = self._weighed(knowledge, knowledge.player.legal(), played)
        return CARDS[pack][cast(int, best)], short

    def call(self, call: Trump | Call, has_passed: bool, cost: int) -> ReviewedCall:
        bidding = self.position.bidding.with_doubles(0).with_facts(trump=None, passed=has_passed)
        knowledge = Knowledge(self._view(bidding.namer, bidding), bidding.namer)
        best, short = self._weighed(knowledge, bidding.calls, call)
        return ReviewedCall(
            seat=bidding.namer,
            call=call,
            fair_best=cast(Suit | Call, best),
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
        error = _CLEAR_ERRORS * (hint.standard_error or 0)
        is_clear = rise > 0 and regret > max(error, ABOUT_EQUAL * _unit(bidding))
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
