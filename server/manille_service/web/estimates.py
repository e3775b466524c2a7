"""The screen for a deal that is only half remembered."""

from functools import partial

from manille import Card, Seat
from manille.deals.dealing.remembered import Remembered
from manille.game.card_sets import CARDS, NUMBERS, has, numbers_in
from manille.game.cards import SEATS
from manille.game.rules import small_cards
from manille.limits import Limits
from manille.notation.words import SMALL
from manille.questions.estimate import Estimate
from manille.questions.question import Work

from .cursor import Cursor
from .visit import Chore


def _is_small(card: Card, told: Remembered) -> bool:
    rules = told.bidding.rules
    return card.rank == SMALL or has(small_cards(rules), NUMBERS[rules.pack][card])


def _hands_now(told: Remembered) -> dict[Seat, list[Card | None]]:
    """None is a card of which nothing is known."""
    suits, sizes = told.bidding.rules.pack.suits, [told.size] * len(told.hands)
    hands = [
        sorted(hand.with_small_cards(), key=lambda card: suits.index(card.suit))
        for hand in told.hands
    ]
    for card, seat in zip(told.played, told.play.seats, strict=False):
        alike = [card, Card(card.suit, SMALL)] if _is_small(card, told) else [card]
        if card.rank == SMALL and not told.hands[seat].has_more:  # then it was a named one
            alike += [
                each
                for each in hands[seat][::-1]
                if each.suit is card.suit and _is_small(each, told)
            ]
        if written_as := next((each for each in alike if each in hands[seat]), None):
            hands[seat].remove(written_as)
        sizes[seat] -= 1
    return {
        seat: [*hand, *[None] * (size - len(hand))]
        for seat, hand, size in zip(SEATS, hands, sizes, strict=True)
    }


def _playable(told: Remembered, limits: Limits) -> list[Card]:
    """What the player on turn may hold, and could play beside the cards that are surely there."""
    seat, names = told.play.seat, CARDS[told.bidding.rules.pack]
    shares = told.layouts(limits.check).shares()
    held = {card: its[seat] for card, its in shares.items() if names[card] not in told.played}
    sure = sum(1 << card for card, share in held.items() if share == 1)
    if told.has_small_plays:  # any of those may have been the x
        sure &= ~small_cards(told.bidding.rules)
    may = sum(1 << card for card, share in held.items() if share)
    cards = [
        names[card] for card in numbers_in(may) if has(told.play.allowed(sure | 1 << card), card)
    ]
    small = dict.fromkeys(Card(card.suit, SMALL) for card in cards if _is_small(card, told))
    suits = [*(names[card].suit for card in told.play.trick[:1]), *told.bidding.rules.pack.suits]
    return sorted([*cards, *small], key=lambda card: suits.index(card.suit))


async def estimate(cursor: Cursor, told: Remembered) -> None:
    visit, is_in_play = cursor.visit, told.bidding.trump and len(told.played) < 4 * told.size
    turn = SEATS[told.play.seat] if is_in_play else None
    visit.show(
        "estimate.html",
        told=told,
        cursor=cursor,
        players=cursor.players,
        hands=_hands_now(told),
        turn=turn,
        links={},
        found=None,
    )
    if turn:
        cards = await visit.ask(
            Chore(partial(_playable, told), Work(is_long=bool(told.conditions)))
        )
        visit.values["links"] = {card: cursor.playing(card) for card in cards}
    sampling = cursor.study.reader(cursor.tree, ()).typed("samples", "seed")
    visit.values["found"] = await visit.ask(Estimate(told, **sampling))
