"""Finding an exact value by a series of yes-or-no searches.

All that is here only picks the needs to ask about, so it cannot change a value.
"""

from libc.stdint cimport uint64_t

from .bits cimport NO_CARD, Cards, first, has, without_first
from .contracts cimport require
from .features cimport MAX_GUESS_FEATURES, describe_deal, urgency_of
from .ghost_search cimport ghost_lead, ghost_play, ghost_reply
from .laboratory cimport ROLL_OUT, uses
from .moves cimport Fates, reply_fates, undominated
from .ordering cimport Leads, best_reply, next_lead, rate_leads
from .phantoms cimport BOTH_SIDES, haunt
from .proof cimport Proof
from .root cimport Root, add_card, equal_to_previous, legal_at
from .search cimport Fourth, Second, Third, lead, play, play_lead, reply
from .state cimport (
    MAX_TRICKS,
    Trick,
    advance,
    are_opponents,
    need_of_others,
    owner,
    places_on_table,
    points_on_table,
    side_of,
    unpack,
)
from .workspace cimport Search, pause_after, resume

cdef enum:
    WHOLE_SHARE = 512
    CAUTION = 8
    SHORT_ENDING = 4  # tricks, which a roll-out would not pay for
    FIRST_PAUSE = 1 << 19  # nodes
    PAUSE_GROWTH = 8
    GLANCES = 4
    GLANCE_SHARE = 256  # of the nodes before a pause


cdef struct Goal:
    # The value that is sought, and what is known of it.
    int card  # the value is that after this card, or with `NO_CARD` that of the turn
    int low
    int high
    int expected  # needs up to this should be met, which picks each probe's favourite
    bint has_forecast  # so that `expected` is more than a first guess
    bint is_of_ghosts  # in the game where all four players are


cdef inline Goal goal_of(int card, int guess, int high) noexcept nogil:
    return Goal(card, 0, high, guess, False, False)


cdef inline void set_urgency(Root* root, int need) noexcept nogil:
    cdef Trick* trick = &root.trick
    trick.urgency = urgency_of(trick, need_of_others(trick, need) if side_of(root.seat) else need)


cdef inline int probe(Search* search, Root* root, int card, int need) noexcept nogil:
    """One null-window search: of the root, or after the player on turn plays `card`."""
    cdef Trick* trick = &root.trick
    cdef int best = root.best_card
    cdef Proof proof
    if card == NO_CARD:
        if root.seat == 0:
            return lead(search, trick, need, &proof)
        if root.seat == 1:
            return reply(<Second>0, search, trick, best, need, &proof)
        if root.seat == 2:
            return reply(<Third>0, search, trick, best, need, &proof)
        return reply(<Fourth>0, search, trick, best, need, &proof)
    if root.seat == 0:
        return play_lead(search, trick, card, need, &proof)
    if root.seat == 1:
        return play(<Second>0, search, trick, best, card, need, &proof)
    if root.seat == 2:
        return play(<Third>0, search, trick, best, card, need, &proof)
    return play(<Fourth>0, search, trick, best, card, need, &proof)


cdef inline int probe_ghosts(Search* search, Root* root, int card, int need) noexcept nogil:
    cdef Trick* trick = &root.trick
    cdef Proof proof
    haunt(trick, BOTH_SIDES)
    if card != NO_CARD:
        return ghost_play(search, trick, root.seat, root.best_card, card, need, &proof)
    if root.seat == 0:
        return ghost_lead(search, trick, need, &proof)
    return ghost_reply(search, trick, root.seat, root.best_card, need, &proof)


cdef inline void narrow(Search* search, Root* root, Goal* goal, int need) noexcept nogil:
    """Move one end of the goal's bracket past `need`, unless the search is stopped."""
    cdef int value
    set_urgency(root, need)
    root.trick.favourite = side_of(root.seat + (need > goal.expected))
    if goal.is_of_ghosts:
        value = probe_ghosts(search, root, goal.card, need)
    else:
        value = probe(search, root, goal.card, need)
    if search.stopped:
        return
    require(
        goal.low <= value <= goal.high
        or goal.is_of_ghosts or search.leads[MAX_TRICKS] < MAX_TRICKS,
        "each bound of an exact search agrees with the earlier ones",
    )
    value = min(max(value, goal.low), goal.high)
    if value >= need:
        goal.low = value
    else:
        goal.high = value
    if root.is_first and goal.card == NO_CARD and not goal.is_of_ghosts:
        search.least, search.most = max(search.least, goal.low), min(search.most, goal.high)


cdef inline int converge(
    Search* search, Root* root, Goal* goal, int guess, int stride
) noexcept nogil:
    """Stride away from the guess until the value is bracketed, then halve the bracket."""
    cdef int need
    cdef bint has_risen = False, has_fallen = False
    while goal.low < goal.high and not search.stopped:
        need = min(max(guess, goal.low + 1), goal.high)
        narrow(search, root, goal, need)
        if goal.low >= need:
            has_risen = True
            guess = goal.low + stride
        else:
            has_fallen = True
            guess = goal.high + 1 - stride
        if has_risen and has_fallen:
            guess = (goal.low + goal.high + 1) // 2
        stride += 1
    return goal.low


cdef inline int estimate(const Search* search, const Root* root) noexcept nogil:
    """A first guess at the value. The weights add up to the leader's share, less a half.

    It errs on the low side: one good card is sooner found than all are refuted.
    """
    cdef int features[MAX_GUESS_FEATURES]
    cdef int index, share = 0
    for index in range(describe_deal(&search.rules, &root.trick, features)):
        share += search.ordering.weights[features[index]]
    share = WHOLE_SHARE // 2 + (-share if side_of(root.seat) else share)
    return root.trick.total * (share - CAUTION) // WHOLE_SHARE


