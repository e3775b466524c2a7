"""What is known of the hands as they were dealt, and the deals that fit it."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

from ...errors import DealError
from ...game.card_sets import WHOLE_PACK, number_of, set_of, suit_bits
from ...game.cards import SEATS
from ...game.rules import Rules, points_in, small_cards
from ...messages import Message, worded
from ...notation.conditions import UNBOUNDED, Condition, write_condition
from ...notation.part_hands import PartHand
from .layouts import Layouts, Quota, count_among

GONE = 4  # the place, after the seats, of the cards that an ending no longer has


class Fact(NamedTuple):
    """One thing that is known of one hand or side."""

    said: Message
    seat: int = 0
    holds: int = 0
    lacks: int = 0
    quotas: tuple[Quota, ...] = ()


def fact_of_hand(seat: int, hand: PartHand, rules: Rules) -> Fact:
    """That a hand has nothing else follows from its size."""
    named = set_of(hand.cards, rules.pack, "deal")
    quotas = [
        Quota((seat,), count_among(small_cards(rules) & suit_bits(suit) & ~named), count, UNBOUNDED)
        for suit, count in enumerate(map(hand.small.count, rules.pack.suits))
        if count
    ]
    said = worded("fact_hand", seat=SEATS[seat], hand=hand.written(rules.pack))
    return Fact(said, seat, holds=named, quotas=tuple(quotas))


def quotas_of(conditions: Sequence[Condition], rules: Rules, named: int = 0) -> list[Quota]:
    """An x is none of the cards that are `named`, or that another condition places."""
    for each in conditions:
        if each.card and each.low:
            named |= 1 << number_of(each.card, rules.pack, "where")
    return [
        Quota(each.seats, _measure(each, rules, named), each.low, each.high) for each in conditions
    ]


def _measure(condition: Condition, rules: Rules, named: int) -> Callable[[int], int]:
    if condition.card:
        return count_among(1 << number_of(condition.card, rules.pack, "where"))
    if condition.suit is None:
        return partial(points_in, rules=rules)
    cards = suit_bits(condition.suit)
    return count_among(cards & small_cards(rules) & ~named if condition.is_small else cards)


def facts_of_conditions(
    conditions: Sequence[Condition], rules: Rules, named: int
) -> Iterator[Fact]:
    for condition, quota in zip(conditions, quotas_of(conditions, rules, named), strict=True):
        said = worded("fact_condition", given=write_condition(condition, rules.pack))
        yield Fact(said, quotas=(quota,))


def layouts_that_fit(
    facts: Iterable[Fact], rules: Rules, size: int, check: Callable[[], None], field: str
) -> Layouts:
    """Of four hands of that size. If there are none, the error names facts that conflict."""
    listed, fitting = [*facts], partial(_fitting, WHOLE_PACK[rules.pack], size, check)
    if not (found := fitting(listed)).count:
        said = [fact.said for fact in _conflict_among(listed, fitting)]
        both = reduce(lambda one, other: worded("both", one=one, other=other), said)
        raise DealError.of("facts_conflict", field, facts=both)
    return found


def _fitting(pack: int, size: int, check: Callable[[], None], facts: Sequence[Fact]) -> Layouts:
    sizes = [size] * 4 + [pack.bit_count() - 4 * size]
    allowed = [pack if size else 0 for size in sizes]
    for fact in facts:
        for place in range(len(allowed)):
            allowed[place] &= ~(fact.lacks if place == fact.seat else fact.holds)
    quotas = [quota for fact in facts for quota in fact.quotas]
    return Layouts.of(pack, allowed, sizes, quotas, check)


def _conflict_among(facts: list[Fact], fitting: Callable[[list[Fact]], Layouts]) -> list[Fact]:
    """So few that none can be left out. Each is the first that spoils those before it."""
    needed: list[Fact] = []

    def is_impossible(taken: int) -> bool:
        return not fitting([*facts[:taken], *needed]).count

    left = len(facts)
    while taken := bisect_left(range(left), True, key=is_impossible):
        left = taken - 1
        needed.insert(0, facts[left])
    return needed
