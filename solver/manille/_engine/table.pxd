"""The transposition table, which shares proofs between similar positions.

A proof is filed under the lengths of the four hands and the barred sevens. It applies to any
position with that key whose named ranks lie in the same hands; both are compared in full. The
points may differ, and so the bound is worked out anew from the cards at the proof's places.

So that no look-up has many proofs to read, a key that is crowded gets the owners of one more rank
of each suit. That costs a little sharing, never soundness.
"""

from libc.stdint cimport uint64_t

from .bits cimport SUIT_TOPS, Cards, count, stronger_than, when
from .contracts cimport require
from .laboratory cimport ALWAYS_WON, uses
from .places cimport Places
from .proof cimport UNSETTLED, Proof
from .shelves cimport (
    PAGE_ENTRIES,
    Credit,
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
from .state cimport BLANK, MAX_TRICKS, Rules, Trick, counting_cards, need_of_others

cdef enum:
    SHELVES = 4
    CROWDED_PAGES = 10
    DEEPEST_KEY = 6
    REAL_GAME = 0  # the games with phantoms have other numbers, below 512


cdef struct Table:
    # Proofs of few tricks are many and cheap, so they have shelves of their own, where they
    # cannot push out the costly ones.
    Shelf own[SHELVES]
    Shelf* shelves[MAX_TRICKS + 1]  # by the tricks left; a helper has some of another search


cdef inline int shelf_number(int tricks_left) noexcept nogil:
    return (tricks_left > 4) + (tricks_left > 6) + (tricks_left > 8)


cdef inline void forget_proofs(Table* table) noexcept nogil:
    cdef int index
    for index in range(SHELVES):
        empty(&table.own[index])
    for index in range(MAX_TRICKS + 1):
        table.shelves[index] = &table.own[shelf_number(index)]


cdef inline uint64_t spare_bits(int suit, uint64_t number) noexcept nogil:
    """A key leaves the last three bits of each suit free."""
    return (number & 7) << 16 * suit + 13


cdef inline Key key_of(const Trick* trick, uint64_t game, int depth) noexcept nogil:
    """With the owners of the `depth` best cards of each suit."""
    cdef Cards keyed = SUIT_TOPS * stronger_than(depth)
    cdef Cards owners = (trick.odd & keyed) << 1 | (trick.late & keyed) << 7
    cdef uint64_t spare = spare_bits(0, depth) | spare_bits(1, game)
    spare |= spare_bits(2, game >> 3) | spare_bits(3, game >> 6)
    return Key(trick.lengths, trick.barred | owners | spare)


cdef inline bint is_crowded(const Page* newest, int depth) noexcept nogil:
    """Whether later proofs with this key are filed a rank deeper."""
    return newest.earlier >= CROWDED_PAGES and depth < DEEPEST_KEY


cdef inline int credited(
    const Rules* rules, const Credit* credit, const Trick* trick
) noexcept nogil:
    """A scored place counts up to the worth that it had, and one that is always won in full."""
    cdef int grade, points = 0
    for grade in range(BLANK):
        points += rules.steps[grade] * count(credit.places[grade] & trick.planes[grade])
    return points


cdef inline bint plays_alike(
    const Rules* rules, const Entry* entry, const Trick* trick
) noexcept nogil:
    """Under obligada, the same named ranks must count.

    Anonymous cards need not: a player's lowest of a suit is allowed wherever another of
    them is, and the proof holds for each.
    """
    return not rules.obligada or not entry.ranks & (
        counting_cards(rules, entry.counting) ^ counting_cards(rules, trick.counting)
    )


cdef inline int look_in(
    const Page* page, const Rules* rules, const Trick* trick, int need, Proof* proof
) noexcept nogil:
    cdef const Entry* entry
    cdef const Credit* credit
    cdef int index, sure
    for index in range(<int>page.size - 1, -1, -1):
        entry = &page.entries[index]
        credit = &page.credits[index]
        if ((entry.odd ^ trick.odd) | (entry.late ^ trick.late)) & entry.ranks:
            continue
        sure = entry.base + (credited(rules, credit, trick) if rules.cards_score else 0)
        if (
            sure >= (need if entry.leader_proves else need_of_others(trick, need))
            and plays_alike(rules, entry, trick)
        ):
            proof[0] = Proof(entry.ranks, 0, 0)
            if rules.cards_score:
                proof.scored = credit.places[BLANK - 1]
                proof.always = when(uses(ALWAYS_WON), credit.places[0])
            return sure if entry.leader_proves else trick.total - sure
    return UNSETTLED


cdef inline int look_along(
    const Shelf* shelf, const Rules* rules, const Trick* trick, int game, int need,
    Proof* proof, Key* key,
) noexcept nogil:
    cdef const Page* page
    cdef const Page* newest
    cdef int value, depth = 0
    while True:
        key[0] = key_of(trick, game, depth)
        page = newest = newest_page(shelf, key[0])
        while page:
            value = look_in(page, rules, trick, need, proof)
            if value != UNSETTLED:
                return value
            page = page_before(shelf, page)
        if not newest or not is_crowded(newest, depth):
            return UNSETTLED
        depth += 1


cdef inline int look_up(
    const Table* table, const Rules* rules, const Trick* trick, int game, int need,
    Proof* proof, Key* key,
) noexcept nogil:
    """The bound of a proof that settles the question. Failing one, `key` is where to file it."""
    cdef Shelf* shelf = table.shelves[trick.tricks_left]
    enter(shelf)
    cdef int value = look_along(shelf, rules, trick, game, need, proof, key)
    leave(shelf)
    return value


cdef inline void store(
    Table* table, const Rules* rules, Key key, const Trick* trick, int value, bint leader_proves,
    const Proof* proof,
) noexcept nogil:
    cdef Shelf* shelf = table.shelves[trick.tricks_left]
    cdef Places always = when(uses(ALWAYS_WON), proof.always)
    cdef int grade, base = value if leader_proves else trick.total - value
    require(proof.ranks & ~trick.live == 0, "a proof relies on cards in play")
    enter(shelf)
    cdef Page* page = newest_page(shelf, key)
    if not page or page.size == PAGE_ENTRIES:
        page = begin_page(shelf, key, page.earlier + 1 if page else 0)
    cdef Credit* credit = &page.credits[page.size]
    if rules.cards_score:
        for grade in range(BLANK):
            credit.places[grade] = (trick.planes[grade] & proof.scored) | always
        base -= credited(rules, credit, trick)
    page.entries[page.size] = Entry(
        trick.odd, trick.late, proof.ranks, trick.counting, base, leader_proves
    )
    page.size += 1
    leave(shelf)
