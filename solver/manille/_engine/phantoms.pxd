"""A looser game for no-trump, in which one proof refutes every discard.

A *ghost* who cannot follow throws a *phantom*: he keeps his cards, and says only later which ones
the phantoms were. He *owes* a card for each. Those that fell in the other side's tricks are *due*,
and the rest are *saved*.

The prover can play his strategy against ghosts in the real game, by ignoring which cards they
throw. Every real line is then a line of this game, in which he is credited with no more than he
really takes. So what a side is sure of against two ghosts, it is sure of. Nothing else is relied
on: a win for ghosts means only "not proved", so its bound and its proof may be rough.
"""

from .bits cimport (
    NO_CARD,
    Cards,
    Gaps,
    closed_up,
    count,
    first,
    has,
    when,
    without_first,
)
from .cashing cimport Cashing, given_up, longest_reply, side_winners
from .places cimport Places, in_every_hand, place_at, row_of_places, seen_from
from .proof cimport UNSETTLED, Proof
from .state cimport (
    BLANK,
    Ghosts,
    Rules,
    Trick,
    are_opponents,
    begin_next,
    held,
    need_of_others,
    owner,
    pass_lead,
    place_of,
    richest,
    scoring_places,
    side_of,
    take_away,
    worth_at,
)

cdef enum:
    PHANTOM = NO_CARD  # as a card played
    BOTH_SIDES = 3


cdef struct Departure:
    # The gaps that a trick leaves, together with the cards that were found to be thrown.
    Gaps ranks
    Gaps places


cdef inline int longest_holdings(const Trick* trick) noexcept nogil:
    """Added up over the suits: the more, the more discards there will be."""
    cdef int suit, total = 0
    for suit in range(4):
        total += max(held(trick, 0, suit), longest_reply(trick, 0, suit))
    return total


cdef inline void haunt(Trick* trick, int sides) noexcept nogil:
    """Make ghosts of the players of some sides, who owe nothing yet."""
    trick.ghosts = Ghosts(sides, in_every_hand(1) * trick.tricks_left, 0, 0, 0)


cdef inline bint is_ghost(const Trick* trick, int seat) noexcept nogil:
    return has(trick.ghosts.sides, side_of(seat))


cdef inline int size_of(const Trick* trick, int seat) noexcept nogil:
    return (trick.ghosts.sizes >> (16 * seat)) & 15


cdef inline int owed_by(const Trick* trick, int seat) noexcept nogil:
    return size_of(trick, seat) - trick.tricks_left


cdef inline int due_from(const Trick* trick, int seat) noexcept nogil:
    return (trick.ghosts.dues >> (16 * seat)) & 15


cdef inline int saved_by(const Trick* trick, int seat) noexcept nogil:
    return owed_by(trick, seat) - due_from(trick, seat)


cdef inline Places hand_of(const Trick* trick, int seat) noexcept nogil:
    return row_of_places(seat, 0, size_of(trick, seat))


cdef inline Places places_of(const Trick* trick, Cards cards) noexcept nogil:
    cdef Places places = 0
    while cards:
        places |= place_of(trick, owner(trick, first(cards)), first(cards))
        cards = without_first(cards)
    return places


cdef inline int game_number(const Trick* trick) noexcept nogil:
    """For the table's key: who the ghosts are, and their dues. With four it need not be exact."""
    cdef int dues, side = trick.ghosts.sides >> 1
    if trick.ghosts.sides != BOTH_SIDES:
        return 1 + 144 * side + 12 * due_from(trick, side) + due_from(trick, side + 2)
    dues = due_from(trick, 0) + due_from(trick, 2) + 10 * (due_from(trick, 1) + due_from(trick, 3))
    return 289 + (dues + 100 * trick.tricks_left) % 223


