"""A given number of random deals."""

from itertools import islice

from ..checks import whole_number
from ..deals.dealing.dealer import Dealer
from ..deals.dealing.shuffling import seeded
from ..deals.values.deal import Deal
from ..deals.values.reader import Reader
from ..game.cards import Card, Seat
from ..game.rules import VARIANTS, Rules
from ..limits import Limits
from .question import Question, Work, frozen_question

MAX_DEALS = 1000
_LIGHT_DEALS = 100


@frozen_question
class DealCards(Question[tuple[Deal, ...]]):
    rules: Rules = VARIANTS["manille"]
    count: int = 1
    seed: int = 0
    known: tuple[tuple[Seat, Card], ...] = ()
    where: str = ""
    cards: int | None = None
    lang: str = ""

    def __post_init__(self) -> None:
        whole_number(self.count, "count", 1, MAX_DEALS)
        seeded(self.seed)
        if self.cards is not None:
            whole_number(self.cards, "cards", 1, len(self.rules.pack.ranks))

    def work(self) -> Work:
        return Work(is_long=bool(self.where) or self.count > _LIGHT_DEALS)

    def answer(self, limits: Limits) -> tuple[Deal, ...]:
        given = {"known": self.known, "where": self.where, "lang": self.lang or "en"}
        reader = Reader({"variant": self.rules, **given})
        dealer = Dealer(self.rules, limits, reader.known(), reader.conditions(), self.cards)
        return tuple(islice(dealer.deals(seeded(self.seed)), self.count))
