"""Dealing cards so that suit lengths are as asked, with every such deal as likely as any other.

The ways are counted suit by suit, so a rare shape takes no longer than a common one.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from math import factorial, prod
from operator import sub
from random import Random

from ..notation.conditions import Condition
from .shuffling import below, shuffled

Counts = tuple[int, ...]  # for each seat that a condition names, and last for all other places


def _splits(cards: int, most: Counts) -> Iterator[Counts]:
    if len(most) == 1:
        yield from [(cards,)] * (cards <= most[0])
        return
    for first in range(min(cards, most[0]) + 1):
        yield from ((first, *rest) for rest in _splits(cards - first, most[1:]))


def _ways(split: Counts) -> int:
    return factorial(sum(split)) // prod(map(factorial, split))


class Shapes:
    """Cards are numbers. `fixed` has those that each seat holds already, and `stock` the rest."""

    def __init__(
        self,
        lengths: Sequence[Condition],
        fixed: Sequence[Sequence[int]],
        stock: Sequence[int],
        size: int,
        check: Callable[[], None],
    ) -> None:
        self._fixed, self._size, self._check = fixed, size, check
        self._seats = sorted({seat for each in lengths for seat in each.seats})
        room = [size - len(fixed[seat]) for seat in self._seats]
        self._room = (*room, len(stock) - sum(room))
        suits = sorted({each.suit for each in lengths if each.suit is not None})
        self._piles = [[card for card in stock if card >> 4 == suit] for suit in suits]
        self._allowed = [
            [
                (split, _ways(split))
                for split in _splits(len(pile), self._room)
                if all(self._meets(each, split) for each in lengths if each.suit == suit)
            ]
            for suit, pile in zip(suits, self._piles, strict=True)
        ]
        self._piles.append([card for card in stock if card >> 4 not in suits])
        self._choices = cache(self._count_choices)
        self.count = self._choices(0, self._room)[1][-1]

    def _meets(self, condition: Condition, split: Counts) -> bool:
        length = sum(
            split[self._seats.index(seat)]
            + sum(card >> 4 == condition.suit for card in self._fixed[seat])
            for seat in condition.seats
        )
        return condition.low <= length <= condition.high

    def _count_choices(self, pile: int, room: Counts) -> tuple[list[Counts], list[int]]:
        """The splits of a pile, and the running total of the deals that they lead to."""
        if pile == len(self._allowed):
            return [room], [0, _ways(room)]
        self._check()
        splits, counts = [], [0]
        for split, ways in self._allowed[pile]:
            if min(left := tuple(map(sub, room, split))) >= 0:
                splits.append(split)
                counts.append(ways * self._choices(pile + 1, left)[1][-1])
        return splits, list(accumulate(counts))

    def draw(self, random: Random) -> list[list[int]]:
        hands, room = [list(hand) for hand in self._fixed], self._room
        rest: list[int] = []
        for number, pile in enumerate(self._piles):
            splits, starts = self._choices(number, room)
            split = splits[bisect_right(starts, below(starts[-1], random)) - 1]
            cards, room = shuffled(pile, random), tuple(map(sub, room, split))
            for seat, count in zip(self._seats, split, strict=False):
                hands[seat] += [cards.pop() for _ in range(count)]
            rest += cards
        return filled(hands, rest, self._size, random)


def filled(
    hands: Sequence[Sequence[int]], stock: Sequence[int], size: int, random: Random
) -> list[list[int]]:
    cards = shuffled(stock, random)
    return [[*hand, *(cards.pop() for _ in range(size - len(hand)))] for hand in hands]
