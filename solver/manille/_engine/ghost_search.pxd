"""The search of the game with phantoms. Its routines answer as those of `search.pxd` do.

A ghost may lead any card that he holds, and follow with any legal one. He may also play as if
some of his cards were gone, by saying that they were his phantoms.
"""

from .bits cimport (
    Cards,
    bit,
    count,
    down_to,
    either,
    fill_upwards,
    first,
    first_few,
    has,
    has_several,
    last,
    opened_up,
    when,
    without_first,
)
from .leads cimport try_leads
from .moves cimport (
    Fates,
    choices_of,
    heading,
    legal_replies,
    partner_holds,
    reply_fates,
    undominated,
)
from .ordering cimport covering_reply, is_hopeless, learn, next_reply
from .phantoms cimport (
    BOTH_SIDES,
    PHANTOM,
    Departure,
    advance_ghosts,
    debts_settle,
    due_from,
    game_number,
    ghost_cashing_settles,
    hand_of,
    haunt,
    is_ghost,
    owed_by,
    places_of,
    saved_by,
)
from .places cimport Places, seen_back
from .proof cimport (
    UNSETTLED,
    Proof,
    Refutation,
    add_line,
    add_trick,
    begin_refuting,
    concedes,
    keep_legal,
    ranks_of_duty,
    refute,
)
from .shelves cimport Key
from .state cimport (
    MAX_TRICKS,
    Rules,
    Trick,
    best_after,
    lead_card,
    need_of_others,
    on_table,
    owner,
    place_of,
    points_on_table,
    richest,
    side_of,
    worth,
    worth_at,
)
from .table cimport look_up
from .workspace cimport Search, keep, must_stop, show_turn

cdef enum:
    ROUGH_LEADS = 4  # that are tried when all four players are ghosts


cdef inline int ghosts_settle(Search* search, Trick* trick, int need, Proof* proof) noexcept nogil:
    """Let the favourite try against ghosts. A win holds in the real game, with its proof."""
    cdef int side = trick.favourite
    haunt(trick, bit(1 - side))
    cdef int value = ghost_lead(search, trick, need, proof)
    trick.favourite = side
    return value if side == (value < need) else UNSETTLED


cdef inline int ghost_lead(Search* search, Trick* trick, int need, Proof* proof) noexcept nogil:
    cdef const Rules* rules = &search.rules
    cdef Key key
    search.nodes += 1
    cdef int value = debts_settle(rules, trick, need, proof)
    if value == UNSETTLED:
        value = look_up(&search.table, rules, trick, game_number(trick), need, proof, &key)
    if value == UNSETTLED:
        value = ghost_cashing_settles(rules, trick, need, proof)
    if value != UNSETTLED:
        return value
    if must_stop(search):
        proof[0] = Proof(0, 0, 0)
        return 0
    cdef int tries = ROUGH_LEADS if trick.ghosts.sides == BOTH_SIDES else MAX_TRICKS
    value = try_leads(search, trick, play_ghost_lead, True, tries, need, proof)
    keep(search, key, trick, value, need, proof)
    return value


cdef inline int play_ghost_lead(
    Search* search, Trick* trick, int card, int need, Proof* proof
) noexcept nogil:
    return ghost_play(search, trick, 0, card, card, need, proof)


cdef inline int ghost_reply(
    Search* search, Trick* trick, int seat, int best, int need, Proof* proof
) noexcept nogil:
    cdef Cards choices = choices_of(trick, seat)
    search.nodes += 1
    if is_ghost(trick, seat) and not choices & trick.followers:
        return ghost_play(search, trick, seat, best, PHANTOM, need, proof)
    if not has_several(choices) and not owed_by(trick, seat):
        return ghost_play(search, trick, seat, best, first(choices), need, proof)

    cdef Refutation work = begin_refuting(choices)
    cdef int favourite = trick.favourite
    cdef int value = try_ghost_replies(search, trick, seat, best, &work, need, proof)
    trick.favourite = favourite
    if value == UNSETTLED and owed_by(trick, seat) and work.open:
        value = evade_duty(search, trick, seat, best, &work, need, proof)
    if value == UNSETTLED and count(choices) <= owed_by(trick, seat):
        value = show_out(search, trick, seat, best, &work, need, proof)
    if value != UNSETTLED:
        return value
    proof[0] = work.proof
    return work.value


