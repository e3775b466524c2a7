"""Which card to try first: fitted weights, corrected by what has worked in this search.

Order decides only how soon a search ends, never its value.
"""

from libc.stdint cimport int8_t, int16_t, uint64_t
from libc.string cimport memset

from .bits cimport (
    NO_CARD,
    SUIT_TOPS,
    Cards,
    bit,
    first,
    has,
    has_several,
    last,
    suit_number,
    suit_of,
    top_of,
    without_first,
)
from .contracts cimport require
from .features cimport (
    LEAD_FEATURES,
    REPLY_FEATURES,
    SuitView,
    describe_lead,
    describe_reply,
    kind_of,
    view_suit,
)
from .laboratory cimport FITTED_ORDER, LEARNING, UNRATED_TURNS, uses
from .moves cimport Fates, partner_holds, undominated
from .state cimport MAX_TRICKS, Rules, Trick, are_opponents

cdef enum:
    WEIGHT_SCALE = 8
    HISTORY_LIMIT = 768
    PLAN_LIMIT = 1200
    PLANS = 4096
    MEMORY_LIMIT = 600
    MEMORIES = 1 << 16
    MEMORY_TRICKS = 6  # with fewer, looking a memory up costs more than it saves
    UNRATED_TRICKS = 5  # with no more, the same goes for rating cards that should all fail


cdef struct Ordering:
    const int8_t* weights
    # [real seat][suit led, or 4 for a lead][suit, grade, and whether the player's lowest]
    int16_t history[4][5][64]
    # Which suit to lead: [hash of the leader and the lengths of that side's hands][suit]
    int16_t plans[PLANS][4]
    int last_plan  # in use: one less than a power of two
    # How a kind of card has done in a like turn, by hash: see `suit_memory` and `hand_memory`.
    int16_t memories[MEMORIES + 64]
    int last_memory


cdef struct Leads:
    Cards worthwhile
    int count
    int rated[MAX_TRICKS]  # the best last


cdef inline int16_t* history_of(
    Ordering* ordering, const Trick* trick, int seat, int card
) noexcept nogil:
    cdef int led = suit_number(trick.played[0]) if seat else 4
    cdef int kind = top_of(card) + kind_of(trick, seat, card)
    return &ordering.history[(trick.leader + seat) & 3][led][kind]


cdef inline int16_t* plan_of(Ordering* ordering, const Trick* trick) noexcept nogil:
    cdef uint64_t shapes = (trick.lengths & 0x0000FFFF0000FFFFULL) | trick.leader << 16
    return ordering.plans[(shapes * 0x9E3779B97F4A7C15ULL) >> 52 & ordering.last_plan]


cdef inline int16_t* memory_at(
    Ordering* ordering, const Trick* trick, int seat, int best, uint64_t key
) noexcept nogil:
    """The first of 64 memories, for this key and the part that the player has in the trick."""
    cdef bint follows = seat != 0 and trick.hands[seat] & trick.followers != 0
    cdef uint64_t part = (
        (trick.leader + seat) & 3 | (seat == 0) << 2 | follows << 3
        | partner_holds(trick, seat, best) << 4
    )
    cdef uint64_t mixed = (key | part << 24) * 0x9E3779B97F4A7C15ULL
    return &ordering.memories[mixed >> 48 & ordering.last_memory]


cdef inline int16_t* suit_memory(
    Ordering* ordering, const Trick* trick, int seat, int best, int card
) noexcept nogil:
    """By the four lengths of the card's suit."""
    cdef uint64_t lengths = trick.lengths >> (top_of(card) >> 2) & (15 * SUIT_TOPS)
    cdef uint64_t key = lengths | top_of(card) | seat << 6 | bit(40)
    return memory_at(ordering, trick, seat, best, key) + kind_of(trick, seat, card)


cdef inline int16_t* hand_memory(
    Ordering* ordering, const Trick* trick, int seat, int best, int card
) noexcept nogil:
    """By the four lengths of the player's own hand."""
    cdef uint64_t key = trick.lengths >> (16 * seat) & 0xFFFF
    return memory_at(ordering, trick, seat, best, key) + top_of(card) + kind_of(trick, seat, card)


cdef inline void forget_history(Ordering* ordering, uint64_t last_place) noexcept nogil:
    """A small table gets few plans and memories: clearing all would slow a short ending."""
    ordering.last_plan = last_place & (PLANS - 1)
    ordering.last_memory = (4 * last_place + 3) & (MEMORIES - 1)
    memset(ordering.plans, 0, (ordering.last_plan + 1) * sizeof(ordering.plans[0]))
    memset(ordering.memories, 0, (ordering.last_memory + 64) * sizeof(int16_t))
    memset(ordering.history, 0, sizeof(ordering.history))


cdef inline int learnt_score(
    Ordering* ordering, const Trick* trick, int seat, int best, int card
) noexcept nogil:
    cdef int score = history_of(ordering, trick, seat, card)[0]
    if trick.tricks_left >= MEMORY_TRICKS:
        score += suit_memory(ordering, trick, seat, best, card)[0]
        score += hand_memory(ordering, trick, seat, best, card)[0]
    return score


cdef inline int rating(
    Ordering* ordering, const Trick* trick, int seat, int best, int card, const int* features
) noexcept nogil:
    """64 times the card's score, plus the card."""
    cdef int index, fitted = 0
    if uses(FITTED_ORDER):
        for index in range(REPLY_FEATURES if seat else LEAD_FEATURES):
            fitted += ordering.weights[features[index]]
    return 64 * (WEIGHT_SCALE * fitted + learnt_score(ordering, trick, seat, best, card)) + card


