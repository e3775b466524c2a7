"""Finding an exact value by a series of yes-or-no searches."""

from libc.stdint cimport UINT64_MAX, uint64_t

from .bits cimport NO_CARD, Cards, bit, first
from .contracts cimport require
from .features cimport MAX_GUESS_FEATURES, describe_deal, urgency_of
from .ordering cimport forget_history
from .proof cimport Proof
from .root cimport Root, equal_to_previous, legal_at
from .search cimport Fourth, Search, Second, Third, lead, play, play_lead, reply
from .state cimport MAX_TRICKS, Trick
from .table cimport SHELVES, forget_proofs

cdef enum:
    WHOLE_SHARE = 512
    CAUTION = 8
    LONG_SEARCH = 1 << 20  # nodes
    GLANCE = 1 << 14
    GLANCES = 4


cdef struct Bracket:
    int low
    int high


cdef inline void forget(Search* search) noexcept nogil:
    forget_proofs(&search.table)
    forget_history(&search.ordering, SHELVES * (search.table.own[0].last_place + 1) - 1)


cdef inline void set_urgency(Root* root, int need) noexcept nogil:
    cdef Trick* trick = &root.trick
    trick.urgency = urgency_of(trick, trick.total - need + 1 if root.seat & 1 else need)


cdef inline Proof probe(Search* search, Root* root, int card, int need) noexcept nogil:
    """One null-window search: of the root, or after the player on turn plays `card`."""
    cdef Trick* trick = &root.trick
    cdef int best = root.best_card
    set_urgency(root, need)
    if card == NO_CARD:
        if root.seat == 0:
            return lead(search, trick, need)
        if root.seat == 1:
            return reply(<Second>0, search, trick, best, need)
        if root.seat == 2:
            return reply(<Third>0, search, trick, best, need)
        return reply(<Fourth>0, search, trick, best, need)
    if root.seat == 0:
        return play_lead(search, trick, card, need)
    if root.seat == 1:
        return play(<Second>0, search, trick, best, card, need)
    if root.seat == 2:
        return play(<Third>0, search, trick, best, card, need)
    return play(<Fourth>0, search, trick, best, card, need)


cdef inline int estimate(const Search* search, const Root* root) noexcept nogil:
    """A first guess at the value. The weights add up to the leader's share, less a half.

    It errs on the low side: one good card is sooner found than all are refuted.
    """
    cdef int features[MAX_GUESS_FEATURES]
    cdef int index, share = 0
    for index in range(describe_deal(&search.rules, &root.trick, features)):
        share += search.ordering.weights[features[index]]
    share = WHOLE_SHARE // 2 + (-share if root.seat & 1 else share)
    return root.trick.total * (share - CAUTION) // WHOLE_SHARE


cdef inline bint narrow(
    Search* search, Root* root, int card, int need, uint64_t pause_at, Bracket* bracket
) noexcept nogil:
    """Move one end of the bracket past `need`, unless the search is stopped or paused."""
    search.pause_at = pause_at
    search.next_poll = min(search.next_poll, pause_at)
    cdef int value = probe(search, root, card, need).value
    search.pause_at = UINT64_MAX
    if search.stopped:
        search.stopped = not search.paused
        return False
    require(
        bracket.low <= value <= bracket.high or search.leads[MAX_TRICKS] < MAX_TRICKS,
        "each bound of an exact search agrees with the earlier ones",
    )
    value = min(max(value, bracket.low), bracket.high)
    if value >= need:
        bracket.low = value
    else:
        bracket.high = value
    if card == NO_CARD and root.is_first:
        search.least, search.most = bracket.low, bracket.high
    return True


cdef inline void sketch(Search* search, Root* root, int hard, Bracket* bracket) noexcept nogil:
    """Prove what comes cheaply on either side of a `hard` need, in case time runs out."""
    cdef int need, below = hard, above = hard
    for _ in range(GLANCES):
        need = (bracket.low + below + 1) // 2
        if bracket.low < need <= bracket.high and not search.stopped:
            if not narrow(search, root, NO_CARD, need, search.nodes + GLANCE, bracket):
                below = need
        need = (above + bracket.high + 1) // 2
        if bracket.low < need <= bracket.high and not search.stopped:
            if not narrow(search, root, NO_CARD, need, search.nodes + GLANCE, bracket):
                above = need


cdef inline int converge(
    Search* search, Root* root, int card, int guess, int stride, int high
) noexcept nogil:
    """Close in on the exact value, known to be at most `high`.

    Stride away from the guess until the value is bracketed, then halve the bracket.
    """
    cdef Bracket bracket = Bracket(0, high)
    cdef int need
    cdef bint has_risen = False, has_fallen = False
    cdef uint64_t pause_at = UINT64_MAX
    if card == NO_CARD and root.is_first:
        pause_at = search.nodes + LONG_SEARCH
    while bracket.low < bracket.high and not search.stopped:
        need = min(max(guess, bracket.low + 1), bracket.high)
        if not narrow(search, root, card, need, pause_at, &bracket):
            sketch(search, root, need, &bracket)
            pause_at = UINT64_MAX
            continue
        if bracket.low >= need:
            has_risen = True
            guess = bracket.low + stride
        else:
            has_fallen = True
            guess = bracket.high + 1 - stride
        if has_risen and has_fallen:
            guess = (bracket.low + bracket.high + 1) // 2
        stride += 1
    return bracket.low


cdef inline Cards value_each_card(
    Search* search, Root* root, int guess, int stride, int* values
) noexcept nogil:
    cdef Cards legal = legal_at(&search.rules, root)
    cdef Cards equals = equal_to_previous(&search.rules, root)
    cdef Cards cards = legal
    cdef int card, best = converge(search, root, NO_CARD, guess, stride, root.trick.total)
    while cards:
        card = first(cards)
        cards &= cards - 1
        if equals & bit(card):
            values[card] = values[card - 1]
        else:
            guess = values[card - 1] if (legal << 1) & bit(card) else best
            values[card] = converge(search, root, card, guess, 1, best)
    return legal
