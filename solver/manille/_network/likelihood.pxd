"""How likely a seat was to say and play what it did, if it holds a certain hand.

The network is shown each of that seat's turns again, with that hand.
"""

from libc.math cimport exp
from libc.stdint cimport int16_t

from .._engine.bits cimport Cards, bit, first, has_several
from .layers cimport OUTPUTS
from .outputs cimport look
from .play_out cimport Choices, Playout, choices_at, merit_of
from .public cimport DOUBLING, NAMING, turned

cdef enum:
    PHASES = 3
    STYLES = 3
    MOST_TURNS = 64
    BY_EITHER = 2  # as a choice: a double by this seat or its partner, and nobody wrote down which


cdef struct Style:  # a kind of player
    double share
    double error  # the points of merit that make a choice e times as likely
    double whim  # the chance of choosing at random


cdef struct Turn:
    Playout before  # with no hands
    int choice
    Cards played_since[4]  # by seat, from this turn on, and with the suits not turned


cdef struct History:
    Style styles[PHASES][STYLES]
    Turn turns[MOST_TURNS]
    int count
    int trump


cdef inline void weigh_turn(
    const int16_t* weights, const History* history, const Turn* turn, int seat, Cards hand,
    int choice, double* chances,
) noexcept nogil:
    """Multiply each style's chance by that of the choice. The suits of the hand are not turned."""
    cdef Playout playout = turn.before
    cdef float outputs[4 * OUTPUTS]
    cdef const Style* style
    cdef double made, odds
    cdef int kind, count
    playout.seat = seat
    playout.hands[seat] = turned(hand, -1 if playout.public.phase == NAMING else history.trump)
    cdef Choices rest, choices = choices_at(&playout) | bit(choice)
    if not has_several(choices):
        return
    look(weights, &playout.public, seat, playout.hands[seat], outputs)
    made = merit_of(&playout, outputs, choice)
    for kind in range(STYLES):
        style = &history.styles[<int>playout.public.phase][kind]
        rest, odds, count = choices, 0, 0
        while rest:
            odds += exp(min((merit_of(&playout, outputs, first(rest)) - made) / style.error, 50))
            rest, count = rest & (rest - 1), count + 1
        chances[kind] *= (1 - style.whim) / odds + style.whim / count


cdef inline double mixed(const Style* styles, const double* chances) noexcept nogil:
    cdef int kind
    cdef double chance = 0
    for kind in range(STYLES):
        chance += styles[kind].share * chances[kind]
    return chance


cdef inline bint is_by_either(const Turn* turn) noexcept nogil:
    return turn.before.public.phase == DOUBLING and turn.choice == BY_EITHER


cdef inline double likelihood_of_hand(
    const int16_t* weights, const History* history, int seat, Cards hand
) noexcept nogil:
    """A player keeps one style through each phase, and so shows by playing which it is."""
    cdef double chances[PHASES][STYLES]
    cdef double likelihood = 1
    cdef const Turn* turn
    cdef int index
    for index in range(PHASES * STYLES):
        chances[index // STYLES][index % STYLES] = 1
    for index in range(history.count):
        turn = &history.turns[index]
        if turn.before.seat == seat and not is_by_either(turn):
            weigh_turn(
                weights, history, turn, seat, hand | turn.played_since[seat], turn.choice,
                chances[<int>turn.before.public.phase],
            )
    for index in range(PHASES):
        likelihood *= mixed(history.styles[index], chances[index])
    return likelihood


cdef inline double likelihood_of_sides(
    const int16_t* weights, const History* history, const Cards* hands
) noexcept nogil:
    """Of the doubles that belong to no one hand."""
    cdef double declines[STYLES]
    cdef double neither, likelihood = 1
    cdef const Turn* turn
    cdef int index, kind, seat
    for index in range(history.count):
        turn = &history.turns[index]
        if is_by_either(turn):
            neither = 1
            for seat in range(turn.before.seat & 1, 4, 2):
                for kind in range(STYLES):
                    declines[kind] = 1
                weigh_turn(
                    weights, history, turn, seat, hands[seat] | turn.played_since[seat], 0, declines
                )
                neither *= mixed(history.styles[<int>DOUBLING], declines)
            likelihood *= 1 - neither
    return likelihood
