"""What the whole table has seen of a deal, kept up to date card by card.

Cards have their real ranks, and the suits are turned so that trump, if any, is suit 0.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from .._engine.bits cimport (
    SUIT_BITS,
    SUIT_TOPS,
    Cards,
    bit,
    first,
    stronger_than,
    suit_number,
    suit_of,
)
from .._engine.moves cimport legal_replies, partner_holds
from .._engine.state cimport Rules, Trick, lead_card, seat_after, side_of, take_rules

cdef enum Phase:
    NAMING
    DOUBLING
    PLAYING

cdef enum:
    # What is remembered of each seat's play in each suit.
    CARDS_PLAYED
    LEADS
    IS_FIRST_LEAD
    POINTS_LED
    DISCARDS
    IS_FIRST_DISCARD
    RUFFS  # of this suit
    POINTS_TO_PARTNER
    POINTS_GIVEN_UP
    MEMORIES


cdef struct Public:
    Rules rules  # only its switches and worths are set
    int size  # of a hand
    int total
    # The network counts in the points of the pack's usual game. This is the worth of one of those.
    float unit
    bint may_pass
    bint has_no_trump
    bint all_tricks_double
    int most_doubles
    Phase phase
    int first_leader
    int chooser  # who was first to name trump, or turned it
    int namer  # who names or has named trump; -1 where it is turned
    bint passed
    int doubles
    int doublers  # a bit for each seat that is known to have doubled
    Cards live  # in the hands or on the table
    Cards allowed[4]  # by seat: the cards that the play has not ruled out
    int points[2]
    int tricks[2]
    Trick trick  # only what legal play looks at is set
    int on_table
    int best
    uint8_t memories[4][4][MEMORIES]  # by seat and suit
    bint has_led[4]
    bint has_discarded[4]


cdef inline int begin(Public* public, network_rules, int leader) except -1:
    """A new deal under a `NetworkRules`, with no trump yet."""
    cdef int seat
    rules = network_rules.rules
    memset(public, 0, sizeof(Public))
    public.size = network_rules.size
    if not (0 < public.size <= 12 and 0 <= leader < 4):
        raise ValueError("the size or the leader is out of range")
    take_rules(&public.rules, rules)
    public.total = 4 * sum(rules.card_points) + public.size * rules.trick_points
    public.unit = max(public.total, 1) / (60.0 + public.size * (public.rules.trick_points > 0))
    public.may_pass, public.has_no_trump = network_rules.may_pass, network_rules.no_trump
    public.all_tricks_double = network_rules.all_tricks_double
    public.most_doubles = network_rules.most_doubles
    public.chooser = seat_after(leader, network_rules.chooser)
    public.namer = -1 if network_rules.chooser < 0 else public.chooser
    public.first_leader = public.trick.leader = leader
    public.trick.tricks_left = public.size
    public.trick.counted = SUIT_TOPS * (bit(rules.counting_ranks) - 1)
    public.live = SUIT_TOPS * (bit(public.size) - 1)
    for seat in range(4):
        public.allowed[seat] = public.live
    return 0


cdef inline Cards turned(Cards cards, int trump) noexcept nogil:
    """With that suit first. Suit -1, no-trump, turns nothing."""
    cdef int shift = 16 * max(trump, 0)
    return cards >> shift | cards << (-shift & 63)


cdef inline void name_trump(Public* public, int suit) noexcept nogil:
    cdef int seat
    for seat in range(4):
        public.allowed[seat] = turned(public.allowed[seat], suit)
    public.phase = DOUBLING
    public.rules.trumps = SUIT_BITS if suit >= 0 else 0
    public.trick.barred = SUIT_TOPS & ~public.rules.trumps if public.rules.seven_rule else 0


cdef inline void place(Public* public, int seat, int card) noexcept nogil:
    """Make it known that a seat holds a card."""
    cdef int other
    for other in range(1, 4):
        public.allowed[seat_after(seat, other)] &= ~bit(card)


cdef inline int seat_to_play(const Public* public) noexcept nogil:
    return seat_after(public.trick.leader, public.on_table)


cdef inline int points_of(const Public* public, int card) noexcept nogil:
    return public.rules.worth[min(card & 15, 5)]


cdef inline float worth_of(const Public* public, int card) noexcept nogil:
    """In the network's points."""
    return points_of(public, card) / public.unit