cdef inline void add_lead(Leads* leads, int rated) noexcept nogil:
    cdef int index, other
    for index in range(leads.count):  # an insertion without branches
        other = leads.rated[index]
        leads.rated[index] = min(other, rated)
        rated = max(other, rated)
    leads.rated[leads.count] = rated
    leads.count += 1


cdef inline void rate_leads(
    Ordering* ordering, const Rules* rules, const Trick* trick, Leads* leads
) noexcept nogil:
    cdef int features[LEAD_FEATURES]
    cdef const int16_t* plan = plan_of(ordering, trick)
    cdef int card, rated
    cdef Cards suit, cards, unrated = trick.hands[0]
    cdef SuitView view
    leads.worthwhile, leads.count = 0, 0
    while unrated:
        suit = suit_of(first(unrated))
        view = view_suit(rules, trick, top_of(first(unrated)), features)
        cards = undominated(rules, trick, unrated & suit, view.fates)
        leads.worthwhile |= cards
        unrated &= ~suit
        while cards:
            card = first(cards)
            cards = without_first(cards)
            describe_lead(trick, &view, card, features)
            rated = rating(ordering, trick, 0, NO_CARD, card, features)
            add_lead(leads, rated + 64 * plan[suit_number(card)])


cdef inline int next_lead(Leads* leads, Cards unrefuted) noexcept nogil:
    """The best rated of these. A dominated card comes last, if no proof has covered it."""
    cdef int card
    if not unrefuted & leads.worthwhile:
        return last(unrefuted)
    while True:
        require(leads.count > 0, "a worthwhile lead has been rated")
        leads.count -= 1
        card = leads.rated[leads.count] & 63
        if has(unrefuted, card):
            return card


cdef inline int best_reply(
    Ordering* ordering, const Trick* trick, int seat, int best, Fates fates, Cards cards
) noexcept nogil:
    """No sorted list is kept: when the best reply fails, the others nearly always do too."""
    cdef int features[REPLY_FEATURES]
    cdef int card, top = -(1 << 30)
    if not has_several(cards):
        return first(cards)
    while cards:
        card = first(cards)
        cards = without_first(cards)
        describe_reply(trick, seat, best, fates, card, features)
        top = max(top, rating(ordering, trick, seat, best, card, features))
    return top & 63


cdef inline bint is_hopeless(const Trick* trick, int seat) noexcept nogil:
    """Whether all of a player's cards are expected to fail."""
    return are_opponents(trick.favourite, seat)


cdef inline bint is_unrated(const Trick* trick, int seat) noexcept nogil:
    return uses(UNRATED_TURNS) and trick.tricks_left <= UNRATED_TRICKS and is_hopeless(trick, seat)


cdef inline int covering_reply(const Trick* trick, Fates fates, Cards cards) noexcept nogil:
    """A card whose failure is likely to refute the rest of its suit."""
    cdef Cards rich = cards & fates.wins & trick.counted
    return first(rich) if rich else last(cards)


cdef inline int next_reply(
    Ordering* ordering, const Trick* trick, int seat, int best, Fates fates, Cards cards
) noexcept nogil:
    if is_unrated(trick, seat):
        return covering_reply(trick, fates, cards)
    return best_reply(ordering, trick, seat, best, fates, cards)


cdef inline void favour(int16_t* score, int limit, int rate) noexcept nogil:
    """Move a learnt score towards its limit, by `rate` 128ths of the way."""
    if uses(LEARNING):
        score[0] += (limit - score[0]) * rate >> 7


cdef inline void shun(int16_t* score, int limit, int rate) noexcept nogil:
    if uses(LEARNING):
        score[0] -= (limit + score[0]) * rate >> 7


cdef inline void learn_history(
    Ordering* ordering, const Trick* trick, int seat, int success, Cards failures
) noexcept nogil:
    """Favour a card that succeeded over those wrongly tried before it."""
    cdef int rate = 3 * trick.tricks_left
    favour(history_of(ordering, trick, seat, success), HISTORY_LIMIT, rate)
    while failures:
        shun(history_of(ordering, trick, seat, first(failures)), HISTORY_LIMIT, rate)
        failures = without_first(failures)


cdef inline void remember(
    Ordering* ordering, const Trick* trick, int seat, int best, int success, Cards failures
) noexcept nogil:
    """Favour a card a little when it succeeds, and shun it more when another had to."""
    favour(suit_memory(ordering, trick, seat, best, success), MEMORY_LIMIT, 16)
    favour(hand_memory(ordering, trick, seat, best, success), MEMORY_LIMIT, 16)
    while failures:
        shun(suit_memory(ordering, trick, seat, best, first(failures)), MEMORY_LIMIT, 64)
        shun(hand_memory(ordering, trick, seat, best, first(failures)), MEMORY_LIMIT, 64)
        failures = without_first(failures)


cdef inline void learn(
    Ordering* ordering, const Trick* trick, int seat, int best, int success, Cards failures
) noexcept nogil:
    if failures:
        learn_history(ordering, trick, seat, success, failures)
    if trick.tricks_left >= MEMORY_TRICKS:
        remember(ordering, trick, seat, best, success, failures)


cdef inline void learn_lead(
    Ordering* ordering, const Trick* trick, int success, Cards failures
) noexcept nogil:
    """Of the card, and of its suit."""
    cdef int16_t* plan = plan_of(ordering, trick)
    learn(ordering, trick, 0, NO_CARD, success, failures)
    favour(plan + suit_number(success), PLAN_LIMIT, 8)
    failures &= ~suit_of(success)
    while failures:
        shun(plan + suit_number(first(failures)), PLAN_LIMIT, 32)
        failures &= ~suit_of(first(failures))
