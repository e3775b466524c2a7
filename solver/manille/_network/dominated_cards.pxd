"""Which cards are provably no better than another, on what their player can see."""

from .._engine.bits cimport NO_CARD, Cards, bit, first, from_down, has, stronger_than, suit_of
from .._engine.moves cimport partner_holds
from .._engine.state cimport seat_after
from .public cimport Public, heading, legal_from, points_of

cdef enum Fate:
    OPEN
    WON
    LOST


cdef inline Fate fate_of_trick(const Public* public, Cards hand, int card) noexcept nogil:
    """For the side of the player on turn, after a card."""
    cdef int turn, on_table = public.on_table
    cdef bint heads = on_table == 0 or heading(public) & bit(card) != 0
    cdef bint holds = heads or partner_holds(&public.trick, on_table, public.best)
    cdef int best = card if heads else public.best
    cdef Cards threats = 0  # of the side that does not hold the trick
    for turn in range(on_table + (1 if holds else 2), 4, 2):
        threats |= public.allowed[seat_after(public.trick.leader, turn)] & ~hand
    if threats & (public.rules.trumps | suit_of(best)) & stronger_than(best):
        return OPEN
    return WON if holds else LOST


cdef inline int neighbour_below(const Public* public, Cards legal, int high) noexcept nogil:
    """The next legal card, if it has the same power, or `NO_CARD`.

    It has if no unplayed card lies between, and both beat the table or neither does.
    """
    cdef Cards unplayed = public.live, heads = heading(public)
    cdef int turn, low
    for turn in range(public.on_table):
        unplayed ^= bit(public.trick.played[turn])
    low = first(unplayed & from_down(high) & ~bit(high) | bit(NO_CARD))
    return low if legal & bit(low) and has(heads, high) == has(heads, low) else NO_CARD


cdef inline Cards find_dominated(Public* public, Cards hand, int* better) noexcept nogil:
    """The legal cards that a neighbour is at least as good as. `better` has it, by card.

    The richer of two belongs on a trick that is won, and the poorer on a lost one.
    """
    cdef Cards legal = legal_from(public, hand), cards = legal, dominated = 0
    cdef int high, low
    cdef Fate fate
    while cards:
        high = first(cards)
        cards &= cards - 1
        low = neighbour_below(public, legal, high)
        if low == NO_CARD:
            continue
        fate = fate_of_trick(public, hand, high)
        if fate == WON:
            dominated |= bit(low)
            better[low] = high
        elif fate == LOST or points_of(public, high) == points_of(public, low):
            dominated |= bit(high)
            better[high] = low
    return dominated