cdef inline int try_ghost_replies(
    Search* search, Trick* trick, int seat, int best, Refutation* work, int need, Proof* proof
) noexcept nogil:
    """Try the legal cards. If they all fail, that is in `work` and the turn is unsettled."""
    cdef const Rules* rules = &search.rules
    cdef Cards choices = work.open, legal = legal_replies(rules, trick, seat, best)
    cdef Fates fates = reply_fates(rules, trick, seat, best)
    cdef Cards worthwhile = undominated(rules, trick, legal, fates)
    cdef Cards failures = 0, cards = worthwhile
    cdef bint may_give_up = not choices & trick.followers and (
        trick.tricks_left >= search.ghost_tricks
    )
    cdef int card, value
    show_turn(search, trick, seat, best, need, True)
    while cards:
        if may_give_up and is_hopeless(trick, seat):
            may_give_up = False
            value = borrow_phantom(search, trick, seat, best, need, proof)
            if value < need:
                return value
        card = next_reply(&search.ordering, trick, seat, best, fates, cards)
        value = ghost_play(search, trick, seat, best, card, need, proof)
        if value >= need:
            if worthwhile != bit(card):
                learn(&search.ordering, trick, seat, best, card, failures)
            keep_legal(rules, trick, seat, choices, best, card, proof)
            return value
        refute(rules, trick, seat, work, legal, card, value, proof, need)
        failures |= bit(card)
        trick.favourite = side_of(seat + 1)
        cards = either(work.open & worthwhile, when(is_ghost(trick, seat), work.open & legal))
    if work.open & ~legal:
        work.proof.ranks |= ranks_of_duty(rules, trick, seat, best, choices)
    return UNSETTLED


cdef inline int borrow_phantom(
    Search* search, Trick* trick, int seat, int best, int need, Proof* proof
) noexcept nogil:
    """If the prover fails even as a ghost, none of his discards is worth trying."""
    cdef int sides = trick.ghosts.sides
    trick.ghosts.sides = BOTH_SIDES
    cdef int value = ghost_play(search, trick, seat, best, PHANTOM, need, proof)
    trick.ghosts.sides = sides
    return value


cdef inline int evade_duty(
    Search* search, Trick* trick, int seat, int best, Refutation* work, int need, Proof* proof
) noexcept nogil:
    """A ghost may play an illegal card, if he can have thrown those that forbid it."""
    cdef const Rules* rules = &search.rules
    cdef Cards choices = trick.hands[seat] & trick.followers, cards = work.open, thrown
    cdef Fates fates = reply_fates(rules, trick, seat, best)
    cdef bint supporting = partner_holds(trick, seat, best)
    cdef bint must_win = rules.must_win and (rules.beat_partner or not supporting)
    cdef bint may_count = rules.second_hand_counts if seat == 1 else supporting
    cdef Cards winners = when(must_win, choices & heading(trick, best))
    cdef int card, value
    if rules.obligada and may_count:  # the blanks must stay blanks
        work.proof.ranks |= down_to(last(work.open))
    while cards & work.open:
        card = covering_reply(trick, fates, cards & work.open)
        cards ^= bit(card)
        thrown = winners
        if rules.obligada and not (may_count and has(trick.counted, card)):
            thrown |= choices & ~down_to(card)
        if count(thrown) > owed_by(trick, seat):
            continue
        value = play_without(search, trick, seat, best, thrown, card, need, proof)
        if value >= need:
            proof.ranks |= ranks_of_duty(rules, trick, seat, best, choices)
            return value
        if rules.obligada:  # where each card needs others to be thrown
            add_line(work, value, proof)
        else:
            refute(rules, trick, seat, work, choices ^ winners, card, value, proof, need)
    return UNSETTLED


cdef inline int show_out(
    Search* search, Trick* trick, int seat, int best, Refutation* work, int need, Proof* proof
) noexcept nogil:
    """A ghost may have thrown the whole suit."""
    if following_covers(&search.rules, trick, seat, best, work, need):
        return UNSETTLED
    cdef Cards thrown = trick.hands[seat] & trick.followers
    cdef int value = play_without(search, trick, seat, best, thrown, PHANTOM, need, proof)
    if value >= need:
        return value
    add_line(work, value, proof)
    return UNSETTLED


