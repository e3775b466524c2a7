"""A deal in play, on numbered cards and seats."""

from typing import NamedTuple

from ..messages import Message, worded
from .card_sets import CARDS, has, suit_of
from .cards import SEATS, side_of
from .legality import best_place, broken_duty, legal_cards
from .rules import Rules, trick_worth
from .scoring import Outcome

ALL_SUITS_LED = 0b1111
_TURNS = ((0, 1, 2, 3), (1, 2, 3, 0), (2, 3, 0, 1), (3, 0, 1, 2))  # by leader


class State(NamedTuple):
    hands: tuple[int, ...]  # by seat, from North
    leader: int  # of the current trick
    trick: tuple[int, ...] = ()
    led: int = 0  # a bit for each suit led so far
    points: tuple[int, int] = (0, 0)
    tricks: tuple[int, int] = (0, 0)

    @property
    def seat(self) -> int:
        """Who is on turn."""
        return (self.leader + len(self.trick)) % 4

    @property
    def outcome(self) -> Outcome:
        """Once the deal is over."""
        return Outcome(self.points[0], 0 in self.tricks)

    def legal(self, rules: Rules, trump: int) -> int:
        return legal_cards(rules, trump, self.led, self.trick, self.hands[self.seat])

    def after(self, card: int, rules: Rules, trump: int) -> "State":
        """The state after the player on turn plays a card, legal or not."""
        hands = list(self.hands)
        hands[self.seat] &= ~(1 << card)
        trick = (*self.trick, card)
        led = self.led | 1 << suit_of(trick[0])
        if len(trick) < 4:
            return State(tuple(hands), self.leader, trick, led, self.points, self.tricks)
        winner = (self.leader + best_place(trick, trump)) % 4
        won = trick_worth(trick, rules)
        (ns, ew), (ns_tricks, ew_tricks) = self.points, self.tricks
        if side_of(winner):
            return State(tuple(hands), winner, (), led, (ns, ew + won), (ns_tricks, ew_tricks + 1))
        return State(tuple(hands), winner, (), led, (ns + won, ew), (ns_tricks + 1, ew_tricks))


class OpenPlay(NamedTuple):
    """The cards played in a deal, legal or not, as everyone at the table sees them."""

    cards: tuple[int, ...]
    seats: tuple[int, ...]  # who played each card, and last who is on turn

    @staticmethod
    def of(cards: tuple[int, ...], leader: int, trump: int) -> "OpenPlay":
        seats: tuple[int, ...] = ()
        for start in range(0, len(cards) - 3, 4):
            seats += _TURNS[leader]
            leader = (leader + best_place(cards[start : start + 4], trump)) % 4
        return OpenPlay(cards, seats + _TURNS[leader][: len(cards) % 4 + 1])

    def before(self, index: int) -> "OpenPlay":
        return OpenPlay(self.cards[:index], self.seats[: index + 1])

    def played_by(self) -> list[int]:
        """The cards of each seat."""
        played = [0, 0, 0, 0]
        for card, seat in zip(self.cards, self.seats, strict=False):
            played[seat] |= 1 << card
        return played

    def state(self, rules: Rules, hands: tuple[int, ...] = (0, 0, 0, 0)) -> State:
        cards, seats = self
        points, tricks, led = [0, 0], [0, 0], 0
        for card in cards[::4]:
            led |= 1 << suit_of(card)
        for end in range(4, len(cards) + 1, 4):
            winners = side_of(seats[end])
            points[winners] += trick_worth(cards[end - 4 : end], rules)
            tricks[winners] += 1
        start = len(cards) - len(cards) % 4
        return State(
            hands, seats[start], cards[start:], led, (points[0], points[1]), (tricks[0], tricks[1])
        )


def why_illegal(rules: Rules, trump: int, state: State, card: int) -> Message:
    """What is wrong with a card of the player on turn."""
    hand, seat, name = state.hands[state.seat], SEATS[state.seat], CARDS[rules.pack][card]
    duty = broken_duty(rules, trump, state.led, state.trick, hand, card)
    if duty is None or not has(hand, card):
        return worded("card_not_held", seat=seat, card=name)
    return worded("duty_broken", seat=seat, duty=worded(duty), card=name)
