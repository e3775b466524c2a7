"""Whether to double."""

from dataclasses import dataclass, field
from threading import Event

from ..deals.contract import missing_trump
from ..deals.view import View, bidding_of
from ..errors import OptionError
from ..game.cards import Doubling, Seat
from ..game.turns import doubling_seats
from ..hints.advice import Level
from ..hints.beliefs import TrumpFilter
from ..hints.knowledge import HiddenHand, Knowledge
from ..hints.reasons import Reason
from ..limits import Limits
from ..messages import Message
from ..values import ON_REQUEST, Value
from .hint import HintQuestion, read_level
from .question import ask


@dataclass(frozen=True)
class DoubleHint(Value):
    """Whether to `double`: the rules have a double left, and it is clearly worth making.

    The averages are at the present stakes, but for `doubled_score` and `doubled_match_chance`,
    which are None where no double is left. All else is as in `CardHint` and `CardEstimate`.
    """

    seat: Seat
    double: bool
    samples: int
    exact: bool
    hidden: tuple[HiddenHand, ...]
    trump_filter: TrumpFilter
    mean_score: float
    mean_points: float
    standard_error: float | None
    win_chance: float
    nodes: int = field(default=0, compare=False)
    reason: Reason | None = field(default=None, compare=False, metadata=ON_REQUEST)
    match_chance: float | None = field(default=None, metadata=ON_REQUEST)
    doubled_score: float | None = field(default=None, compare=False, metadata=ON_REQUEST)
    doubled_match_chance: float | None = field(default=None, metadata=ON_REQUEST)
    warnings: tuple[Message, ...] = field(default=(), compare=False, metadata=ON_REQUEST)

    @property
    def action(self) -> Doubling:
        """The advice, as `Game.act` takes it."""
        return Doubling.DOUBLE if self.double else Doubling.DECLINE


class SuggestDouble(HintQuestion[DoubleHint]):
    def answer(self, limits: Limits) -> DoubleHint:
        view, trump, seat = self.view, self.view.trump, self.view.seat
        if trump is None:
            raise missing_trump()
        if seat is None:
            raise OptionError.of("seat_missing", "seat")
        if view.played:
            raise OptionError.of("double_after_lead", "play")
        # Out of turn, the question is whether to double again should the other side double.
        doubles = view.doubles + (seat not in doubling_seats(view.rules, view.leader, view.doubles))
        is_allowed = bool(bidding_of(view)._replace(declined=0).doublers)
        choices = [Doubling.DECLINE, Doubling.DOUBLE][: 1 + is_allowed]
        advice = self.advice(Knowledge(view, seat, doubles), choices, limits)
        now, doubled = advice.estimates[Doubling.DECLINE], advice.estimates.get(Doubling.DOUBLE)
        return DoubleHint(
            seat,
            advice.would_double(),
            *(advice.samples, advice.exact, advice.beliefs.hidden, advice.beliefs.trump_filter),
            *now[:4],
            advice.nodes,
            advice.reason(),
            now.match_chance,
            doubled.mean_score if doubled else None,
            doubled.match_chance if doubled else None,
            advice.warnings,
        )


def suggest_double(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> DoubleHint:
    """Whether `view.seat` should double the named trump, or double again.

    The view must have a trump and a seat, and no play. The arguments are those of `suggest_card`.
    """
    return ask(SuggestDouble(view, samples, seed, read_level(level)), timeout, cancel, threads)
