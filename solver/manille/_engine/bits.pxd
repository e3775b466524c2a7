"""Sets of cards as 64-bit words: 16 bits a suit, the strongest card lowest.

docs/search.md has a drawing.
"""

from libc.stdint cimport uint64_t

ctypedef uint64_t Cards

cdef extern from *:
    """
    #define MANILLE_SUIT_TOPS 0x0001000100010001ULL
    #define MANILLE_BY_RANK(f, l) f(l, 0), f(l, 1), f(l, 2), f(l, 3), f(l, 4), f(l, 5), f(l, 6), \\
        f(l, 7), f(l, 8), f(l, 9), f(l, 10), f(l, 11), f(l, 12), f(l, 13), f(l, 14), f(l, 15)
    #define MANILLE_BY_CARD(f) \\
        {MANILLE_BY_RANK(f, 0), MANILLE_BY_RANK(f, 16), \\
         MANILLE_BY_RANK(f, 32), MANILLE_BY_RANK(f, 48)}
    #define MANILLE_SUIT(top, rank) 0xFFFULL << top
    #define MANILLE_DOWN_TO(top, rank) ((2ULL << rank) - 1) << top
    #define MANILLE_FROM(top, rank) (0xFFFULL >> rank << rank) << top
    #define MANILLE_BIT(top, rank) 1ULL << (top + rank)
    static const unsigned long long manille_suits[] = MANILLE_BY_CARD(MANILLE_SUIT);
    static const unsigned long long manille_down_to[] = MANILLE_BY_CARD(MANILLE_DOWN_TO);
    static const unsigned long long manille_from[] = MANILLE_BY_CARD(MANILLE_FROM);
    static const unsigned long long manille_bits[] = MANILLE_BY_CARD(MANILLE_BIT);
    #ifdef _WIN64
    #include <intrin.h>
    static inline int manille_first(unsigned long long cards) {
        unsigned long place;
        _BitScanForward64(&place, cards);
        return (int)place;
    }
    static inline int manille_last(unsigned long long cards) {
        unsigned long place;
        _BitScanReverse64(&place, cards);
        return (int)place;
    }
    #else
    #define manille_first(cards) __builtin_ctzll(cards)
    #define manille_last(cards) (63 ^ __builtin_clzll(cards))
    #endif
    #ifdef __BMI2__
    #include <immintrin.h>
    #define MANILLE_CAN_MOVE_BITS 1
    #define manille_moved(cards, from, to) _pdep_u64(_pext_u64(cards, from), to)
    #else
    #define MANILLE_CAN_MOVE_BITS 0
    #define manille_moved(cards, from, to) ((void)(from), (void)(to), cards)
    #endif
    """
    const Cards SUIT_TOPS "MANILLE_SUIT_TOPS"
    const Cards* SUITS "manille_suits"
    const Cards* DOWN_TO "manille_down_to"
    const Cards* FROM "manille_from"
    const Cards* BITS "manille_bits"
    # Both are undefined on the empty set.
    int first "manille_first"(Cards cards) noexcept nogil
    int last "manille_last"(Cards cards) noexcept nogil
    # In the build for x86-64-v3 alone: the cards at one set of places, moved in order to another.
    const bint CAN_MOVE_BITS "MANILLE_CAN_MOVE_BITS"
    Cards moved "manille_moved"(Cards cards, Cards places, Cards to) noexcept nogil

cdef enum:
    SUIT_BITS = 0xFFF  # twelve ranks at most, so suits never touch
    NO_CARD = 63


cdef inline Cards bit(int card) noexcept nogil:
    return BITS[card]


cdef inline Cards stronger_than(int card) noexcept nogil:
    """Every bit below the card's: mask it with the suits that can win the trick."""
    return bit(card) - 1


cdef inline int top_of(int card) noexcept nogil:
    """The first bit of the card's suit."""
    return card & 48


cdef inline Cards suit_of(int card) noexcept nogil:
    return SUITS[card]


cdef inline int holding(Cards cards, int top) noexcept nogil:
    return (cards >> top) & SUIT_BITS


cdef inline Cards when(bint condition, Cards cards) noexcept nogil:
    """The cards or none, without a branch: most conditions here cannot be predicted."""
    return cards & -<Cards>condition


cdef inline Cards either(Cards preferred, Cards fallback) noexcept nogil:
    return preferred | when(preferred == 0, fallback)


cdef inline Cards down_to(int card) noexcept nogil:
    """The card and the stronger ones of its suit."""
    return DOWN_TO[card]


cdef inline Cards from_down(int card) noexcept nogil:
    """The card and the weaker ones of its suit."""
    return FROM[card]


cdef inline Cards fill_upwards(Cards cards) noexcept nogil:
    """The cards, and every stronger one of their suits."""
    cdef Cards inside = SUIT_TOPS * SUIT_BITS
    cards |= (cards >> 1) & inside
    cards |= (cards >> 2) & inside
    cards |= (cards >> 4) & inside
    return cards | ((cards >> 8) & (SUIT_TOPS * 0xF))


cdef inline Cards weakest_of_each_suit(Cards cards) noexcept nogil:
    return cards & ~(fill_upwards(cards) >> 1)


cdef inline bint is_top_set(Cards cards) noexcept nogil:
    return cards == fill_upwards(cards)
