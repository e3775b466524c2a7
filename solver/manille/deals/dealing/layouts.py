"""Counting the ways in which cards can lie, and drawing among them evenly.

Cards that no fact tells apart form a *pile*. A *split* says how many of a pile go to each hand, and
stands for a multinomial of layouts. The ways are counted pile by pile, so a rare deal takes no
longer to find than a common one.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import comb, factorial, prod
from operator import ge, sub
from random import Random
from typing import NamedTuple, Self

from ...errors import OptionError
from ...game.card_sets import numbers_in
from ...limits import no_progress
from .shuffling import below

MAX_STEPS = 3_000_000  # twice what any suit lengths take

Split = tuple[int, ...]  # a number of cards for each hand
Sums = tuple[int | None, ...]  # what each quota has so far; None once it is sure to be met


class Quota(NamedTuple):
    """A range for what some hands hold together. `measure` adds up over a set of cards."""

    hands: tuple[int, ...]
    measure: Callable[[int], int]
    low: int
    high: int

    def is_met(self, hands: Sequence[int]) -> bool:
        return self.low <= self._held_in(hands) <= self.high

    def beyond(self, hands: Sequence[int]) -> "Quota":
        """What is left of it for the other cards, when the hands have these already."""
        held = self._held_in(hands)
        return self._replace(low=self.low - held, high=self.high - held)

    def _held_in(self, hands: Sequence[int]) -> int:
        return sum([self.measure(hands[hand]) for hand in self.hands])


def count_among(cards: int) -> Callable[[int], int]:
    """The measure that counts these cards."""
    return partial(_shared_count, cards)


def _shared_count(cards: int, held: int) -> int:
    return (cards & held).bit_count()


class Pile(NamedTuple):
    cards: int
    may_go_to: tuple[bool, ...]  # by hand


class _Step(NamedTuple):
    split: Split
    ways: int
    sums: Sums  # after it


class _Choices(NamedTuple):
    steps: list[_Step]
    starts: list[int]  # how many layouts come before each step's; and last, how many there are


class Layouts:
    """Every way to deal the piles that meets the quotas, numbered from 0 to `count` - 1."""

    def __init__(
        self,
        piles: Sequence[Pile],
        sizes: Sequence[int],
        quotas: Sequence[Quota] = (),
        check: Callable[[], None] = no_progress,
    ) -> None:
        self._piles, self._sizes, self._quotas, self._check = piles, tuple(sizes), quotas, check
        self._worths = [[_worth_of_one(pile, quota) for quota in quotas] for pile in piles]
        self._known_steps: dict[tuple[int, Sums], list[_Step]] = {}
        self._known_choices: dict[tuple[int, Split, Sums], _Choices] = {}
        self._steps_taken = 0
        self._to_come = [self._range_to_come(place) for place in range(len(piles) + 1)]
        self._start: Sums = (0,) * len(quotas)
        self.count = self._choices(0, self._sizes, self._start).starts[-1]

    @classmethod
    def of(
        cls,
        cards: int,
        allowed: Sequence[int],
        sizes: Sequence[int],
        quotas: Sequence[Quota] = (),
        check: Callable[[], None] = no_progress,
    ) -> Self:
        """`allowed` has the cards that each hand may hold."""
        alike: dict[tuple[tuple[bool, ...], tuple[int, ...]], int] = {}
        for card in (1 << number for number in numbers_in(cards)):
            may_go_to = tuple([bool(card & its) for its in allowed])
            kind = may_go_to, tuple([quota.measure(card) for quota in quotas])
            alike[kind] = alike.get(kind, 0) | card
        piles = [Pile(pile, may_go_to) for (may_go_to, _), pile in alike.items()]
        # Cards with one place go first, to leave less room. The last pile takes what room is left,
        # and so costs nothing: let that be the one that could be split in most ways.
        piles.sort(key=lambda pile: sum(pile.may_go_to) > 1)
        if piles:
            widest = max(piles, key=_number_of_splits)
            piles.sort(key=lambda pile: pile is widest)
        return cls(piles or [Pile(0, (True,) * len(sizes))], sizes, quotas, check)

    def layout(self, number: int) -> tuple[int, ...]:
        hands, room, sums = [0] * len(self._sizes), self._sizes, self._start
        for place, (cards, _) in enumerate(self._piles):
            steps, starts = self._choices(place, room, sums)
            chosen = bisect_right(starts, number) - 1
            split, ways, sums = steps[chosen]
            number, way = divmod(number - starts[chosen], ways)
            for hand, size in enumerate(split):
                way, subset = divmod(way, comb(cards.bit_count(), size))
                picked = _subset(cards, size, subset)
                hands[hand] |= picked
                cards ^= picked
            room = tuple(map(sub, room, split))
        return tuple(hands)

    def shuffled(self, random: Random) -> Iterator[tuple[int, ...]]:
        """All the layouts in a uniformly random order: a Fisher-Yates shuffle, done lazily."""
        swapped: dict[int, int] = {}
        for place in range(self.count):
            other = place + below(self.count - place, random)
            number = swapped.get(other, other)
            swapped[other] = swapped.pop(place, place)
            yield self.layout(number)

    def drawn_splits(self, random: Random) -> Iterator[tuple[Pile, Split]]:
        """Those of one random layout."""
        room, sums = self._sizes, self._start
        for place, pile in enumerate(self._piles):
            steps, starts = self._choices(place, room, sums)
            split, _, sums = steps[bisect_right(starts, below(starts[-1], random)) - 1]
            room = tuple(map(sub, room, split))
            yield pile, split

    def shares(self) -> dict[int, tuple[float, ...]]:
        """By card: the share of the layouts in which each hand holds it. 0 and 1 are exact."""
        found, reached = {}, Counter({(self._sizes, self._start): 1})
        for place, (cards, _) in enumerate(self._piles):
            held, onward = [0] * len(self._sizes), Counter[tuple[Split, Sums]]()
            for (room, sums), ways_here in reached.items():
                self._check()
                steps, starts = self._choices(place, room, sums)
                for step, (start, end) in zip(steps, pairwise(starts), strict=True):
                    onward[tuple(map(sub, room, step.split)), step.sums] += ways_here * step.ways
                    for hand, size in enumerate(step.split):
                        held[hand] += ways_here * (end - start) * size
            for card in numbers_in(cards):
                found[card] = tuple([each / (self.count * cards.bit_count()) for each in held])
            reached = onward
        return found

    def _choices(self, place: int, room: Split, sums: Sums) -> _Choices:
        if found := self._known_choices.get((place, room, sums)):
            return found
        self._check()
        found = self._known_choices[place, room, sums] = _Choices([], [0])
        is_last = place == len(self._piles) - 1
        steps = self._last_step(room, sums) if is_last else self._steps(place, sums)
        self._spend(len(steps))
        for step in steps:
            if all(map(ge, room, step.split)):
                left = tuple(map(sub, room, step.split))
                onward = 1 if is_last else self._choices(place + 1, left, step.sums).starts[-1]
                if onward:
                    found.steps.append(step)
                    found.starts.append(found.starts[-1] + step.ways * onward)
        return found

    def _spend(self, steps: int) -> None:
        self._steps_taken += steps
        if self._steps_taken > MAX_STEPS:
            raise OptionError.of("conditions_too_many", "where")

    def _last_step(self, room: Split, sums: Sums) -> list[_Step]:
        cards, may_go_to = self._piles[-1]
        has_its_room = all(may or not size for may, size in zip(may_go_to, room, strict=True))
        if sum(room) != cards.bit_count() or not has_its_room:
            return []
        return self._kept(len(self._piles) - 1, [room], sums)

    def _steps(self, place: int, sums: Sums) -> list[_Step]:
        if (place, sums) not in self._known_steps:
            cards, may_go_to = self._piles[place]
            most = tuple([size * may for size, may in zip(self._sizes, may_go_to, strict=True)])
            splits = [*_splits(cards.bit_count(), most)]
            self._known_steps[place, sums] = self._kept(place, splits, sums)
        return self._known_steps[place, sums]

    def _kept(self, place: int, splits: list[Split], sums: Sums) -> list[_Step]:
        """The splits after which every quota can still be met."""
        self._spend(len(splits) * len(sums))
        steps = []
        for split in splits:
            if (after := self._sums_after(place, split, sums)) is not None:
                ways = factorial(sum(split)) // prod(map(factorial, split))
                steps.append(_Step(split, ways, after))
        return steps

    def _sums_after(self, place: int, split: Split, sums: Sums) -> Sums | None:
        after: list[int | None] = []
        each_quota = zip(
            self._quotas, sums, self._worths[place], self._to_come[place + 1], strict=True
        )
        for quota, before, worth, (least, most) in each_quota:
            if before is None:
                after.append(None)
                continue
            now = before + worth * sum([split[hand] for hand in quota.hands])
            if now + most < quota.low or now + least > quota.high:
                return None
            is_sure = quota.low <= now + least and now + most <= quota.high
            after.append(None if is_sure else now)
        return tuple(after)

    def _range_to_come(self, place: int) -> list[tuple[int, int]]:
        """The least and the most that the piles from this one on can add to each quota."""
        ranges = []
        for quota in self._quotas:
            sums = [
                quota.measure(pile.cards)
                for pile in self._piles[place:]
                if any(pile.may_go_to[hand] for hand in quota.hands)
            ]
            losses = sum(each for each in sums if each < 0)
            ranges.append((losses, sum(sums) - losses))
        return ranges


def can_be_dealt(cards: int, allowed: Sequence[int], sizes: Sequence[int]) -> bool:
    """Whether three hands have any layout, in far less time than counting them takes.

    This is Hall's condition: every card has a hand, and no group of hands is short of cards.
    """
    a, b, c = cards & allowed[0], cards & allowed[1], cards & allowed[2]
    in_a, in_b, in_c = sizes
    groups = (a, b, c, a | b, a | c, b | c)
    needed = (in_a, in_b, in_c, in_a + in_b, in_a + in_c, in_b + in_c)
    return a | b | c == cards and all(map(ge, map(int.bit_count, groups), needed))


def _worth_of_one(pile: Pile, quota: Quota) -> int:
    return quota.measure(pile.cards) // max(pile.cards.bit_count(), 1)


def _number_of_splits(pile: Pile) -> int:
    hands = max(sum(pile.may_go_to), 1)
    return comb(pile.cards.bit_count() + hands - 1, hands - 1)


def _splits(cards: int, most: Split) -> Iterator[Split]:
    if len(most) == 1:
        if cards <= most[0]:
            yield (cards,)
        return
    for first in range(max(cards - sum(most[1:]), 0), min(cards, most[0]) + 1):
        for rest in _splits(cards - first, most[1:]):
            yield (first, *rest)


def _subset(cards: int, size: int, number: int) -> int:
    """The one with that number among all those of its size."""
    picked, left = 0, cards.bit_count()
    while 0 < size < left:
        lowest = cards & -cards
        cards ^= lowest
        left -= 1
        with_lowest = comb(left, size - 1)
        if number < with_lowest:
            picked |= lowest
            size -= 1
        else:
            number -= with_lowest
    return picked | cards if size else picked
