"""Which card to play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from ..deals.contract import contract_of, missing_trump
from ..deals.view import View, play_of, seat_on_turn
from ..errors import DealError, IllegalPlayError, InputError, OptionError
from ..game.card_sets import CARDS, choice_order, number_of, numbers_in
from ..game.cards import SEATS, Card, Seat
from ..hints.advice import Level
from ..hints.knowledge import HiddenHand, Knowledge
from ..hints.reasons import Reason
from ..limits import Limits
from ..messages import Message
from ..values import ON_REQUEST, Value
from .hint import HintQuestion, read_level
from .question import ask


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
class CardHint(Value):
    """The `best` card for a `seat`, and an estimate of each of its legal `cards`, best first.

    `samples` deals were tried, and `exact` says that no deal that fits was left out. `hidden` is
    what is known of the other hands. A forced card has no samples, estimates or `reason`.
    `warnings` says so if a time limit left fewer samples than were asked for.
    """

    seat: Seat
    best: Card
    samples: int
    exact: bool
    hidden: tuple[HiddenHand, ...]
    cards: tuple[CardEstimate, ...]
    nodes: int = field(default=0, compare=False)
    reason: Reason | None = field(default=None, compare=False, metadata=ON_REQUEST)
    warnings: tuple[Message, ...] = field(default=(), compare=False, metadata=ON_REQUEST)

    @property
    def action(self) -> Card:
        """The advice, as `Game.act` takes it."""
        return self.best


class SuggestCard(HintQuestion[CardHint]):
    def answer(self, limits: Limits, against: Card | None = None) -> CardHint:
        """The reason sets the best card `against` that one, if it is given."""
        view, seat = self.view, seat_on_turn(self.view)
        if view.trump is None:
            raise missing_trump()
        if len(view.played) >= 4 * len(view.rules.pack.ranks):
            raise IllegalPlayError.of("deal_over", "play")
        if view.seat not in (None, seat):
            raise OptionError.of("not_to_play", "seat", seat=seat, other_seat=view.seat)
        try:
            knowledge = Knowledge(view, seat)
        except (DealError, IllegalPlayError):
            _refuse_another_seats_hand(view, seat)
            raise
        rules, trump, _ = contract_of(view)
        legal = sorted(numbers_in(knowledge.state.legal(rules, trump)), key=choice_order)
        names: Mapping[Any, Card] = CARDS[rules.pack]
        advice = self.advice(knowledge, legal, limits)
        cards = tuple([CardEstimate(names[card], *each) for card, each in advice.estimates.items()])
        best = cards[0].card if cards else names[legal[0]]
        reason = advice.reason(number_of(against, rules.pack, "play") if against else None)
        basis = (advice.samples, advice.exact, advice.beliefs.hidden)
        return CardHint(seat, best, *basis, cards, advice.nodes, reason, advice.warnings)


def _refuse_another_seats_hand(view: View, on_turn: Seat) -> None:
    """The likeliest slip: the hand has cards that one other seat played, and fits that seat."""
    turns = zip(play_of(view).seats, view.played, strict=False)
    players = {SEATS[seat] for seat, card in turns if card in view.hand}
    if len(players) == 1 and (owner := players.pop()) != on_turn:
        try:
            Knowledge(view, owner)
        except InputError:
            return
        raise IllegalPlayError.of(
            "hand_of_another_seat", "play", seat=on_turn, other_seat=owner
        ) from None


def suggest_card(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> CardHint:
    """Rank the legal cards of the player on turn, from that player's view alone.

    `level` is a `Level`, and `samples` how many of the deals that fit the view it tries. The
    same `seed` gives the same hint. At the `timeout` it answers from the deals tried so far.
    `threads` and `cancel` are as for `solve`. A view that no deal fits raises an `InputError`.

    >>> suggest_card(View.parse("K.TJ87..AQJ", trump="H", play="CA CT C7 HK D7")).best
    <Card H7>
    """
    return ask(SuggestCard(view, samples, seed, read_level(level)), timeout, cancel, threads)
