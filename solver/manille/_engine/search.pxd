"""The search itself: alpha-beta that answers one yes-or-no question.

Each routine asks whether the side on turn can take `need` of the points still to be won,
the current trick's included. A value of at least `need` is a lower bound on what that
side takes; a smaller one is an upper bound. The routine leaves its proof in `proof`.
"""

from .bits cimport (
    Cards,
    Gaps,
    bit,
    either,
    fill_upwards,
    first,
    has,
    has_several,
    is_top_set,
    opened_up,
    suit_of,
    when,
)
from .cashing cimport cashing_settles
from .contracts cimport require
from .ghost_search cimport ghosts_settle
from .laboratory cimport CASHING, LONG_TRUMPS, MASTERS, uses
from .leads cimport try_leads
from .moves cimport Fates, choices_of, legal_replies, reply_fates, undominated
from .ordering cimport learn, next_reply
from .places cimport Places, before_trick, in_every_hand, seen_back
from .proof cimport (
    UNSETTLED,
    Proof,
    Refutation,
    add_trick,
    begin_refuting,
    keep_legal,
    ranks_of_contest,
    ranks_of_duty,
    refute,
)
from .shelves cimport Key
from .state cimport (
    Rules,
    Trick,
    advance,
    are_opponents,
    best_after,
    lead_card,
    need_of_others,
    on_table,
    owner,
    places_on_table,
    points_on_table,
    side_of,
)
from .sure_trumps cimport long_trumps_settle, masters_settle
from .table cimport REAL_GAME, look_up
from .workspace cimport Search, keep, must_stop, show_turn

# A seat is passed as a type, so that the compiler builds a routine for each.
ctypedef char Second
ctypedef short Third
ctypedef int Fourth
ctypedef fused Replier:
    Second
    Third
    Fourth


cdef inline int lead(Search* search, Trick* trick, int need, Proof* proof) noexcept nogil:
    cdef const Rules* rules = &search.rules
    cdef int tries, value = UNSETTLED
    cdef Key key
    require(0 < need <= trick.total, "the question is still open")
    search.nodes += 1

    # 1. The trumps may settle it, with few ranks, or a proof from a similar position,
    # or the side's winners.
    if rules.trumps and uses(MASTERS):
        value = masters_settle(rules, trick, need, proof)
    if value == UNSETTLED and rules.trumps and not rules.cards_score and uses(LONG_TRUMPS):
        value = long_trumps_settle(rules, trick, need, proof)
    if value == UNSETTLED:
        value = look_up(&search.table, rules, trick, REAL_GAME, need, proof, &key)
    if value == UNSETTLED and uses(CASHING):
        value = cashing_settles(rules, trick, need, proof)
    if value != UNSETTLED:
        return value
    if must_stop(search):
        proof[0] = Proof(0, 0, 0)
        return 0

    # 2. Search the smaller game with phantoms, and if that proves nothing, the real one.
    if trick.tricks_left >= search.ghost_tricks:
        value = ghosts_settle(search, trick, need, proof)
    if value == UNSETTLED:
        tries = search.leads[trick.tricks_left]
        value = try_leads(search, trick, play_lead, False, tries, need, proof)
    keep(search, key, trick, value, need, proof)
    return value


cdef inline int reply(
    Replier tag, Search* search, Trick* trick, int best, int need, Proof* proof
) noexcept nogil:
    """The turn of the second, third or fourth player, with `best` holding the trick."""
    cdef const Rules* rules = &search.rules
    cdef int card, value, seat = 1 if Replier is Second else 2 if Replier is Third else 3
    require(has(trick.contenders, best), "the best card can win the trick")
    search.nodes += 1

    # 1. A singleton is legal whatever the ranks. Else find the cards to search first.
    cdef Cards choices = choices_of(trick, seat)
    if not has_several(choices):
        return play(tag, search, trick, best, first(choices), need, proof)
    cdef Cards legal = legal_replies(rules, trick, seat, best)
    cdef Fates fates = reply_fates(rules, trick, seat, best)
    cdef Cards worthwhile = undominated(rules, trick, legal, fates)
    show_turn(search, trick, seat, best, need, False)

    # 2. One card that succeeds is a proof, wherever that card is legal.
    cdef Refutation work = begin_refuting(choices)
    cdef Cards failures = 0, cards = worthwhile
    cdef int favourite = trick.favourite, tries = search.replies[trick.tricks_left]
    while cards and tries:
        tries -= 1
        card = next_reply(&search.ordering, trick, seat, best, fates, cards)
        require(has(legal, card), "a reply is legal")
        value = play(tag, search, trick, best, card, need, proof)
        if value >= need:
            if worthwhile != bit(card):  # there was a choice
                learn(&search.ordering, trick, seat, best, card, failures)
            keep_legal(rules, trick, seat, choices, best, card, proof)
            trick.favourite = favourite
            return value
        refute(rules, trick, seat, &work, legal, card, value, proof, need)
        failures |= bit(card)
        trick.favourite = side_of(seat + 1)
        cards = either(work.open & worthwhile, work.open & legal)

    # 3. All fail. That is a proof for the other side, wherever the rest stay illegal.
    trick.favourite = favourite
    proof[0] = work.proof
    proof.ranks |= when(work.open != 0, ranks_of_duty(rules, trick, seat, best, choices))
    return work.value


