# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The network, sitting in one seat. It is given that seat's hand and nothing else."""

from libc.math cimport exp
from libc.stdint cimport int16_t

from .._engine.bits cimport NO_CARD, Cards, bit, first, suit_number
from .._engine.state cimport seat_after, side_of
from .inputs cimport SLOTS
from .layers cimport (
    HOLDER,
    MERIT,
    OUTPUTS,
    POINT_UNIT,
    SPREAD,
    TAKES_TRICK,
    Weights,
    first_weight,
    load,
)
from .outputs cimport (
    CALL_POINTS,
    CALL_SCORE,
    CALL_SPREAD,
    PASS,
    expected_lead,
    look,
    margin_to_double,
    of_call,
    of_card,
    of_deal,
)
from .play_out cimport Playout, act, choices_at, go_on, play_out
from .public cimport (
    DOUBLING,
    PLAYING,
    Public,
    begin,
    legal_from,
    name_trump,
    place,
    play_card,
    points_of,
    seat_to_play,
    turned,
)
from .dominated_cards cimport OPEN, WON, Fate, fate_of_trick, find_dominated, neighbour_below

from .._engine.weight_files import read_weights

cdef Weights shipped
load(&shipped, read_weights("player"))
cdef const int16_t* WEIGHTS = first_weight(&shipped)

include "witness.pxi"


