"""A deal of which only a part is remembered, and the deals that fit it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from ...errors import DealError, IllegalPlayError
from ...game.bidding import Bidding
from ...game.card_sets import (
    CARDS,
    WHOLE_PACK,
    cards_in,
    number_of,
    set_of,
    suit_bits,
    top_ranks,
)
from ...game.cards import SEAT_NUMBERS, SEATS, Card, Seat
from ...game.rules import Rules, counting_ranks
from ...game.state import State
from ...limits import no_progress
from ...messages import Message, worded
from ...notation.conditions import UNBOUNDED, Condition, write_condition
from ...notation.options import SEAT_KEYS
from ...notation.part_hands import PartHand, write_part_hands
from ..values.deal import Deal, suits_led
from ..values.known import place_known
from ..values.reader import Past, Reader
from ..values.to_options import Keys, hands_keys, played_keys
from ..values.view import open_play
from .deductions import discard_quotas, quota_of, ruled_out
from .layouts import Layouts, Quota, count_among

GONE = 4  # the place, after the seats, of the cards that an ending no longer has


class Fact(NamedTuple):
    """One thing that is remembered of one hand or side."""

    said: Message
    seat: int = 0
    holds: int = 0
    lacks: int = 0
    quotas: tuple[Quota, ...] = ()


@dataclass(frozen=True)
class Remembered:
    """The `hands` as dealt, each of `size` cards. `play` has no hands."""

    hands: tuple[PartHand, ...]
    size: int
    bidding: Bidding
    play: State
    conditions: tuple[Condition, ...]
    past: Past

    @staticmethod
    def read(reader: Reader) -> "Remembered":
        hands, bidding, played = reader.part_hands(), reader.bidding, reader.played
        play, by_seat = open_play(played, bidding), zip(SEATS, hands, strict=True)
        named = [(seat, card) for seat, hand in by_seat for card in hand.cards]
        place_known(named, reader.rules, field="deal")
        hands, size = _as_dealt(hands, play)
        if len(played) > 4 * size:
            card = CARDS[reader.rules.pack][played[4 * size]]
            raise IllegalPlayError.of("card_after_end", "play", card=card)
        return Remembered(hands, size, bidding, play, reader.conditions(), reader.past())

    @property
    def played(self) -> tuple[Card, ...]:
        return tuple(map(CARDS[self.bidding.rules.pack].__getitem__, self.play.played))

    @property
    def text(self) -> str:
        return write_part_hands(self.hands, self.bidding.rules.pack)

    @property
    def where(self) -> str:
        return " ".join(write_condition(each, self.bidding.rules.pack) for each in self.conditions)

    def keys(self) -> Keys:
        """As a record has it."""
        hands = hands_keys(self.text, self.bidding.rules, self.bidding.ties, self.past)
        return hands | played_keys(self.bidding, self.played) | {"where": self.where}

    def deal(self, layout: Sequence[int]) -> Deal:
        return Deal.of(tuple(layout[:GONE]), self.bidding.rules, self.bidding.ties, self.past)

    def layouts(self, check: Callable[[], None]) -> Layouts:
        """The deals that fit. If there are none, the error names facts that conflict."""
        facts = [*self._facts()]
        found = self._fitting(facts, check)
        if not found.count:
            said = [fact.said for fact in self._conflict_among(facts, check)]
            listed = reduce(lambda one, other: worded("both", one=one, other=other), said)
            raise DealError.of("facts_conflict", "deal", facts=listed)
        return found

    def must_hold(self, seat: Seat, card: Card) -> bool:
        """Whether the seat was dealt the card in every deal that fits."""
        if card in self.hands[SEAT_NUMBERS[seat]].cards:
            return True
        lacks = 1 << number_of(card, self.bidding.rules.pack, "deal")
        without = Fact(Message(""), SEAT_NUMBERS[seat], lacks=lacks)
        return not self._fitting([*self._facts(), without], no_progress).count

    def _fitting(self, facts: Sequence[Fact], check: Callable[[], None]) -> Layouts:
        pack = WHOLE_PACK[self.bidding.rules.pack]
        sizes = [self.size] * 4 + [pack.bit_count() - 4 * self.size]
        allowed = [pack if size else 0 for size in sizes]
        for fact in facts:
            for place in range(len(allowed)):
                allowed[place] &= ~(fact.lacks if place == fact.seat else fact.holds)
        quotas = [quota for fact in facts for quota in fact.quotas]
        return Layouts.of(pack, allowed, sizes, quotas, check)

    def _conflict_among(self, facts: list[Fact], check: Callable[[], None]) -> list[Fact]:
        """So few that none can be left out. Each is the first that spoils those before it."""
        needed: list[Fact] = []

        def is_impossible(taken: int) -> bool:
            return not self._fitting([*facts[:taken], *needed], check).count

        left = len(facts)
        while taken := bisect_left(range(left), True, key=is_impossible):
            left = taken - 1
            needed.insert(0, facts[left])
        return needed

    def _facts(self) -> Iterator[Fact]:
        bidding, rules = self.bidding, self.bidding.rules
        for seat, hand in enumerate(self.hands):
            yield _fact_of_hand(seat, hand, rules)
        if turned := bidding.turned:
            said = worded("fact_turned", seat=bidding.dealer, card=turned)
            others = tuple(SEAT_NUMBERS[seat] for seat in SEATS if seat is not bidding.dealer)
            is_it = count_among(set_of([turned], rules.pack, "turned"))
            yield Fact(said, quotas=(Quota(others, is_it, 0, 0),))  # an ending may have lost it
        is_ending = self.size < len(rules.pack.ranks)
        play, led = self.play, suits_led(self.past.led, rules) if is_ending else 0
        quotas = discard_quotas(play)
        for index, (card, seat) in enumerate(zip(self.played, play.seats, strict=False)):
            named = {"seat": SEATS[seat], "card": card, "trick": index // 4 + 1}
            yield Fact(worded("fact_played", **named), seat, holds=1 << play.played[index])
            told = (quotas[index],) if index in quotas else ()
            lacks = ruled_out(play, index, led)
            yield Fact(worded("fact_legal", **named), seat, lacks=lacks, quotas=told)
        for condition in self.conditions:
            said = worded("fact_condition", given=write_condition(condition, rules.pack))
            yield Fact(said, quotas=(quota_of(condition, rules),))


def _fact_of_hand(seat: int, hand: PartHand, rules: Rules) -> Fact:
    """That a hand has nothing else follows from its size."""
    named = set_of(hand.cards, rules.pack, "deal")
    small = ~top_ranks(counting_ranks(rules)) & ~named
    quotas = [
        Quota((seat,), count_among(small & suit_bits(suit)), count, UNBOUNDED)
        for suit, count in enumerate(map(hand.small.count, rules.pack.suits))
        if count
    ]
    said = worded("fact_hand", seat=SEATS[seat], hand=hand.written(rules.pack))
    return Fact(said, seat, holds=named, quotas=tuple(quotas))


def _as_dealt(hands: tuple[PartHand, ...], play: State) -> tuple[tuple[PartHand, ...], int]:
    """The hands and their size. Those written as they are after the play get its cards back."""
    pack, whole = play.rules.pack, len(play.rules.pack.ranks)
    played = cards_in(sum(play.played_by()), pack)
    restored = tuple(
        hand._replace(cards=hand.cards + cards_in(cards, pack))
        if {*hand.cards}.isdisjoint(played) and not hand.has_more
        else hand
        for hand, cards in zip(hands, play.played_by(), strict=True)
    )
    if any(hand.has_more or hand.size >= whole for hand in (*hands, *restored)):
        pairs = zip(hands, restored, strict=True)
        dealt = tuple(hand if hand.size == whole else after for hand, after in pairs)
        for seat, hand, written in zip(SEATS, dealt, hands, strict=True):
            if hand.size > whole or (hand.size < whole and not hand.has_more):
                facts = {"seat": seat, "count": written.size, "size": whole}
                raise DealError.of("part_hand_size", "deal", **facts)
        return dealt, whole
    for ending in (restored, hands):
        if len({hand.size for hand in ending}) == 1:
            return ending, ending[0].size
    sizes = {key: hand.size for key, hand in zip(SEAT_KEYS, hands, strict=True)}
    raise DealError.of("uneven_hands", "deal", **sizes)
