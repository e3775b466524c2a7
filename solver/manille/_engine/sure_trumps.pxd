"""Points that a side is sure of by its trumps. Each routine gives a bound, or `UNSETTLED`."""

from .bits cimport Cards, count, first, has, stronger_than, without_first
from .laboratory cimport CLAIMS, uses
from .places cimport Places, in_every_hand, row_of_places
from .proof cimport UNSETTLED, Proof
from .state cimport Rules, Trick, cards_of, counting_set, held, need_of_others, side_of


cdef inline int masters_settle(
    const Rules* rules, const Trick* trick, int need, Proof* proof
) noexcept nogil:
    """By the master trumps, those above all of the other side's.

    Whenever one is played its side wins the trick, and so keeps the card. Those in one
    hand fall in different tricks, and a hand with nothing else takes every card.
    """
    cdef Cards trumps = trick.live & rules.trumps
    cdef int side = has(trick.odd, 0)  # of the best trump
    # `odd` has one side's cards, so flipping all its bits gives the other's.
    cdef Cards others = trumps & (trick.odd ^ -<Cards>side)
    # Ranks have no gaps, so the rank of the first other trump is the number of masters.
    # Failing one, `trumps + 1` is the bit after the last trump.
    cdef int masters = first(others | (trumps + 1))
    cdef int late = count(trick.late & stronger_than(masters))
    cdef int tricks = max(late, masters - late)
    cdef bint claims = uses(CLAIMS) and tricks == trick.tricks_left
    cdef int sure = rules.top_worth[counting_set(trick, 0)][masters] + rules.trick_points * tricks
    sure = trick.total if claims else sure
    if sure < (need_of_others(trick, need) if side else need):
        return UNSETTLED
    cdef Places won = row_of_places(side, 0, masters - late) | row_of_places(side + 2, 0, late)
    won = in_every_hand(trick.tricks_left) if claims else won
    proof[0] = Proof(stronger_than(masters), won, won)
    return trick.total - sure if side else sure


cdef inline int long_trumps_settle(
    const Rules* rules, const Trick* trick, int need, Proof* proof
) noexcept nogil:
    """Where only tricks count. Each trump of the other side beats at most one of a hand's."""
    cdef Cards own, others
    cdef int seat, card, tricks, sure, wanted
    for seat in range(4):
        wanted = need_of_others(trick, need) if side_of(seat) else need
        if held(trick, seat, 0) * rules.trick_points < wanted:
            continue
        own = cards_of(trick, seat) & rules.trumps
        others = (cards_of(trick, seat ^ 1) | cards_of(trick, seat ^ 3)) & rules.trumps
        tricks, sure, card = 0, (count(own) - count(others)) * rules.trick_points, -1
        while own and sure < wanted:  # as the lengths are not enough
            card, own, tricks = first(own), without_first(own), tricks + 1
            sure = (tricks - count(others & stronger_than(card))) * rules.trick_points
        if sure >= wanted:
            proof[0] = Proof(stronger_than(card + 1), 0, 0)
            return trick.total - sure if side_of(seat) else sure
    return UNSETTLED
