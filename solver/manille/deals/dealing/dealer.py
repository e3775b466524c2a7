"""Seeded random deals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from random import Random

from ...checks import whole_number
from ...errors import DealError
from ...game.card_sets import WHOLE_PACK, numbers_in, set_of, suit_bits
from ...game.cards import SEATS, Card, Seat
from ...game.rules import Rules
from ...limits import Limits
from ...notation.conditions import Condition, read_conditions, where_text
from ...notation.options import read_known
from ...notation.words import Vocabulary
from ..values.deal import Deal
from ..values.known import Known, place_known
from .deductions import quota_of
from .layouts import Layouts, Pile, Quota
from .shuffling import seeded, shuffled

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
        self._tested: list[Quota] = []
        for each in read_conditions(where, Vocabulary.of(pack, lang)):
            if each.suit is not None:
                lengths.append(each)
            elif each.card and each.low and len(each.seats) == 1:
                placed.append((SEATS[each.seats[0]], each.card))
            else:
                self._tested.append(quota_of(each, rules))
        seats = place_known(placed, rules, size)
        self._size = size
        self._fixed = [
            set_of([card for card in seats if seats[card] == seat], pack, "known") for seat in SEATS
        ]
        self._stock = WHOLE_PACK[pack] & ~sum(self._fixed)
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
            quota_of(each, self._rules)
            .beyond(self._fixed)
            ._replace(hands=tuple(map(self._shaped.index, each.seats)))
            for each in dict.fromkeys(lengths)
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
        found = 0
        for tries in count(1):
            self._limits.check()
            hands = self._draw(random)
            if all(quota.is_met(hands) for quota in self._tested):
                deal = Deal.of(tuple(hands), self._rules)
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


def _taken(cards: list[int], size: int) -> int:
    return sum([1 << cards.pop() for _ in range(size)])