cdef class Player:
    """Tell it the naming, then each card. To ask the network, `look` first."""

    cdef Public public
    cdef int seat
    cdef int turn  # the bits by which the suits are turned
    cdef Cards hand
    cdef float outputs[4 * OUTPUTS]

    def __cinit__(self, network_rules, int leader, int seat, Cards hand):
        begin(&self.public, network_rules, leader)
        self.seat, self.hand = seat & 3, hand & self.public.live

    def hear_pass(self):
        self.public.passed = True
        self.public.namer ^= 2

    def hear_trump(self, int trump, int doubles, int doublers, bint is_doubling):
        """`doublers` has a bit for each seat that is known to have doubled."""
        self.turn = 16 * max(trump, 0) & 48
        self.hand = turned(self.hand, suit_number(self.turn))
        name_trump(&self.public, min(trump, 3))
        self.public.doubles, self.public.doublers = doubles, doublers
        self.public.phase = DOUBLING if is_doubling else PLAYING

    def see_held(self, int seat, int card):
        """Gives whether that can be so."""
        card = (card - self.turn) & 63
        place(&self.public, seat & 3, card)
        return (seat == self.seat) == (self.hand & bit(card) != 0)

    def rule_out(self, int seat, int card):
        self.public.allowed[seat & 3] &= ~bit((card - self.turn) & 63)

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

    cdef inline int real(self, int card) noexcept:
        return (card + self.turn) & 63

    def may_hold(self):
        """By seat: the cards not yet played that the play has not ruled out."""
        cdef int seat, back = -suit_number(self.turn) & 3
        return [turned(self.public.allowed[seat] & ~self.hand, back) for seat in range(4)]

    def legal(self):
        """For the player on turn. They are in the written order of suits, lowest rank first."""
        cdef Cards cards = turned(legal_from(&self.public, self.hand), -suit_number(self.turn) & 3)
        cdef int suit, rank
        return [
            16 * suit + rank
            for suit in range(4)
            for rank in range(15, -1, -1)
            if cards & bit(16 * suit + rank)
        ]

    def dominated(self):
        """By legal card that another is provably as good as: that one, and if they are equals."""
        cdef int better[64]
        cdef Cards dominated = find_dominated(&self.public, self.hand, better)
        cdef int card
        return {
            self.real(card): (
                self.real(better[card]),
                points_of(&self.public, card) == points_of(&self.public, better[card]),
            )
            for card in range(64)
            if dominated & bit(card)
        }

    def neighbours(self):
        """Each two legal cards of the same power, the higher first, and the points between them."""
        cdef Cards legal = legal_from(&self.public, self.hand), cards = legal
        cdef int high, low
        found = []
        while cards:
            high = low = first(cards)
            cards &= cards - 1
            while (low := neighbour_below(&self.public, legal, low)) != NO_CARD:
                apart = points_of(&self.public, high) - points_of(&self.public, low)
                found.append((self.real(high), self.real(low), apart))
        return found

    @property
    def unit(self):
        """What a point of the pack's usual game is worth under these rules."""
        return self.public.unit

    @property
    def margin_to_double(self):
        return self.public.unit * margin_to_double(min(self.public.doubles, 30))

    def look(self):
        with nogil:
            look(WEIGHTS, &self.public, self.seat, self.hand, self.outputs)

    cdef double trick_chance(self, int card) noexcept:
        """The network's, unless the cards that are still out leave no doubt."""
        cdef Fate fate = fate_of_trick(&self.public, self.hand, card)
        if fate != OPEN:
            return fate == WON
        return 1 / (1 + exp(-of_card(&self.public, self.outputs, TAKES_TRICK, card)))

    def cards(self):
        """By legal card: its merit in points, and the chance that its side wins this trick."""
        cdef Cards legal = legal_from(&self.public, self.hand)
        cdef int card
        return {
            self.real(card): (
                self.public.unit * of_card(&self.public, self.outputs, MERIT, card),
                self.trick_chance(card),
            )
            for card in range(64)
            if legal & bit(card)
        }

    cdef tuple in_points(self, double lead, double log_spread):
        cdef double unit = self.public.unit
        return self.public.total / 2.0 + unit * lead, unit * exp(min(max(log_spread, -2), 4))

    def outlook(self):
        """The fields of an `Outlook`, for the player's side."""
        cdef int side = side_of(self.seat)
        points, spread = self.in_points(
            expected_lead(&self.public, self.seat, self.outputs), of_deal(self.outputs, SPREAD)
        )
        most = self.public.total - self.public.points[1 - side]
        return points, spread, self.public.points[side], most

    def call(self, int call):
        """For a suit, 4 for no-trump or 5 for a pass: the score, and the outlook."""
        if not 0 <= call <= PASS:
            raise ValueError("there is no such call")
        cdef const float* outputs = self.outputs
        return self.public.unit * POINT_UNIT * of_call(outputs, call, CALL_SCORE), self.in_points(
            POINT_UNIT * of_call(outputs, call, CALL_POINTS), of_call(outputs, call, CALL_SPREAD)
        )

    def play_out(self, bytes deal not None, int choice):
        """How a deal ends after a card or a call, or from the first lead if asked to double.

        The deal is the four hands as they are now. This gives the points of the player's side,
        whether a side took every trick, the doubles, whether it was no-trump, and the cards from
        the present trick on with their seats. Any thread may call it.
        """
        cdef Playout playout
        cdef int index
        if len(deal) != sizeof(playout.hands):
            raise ValueError("a deal is four sets of cards")
        self.lay_out(&playout, <const Cards*><const char*>deal)
        if playout.public.phase == DOUBLING:
            playout.declined = 2
            go_on(&playout)
        elif choices_at(&playout) & bit((choice - self.turn) & 63):
            act(&playout, (choice - self.turn) & 63)
        else:
            raise ValueError("the choice is not allowed")
        with nogil:
            play_out(&playout, WEIGHTS)
        for index in range(playout.played):
            playout.cards[index] = self.real(playout.cards[index])
        return (
            playout.public.points[side_of(self.seat)],
            not (playout.public.tricks[0] and playout.public.tricks[1]),
            playout.public.doubles,
            not playout.public.rules.trumps,
            playout.cards[:playout.played],
            playout.seats[:playout.played + 1],
        )

    cdef int lay_out(self, Playout* playout, const Cards* hands) except -1:
        cdef int turn, seat, size = self.public.trick.tricks_left
        cdef Cards dealt = 0
        playout.public, playout.seat, playout.declined = self.public, self.seat, 0
        playout.played = self.public.on_table
        for turn in range(4):
            seat = seat_after(self.public.trick.leader, turn)
            playout.hands[seat] = turned(hands[seat], suit_number(self.turn))
            dealt |= playout.hands[seat]
            if turn < playout.played:
                playout.cards[turn], playout.seats[turn] = self.public.trick.played[turn], seat
                dealt |= bit(playout.cards[turn])
            if (<object>hands[seat]).bit_count() + (turn < playout.played) != size:
                raise ValueError("a hand of the deal has the wrong size")
        if dealt != self.public.live:
            raise ValueError("the deal has other cards than are in play")
        return 0

    def holders(self, double doubt):
        """By unseen card: its chance of lying with each other seat, from the next one on.

        It is 0 exactly where the rules leave no chance, and elsewhere it has `doubt` added.
        """
        cdef Cards unseen = 0
        cdef int card, other
        cdef double logit
        cdef double odds[3]
        for other in range(3):
            unseen |= self.public.allowed[seat_after(self.seat, 1 + other)]
        unseen &= ~self.hand
        found = {}
        while unseen:
            card = first(unseen)
            unseen &= unseen - 1
            for other in range(3):
                odds[other] = 0
                if self.public.allowed[seat_after(self.seat, 1 + other)] & bit(card):
                    logit = of_card(&self.public, self.outputs, HOLDER + SLOTS * other, card)
                    odds[other] = exp(min(max(logit, -30), 30))
            total = odds[0] + odds[1] + odds[2]
            for other in range(3):
                odds[other] = odds[other] / total + (doubt if odds[other] else 0)
            found[self.real(card)] = (odds[0], odds[1], odds[2])
        return found
