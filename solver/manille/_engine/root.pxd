"""The position that a search starts from, with real cards turned into relative ranks."""

from libc.string cimport memset

from .bits cimport (
    NO_CARD,
    SUIT_BITS,
    SUIT_TOPS,
    Cards,
    bit,
    count,
    first,
    has,
    suit_of,
    without_first,
)
from .moves cimport legal_replies, links
from .state cimport BLANK, Rules, Trick, best_after, lead_card, owner, place_of, unpack


cdef struct ActualTrick:
    # A trick in play, by real suit and rank.
    Cards hands[4]
    int played[3]
    int played_count
    int barred_suits
    int leader


cdef struct Root:
    Trick trick
    int seat  # on turn
    int best_card
    bint is_first  # so that its bounds are kept
    int names[64]  # the real card at each relative rank


cdef inline void fill_lookups(Rules* rules) noexcept nogil:
    """Those by counting set, once the worths are known."""
    cdef int cards, grade, rank
    memset(rules.grades, BLANK, sizeof(rules.grades))
    for cards in range(32):
        rank = 0
        for grade in range(BLANK):
            if has(cards, grade):
                rules.grades[cards][rank] = grade
                rank += 1
        rules.packed[cards] = bit(rank) - 1
        for rank in range(15):
            rules.top_worth[cards][rank + 1] = (
                rules.top_worth[cards][rank] + rules.worth[rules.grades[cards][rank]]
            )


cdef inline bint is_playable(const ActualTrick* actual) noexcept nogil:
    """What the search's memory safety rests on: four equal, separate hands."""
    cdef Cards taken = ~(SUIT_TOPS * SUIT_BITS)
    cdef int seat, card, size = count(actual.hands[0])
    if size == 0 or actual.played_count > 3:
        return False
    for seat in range(4):
        if actual.hands[seat] & taken or count(actual.hands[seat]) != size:
            return False
        taken |= actual.hands[seat]
    for seat in range(actual.played_count):
        card = actual.played[seat]
        if not 0 <= card < 64 or not actual.hands[seat] & bit(card):
            return False
    return True


cdef inline void fill_planes(Trick* trick) noexcept nogil:
    cdef Cards cards = trick.counted
    cdef int card, grade
    while cards:
        card = first(cards)
        cards = without_first(cards)
        for grade in range(trick.grades[card], BLANK):
            trick.planes[grade] |= place_of(trick, owner(trick, card), card)


cdef inline void add_card(const Rules* rules, Root* root, int card) noexcept nogil:
    """The player on turn plays it."""
    if root.seat == 0:
        lead_card(rules, &root.trick, card)
        root.best_card = card
    else:
        root.trick.played[root.seat] = card
        root.best_card = best_after(&root.trick, root.best_card, card)
    root.seat += 1


cdef inline void set_up(
    const Rules* rules, const ActualTrick* actual, int trump, int counting_ranks, Root* root
) noexcept nogil:
    cdef Trick* trick = &root.trick
    cdef Cards odd = actual.hands[1] | actual.hands[3]
    cdef Cards late = actual.hands[2] | actual.hands[3]
    cdef Cards live = actual.hands[0] | odd | late
    cdef Cards suited
    cdef int order, suit, real, card, seat
    cdef int relative[64]
    memset(trick, 0, sizeof(Trick))
    trick.leader = actual.leader & 3
    trick.tricks_left = count(actual.hands[0])
    trick.total = trick.tricks_left * rules.trick_points
    for order in range(4):
        suit = (order + trump) & 3
        card = 16 * order
        suited = live & suit_of(16 * suit)
        if actual.barred_suits >> suit & 1 and suited & bit(16 * suit):
            trick.barred |= bit(card) & ~rules.trumps
        while suited:
            real = first(suited)
            suited = without_first(suited)
            root.names[card] = real
            relative[real] = card
            trick.live |= bit(card)
            trick.odd |= (odd >> real & 1) << card
            trick.late |= (late >> real & 1) << card
            trick.lengths += bit(16 * owner(trick, card) + 4 * order)
            if real & 15 < counting_ranks:
                trick.counting |= 1 << (8 * order + (real & 15))
                trick.total += rules.worth[real & 15]
            card += 1
    unpack(rules, trick)
    if rules.cards_score:
        fill_planes(trick)
    root.seat, root.best_card = 0, NO_CARD
    for seat in range(actual.played_count):
        add_card(rules, root, relative[actual.played[seat]])


cdef inline Cards legal_at(const Rules* rules, const Root* root) noexcept nogil:
    if root.seat == 0:
        return root.trick.hands[0]
    return legal_replies(rules, &root.trick, root.seat, root.best_card)


cdef inline Cards equal_to_previous(const Rules* rules, const Root* root) noexcept nogil:
    """Neighbouring blanks are equals."""
    return (links(rules, &root.trick, legal_at(rules, root)) & ~root.trick.counted) << 1
