"""Rough values, for hints: a search that tries only the likeliest cards.

Its results are not proofs. They stay in a table that is emptied before any exact search.
"""

from .bits cimport Cards, first, has, without_first
from .driver cimport Goal, converge, estimate, finish_trick, goal_of
from .root cimport Root, legal_at
from .state cimport MAX_TRICKS, are_opponents
from .workspace cimport Search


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
    cdef Goal goal
    while cards:
        card = first(cards)
        cards = without_first(cards)
        if has(wanted, root.names[card]):
            goal = goal_of(card, value, root.trick.total)
            value = values[root.names[card]] = converge(search, root, &goal, value, 2)


cdef inline bint takes_trick(Search* search, const Root* root, int card) noexcept nogil:
    """Whether a card's side wins this trick, if the others play their best rated cards."""
    cdef Root played = root[0]
    return not are_opponents(finish_trick(search, &played, card, root.trick.total // 2), root.seat)
