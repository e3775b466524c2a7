"""A deal of which only a part is remembered, and the deals that fit it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ...errors import DealError, IllegalPlayError
from ...game.bidding import Bidding
from ...game.card_sets import NO_HANDS, in_choice_order, set_of
from ...game.cards import SEAT_NUMBERS, SEATS, Card
from ...game.state import State
from ...messages import worded
from ...notation.conditions import UNBOUNDED, Condition, write_conditions
from ...notation.options import SEAT_KEYS
from ...notation.part_hands import PartHand, write_part_hands
from ...notation.small_cards import meanings_of, stand_ins
from ...notation.words import SMALL
from ...values import when_asked
from ..values.deal import Deal, suits_led
from ..values.known import place_known
from ..values.reader import Past, Reader
from ..values.to_options import Keys, hands_keys, played_keys
from ..values.view import open_play
from .deductions import discard_quotas, ruled_out
from .facts import GONE, Fact, fact_of_hand, facts_of_conditions, layouts_that_fit
from .layouts import Layouts, Quota, count_among


@dataclass(frozen=True)
class Remembered:
    """The `hands` as dealt, each of `size` cards.

    A card that was `played` may be x. `play` has no hands, and some small card in each such place.
    """

    hands: tuple[PartHand, ...]
    size: int
    bidding: Bidding
    played: tuple[Card, ...]
    play: State
    conditions: Sequence[Condition]
    past: Past

    @staticmethod
    def read(reader: Reader) -> "Remembered":
        hands, bidding, played = reader.part_hands(), reader.bidding, reader.part_played()
        play, by_seat = (
            open_play(stand_ins(played, bidding), bidding),
            zip(SEATS, hands, strict=True),
        )
        named = [(seat, card) for seat, hand in by_seat for card in hand.cards]
        place_known(named, reader.rules, field="deal")
        hands, size = _as_dealt(hands, played, play)
        if len(played) > 4 * size:
            raise IllegalPlayError.of("card_after_end", "play", card=played[4 * size])
        return Remembered(hands, size, bidding, played, play, reader.conditions(), reader.past())

    @property
    def text(self) -> str:
        return write_part_hands(self.hands, self.bidding.rules.pack)

    @property
    def where(self) -> str:
        return write_conditions(self.conditions, self.bidding.rules.pack)

    @when_asked
    def has_small_plays(self) -> bool:
        return any(card.rank == SMALL for card in self.played)

    @when_asked
    def _meanings(self) -> list[int]:
        return meanings_of(self.played, self.bidding.rules)

    def keys(self) -> Keys:
        """As a record has it."""
        hands = hands_keys(self.text, self.bidding.rules, self.bidding.ties, self.past)
        return hands | played_keys(self.bidding, self.played) | {"where": self.where}

    def deal(self, layout: Sequence[int]) -> Deal:
        return Deal.of(tuple(layout[:GONE]), self.bidding.rules, self.bidding.ties, self.past)

    def layouts(self, check: Callable[[], None], field: str = "deal") -> Layouts:
        """The deals that fit. With x in the play, `play_in` may still find that one does not."""
        return layouts_that_fit(self._facts(), self.bidding.rules, self.size, check, field)

    def play_in(self, layout: Sequence[int], check: Callable[[], None]) -> Sequence[int] | None:
        """With the lowest card for each x that leaves the play legal, if any does."""
        if not self.has_small_plays:
            return self.play.played
        dead_ends: set[tuple[Sequence[int], Sequence[int]]] = set()

        def completed(state: State) -> Sequence[int] | None:
            if len(state.played) == len(self.played):
                return state.played
            if (state.hands, state.trick) not in dead_ends:
                check()
                for card in in_choice_order(state.legal & self._meanings[len(state.played)]):
                    if found := completed(state.after(card)):
                        return found
                dead_ends.add((state.hands, state.trick))
            return None

        return completed(self.deal(layout).opening(self.bidding.suit, self.bidding.leader))

    def _facts(self) -> Iterator[Fact]:
        bidding, rules = self.bidding, self.bidding.rules
        of_hands = [fact_of_hand(seat, hand, rules) for seat, hand in enumerate(self.hands)]
        yield from of_hands
        if turned := bidding.turned:
            said = worded("fact_turned", seat=bidding.dealer, card=turned)
            others = tuple(SEAT_NUMBERS[seat] for seat in SEATS if seat is not bidding.dealer)
            is_it = count_among(set_of([turned], rules.pack, "turned"))
            yield Fact(said, quotas=(Quota(others, is_it, 0, 0),))  # an ending may have lost it
        yield from self._facts_of_play()
        yield from facts_of_conditions(self.conditions, rules, sum(each.holds for each in of_hands))

    def _facts_of_play(self) -> Iterator[Fact]:
        rules, play, meanings = self.bidding.rules, self.play, self._meanings
        led = suits_led(self.past.led, rules) if self.size < len(rules.pack.ranks) else 0
        start = State(rules, play.trump, NO_HANDS, play.seats[0], led)
        discards = {} if self.has_small_plays else discard_quotas(play)
        gone, small = 0, [Counter[int]() for _ in SEATS]  # by seat: the sets that its x's were of
        for index, (card, seat) in enumerate(zip(self.played, play.seats, strict=False)):
            named = {"seat": SEATS[seat], "card": card, "trick": index // 4 + 1}
            cards, lead = meanings[index], index // 4 * 4
            if card.rank == SMALL:
                small[seat][cards] += 1
                enough = Quota((seat,), count_among(cards), small[seat][cards], UNBOUNDED)
                yield Fact(worded("fact_played", **named), quotas=(enough,))
            else:
                gone |= cards
                yield Fact(worded("fact_played", **named), seat, holds=cards)
            lacks = (
                ruled_out(start.after_all(play.played[:lead]), meanings[lead : index + 1]) & ~gone
            )
            quotas = [discards[index]] if index in discards else []
            for cards, count in small[seat].items():  # those that it has played were its own
                if lacks & cards:
                    quotas.append(Quota((seat,), count_among(lacks & cards), 0, count))
                lacks &= ~cards
            yield Fact(worded("fact_legal", **named), seat, lacks=lacks, quotas=tuple(quotas))


def _as_dealt(
    hands: tuple[PartHand, ...], played: Sequence[Card], play: State
) -> tuple[tuple[PartHand, ...], int]:
    """The hands and their size. Those written as they are after the play get its cards back."""
    whole, turns = len(play.rules.pack.ranks), [*zip(played, play.seats, strict=False)]
    restored = tuple(
        hand.with_cards([card for card, by in turns if by == seat])
        if {*hand.cards}.isdisjoint(played) and not hand.has_more
        else hand
        for seat, hand in enumerate(hands)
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
