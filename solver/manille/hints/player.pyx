# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The model of a player, sitting in one seat. It is given that seat's hand and nothing else."""

from libc.math cimport exp
from libc.stdint cimport int16_t

from .._engine.bits cimport Cards, bit, first, suit_of
from .._engine.moves cimport partner_holds
from .network cimport (
    HOLDER,
    MERIT,
    NO_TRUMP_CALL,
    OUTLOOK,
    OUTPUTS,
    POINT_UNIT,
    SPREAD,
    SUIT_CALL,
    TAKES_TRICK,
    WEIGHT_COUNT,
    think,
)
from .public cimport (
    DOUBLING,
    PLAYING,
    Public,
    begin,
    heading,
    legal_from,
    name_trump,
    place,
    play_card,
    seat_to_play,
    turned,
)
from .inputs cimport INPUTS, SLOTS, show


cdef inline double chance_of(double logit) noexcept nogil:
    return 1 / (1 + exp(-logit))


cdef class Player:
    """Tell it the naming, then each card. To ask the network, `look` first."""

    cdef Public public
    cdef bytes weights
    cdef object network_rules
    cdef int seat
    cdef int turn  # the bits by which the suits are turned
    cdef Cards hand
    cdef float outputs[4 * OUTPUTS]

    def __cinit__(self, network_rules, int leader, int seat, Cards hand):
        begin(&self.public, network_rules, leader)
        self.network_rules = network_rules
        self.seat, self.hand = seat & 3, hand & self.public.live

    def hear_pass(self):
        self.public.passed = True
        self.public.namer ^= 2

    def hear_trump(self, int trump, int doubles, bint is_doubling):
        self.turn = 16 * max(trump, 0) & 48
        self.hand = turned(self.hand, self.turn >> 4)
        name_trump(&self.public, trump >= 0)
        self.public.doubles = doubles
        self.public.phase = DOUBLING if is_doubling else PLAYING

    def see_held(self, int seat, int card):
        """Gives whether that can be so."""
        card = (card - self.turn) & 63
        place(&self.public, seat & 3, card)
        return (seat == self.seat) == (self.hand & bit(card) != 0)

    def see_played(self, int card):
        """Gives whether that can be so, as far as can be told without counting."""
        cdef int seat = seat_to_play(&self.public)
        cdef Cards possible = self.public.allowed[seat] & ~self.hand
        card = (card - self.turn) & 63
        if seat == self.seat:
            possible = legal_from(&self.public, self.hand)
        if not possible & bit(card):
            return False
        self.hand &= ~bit(card)
        play_card(&self.public, card)
        return True

    def may_hold(self):
        """By seat: the cards not yet played that the play has not ruled out."""
        cdef int seat, back = -(self.turn >> 4) & 3
        return [turned(self.public.allowed[seat] & ~self.hand, back) for seat in range(4)]

    def look(self, bytes weights not None):
        if len(weights) != WEIGHT_COUNT * sizeof(int16_t):
            raise ValueError("the weights do not fit this model")
        self.weights = weights
        cdef float rows[4 * INPUTS]
        cdef const int16_t* numbers = <const int16_t*><const char*>weights
        with nogil:
            show(&self.public, self.seat, self.hand, rows)
            think(numbers, rows, self.outputs)

    cdef float of_card(self, int start, int card) noexcept:
        cdef Cards stronger = self.public.live & suit_of(card) & (bit(card) - 1)
        cdef int slot = 0
        while stronger:
            stronger &= stronger - 1
            slot += 1
        return self.outputs[OUTPUTS * (card >> 4) + start + slot]

    cdef float of_deal(self, int start) noexcept:
        cdef int suit
        cdef float total = 0
        for suit in range(4):
            total += self.outputs[OUTPUTS * suit + start]
        return total / 4

    cdef double trick_chance(self, int card) noexcept:
        """The model's, unless the cards that are still out leave no doubt."""
        cdef Public* public = &self.public
        cdef int turn, on_table = public.on_table
        cdef bint heads = on_table == 0 or heading(public) & bit(card) != 0
        cdef bint holds = heads or partner_holds(&public.trick, on_table, public.best)
        cdef int best = card if heads else public.best
        cdef Cards contenders = public.rules.trumps | suit_of(best)
        cdef Cards threats = 0  # of the side that does not hold the trick
        for turn in range(on_table + (1 if holds else 2), 4, 2):
            threats |= public.allowed[(public.trick.leader + turn) & 3] & ~self.hand
        if not threats & contenders & (bit(best) - 1):
            return holds
        return chance_of(self.of_card(TAKES_TRICK, card))

    def cards(self):
        """By legal card: its merit in points, and the chance that its side wins this trick."""
        cdef Cards legal = legal_from(&self.public, self.hand)
        cdef int card
        return {
            (card + self.turn) & 63: (self.of_card(MERIT, card), self.trick_chance(card))
            for card in range(64)
            if legal & bit(card)
        }

    def outlook(self):
        """The points that its side should end with, and those that change its odds e-fold."""
        cdef int* points = self.public.points
        cdef double left = self.public.total - points[0] - points[1]
        return (
            points[self.seat & 1] + left / 2 + POINT_UNIT * self.of_deal(OUTLOOK),
            exp(min(max(self.of_deal(SPREAD), -2), 4)),
        )

    def calls(self):
        """For each suit, no-trump and a pass: the score, the points and the chance of a win."""
        cdef int call, kind
        rows = [
            [
                self.outputs[OUTPUTS * call + SUIT_CALL + kind] if call < 4
                else self.of_deal(NO_TRUMP_CALL + 3 * (call - 4) + kind)
                for kind in range(3)
            ]
            for call in range(6)
        ]
        return [
            (POINT_UNIT * score, self.public.total / 2.0 + POINT_UNIT * points, chance_of(win))
            for score, points, win in rows
        ]

    def partners_calls(self, bytes deals not None, bint has_no_trump):
        """What partner would name after a pass, in each of `deals`: a suit, or 4 for no-trump."""
        cdef const Cards* hands = <const Cards*><const char*>deals
        cdef Player partner = Player(self.network_rules, 0, self.seat ^ 2, 0)
        cdef size_t index
        partner.public = self.public
        partner.hear_pass()
        named = []
        for index in range(len(deals) // (4 * sizeof(Cards))):
            partner.hand = hands[4 * index + partner.seat]
            partner.look(self.weights)
            scores = [score for score, _, _ in partner.calls()[:4 + has_no_trump]]
            named.append(scores.index(max(scores)))
        return named

    def holders(self, double doubt):
        """By unseen card: its chance of lying with each other seat, from the next one on.

        It is 0 exactly where the rules leave no chance, and elsewhere it has `doubt` added.
        """
        cdef Cards unseen = 0
        cdef int card, other
        cdef double odds[3]
        for other in range(3):
            unseen |= self.public.allowed[(self.seat + 1 + other) & 3]
        unseen &= ~self.hand
        found = {}
        while unseen:
            card = first(unseen)
            unseen &= unseen - 1
            for other in range(3):
                odds[other] = 0
                if self.public.allowed[(self.seat + 1 + other) & 3] & bit(card):
                    odds[other] = exp(min(max(self.of_card(HOLDER + SLOTS * other, card), -30), 30))
            total = odds[0] + odds[1] + odds[2]
            for other in range(3):
                odds[other] = odds[other] / total + (doubt if odds[other] else 0)
            found[(card + self.turn) & 63] = (odds[0], odds[1], odds[2])
        return found
