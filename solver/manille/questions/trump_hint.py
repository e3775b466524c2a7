"""Which trump to name."""

from dataclasses import dataclass, field
from threading import Event

from ..deals.view import View, bidding_of
from ..errors import OptionError, RulesError
from ..game.cards import Call, Seat, Suit
from ..game.rules import Chooser
from ..hints.advice import Level
from ..hints.knowledge import HiddenHand, Knowledge
from ..hints.reasons import Reason
from ..limits import Limits
from ..messages import Message
from ..values import ON_REQUEST, Value
from .hint import HintQuestion, read_level
from .question import ask


@dataclass(frozen=True)
class TrumpEstimate(Value):
    """What the asking side can expect after a trump or a pass, as in a `CardEstimate`."""

    trump: Suit | Call
    mean_score: float
    mean_points: float
    standard_error: float | None
    win_chance: float
    match_chance: float | None = field(default=None, metadata=ON_REQUEST)


@dataclass(frozen=True)
class TrumpHint(Value):
    """As a `CardHint`, of the `trumps`. They include `Call.PASS` where a pass is allowed."""

    seat: Seat
    best: Suit | Call
    samples: int
    exact: bool
    hidden: tuple[HiddenHand, ...]
    trumps: tuple[TrumpEstimate, ...]
    nodes: int = field(default=0, compare=False)
    reason: Reason | None = field(default=None, compare=False, metadata=ON_REQUEST)
    warnings: tuple[Message, ...] = field(default=(), compare=False, metadata=ON_REQUEST)

    @property
    def action(self) -> Suit | Call:
        """The advice, as `Game.act` takes it."""
        return self.best


class SuggestTrump(HintQuestion[TrumpHint]):
    def answer(self, limits: Limits, against: Suit | Call | None = None) -> TrumpHint:
        view, rules, bidding = self.view, self.view.rules, bidding_of(self.view)
        seat = bidding.namer
        if rules.chooser is Chooser.TURNED:
            raise RulesError.of("nobody_names_trump", "trump", variant=rules.variant)
        if view.trump is not None:
            raise OptionError.of("trump_named_already", "trump")
        if view.seat not in (None, seat):
            raise OptionError.of("not_to_name", "seat", seat=seat, other_seat=view.seat)
        advice = self.advice(Knowledge(view, seat), bidding.calls, limits)
        trumps = tuple(
            TrumpEstimate(call, *each[:4], each.match_chance)
            for call, each in advice.estimates.items()
            if isinstance(call, Suit | Call)
        )
        basis = (advice.samples, advice.exact, advice.beliefs.hidden)
        return TrumpHint(
            seat,
            trumps[0].trump,
            *basis,
            trumps,
            advice.nodes,
            advice.reason(against),
            advice.warnings,
        )


def suggest_trump(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> TrumpHint:
    """Rank the trumps, and any pass, for the player who has to choose.

    The view must have no trump yet. The arguments are those of `suggest_card`.
    """
    return ask(SuggestTrump(view, samples, seed, read_level(level)), timeout, cancel, threads)
