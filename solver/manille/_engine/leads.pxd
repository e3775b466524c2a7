"""The leader's turn, in the real game and in the one with phantoms."""

from .bits cimport NO_CARD, Cards, bit
from .features cimport urgency_of
from .ordering cimport Leads, learn_lead, next_lead, rate_leads
from .phantoms cimport is_ghost
from .proof cimport Proof, Refutation, begin_refuting, refute
from .state cimport Rules, Trick, unpack
from .workspace cimport Search, show_turn

ctypedef int (*PlayLead)(Search*, Trick*, int, int, Proof*) noexcept nogil


cdef inline int try_leads(
    Search* search, Trick* trick, PlayLead play, bint has_ghosts, int tries, int need, Proof* proof
) noexcept nogil:
    """The compiler builds this for each game, as `play` and `has_ghosts` are constants there."""
    cdef const Rules* rules = &search.rules
    cdef Leads leads
    cdef Cards failures = 0
    cdef int card, value
    unpack(rules, trick)
    trick.urgency = urgency_of(trick, need)
    show_turn(search, trick, 0, NO_CARD, need, has_ghosts)
    rate_leads(&search.ordering, rules, trick, &leads)
    cdef Refutation work = begin_refuting(trick.hands[0])
    # Against ghosts it is safe to give up early, as that proves nothing.
    cdef Cards wanted = leads.worthwhile if has_ghosts and is_ghost(trick, 1) else trick.hands[0]
    while work.open & wanted and tries:
        tries -= 1
        card = next_lead(&leads, work.open)
        value = play(search, trick, card, need, proof)
        if value >= need:
            learn_lead(&search.ordering, trick, card, failures)
            return value
        refute(rules, trick, 0, &work, trick.hands[0], card, value, proof, need)
        failures |= bit(card)
        trick.favourite = 1
    proof[0] = work.proof
    return work.value
