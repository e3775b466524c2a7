# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""A deal in play, on numbered cards and seats: who is on turn, and which cards are legal.

Every card of every question passes through these rules, and so they are compiled. The search
(`_engine/moves.pxd`) and the network's play-outs (`_network/public.pxd`) have the duties again, in
their own terms, and tests hold them to these.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from .state_row cimport StateRow

ctypedef uint64_t Cards

cdef enum:
    CAPACITY = 49  # one card more than any pack has
    SUIT_BITS = 0xFFF
    COUNTING_RANKS = 5
    SETTLED_TRICKS = 4  # the longest ending that `is_settled` tries
    SETTLED_NODES = 10_000  # enough for any three tricks

cdef enum Duty:
    FOLLOW, WIN, UNDERTRUMP, UNDERTRUMP_BAN, SEVEN_RULE, OBLIGADA, DUTY_COUNT

cdef Cards ANY_CARD = ~<Cards>0
cdef Cards SUIT_TOPS = 0x0001_0001_0001_0001

MOST_PLAYED = CAPACITY


cdef struct Laws:
    int card_points[COUNTING_RANKS]
    int trick_points
    Cards counting
    bint must_win, beat_partner, must_undertrump, undertrump_ban
    bint seven_rule, obligada, second_hand_counts


cdef struct Play:
    Cards hands[4]
    int points[2]
    int tricks[2]
    int led_before
    int count
    uint8_t cards[CAPACITY]
    uint8_t seats[CAPACITY + 1]  # who played each card, and last who is on turn


cdef inline Cards bit(int card) noexcept:
    return <Cards>1 << card


cdef inline Cards suit_bits(int suit) noexcept:
    return <Cards>SUIT_BITS << 16 * suit if suit >= 0 else 0


cdef Cards lowest_of_each_suit(Cards hand) noexcept:
    cdef Cards lowest = 0
    cdef int card
    for card in range(64):
        if hand & bit(card):
            lowest = lowest & ~suit_bits(card >> 4) | bit(card)
    return lowest


cdef struct Endings:
    bint counts_sweep
    int first  # how the first of them came out, or -1
    int nodes_left


