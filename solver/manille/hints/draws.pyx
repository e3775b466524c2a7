# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""Drawing the three hidden hands, where some ways to deal them are likelier than others.

Each unseen card has a weight for each hand, and a deal's weight is the product of its cards'.
A table of the weight of all ways to finish a deal makes draws and chances exact, with no retries.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from .._engine.bits cimport Cards, bit, first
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
        self.add_up()

    cdef void add_up(self) noexcept:
        cdef int dealt, one, two
        self.onward[self.count][self.sizes[0]][self.sizes[1]] = 1
        for dealt in range(self.count - 1, -1, -1):
            for one in range(min(self.sizes[0], dealt) + 1):
                for two in range(self.fewest(dealt, one), min(self.sizes[1], dealt - one) + 1):
                    self.onward[dealt][one][two] = (
                        self.through(dealt, one, two, 0)
                        + self.through(dealt, one, two, 1)
                        + self.through(dealt, one, two, 2)
                    )

    cdef inline int fewest(self, int dealt, int one) noexcept:
        """The cards that the second hand must have, since the third has no room for them."""
        return max(dealt - one - self.sizes[2], 0)

    cdef inline double through(self, int dealt, int one, int two, int hand) noexcept nogil:
        """The weight of the ways to go on that give the next card to this hand."""
        cdef double rest = self.onward[dealt + 1][one + (hand == 0)][two + (hand == 1)]
        return self.weights[dealt][hand] * rest

    cdef void share_out(self, double[3]* chances) noexcept:
        """By card: the share of the weight in which each hand holds it."""
        cdef double reached[2][ROOM][ROOM]  # the weight of the ways here, before a card and after
        cdef double shares[3]
        cdef double here
        cdef int dealt, one, two, hand
        memset(reached, 0, sizeof(reached))
        reached[0][0][0] = 1
        for dealt in range(self.count):
            memset(shares, 0, sizeof(shares))
            memset(reached[~dealt & 1], 0, sizeof(reached[0]))
            for one in range(min(self.sizes[0], dealt) + 1):
                for two in range(self.fewest(dealt, one), min(self.sizes[1], dealt - one) + 1):
                    here = reached[dealt & 1][one][two]
                    for hand in range(3):
                        shares[hand] += here * self.through(dealt, one, two, hand)
                        reached[~dealt & 1][one + (hand == 0)][two + (hand == 1)] += (
                            here * self.weights[dealt][hand]
                        )
            for hand in range(3):
                chances[dealt][hand] = shares[hand] / (shares[0] + shares[1] + shares[2])

    def correct(self):
        """Take the weights as the chances that are wanted: the hands' sizes pull them away."""
        cdef double pulled[MOST_CARDS][3]
        cdef int dealt, hand
        self.share_out(pulled)
        for dealt in range(self.count):
            for hand in range(3):
                if pulled[dealt][hand]:
                    self.weights[dealt][hand] *= min(
                        max(self.weights[dealt][hand] / pulled[dealt][hand], 0.5), 2.0
                    )
                else:
                    self.weights[dealt][hand] = 0
        self.add_up()

    def chances(self):
        """By card, for each hand."""
        cdef double chances[MOST_CARDS][3]
        cdef int dealt
        self.share_out(chances)
        return {
            self.cards[dealt]: (chances[dealt][0], chances[dealt][1], chances[dealt][2])
            for dealt in range(self.count)
        }

    def weight_of(self, bytes deal not None):
        cdef const Cards* hands = hands_in(deal)
        cdef int dealt, hand
        cdef double weight = 1
        for hand in range(3):
            for dealt in range(self.count):
                if hands[(self.seat + 1 + hand) & 3] & bit(self.cards[dealt]):
                    weight *= self.weights[dealt][hand]
        return weight

    def drawn(self, uint64_t seed, uint64_t number):
        """That deal of the seed's endless run."""
        cdef Cards[4] deal = [0, 0, 0, 0]
        cdef uint64_t state = next_bits(&seed) + number
        cdef int dealt, hand, one = 0, two = 0
        cdef double mark
        state = next_bits(&state)
        for dealt in range(self.count):
            mark = next_share(&state) * self.onward[dealt][one][two]
            hand = (mark >= self.through(dealt, one, two, 0)) + (
                mark >= self.through(dealt, one, two, 0) + self.through(dealt, one, two, 1)
            )
            deal[(self.seat + 1 + hand) & 3] |= bit(self.cards[dealt])
            one, two = one + (hand == 0), two + (hand == 1)
        deal[self.seat] = self.hand
        return (<char*>deal)[:sizeof(deal)]


cdef const Cards* hands_in(bytes deal) except NULL:
    if len(deal) != 4 * sizeof(Cards):
        raise ValueError("a deal is four sets of cards")
    return <const Cards*><const char*>deal


def with_deals(dict chances not None, double weight, int seat, deals, weights):
    """Those chances, which count for that weight, together with where the deals have each card."""
    cdef double held[64][3]
    cdef double total, its_weight
    cdef Cards cards
    cdef int card, hand
    memset(held, 0, sizeof(held))
    for deal, its_weight in zip(deals, weights, strict=True):
        for hand in range(3):
            cards = hands_in(deal)[(seat + 1 + hand) & 3]
            while cards:
                held[first(cards)][hand] += its_weight
                cards &= cards - 1
    found = {}
    for card, each in chances.items():
        for hand in range(3):
            held[card & 63][hand] += weight * <double>each[hand]
        total = held[card & 63][0] + held[card & 63][1] + held[card & 63][2]
        found[card] = [held[card & 63][hand] / total for hand in range(3)]
    return found


def by_hand(dict chances not None, dict names not None):
    """For each hand: the cards that it must hold, those that it may, and their chances."""
    cdef int hand
    cdef double each[3]
    found = [([], [], []) for _ in range(3)]
    for card in sorted(chances):
        each = chances[card]
        for hand in range(3):
            if each[hand]:
                must, may, its_chances = found[hand]
                may.append(names[card])
                its_chances.append(each[hand])
                if not (each[(hand + 1) % 3] or each[(hand + 2) % 3]):
                    must.append(names[card])
    return [(tuple(must), tuple(may), tuple(its_chances)) for must, may, its_chances in found]
