"""What a discard tells under `must_undertrump` without `must_win`.

There a player who throws a card on an opponent's trump has no trump at all, or one that could have
won. That rules out no single card, so each drawn deal has to be checked.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ..game.bidding import Bidding
from ..game.card_sets import higher_than, numbers_in, suit_bits, suit_of
from ..game.legality import best_place
from ..game.state import OpenPlay
from .layouts import can_be_dealt


class Discard(NamedTuple):
    seat: int
    trumps: int
    winners: int  # the trumps that would have won that trick
    later: int  # the cards that the seat has played since


def unexplained_discards(bidding: Bidding, play: OpenPlay, me: int) -> list[Discard]:
    rules, trump, found = bidding.rules, bidding.suit, list[Discard]()
    for index, card in enumerate(
        play.cards if rules.must_undertrump and not rules.must_win else ()
    ):
        trick, seat = play.cards[index - index % 4 : index], play.seats[index]
        if not trick or seat == me or suit_of(card) in (trump, suit_of(trick[0])):
            continue
        place = best_place(trick, trump)
        if suit_of(trick[place]) == trump and place != len(trick) - 2:
            since = zip(play.cards[index:], play.seats[index:], strict=False)
            later = sum(1 << each for each, its in since if its == seat)
            found.append(Discard(seat, suit_bits(trump), higher_than(trick[place]), later))
    return [each for each in found if not each.later & each.winners]


def explains(discard: Discard, hand: int) -> bool:
    then = hand | discard.later
    return bool(then & discard.winners or not then & discard.trumps)


def can_be_explained(
    discards: Sequence[Discard], me: int, unseen: int, allowed: list[int], sizes: list[int]
) -> bool:
    """Whether any deal fits. Each seat's highest trump, or its having none, is tried in turn."""
    seats, trumps = [seat for seat in range(4) if seat != me], discards[0].trumps
    options: list[Sequence[int | None]] = []
    for seat, may in zip(seats, allowed, strict=True):
        own = [each for each in discards if each.seat == seat]
        cards = [0, *(1 << card for card in numbers_in(may & unseen & trumps))]
        options.append(
            [top for top in cards if all(explains(it, top) for it in own)] if own else [None]
        )
    for tops in product(*options):
        placed = [top or 0 for top in tops]
        mays = [may & ~trumps if top == 0 else may for may, top in zip(allowed, tops, strict=True)]
        left = [size - bool(top) for size, top in zip(sizes, placed, strict=True)]
        is_distinct = sum(placed) == placed[0] | placed[1] | placed[2]
        if is_distinct and min(left) >= 0 and can_be_dealt(unseen & ~sum(placed), mays, left):
            return True
    return False
