"""Where proofs are kept: pages of entries, found by their key.

Pages are chained from the newest by their key's hash. They get serial numbers, never reused,
and lie in a ring: the oldest is overwritten, and raising `oldest` empties the shelf at no cost.
"""

from cpython.pythread cimport (
    NOWAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_release_lock,
    PyThread_type_lock,
)
from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from .bits cimport Cards
from .places cimport Places
from .state cimport BLANK

cdef enum:
    PAGE_ENTRIES = 3
    FIRST_CHAINS = 1 << 10


cdef struct Key:
    uint64_t lengths  # of all sixteen holdings
    uint64_t tops  # the barred sevens, and the owners of some top cards


cdef struct Entry:
    Cards odd
    Cards late
    Cards ranks
    uint32_t counting  # for obligada
    int16_t base  # the prover's points, less those of the credit
    uint8_t leader_proves


cdef struct Credit:
    # By grade: the places that earn the prover that grade's step, if their card is as rich.
    Places places[BLANK]


cdef struct Page:
    Key key
    uint64_t previous  # in its chain
    uint32_t size
    uint32_t earlier  # how many pages had this key when it was begun
    Entry entries[PAGE_ENTRIES]
    Credit credits[PAGE_ENTRIES]  # apart from the entries, so that a scan reads two cache lines
    uint64_t padding


cdef struct Shelf:
    Page* pages
    uint64_t* chains  # by hash: the newest page
    uint64_t last_place  # of the pages: one less than a power of two
    uint64_t last_chain  # the same for the chains, which grow with use to stay in the cache
    uint64_t origin  # the page at place 0
    uint64_t oldest
    uint64_t unused
    PyThread_type_lock lock  # only while several threads use the shelf


cdef inline void empty(Shelf* shelf) noexcept nogil:
    shelf.unused += 1  # so that page 0, the end of every chain, is never live
    shelf.origin = shelf.oldest = shelf.unused
    shelf.last_chain = shelf.last_place & (FIRST_CHAINS - 1)


cdef inline void enter(Shelf* shelf) noexcept nogil:
    """It spins, as a shelf is held for far less time than it takes to fall asleep."""
    while shelf.lock and not PyThread_acquire_lock(shelf.lock, NOWAIT_LOCK):
        pass


cdef inline void leave(Shelf* shelf) noexcept nogil:
    if shelf.lock:
        PyThread_release_lock(shelf.lock)


cdef inline Page* page_numbered(const Shelf* shelf, uint64_t number) noexcept nogil:
    return &shelf.pages[(number - shelf.origin) & shelf.last_place]


cdef inline uint64_t* chain_of(const Shelf* shelf, Key key) noexcept nogil:
    cdef uint64_t mixed = key.lengths * 0x9E3779B97F4A7C15ULL + key.tops * 0xC2B2AE3D27D4EB4FULL
    mixed = (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93ULL
    return &shelf.chains[(mixed >> 32) & shelf.last_chain]


cdef inline Page* page_from(const Shelf* shelf, uint64_t number, Key key) noexcept nogil:
    """The first page with this key, going down a chain."""
    cdef Page* page
    while number >= shelf.oldest:
        page = page_numbered(shelf, number)
        if (page.key.lengths ^ key.lengths) | (page.key.tops ^ key.tops) == 0:
            return page
        number = page.previous
    return NULL


cdef inline Page* newest_page(const Shelf* shelf, Key key) noexcept nogil:
    return page_from(shelf, chain_of(shelf, key)[0], key)


cdef inline Page* page_before(const Shelf* shelf, const Page* page) noexcept nogil:
    return page_from(shelf, page.previous, page.key) if page.earlier else NULL


cdef inline void link(Shelf* shelf, uint64_t number) noexcept nogil:
    cdef Page* page = page_numbered(shelf, number)
    cdef uint64_t* chain = chain_of(shelf, page.key)
    page.previous = chain[0]
    chain[0] = number


cdef inline Page* begin_page(Shelf* shelf, Key key, int earlier) noexcept nogil:
    cdef Page* page = page_numbered(shelf, shelf.unused)
    cdef uint64_t number
    if 2 * (shelf.unused - shelf.oldest) > shelf.last_chain < shelf.last_place:
        shelf.last_chain = min(4 * shelf.last_chain + 3, shelf.last_place)
        memset(shelf.chains, 0, (shelf.last_chain + 1) * sizeof(uint64_t))
        for number in range(shelf.oldest, shelf.unused):
            link(shelf, number)
    page.key = key
    page.size = 0
    page.earlier = earlier
    link(shelf, shelf.unused)
    shelf.oldest += shelf.unused - shelf.oldest > shelf.last_place
    shelf.unused += 1
    return page
