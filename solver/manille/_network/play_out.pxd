"""A deal that the network plays to its end, each seat from its own view.

A *choice* is a call, 1 or 0 for a double, or a card. A test holds the turns to those of `Game`.
"""

from libc.stdint cimport int16_t, uint8_t

from .._engine.bits cimport Cards, bit, first
from .._engine.state cimport seat_after
from .layers cimport MERIT, OUTPUTS, POINT_UNIT
from .outputs cimport (
    CALL_SCORE,
    NO_TRUMP,
    PASS,
    expected_lead,
    look,
    margin_to_double,
    of_call,
    of_card,
)
from .public cimport (
    DOUBLING,
    NAMING,
    PLAYING,
    Public,
    legal_from,
    name_trump,
    play_card,
    seat_to_play,
    turned,
)
from .dominated_cards cimport find_dominated

ctypedef Cards Choices


cdef struct Playout:
    Public public
    Cards hands[4]
    int seat  # who has to decide; -1 at the end
    int declined  # how many of the side whose turn it is have not doubled
    int played
    uint8_t cards[48]
    uint8_t seats[49]  # who played each, and who took the last trick


cdef inline Choices choices_at(Playout* playout) noexcept nogil:
    cdef Public* public = &playout.public
    cdef bint may_pass = public.may_pass and not public.passed
    if public.phase == PLAYING:
        return legal_from(public, playout.hands[playout.seat])
    return 3 if public.phase == DOUBLING else 15 | public.has_no_trump << 4 | may_pass << 5


cdef inline Choices sensible_choices(Playout* playout) noexcept nogil:
    cdef int better[64]
    if playout.public.phase != PLAYING:
        return choices_at(playout)
    cdef Cards hand = playout.hands[playout.seat]
    return choices_at(playout) & ~find_dominated(&playout.public, hand, better)


cdef inline void play(Playout* playout, int card) noexcept nogil:
    cdef int seat = seat_to_play(&playout.public)
    playout.hands[seat] ^= bit(card)
    playout.cards[playout.played], playout.seats[playout.played] = card, seat
    playout.played += 1
    play_card(&playout.public, card)
    playout.seats[playout.played] = seat_to_play(&playout.public)


cdef inline void go_on(Playout* playout) noexcept nogil:
    """To the next seat that has a choice, once there is a trump."""
    cdef Public* public = &playout.public
    cdef Cards legal
    if public.phase == DOUBLING and playout.declined < 2 and public.doubles < public.most_doubles:
        playout.seat = seat_after(public.chooser, 1 - public.doubles % 2 + 2 * playout.declined)
        return
    public.phase = PLAYING
    while public.trick.tricks_left:
        playout.seat = seat_to_play(public)
        legal = choices_at(playout)
        if legal & (legal - 1):
            return
        play(playout, first(legal))
    playout.seat = -1


cdef inline void settle_trump(Playout* playout, int suit) noexcept nogil:
    cdef int seat
    for seat in range(4):
        playout.hands[seat] = turned(playout.hands[seat], suit)
    name_trump(&playout.public, suit)


cdef inline void act(Playout* playout, int choice) noexcept nogil:
    cdef Public* public = &playout.public
    if public.phase == PLAYING:
        play(playout, choice)
    elif public.phase == DOUBLING:
        public.doubles += choice
        public.doublers |= choice << playout.seat
        playout.declined = 0 if choice else playout.declined + 1
    elif choice == PASS:
        public.passed = True
        playout.seat = public.namer = playout.seat ^ 2
        return
    else:
        settle_trump(playout, -1 if choice == NO_TRUMP else choice)
    go_on(playout)


cdef inline float merit_of(const Playout* playout, const float* outputs, int choice) noexcept nogil:
    """In the network's points. Only the differences between choices mean something."""
    cdef const Public* public = &playout.public
    if public.phase == PLAYING:
        return of_card(public, outputs, MERIT, choice)
    if public.phase == NAMING:
        return POINT_UNIT * of_call(outputs, choice, CALL_SCORE)
    cdef float lead = expected_lead(public, playout.seat, outputs)
    return choice * (lead - margin_to_double(public.doubles))


cdef inline int best_choice(
    const Playout* playout, const float* outputs, Choices choices
) noexcept nogil:
    cdef int choice, best = -1
    cdef float merit, most = 0
    while choices:
        choice = first(choices)
        choices &= choices - 1
        merit = merit_of(playout, outputs, choice)
        if best < 0 or merit > most:
            best, most = choice, merit
    return best


cdef inline void play_out(Playout* playout, const int16_t* weights) noexcept nogil:
    cdef float outputs[4 * OUTPUTS]
    cdef Choices choices
    while playout.seat >= 0:
        choices = sensible_choices(playout)
        if choices & (choices - 1):
            look(weights, &playout.public, playout.seat, playout.hands[playout.seat], outputs)
            act(playout, best_choice(playout, outputs, choices))
        else:
            act(playout, first(choices))
