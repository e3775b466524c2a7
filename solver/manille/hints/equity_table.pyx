# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The chance to win a match from any score, as a race of two sides to the target."""

from libc.math cimport exp
from libc.stdlib cimport calloc, free

cdef enum:
    MOST_STEPS = 128  # a longer race is run in larger steps
    SIDE = MOST_STEPS + 1


cdef class Race:
    """`gains` has the chance of each score of a deal, for the side that chooses trump.

    A tie only delays the race, and is left out. With `doubles`, a side that has more to gain than
    to lose doubles whatever its cards.
    """

    cdef double* odds  # [steps that the choosing side needs][the other side]: the former's chance
    cdef double step
    cdef double moves[2][SIDE]  # [whether the choosing side loses][by so many steps]: the chance
    cdef int longest

    def __cinit__(self, int target, dict gains not None, int doubles):
        cdef int steps = min(max(target, 1), MOST_STEPS), needs, own, other
        cdef double plain, doubled
        self.odds, self.step = <double*>calloc(SIDE * SIDE, sizeof(double)), target / <double>steps
        if self.odds == NULL:
            raise MemoryError
        self.take_moves(gains)
        for other in range(SIDE):
            self.odds[other] = 1
        # Each deal lowers the sum of the needs, so those with a lower sum are known.
        for needs in range(2, 2 * steps + 1):
            for own in range(max(needs - steps, 1), min(needs - 1, steps) + 1):
                other = needs - own
                plain = self.after_a_deal(own, other, 1)
                doubled = self.after_a_deal(own, other, 2) if doubles else plain
                if doubles > 1 and doubled < plain:
                    doubled = max(doubled, self.after_a_deal(own, other, 4))
                self.odds[SIDE * own + other] = min(plain, doubled)

    def __dealloc__(self):
        free(self.odds)

    cdef int take_moves(self, dict gains) except -1:
        """A score between two steps is shared between them."""
        cdef double size, total = 0
        cdef int steps
        for score, chance in gains.items():
            size = min(abs(score) / self.step, MOST_STEPS - 1)
            steps = <int>size
            self.moves[score < 0][steps] += chance * (steps + 1 - size)
            self.moves[score < 0][steps + 1] += chance * (size - steps)
            self.longest = max(self.longest, steps + 1)
        for steps in range(1, self.longest + 1):
            total += self.moves[0][steps] + self.moves[1][steps]
        for steps in range(1, self.longest + 1):
            self.moves[0][steps] = self.moves[0][steps] / total if total else 0.5
            self.moves[1][steps] = self.moves[1][steps] / total if total else 0.5
        return 0

    cdef double after_a_deal(self, int own, int other, int multiplier) noexcept:
        """The other side chooses next."""
        cdef double lost = 0
        cdef int steps, score
        for steps in range(1, self.longest + 1):
            score = multiplier * steps
            lost += self.moves[0][steps] * self.odds[SIDE * other + max(own - score, 0)]
            lost += self.moves[1][steps] * self.odds[SIDE * max(other - score, 0) + own]
        return 1 - lost

    cdef double chance(self, double own, double other, int multiplier) noexcept:
        """Of the side that chooses next, by what each side needs. That deal has a multiplier."""
        cdef double needs[2]
        cdef double weight, total = 0
        cdef int corner, side
        cdef int steps[2]
        needs[0], needs[1] = own / self.step, other / self.step
        for corner in range(4):  # between two steps, each counts for its share
            weight = 1
            for side in range(2):
                needs[side] = min(max(needs[side], 1), MOST_STEPS)
                steps[side] = <int>needs[side] + (corner >> side & 1)
                weight *= 1 - abs(needs[side] - steps[side])
            if weight > 0 and multiplier == 1:
                total += weight * self.odds[SIDE * steps[0] + steps[1]]
            elif weight > 0:
                total += weight * self.after_a_deal(steps[0], steps[1], multiplier)
        return total


cdef class Prospects:
    """One side's chance to win the match, by how the present deal ends.

    `needs` is the score that it and the other side lack, and `bonuses` what a turned card adds.
    """

    cdef Race race
    cdef double needs[2]
    cdef double bonuses[2]
    cdef bint chooses_next
    cdef int after_tie

    def __cinit__(self, Race race not None, needs, bonuses, bint chooses_next, int after_tie):
        self.race, self.needs, self.bonuses = race, needs, bonuses
        self.chooses_next, self.after_tie = chooses_next, min(max(after_tie, 1), MOST_STEPS)

    cpdef double after(self, double score) noexcept:
        """The score is the side's own less the other side's."""
        cdef double own = self.needs[0] - max(score, 0), other = self.needs[1] + min(score, 0)
        cdef int multiplier = 1 if score else self.after_tie
        if own > 0 and other > 0:  # a turned card that would win the match waits for the deal
            own, other = own - self.bonuses[0], other - self.bonuses[1]
        if own <= 0 or other <= 0:
            return own <= 0
        if self.chooses_next:
            return self.race.chance(own, other, multiplier)
        return 1 - self.race.chance(other, own, multiplier)

    def expected(self, outlook, stakes):
        """Where the points follow the logistic curve of an `Outlook`, and score by `Stakes`."""
        cdef double mean, spread, multiplier, swept, below = 0, reached, total = 0
        cdef int least, most, tie, points
        mean, spread, least, most = outlook
        tie, multiplier, swept = stakes
        for points in range(least, most + 1):
            reached = 1 / (1 + exp(min((mean - points - 0.5) / spread, 50))) if points < most else 1
            total += (reached - below) * self.after(
                (points - tie) * (multiplier if 0 < points < 2 * tie else swept)
            )
            below = reached
        return total
