"""What the search knows: the rules, and the position at the start of a trick.

Cards go by *relative* rank: after each trick the gaps are closed, so bit 0 of a suit is
the best card still in play. Trump, if any, is suit 0; of the cards that can win a trick,
the lowest bit therefore wins. Seats count from the trick's leader.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from .bits cimport (
    NO_CARD,
    SUIT_TOPS,
    Cards,
    Gaps,
    bit,
    closed_up,
    count,
    either,
    first,
    first_few,
    has,
    stronger_than,
    suit_number,
    suit_of,
)
from .contracts cimport require
from .places cimport Places, after_trick, place_at, seen_from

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
    bint cards_score  # if none does, all work on places is left out
    int worth[BLANK + 1]  # by grade
    int steps[BLANK]  # by grade: how much more it is worth than the next
    # A suit's *counting set* has a bit for each of its counting cards still in play.
    uint8_t grades[32][16]  # [counting set][relative rank]
    int top_worth[32][16]  # [counting set][n]: the points of the suit's n best cards
    uint8_t packed[32]  # [counting set]: its cards by relative rank


cdef struct Ghosts:
    # For the game with phantoms: see `phantoms.pxd`.
    int sides  # a bit for each side whose players are ghosts
    uint64_t sizes  # 16 bits a seat: the cards in its hand
    uint64_t dues  # the same for its phantoms in the other side's tricks
    Cards thrown  # found in this trick to have been phantoms
    Cards paid  # those of them that the other side took


cdef struct Trick:
    Cards live
    Cards odd  # the cards of seats 1 and 3
    Cards late  # the cards of seats 2 and 3
    uint64_t lengths  # 16 bits a seat, 4 bits a suit
    Cards barred  # the sevens that may not be thrown yet
    Places planes[BLANK]  # by grade: the places of the cards that are as rich, or richer
    uint32_t counting  # the four counting sets, a byte each
    int total  # the points still to be won, this trick's included
    int tricks_left
    int leader  # round the real table, for the history of good leads
    int favourite  # the side that is expected to be the prover, for the order of moves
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
    Ghosts ghosts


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
    for grade in range(BLANK):
        target.steps[grade] = target.worth[grade] - target.worth[grade + 1]
    target.cards_score = target.worth[0] > 0
    return 0


cdef inline int side_of(int seat) noexcept nogil:
    """0 for the leader's."""
    return seat & 1


cdef inline int seat_after(int seat, int turns) noexcept nogil:
    return (seat + turns) & 3


cdef inline bint are_opponents(int seat, int other) noexcept nogil:
    return side_of(seat ^ other)


cdef inline int need_of_others(const Trick* trick, int need) noexcept nogil:
    """The points with which one side keeps the other from its need."""
    return trick.total - need + 1


cdef inline int counting_set(const Trick* trick, int suit) noexcept nogil:
    return (trick.counting >> (8 * suit)) & 31


cdef inline int worth(const Rules* rules, const Trick* trick, int card) noexcept nogil:
    return rules.worth[trick.grades[card]]


cdef inline Places place_of(const Trick* trick, int seat, int card) noexcept nogil:
    return place_at(seat, count(trick.hands[seat] & stronger_than(card)))


cdef inline Places scoring_places(const Trick* trick) noexcept nogil:
    return trick.planes[BLANK - 1]


cdef inline int worth_at(const Rules* rules, const Trick* trick, Places places) noexcept nogil:
    cdef int grade, points = 0
    for grade in range(BLANK):
        points += rules.steps[grade] * count(trick.planes[grade] & places)
    return points


cdef inline Places richest(const Trick* trick, Places places, int number) noexcept nogil:
    """So many of the places, or fewer if the rest have blanks."""
    cdef Places more, taken = 0
    cdef int grade
    for grade in range(BLANK):
        more = first_few(trick.planes[grade] & places & ~taken, number)
        taken |= more
        number -= count(more)
    return taken


