"""The search itself: alpha-beta that answers one yes-or-no question.

Each routine asks whether the side on turn can take `need` of the points still to be won,
the current trick's included. A value of at least `need` is a lower bound on what that
side takes; a smaller one is an upper bound.
"""

from libc.stdint cimport uint8_t, uint64_t

from .bits cimport NO_CARD, Cards, bit, either, first, is_top_set, last, suit_of, when
from .bounds cimport cashing_settles, masters_settle
from .contracts cimport require
from .features cimport urgency_of
from .moves cimport Outlook, legal_replies, links, reply_outlook, undominated
from .ordering cimport (
    Moves,
    Ordering,
    best_reply,
    learn,
    learn_plan,
    rate_leads,
    remember,
    take_best,
)
from .proof cimport Proof, Refutation, ranks_of_choice, ranks_of_duty, ranks_of_trick, refute
from .shelf cimport Key
from .state cimport (
    MAX_TRICKS,
    Gaps,
    Rules,
    Trick,
    advance,
    lead_suit,
    on_table,
    opened_up,
    owner,
    unpack,
    worth,
)
from .table cimport Table, look_up, store

cdef enum:
    NODES_BETWEEN_POLLS = 1 << 16


cdef struct Search:
    uint64_t nodes
    uint64_t next_poll
    uint64_t pause_at  # the nodes at which the present probe is given up, for now
    bint stopped  # once set, results mean nothing and none is stored
    bint paused  # stopped by `pause_at` alone
    bint (*must_stop)(void* caller) noexcept nogil
    void* caller
    # By the tricks left, how many leads and replies are tried. An exact search tries them all.
    uint8_t leads[MAX_TRICKS + 1]
    uint8_t replies[MAX_TRICKS + 1]
    int least  # what is proved so far of the first root's value
    int most
    Rules rules
    Table table
    Ordering ordering


# A seat is passed as a type, so that the compiler builds a routine for each.
ctypedef char Second
ctypedef short Third
ctypedef int Fourth
ctypedef fused Replier:
    Second
    Third
    Fourth


cdef inline Proof lead(Search* search, Trick* trick, int need) noexcept nogil:
    cdef const Rules* rules = &search.rules
    cdef Proof proof
    cdef Key key
    cdef int card = NO_CARD
    require(0 < need <= trick.total, "the question is still open")
    search.nodes += 1

    # 1. The master trumps may settle it, with few ranks, or a proof from a similar position,
    # or the leader's own winners.
    if rules.trumps and masters_settle(rules, trick, need, &proof):
        return proof
    if look_up(&search.table, rules, trick, need, &proof, &card, &key):
        return proof
    if rules.tries_cashing and cashing_settles(rules, trick, need, &proof):
        return proof
    if search.nodes >= search.next_poll and poll(search):
        return Proof(0, 0)

    # 2. Try the table's lead, which may have been an anonymous card; only then rate the rest.
    unpack(rules, trick)
    trick.urgency = urgency_of(trick, need)
    cdef Refutation work = Refutation(Proof(0, 0), trick.hands[0], 0)
    cdef Cards linked = links(rules, trick, work.untried)
    cdef Cards failures = 0
    cdef Moves moves
    moves.count = 0
    if card != NO_CARD and not work.untried & bit(card):
        card = last(either(work.untried & suit_of(card), bit(NO_CARD)))
    cdef int tries = search.leads[trick.tricks_left]
    while work.untried and tries:
        tries -= 1
        if card == NO_CARD:
            if moves.count == 0:
                work.untried = rate_leads(&search.ordering, rules, trick, work.untried, &moves)
                if not work.untried:
                    break
            card = take_best(&moves, work.untried)
        proof = play_lead(search, trick, card, need)
        if proof.value >= need:
            work.proof = proof
            if failures:
                learn(&search.ordering, trick, 0, card, failures)
            remember(&search.ordering, trick, 0, NO_CARD, card, failures)
            learn_plan(&search.ordering, trick, card, failures)
            break
        refute(rules, trick, &work, linked, card, proof, need)
        failures |= bit(card)
        card = NO_CARD

    # 3. Keep the proof.
    if not search.stopped:
        store(&search.table, rules, key, trick, work.proof, card)
    return work.proof


