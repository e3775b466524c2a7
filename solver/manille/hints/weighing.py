"""A deal is likely as far as the others, holding those hands, would have done what they did."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from .._network.builds import Witness
from .._network.network_rules import NetworkRules, call_number
from ..deals.dealing.shuffling import shuffled
from ..game.bidding import doubling_seats
from ..game.card_sets import number_of
from ..game.cards import SEAT_NUMBERS, Call
from .knowledge import Knowledge


class Style(NamedTuple):
    """A kind of player. As each may choose at random, no choice rules a deal out."""

    share: float
    error: float  # the points of merit that make a choice e times as likely
    whim: float  # the chance of choosing at random


# In naming, in doubling and in play: one who is like the network, a stranger, and a beginner.
STYLES = (
    (Style(0.45, 0.5, 0.02), Style(0.45, 1.5, 0.05), Style(0.1, 6.0, 0.2)),
    (Style(0.45, 0.7, 0.03), Style(0.3, 2.5, 0.1), Style(0.25, 6.0, 0.7)),
    (Style(0.45, 0.25, 0.02), Style(0.45, 1.0, 0.05), Style(0.1, 4.0, 0.3)),
)


def witness_of(knowledge: Knowledge) -> Witness:
    bidding, rules = knowledge.bidding, knowledge.bidding.rules
    leader, seat = SEAT_NUMBERS[bidding.leader], SEAT_NUMBERS[knowledge.seat]
    witness = Witness(NetworkRules.of(rules), leader, seat, STYLES)
    for call in filter(None, (bidding.passed and Call.PASS, bidding.trump)):
        witness.hear_call(call_number(rules, call))
    if bidding.turned:
        witness.see_turned(SEAT_NUMBERS[bidding.dealer], number_of(bidding.turned, rules.pack, ""))
    for said in _doubling(knowledge):
        witness.hear_double(*said)
    for card in knowledge.view.state.played:
        witness.see_played(card)
    return witness


def _doubling(knowledge: Knowledge) -> Iterator[tuple[int, bool, bool]]:
    """Who was asked, whether they doubled, and whether that was surely not their partner."""
    bidding = knowledge.bidding
    doubles, declined = bidding.doubles, 2 * bidding.may_double
    if knowledge.doubles is not None:
        doubles = knowledge.doubles
        declined = (bidding.declined or 0) * (doubles == bidding.doubles)
    for before in range(doubles + 1):
        asked = doubling_seats(bidding.rules, bidding.leader, before)
        if before == doubles:
            yield from ((SEAT_NUMBERS[seat], False, True) for seat in asked[:declined])
        elif before < len(bidding.doubled_by):
            doubler = bidding.doubled_by[before]
            for seat in asked[: asked.index(doubler) + 1]:
                yield SEAT_NUMBERS[seat], seat is doubler, True
        else:
            yield SEAT_NUMBERS[asked[0]], True, False


class Pool(NamedTuple):
    """Deals, each of which stands for its weight."""

    deals: Sequence[bytes]
    weights: Sequence[float]
    is_whole: bool = False  # it has each deal that fits, once

    @property
    def effective_size(self) -> float:
        """The number of equally likely deals that would tell as much."""
        return sum(self.weights) ** 2 / sum([weight * weight for weight in self.weights])

    def taken(self, count: int, random: Random) -> list[bytes]:
        """So many by their weights, at even steps along them, and in a random order."""
        step, found = sum(self.weights) / count, list[bytes]()
        offset = random.random()
        for deal, reached in zip(self.deals, accumulate(self.weights), strict=True):
            while len(found) < count and (len(found) + offset) * step <= reached:
                found.append(deal)
        return shuffled(found, random)