cdef inline int play_lead(
    Search* search, Trick* trick, int card, int need, Proof* proof
) noexcept nogil:
    require(has(trick.hands[0], card), "the leader holds the lead")
    lead_card(&search.rules, trick, card)
    return trick.total - reply(<Second>0, search, trick, card, need_of_others(trick, need), proof)


cdef inline int play(
    Replier tag, Search* search, Trick* trick, int best, int card, int need, Proof* proof
) noexcept nogil:
    cdef int theirs = need_of_others(trick, need)
    best = best_after(trick, best, card)
    if Replier is Second:
        trick.played[1] = card
        return trick.total - reply(<Third>0, search, trick, best, theirs, proof)
    elif Replier is Third:
        trick.played[2] = card
        return trick.total - reply(<Fourth>0, search, trick, best, theirs, proof)
    else:
        trick.played[3] = card
        return collect(search, trick, best, need, proof)


cdef inline int collect(
    Search* search, const Trick* trick, int best, int need, Proof* proof
) noexcept nogil:
    """Give a full trick to its winner and go on, for the side that played last."""
    cdef const Rules* rules = &search.rules
    cdef int winner = owner(trick, best), points = points_on_table(rules, trick)
    cdef int rest = trick.total - points
    cdef int winner_needs = (need if side_of(winner) else need_of_others(trick, need)) - points
    cdef int value  # for the winner's side, of the tricks to come
    cdef Places played = places_on_table(trick) if rules.cards_score else in_every_hand(1)
    cdef Trick following
    cdef Gaps gaps
    if trick.tricks_left == 2:  # even if the question is decided, as the bound is better
        value = last_trick(rules, trick, winner, played, rest, winner_needs, proof)
    elif not 0 < winner_needs <= rest:  # reached, or out of reach
        value, proof[0] = when(winner_needs > 0, rest), Proof(0, 0, 0)
    else:
        gaps = advance(rules, trick, winner, played, &following)
        following.total = rest
        value = lead(search, &following, winner_needs, proof)
        proof.ranks = fill_upwards(opened_up(proof.ranks, gaps))
        proof.scored = before_trick(seen_back(proof.scored, winner), played)
        proof.always = before_trick(seen_back(proof.always, winner), played)
    require(0 <= value <= rest, "a bound is within the points left")
    require(is_top_set(proof.ranks), "a proof relies on the top few of each suit")
    add_trick(trick, on_table(trick), played, best, value >= winner_needs, proof)
    return points + value if side_of(winner) else rest - value


cdef inline int last_trick(
    const Rules* rules, const Trick* trick, int leader, Places played, int points, int need,
    Proof* proof,
) noexcept nogil:
    """What its leader takes. The proof needs this trick only if the prover wins it."""
    cdef Cards cards = trick.live ^ on_table(trick)
    cdef int best = first(cards & (suit_of(first(cards & trick.hands[leader])) | rules.trumps))
    cdef bint is_lost = are_opponents(owner(trick, best), leader)
    cdef int value = when(not is_lost, points)
    cdef bint prover_wins = is_lost != (value >= need)
    cdef Places won = when(prover_wins, in_every_hand(2) ^ played)
    proof[0] = Proof(when(prover_wins, ranks_of_contest(cards, best)), won, won)
    return value
