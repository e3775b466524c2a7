"""The screens that give a deal without typing: a random one, an example, or picked cards."""

import secrets

from manille import Card, Deal, Pack, Seat, Suit
from manille.deals.options import rules_from
from manille.deals.reader import Reader
from manille.deals.to_options import Keys, written
from manille.notation.hands import read_cards
from manille.notation.options import SEAT_KEYS
from manille.notation.words import Vocabulary, read_seat
from manille.questions.deal_cards import DealCards

from .request import Reply, Visit

Hands = dict[Seat, tuple[Card, ...]]

_EXAMPLE = "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87."
_CHOICES = (
    "variant set lang trump leader dealer doubles doubled_by passed after_tie ties start table"
).split()


def fresh_seed() -> int:
    return 1 + secrets.randbelow(10**9)


def _choices(visit: Visit) -> Keys:
    """All that a form says beside the cards. Of a turned card, only the suit fits another deal."""
    keys: Keys = visit.carried(*_CHOICES)
    if "turned" in visit.typed:
        trump = visit.parsed(lambda options: Reader(options).bidding()).trump
        keys["trump"] = trump and trump.value
    return keys


async def random_deal(visit: Visit) -> Reply:
    (deal,) = await visit.ask(DealCards(rules_from(visit.options), seed=fresh_seed()))
    return Reply.redirect(visit.link("/", _choices(visit), deal=str(deal)))


async def example(visit: Visit) -> Reply:
    rules, keys = rules_from(visit.options), _choices(visit)
    deal, trump = _EXAMPLE, Suit.HEARTS
    if rules.pack is not Pack.FRENCH_32:
        deal, trump = str((await visit.ask(DealCards(rules)))[0]), Suit.OROS
    return Reply.redirect(visit.link("/", keys, deal=deal, trump=keys["trump"] or trump.value))


async def pick(visit: Visit) -> None:
    """A click gives a card to the chosen seat, or takes it back. The last hand gets the rest."""
    rules = rules_from(visit.options)
    choices = _choices(visit) | visit.carried("play")
    size, vocabulary = len(rules.pack.ranks), Vocabulary.of(rules.pack, "en")
    pack = [Card(suit, rank) for suit in rules.pack.suits for rank in rules.pack.ranks]
    given = [read_cards(visit.typed.get(key, ""), vocabulary, "deal") for key in SEAT_KEYS]
    owners = {card: seat for seat, cards in zip(Seat, given, strict=True) for card in cards[:size]}
    hands = {seat: tuple(card for card in pack if owners.get(card) == seat) for seat in Seat}
    chosen = read_seat(visit.typed.get("seat", "N"), "en", "seat")
    unfilled = [seat for seat in map(chosen.after, range(4)) if len(hands[seat]) < size]
    seat = unfilled[0] if unfilled else chosen

    def link(picked: Hands, to: Seat) -> str:
        cards = dict(zip(SEAT_KEYS, map(written, picked.values()), strict=True))
        return visit.link("/pick", choices | cards, seat=str(to))

    def clicking(card: Card) -> str:
        if owner := owners.get(card):
            return link(
                hands | {owner: tuple(each for each in hands[owner] if each != card)}, owner
            )
        return link(hands | {seat: (*hands[seat], card)}, seat)

    shown, done = hands, None
    if len(unfilled) <= 1:
        shown = hands | {seat: tuple(card for card in pack if owners.get(card, seat) == seat)}
        done = visit.link("/", choices, deal=str(Deal(tuple(shown.values()), rules)))
    visit.show(
        "pick.html",
        pack=pack,
        size=size,
        seat=seat,
        hands=shown,
        players=visit.players,
        owners={card: owner for owner, cards in shown.items() for card in cards},
        links={card: clicking(card) for card in pack},
        seats={each: link(hands, each) for each in Seat},
        done=done,
        clear=visit.link("/pick", choices),
    )
