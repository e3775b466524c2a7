"""Whether to double."""

from dataclasses import dataclass, field
from threading import Event

from ..deals.contract import contract_of, missing_trump
from ..deals.view import View, bidding_of
from ..errors import OptionError
from ..game.cards import Doubling, Seat
from ..game.turns import doubling_seats
from ..hints.advice import Level
from ..hints.beliefs import TrumpFilter
from ..hints.knowledge import HiddenHand, Knowledge
from ..hints.network_rules import margin_to_double
from ..limits import Limits
from ..values import Value
from .hint import HintQuestion, read_level
from .question import ask


@dataclass(frozen=True)
class DoubleHint(Value):
    """Whether to `double`: the rules have a double left, and the side expects to win by enough.

    The averages are at the present stakes. All else is as in `CardHint` and `CardEstimate`.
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
        advice = self.advice(Knowledge(view, seat, doubles), [trump], limits)
        estimates, samples, exact, hidden, nodes, trump_filter = advice
        needed, stated = 0.0, estimates[trump]
        if self.level is not Level.EXACT:
            needed = margin_to_double(doubles) * contract_of(view).stakes.multiplier
        is_allowed = bool(bidding_of(view)._replace(declined=0).doublers)
        double = is_allowed and stated.mean_score > needed
        return DoubleHint(seat, double, samples, exact, hidden, trump_filter, *stated[:4], nodes)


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
