"""Counting and drawing the ways in which the unseen cards can lie."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from math import comb
from operator import ge
from random import Random

from ..deals.shuffling import below

Three = Sequence[int]  # one entry for each hidden hand


def can_be_dealt(cards: int, allowed: Three, sizes: Three) -> bool:
    """Hall's condition: every card has a hand, and no group of hands is short of cards."""
    a, b, c = cards & allowed[0], cards & allowed[1], cards & allowed[2]
    in_a, in_b, in_c = sizes
    groups = (a, b, c, a | b, a | c, b | c)
    needed = (in_a, in_b, in_c, in_a + in_b, in_a + in_c, in_b + in_c)
    return a | b | c == cards and all(map(ge, map(int.bit_count, groups), needed))


def _pick(cards: int, size: int, number: int) -> int:
    """The subset with that number among all those of its size."""
    picked, left = 0, cards.bit_count()
    while size:
        lowest = cards & -cards
        cards ^= lowest
        left -= 1
        with_lowest = comb(left, size - 1)
        if number < with_lowest:
            picked |= lowest
            size -= 1
        else:
            number -= with_lowest
    return picked


class Layouts:
    """Every way to give the cards to three hands, numbered from 0 to `count` - 1.

    The cards fall into groups by which hands may hold them. A *split* says how many of each
    group go to each hand, and stands for a product of binomials of layouts.
    """

    def __init__(self, cards: int, allowed: Three, sizes: Three) -> None:
        a, b, c = (cards & may for may in allowed)
        self._only = (a & ~(b | c), b & ~(a | c), c & ~(a | b))
        self._shared = (a & b & ~c, a & c & ~b, b & c & ~a, a & b & c)
        room = [size - only.bit_count() for size, only in zip(sizes, self._only, strict=True)]
        ab, ac, bc, abc = (group.bit_count() for group in self._shared)
        self._splits: list[tuple[int, int, int, int, int]] = []
        counts = []
        for ab_to_a, ac_to_a, bc_to_b in product(range(ab + 1), range(ac + 1), range(bc + 1)):
            abc_to_a = room[0] - ab_to_a - ac_to_a
            abc_to_b = room[1] - (ab - ab_to_a) - bc_to_b
            if abc_to_a >= 0 and abc_to_b >= 0 and abc_to_a + abc_to_b <= abc:
                self._splits.append((ab_to_a, ac_to_a, bc_to_b, abc_to_a, abc_to_b))
                pairs = comb(ab, ab_to_a) * comb(ac, ac_to_a) * comb(bc, bc_to_b)
                counts.append(pairs * comb(abc, abc_to_a) * comb(abc - abc_to_a, abc_to_b))
        self._starts = [0, *accumulate(counts)]
        self.count = self._starts[-1]

    def layout(self, number: int) -> tuple[int, int, int]:
        split = bisect_right(self._starts, number) - 1
        number -= self._starts[split]
        groups = list(self._shared)
        hands = list(self._only)
        for group, hand, size in zip(
            (0, 1, 2, 3, 3), (0, 0, 1, 0, 1), self._splits[split], strict=True
        ):
            number, which = divmod(number, comb(groups[group].bit_count(), size))
            picked = _pick(groups[group], size, which)
            hands[hand] |= picked
            groups[group] ^= picked
        return hands[0], hands[1] | groups[0], hands[2] | groups[1] | groups[2] | groups[3]

    def shuffled(self, random: Random) -> Iterator[tuple[int, int, int]]:
        """All the layouts in a uniformly random order: a Fisher-Yates shuffle, done lazily."""
        swapped: dict[int, int] = {}
        for place in range(self.count):
            other = place + below(self.count - place, random)
            number = swapped.get(other, other)
            swapped[other] = swapped.pop(place, place)
            yield self.layout(number)
