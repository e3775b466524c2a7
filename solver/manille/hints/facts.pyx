# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""What a player can tell from the table: who holds the trick, and what is still out.

Each motif of a reason asks these again, and so they are compiled.
"""

cimport cython

from enum import IntEnum

from .._engine.bits cimport Cards, stronger_than, suit_number, suit_of

from ..game.cards import SEATS
from ..game.rules import Chooser


class Fate(IntEnum):
    """Of the present trick after a card, for the side that plays it. A higher one is better."""

    LOST = 0
    UP_TO_PARTNER = 1  # the other side holds it, and partner is still to play
    AT_RISK = 2  # ours for now, but a higher card is out, or a player who is void may trump
    LIKELY = 3  # only a trump could take it, and nobody is known to be void
    SAFE = 4


LOST, UP_TO_PARTNER, AT_RISK, LIKELY, SAFE = Fate


cdef inline Cards higher_than(int card) noexcept:
    return stronger_than(card & 63) & suit_of(card & 63)


@cython.final
cdef class Facts:
    """For the player on turn, whose hand the state has.

    `may` has, by seat, the cards that each other player may hold. With open hands they do.
    """

    cdef readonly Cards hand, out, trumps
    cdef readonly Cards theirs  # what the opponents may hold
    cdef readonly tuple trick, may, opponents
    cdef readonly tuple later  # the opponents who are still to play
    cdef readonly int partner, top, holder
    cdef readonly bint is_open, partner_named
    cdef Cards possible[4]
    cdef int worths[5]
    cdef int trump

    def __init__(self, state, may, bidding, bint is_open=False):
        cdef int seat = state.seat
        self.hand, self.trick, self.is_open = state.hand, state.trick, is_open
        self.may, self.possible = tuple(may), may
        self.trump, self.worths = state.trump, state.rules.card_points
        self.trumps = suit_of(16 * self.trump) if self.trump >= 0 else 0
        self.partner, self.opponents = seat ^ 2, ((seat + 1) & 3, (seat + 3) & 3)
        self.out = self.possible[seat ^ 1] | self.possible[seat ^ 2] | self.possible[seat ^ 3]
        self.theirs = self.possible[seat ^ 1] | self.possible[seat ^ 3]
        self.partner_named = (
            bidding.rules.chooser is not Chooser.TURNED and SEATS[self.partner] is bidding.namer
        )
        self.later = self.opponents[:(2, 1, 1, 0)[len(self.trick)]]
        self.top = self.holder = -1
        if self.trick:
            self.holder = state.holder
            self.top = self.trick[(self.holder - state.leader) & 3]

    def worth(self, int card):
        return self.worths[card & 15] if card & 15 < 5 else 0

    cpdef bint is_trump(self, int card):
        return suit_number(card) == self.trump

    def higher_out(self, int card):
        return self.out & higher_than(card)

    def out_in_suit(self, int card):
        return self.out & suit_of(card & 63)

    def holding(self, int card):
        """The hand's cards of that suit."""
        return self.hand & suit_of(card & 63)

    cpdef bint heads(self, int card):
        """Whether it would hold the trick."""
        if not self.trick:
            return True
        return card < self.top if suit_of(card & 63) == suit_of(self.top) else self.is_trump(card)

    def may_trump(self, int seat, int card):
        """Whether that player is known to be out of the card's suit, and may have a trump."""
        cdef Cards may = self.possible[seat & 3]
        return may & suit_of(card & 63) == 0 and may & self.trumps != 0

    cdef Cards suit_led(self, int card):
        return suit_of(self.trick[0] if self.trick else card)

    cdef Cards beaters(self, int seat, int card):
        """With which that player might beat whatever holds the trick after the card."""
        cdef int top = card if self.heads(card) else self.top
        cdef Cards led = self.suit_led(card), may = self.possible[seat]
        cdef Cards higher = may & higher_than(top)
        if self.is_open and may & led:  # and so must follow suit
            return higher & led
        return higher if self.is_trump(top) else higher | may & self.trumps

    cpdef tuple threat(self, int card):
        """A later opponent with a plain way to take the trick, and those cards; or none."""
        cdef Cards plain, led = self.suit_led(card)
        cdef int seat
        for seat in self.later:
            plain = self.beaters(seat, card)
            if self.possible[seat] & led:
                plain &= led
            if plain:
                return seat, plain
        return -1, 0

    def fate(self, int card):
        if not self.heads(card) and self.holder != self.partner:
            may_save = len(self.trick) == 1 and self.beaters(self.partner, card) != 0
            return UP_TO_PARTNER if may_save else LOST
        if self.threat(card)[1]:
            return AT_RISK
        for seat in self.later:
            if self.beaters(seat, card):
                return LIKELY
        return SAFE
