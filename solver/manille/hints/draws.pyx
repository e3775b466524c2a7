# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""Drawing the three hidden hands, where some ways to deal them are likelier than others.

Each unseen card has a weight for each hand, and a deal's weight is the product of its cards'.
A table of the weight of all ways to finish a deal makes draws and chances exact, with no retries.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from .._engine.bits cimport Cards, bit
from .random_bits cimport next_bits, next_share

cdef enum:
    MOST_CARDS = 36
    ROOM = 14  # for 0 to 12 cards, and one more that always has no weight


cdef class Draws:
    """The hidden hands count from the seat after the player's. A deal is four sets, from North."""

    cdef int count
    cdef int seat
    cdef Cards hand
    cdef int sizes[3]
    cdef int cards[MOST_CARDS]
    cdef double weights[MOST_CARDS][3]
    # [cards dealt][of them to the first hand][to the second]: the weight of all ways to go on.
    cdef double onward[MOST_CARDS + 1][ROOM][ROOM]

    def __cinit__(self, int seat, Cards hand, sizes, dict weights not None):
        if not 0 <= min(sizes) <= max(sizes) <= ROOM - 2 or len(sizes) != 3:
            raise ValueError("a hand has from 0 to 12 cards")
        self.seat, self.hand, self.sizes = seat & 3, hand, sizes
        if len(weights) != sum(sizes):
            return  # so that no deal has any weight
        for card, each in weights.items():
            self.cards[self.count], self.weights[self.count] = card & 63, each
            self.count += 1
        self.onward[self.count][self.sizes[0]][self.sizes[1]] = 1
        cdef int dealt, one, two
        for dealt in range(self.count - 1, -1, -1):
            for one in range(self.sizes[0] + 1):
                for two in range(self.sizes[1] + 1):
                    self.onward[dealt][one][two] = (
                        self.through(dealt, one, two, 0)
                        + self.through(dealt, one, two, 1)
                        + self.through(dealt, one, two, 2)
                    )

    cdef inline double through(self, int dealt, int one, int two, int hand) noexcept nogil:
        """The weight of the ways to go on that give the next card to this hand."""
        cdef double rest = self.onward[dealt + 1][one + (hand == 0)][two + (hand == 1)]
        return self.weights[dealt][hand] * rest

    def chances(self):
        """By card: the share of the weight in which each hand holds it."""
        cdef double reached[MOST_CARDS + 1][ROOM][ROOM]
        cdef double shares[3]
        cdef int dealt, one, two, hand
        memset(reached, 0, sizeof(reached))
        reached[0][0][0] = 1
        found = {}
        for dealt in range(self.count):
            memset(shares, 0, sizeof(shares))
            for one in range(self.sizes[0] + 1):
                for two in range(self.sizes[1] + 1):
                    for hand in range(3):
                        shares[hand] += (
                            reached[dealt][one][two] * self.through(dealt, one, two, hand)
                        )
                        reached[dealt + 1][one + (hand == 0)][two + (hand == 1)] += (
                            reached[dealt][one][two] * self.weights[dealt][hand]
                        )
            total = shares[0] + shares[1] + shares[2]
            found[self.cards[dealt]] = (shares[0] / total, shares[1] / total, shares[2] / total)
        return found

    def drawn(self, uint64_t seed, uint64_t start, int number):
        """So many deals from the `start`th on. Each depends on the seed and its place alone."""
        found = bytearray(number * 4 * sizeof(Cards))
        cdef Cards* deal = <Cards*><char*>found
        cdef uint64_t state, origin = next_bits(&seed)
        cdef int index, dealt, one, two, hand
        cdef double mark
        for index in range(number):
            state = origin + start + index
            state, one, two = next_bits(&state), 0, 0
            for dealt in range(self.count):
                mark = next_share(&state) * self.onward[dealt][one][two]
                hand = (mark >= self.through(dealt, one, two, 0)) + (
                    mark >= self.through(dealt, one, two, 0) + self.through(dealt, one, two, 1)
                )
                deal[(self.seat + 1 + hand) & 3] |= bit(self.cards[dealt])
                one, two = one + (hand == 0), two + (hand == 1)
            deal[self.seat] = self.hand
            deal += 4
        return bytes(found)
