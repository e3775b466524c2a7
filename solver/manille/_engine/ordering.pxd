"""Which card to try first: fitted weights, corrected by what has worked in this search.

Order decides only how soon a search ends, never its value.
"""

from libc.stdint cimport int8_t, int16_t, uint64_t
from libc.string cimport memset

from .bits cimport NO_CARD, SUIT_TOPS, Cards, bit, first, suit_of, top_of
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
from .moves cimport Outlook, partner_holds, undominated
from .state cimport MAX_TRICKS, Rules, Trick

cdef enum:
    WEIGHT_SCALE = 8
    HISTORY_LIMIT = 768
    PLAN_LIMIT = 1200
    PLANS = 4096
    MEMORY_LIMIT = 600
    MEMORIES = 1 << 16
    MEMORY_TRICKS = 6  # with fewer, looking a memory up costs more than it saves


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


cdef struct Moves:
    int count
    int rated[MAX_TRICKS]  # the best last


cdef inline int16_t* history_of(
    Ordering* ordering, const Trick* trick, int seat, int card
) noexcept nogil:
    cdef int led = trick.played[0] >> 4 if seat else 4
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


cdef inline int rating(
    Ordering* ordering, const Trick* trick, int seat, int best, int card, const int* features
) noexcept nogil:
    """64 times the card's score, plus the card."""
    cdef int index, score = 0
    for index in range(REPLY_FEATURES if seat else LEAD_FEATURES):
        score += ordering.weights[features[index]]
    score = WEIGHT_SCALE * score + history_of(ordering, trick, seat, card)[0]
    if trick.tricks_left >= MEMORY_TRICKS:
        score += suit_memory(ordering, trick, seat, best, card)[0]
        score += hand_memory(ordering, trick, seat, best, card)[0]
    return 64 * score + card


cdef inline void add_move(Moves* moves, int rated) noexcept nogil:
    cdef int index, other
    for index in range(moves.count):  # an insertion without branches
        other = moves.rated[index]
        moves.rated[index] = min(other, rated)
        rated = max(other, rated)
    moves.rated[moves.count] = rated
    moves.count += 1


cdef inline Cards rate_leads(
    Ordering* ordering, const Rules* rules, const Trick* trick, Cards untried, Moves* moves
) noexcept nogil:
    """Rate the untried leads that are worth searching, and say which those are."""
    cdef int features[LEAD_FEATURES]
    cdef const int16_t* plan = plan_of(ordering, trick)
    cdef int card, rated
    cdef Cards suit, cards, kept = 0
    cdef SuitView view
    while untried:
        suit = suit_of(first(untried))
        view = view_suit(rules, trick, top_of(first(untried)), features)
        cards = untried & undominated(rules, trick, trick.hands[0] & suit, view.outlook)
        kept |= cards
        untried &= ~suit
        while cards:
            card = first(cards)
            cards &= cards - 1
            describe_lead(rules, trick, &view, card, features)
            rated = rating(ordering, trick, 0, NO_CARD, card, features)
            add_move(moves, rated + 64 * plan[card >> 4])
    return kept


cdef inline int best_reply(
    Ordering* ordering, const Trick* trick, int seat, int best, Outlook outlook, Cards cards
) noexcept nogil:
    """No sorted list is kept: when the best reply fails, the others nearly always do too."""
    cdef int features[REPLY_FEATURES]
    cdef int card, top = -(1 << 30)
    if not cards & (cards - 1):
        return first(cards)
    while cards:
        card = first(cards)
        cards &= cards - 1
        describe_reply(trick, seat, best, outlook, card, features)
        top = max(top, rating(ordering, trick, seat, best, card, features))
    return top & 63


cdef inline int take_best(Moves* moves, Cards untried) noexcept nogil:
    """Remove and give the best rated card that is still untried. There must be one."""
    cdef int card
    while True:
        require(moves.count > 0, "an untried lead has been rated")
        moves.count -= 1
        card = moves.rated[moves.count] & 63
        if untried & bit(card):
            return card


cdef inline void learn(
    Ordering* ordering, const Trick* trick, int seat, int success, Cards failures
) noexcept nogil:
    """Favour a card that succeeded over those wrongly tried before it."""
    cdef int rate = 3 * trick.tricks_left
    cdef int16_t* history = history_of(ordering, trick, seat, success)
    history[0] += (HISTORY_LIMIT - history[0]) * rate >> 7
    while failures:
        history = history_of(ordering, trick, seat, first(failures))
        history[0] -= (HISTORY_LIMIT + history[0]) * rate >> 7
        failures &= failures - 1


cdef inline void remember(
    Ordering* ordering, const Trick* trick, int seat, int best, int success, Cards failures
) noexcept nogil:
    """Favour a card a little when it succeeds, and shun it more when another had to."""
    cdef int16_t* memory
    if trick.tricks_left < MEMORY_TRICKS:
        return
    memory = suit_memory(ordering, trick, seat, best, success)
    memory[0] += (MEMORY_LIMIT - memory[0]) >> 3
    memory = hand_memory(ordering, trick, seat, best, success)
    memory[0] += (MEMORY_LIMIT - memory[0]) >> 3
    while failures:
        memory = suit_memory(ordering, trick, seat, best, first(failures))
        memory[0] -= (MEMORY_LIMIT + memory[0]) >> 1
        memory = hand_memory(ordering, trick, seat, best, first(failures))
        memory[0] -= (MEMORY_LIMIT + memory[0]) >> 1
        failures &= failures - 1


cdef inline void learn_plan(
    Ordering* ordering, const Trick* trick, int success, Cards failures
) noexcept nogil:
    """The same for the suit of a lead."""
    cdef int16_t* plan = plan_of(ordering, trick)
    cdef int suit = success >> 4
    plan[suit] += (PLAN_LIMIT - plan[suit]) >> 4
    failures &= ~suit_of(success)
    while failures:
        suit = first(failures) >> 4
        plan[suit] -= (PLAN_LIMIT + plan[suit]) >> 2
        failures &= ~suit_of(16 * suit)
