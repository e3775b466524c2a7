"""The screen for a deal that is only half remembered."""

from manille import Card, InputError, Seat
from manille.deals.dealing.remembered import Remembered
from manille.deals.values.to_options import written
from manille.game.card_sets import rank_of
from manille.game.cards import SEATS
from manille.game.rules import counting_ranks
from manille.notation.words import SMALL
from manille.questions.estimate import Estimate

from .request import Visit


def is_half_remembered(error: InputError) -> bool:
    return error.message.id == "half_remembered"


def _hands_now(told: Remembered) -> dict[Seat, list[Card | None]]:
    """None is a card of which nothing is known."""
    rules, play = told.bidding.rules, told.play
    hands = [
        sorted(hand.with_small_cards(), key=lambda card: rules.pack.suits.index(card.suit))
        for hand in told.hands
    ]
    sizes = [told.size] * len(hands)
    for card, number, seat in zip(told.played, play.played, play.seats, strict=False):
        is_small = rank_of(number) >= counting_ranks(rules)
        written_as = Card(card.suit, SMALL) if is_small and card not in hands[seat] else card
        if written_as in hands[seat]:
            hands[seat].remove(written_as)
        sizes[seat] -= 1
    return {
        seat: [*hand, *[None] * (size - len(hand))]
        for seat, hand, size in zip(SEATS, hands, sizes, strict=True)
    }


async def estimate(visit: Visit) -> None:
    question = visit.parsed(Estimate.read)
    told = question.position
    keys = told.keys() | visit.carried("samples", "seed")
    visit.show(
        "estimate.html",
        told=told,
        keys=keys,
        hands=_hands_now(told),
        players=visit.players,
        after=lambda cards: visit.link("/", keys, play=written(cards)),
        found=None,
    )
    visit.values["found"] = await visit.ask(question)