@cython.final
cdef class State:
    """It never changes. The hands are sets of cards by seat, and `trump` is a suit's place or -1.

    An ending has the `points` and `tricks` before it, and a bit for each suit `led` so far.
    """

    cdef readonly object rules
    cdef readonly int trump
    cdef Laws laws
    cdef Play play

    def __init__(
        self, rules, int trump, hands, int leader, int led=0, points=(0, 0), tricks=(0, 0)
    ):
        cdef Laws* laws = &self.laws
        cdef int rank
        if not -1 <= trump < 4:
            raise ValueError("trump is a suit's place, or -1")
        self.rules, self.trump = rules, trump
        laws.card_points, laws.trick_points = rules.card_points, rules.trick_points
        laws.must_win, laws.beat_partner = rules.must_win, rules.beat_partner
        laws.must_undertrump, laws.undertrump_ban = rules.must_undertrump, rules.undertrump_ban
        laws.seven_rule, laws.obligada = rules.seven_rule, rules.obligada
        laws.second_hand_counts = rules.second_hand_counts
        for rank in range(COUNTING_RANKS):
            if laws.card_points[rank]:
                laws.counting |= SUIT_TOPS << rank
        self.play.hands, self.play.points, self.play.tricks = hands, points, tricks
        self.play.seats[0], self.play.led_before = leader & 3, led

    @property
    def hands(self):
        return self.play.hands[0], self.play.hands[1], self.play.hands[2], self.play.hands[3]

    @property
    def seat(self):
        """Who is on turn."""
        return self.on_turn()

    @property
    def hand(self):
        """Of the player on turn."""
        return self.play.hands[self.on_turn()]

    @property
    def legal(self):
        return self.legal_in(self.play.hands[self.on_turn()])

    @property
    def leader(self):
        """Of the present trick."""
        return self.play.seats[self.play.count & ~3]

    @property
    def trick(self):
        return tuple(self.play.cards[self.play.count & ~3:self.play.count])

    @property
    def holder(self):
        """Who holds a trick that has begun."""
        return self.play.seats[self.best_of_trick(self.play.count & ~3)]

    @property
    def played(self):
        return tuple(self.play.cards[:self.play.count])

    @property
    def seats(self):
        """Who played each card, and last who is on turn."""
        return tuple(self.play.seats[:self.play.count + 1])

    @property
    def led(self):
        return self.suits_led()

    @property
    def points(self):
        return self.play.points[0], self.play.points[1]

    @property
    def tricks(self):
        return self.play.tricks[0], self.play.tricks[1]

    @property
    def in_play(self):
        """The points that are taken, on the table or in the hands, once all four are known."""
        cdef Play* play = &self.play
        cdef Cards cards = play.hands[0] | play.hands[1] | play.hands[2] | play.hands[3]
        cdef int index, card, count = 0, points = play.points[0] + play.points[1]
        for index in range(play.count & ~3, play.count):
            cards |= bit(play.cards[index])
        for card in range(64):
            if cards & bit(card):
                points += self.worth(card)
                count += 1
        return points + count // 4 * self.laws.trick_points

    @property
    def is_settled(self):
        """Whether every legal way to play on ends alike. It may give up on over three tricks."""
        cdef Endings endings = Endings(self.rules.all_tricks_double, -1, SETTLED_NODES)
        return self.hand.bit_count() <= SETTLED_TRICKS and self.copy().ends_alike(&endings)

    def as_row(self):
        """The bytes of a `StateRow`."""
        cdef Play* play = &self.play
        cdef StateRow row
        memset(&row, 0, sizeof(row))
        row.hands, row.trump, row.leader = play.hands, self.trump, self.leader
        row.led, row.on_table = self.suits_led(), play.count & 3
        row.tricks_left = self.hand.bit_count()
        row.least, row.most = play.points[0], self.in_play - play.points[1]
        cdef int turn, lead = play.count & ~3
        for turn in range(row.on_table):
            row.trick[turn] = play.cards[lead + turn]
            row.hands[play.seats[lead + turn]] |= bit(play.cards[lead + turn])
        return (<char*>&row)[:sizeof(row)]

    def played_by(self):
        """The cards of each seat."""
        cdef Cards[4] played = [0, 0, 0, 0]
        cdef int index
        for index in range(self.play.count):
            played[self.play.seats[index]] |= bit(self.play.cards[index])
        return played

    def allowed(self, Cards hand):
        """What the player on turn could play from that hand."""
        return self.legal_in(hand)

    def broken_duty(self, Cards hand, int card):
        """The first `Duty` that bars a card of that hand, if any does."""
        cdef int duty
        for duty in range(<int>DUTY_COUNT):
            if not self.legal_in(hand, duty + 1) & bit(card & 63):
                return duty
        return None

    def after(self, int card):
        """After the player on turn plays a card, legal or not."""
        cdef State following = self.copy()
        following.advance(card)
        return following

    def after_all(self, cards):
        cdef State following = self.copy()
        for card in cards:
            following.advance(card)
        return following

    def while_legal(self, cards):
        """After these cards, or after those that come before the first illegal one."""
        cdef State following = self.copy()
        cdef int card
        for card in cards:
            if not following.legal_in(following.play.hands[following.on_turn()]) & bit(card & 63):
                break
            following.advance(card)
        return following

    def before(self, int index):
        """As it was when only so many cards had been played."""
        cdef State earlier = self.copy()
        cdef Play* play = &earlier.play
        while play.count > max(index, 0):
            if play.count & 3 == 0:
                earlier.credit(-1)
            play.count -= 1
            play.hands[play.seats[play.count]] |= bit(play.cards[play.count])
        return earlier

    def with_hands(self, hands):
        cdef State other = self.copy()
        other.play.hands = hands
        return other

    cdef State copy(self):
        cdef State other = State.__new__(State)
        other.rules, other.trump = self.rules, self.trump
        other.laws, other.play = self.laws, self.play
        return other

    cdef inline int on_turn(self) noexcept:
        return self.play.seats[self.play.count]

    cdef inline int worth(self, int card) noexcept:
        return self.laws.card_points[card & 15] if card & 15 < COUNTING_RANKS else 0

    cdef int suits_led(self) noexcept:
        cdef int index, led = self.play.led_before
        for index in range(0, self.play.count, 4):
            led |= 1 << (self.play.cards[index] >> 4)
        return led

    cdef int best_of_trick(self, int lead) noexcept:
        """Where in the play the card lies that holds the trick which begins there."""
        cdef const uint8_t* cards = self.play.cards
        cdef int index, best = lead
        for index in range(lead + 1, self.play.count):
            if cards[index] >> 4 == cards[best] >> 4:
                best = index if cards[index] < cards[best] else best
            elif cards[index] >> 4 == self.trump:
                best = index
        return best

    cdef int advance(self, int card) except -1:
        cdef Play* play = &self.play
        cdef int seat = self.on_turn()
        if play.count == CAPACITY or not 0 <= card < 64:
            raise ValueError("no pack has that card to play")
        play.hands[seat] &= ~bit(card)
        play.cards[play.count] = card
        play.count += 1
        if play.count & 3:
            play.seats[play.count] = (seat + 1) & 3
        else:
            play.seats[play.count] = play.seats[self.best_of_trick(play.count - 4)]
            self.credit(1)
        return 0

    cdef void credit(self, int times) noexcept:
        """Give the trick that has just ended to its winners, or take it back."""
        cdef int index, side = self.on_turn() & 1, worth = self.laws.trick_points
        for index in range(self.play.count - 4, self.play.count):
            worth += self.worth(self.play.cards[index])
        self.play.points[side] += times * worth
        self.play.tricks[side] += times

    cdef bint ends_alike(self, Endings* endings) except -1:
        cdef Play before = self.play
        cdef Cards legal = self.legal_in(before.hands[self.on_turn()])
        cdef int card, result
        if not legal:
            result = 2 * before.points[0]
            if endings.counts_sweep and not (before.tricks[0] and before.tricks[1]):
                result += 1
            if endings.first < 0:
                endings.first = result
            return result == endings.first
        for card in range(64):
            if legal & bit(card):
                endings.nodes_left -= 1
                self.advance(card)
                if endings.nodes_left < 0 or not self.ends_alike(endings):
                    return False
                self.play = before
        return True

    cdef Cards legal_in(self, Cards hand, int duty_count=DUTY_COUNT) noexcept:
        """Under the first so many duties. One that would leave no card is skipped."""
        cdef Cards allowed[<int>DUTY_COUNT]
        cdef int duty
        if self.play.count & 3:
            self.find_duties(hand, allowed)
            for duty in range(duty_count):
                hand = hand & allowed[duty] or hand
        return hand

    cdef void find_duties(self, Cards hand, Cards* allowed) noexcept:
        """The cards that each rule allows, in reply to a lead."""
        cdef Laws* laws = &self.laws
        cdef int count = self.play.count, place = self.best_of_trick(count & ~3)
        cdef int best = self.play.cards[place], duty, suit
        cdef Cards suit_led = suit_bits(self.play.cards[count & ~3] >> 4)
        cdef Cards trumps = suit_bits(self.trump)
        cdef bint trump_holds = best >> 4 == self.trump, partner_holds = place == count - 2
        cdef bint follows = hand & suit_led != 0
        cdef Cards winners = (bit(best) - bit(best & ~15)) | (0 if trump_holds else trumps)

        for duty in range(<int>DUTY_COUNT):
            allowed[duty] = ANY_CARD
        allowed[<int>FOLLOW] = suit_led
        if laws.must_win and (laws.beat_partner or not partner_holds):
            allowed[<int>WIN] = winners
        if laws.must_undertrump and trump_holds:
            if not (partner_holds or follows or hand & winners):
                allowed[<int>UNDERTRUMP] = trumps
        if laws.undertrump_ban and trump_holds and not follows:
            allowed[<int>UNDERTRUMP_BAN] = winners | ~trumps
        if laws.seven_rule and not follows:
            for suit in range(4):
                if suit != self.trump and not self.suits_led() >> suit & 1:
                    allowed[<int>SEVEN_RULE] &= ~bit(16 * suit)
        if laws.obligada:
            allowed[<int>OBLIGADA] = winners | lowest_of_each_suit(hand)
            if partner_holds or (count & 3 == 1 and (laws.second_hand_counts or not follows)):
                allowed[<int>OBLIGADA] |= laws.counting
