"""What a player can tell from the table: who holds the trick, and what is still out."""

from collections.abc import Sequence
from enum import IntEnum

from ..game.card_sets import higher_than, rank_of, suit_bits, suit_of
from ..game.state import State


class Fate(IntEnum):
    """Of the present trick after a card, for the side that plays it. A higher one is better."""

    LOST = 0
    UP_TO_PARTNER = 1  # the other side holds it, and partner is still to play
    AT_RISK = 2  # ours for now, but a higher card is out, or a player who is void may trump
    LIKELY = 3  # only a trump could take it, and nobody is known to be void
    SAFE = 4


class Facts:
    """For the player on turn, whose hand the state has.

    `may` has, by seat, the cards that each other player may hold. With open hands they do.
    """

    def __init__(self, state: State, may: Sequence[int], is_open: bool = False) -> None:
        trump, seat, trick = state.trump, state.seat, state.trick
        self.hand, self.trick, self.may, self.is_open = state.hand, trick, may, is_open
        self.trumps, self.partner = suit_bits(trump), seat ^ 2
        self.opponents = ((seat + 1) % 4, (seat + 3) % 4)
        self.out = may[self.partner] | may[self.opponents[0]] | may[self.opponents[1]]
        self.later = self.opponents[: (2, 1, 1, 0)[len(trick)]]  # opponents who are still to play
        self._trump, self._worths = trump, state.rules.card_points
        self.top, self.holder = -1, -1
        if trick:
            self.top, self.holder = trick[(state.holder - state.leader) % 4], state.holder

    def worth(self, card: int) -> int:
        return self._worths[rank] if (rank := rank_of(card)) < len(self._worths) else 0

    def is_trump(self, card: int) -> bool:
        return suit_of(card) == self._trump

    def higher_out(self, card: int) -> int:
        return self.out & higher_than(card)

    def out_in_suit(self, card: int) -> int:
        return self.out & suit_bits(suit_of(card))

    def holding(self, card: int) -> int:
        """The hand's cards of that suit."""
        return self.hand & suit_bits(suit_of(card))

    def heads(self, card: int) -> bool:
        """Whether it would hold the trick."""
        if not self.trick:
            return True
        return card < self.top if suit_of(card) == suit_of(self.top) else self.is_trump(card)

    def may_trump(self, seat: int, card: int) -> bool:
        """Whether that player is known to be out of the card's suit, and may have a trump."""
        may = self.may[seat]
        return not may & suit_bits(suit_of(card)) and bool(may & self.trumps)

    def beaters(self, seat: int, card: int) -> int:
        """With which that player might beat whatever holds the trick after the card."""
        top = card if self.heads(card) else self.top
        led, may = suit_bits(suit_of(self.trick[0] if self.trick else card)), self.may[seat]
        higher = may & higher_than(top)
        if self.is_open and may & led:  # and so must follow suit
            return higher & led
        return higher if self.is_trump(top) else higher | may & self.trumps

    def threat(self, card: int) -> tuple[int, int]:
        """A later opponent with a plain way to take the trick, and those cards; or none."""
        led = self.trick[0] if self.trick else card
        for seat in self.later:
            beaters = self.beaters(seat, card)
            is_void = not self.may[seat] & suit_bits(suit_of(led))
            if plain := beaters if is_void else beaters & suit_bits(suit_of(led)):
                return seat, plain
        return -1, 0

    def fate(self, card: int) -> Fate:
        if not self.heads(card) and self.holder != self.partner:
            may_save = len(self.trick) == 1 and self.beaters(self.partner, card)
            return Fate.UP_TO_PARTNER if may_save else Fate.LOST
        if self.threat(card)[1]:
            return Fate.AT_RISK
        return Fate.LIKELY if any(self.beaters(seat, card) for seat in self.later) else Fate.SAFE
