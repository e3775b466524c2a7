"""Rough values, for hints: a search that tries only the likeliest cards.

Its results are not proofs. They stay in a table that is emptied before any exact search.
"""

from .bits cimport NO_CARD, Cards, bit, first
from .driver cimport converge, estimate
from .features cimport urgency_of
from .moves cimport legal_replies, reply_outlook
from .ordering cimport best_reply
from .root cimport Root, legal_at
from .search cimport Search
from .state cimport MAX_TRICKS, Trick, lead_suit, owner


cdef inline void set_breadth(
    Search* search, int leads, int replies, int exact_tricks
) noexcept nogil:
    cdef int tricks
    for tricks in range(MAX_TRICKS + 1):
        search.leads[tricks] = leads if tricks > exact_tricks else MAX_TRICKS
        search.replies[tricks] = replies if tricks > exact_tricks else MAX_TRICKS


cdef inline void value_cards_roughly(
    Search* search, Root* root, Cards wanted, int* values
) noexcept nogil:
    """By real card. The root's own value is left out: it would not bound a card's."""
    cdef Cards cards = legal_at(&search.rules, root)
    cdef int card, value = estimate(search, root)
    while cards:
        card = first(cards)
        cards &= cards - 1
        if wanted & bit(root.names[card]):
            value = values[root.names[card]] = converge(
                search, root, card, value, 2, root.trick.total
            )


cdef inline bint takes_trick(Search* search, const Root* root, int card) noexcept nogil:
    """Whether a card's side wins this trick, if the others play their best rated cards."""
    cdef Trick trick = root.trick
    cdef int seat, best = root.best_card if root.seat else NO_CARD
    trick.urgency = urgency_of(&trick, trick.total // 2)
    if root.seat == 0:
        lead_suit(&search.rules, &trick, card)
    for seat in range(root.seat, 4):
        if seat > root.seat:
            card = best_reply(
                &search.ordering, &trick, seat, best,
                reply_outlook(&search.rules, &trick, seat, best),
                legal_replies(&search.rules, &trick, seat, best),
            )
        trick.played[seat] = card
        best = first(bit(best) | (bit(card) & trick.contenders))
    return (owner(&trick, best) ^ root.seat) & 1 == 0
