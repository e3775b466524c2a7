"""The screens that give a deal without typing: a random one, an example, or picked cards."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from manille import Card, Deal, InputError, Pack, Rules, Seat, Suit
from manille.deals.values.options import rules_from
from manille.deals.values.reader import Reader
from manille.deals.values.to_options import Keys, written
from manille.notation.hands import read_cards, write_hand
from manille.notation.options import SEAT_KEYS
from manille.notation.part_hands import REST
from manille.notation.words import SMALL, Vocabulary, read_seat
from manille.questions.deal_cards import DealCards

from .visit import Reply, Visit

Hands = dict[Seat, tuple[Card, ...]]

_EXAMPLE = "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87."
_CHOICES = """variant set lang trump leader dealer doubles doubled_by passed after_tie ties start
    table names""".split()


def fresh_seed() -> int:
    return 1 + secrets.randbelow(10**9)


def _choices(visit: Visit) -> Keys:
    """All that a form says beside the cards. Of a turned card, only the suit fits another deal."""
    keys: Keys = visit.carried(*_CHOICES)
    if "turned" in visit.typed:
        trump = visit.parsed(lambda reader: reader.bidding).trump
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


def _hands_so_far(visit: Visit, rules: Rules) -> Sequence[Sequence[Card]]:
    """Those that were picked, or else those that the form gave."""
    typed, vocabulary = visit.typed, Vocabulary.of(rules.pack, "en").with_small_cards()
    if "seat" in typed or not typed.keys() & {"deal", "play"}:
        return [read_cards(typed.get(key, ""), vocabulary, "deal") for key in SEAT_KEYS]
    with suppress(InputError):
        return visit.parsed(Deal.read).hands
    hands = visit.parsed(Reader.part_hands)
    return [hand.with_small_cards() for hand in hands]


def _written_deal(hands: Hands, pack: Pack, is_ending: bool) -> str:
    """In a whole deal, what a hand lacks is unknown."""
    texts = [
        write_hand(hand, pack) + REST * (len(hand) < len(pack.ranks) and not is_ending)
        for hand in hands.values()
    ]
    return "N:" + " ".join(REST if text == f"...{REST}" else text for text in texts)


async def pick(visit: Visit) -> None:
    """A click gives a card to the chosen seat, or takes it back. The last hand gets the rest."""
    rules = rules_from(visit.options)
    choices = _choices(visit) | visit.carried("play", "where", "taken", "tricks", "led")
    size, suits = len(rules.pack.ranks), rules.pack.suits
    pack = rules.cards
    given = dict(zip(Seat, (cards[:size] for cards in _hands_so_far(visit, rules)), strict=True))
    owners = {card: seat for seat, cards in given.items() for card in cards if card in pack}
    hands = {
        seat: (
            *(card for card in pack if owners.get(card) == seat),
            *(card for card in cards if card.rank == SMALL and card.suit in suits),
        )
        for seat, cards in given.items()
    }
    chosen = read_seat(visit.typed.get("seat", "N"), "en", "seat")
    unfilled = [seat for seat in map(chosen.after, range(4)) if len(hands[seat]) < size]
    seat = unfilled[0] if unfilled else chosen

    def link(picked: Hands, to: Seat) -> str:
        cards = dict(zip(SEAT_KEYS, map(written, picked.values()), strict=True))
        return visit.link("/pick", choices | cards, seat=str(to))

    def taking_back(card: Card, owner: Seat) -> str:
        hand = [*hands[owner]]
        hand.remove(card)
        return link(hands | {owner: tuple(hand)}, owner)

    def clicking(card: Card) -> str | None:
        if card in owners:
            return taking_back(card, owners[card])
        return link(hands | {seat: (*hands[seat], card)}, seat) if unfilled else None

    shown, sizes = hands, {*map(len, hands.values())}
    if len(unfilled) <= 1 and len(owners) == sum(map(len, hands.values())):
        shown = hands | {seat: tuple(card for card in pack if owners.get(card, seat) == seat)}
    analysis, ending = (
        visit.link("/", choices, deal=_written_deal(shown, rules.pack, is_ending))
        for is_ending in (False, True)
    )
    visit.show(
        "pick.html",
        pack=pack,
        size=size,
        seat=seat,
        hands=shown,
        players=visit.players,
        owners={card: owner for owner, cards in shown.items() for card in cards},
        links={card: clicking(card) for card in pack},
        small_cards=[
            (owner, card, taking_back(card, owner))
            for owner, hand in hands.items()
            for card in hand
            if card.rank == SMALL
        ],
        seats={each: link(hands, each) for each in Seat},
        is_whole=all(len(hand) == size for hand in shown.values()),
        analysis=analysis if any(sizes) else None,
        ending=ending if len(sizes) == 1 and 0 < max(sizes) < size else None,
        clear=visit.link("/pick", _choices(visit), seat="N"),
    )
