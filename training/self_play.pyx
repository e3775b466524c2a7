# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""Deals that the network plays against itself, to be trained on. It is in no wheel.

At each decision other choices are played out too, in the same deal and by the same players, so
that the luck of the deal drops out of the difference.
"""

from libc.math cimport log
from libc.stdint cimport int8_t, int16_t, int32_t, uint64_t
from libc.string cimport memset

from .._engine.bits cimport Cards, bit, first
from ..hints.random_bits cimport next_share
from .inputs cimport INPUTS, IS_LED, IS_TRUMP, MAY_HOLD, SLOTS, show
from .layers cimport (
    BLOCKS,
    HOLDER,
    MERIT,
    NO_TRUMP_CALL,
    OUTLOOK,
    OUTPUTS,
    POINT_UNIT,
    SPREAD,
    SUIT_CALL,
    TAKES_TRICK,
    WEIGHT_BITS,
    WIDTH,
    Weights,
    first_weight,
    load,
    think,
)
from .outputs cimport expected_lead, look
from .play_out cimport (
    Choices,
    Playout,
    act,
    choices_at,
    go_on,
    merit_of,
    sensible_choices,
    settle_trump,
)
from .public cimport NAMING, PLAYING, Public, begin, place, slot_of

cdef enum:
    MOST_TRIALS = 6
    MOST_DECISIONS = 96

# How much of a later surprise is laid to a card, for each of its player's decisions between.
cdef float MEMORY = 0.75
cdef float TRIAL_ERROR = 1.5  # in points: how far behind the best a card is still tried often

LAYOUT = {
    "inputs": INPUTS, "slots": SLOTS, "may_hold": MAY_HOLD, "is_trump": IS_TRUMP, "is_led": IS_LED,
    "width": WIDTH, "blocks": BLOCKS, "outputs": OUTPUTS, "merit": MERIT,
    "takes_trick": TAKES_TRICK, "holder": HOLDER, "suit_call": SUIT_CALL,
    "no_trump_call": NO_TRUMP_CALL, "outlook": OUTLOOK, "spread": SPREAD, "point_unit": POINT_UNIT,
    "naming": NAMING, "playing": PLAYING, "weight_bits": WEIGHT_BITS, "trials": MOST_TRIALS,
}


cdef struct Trial:  # all in the network's points, for the side that chose
    int32_t choice  # a card's slot, twelve to a suit; -1 for no trial
    float lead  # above half: a blend of what the player later expected, and the end
    float score
    float took_trick


cdef struct Decision:
    float rows[4 * INPUTS]
    int8_t holders[4 * SLOTS]  # of each slot, from the next seat on; -1 for none
    int32_t phase
    float ahead  # half of what the side has taken more than the other
    Trial trials[MOST_TRIALS]  # the first is the choice that was made


cdef struct Players:
    const int16_t* weights[2]  # by side
    float errors[3][4]  # by phase and seat: by how many points it may misjudge a choice
    bint hides_doublers
    uint64_t seed


cdef struct Tally:  # a trial that is being played
    Trial* trial
    int seat
    int trick
    float weight  # that is left for what comes later


cdef int misjudged_best(
    const Playout* playout, const float* outputs, Choices choices, uint64_t seed, float error
) noexcept nogil:
    """With Gumbel noise, so that a choice is made as often as the exponential of its merit."""
    cdef uint64_t state
    cdef int choice, best = -1
    cdef float merit, most = 0
    while choices:
        choice = first(choices)
        choices &= choices - 1
        state = seed + choice
        merit = merit_of(playout, outputs, choice) - error * log(-log(next_share(&state) + 1e-12))
        if best < 0 or merit > most:
            best, most = choice, merit
    return best


cdef int choose(Playout* playout, const Players* players, const float* outputs) noexcept nogil:
    """A player errs alike in each trial, so that those differ by their choice alone."""
    cdef Public* public = &playout.public
    cdef float error = players.errors[<int>public.phase][playout.seat]
    cdef Choices choices = choices_at(playout) if error > 1 else sensible_choices(playout)
    cdef int turn = playout.seat + 4 * (public.phase + 3 * (public.doubles + 20 * playout.played))
    return misjudged_best(playout, outputs, choices, players.seed + 64 * turn, error)


cdef void make(Playout* playout, const Players* players, int choice) noexcept nogil:
    act(playout, choice)
    if players.hides_doublers:
        playout.public.doublers = 0


cdef Tally opened(const Playout* playout, int choice, Trial* trial) noexcept nogil:
    trial.choice, trial.lead = choice, 0
    if playout.public.phase == PLAYING:
        trial.choice = SLOTS * (choice >> 4) + slot_of(&playout.public, choice)
    return Tally(trial, playout.seat, playout.played // 4, 1)


cdef void note(Tally* tally, const Playout* playout, const float* outputs) noexcept nogil:
    cdef float share = tally.weight * (1 - MEMORY)
    if playout.seat == tally.seat and playout.public.phase == PLAYING:
        tally.trial.lead += share * expected_lead(&playout.public, playout.seat, outputs)
        tally.weight -= share


cdef void close(Tally* tally, const Playout* playout) noexcept nogil:
    cdef const Public* public = &playout.public
    cdef float lead = (public.points[tally.seat & 1] - public.total / 2.0) / public.unit
    cdef bint is_swept = public.all_tricks_double and not (public.tricks[0] and public.tricks[1])
    tally.trial.lead += tally.weight * lead
    tally.trial.score = lead * (1 << (public.doubles + (not public.rules.trumps) + is_swept))
    tally.trial.took_trick = (playout.seats[4 * tally.trick + 4] ^ tally.seat) & 1 == 0


cdef void try_choice(
    Playout playout, const Players* players, int choice, Trial* trial
) noexcept nogil:
    cdef Tally tally = opened(&playout, choice, trial)
    cdef float outputs[4 * OUTPUTS]
    cdef int seat
    make(&playout, players, choice)
    while playout.seat >= 0:
        seat = playout.seat
        look(players.weights[seat & 1], &playout.public, seat, playout.hands[seat], outputs)
        note(&tally, &playout, outputs)
        make(&playout, players, choose(&playout, players, outputs))
    close(&tally, &playout)


cdef void try_others(
    Playout* playout, const Players* players, const float* outputs, int made, int most,
    Trial* trials,
) noexcept nogil:
    cdef Choices others = choices_at(playout) & ~bit(made)
    cdef uint64_t seed = ~players.seed + 64 * playout.played
    cdef int number, choice
    for number in range(most):
        if others:
            choice = misjudged_best(playout, outputs, others, seed, TRIAL_ERROR)
            try_choice(playout[0], players, choice, &trials[number])
            others ^= bit(choice)


cdef void observe(Playout* playout, Decision* decision) noexcept nogil:
    cdef Public* public = &playout.public
    cdef int other, card, side = playout.seat & 1
    cdef Cards cards
    memset(decision, -1, sizeof(Decision))
    show(public, playout.seat, playout.hands[playout.seat], decision.rows)
    decision.phase = public.phase
    decision.ahead = (public.points[side] - public.points[1 - side]) / public.unit / 2
    for other in range(3):
        cards = playout.hands[(playout.seat + 1 + other) & 3]
        while cards:
            card = first(cards)
            cards &= cards - 1
            decision.holders[SLOTS * (card >> 4) + slot_of(public, card)] = other


cdef int play_to_the_end(
    Playout* playout, const Players* players, const int* others, Decision* decisions
) noexcept nogil:
    """Gives the number of decisions. `others` are how many more choices to try, by phase."""
    cdef Tally tallies[MOST_DECISIONS]
    cdef float outputs[4 * OUTPUTS]
    cdef int index, choice, count = 0
    while playout.seat >= 0:
        observe(playout, &decisions[count])
        think(players.weights[playout.seat & 1], decisions[count].rows, outputs)
        choice = choose(playout, players, outputs)
        for index in range(count):
            note(&tallies[index], playout, outputs)
        tallies[count] = opened(playout, choice, decisions[count].trials)
        try_others(
            playout, players, outputs, choice, others[<int>playout.public.phase],
            decisions[count].trials + 1,
        )
        make(playout, players, choice)
        count += 1
    for index in range(count):
        close(&tallies[index], playout)
    return count


cdef class Team:
    """The weights that one side plays by."""

    cdef Weights weights

    def __cinit__(self, bytes stored not None):
        load(&self.weights, stored)


cdef class Rehearsal:
    """One deal, which North leads. `turned` is the dealer's card, where that names trump."""

    cdef Playout playout

    def __cinit__(self, network_rules, hands, int turned):
        begin(&self.playout.public, network_rules, 0)
        self.playout.hands, self.playout.seat = hands, self.playout.public.namer
        if self.playout.seat < 0:
            place(&self.playout.public, 3, turned & 63)
            settle_trump(&self.playout, turned >> 4 & 3)
            go_on(&self.playout)

    @property
    def turn(self):
        """The seat that has a choice, and its choices. Cards have trump as their first suit."""
        cdef int choice
        if self.playout.seat < 0:
            return None
        cdef Choices choices = choices_at(&self.playout)
        return self.playout.seat, [choice for choice in range(64) if choices & bit(choice)]

    @property
    def points(self):
        return tuple(self.playout.public.points)

    def act(self, int choice):
        if self.playout.seat < 0 or not choices_at(&self.playout) & bit(choice & 63):
            raise ValueError("the choice is not allowed")
        act(&self.playout, choice & 63)

    def finish(
        self, Team ns not None, Team ew not None, errors, uint64_t seed, bint hides_doublers,
        int other_cards,
    ):
        """Play to the end, and give each `Decision`. Without `other_cards`, nothing is tried."""
        cdef Players players
        players.weights[0] = first_weight(&ns.weights)
        players.weights[1] = first_weight(&ew.weights)
        players.errors, players.seed, players.hides_doublers = errors, seed, hides_doublers
        cdef int most = MOST_TRIALS - 1, count
        cdef int[3] others = [most if other_cards else 0, 0, min(other_cards, most)]
        found = bytearray(MOST_DECISIONS * sizeof(Decision))
        cdef Decision* decisions = <Decision*><char*>found
        with nogil:
            count = play_to_the_end(&self.playout, &players, others, decisions)
        return found[:count * sizeof(Decision)]
