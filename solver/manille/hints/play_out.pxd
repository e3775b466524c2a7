"""A deal that the network plays to its end, each seat from its own view.

A *choice* is a call, 1 or 0 for a double, or a card. A test holds the turns to those of `Game`.
"""

from libc.stdint cimport int16_t, uint8_t

from .._engine.bits cimport Cards, bit, first
from .network cimport MERIT, OUTPUTS, POINT_UNIT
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
from .waste cimport find_waste

ctypedef Cards Choices


cdef struct Table:
    Public public
    Cards hands[4]
    int seat  # who has to decide; -1 at the end
    int declined  # how many of the side whose turn it is have not doubled
    int played
    uint8_t cards[48]
    uint8_t seats[49]  # who played each, and who took the last trick


cdef inline Choices choices_at(Table* table) noexcept nogil:
    cdef Public* public = &table.public
    cdef bint may_pass = public.may_pass and not public.passed
    if public.phase == PLAYING:
        return legal_from(public, table.hands[table.seat])
    return 3 if public.phase == DOUBLING else 15 | public.has_no_trump << 4 | may_pass << 5


cdef inline Choices sensible_choices(Table* table) noexcept nogil:
    cdef int better[64]
    if table.public.phase != PLAYING:
        return choices_at(table)
    return choices_at(table) & ~find_waste(&table.public, table.hands[table.seat], better)


cdef inline void play(Table* table, int card) noexcept nogil:
    cdef int seat = seat_to_play(&table.public)
    table.hands[seat] ^= bit(card)
    table.cards[table.played], table.seats[table.played] = card, seat
    table.played += 1
    play_card(&table.public, card)
    table.seats[table.played] = seat_to_play(&table.public)


cdef inline void go_on(Table* table) noexcept nogil:
    """To the next seat that has a choice, once there is a trump."""
    cdef Public* public = &table.public
    cdef Cards legal
    if public.phase == DOUBLING and table.declined < 2 and public.doubles < public.most_doubles:
        table.seat = (public.chooser + 1 - public.doubles % 2 + 2 * table.declined) & 3
        return
    public.phase = PLAYING
    while public.trick.tricks_left:
        table.seat = seat_to_play(public)
        legal = choices_at(table)
        if legal & (legal - 1):
            return
        play(table, first(legal))
    table.seat = -1


cdef inline void settle_trump(Table* table, int suit) noexcept nogil:
    cdef int seat
    for seat in range(4):
        table.hands[seat] = turned(table.hands[seat], suit)
    name_trump(&table.public, suit)


cdef inline void act(Table* table, int choice) noexcept nogil:
    cdef Public* public = &table.public
    if public.phase == PLAYING:
        play(table, choice)
    elif public.phase == DOUBLING:
        public.doubles += choice
        public.doublers |= choice << table.seat
        table.declined = 0 if choice else table.declined + 1
    elif choice == PASS:
        public.passed = True
        table.seat = public.namer = table.seat ^ 2
        return
    else:
        settle_trump(table, -1 if choice == NO_TRUMP else choice)
    go_on(table)


cdef inline float merit_of(const Table* table, const float* outputs, int choice) noexcept nogil:
    """In the network's points. Only the differences between choices mean something."""
    cdef const Public* public = &table.public
    if public.phase == PLAYING:
        return of_card(public, outputs, MERIT, choice)
    if public.phase == NAMING:
        return POINT_UNIT * of_call(outputs, choice, CALL_SCORE)
    return choice * (expected_lead(public, table.seat, outputs) - margin_to_double(public.doubles))


cdef inline int best_choice(
    const Table* table, const float* outputs, Choices choices, const float* whims
) noexcept nogil:
    """`whims`, unless it is NULL, adds to the merit of each choice."""
    cdef int choice, best = -1
    cdef float merit, most = 0
    while choices:
        choice = first(choices)
        choices &= choices - 1
        merit = merit_of(table, outputs, choice) + (whims[choice] if whims else 0)
        if best < 0 or merit > most:
            best, most = choice, merit
    return best


cdef inline void play_out(Table* table, const int16_t* weights) noexcept nogil:
    cdef float outputs[4 * OUTPUTS]
    cdef Choices choices
    while table.seat >= 0:
        choices = sensible_choices(table)
        if choices & (choices - 1):
            look(weights, &table.public, table.seat, table.hands[table.seat], outputs)
            act(table, best_choice(table, outputs, choices, NULL))
        else:
            act(table, first(choices))
