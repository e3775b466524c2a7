"""Sets of places: 16 bits a seat, where bit i is the i-th card of that hand, by suit and rank.

Two positions with the same suit lengths have the same places, so places pair their cards off.
"""

from libc.stdint cimport uint64_t

from .bits cimport SUIT_BITS, SUIT_TOPS, bit, stronger_than

ctypedef uint64_t Places


cdef inline Places place_at(int seat, int index) noexcept nogil:
    return bit(16 * seat + index)


cdef inline Places row_of_places(int seat, int start, int size) noexcept nogil:
    return stronger_than(size) << (16 * seat + start)


cdef inline Places in_every_hand(int size) noexcept nogil:
    return SUIT_TOPS * stronger_than(size)


cdef inline Places span(Places earlier, Places later) noexcept nogil:
    """Two places of a hand, and those between."""
    return 2 * later - earlier


cdef inline uint64_t seen_from(uint64_t by_seat, int seat) noexcept nogil:
    """With that seat as the leader."""
    return (by_seat >> (16 * seat)) | (by_seat << (-16 * seat & 63))


cdef inline uint64_t seen_back(uint64_t by_seat, int seat) noexcept nogil:
    """The reverse of `seen_from`."""
    return (by_seat << (16 * seat)) | (by_seat >> (-16 * seat & 63))


cdef inline Places ahead_of(Places played) noexcept nogil:
    """The places before the one that each hand has played."""
    return played - SUIT_TOPS


cdef inline Places after_trick(Places places, Places played) noexcept nogil:
    """As they are once each hand has closed the gap that its card has left."""
    cdef Places moving = SUIT_TOPS * SUIT_BITS & ~ahead_of(played)
    return (places & ahead_of(played)) | (places >> 1 & moving)


cdef inline Places before_trick(Places places, Places played) noexcept nogil:
    """The reverse of `after_trick`: adding bits to themselves moves them up."""
    return places + (places & ~ahead_of(played))


cdef inline int suit_start(uint64_t lengths, int seat, int suit) noexcept nogil:
    """The index in a hand of its first card of a suit."""
    # The product adds each length to those of the later suits.
    cdef uint64_t own = (lengths >> (16 * seat)) & 0xFFF
    return (own * 0x1110 >> (4 * suit)) & 15