cdef inline Cards cards_of(const Trick* trick, int seat) noexcept nogil:
    cdef Cards side = trick.odd if side_of(seat) else trick.live & ~trick.odd
    return side & (trick.late if seat >= 2 else ~trick.late)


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
    cdef int seat, suit
    for seat in range(4):
        trick.hands[seat] = cards_of(trick, seat)
    trick.counted = counting_cards(rules, trick.counting)
    for suit in range(4):
        memcpy(&trick.grades[16 * suit], rules.grades[counting_set(trick, suit)], 16)
        trick.shapes[suit] = (((capped >> (4 * suit)) & (3 * SUIT_TOPS)) * gather) >> 56
        trick.tops[suit] = (tops >> (16 * suit)) & 255
    trick.shapes[0] |= rules.trumps & 256
    trick.tops[0] |= rules.trumps & 256


cdef inline void lead_card(const Rules* rules, Trick* trick, int card) noexcept nogil:
    trick.played[0] = card
    trick.followers = suit_of(card)
    trick.contenders = trick.followers | rules.trumps


cdef inline Cards on_table(const Trick* trick) noexcept nogil:
    return (
        bit(trick.played[0]) | bit(trick.played[1])
        | bit(trick.played[2]) | bit(trick.played[3])
    )


cdef inline int best_after(const Trick* trick, int best, int card) noexcept nogil:
    """The card that holds the trick once `card` has joined it."""
    return first(bit(best) | (bit(card) & trick.contenders))


cdef inline int owner(const Trick* trick, int card) noexcept nogil:
    return has(trick.odd, card) | (has(trick.late, card) << 1)


cdef inline int points_on_table(const Rules* rules, const Trick* trick) noexcept nogil:
    """Of a full trick."""
    cdef int seat, points = rules.trick_points
    for seat in range(4):
        points += worth(rules, trick, trick.played[seat])
    return points


cdef inline Places places_on_table(const Trick* trick) noexcept nogil:
    """Of a full trick."""
    cdef Places places = 0
    cdef int seat
    for seat in range(4):
        places |= place_of(trick, seat, trick.played[seat])
    return places


cdef inline void begin_next(const Trick* trick, Trick* following) noexcept nogil:
    """The first step to the next trick. Then `take_away` each card, and `pass_lead`."""
    following.live = trick.live
    following.lengths = trick.lengths
    following.counting = trick.counting


cdef inline void take_away(
    const Trick* trick, int seat, int card, Trick* following
) noexcept nogil:
    cdef int suit = suit_number(card)
    following.live &= (following.live >> 1) | ~suit_of(card)
    following.lengths -= bit(16 * seat + 4 * suit)
    following.counting &= ~(<uint32_t>1 << (trick.grades[card] + 8 * suit))


cdef inline Gaps pass_lead(
    const Trick* trick, Cards gone, int winner, Trick* following
) noexcept nogil:
    """Give the gaps in the ranks. The next trick then lacks only its `total` and `planes`."""
    cdef Gaps gaps = Gaps(gone, trick.live ^ gone, following.live)
    cdef Cards partner = trick.hands[(winner + 2) & 3], fourth = trick.hands[(winner + 3) & 3]
    following.odd = closed_up(trick.hands[(winner + 1) & 3] | fourth, gaps)
    following.late = closed_up(partner | fourth, gaps)
    following.lengths = seen_from(following.lengths, winner)
    following.barred = trick.barred & ~(gone | trick.followers)
    following.tricks_left = trick.tricks_left - 1
    following.leader = (trick.leader + winner) & 3
    following.favourite = side_of(trick.favourite ^ winner)
    return gaps


cdef inline Gaps advance(
    const Rules* rules, const Trick* trick, int winner, Places played, Trick* following
) noexcept nogil:
    """Lay out the trick after a full one as its leader sees it, all but its `total`."""
    cdef int seat, grade
    require(on_table(trick) & ~trick.live == 0 and trick.tricks_left > 1, "a trick is left to play")
    begin_next(trick, following)
    for seat in range(4):
        take_away(trick, seat, trick.played[seat], following)
    if rules.cards_score:
        for grade in range(BLANK):
            following.planes[grade] = seen_from(after_trick(trick.planes[grade], played), winner)
    else:
        memset(following.planes, 0, sizeof(following.planes))
    return pass_lead(trick, on_table(trick), winner, following)
