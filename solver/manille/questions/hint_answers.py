"""What a hint answers."""

from dataclasses import dataclass, field

from ..game.cards import Call, Card, Doubling, Seat, Suit
from ..hints.beliefs import TrumpFilter
from ..hints.knowledge import HiddenHand
from ..hints.reasons import Reason
from ..messages import Message
from ..values import ON_REQUEST, Value, when_asked


class _Hint(Value):
    """The table of hidden cards is a third of the work of a quick hint, and few read it."""

    hidden: tuple[HiddenHand, ...] = when_asked(lambda hint: hint.find_hidden())


@dataclass(frozen=True)
class CardEstimate(Value):
    """What the asking side can expect after a card. Its score is its own less the other side's.

    `standard_error` is what sampling adds to `mean_score`; fewer than two samples give none.
    `win_chance` is the chance of a positive score, and `trick_chance` that of winning this trick.
    `match_chance` is there if the view has a `start`, and then it decides the order.
    """

    card: Card
    mean_score: float
    mean_points: float
    standard_error: float | None
    win_chance: float
    trick_chance: float | None = field(default=None, compare=False)
    match_chance: float | None = field(default=None, metadata=ON_REQUEST)


@dataclass(frozen=True)
class CardHint(_Hint):
    """The `best` card for a `seat`, and an estimate of each of its legal `cards`, best first.

    `samples` deals were tried, and `exact` says that no deal that fits was left out. `hidden` is
    what is known of the other hands. A forced card has no samples, estimates or `reason`.
    `warnings` says so if a time limit left fewer samples than were asked for.
    """

    seat: Seat
    best: Card
    samples: int
    exact: bool
    hidden: tuple[HiddenHand, ...] = field()
    cards: tuple[CardEstimate, ...]
    nodes: int = field(default=0, compare=False)
    reason: Reason | None = field(default=None, compare=False, metadata=ON_REQUEST)
    warnings: tuple[Message, ...] = field(default=(), compare=False, metadata=ON_REQUEST)

    @property
    def action(self) -> Card:
        """The advice, as `Game.act` takes it."""
        return self.best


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
class TrumpHint(_Hint):
    """As a `CardHint`, of the `trumps`. They include `Call.PASS` where a pass is allowed."""

    seat: Seat
    best: Suit | Call
    samples: int
    exact: bool
    hidden: tuple[HiddenHand, ...] = field()
    trumps: tuple[TrumpEstimate, ...]
    nodes: int = field(default=0, compare=False)
    reason: Reason | None = field(default=None, compare=False, metadata=ON_REQUEST)
    warnings: tuple[Message, ...] = field(default=(), compare=False, metadata=ON_REQUEST)

    @property
    def action(self) -> Suit | Call:
        """The advice, as `Game.act` takes it."""
        return self.best


@dataclass(frozen=True)
class DoubleHint(_Hint):
    """Whether to `double`: the rules have a double left, and it is clearly worth making.

    The averages are at the present stakes, but for `doubled_score` and `doubled_match_chance`,
    which are None where no double is left. All else is as in `CardHint` and `CardEstimate`.
    """

    seat: Seat
    double: bool
    samples: int
    exact: bool
    hidden: tuple[HiddenHand, ...] = field()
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


Hint = CardHint | TrumpHint | DoubleHint
