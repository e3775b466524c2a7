"""The transposition table, which shares proofs between similar positions.

A proof is filed under the lengths of the four hands and the barred sevens. It applies to any
position with that key whose relied-on ranks lie in the same hands; both are compared in
full. The points may differ: that only loosens the bound.

So that no look-up has many proofs to read, a large table's key also has the owner of each
suit's best card, and any key that is crowded those of one more rank. That costs a little
sharing, never soundness.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from .bits cimport NO_CARD, SUIT_TOPS, Cards, bit, holding
from .contracts cimport require
from .proof cimport Proof
from .shelf cimport (
    PAGE_ENTRIES,
    Entry,
    Key,
    Page,
    Shelf,
    begin_page,
    empty,
    enter,
    leave,
    newest_page,
    page_before,
)
from .state cimport MAX_TRICKS, Rules, Trick, counting_cards, counting_set

cdef enum:
    SHELVES = 4
    CROWDED_PAGES = 4
    DEEPEST_KEY = 6


cdef struct Table:
    # Proofs of few tricks are many and cheap, so they have shelves of their own, where they
    # cannot push out the costly ones.
    Shelf own[SHELVES]
    Shelf* shelves[MAX_TRICKS + 1]  # by the tricks left; a helper has some of another search
    int first_depth  # of a key
    # [recorded counting set][ours]: how much less our cards are worth, paired off by rank.
    uint16_t shortfall[32][32]


cdef inline int shelf_number(int tricks_left) noexcept nogil:
    return (tricks_left > 4) + (tricks_left > 6) + (tricks_left > 8)


cdef inline void forget_proofs(Table* table) noexcept nogil:
    cdef int index
    for index in range(SHELVES):
        empty(&table.own[index])
    for index in range(MAX_TRICKS + 1):
        table.shelves[index] = &table.own[shelf_number(index)]


cdef inline Key key_of(const Trick* trick, int depth) noexcept nogil:
    """With the owners of the `depth` best cards of each suit."""
    cdef Cards keyed = SUIT_TOPS * (bit(depth) - 1)
    cdef Cards owners = (trick.odd & keyed) << 1 | (trick.late & keyed) << 7
    return Key(trick.lengths, trick.barred | owners | depth << 13)


cdef inline bint is_crowded(const Page* newest, int depth) noexcept nogil:
    """Whether later proofs with this key are filed a rank deeper."""
    return newest.earlier >= CROWDED_PAGES and depth < DEEPEST_KEY


cdef inline int sure_here(
    const Table* table, const Entry* entry, const Trick* trick
) noexcept nogil:
    """The prover replays its strategy, and at worst captures every card that has lost worth."""
    cdef int suit, sure = entry.sure
    for suit in range(4):
        sure -= table.shortfall[(entry.counting >> (8 * suit)) & 31][counting_set(trick, suit)]
    return sure


cdef inline bint plays_alike(
    const Rules* rules, const Entry* entry, const Trick* trick
) noexcept nogil:
    """Under obligada, the same relied-on ranks must count.

    Anonymous cards need not: a player's lowest of a suit is allowed wherever another of
    them is, and the proof holds for each.
    """
    return not rules.obligada or (
        counting_cards(rules, entry.counting)
        == counting_cards(rules, trick.counting) & entry.ranks
    )


cdef inline bint look_in(
    const Table* table, const Shelf* shelf, const Rules* rules, const Trick* trick, int need,
    Proof* proof, int* lead, Key* key,
) noexcept nogil:
    cdef const Page* page
    cdef const Entry* entry
    cdef const Page* newest
    cdef int sure, depth = table.first_depth
    while True:
        key[0] = key_of(trick, depth)
        page = newest = newest_page(shelf, key[0])
        while page:
            entry = page.entries + page.size
            while entry != page.entries:
                entry -= 1
                if ((entry.odd ^ trick.odd) | (entry.late ^ trick.late)) & entry.ranks:
                    continue
                sure = sure_here(table, entry, trick)
                if (
                    sure >= (need if entry.leader_proves else trick.total - need + 1)
                    and plays_alike(rules, entry, trick)
                ):
                    proof.value = sure if entry.leader_proves else trick.total - sure
                    proof.ranks = entry.ranks
                    return True
                lead[0] = entry.lead if lead[0] == NO_CARD else lead[0]
            page = page_before(shelf, page)
        if not newest or not is_crowded(newest, depth):
            return False
        depth += 1


cdef inline bint look_up(
    const Table* table, const Rules* rules, const Trick* trick, int need,
    Proof* proof, int* lead, Key* key,
) noexcept nogil:
    """Find a proof that settles the question, or else a lead that has done well.

    `key` receives where a new proof is to be filed.
    """
    cdef Shelf* shelf = table.shelves[trick.tricks_left]
    enter(shelf)
    cdef bint is_settled = look_in(table, shelf, rules, trick, need, proof, lead, key)
    leave(shelf)
    return is_settled


cdef inline void store(
    Table* table, const Rules* rules, Key key, const Trick* trick, Proof proof, int lead
) noexcept nogil:
    """File a proof: the leader's if it has a `lead`, else the other side's."""
    cdef Shelf* shelf = table.shelves[trick.tricks_left]
    cdef uint32_t counting = 0
    cdef int suit, relied_on
    require(proof.ranks & ~trick.live == 0, "a proof relies on cards in play")
    for suit in range(4):
        relied_on = holding(proof.ranks, 16 * suit) & 31
        counting |= rules.among[counting_set(trick, suit)][relied_on] << (8 * suit)
    enter(shelf)
    cdef Page* page = newest_page(shelf, key)
    if not page or page.size == PAGE_ENTRIES:
        page = begin_page(shelf, key, page.earlier + 1 if page else 0)
    page.entries[page.size] = Entry(
        trick.odd, trick.late, proof.ranks, counting,
        trick.total - proof.value if lead == NO_CARD else proof.value, lead != NO_CARD, lead,
    )
    page.size += 1
    leave(shelf)
