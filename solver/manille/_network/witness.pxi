# What the whole table saw, kept so that any deal can be held against it. A part of `player.pyx`.

from .._engine.bits cimport Cards, bit
from .likelihood cimport (
    BY_EITHER,
    MOST_TURNS,
    PHASES,
    STYLES,
    History,
    Turn,
    likelihood_of_hand,
    likelihood_of_sides,
)
from .outputs cimport NO_TRUMP, PASS
from .play_out cimport Playout
from .public cimport PLAYING, begin, name_trump, place, play_card, seat_to_play


cdef class Witness:
    """Tell it all that was said and played, in order. What its own `seat` did is no evidence."""

    cdef History history
    cdef Playout now
    cdef int seat
    cdef list known  # by seat: the likelihood of each hand so far, as many deals share one

    def __cinit__(self, network_rules, int leader, int seat, styles):
        cdef int phase, kind
        begin(&self.now.public, network_rules, leader)
        self.seat, self.known = seat & 3, [{}, {}, {}, {}]
        for phase in range(PHASES):
            for kind in range(STYLES):
                self.history.styles[phase][kind] = styles[phase][kind]._asdict()

    cdef int note(self, int seat, int choice) except -1:
        if self.history.count == MOST_TURNS:
            raise ValueError("no deal has so many turns")
        cdef Turn* turn = &self.history.turns[self.history.count]
        turn.before, turn.choice = self.now, choice
        turn.before.seat = seat & 3
        self.history.count += 1
        return 0

    def hear_call(self, int call):
        """A suit, 4 for no-trump or 5 for a pass."""
        if not 0 <= call <= PASS:
            raise ValueError("there is no such call")
        if self.now.public.namer >= 0:
            self.note(self.now.public.namer, call)
        if call == PASS:
            self.now.public.passed = True
            self.now.public.namer ^= 2
        else:
            self.history.trump = -1 if call == NO_TRUMP else call
            name_trump(&self.now.public, self.history.trump)

    def see_turned(self, int seat, int card):
        place(&self.now.public, seat & 3, card & 15)

    def hear_double(self, int seat, bint doubles, bint is_known=True):
        """Or that a seat declines. Where it is not known who doubled, the seat names its side."""
        if self.now.public.doubles < self.now.public.most_doubles:
            self.note(seat, doubles if is_known else BY_EITHER)
        self.now.public.doubles += doubles
        self.now.public.doublers |= (doubles and is_known) << (seat & 3)

    def see_played(self, int card):
        cdef int index, seat = seat_to_play(&self.now.public)
        cdef int turned_card = (card - 16 * max(self.history.trump, 0)) & 63
        self.now.public.phase = PLAYING
        self.note(seat, turned_card)
        for index in range(self.history.count):
            self.history.turns[index].played_since[seat] |= bit(card & 63)
        play_card(&self.now.public, turned_card)

    def likelihood(self, bytes deal not None):
        """Of all that it was told, if the four hands are now these."""
        if len(deal) != 4 * sizeof(Cards):
            raise ValueError("a deal is four sets of cards")
        cdef const Cards* hands = <const Cards*><const char*>deal
        cdef double of_hand, found = likelihood_of_sides(WEIGHTS, &self.history, hands)
        cdef int seat
        for seat in range(4):
            if seat != self.seat:
                if hands[seat] not in self.known[seat]:
                    with nogil:
                        of_hand = likelihood_of_hand(WEIGHTS, &self.history, seat, hands[seat])
                    self.known[seat][hands[seat]] = of_hand
                found *= <double>self.known[seat][hands[seat]]
        return found
