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
    #if defined(__POPCNT__) || (defined(__GNUC__) && !defined(__x86_64__))
    #define MANILLE_CAN_COUNT_BITS 1
    #define manille_count(cards) __builtin_popcountll(cards)
    #else
    #define MANILLE_CAN_COUNT_BITS 0
    #define manille_count(cards) ((void)(cards), 0)
    #endif
    #ifdef __BMI2__
    #include <immintrin.h>
    #define MANILLE_CAN_MOVE_BITS 1
    #define manille_gathered _pext_u64
    #define manille_spread _pdep_u64
    #else
    #define MANILLE_CAN_MOVE_BITS 0
    #define manille_gathered(cards, among) ((void)(among), cards)
    #define manille_spread(cards, among) ((void)(among), cards)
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
    const bint CAN_COUNT_BITS "MANILLE_CAN_COUNT_BITS"
    int count_in_one_step "manille_count"(Cards cards) noexcept nogil
    # In the build for x86-64-v3 alone: the bits at `among` packed into the lowest, and back.
    const bint CAN_MOVE_BITS "MANILLE_CAN_MOVE_BITS"
    Cards gathered "manille_gathered"(Cards cards, Cards among) noexcept nogil
    Cards spread "manille_spread"(Cards cards, Cards among) noexcept nogil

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


cdef inline int suit_number(int card) noexcept nogil:
    return card >> 4


cdef inline Cards suit_of(int card) noexcept nogil:
    return SUITS[card]


cdef inline int holding(Cards cards, int top) noexcept nogil:
    return (cards >> top) & SUIT_BITS


cdef inline int count(Cards cards) noexcept nogil:
    if CAN_COUNT_BITS:
        return count_in_one_step(cards)
    # Add neighbouring bits, then pairs, then nibbles, and then all bytes into the highest.
    cards -= (cards >> 1) & 0x5555555555555555ULL
    cards = (cards & 0x3333333333333333ULL) + ((cards >> 2) & 0x3333333333333333ULL)
    cards = (cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return (cards * 0x0101010101010101ULL) >> 56


cdef inline bint has(Cards cards, int card) noexcept nogil:
    return (cards >> card) & 1


cdef inline Cards without_first(Cards cards) noexcept nogil:
    return cards & (cards - 1)


cdef inline bint has_several(Cards cards) noexcept nogil:
    return without_first(cards) != 0


cdef inline Cards first_few(Cards cards, int number) noexcept nogil:
    """So many of the lowest bits, or all if there are fewer."""
    cdef Cards others = cards
    if CAN_MOVE_BITS:
        return spread(stronger_than(number), cards)
    while others and number:
        others = without_first(others)
        number -= 1
    return cards ^ others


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


cdef struct Gaps:
    # What some cards leave when they go: in each 16 bits, those above them move down.
    Cards gone
    Cards staying
    Cards packed  # where those that stay end up


cdef inline Cards closed_up(Cards cards, Gaps gaps) noexcept nogil:
    cdef Cards gone = gaps.gone
    if CAN_MOVE_BITS:
        return spread(gathered(cards, gaps.staying), gaps.packed)
    while gone:  # the last gap comes first, so that the others stay where they are
        cards ^= (cards ^ (cards >> 1)) & from_down(last(gone))
        gone ^= bit(last(gone))
    return cards


cdef inline Cards opened_up(Cards cards, Gaps gaps) noexcept nogil:
    """The reverse of `closed_up`."""
    cdef Cards gone = gaps.gone
    if CAN_MOVE_BITS:
        return spread(gathered(cards, gaps.packed), gaps.staying)
    while gone:
        cards += cards & from_down(first(gone))  # adding bits to themselves moves them up
        gone = without_first(gone)
    return cards
