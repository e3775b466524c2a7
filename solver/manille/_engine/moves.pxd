"""Which cards are legal, and which of those are worth searching."""

from .bits cimport Cards, bit, either, last, stronger_than, weakest_of_each_suit, when
from .laboratory cimport NEIGHBOURS, uses
from .state cimport Rules, Trick, best_try


cdef struct Fates:
    # The cards after which the player's side is sure to win the trick, or to lose it.
    Cards wins
    Cards loses


cdef inline bint partner_holds(const Trick* trick, int seat, int best) noexcept nogil:
    return seat >= 2 and best == trick.played[seat - 2]


cdef inline Cards heading(const Trick* trick, int best) noexcept nogil:
    """The cards that beat the table."""
    return trick.contenders & stronger_than(best)


cdef inline Cards choices_of(const Trick* trick, int seat) noexcept nogil:
    """The replies that following suit allows. The other rules of play narrow them."""
    return either(trick.hands[seat] & trick.followers, trick.hands[seat])


cdef inline Cards legal_replies(
    const Rules* rules, const Trick* trick, int seat, int best
) noexcept nogil:
    """The cards that a seat may play when `best` holds the trick."""
    cdef Cards hand = trick.hands[seat]
    cdef Cards following = hand & trick.followers
    cdef Cards legal = either(following, hand)
    cdef Cards winners = legal & heading(trick, best)
    cdef bint supporting = partner_holds(trick, seat, best)
    cdef bint may_count
    cdef Cards allowed
    if rules.must_win:
        legal = either(when((not supporting) | rules.beat_partner, winners), legal)
    if not rules.narrows:
        return legal
    if rules.must_undertrump:
        allowed = when((not supporting) & (best < 16) & (winners == 0), rules.trumps)
        legal = either(legal & allowed, legal)
    if rules.undertrump_ban:
        # Suit 0 is not the suit led here, or the player would hold none of it.
        allowed = ~when((following == 0) & (best < 16), rules.trumps & ~winners)
        legal = either(legal & allowed, legal)
    if rules.seven_rule:
        legal = either(legal & ~when(following == 0, trick.barred), legal)
    if rules.obligada:
        allowed = winners | weakest_of_each_suit(hand)
        may_count = rules.second_hand_counts | (following == 0) if seat == 1 else supporting
        allowed |= when(may_count, trick.counted)
        legal = either(legal & allowed, legal)
    return legal


cdef inline Fates reply_fates(
    const Rules* rules, const Trick* trick, int seat, int best
) noexcept nogil:
    """What can be told of the trick's winner from the hands still to play.

    No rule bars a card that beats the table. So under the duty to win, the last
    player's side takes the trick whenever that player can top all the others.
    """
    cdef Cards everything = ~<Cards>0
    cdef bint supporting = partner_holds(trick, seat, best)
    cdef int opponent, partner
    cdef Cards winners = heading(trick, best)
    cdef Fates fates
    if seat == 3:
        fates.wins = winners | when(supporting, everything)
        fates.loses = ~fates.wins
        return fates
    opponent = best_try(rules, trick.hands[seat + 1], trick.followers)
    fates.wins = winners & stronger_than(opponent)
    if seat == 2:
        fates.wins |= when(supporting & (best < opponent), everything)
        if rules.must_win:
            fates.loses = ~fates.wins
        else:
            fates.loses = when(not supporting, ~winners)
        return fates
    partner = best_try(rules, trick.hands[3], trick.followers)
    fates.wins |= when(rules.must_win & (partner < min(best, opponent)), everything)
    fates.loses = when(best < partner, ~winners)
    return fates


cdef inline Fates lead_fates(
    const Rules* rules, int second, int partner, int fourth
) noexcept nogil:
    """The same for the leads of one suit, given each other player's best try."""
    return Fates(
        stronger_than(min(second, fourth)),
        when(rules.must_win & (fourth < partner), ~stronger_than(fourth)),
    )


cdef inline Cards links(const Rules* rules, const Trick* trick, Cards legal) noexcept nogil:
    """The legal cards whose next weaker card is legal too and plays just like them.

    Two such neighbours lead to the same game tree, with only their points exchanged.
    Cards on the table still have their ranks here, so one that lies between two cards
    parts them. Under obligada a counting card and a blank obey different rules.

    A barred seven needs no such care. Where it may not be thrown it is not legal, so it has no
    link. Where it may, either its suit is being led, which lifts the ban, or the hand has only
    barred sevens to choose from, and so no neighbour that is legal.
    """
    cdef Cards linked = when(uses(NEIGHBOURS), legal & (legal >> 1))
    if rules.obligada:
        linked &= ~(trick.counted ^ (trick.counted >> 1))
    return linked


cdef inline Cards run_of(Cards linked, int card) noexcept nogil:
    """The card, and all that an unbroken chain of links joins it to."""
    # The run starts just after the last card above this one that has no link. Adding 1 there
    # carries through the run's links and stops on its weakest card: just those bits change.
    cdef int strongest = last((~linked & stronger_than(card)) << 1 | 1)
    return (linked + bit(strongest)) ^ linked


cdef inline Cards undominated(
    const Rules* rules, const Trick* trick, Cards legal, Fates fates
) noexcept nogil:
    """Keep one card of each run of neighbours, where one is provably as good as any.

    Playing the richer of two neighbours moves their difference in points from the rest
    of the deal into this trick. That cannot hurt the side that is sure to win the trick,
    nor help the side that is sure to lose it. Between blanks there is no difference.
    """
    cdef Cards linked = links(rules, trick, legal)
    cdef Cards poorer = (linked & fates.wins) << 1
    cdef Cards richer = linked & ~fates.wins & (fates.loses | ~trick.counted)
    return legal & ~(poorer | richer)
