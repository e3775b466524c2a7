"""What the search knows: the rules, and the position at the start of a trick.

Cards go by *relative* rank: after each trick the gaps are closed, so bit 0 of a suit is
the best card still in play. Trump, if any, is suit 0; of the cards that can win a trick,
the lowest bit therefore wins. Seats count from the trick's leader.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from .bits cimport (
    CAN_MOVE_BITS,
    NO_CARD,
    SUIT_TOPS,
    Cards,
    bit,
    either,
    fill_upwards,
    first,
    from_down,
    holding,
    last,
    moved,
    suit_of,
)
from .contracts cimport require

cdef enum:
    BLANK = 5  # the grade of a card worth nothing; counting cards are graded 0 to 4
    MAX_TRICKS = 12


cdef struct Rules:
    Cards trumps  # suit 0, or nothing
    bint must_win
    bint beat_partner
    bint must_undertrump
    bint undertrump_ban
    bint seven_rule
    bint obligada
    bint second_hand_counts
    bint narrows  # whether any rule of play comes after the duty to win
    bint ranks_bind  # whether any rule of play compares ranks
    int trick_points
    bint tries_cashing
    int worth[BLANK + 1]  # by grade
    # A suit's *counting set* has a bit for each of its counting cards still in play.
    uint8_t grades[32][16]  # [counting set][relative rank]
    int top_worth[32][16]  # [counting set][n]: the points of the suit's n best cards
    uint8_t packed[32]  # [counting set]: its cards by relative rank
    uint8_t among[32][32]  # [counting set][relative ranks]: those of its cards
    uint8_t sizes[4096]  # [holding]: its number of cards


cdef struct Trick:
    Cards live
    Cards odd  # the cards of seats 1 and 3
    Cards late  # the cards of seats 2 and 3
    uint64_t lengths  # 16 bits a seat, 4 bits a suit
    Cards barred  # the sevens that may not be thrown yet
    uint32_t counting  # the four counting sets, a byte each
    int total  # the points still to be won, this trick's included
    int tricks_left
    int leader  # round the real table, for the history of good leads
    # Set by `unpack`, only for a trick that has to be searched.
    Cards hands[4]
    Cards counted  # the counting cards
    uint8_t grades[64]
    # For move ordering. By suit, with bit 8 set for trumps:
    int shapes[4]  # each seat's length, up to three, in two bits
    int tops[4]  # the owners of the four best cards
    int urgency
    # Set as the trick is played.
    int played[4]
    Cards followers  # the suit led
    Cards contenders  # the suit led and trumps


cdef struct Gaps:
    # How the ranks change when a trick is taken away.
    Cards staying
    Cards live  # the same cards, with the gaps closed
    # Without `CAN_MOVE_BITS`: the ranks that move up into each gap. The weakest gap comes first,
    # so that the others keep their places.
    Cards shifted[4]


cdef inline int take_rules(Rules* target, rules) except -1:
    """The rules of play and the points, from `EngineRules`."""
    cdef int grade
    target.must_win = rules.must_win
    target.beat_partner = rules.beat_partner
    target.must_undertrump = rules.must_undertrump
    target.undertrump_ban = rules.undertrump_ban
    target.seven_rule = rules.seven_rule
    target.obligada = rules.obligada
    target.second_hand_counts = rules.second_hand_counts
    target.narrows = (
        target.must_undertrump or target.undertrump_ban or target.seven_rule or target.obligada
    )
    target.ranks_bind = (
        target.must_win or target.must_undertrump or target.undertrump_ban or target.obligada
    )
    target.trick_points = rules.trick_points
    for grade in range(BLANK):
        target.worth[grade] = rules.card_points[grade]
    return 0


cdef inline int counting_set(const Trick* trick, int suit) noexcept nogil:
    return (trick.counting >> (8 * suit)) & 31


cdef inline int worth(const Rules* rules, const Trick* trick, int card) noexcept nogil:
    return rules.worth[trick.grades[card]]


cdef inline int length(const Rules* rules, Cards cards, int top) noexcept nogil:
    return rules.sizes[holding(cards, top)]


cdef inline int held(const Trick* trick, int seat, int suit) noexcept nogil:
    return (trick.lengths >> (16 * seat + 4 * suit)) & 15


cdef inline int best_try(const Rules* rules, Cards hand, Cards suit) noexcept nogil:
    """The strongest card that a hand can put up when this suit is led."""
    return first(either(hand & suit, hand & rules.trumps) | bit(NO_CARD))


cdef inline Cards counting_cards(const Rules* rules, uint32_t counting) noexcept nogil:
    cdef Cards cards = 0
    cdef int suit
    for suit in range(4):
        cards |= <Cards>rules.packed[(counting >> (8 * suit)) & 31] << (16 * suit)
    return cards


cdef inline void unpack(const Rules* rules, Trick* trick) noexcept nogil:
    cdef uint64_t nibbles = SUIT_TOPS * 0x1111
    cdef uint64_t over_three = ((trick.lengths >> 2) | (trick.lengths >> 3)) & nibbles
    cdef uint64_t capped = trick.lengths | (3 * over_three)
    cdef uint64_t gather = bit(56) | bit(42) | bit(28) | bit(14)  # four seats into the top byte
    cdef uint64_t tops = (trick.odd & (15 * SUIT_TOPS)) | (trick.late & (15 * SUIT_TOPS)) << 4
    cdef int suit
    trick.hands[0] = trick.live & ~(trick.odd | trick.late)
    trick.hands[1] = trick.odd & ~trick.late
    trick.hands[2] = trick.late & ~trick.odd
    trick.hands[3] = trick.odd & trick.late
    trick.counted = counting_cards(rules, trick.counting)
    for suit in range(4):
        memcpy(&trick.grades[16 * suit], rules.grades[counting_set(trick, suit)], 16)
        trick.shapes[suit] = (((capped >> (4 * suit)) & (3 * SUIT_TOPS)) * gather) >> 56
        trick.tops[suit] = (tops >> (16 * suit)) & 255
    trick.shapes[0] |= rules.trumps & 256
    trick.tops[0] |= rules.trumps & 256


cdef inline void lead_suit(const Rules* rules, Trick* trick, int card) noexcept nogil:
    trick.followers = suit_of(card)
    trick.contenders = trick.followers | rules.trumps


cdef inline Cards on_table(const Trick* trick) noexcept nogil:
    return (
        bit(trick.played[0]) | bit(trick.played[1])
        | bit(trick.played[2]) | bit(trick.played[3])
    )


cdef inline int owner(const Trick* trick, int card) noexcept nogil:
    return ((trick.odd >> card) & 1) | (((trick.late >> card) & 1) << 1)


cdef inline Cards closed_up(Cards cards, const Gaps* gaps) noexcept nogil:
    """The cards that stay, as the next trick ranks them."""
    cdef int index
    if CAN_MOVE_BITS:
        return moved(cards, gaps.staying, gaps.live)
    for index in range(4):
        cards ^= (cards ^ (cards >> 1)) & gaps.shifted[index]
    return cards


cdef inline Cards opened_up(Cards tops, const Gaps* gaps) noexcept nogil:
    """The top cards of each suit in the next trick, as this trick ranks them."""
    cdef int index
    if CAN_MOVE_BITS:
        return fill_upwards(moved(tops, gaps.live, gaps.staying))
    for index in range(3, -1, -1):
        tops |= (tops & gaps.shifted[index]) << 1
    return tops


cdef inline void advance(
    const Trick* trick, int winner, Trick* following, Gaps* gaps
) noexcept nogil:
    """Lay out the next trick as its leader sees it, all but its `total`."""
    cdef Cards gone = on_table(trick)
    cdef uint64_t lengths = trick.lengths
    cdef uint32_t counting = trick.counting
    cdef int index, card
    require(gone & ~trick.live == 0 and trick.tricks_left > 1, "a trick is left to play")
    following.barred = trick.barred & ~(gone | trick.followers)
    gaps.staying, gaps.live = trick.live ^ gone, trick.live
    for index in range(4):
        card = trick.played[index]
        lengths -= bit(16 * index + 4 * (card >> 4))
        counting &= ~(<uint32_t>1 << (trick.grades[card] + 8 * (card >> 4)))
        gaps.live &= (gaps.live >> 1) | ~suit_of(card)
        if not CAN_MOVE_BITS:
            gaps.shifted[index] = from_down(last(gone))
            gone ^= bit(last(gone))
    cdef Cards partner = trick.hands[(winner + 2) & 3], fourth = trick.hands[(winner + 3) & 3]
    following.live = gaps.live
    following.odd = closed_up(trick.hands[(winner + 1) & 3] | fourth, gaps)
    following.late = closed_up(partner | fourth, gaps)
    following.lengths = (lengths >> (16 * winner)) | (lengths << (-16 * winner & 63))
    following.counting = counting
    following.tricks_left = trick.tricks_left - 1
    following.leader = (trick.leader + winner) & 3
