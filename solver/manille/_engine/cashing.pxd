"""Points that the leader's side is sure of by leading its winners, one after the other."""

from .bits cimport SUIT_TOPS, Cards, bit, count, first, stronger_than, suit_number, without_first
from .laboratory cimport CLAIMS, PARTNERS_WINNERS, uses
from .places cimport Places, in_every_hand, row_of_places, suit_start
from .proof cimport UNSETTLED, Proof
from .state cimport MAX_TRICKS, Rules, Trick, cards_of, held, richest, side_of, worth_at


cdef struct Cashing:
    int tricks
    Cards ranks
    int rounds[4]  # by suit


cdef inline int longest_reply(const Trick* trick, int seat, int suit) noexcept nogil:
    """To the leader or partner."""
    return max(held(trick, 1, suit), held(trick, 2 - seat, suit), held(trick, 3, suit))


cdef inline int unruffed_rounds(const Trick* trick, int seat, int suit, int drawn) noexcept nogil:
    """Whoever still has a trump after `drawn` rounds of them must be able to follow.

    That goes for partner as well, who might have to ruff and so take the lead. Such a player
    never gets to discard, and so keeps the cards to follow with.
    """
    cdef int other, rounds = MAX_TRICKS
    for other in range(4):
        if other != seat and held(trick, other, 0) > drawn:
            rounds = min(rounds, held(trick, other, suit))
    return rounds


cdef inline int cash(
    const Rules* rules, const Trick* trick, int seat, int top, Cashing* cashing
) noexcept nogil:
    """A hand's top cards of a suit. Once the others have none left, the lower ones win too."""
    cdef int suit = suit_number(top), longest = longest_reply(trick, seat, suit)
    cdef int rounds = first(~cards_of(trick, seat) >> top)
    rounds = held(trick, seat, suit) if rounds >= longest else rounds
    if rules.trumps and suit:
        rounds = min(rounds, unruffed_rounds(trick, seat, suit, cashing.rounds[0]))
    rounds = min(rounds, trick.tricks_left - cashing.tricks)
    cashing.rounds[suit] = rounds
    cashing.tricks += rounds
    cashing.ranks |= stronger_than(min(rounds, longest)) << top
    return rounds


cdef inline void cash_each(
    const Rules* rules, const Trick* trick, int seat, Cards tops, Cashing* cashing
) noexcept nogil:
    while tops:
        cash(rules, trick, seat, first(tops), cashing)
        tops = without_first(tops)


cdef inline Cashing side_winners(const Rules* rules, const Trick* trick) noexcept nogil:
    """The leader's, with trumps first. Then partner's, if the leader can lead to one of them.

    Partner keeps those winners while following or discarding, which a barred seven might prevent.
    """
    cdef Cashing cashing = Cashing(0, trick.barred, [0, 0, 0, 0])
    cdef Cards tops = SUIT_TOPS & cards_of(trick, 2)
    cdef Cards entries = tops if uses(PARTNERS_WINNERS) and not tops & trick.barred else 0
    cdef int entry
    cash_each(rules, trick, 0, SUIT_TOPS & cards_of(trick, 0), &cashing)
    while entries:
        entry = first(entries)
        entries = without_first(entries)
        if held(trick, 0, suit_number(entry)) and cash(rules, trick, 2, entry, &cashing):
            cash_each(rules, trick, 2, tops ^ bit(entry), &cashing)
            break
    return cashing


cdef inline Places given_up(const Trick* trick, int seat, int suit, int rounds) noexcept nogil:
    """What is played in so many rounds: the highest cards of the side, the lowest of the other."""
    cdef int length = held(trick, seat, suit), given = min(rounds, length)
    cdef int kept = length - given if side_of(seat) else 0
    return row_of_places(seat, suit_start(trick.lengths, seat, suit) + kept, given)


cdef inline Places discarded(const Trick* trick, int seat, int tricks, Places won) noexcept nogil:
    """The richest cards go on winners that their player cannot follow, unless one is barred.

    None is a trump: a player who still had one would be able to follow.
    """
    cdef Places hand = row_of_places(seat, 0, MAX_TRICKS)
    return richest(trick, hand & ~won, 0 if trick.barred else tricks - count(won & hand))


cdef inline int cashing_settles(
    const Rules* rules, const Trick* trick, int need, Proof* proof
) noexcept nogil:
    """By the winners and all that falls to them. Gives a bound, or `UNSETTLED`."""
    cdef Cashing cashing = side_winners(rules, trick)
    cdef Places won = 0
    cdef int suit, seat, sure = cashing.tricks * rules.trick_points
    if uses(CLAIMS) and cashing.tricks == trick.tricks_left:
        won, sure = in_every_hand(trick.tricks_left), trick.total
    elif sure + 3 * cashing.tricks * rules.worth[0] < need:  # hardly ever enough
        return UNSETTLED
    elif rules.cards_score:
        for suit in range(4):
            if cashing.rounds[suit]:
                for seat in range(4):
                    won |= given_up(trick, seat, suit, cashing.rounds[suit])
        won |= discarded(trick, 0, cashing.tricks, won) | discarded(trick, 2, cashing.tricks, won)
        sure += worth_at(rules, trick, won)
    if sure < need:
        return UNSETTLED
    proof[0] = Proof(cashing.ranks, won, won)
    return sure
