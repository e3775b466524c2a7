"""The position that a search starts from, with real cards turned into relative ranks."""

from libc.string cimport memset

from .bits cimport SUIT_BITS, SUIT_TOPS, Cards, bit, first, holding, suit_of
from .moves cimport legal_replies, links
from .state cimport BLANK, Rules, Trick, lead_suit, owner, unpack
from .table cimport Table


cdef struct Layout:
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


cdef inline void fill_fixed_lookups(Rules* rules) noexcept nogil:
    cdef int cards, grade, rank, ranks
    for cards in range(1, 4096):
        rules.sizes[cards] = rules.sizes[cards >> 1] + (cards & 1)
    memset(rules.grades, BLANK, sizeof(rules.grades))
    for cards in range(32):
        rank = 0
        for grade in range(BLANK):
            if cards >> grade & 1:
                rules.grades[cards][rank] = grade
                for ranks in range(32):
                    rules.among[cards][ranks] |= (ranks >> rank & 1) << grade
                rank += 1
        rules.packed[cards] = bit(rank) - 1


cdef inline void fill_worth_lookups(Rules* rules, Table* table) noexcept nogil:
    cdef int recorded, ours, rank, then, now
    for ours in range(32):
        for rank in range(15):
            rules.top_worth[ours][rank + 1] = (
                rules.top_worth[ours][rank] + rules.worth[rules.grades[ours][rank]]
            )
        for recorded in range(32):
            table.shortfall[recorded][ours] = 0
            for rank in range(BLANK):
                then = rules.worth[rules.grades[recorded][rank]]
                now = rules.worth[rules.grades[ours][rank]]
                table.shortfall[recorded][ours] += max(then - now, 0)


cdef inline int count_cards(const Rules* rules, Cards cards) noexcept nogil:
    cdef int top, count = 0
    for top in range(0, 64, 16):
        count += rules.sizes[holding(cards, top)]
    return count


cdef inline bint is_playable(const Rules* rules, const Layout* layout) noexcept nogil:
    """What the search's memory safety rests on: four equal, separate hands."""
    cdef Cards taken = ~(SUIT_TOPS * SUIT_BITS)
    cdef int seat, card, size = count_cards(rules, layout.hands[0])
    if size == 0 or layout.played_count > 3:
        return False
    for seat in range(4):
        if layout.hands[seat] & taken or count_cards(rules, layout.hands[seat]) != size:
            return False
        taken |= layout.hands[seat]
    for seat in range(layout.played_count):
        card = layout.played[seat]
        if not 0 <= card < 64 or not layout.hands[seat] & bit(card):
            return False
    return True


cdef inline void set_up(
    const Rules* rules, const Layout* layout, int trump, int counting_ranks, Root* root
) noexcept nogil:
    cdef Trick* trick = &root.trick
    cdef Cards odd = layout.hands[1] | layout.hands[3]
    cdef Cards late = layout.hands[2] | layout.hands[3]
    cdef Cards live = layout.hands[0] | odd | late
    cdef Cards suited
    cdef int place, suit, real, card, seat
    cdef int places[64]
    memset(trick, 0, sizeof(Trick))
    trick.leader = layout.leader & 3
    trick.tricks_left = count_cards(rules, layout.hands[0])
    trick.total = trick.tricks_left * rules.trick_points
    for place in range(4):
        suit = (place + trump) & 3
        card = 16 * place
        suited = live & suit_of(16 * suit)
        if layout.barred_suits >> suit & 1 and suited & bit(16 * suit):
            trick.barred |= bit(card) & ~rules.trumps
        while suited:
            real = first(suited)
            suited &= suited - 1
            root.names[card] = real
            places[real] = card
            trick.live |= bit(card)
            trick.odd |= (odd >> real & 1) << card
            trick.late |= (late >> real & 1) << card
            trick.lengths += bit(16 * owner(trick, card) + 4 * place)
            if real & 15 < counting_ranks:
                trick.counting |= 1 << (8 * place + (real & 15))
                trick.total += rules.worth[real & 15]
            card += 1
    unpack(rules, trick)
    root.seat = layout.played_count
    for seat in range(root.seat):
        card = trick.played[seat] = places[layout.played[seat]]
        if seat == 0:
            lead_suit(rules, trick, card)
            root.best_card = card
        elif trick.contenders & bit(card):
            root.best_card = min(root.best_card, card)


cdef inline Cards legal_at(const Rules* rules, const Root* root) noexcept nogil:
    if root.seat == 0:
        return root.trick.hands[0]
    return legal_replies(rules, &root.trick, root.seat, root.best_card)


cdef inline Cards equal_to_previous(const Rules* rules, const Root* root) noexcept nogil:
    """Neighbouring blanks are equals."""
    return (links(rules, &root.trick, legal_at(rules, root)) & ~root.trick.counted) << 1
