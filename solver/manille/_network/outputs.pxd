"""What the network's outputs say, in its own points."""

from libc.stdint cimport int16_t

from .._engine.bits cimport Cards, suit_number
from .._engine.state cimport side_of
from .inputs cimport INPUTS, show
from .layers cimport NO_TRUMP_CALL, OUTLOOK, OUTPUTS, POINT_UNIT, SUIT_CALL, think
from .public cimport Public, slot_of

cdef enum:  # the calls, after the four suits
    NO_TRUMP = 4
    PASS = 5

cdef enum:  # the outputs of a call
    CALL_SCORE
    CALL_POINTS
    CALL_SPREAD


cdef inline void look(
    const int16_t* weights, Public* public, int seat, Cards hand, float* outputs
) noexcept nogil:
    cdef float rows[4 * INPUTS]
    show(public, seat, hand, rows)
    think(weights, rows, outputs)


cdef inline float of_card(
    const Public* public, const float* outputs, int start, int card
) noexcept nogil:
    return outputs[OUTPUTS * suit_number(card) + start + slot_of(public, card)]


cdef inline float of_deal(const float* outputs, int start) noexcept nogil:
    cdef int suit
    cdef float total = 0
    for suit in range(4):
        total += outputs[OUTPUTS * suit + start]
    return total / 4


cdef inline float of_call(const float* outputs, int call, int kind) noexcept nogil:
    if call < NO_TRUMP:
        return outputs[OUTPUTS * call + SUIT_CALL + kind]
    return of_deal(outputs, NO_TRUMP_CALL + 3 * (call - NO_TRUMP) + kind)


cdef inline float expected_lead(
    const Public* public, int seat, const float* outputs
) noexcept nogil:
    """The points above half that a seat's side should end with."""
    cdef int ahead = public.points[side_of(seat)] - public.points[1 - side_of(seat)]
    return ahead / public.unit / 2 + POINT_UNIT * of_deal(outputs, OUTLOOK)


cdef inline float margin_to_double(int doubles) noexcept nogil:
    """The lead that a side must expect before it doubles once more.

    Each double makes the other side surer, by more than the few deals that go so far can teach.
    """
    return 1 << doubles
