"""All that the rules say about a moment of a deal, so that an app needs no rules of its own."""

from dataclasses import dataclass
from typing import Self

from ..checks import instance
from ..deals.contract import contract_of
from ..deals.deal import result_of
from ..deals.position import Position, state_of
from ..deals.view import View, naming_seat, public_states
from ..errors import OptionError
from ..game.cards import (
    CARDS,
    SEATS,
    Call,
    Card,
    Seat,
    Sides,
    Suit,
    cards_in,
    choice_order,
    numbers_in,
)
from ..game.legality import best_place
from ..game.rules import Chooser, choosing_seat
from ..game.scoring import Outcome
from ..game.state import State
from ..guessing.knowledge import Knowledge
from ..limits import Limits
from ..notation.play import players_of
from ..values import public
from .question import Question, Work, frozen_question


@public
@dataclass(frozen=True)
class Description:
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
        return Work()

    def answer(self, limits: Limits) -> Description:
        if subject := self.position or self.view:
            return describe(subject)
        raise OptionError("give a position or a view", "position")


def describe(subject: Position | View) -> Description:
    """Whose turn it is, what they may do, and how the deal stands."""
    DescribePosition.of(subject)  # refuses anything else
    rules, suit, stakes = contract_of(subject)
    players = tuple(players_of(subject.played, subject.leader, subject.trump, rules.pack))
    size = len(subject.deal.hands[0]) if isinstance(subject, Position) else len(rules.pack.ranks)
    state = state_of(subject) if isinstance(subject, Position) else _seen_state(subject, players)
    winners = (*players, SEATS[state.seat])[4::4]
    is_over, score = len(players) == 4 * size, None
    if is_over:
        outcome = Outcome(state.points[0], 0 in state.tricks)
        score = (
            result_of(subject.deal, stakes, outcome)[1]
            if isinstance(subject, Position)
            else stakes.score(outcome)
        )
    chooser, calls = _naming(subject) if isinstance(subject, View) else (None, ())
    legal = numbers_in(state.legal(rules, suit) if subject.trump else 0)
    before = subject.deal.tricks if isinstance(subject, Position) else None
    won = [sum(seat.side == side for seat in winners) for side in ("ns", "ew")]
    own = state.hands[state.seat] if isinstance(subject, Position) else sum(state.hands)
    return Description(
        chooser,
        calls,
        _doublers(subject) if size == len(rules.pack.ranks) else (),
        None if is_over or subject.trump is None else SEATS[state.seat],
        cards_in(own, rules.pack),
        tuple(CARDS[rules.pack][card] for card in sorted(legal, key=choice_order)),
        tuple(CARDS[rules.pack][card] for card in state.trick),
        SEATS[state.leader].after(best_place(state.trick, suit)) if state.trick else None,
        players,
        winners,
        Sides(*state.tricks) if before else Sides(*won),
        Sides(*state.points),
        score,
    )


def _seen_state(view: View, players: tuple[Seat, ...]) -> State:
    """Without a seat, the hand is of whoever played a card of it, or else of the one to act."""
    owners = (seat for seat, card in zip(players, view.played, strict=True) if card in view.hand)
    to_act = naming_seat(view) if view.trump is None else SEATS[public_states(view)[-1].seat]
    return Knowledge(view, view.seat or next(owners, to_act)).own_state


def _naming(view: View) -> tuple[Seat | None, tuple[Suit | Call, ...]]:
    rules = view.rules
    if view.trump is not None or rules.chooser is Chooser.TURNED:
        return None, ()
    return naming_seat(view), (*rules.trumps, *[Call.PASS] * (rules.may_pass and not view.passed))


def _doublers(subject: Position | View) -> tuple[Seat, ...]:
    rules = subject.rules
    if subject.trump is None or subject.played or subject.doubles == len(rules.double_multipliers):
        return ()
    first = choosing_seat(rules, subject.leader).after(0 if subject.doubles % 2 else 1)
    return first, first.partner
