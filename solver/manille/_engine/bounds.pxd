"""Points that a side is sure of without any search. Each routine gives a bound, or `UNSETTLED`."""

from .bits cimport SUIT_TOPS, Cards, count, first, has, stronger_than, suit_number, without_first
from .laboratory cimport CLAIMS, uses
from .places cimport Places, in_every_hand, row_of_places, suit_start
from .proof cimport UNSETTLED, Proof
from .state cimport (
    MAX_TRICKS,
    Rules,
    Trick,
    counting_set,
    held,
    need_of_others,
    richest,
    side_of,
    worth_at,
)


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


cdef struct Cashing:
    # The leader's winners, led one after the other with trumps first.
    int tricks
    Cards ranks
    Places won  # the cards that follow suit to them


cdef inline Cards led_by_winners(const Trick* trick) noexcept nogil:
    """The first bit of each suit whose best card the leader holds."""
    return SUIT_TOPS & trick.live & ~(trick.odd | trick.late)


cdef inline int longest_reply(const Trick* trick, int suit) noexcept nogil:
    return max(held(trick, 1, suit), held(trick, 2, suit), held(trick, 3, suit))


cdef inline int winning_rounds(const Trick* trick, int top) noexcept nogil:
    """The leader's top cards of a suit. Once the others have none left, the lower ones win too."""
    cdef int suit = suit_number(top)
    cdef int tops = first((~trick.live | trick.odd | trick.late) >> top)
    return held(trick, 0, suit) if tops >= longest_reply(trick, suit) else tops


cdef inline int unruffed_rounds(const Trick* trick, int suit, int drawn) noexcept nogil:
    """Whoever still has a trump after `drawn` rounds of them must be able to follow.

    That goes for partner as well, who might have to ruff and so take the lead. Such a player
    never gets to discard, and so keeps the cards to follow with.
    """
    cdef int seat, rounds = MAX_TRICKS
    for seat in range(1, 4):
        rounds = min(rounds, held(trick, seat, suit) if held(trick, seat, 0) > drawn else rounds)
    return rounds


cdef inline void cash(const Trick* trick, int top, int rounds, Cashing* cashing) noexcept nogil:
    cdef int contested = min(rounds, max(longest_reply(trick, suit_number(top)), 1))
    cashing.tricks += rounds
    cashing.ranks |= stronger_than(contested) << top


cdef inline Places given_up(const Trick* trick, int seat, int suit, int rounds) noexcept nogil:
    """What follows to so many winners: the highest cards of their side, the lowest of the other."""
    cdef int length = held(trick, seat, suit), given = min(rounds, length)
    cdef int kept = length - given if side_of(seat) else 0
    return row_of_places(seat, suit_start(trick.lengths, seat, suit) + kept, given)


cdef inline int cashing_settles(
    const Rules* rules, const Trick* trick, int need, Proof* proof
) noexcept nogil:
    """By the leader's own winners, with all that falls to them."""
    cdef Cashing cashing = Cashing(0, trick.barred, 0)
    cdef Cards tops = led_by_winners(trick)
    cdef int top, seat, rounds
    cdef int drawn = 0 if rules.trumps else MAX_TRICKS
    while tops:
        top = first(tops)
        tops = without_first(tops)
        rounds = winning_rounds(trick, top)
        if has(rules.trumps, top):
            drawn = rounds
        else:
            rounds = min(rounds, unruffed_rounds(trick, suit_number(top), drawn))
        cash(trick, top, rounds, &cashing)
        if rules.cards_score:
            for seat in range(4):
                cashing.won |= given_up(trick, seat, suit_number(top), rounds)
    cdef int sure = cashing.tricks * rules.trick_points
    if uses(CLAIMS) and cashing.tricks == trick.tricks_left:
        cashing.won, sure = in_every_hand(trick.tricks_left), trick.total
    elif sure + 3 * cashing.tricks * rules.worth[0] < need:  # hardly ever enough
        return UNSETTLED
    elif rules.cards_score:
        cashing.won |= partners_discards(trick, &cashing)
        sure += worth_at(rules, trick, cashing.won)
    if sure < need:
        return UNSETTLED
    proof[0] = Proof(cashing.ranks, cashing.won, cashing.won)
    return sure


cdef inline Places partners_discards(const Trick* trick, const Cashing* cashing) noexcept nogil:
    """The richest cards go on winners that partner cannot follow, unless one is barred.

    None is a trump: a partner who still had one would be able to follow.
    """
    cdef Places hand = row_of_places(2, 0, MAX_TRICKS)
    cdef int discards = 0 if trick.barred else cashing.tricks - count(cashing.won & hand)
    return richest(trick, hand & ~cashing.won, discards)
