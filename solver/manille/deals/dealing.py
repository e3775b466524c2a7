"""Seeded random deals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from random import Random

from ..checks import sequence, whole_number
from ..errors import DealError
from ..game.card_sets import CARDS, number_of
from ..game.cards import SEATS, Card, Seat
from ..game.rules import Rules, points_in
from ..limits import Limits
from ..notation.conditions import Condition, read_conditions
from ..notation.options import read_known
from ..notation.words import Vocabulary
from .deal import Deal
from .known import Known, place_known
from .shapes import Shapes, filled
from .shuffling import seeded

TRIES_A_DEAL = 100_000


def random_deals(
    variant: str | Rules = "manille",
    *,
    seed: int = 0,
    known: Known = (),
    lang: str = "en",
    where: str | Iterable[str] | Callable[[Deal], object] = (),
    cards: int | None = None,
) -> Iterator[Deal]:
    """An endless run of deals, uniform among those that fit. A seed always gives the same run.

    `known` fixes cards, as in `"W: HK HT"`. `where` is conditions, as in `"N: H>=4 points>=20"`,
    or any test of a deal. `cards` gives endings of so many cards a hand.

    >>> print(next(random_deals(where="N: H>=4 points>=15 EW: CT", cards=5)))
    N:.TAKJ..Q J..7.AK9 TQ.7.AK. AK7..Q.T
    """
    rules = Rules.of(variant)
    placed = read_known(known, Vocabulary.of(rules.pack, lang))
    if callable(where):
        return Dealer(rules, placed, "", lang, cards, Limits()).deals(seeded(seed), where)
    return Dealer(rules, placed, where_text(where), lang, cards, Limits()).deals(seeded(seed))


def where_text(where: str | Iterable[str]) -> str:
    return where if isinstance(where, str) else " ".join(sequence(where, str, "where"))


class Dealer:
    """Suit lengths and one seat's cards are dealt as asked. For the rest, deals are thrown away."""

    def __init__(
        self,
        rules: Rules,
        known: Iterable[tuple[Seat, Card]],
        where: str,
        lang: str,
        cards: int | None,
        limits: Limits,
    ) -> None:
        self._rules, self._limits, pack = rules, limits, rules.pack
        size = (
            len(pack.ranks) if cards is None else whole_number(cards, "cards", 1, len(pack.ranks))
        )
        lengths, placed = [], list(known)
        self._tested: list[Condition] = []
        for each in read_conditions(where, Vocabulary.of(pack, lang)):
            if each.suit is not None:
                lengths.append(each)
            elif each.card and each.low and len(each.seats) == 1:
                placed.append((SEATS[each.seats[0]], each.card))
            else:
                self._tested.append(each)
        seats = place_known(placed, rules, size)
        fixed = [
            [n for n, card in CARDS[pack].items() if seats.get(card) == seat] for seat in SEATS
        ]
        stock = [number for number, card in CARDS[pack].items() if card not in seats]
        self._draw: Callable[[Random], list[list[int]]] = partial(filled, fixed, stock, size)
        if lengths:
            shapes = Shapes(lengths, fixed, stock, size, limits.check)
            if not shapes.count:
                raise DealError.of("impossible_lengths", "where")
            self._draw = shapes.draw

    def deals(self, random: Random, fits: Callable[[Deal], object] | None = None) -> Iterator[Deal]:
        names, found = CARDS[self._rules.pack], 0
        for tries in count(1):
            self._limits.check()
            hands = self._draw(random)
            if all(self._meets(each, hands) for each in self._tested):
                deal = Deal(
                    tuple(tuple(map(names.__getitem__, hand)) for hand in hands), self._rules
                )
                if fits is None or fits(deal):
                    found += 1
                    yield deal
            if tries >= TRIES_A_DEAL * (found + 1):
                raise DealError.of(
                    "conditions_too_rare" if found else "conditions_never_met",
                    "where",
                    found=found,
                    tried=f"{tries:,}",
                )

    def _meets(self, condition: Condition, hands: Sequence[Sequence[int]]) -> bool:
        held = sum([1 << card for seat in condition.seats for card in hands[seat]])
        if condition.card:
            return held >> number_of(condition.card, self._rules.pack, "where") & 1 == condition.low
        return condition.low <= points_in(held, self._rules) <= condition.high
