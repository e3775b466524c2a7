# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""Deals that the network plays against itself, to be trained on. No hint uses them.

At each decision other choices are played out too, in the same deal and by the same players, so
that the luck of the deal drops out of the difference.
"""

from libc.math cimport log
from libc.stdint cimport int8_t, int16_t, int32_t, uint64_t
from libc.string cimport memset

from .._engine.bits cimport Cards, bit, first
from .inputs cimport INPUTS, IS_LED, IS_TRUMP, MAY_HOLD, SLOTS, show
from .network cimport (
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
    WEIGHT_COUNT,
    WIDTH,
    think,
)
from .outputs cimport expected_lead, look
from .play_out cimport (
    Choices,
    Table,
    act,
    best_choice,
    choices_at,
    go_on,
    sensible_choices,
    settle_trump,
)
from .public cimport NAMING, PLAYING, Public, begin, place, slot_of
from .random_bits cimport next_share

cdef enum:
    MOST_TRIALS = 6
    MOST_DECISIONS = 96

# How much of a later surprise is laid to a card, for each of its player's decisions between.
cdef float MEMORY = 0.75
cdef float TRIAL_WHIM = 1.5  # in points: how far behind the best a card is still tried often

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
    float whims[3][4]  # by phase and seat: by how many points it may misjudge a choice
    bint hides_doublers
    uint64_t seed


cdef struct Tally:  # a trial that is being played
    Trial* trial
    int seat
    int trick
    float weight  # that is left for what comes later


cdef void draw_whims(uint64_t seed, Choices choices, float size, float* whims) noexcept nogil:
    """Gumbel noise, so that a choice is made as often as the exponential of its merit."""
    cdef uint64_t state
    while choices:
        state = seed + first(choices)
        whims[first(choices)] = -size * log(-log(next_share(&state) + 1e-12))
        choices &= choices - 1


cdef int choose(Table* table, const Players* players, const float* outputs) noexcept nogil:
    """A player has the same whims in each trial, so that those differ by their choice alone."""
    cdef Public* public = &table.public
    cdef float size = players.whims[<int>public.phase][table.seat]
    cdef Choices choices = choices_at(table) if size > 1 else sensible_choices(table)
    cdef int turn = table.seat + 4 * (public.phase + 3 * (public.doubles + 20 * table.played))
    cdef float whims[64]
    draw_whims(players.seed + 64 * turn, choices, size, whims)
    return best_choice(table, outputs, choices, whims)


cdef void make(Table* table, const Players* players, int choice) noexcept nogil:
    act(table, choice)
    if players.hides_doublers:
        table.public.doublers = 0


cdef Tally opened(const Table* table, int choice, Trial* trial) noexcept nogil:
    trial.choice, trial.lead = choice, 0
    if table.public.phase == PLAYING:
        trial.choice = SLOTS * (choice >> 4) + slot_of(&table.public, choice)
    return Tally(trial, table.seat, table.played // 4, 1)


cdef void note(Tally* tally, const Table* table, const float* outputs) noexcept nogil:
    cdef float share = tally.weight * (1 - MEMORY)
    if table.seat == tally.seat and table.public.phase == PLAYING:
        tally.trial.lead += share * expected_lead(&table.public, table.seat, outputs)
        tally.weight -= share


cdef void close(Tally* tally, const Table* table) noexcept nogil:
    cdef const Public* public = &table.public
    cdef float lead = (public.points[tally.seat & 1] - public.total / 2.0) / public.unit
    cdef bint is_swept = public.all_tricks_double and not (public.tricks[0] and public.tricks[1])
    tally.trial.lead += tally.weight * lead
    tally.trial.score = lead * (1 << (public.doubles + (not public.rules.trumps) + is_swept))
    tally.trial.took_trick = (table.seats[4 * tally.trick + 4] ^ tally.seat) & 1 == 0


cdef void try_choice(Table table, const Players* players, int choice, Trial* trial) noexcept nogil:
    cdef Tally tally = opened(&table, choice, trial)
    cdef float outputs[4 * OUTPUTS]
    make(&table, players, choice)
    while table.seat >= 0:
        look(
            players.weights[table.seat & 1], &table.public, table.seat, table.hands[table.seat],
            outputs,
        )
        note(&tally, &table, outputs)
        make(&table, players, choose(&table, players, outputs))
    close(&tally, &table)


cdef void try_others(
    Table* table, const Players* players, const float* outputs, int made, int most, Trial* trials
) noexcept nogil:
    cdef Choices others = choices_at(table) & ~bit(made)
    cdef float whims[64]
    cdef int number, choice
    draw_whims(~players.seed + 64 * table.played, others, TRIAL_WHIM, whims)
    for number in range(most):
        if others:
            choice = best_choice(table, outputs, others, whims)
            try_choice(table[0], players, choice, &trials[number])
            others ^= bit(choice)


cdef void observe(Table* table, Decision* decision) noexcept nogil:
    cdef Public* public = &table.public
    cdef int other, card, side = table.seat & 1
    cdef Cards cards
    memset(decision, -1, sizeof(Decision))
    show(public, table.seat, table.hands[table.seat], decision.rows)
    decision.phase = public.phase
    decision.ahead = (public.points[side] - public.points[1 - side]) / public.unit / 2
    for other in range(3):
        cards = table.hands[(table.seat + 1 + other) & 3]
        while cards:
            card = first(cards)
            cards &= cards - 1
            decision.holders[SLOTS * (card >> 4) + slot_of(public, card)] = other


cdef class Rehearsal:
    """One deal, which North leads. `turned` is the dealer's card, where that names trump."""

    cdef Table table

    def __cinit__(self, network_rules, hands, int turned):
        begin(&self.table.public, network_rules, 0)
        self.table.hands, self.table.seat = hands, self.table.public.namer
        if self.table.seat < 0:
            place(&self.table.public, 3, turned & 63)
            settle_trump(&self.table, turned >> 4 & 3)
            go_on(&self.table)

    @property
    def turn(self):
        """The seat that has a choice, and its choices. Cards have trump as their first suit."""
        cdef int choice
        if self.table.seat < 0:
            return None
        cdef Choices choices = choices_at(&self.table)
        return self.table.seat, [choice for choice in range(64) if choices & bit(choice)]

    @property
    def points(self):
        return tuple(self.table.public.points)

    def act(self, int choice):
        if self.table.seat < 0 or not choices_at(&self.table) & bit(choice & 63):
            raise ValueError("the choice is not allowed")
        act(&self.table, choice & 63)

    def finish(self, weights, whims, uint64_t seed, bint hides_doublers, int other_cards):
        """Play to the end, and give each `Decision`. There are `weights` for each side."""
        cdef Players players
        cdef Table* table = &self.table
        cdef Tally tallies[MOST_DECISIONS]
        cdef float outputs[4 * OUTPUTS]
        cdef int side, index, choice, count = 0
        cdef bytes of_side
        for side in range(2):
            of_side = weights[side]
            if len(of_side) != WEIGHT_COUNT * sizeof(int16_t):
                raise ValueError("the weights do not fit this network")
            players.weights[side] = <const int16_t*><const char*>of_side
        players.whims, players.seed, players.hides_doublers = whims, seed, hides_doublers
        cdef int[3] others = [MOST_TRIALS - 1, 0, min(other_cards, MOST_TRIALS - 1)]  # by phase
        found = bytearray(MOST_DECISIONS * sizeof(Decision))
        cdef Decision* decision = <Decision*><char*>found
        while table.seat >= 0:
            observe(table, decision)
            think(players.weights[table.seat & 1], decision.rows, outputs)
            choice = choose(table, &players, outputs)
            for index in range(count):
                note(&tallies[index], table, outputs)
            tallies[count] = opened(table, choice, decision.trials)
            if other_cards:
                try_others(
                    table, &players, outputs, choice, others[<int>table.public.phase],
                    decision.trials + 1,
                )
            make(table, &players, choice)
            count, decision = count + 1, decision + 1
        for index in range(count):
            close(&tallies[index], table)
        return found[:count * sizeof(Decision)]
