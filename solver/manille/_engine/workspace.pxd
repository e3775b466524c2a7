"""All that one search works with, and how it is stopped."""

from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t

from .bits cimport bit, fill_upwards, has
from .laboratory cimport ANONYMOUS_RANKS, IN_LABORATORY, POINTS_APART, TABLE, uses
from .ordering cimport Ordering, forget_history
from .places cimport Places
from .proof cimport CONCEDED, Proof
from .shelves cimport Key
from .state cimport MAX_TRICKS, Rules, Trick, owner, place_of
from .table cimport SHELVES, Table, forget_proofs, store

cdef enum:
    NODES_BETWEEN_POLLS = 1 << 16


cdef struct Search:
    uint64_t nodes
    uint64_t next_poll
    uint64_t pause_at  # the nodes at which the present work is given up, for now
    uint64_t most_nodes  # at which the caller is asked at the latest
    bint stopped  # once set, results mean nothing and none is stored
    bint paused  # stopped by `pause_at` alone
    bint (*must_stop)(void* caller) noexcept nogil
    void* caller
    # By the tricks left, how many leads and replies are tried. An exact search tries them all.
    uint8_t leads[MAX_TRICKS + 1]
    uint8_t replies[MAX_TRICKS + 1]
    int ghost_tricks  # phantoms are tried with at least so many tricks left
    int least  # what is proved so far of the first root's value
    int most
    # In the laboratory, these are called at each turn that rates its cards, and before each store.
    void (*watch_turn)(Search*, const Trick*, int seat, int best, int need, bint) noexcept nogil
    void (*watch_store)(Search* search, const Trick* trick, Key key) noexcept nogil
    Rules rules
    Table table
    Ordering ordering


cdef inline void forget(Search* search) noexcept nogil:
    forget_proofs(&search.table)
    forget_history(&search.ordering, SHELVES * (search.table.own[0].last_place + 1) - 1)


cdef inline void show_turn(
    Search* search, const Trick* trick, int seat, int best, int need, bint has_ghosts
) noexcept nogil:
    if IN_LABORATORY and search.watch_turn:
        search.watch_turn(search, trick, seat, best, need, has_ghosts)


cdef inline void keep(
    Search* search, Key key, const Trick* trick, int value, int need, Proof* proof
) noexcept nogil:
    """File the proof of a whole trick."""
    proof.scored &= ~bit(CONCEDED)  # to the trick before, this one is no longer the present one
    if IN_LABORATORY:
        coarsen(trick, proof)
    if search.stopped or not uses(TABLE):
        return
    if IN_LABORATORY and search.watch_store:
        search.watch_store(search, trick, key)
    store(&search.table, &search.rules, key, trick, value, value >= need, proof)


cdef inline void coarsen(const Trick* trick, Proof* proof) noexcept nogil:
    """Name the ranks that a search without some idea would rely on."""
    cdef int card
    cdef Places place
    if not uses(ANONYMOUS_RANKS):
        proof.ranks = trick.live
    if not uses(POINTS_APART):
        for card in range(64):
            place = place_of(trick, owner(trick, card), card)
            if has(trick.counted, card) and proof.scored & place:
                proof.ranks |= fill_upwards(bit(card))


cdef inline bint must_stop(Search* search) noexcept nogil:
    return search.nodes >= search.next_poll and poll(search)


cdef inline bint poll(Search* search) noexcept nogil:
    if not search.stopped:
        search.stopped = search.must_stop(search.caller)
        search.paused = not search.stopped and search.nodes >= search.pause_at
        search.stopped |= search.paused
    if not search.stopped:
        search.next_poll = min(
            search.nodes + NODES_BETWEEN_POLLS, search.pause_at, search.most_nodes
        )
    return search.stopped


cdef inline void pause_after(Search* search, uint64_t nodes) noexcept nogil:
    search.pause_at = search.nodes + nodes
    search.next_poll = min(search.next_poll, search.pause_at)


cdef inline bint resume(Search* search) noexcept nogil:
    """Lift the pause, and say whether it had cut the work short."""
    cdef bint was_paused = search.paused
    search.pause_at = UINT64_MAX
    search.paused = False
    search.stopped &= not was_paused
    return was_paused
