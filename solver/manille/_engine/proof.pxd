"""What a search proves, and for which other positions (partition search).

Every result proves that one side, the *prover*, is sure of some points. The proof names the ranks
that it relied on: always the top few of each suit. A rank is relied on when it wins a trick over
its own suit, or decides which cards are legal. The cards below those are *anonymous*.

Take any position with the same suit lengths and the same owners of the named ranks, and pair its
cards off with ours by place. The prover can replay the strategy there, and the same seats win the
same tricks. So the bound falls by at most what the scored places have lost in worth.

Naming more ranks, scoring more places, and claiming fewer as always won are all sound.
"""

from .bits cimport (
    Cards,
    bit,
    count,
    down_to,
    first,
    has,
    last,
    stronger_than,
    suit_of,
    when,
    without_first,
)
from .contracts cimport require
from .laboratory cimport LOW_CARDS, uses
from .moves cimport heading, links, partner_holds, run_of
from .places cimport Places, span
from .state cimport Rules, Trick, place_of, scoring_places, worth

cdef enum:
    UNSETTLED = -1  # in place of a bound
    CONCEDED = 62  # a bit of `scored` that is no place: in some line the prover loses this trick


cdef struct Proof:
    Cards ranks
    Places scored  # the counting cards that the prover takes in some line
    Places always  # the cards that the prover takes in every line, blanks too


cdef struct Refutation:
    # The work of showing that every card of the player on turn fails.
    Proof proof
    int value
    Cards open  # not yet refuted, of all that following suit allows


cdef inline bint concedes(const Proof* proof) noexcept nogil:
    return has(proof.scored, CONCEDED)


cdef inline Cards ranks_of_contest(Cards cards, int best) noexcept nogil:
    """What keeps the best of these cards the best."""
    return when(cards & suit_of(best) != bit(best), down_to(best))


cdef inline void add_trick(
    const Trick* trick, Cards cards, Places places, int best, bint prover_wins, Proof* proof
) noexcept nogil:
    """Extend a proof of the later tricks by the one on the table."""
    # A barred seven decides which discards are legal, so no other card may stand in for it.
    # Every line of play comes through here, which marks it for the whole trick.
    proof.ranks |= trick.barred | ranks_of_contest(cards, best)
    proof.scored |= places & scoring_places(trick) if prover_wins else bit(CONCEDED)
    proof.always |= when(prover_wins, places)


cdef inline Refutation begin_refuting(Cards choices) noexcept nogil:
    return Refutation(Proof(0, 0, ~<Places>0), 0, choices)


cdef inline void add_line(Refutation* work, int value, const Proof* proof) noexcept nogil:
    """Take in one more way to play, which has failed."""
    work.value = max(work.value, value)
    work.proof.ranks |= proof.ranks
    work.proof.scored |= proof.scored
    work.proof.always &= proof.always


cdef inline void refute(
    const Rules* rules, const Trick* trick, int seat, Refutation* work, Cards legal,
    int card, int value, const Proof* proof, int need,
) noexcept nogil:
    """Take in that a card fails, and rule out the others that must fail with it.

    Another card of its suit has the same game tree if both are anonymous, or are neighbours.
    """
    require(value < need and has(work.open, card), "an open card has failed")
    work.open ^= bit(card)
    add_line(work, value, proof)
    cdef Cards others = work.open & suit_of(card)
    if not others:
        return
    cdef Cards anonymous = when(uses(LOW_CARDS) and not has(proof.ranks, card), ~proof.ranks)
    others &= anonymous | run_of(links(rules, trick, legal), card)
    cdef int other
    while others:
        other = first(others)
        others = without_first(others)
        if not rules.cards_score or stands_in(
            rules, trick, seat, work, card, other, value, proof, need
        ):
            work.open ^= bit(other)
            work.proof.ranks |= when(not has(anonymous, other), down_to(max(other, card)))


cdef inline bint stands_in(
    const Rules* rules, const Trick* trick, int seat, Refutation* work,
    int card, int other, int value, const Proof* proof, int need,
) noexcept nogil:
    """Whether the points let a failed card's proof serve for another, and if so take that in.

    Playing the other moves the cards between the two by one place, and the prover loses at most
    their difference in worth. A weaker card makes this trick poorer. A stronger one makes the
    hand poorer, which a prover who takes this trick in every line has been paid for.
    """
    cdef Places failed = place_of(trick, seat, card), its = place_of(trick, seat, other)
    cdef bint is_weaker = other > card
    cdef Places moving = span(failed, its) if is_weaker else span(its, failed)
    cdef Places poorer = failed if is_weaker else when(concedes(proof), moving ^ failed)
    cdef bint costs = proof.scored & poorer != 0
    cdef int gap = worth(rules, trick, other) - worth(rules, trick, card)
    value += max(gap, -gap) if costs else 0
    if value >= need:
        return False
    work.value = max(work.value, value)
    work.proof.scored |= when(costs, its if is_weaker else moving)
    work.proof.always &= ~when(moving & ~proof.always != 0, moving)
    return True


cdef inline Cards ranks_of_duty(
    const Rules* rules, const Trick* trick, int seat, int best, Cards choices
) noexcept nogil:
    """The ranks that fix the legal cards among `choices`, which following suit allows.

    Beyond what the table compares and a player's own lowest card, the rules ask only who holds
    the trick and which cards beat it. Relying on the best card fixes both, and is not even
    needed if no other card of its suit is on the table or among the choices.
    """
    cdef Cards rivals = choices
    cdef int earlier
    for earlier in range(seat):
        rivals |= bit(trick.played[earlier])
    return when(rules.ranks_bind, ranks_of_contest(rivals, best))


cdef inline bint any_will_do(
    const Rules* rules, const Trick* trick, int seat, Cards choices, int card, Proof* proof
) noexcept nogil:
    """Whether the proof holds for whichever card the rules may force, and if so take that in.

    With one suit to choose from they can only force a stronger card, and under obligada the
    lowest. A stronger one does no harm if it is anonymous, and costs nothing.
    """
    if choices & ~suit_of(card) or (rules.obligada and card != last(choices)):
        return False
    cdef Cards above = choices & stronger_than(card)
    if above & proof.ranks:
        return False
    if not above or not rules.cards_score:
        return True
    cdef Places own = place_of(trick, seat, card)
    cdef Places moving = span(own >> count(above), own)
    if concedes(proof) and proof.scored & (moving ^ own) & scoring_places(trick):
        return False
    proof.always &= ~when(moving & ~proof.always != 0, moving)
    return True


cdef inline void keep_legal(
    const Rules* rules, const Trick* trick, int seat, Cards choices, int best, int card,
    Proof* proof,
) noexcept nogil:
    """Name the ranks that keep the prover's card legal."""
    if has(proof.ranks, best) or any_will_do(rules, trick, seat, choices, card, proof):
        return
    # While partner holds the trick there is no duty, so only the table has to stay as it is.
    cdef bint is_free = partner_holds(trick, seat, best) & ~(rules.narrows | rules.beat_partner)
    cdef Cards duty = ranks_of_duty(rules, trick, seat, best, when(not is_free, choices))
    # A card that beats the table is always legal: it is enough that it stays above.
    proof.ranks |= duty & ~when(has(heading(trick, best), card), ~down_to(card))
