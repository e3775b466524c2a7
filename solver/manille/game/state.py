"""A deal in play, on numbered cards and seats."""

from typing import NamedTuple

from ..messages import Message, worded
from .card_sets import CARDS
from .cards import SEATS
from .legality import best_place, broken_duty, legal_cards
from .rules import Rules, points_in
from .scoring import Outcome

ALL_SUITS_LED = 0b1111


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
        return (self.leader + len(self.trick)) & 3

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
        led = self.led | 1 << (trick[0] >> 4)
        if len(trick) < 4:
            return State(tuple(hands), self.leader, trick, led, self.points, self.tricks)
        winner = (self.leader + best_place(trick, trump)) & 3
        won = rules.trick_points + points_in(sum([1 << each for each in trick]), rules)
        (ns, ew), (ns_tricks, ew_tricks) = self.points, self.tricks
        if winner & 1:
            return State(tuple(hands), winner, (), led, (ns, ew + won), (ns_tricks, ew_tricks + 1))
        return State(tuple(hands), winner, (), led, (ns + won, ew), (ns_tricks + 1, ew_tricks))


def why_illegal(rules: Rules, trump: int, state: State, card: int) -> Message:
    """What is wrong with a card of the player on turn."""
    hand, seat, name = state.hands[state.seat], SEATS[state.seat], CARDS[rules.pack][card]
    duty = broken_duty(rules, trump, state.led, state.trick, hand, card)
    if duty is None or not hand >> card & 1:
        return worded("card_not_held", seat=seat, card=name)
    return worded("duty_broken", seat=seat, duty=worded(duty), card=name)
