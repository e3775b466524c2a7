"""Where a game's deals come from: a seed, or the caller."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ...errors import DealError, InputError, OptionError
from ...game.rules import Rules
from ...limits import Limits
from ...messages import extended
from ..dealing.dealer import Dealer
from ..dealing.shuffling import below
from ..values.deal import Deal
from ..values.reader import Reader


class _CountingRandom(Random):
    words = 0

    def getrandbits(self, count: int, /) -> int:
        self.words += -(-count // 32)
        return super().getrandbits(count)


class Seeded(NamedTuple):
    seed: int
    words: int = 0  # of 32 bits, that the earlier deals took from the generator

    def next(self, rules: Rules) -> tuple[Deal, "Seeded"]:
        shuffler = _CountingRandom(self.seed)
        shuffler.getrandbits(32 * self.words)
        deal = next(Dealer(rules, Limits()).deals(shuffler))
        return deal, Seeded(self.seed, shuffler.words)


class Supplied(NamedTuple):
    waiting: tuple[Deal, ...]

    @staticmethod
    def of(deals: Iterable[object], rules: Rules) -> "Supplied":
        if isinstance(deals, str) or not isinstance(deals, Iterable):
            raise OptionError.of("not_a_sequence", "deals", name="deals", given=deals)
        waiting = []
        for place, given in enumerate(deals):
            try:
                waiting.append(checked_deal(given, rules))
            except InputError as error:
                raise in_deal(error, place) from None
        return Supplied(tuple(waiting))

    def next(self, rules: Rules) -> tuple[Deal | None, "Supplied"]:
        return next(iter(self.waiting), None), Supplied(self.waiting[1:])


def in_deal(error: InputError, place: int) -> InputError:
    return type(error)(extended(error.message, in_deal=place + 1), "deals")


def checked_deal(given: object, rules: Rules) -> Deal:
    """The hands of a `Deal` or of any written form, under the game's own rules."""
    if not isinstance(given, Deal):
        deal = Deal.of(Reader({"deal": given, "variant": rules}).hands, rules)
    elif given.rules.pack is rules.pack:
        deal = Deal.of(given.sets, rules)
    else:
        deal = Deal(given.hands, rules)
    if deal.is_ending:
        raise DealError.of("deal_not_whole", "deal", size=len(rules.pack.ranks), count=deal.size)
    return deal


def turned_place(seed: int, deals_before: int) -> int:
    """Counted round the dealer's hand. Every size of hand divides 120."""
    if not deals_before:  # the card that the board's addresses have always stood for
        return seed // 4
    return below(120, Random(f"{seed} {deals_before}"))