cdef inline Proof reply(
    Replier tag, Search* search, Trick* trick, int best, int need
) noexcept nogil:
    """The turn of the second, third or fourth player, with `best` holding the trick."""
    cdef const Rules* rules = &search.rules
    cdef int card, seat = 1 if Replier is Second else 2 if Replier is Third else 3
    require(trick.contenders & bit(best) != 0, "the best card can win the trick")
    search.nodes += 1

    # 1. A singleton is legal whatever the ranks. Else find the cards worth searching.
    cdef Cards choices = either(trick.hands[seat] & trick.followers, trick.hands[seat])
    if not choices & (choices - 1):
        return play(tag, search, trick, best, first(choices), need)
    cdef Cards legal = legal_replies(rules, trick, seat, best)
    cdef Outlook outlook = reply_outlook(rules, trick, seat, best)
    cdef Refutation work = Refutation(Proof(0, 0), undominated(rules, trick, legal, outlook), 0)
    card = best_reply(&search.ordering, trick, seat, best, outlook, work.untried)

    # 2. One card that succeeds is a proof, wherever that card is legal.
    cdef Cards duty = ranks_of_duty(rules, trick, seat, best, choices)
    cdef Cards failures = 0
    cdef Proof proof
    cdef int tried = 0
    while True:
        require(legal & bit(card) != 0, "a reply is legal")
        proof = play(tag, search, trick, best, card, need)
        if proof.value >= need:
            if failures:
                learn(&search.ordering, trick, seat, card, failures)
            if failures or work.untried != bit(card):  # there was a choice
                remember(&search.ordering, trick, seat, best, card, failures)
            proof.ranks |= ranks_of_choice(trick, duty, choices, best, card, proof.ranks)
            return proof
        refute(rules, trick, &work, links(rules, trick, legal), card, proof, need)
        tried += 1
        if not work.untried or tried == search.replies[trick.tricks_left]:
            break
        failures |= bit(card)
        card = best_reply(&search.ordering, trick, seat, best, outlook, work.untried)

    # 3. All fail. That is a proof for the other side, wherever no other card is legal.
    work.proof.ranks |= when(choices & ~(legal | work.covered) != 0, duty)
    return work.proof


cdef inline Proof play_lead(Search* search, Trick* trick, int card, int need) noexcept nogil:
    require(trick.hands[0] & bit(card) != 0, "the leader holds the lead")
    trick.played[0] = card
    lead_suit(&search.rules, trick, card)
    cdef Proof proof = reply(<Second>0, search, trick, card, trick.total - need + 1)
    return Proof(trick.total - proof.value, proof.ranks)


cdef inline Proof play(
    Replier tag, Search* search, Trick* trick, int best, int card, int need
) noexcept nogil:
    cdef Proof proof
    best = first(bit(best) | (bit(card) & trick.contenders))
    if Replier is Fourth:
        trick.played[3] = card
        return collect(search, trick, best, need)
    else:
        if Replier is Second:
            trick.played[1] = card
            proof = reply(<Third>0, search, trick, best, trick.total - need + 1)
        else:
            trick.played[2] = card
            proof = reply(<Fourth>0, search, trick, best, trick.total - need + 1)
        return Proof(trick.total - proof.value, proof.ranks)


cdef inline Proof collect(Search* search, const Trick* trick, int best, int need) noexcept nogil:
    """Give a full trick to its winner and go on, for the side that played last."""
    cdef const Rules* rules = &search.rules
    cdef int seat, winner = owner(trick, best), points = rules.trick_points
    for seat in range(4):
        points += worth(rules, trick, trick.played[seat])
    cdef int rest = trick.total - points
    cdef int winner_needs = (need if winner & 1 else trick.total - need + 1) - points
    cdef Proof proof  # for the winner's side, of the tricks to come
    cdef Trick following
    cdef Gaps gaps
    if <unsigned int>(winner_needs - 1) >= <unsigned int>rest:  # reached, or out of reach
        proof = Proof(when(winner_needs > 0, rest), 0)
    elif trick.tricks_left == 2:
        proof = last_trick(rules, trick, winner, rest)
    else:
        advance(trick, winner, &following, &gaps)
        following.total = rest
        proof = lead(search, &following, winner_needs)
        proof.ranks = opened_up(proof.ranks, &gaps)
    require(0 <= proof.value <= rest, "a bound is within the points left")
    require(is_top_set(proof.ranks), "a proof relies on the top few of each suit")
    # A barred seven decides which discards are legal, so no other card may stand in for it.
    # Every line of play comes through here, which marks it for the whole trick.
    proof.ranks |= trick.barred
    proof.ranks |= ranks_of_trick(on_table(trick), best, trick.counted, proof.value >= winner_needs)
    return Proof(points + proof.value if winner & 1 else rest - proof.value, proof.ranks)


cdef inline Proof last_trick(
    const Rules* rules, const Trick* trick, int leader, int points
) noexcept nogil:
    """The deal hangs on the last trick, so whoever takes it is the prover."""
    cdef Cards cards = trick.live ^ on_table(trick)
    cdef int best = first(cards & (suit_of(first(cards & trick.hands[leader])) | rules.trumps))
    cdef bint lost = (owner(trick, best) ^ leader) & 1
    return Proof(when(not lost, points), ranks_of_trick(cards, best, trick.counted, True))


cdef inline bint poll(Search* search) noexcept nogil:
    if not search.stopped:
        search.stopped = search.must_stop(search.caller)
        search.paused = not search.stopped and search.nodes >= search.pause_at
        search.stopped |= search.paused
    if not search.stopped:
        search.next_poll = min(search.nodes + NODES_BETWEEN_POLLS, search.pause_at)
    return search.stopped