cdef inline int slot_of(const Public* public, int card) noexcept nogil:
    """How many cards of its suit that are still in play are stronger."""
    cdef Cards stronger = public.live & suit_of(card) & stronger_than(card)
    cdef int slot = 0
    while stronger:
        stronger &= stronger - 1
        slot += 1
    return slot


cdef inline Cards legal_from(Public* public, Cards hand) noexcept nogil:
    if public.on_table == 0:
        return hand
    public.trick.hands[public.on_table] = hand
    return legal_replies(&public.rules, &public.trick, public.on_table, public.best)


cdef inline Cards heading(const Public* public) noexcept nogil:
    """The cards that beat the table."""
    return public.trick.contenders & stronger_than(public.best) if public.on_table else 0


cdef inline void remember(Public* public, int seat, int card) noexcept nogil:
    cdef uint8_t* memory = public.memories[seat][suit_number(card)]
    cdef int points = <int>(worth_of(public, card) + <float>0.5)
    memory[CARDS_PLAYED] += 1
    if public.on_table == 0:
        memory[LEADS] += 1
        memory[POINTS_LED] += points
        memory[IS_FIRST_LEAD] |= not public.has_led[seat]
        public.has_led[seat] = True
        return
    if not public.trick.contenders & bit(card):
        memory[DISCARDS] += 1
        memory[IS_FIRST_DISCARD] |= not public.has_discarded[seat]
        public.has_discarded[seat] = True
    elif not public.trick.followers & bit(card):
        public.memories[seat][suit_number(public.trick.played[0])][RUFFS] += 1
    if partner_holds(&public.trick, public.on_table, public.best):
        memory[POINTS_TO_PARTNER] += points
    elif not heading(public) & bit(card):
        memory[POINTS_GIVEN_UP] += points


cdef inline void rule_out(Public* public, int seat, int card) noexcept nogil:
    """A seat that plays a card holds none beside which that card would have been illegal."""
    cdef Cards others = public.allowed[seat] if public.on_table else 0
    cdef bint must_undertrump = public.rules.must_undertrump
    cdef int other
    # Where a player need not win, a discard may hide a winning trump, and with it lower ones.
    public.rules.must_undertrump &= public.rules.must_win
    while others:
        other = first(others)
        others &= others - 1
        if not legal_from(public, bit(card) | bit(other)) & bit(card):
            public.allowed[seat] ^= bit(other)
    public.rules.must_undertrump = must_undertrump


cdef inline void play_card(Public* public, int card) noexcept nogil:
    cdef int other, seat = seat_to_play(public)
    rule_out(public, seat, card)
    for other in range(4):
        public.allowed[other] &= ~bit(card)
    remember(public, seat, card)
    if public.on_table == 0:
        lead_card(&public.rules, &public.trick, card)
        public.trick.barred &= ~suit_of(card)
    if public.on_table == 0 or heading(public) & bit(card):
        public.best = card
    public.trick.played[public.on_table] = card
    public.on_table += 1
    if public.on_table == 4:
        gather(public)


cdef inline void gather(Public* public) noexcept nogil:
    cdef int turn, winner = 0, points = public.rules.trick_points
    for turn in range(4):
        points += points_of(public, public.trick.played[turn])
        public.live ^= bit(public.trick.played[turn])
        if public.trick.played[turn] == public.best:
            winner = seat_after(public.trick.leader, turn)
    public.points[side_of(winner)] += points
    public.tricks[side_of(winner)] += 1
    public.trick.leader = winner
    public.trick.tricks_left -= 1
    public.on_table = 0