cdef inline int likeliest_card(Search* search, const Root* root) noexcept nogil:
    cdef const Trick* trick = &root.trick
    cdef Leads leads
    if root.seat == 0:
        rate_leads(&search.ordering, &search.rules, trick, &leads)
        return next_lead(&leads, trick.hands[0])
    cdef Fates fates = reply_fates(&search.rules, trick, root.seat, root.best_card)
    cdef Cards cards = undominated(&search.rules, trick, legal_at(&search.rules, root), fates)
    return best_reply(&search.ordering, trick, root.seat, root.best_card, fates, cards)


cdef inline int finish_trick(Search* search, Root* root, int card, int need) noexcept nogil:
    """Play `card`, if there is one, and then the best rated cards. Gives the winner's seat."""
    set_urgency(root, need)
    if card != NO_CARD:
        add_card(&search.rules, root, card)
    while root.seat < 4:
        add_card(&search.rules, root, likeliest_card(search, root))
    return owner(&root.trick, root.best_card)


cdef inline int roll_out(Search* search, const Root* root, int card, int guess) noexcept nogil:
    """The value after the likeliest trick. Solving that leaves proofs that are needed anyway."""
    cdef Root played = root[0], following
    cdef int winner = finish_trick(search, &played, card, guess), total = root.trick.total
    cdef int points = points_on_table(&search.rules, &played.trick)
    cdef bint is_lost = are_opponents(winner, root.seat)
    advance(&search.rules, &played.trick, winner, places_on_table(&played.trick), &following.trick)
    following.trick.total = total - points
    unpack(&search.rules, &following.trick)
    following.seat, following.best_card, following.is_first = 0, NO_CARD, False
    guess = (total - guess if is_lost else guess) - points
    cdef Goal goal = goal_of(NO_CARD, guess, following.trick.total)
    points += pursue(search, &following, &goal)
    return total - points if is_lost else points


cdef inline int pursue(Search* search, Root* root, Goal* goal) noexcept nogil:
    """The exact value, by way of a forecast that is better than the first guess."""
    cdef bint is_haunted = root.trick.tricks_left >= search.ghost_tricks
    cdef bint is_short = root.trick.tricks_left <= SHORT_ENDING or goal.low == goal.high
    cdef Goal of_ghosts = goal[0]
    cdef int forecast
    if not is_haunted and (is_short or not uses(ROLL_OUT)):
        return converge(search, root, goal, goal.expected, 2)
    if not goal.has_forecast:
        if is_haunted:  # the game of four ghosts is small, and its value is nearly always right
            of_ghosts.is_of_ghosts = True
            forecast = converge(search, root, &of_ghosts, goal.expected, 2)
        else:
            forecast = roll_out(search, root, goal.card, goal.expected)
        if not search.stopped:
            goal.expected, goal.has_forecast = forecast, True
    # A roll-out has nearly proved its own value, so the open question is the next.
    return converge(search, root, goal, goal.expected + (not is_haunted), 1)


cdef inline bint glance(
    Search* search, Root* root, Goal* goal, int need, uint64_t nodes
) noexcept nogil:
    """Try a need for so many nodes, and say whether it was too hard."""
    if search.stopped or not goal.low < need <= goal.high:
        return False
    pause_after(search, nodes)
    narrow(search, root, goal, need)
    return resume(search)


cdef inline void sketch(Search* search, Root* root, Goal* goal, uint64_t nodes) noexcept nogil:
    """Prove what comes cheaply on either side of the expected value, in case time runs out."""
    cdef int need, below = goal.expected, above = goal.expected + 1
    for _ in range(GLANCES):
        need = (goal.low + below + 1) // 2
        if glance(search, root, goal, need, nodes):
            below = need
        need = (above + goal.high + 1) // 2
        if glance(search, root, goal, need, nodes):
            above = need


cdef inline int value_of(Search* search, Root* root, int guess) noexcept nogil:
    """A forecast gives no bounds, so the first root is paused now and then for a sketch.

    The table makes it cheap to begin again.
    """
    cdef Goal goal = goal_of(NO_CARD, guess, root.trick.total)
    cdef uint64_t nodes = FIRST_PAUSE
    while True:
        if root.is_first:
            pause_after(search, nodes)
        pursue(search, root, &goal)
        if not resume(search):
            return goal.low
        sketch(search, root, &goal, nodes // GLANCE_SHARE)
        nodes *= PAUSE_GROWTH


cdef inline int value_after(
    Search* search, Root* root, int card, int guess, int most
) noexcept nogil:
    cdef Goal goal = goal_of(card, guess, most)
    return pursue(search, root, &goal)


cdef inline Cards value_each_card(
    Search* search, Root* root, int best, int* values
) noexcept nogil:
    """Given the value of the turn, which is that of the `best` card."""
    cdef Cards legal = legal_at(&search.rules, root)
    cdef Cards equals = equal_to_previous(&search.rules, root)
    cdef Cards cards = legal
    cdef int card, guess
    while cards:
        card = first(cards)
        cards = without_first(cards)
        if has(equals, card):
            values[card] = values[card - 1]
        else:
            guess = values[card - 1] if has(legal << 1, card) else best
            values[card] = value_after(search, root, card, guess, best)
    return legal