cdef inline bint following_covers(
    const Rules* rules, const Trick* trick, int seat, int best, Refutation* work, int need
) noexcept nogil:
    """Whether showing out must fail as following has, and if so take that in.

    If the lowest card takes no part in the trick, it is the same play, except that this card
    and an earlier phantom may change tricks.
    """
    cdef int lowest = last(trick.hands[seat] & trick.followers)
    if lowest < best and has(work.proof.ranks, lowest):
        return False
    cdef Places moving = when(saved_by(trick, seat) > 0, place_of(trick, seat, lowest))
    moving |= when(due_from(trick, seat) > 0 and concedes(&work.proof), hand_of(trick, seat))
    cdef int value = work.value
    if work.proof.scored & moving:
        value += worth_at(rules, trick, richest(trick, work.proof.scored & moving, 1))
    if value >= need:
        return False
    work.value = value
    work.proof.always &= ~moving
    return True


cdef inline int play_without(
    Search* search, Trick* trick, int seat, int best, Cards thrown, int card, int need,
    Proof* proof,
) noexcept nogil:
    """Some cards of one suit turn out to have been phantoms.

    The ghost chooses how many of them were due, and pays with the weakest. A blank costs nothing.
    """
    cdef Cards earlier_thrown = trick.ghosts.thrown, earlier_paid = trick.ghosts.paid
    cdef int size = count(thrown), due = due_from(trick, seat), value = 0
    cdef int paid = max(size - saved_by(trick, seat), min(due, count(thrown & ~trick.counted)))
    cdef Refutation work = begin_refuting(0)
    trick.ghosts.thrown |= thrown
    while paid <= min(size, due) and value < need:
        trick.ghosts.paid = earlier_paid | (thrown ^ first_few(thrown, size - paid))
        value = ghost_play(search, trick, seat, best, card, need, proof)
        add_line(&work, value, proof)
        paid += 1
    trick.ghosts.thrown, trick.ghosts.paid = earlier_thrown, earlier_paid
    if value < need:
        proof[0] = work.proof
    return work.value


cdef inline int ghost_play(
    Search* search, Trick* trick, int seat, int best, int card, int need, Proof* proof
) noexcept nogil:
    if seat == 0:
        lead_card(&search.rules, trick, card)
        best = card
    trick.played[seat] = card
    best = best_after(trick, best, card)
    if seat == 3:
        return ghost_collect(search, trick, best, need, proof)
    need = need_of_others(trick, need)
    return trick.total - ghost_reply(search, trick, seat + 1, best, need, proof)


cdef inline int ghost_collect(
    Search* search, const Trick* trick, int best, int need, Proof* proof
) noexcept nogil:
    """Give a full trick to its winner, and each thrown card to the side whose trick it fell in."""
    cdef const Rules* rules = &search.rules
    cdef Cards table = on_table(trick) & ~bit(PHANTOM), cards = trick.ghosts.thrown
    cdef int card, taker, value, winner = owner(trick, best)
    cdef int[2] gains = [0, 0]
    cdef Trick following
    cdef Departure left
    gains[side_of(winner)] = points_on_table(rules, trick)
    while cards:
        card = first(cards)
        cards = without_first(cards)
        taker = side_of(owner(trick, card) + has(trick.ghosts.paid, card))
        gains[taker] += worth(rules, trick, card)
    cdef int rest = trick.total - gains[0] - gains[1]
    cdef int winner_needs = need if side_of(winner) else need_of_others(trick, need)
    winner_needs -= gains[side_of(winner)]
    if not 0 < winner_needs <= rest:
        value, proof[0] = when(winner_needs > 0, rest), Proof(0, 0, 0)
    else:
        left = advance_ghosts(trick, table | trick.ghosts.thrown, winner, &following)
        following.total = rest
        value = ghost_lead(search, &following, winner_needs, proof)
        proof.ranks = fill_upwards(opened_up(proof.ranks, left.ranks))
        proof.scored = opened_up(seen_back(proof.scored, winner), left.places)
        proof.always = opened_up(seen_back(proof.always, winner), left.places)
    cdef bint prover_wins = value >= winner_needs
    add_trick(trick, table, places_of(trick, table), best, prover_wins, proof)
    if trick.ghosts.thrown:
        proof.scored |= places_of(trick, thrown_to_prover(trick, side_of(winner + 1 + prover_wins)))
    return gains[1] + (value if side_of(winner) else rest - value)


cdef inline Cards thrown_to_prover(const Trick* trick, int side) noexcept nogil:
    """The counting cards among the thrown that the prover may get: his own side's, and once
    one has been paid any, since ghosts choose which.
    """
    cdef Cards own = trick.odd if side else ~trick.odd
    cdef Cards counting = trick.ghosts.thrown & trick.counted
    return counting if trick.ghosts.paid & counting else counting & own
