"""All that the rules say about a moment of a deal, so that an app needs no rules of its own."""

from dataclasses import dataclass, replace
from typing import Self

from ..checks import instance
from ..deals.values.position import Position
from ..deals.values.view import View, seat_to_act
from ..errors import OptionError
from ..game.bidding import Bidding
from ..game.card_sets import CARDS, cards_in, in_choice_order
from ..game.cards import SEATS, Call, Card, Seat, Sides, Suit
from ..game.scoring import Outcome
from ..game.state import State
from ..hints.knowledge import Knowledge
from ..limits import Limits
from ..values import Value
from .question import Question, Work, frozen_question


@dataclass(frozen=True)
class Description(Value):
    """Before trump is named it has a `chooser` and the `calls`; then `to_play`; last the `score`.

    `hand` is what is left of the view's hand, or in a position that of the player on turn.
    `legal` is empty when it is another's turn. `doublers` may double now. `players` has the seat
    of each card played, `winners` that of each finished trick, and `holder` holds the `trick`.
    """

    chooser: Seat | None
    calls: tuple[Suit | Call, ...]
    doublers: tuple[Seat, ...]
    to_play: Seat | None
    hand: tuple[Card, ...]
    legal: tuple[Card, ...]
    trick: tuple[Card, ...]
    holder: Seat | None
    players: tuple[Seat, ...]
    winners: tuple[Seat, ...]
    tricks: Sides
    points: Sides
    score: Sides | None


@frozen_question
class DescribePosition(Question[Description]):
    position: Position | None = None
    view: View | None = None

    @classmethod
    def of(cls, subject: Position | View) -> Self:
        if isinstance(subject, View):
            return cls(view=subject)
        return cls(instance(subject, Position, "position"))

    def work(self) -> Work:
        return Work(is_bounded_by_nodes=True)

    def answer(self, limits: Limits) -> Description:
        if self.position:
            return _of_position(self.position)
        if self.view:
            return _of_view(self.view)
        raise OptionError.of("nothing_to_describe", "position")


def describe(subject: Position | View) -> Description:
    """Whose turn it is in one deal, what they may do, and how the deal stands.

    It does not search. For a view it shows no more than that seat can see.
    """
    return DescribePosition.of(subject).answer(Limits())


def _of_position(position: Position) -> Description:
    deal, state = position.deal, position.state
    now = _of_play(position.bidding, state, state.hand)
    if deal.is_ending:  # its doubles are past, and its earlier tricks count if they are known
        now = replace(now, doublers=(), tricks=Sides(*state.tricks) if deal.tricks else now.tricks)
    if position.to_play:
        return now
    _, score = position.result(Outcome.of(state))
    return replace(now, to_play=None, score=score)


def _of_view(view: View) -> Description:
    """Without a seat, the hand is of whoever played a card of it, or else of the one to act."""
    players = [SEATS[seat] for seat in view.state.seats[:-1]]
    owners = (seat for seat, card in zip(players, view.played, strict=True) if card in view.hand)
    bidding, knowledge = view.bidding, Knowledge(view, view.seat or next(owners, seat_to_act(view)))
    now = _of_play(bidding, knowledge.state, knowledge.hand)
    if view.trump is None:
        return replace(
            now,
            chooser=bidding.namer if bidding.calls else None,
            calls=bidding.calls,
            to_play=None,
            legal=(),
        )
    if len(players) < 4 * len(view.rules.pack.ranks):
        return now
    score = bidding.stakes.score(Outcome.of(view.state))
    return replace(now, to_play=None, score=score)


def _of_play(bidding: Bidding, state: State, hand: int) -> Description:
    """As it is while the cards are being played."""
    pack, seats = bidding.rules.pack, tuple(map(SEATS.__getitem__, state.seats))
    names, players, winners = CARDS[pack], seats[:-1], seats[4::4]
    return Description(
        chooser=None,
        calls=(),
        doublers=() if players else bidding.doublers,
        to_play=SEATS[state.seat],
        hand=cards_in(hand, pack),
        legal=tuple(names[card] for card in in_choice_order(state.legal)),
        trick=tuple(names[card] for card in state.trick),
        holder=SEATS[state.holder] if state.trick else None,
        players=players,
        winners=winners,
        tricks=Sides(*(sum(seat.side == side for seat in winners) for side in ("ns", "ew"))),
        points=Sides(*state.points),
        score=None,
    )
