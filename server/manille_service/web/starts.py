"""Ways to a deal without typing it."""

import secrets

from manille import Card, Deal, Seat
from manille.deals.from_options import rules_from
from manille.deals.to_options import deal_keys, game_keys, written
from manille.notation.hands import read_cards
from manille.notation.options import SEAT_KEYS
from manille.notation.words import Vocabulary, read_seat
from manille.questions.deal_cards import DealCards

from .visit import Reply, Visit

Hands = dict[Seat, tuple[Card, ...]]


def fresh_seed() -> int:
    return 1 + secrets.randbelow(10**9)


async def random_deal(visit: Visit) -> Reply:
    (deal,) = await visit.ask(DealCards(rules_from(visit.options), seed=fresh_seed()))
    return Reply.redirect(visit.link("/", deal_keys(deal)))


async def pick(visit: Visit) -> None:
    """A click gives a card to the chosen seat, or takes it back. The last hand gets the rest."""
    rules = rules_from(visit.options)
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
        return visit.link("/pick", game_keys(rules) | cards, seat=str(to))

    def clicking(card: Card) -> str:
        if owner := owners.get(card):
            return link(
                hands | {owner: tuple(each for each in hands[owner] if each != card)}, owner
            )
        return link(hands | {seat: (*hands[seat], card)}, seat)

    shown, done = hands, None
    if len(unfilled) <= 1:
        shown = hands | {seat: tuple(card for card in pack if owners.get(card, seat) == seat)}
        done = visit.link("/", deal_keys(Deal(tuple(shown.values()), rules)))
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
        clear=visit.link("/pick", game_keys(rules)),
    )
