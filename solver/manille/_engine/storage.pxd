"""The memory that a search's table lies in, and how threads share a part of it."""

from cpython.pythread cimport PyThread_allocate_lock, PyThread_free_lock, PyThread_type_lock
from libc.stdint cimport uint64_t, uintptr_t
from libc.stdlib cimport calloc, free, malloc

from .bits cimport bit, last
from .shelves cimport Page
from .state cimport MAX_TRICKS
from .table cimport SHELVES, Table, shelf_number

cdef enum:
    CACHE_LINE = 64
    STAGGER = 72  # pages between shelves, or all would begin in the same sets of the cache
    # A proof of fewer tricks is found again about as soon as it is fetched from another core or
    # from main memory. So it is not shared between threads, and its shelf stays small.
    COSTLY_TRICKS = 7
    MOST_CHEAP_PAGES = 1 << 15


cdef struct Storage:
    void* memory
    uint64_t* chains
    size_t capacity  # of each shelf, in pages
    PyThread_type_lock locks[SHELVES]


cdef inline size_t bytes_a_page() noexcept:
    """With its chain."""
    return sizeof(Page) + sizeof(uint64_t)


cdef inline size_t pages_in(size_t table_bytes) noexcept:
    """The most that fit on each shelf, as a power of two."""
    return bit(last(table_bytes // (SHELVES * bytes_a_page()) | 1))


cdef inline int allocate(Storage* storage, Table* table, size_t table_bytes) except -1:
    """`storage` must start as zeros. Whether this fails or not, `release` it in the end."""
    cdef int number
    storage.capacity = pages_in(table_bytes)
    cdef size_t stride = storage.capacity + STAGGER
    # Pages need no clearing, and take up no memory until they are written.
    storage.memory = malloc(SHELVES * stride * sizeof(Page) + CACHE_LINE)
    storage.chains = <uint64_t*>calloc(SHELVES * stride, sizeof(uint64_t))
    if storage.memory == NULL or storage.chains == NULL:
        raise MemoryError
    cdef Page* pages = <Page*>((<uintptr_t>storage.memory | (CACHE_LINE - 1)) + 1)
    for number in range(SHELVES):
        table.own[number].pages = pages + number * stride
        table.own[number].chains = storage.chains + number * stride
        storage.locks[number] = PyThread_allocate_lock()
        if storage.locks[number] == NULL:
            raise MemoryError
    return 0


cdef inline void release(Storage* storage) noexcept:
    cdef int number
    free(storage.memory)
    free(storage.chains)
    for number in range(SHELVES):
        if storage.locks[number]:
            PyThread_free_lock(storage.locks[number])


cdef inline void size_shelves(const Storage* storage, Table* table, size_t table_bytes) noexcept:
    """Use no more than so many bytes, and share none. The table must be emptied after this."""
    cdef int number
    for number in range(SHELVES):
        table.own[number].last_place = min(pages_in(table_bytes), storage.capacity) - 1
        if number < shelf_number(COSTLY_TRICKS):
            table.own[number].last_place &= MOST_CHEAP_PAGES - 1
        table.own[number].lock = NULL


cdef inline void offer_shelves(Storage* storage, Table* table) noexcept:
    cdef int tricks
    for tricks in range(COSTLY_TRICKS, MAX_TRICKS + 1):
        table.shelves[tricks].lock = storage.locks[shelf_number(tricks)]


cdef inline int borrow_shelves(Table* table, const Table* other) except -1:
    cdef int tricks
    if not other.shelves[MAX_TRICKS].lock:
        raise ValueError("the other search does not share its proofs")
    for tricks in range(COSTLY_TRICKS, MAX_TRICKS + 1):
        table.shelves[tricks] = other.shelves[tricks]
    return 0
