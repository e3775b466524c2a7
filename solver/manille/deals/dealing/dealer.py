"""Seeded random deals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from ...checks import whole_number
from ...errors import DealError
from ...game.card_sets import WHOLE_PACK, cards_in, numbers_in, set_of, suit_bits
from ...game.cards import SEATS
from ...game.rules import Rules
from ...limits import Limits
from ...notation.conditions import Condition
from ...notation.part_hands import PartHand
from ..values.deal import Deal
from ..values.known import Known, Placed, place_known
from ..values.reader import Reader
from .facts import GONE, fact_of_hand, facts_of_conditions, layouts_that_fit, quotas_of
from .layouts import Layouts, Pile
from .shuffling import below, seeded, shuffled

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
    fits, stated = (where, ()) if callable(where) else (None, where)
    reader = Reader({"variant": variant, "lang": lang, "known": known, "where": stated})
    dealer = Dealer(reader.rules, Limits(), reader.known(), reader.conditions(), cards)
    return dealer.deals(seeded(seed), fits)


class Dealer:
    """It deals what is known and the suit lengths as asked, and tries the rest by chance.

    That is quick, and a seed's deals hang on it. Conditions that are too rare are counted instead.
    """

    def __init__(
        self,
        rules: Rules,
        limits: Limits,
        known: Placed = (),
        conditions: Sequence[Condition] = (),
        cards: int | None = None,
    ) -> None:
        self._rules, self._limits, pack = rules, limits, rules.pack
        whole = len(pack.ranks)
        self._size = whole if cards is None else whole_number(cards, "cards", 1, whole)
        placed, self._conditions = [*known], list[Condition]()
        for each in conditions:
            if each.card and each.low and len(each.seats) == 1:
                placed.append((SEATS[each.seats[0]], each.card))
            else:
                self._conditions.append(each)
        lengths = [each for each in self._conditions if each.suit is not None and not each.is_small]
        seats = place_known(placed, self._rules, self._size)
        self._fixed = [
            set_of([card for card in seats if seats[card] == seat], pack, "known") for seat in SEATS
        ]
        self._stock = WHOLE_PACK[pack] & ~sum(self._fixed)
        others = [each for each in self._conditions if each not in lengths]
        self._tested = quotas_of(others, self._rules, sum(self._fixed))
        self._shaped = sorted({seat for each in lengths for seat in each.seats})
        self._shapes = self._layouts_with(lengths) if lengths else None

    def _layouts_with(self, lengths: Sequence[Condition]) -> Layouts:
        """Of the seats that have a length, and last of all other places as one hand.

        A seed's deals hang on these piles and their order, so neither may change.
        """
        room = [self._size - self._fixed[seat].bit_count() for seat in self._shaped]
        room.append(self._stock.bit_count() - sum(room))
        suits = sorted({each.suit for each in lengths if each.suit is not None})
        piles = [self._stock & suit_bits(suit) for suit in suits]
        piles.append(self._stock & ~sum(piles))
        quotas = [
            each.beyond(self._fixed)._replace(hands=tuple(map(self._shaped.index, each.hands)))
            for each in quotas_of(lengths, self._rules)
        ]
        anywhere = (True,) * len(room)
        found = Layouts(
            [Pile(cards, anywhere) for cards in piles], room, quotas, self._limits.check
        )
        if not found.count:
            raise DealError.of("impossible_lengths", "where")
        return found

    def _draw(self, random: Random) -> list[int]:
        hands, rest = [*self._fixed], [] if self._shapes else [*numbers_in(self._stock)]
        for pile, split in self._shapes.drawn_splits(random) if self._shapes else ():
            cards = shuffled([*numbers_in(pile.cards)], random)
            for seat, size in zip(self._shaped, split, strict=False):
                hands[seat] |= _taken(cards, size)
            rest += cards
        cards = shuffled(rest, random)
        return [hand | _taken(cards, self._size - hand.bit_count()) for hand in hands]

    def deals(self, random: Random, fits: Callable[[Deal], object] | None = None) -> Iterator[Deal]:
        found = tries = 0
        while tries < TRIES_A_DEAL * (found + 1):
            self._limits.check()
            hands, tries = self._draw(random), tries + 1
            if all(quota.is_met(hands) for quota in self._tested):
                deal = Deal.of(tuple(hands), self._rules)
                if fits is None or fits(deal):
                    found += 1
                    yield deal
        if fits:
            fault = "conditions_too_rare" if found else "conditions_never_met"
            raise DealError.of(fault, "where", found=found, tried=f"{tries:,}")
        layouts = self._counted()
        while True:
            yield Deal.of(layouts.layout(below(layouts.count, random))[:GONE], self._rules)

    def _counted(self) -> Layouts:
        rules, hands = self._rules, [cards_in(each, self._rules.pack) for each in self._fixed]
        facts = [fact_of_hand(seat, PartHand(cards), rules) for seat, cards in enumerate(hands)]
        facts += facts_of_conditions(self._conditions, rules, sum(self._fixed))
        return layouts_that_fit(facts, rules, self._size, self._limits.check, "where")


def _taken(cards: list[int], size: int) -> int:
    return sum([1 << cards.pop() for _ in range(size)])
