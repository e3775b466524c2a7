"""A given number of random deals."""

from collections.abc import Iterable
from itertools import islice
from threading import Event

from ..checks import whole_number
from ..deals.deal import Deal
from ..deals.dealing import Dealer, where_text
from ..deals.known import Known
from ..deals.shuffling import seeded
from ..game.cards import Card, Seat
from ..game.rules import VARIANTS, Rules
from ..limits import Limits
from ..notation.options import read_known
from ..notation.words import Vocabulary
from .question import Question, Work, ask, frozen_question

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
        dealer = Dealer(self.rules, self.known, self.where, self.lang or "en", self.cards, limits)
        return tuple(islice(dealer.deals(seeded(self.seed)), self.count))


def deal_cards(
    variant: str | Rules = "manille",
    count: int = 1,
    *,
    seed: int = 0,
    known: Known = (),
    where: str | Iterable[str] = (),
    cards: int | None = None,
    lang: str = "en",
    timeout: float | None = None,
    cancel: Event | None = None,
) -> tuple[Deal, ...]:
    """The first `count` deals of `random_deals`, up to a thousand, with the same arguments.

    `timeout` and `cancel` end a hunt for deals that meet rare conditions.
    """
    rules = Rules.of(variant)
    placed = tuple(read_known(known, Vocabulary.of(rules.pack, lang)))
    question = DealCards(rules, count, seed, placed, where_text(where), cards, lang)
    return ask(question, timeout, cancel)