cdef inline Departure advance_ghosts(
    const Trick* trick, Cards gone, int winner, Trick* following
) noexcept nogil:
    """As `advance`, where a hand may lose no card or several."""
    cdef Ghosts ghosts = trick.ghosts
    cdef Places before = 0, after = 0
    cdef Cards cards = gone
    cdef int card, seat, grade
    cdef Departure left
    begin_next(trick, following)
    while cards:
        card = first(cards)
        cards = without_first(cards)
        seat = owner(trick, card)
        take_away(trick, seat, card, following)
        ghosts.sizes -= place_at(seat, 0)
        ghosts.dues -= when(has(ghosts.paid, card), place_at(seat, 0))
    for seat in range(4):
        if trick.played[seat] == PHANTOM and are_opponents(winner, seat):
            ghosts.dues += place_at(seat, 0)
        before |= hand_of(trick, seat)
        after |= row_of_places(seat, 0, (ghosts.sizes >> (16 * seat)) & 15)
    left.places.gone = places_of(trick, gone)
    left.places.staying, left.places.packed = before ^ left.places.gone, after
    for grade in range(BLANK):
        following.planes[grade] = seen_from(closed_up(trick.planes[grade], left.places), winner)
    following.ghosts = Ghosts(
        is_ghost(trick, winner) | is_ghost(trick, winner + 1) << 1,
        seen_from(ghosts.sizes, winner), seen_from(ghosts.dues, winner), 0, 0,
    )
    left.ranks = pass_lead(trick, gone, winner, following)
    return left


cdef inline int cheapest(
    const Rules* rules, const Trick* trick, Places places, int number, Proof* proof
) noexcept nogil:
    """The prover takes so many of these places, and the other side chooses which."""
    cdef int grade, points = 0, spared = count(places) - number
    proof.always |= when(spared == 0, places)
    if count(scoring_places(trick) & places) <= spared:
        return 0
    for grade in range(BLANK):
        points += rules.steps[grade] * max(count(trick.planes[grade] & places) - spared, 0)
    proof.scored |= scoring_places(trick) & places
    return points


cdef inline int debts_settle(
    const Rules* rules, const Trick* trick, int need, Proof* proof
) noexcept nogil:
    """Ghosts are sure of their richest cards for what they saved, and the other side of the
    cheapest for what is due. When no trick is left, this settles every question.
    """
    cdef Places won
    cdef int side, seat, sure
    for side in range(2):
        won, sure = 0, 0
        if is_ghost(trick, side):
            for seat in range(side, 4, 2):
                won |= richest(trick, hand_of(trick, seat), saved_by(trick, seat))
            sure = worth_at(rules, trick, won)
        proof[0] = Proof(0, won, won)
        if is_ghost(trick, side + 1):
            for seat in range(1 - side, 4, 2):
                sure += cheapest(rules, trick, hand_of(trick, seat), due_from(trick, seat), proof)
        if sure >= (need_of_others(trick, need) if side else need):
            return trick.total - sure if side else sure
    return UNSETTLED


cdef inline Places falling_among_ghosts(const Trick* trick, const Cashing* cashing) noexcept nogil:
    """An opponent may have saved some of a suit, and need not follow with those."""
    cdef Places won = 0
    cdef int suit, seat, unsaved
    for suit in range(4):
        if cashing.rounds[suit]:
            for seat in range(4):
                unsaved = held(trick, seat, suit) - (saved_by(trick, seat) if side_of(seat) else 0)
                won |= given_up(trick, seat, suit, min(cashing.rounds[suit], max(unsaved, 0)))
    return won


cdef inline int ghost_cashing_settles(
    const Rules* rules, const Trick* trick, int need, Proof* proof
) noexcept nogil:
    """As `cashing_settles`. The opponents' cheapest discards count too."""
    cdef Cashing cashing = side_winners(rules, trick)
    if not cashing.tricks:
        return UNSETTLED
    cdef Places hand, won = falling_among_ghosts(trick, &cashing)
    cdef int seat, discards
    for seat in range(0, 4, 2):
        hand = hand_of(trick, seat)
        discards = 0 if trick.barred else cashing.tricks - count(won & hand)
        if cashing.tricks == size_of(trick, seat):
            won |= hand
        else:
            won |= richest(trick, hand & ~won, saved_by(trick, seat) + discards)
    proof[0] = Proof(cashing.ranks, won, won)
    cdef int sure = cashing.tricks * rules.trick_points + worth_at(rules, trick, won)
    if sure >= need:
        return sure
    for seat in range(1, 4, 2):
        hand = hand_of(trick, seat)
        discards = cashing.tricks - count(won & hand)
        sure += cheapest(rules, trick, hand & ~won, due_from(trick, seat) + discards, proof)
    return sure if sure >= need else UNSETTLED
