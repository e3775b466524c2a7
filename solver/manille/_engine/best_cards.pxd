"""Which cards keep the value of a turn. Yes or no is enough, so none of them is solved."""

from libc.stdint cimport uint8_t

from .bits cimport NO_CARD, Cards, first, when, without_first
from .driver cimport Goal, converge, goal_of, narrow
from .moves cimport run_of
from .root cimport Root, equal_to_previous, legal_at
from .workspace cimport Search


cdef inline Cards with_equals(const Search* search, const Root* root, int card) noexcept nogil:
    return run_of(equal_to_previous(&search.rules, root) >> 1, card)


cdef inline bint reaches_after(
    Search* search, Root* root, int card, int need, bint is_likely
) noexcept nogil:
    cdef Goal goal = goal_of(card, need - (not is_likely), root.trick.total)
    if 0 < need <= goal.high and not search.stopped:
        narrow(search, root, &goal, need)
    return goal.low >= need


cdef inline int most_wanted(const Root* root, Cards cards, const uint8_t* order) noexcept nogil:
    cdef int wanted = first(cards)
    while cards:
        if order[root.names[first(cards)]] < order[root.names[wanted]]:
            wanted = first(cards)
        cards = without_first(cards)
    return wanted


cdef inline int first_best_card(
    Search* search, Root* root, int value, const uint8_t* order
) noexcept nogil:
    """Given the value of the turn. Some card keeps it, so the last one needs no search."""
    cdef Cards cards = legal_at(&search.rules, root)
    cdef int card
    while True:
        card = most_wanted(root, cards, order)
        cards &= ~with_equals(search, root, card)
        if not cards or reaches_after(search, root, card, value, True):
            return card


cdef inline Cards best_cards_beside(
    Search* search, Root* root, int card, int after, int* value
) noexcept nogil:
    """All the best cards, and the `value` of the turn, which is at least that `after` one card."""
    cdef Cards equals = with_equals(search, root, card)
    cdef Cards others = legal_at(&search.rules, root) & ~equals
    cdef Goal goal = goal_of(NO_CARD, after, root.trick.total if others else after)
    goal.low = after
    value[0] = converge(search, root, &goal, after + 1, 1)
    cdef Cards best = when(value[0] == after, equals)
    while others:
        card = first(others)
        equals = with_equals(search, root, card)
        others &= ~equals
        if not (best or others) or reaches_after(search, root, card, value[0], False):
            best |= equals
    return best
