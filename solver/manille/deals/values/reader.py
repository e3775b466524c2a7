"""The one reader of options, whoever gave them: see `Options`. Text ends here."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from ...checks import instance, member
from ...errors import AmbiguousError, DealError, InputError, NotationError, OptionError
from ...game.bidding import Bidding, bidding_of, choosing_seat
from ...game.card_sets import numbers_of, set_of
from ...game.cards import SEAT_NAMES, SEAT_NUMBERS, SEATS, Card, Seat, Sides, Suit
from ...game.rules import Rules
from ...game.scoring import tie_count
from ...notation.conditions import Condition, read_conditions, split_known, where_text
from ...notation.four_hands import read_deal
from ...notation.hands import read_card, read_hand
from ...notation.options import (
    SEAT_KEYS,
    RawOptions,
    read_doubles,
    read_flag,
    read_known,
    read_leader,
    read_number,
    read_seats,
    read_sides,
    read_suits,
)
from ...notation.part_hands import PartHand, may_be_in_part, read_part_hands
from ...notation.play import read_play
from ...notation.small_cards import with_tens_as_numbers
from ...notation.words import SMALL, Vocabulary, read_seat, read_trump
from ...values import when_asked
from .known import Placed
from .options import FACT_KEYS, has_deal_text, keywords, rules_from, with_stated
from .tricks import Hands, before_play, hands_of_play, name_missing_card

E = TypeVar("E", bound=StrEnum)
_Read = Callable[[Any, Vocabulary, str], object]


def _in_any_language(read: Callable[[Any, str], object]) -> _Read:
    return lambda value, _, key: read(value, key)


_READERS: dict[str, _Read] = {
    "trump": lambda value, vocabulary, _: read_trump(value, vocabulary),
    "turned": read_card,
    "doubled_by": lambda value, vocabulary, key: read_seats(value, vocabulary.lang, key),
    "doubles": _in_any_language(read_doubles),
    "led": read_suits,
    **dict.fromkeys(("start", "taken", "tricks"), _in_any_language(read_sides)),
    **dict.fromkeys(("after_tie", "passed", "fair", "all_tricks"), _in_any_language(read_flag)),
    **dict.fromkeys(
        ("ties", "declined", "samples", "seed", "points"), _in_any_language(read_number)
    ),
    **dict.fromkeys(
        ("leader", "seat"), lambda value, vocabulary, key: read_seat(value, vocabulary.lang, key)
    ),
}
_SAID = ("trump", "turned", "passed", "doubles", "doubled_by", "declined", "start")


class Past(NamedTuple):
    """What came before an ending, as far as it is known."""

    taken: Sides | None = None
    tricks: Sides | None = None
    led: frozenset[Suit] | None = None


NO_PAST = Past()


class Reader:
    """Reads each part when it is first asked for, and looks at no other keys.

    `fill_in` adds the defaults of a run to the options, and to what the deal's own text says.
    """

    def __init__(
        self, options: RawOptions, fill_in: Callable[[RawOptions], RawOptions] | None = None
    ) -> None:
        options = with_stated(options)
        self.options = options = fill_in(options) if fill_in else options
        self.rules = rules_from(options)
        self._has_text = has_deal_text(options)
        self._has_seats = not options.keys().isdisjoint(SEAT_KEYS)
        self.has_deal = self._has_text or self._has_seats
        self.has_play = "play" in options
        self.is_from_play = self.has_play and not self.has_deal
        cards = self._written_deal() if self.has_deal else options.get("hand", options.get("play"))
        self.vocabulary = Vocabulary.of(self.rules.pack, options.get("lang", "en"), cards or "")

    def typed(self, *keys: str) -> dict[str, Any]:
        """Those of the keys that the options have, with their values read from any text."""
        return {
            key: _READERS[key](value, self.vocabulary, key) if key in _READERS else value
            for key, value in self.options.items()
            if key in keys
        }

    def choice(self, key: str, default: E) -> E:
        return member(type(default), self.options[key], key) if key in self.options else default

    def ties(self) -> int:
        if "ties" in self.options or "after_tie" in self.options:
            return tie_count(self.rules, **self.typed("ties", "after_tie"))
        return 0

    def leader(self) -> Seat:
        options = self.options
        return read_leader(options.get("leader"), options.get("dealer"), self.vocabulary.lang)

    @when_asked
    def bidding(self) -> Bidding:
        leader, said = self.leader(), self.typed(*_SAID)
        is_open = self.options.keys().isdisjoint(("trump", "turned", "leader", "dealer"))
        if is_open and (seat := self.seat()):  # who is asked to name trump settles who leads
            namer = choosing_seat(self.rules, Seat.NORTH, said.get("passed", False))
            leader = seat.after(-SEAT_NUMBERS[namer])
        return bidding_of(self.rules, leader, ties=self.ties(), **said)

    @when_asked
    def played(self) -> tuple[int, ...]:
        if not self.has_play:
            return ()
        try:
            cards = self._play(self.options["play"], self.vocabulary)
        except NotationError:
            in_part = self.part_played() if may_be_in_part(self.options["play"]) else ()
            if any(card.rank == SMALL for card in in_part):
                raise DealError.of("half_remembered", "play") from None
            raise
        return numbers_of(cards, self.rules.pack, "play")

    def part_played(self) -> tuple[Card, ...]:
        """In which a card may be x."""
        written = with_tens_as_numbers(self.options.get("play", ()), self.vocabulary, "play")
        return self._play(written, self.vocabulary.with_small_cards())

    def _play(self, written: object, vocabulary: Vocabulary) -> tuple[Card, ...]:
        bidding = self.bidding

        def when_short(cards: Sequence[Card], trick: int) -> None:
            if self.is_from_play and bidding.trump and all(card.rank != SMALL for card in cards):
                name_missing_card(numbers_of(cards, self.rules.pack, "play"), bidding, trick)

        return read_play(written, vocabulary, bidding, when_short)

    @when_asked
    def hands(self) -> Hands:
        """As they are written. There are none where the whole play stands for them."""
        if self.is_from_play:
            return ()
        try:
            hands = read_deal(self._deal(), self.vocabulary)
        except InputError:
            self._refuse_half_remembered()
            raise
        if self.vocabulary.lang == "fr" and sum(hands).bit_count() < sum(map(int.bit_count, hands)):
            self._refuse_half_remembered()  # its x was read as the ten
        return hands

    def hands_as_dealt(self) -> Hands:
        if self.is_from_play:
            return hands_of_play(self.played, self.bidding)
        return before_play(self.hands, self.played, self.bidding)

    def part_hands(self) -> tuple[PartHand, ...]:
        if self.is_from_play:
            return (PartHand(),) * 4
        return read_part_hands(self._deal(), self.vocabulary)

    def _refuse_half_remembered(self) -> None:
        try:
            hands = self.part_hands() if may_be_in_part(self._deal()) else ()
        except InputError:
            return
        unknown = [hand for hand in hands if hand.has_more]
        if any(hand.small for hand in hands) or unknown not in ([], [PartHand()]):
            raise DealError.of("half_remembered", "deal") from None

    def conditions(self) -> tuple[Condition, ...]:
        """Those of `where`, and one for each x in `known`."""
        if "where" not in self.options:
            return tuple(self._known[1])
        stated = read_conditions(where_text(self.options["where"]), self.vocabulary)
        return tuple(dict.fromkeys([*stated, *self._known[1]]))

    def _deal(self) -> object:
        if self._has_seats and self._has_text:
            raise AmbiguousError.of("deal_and_hands", "deal")
        if self._has_seats and len(self.options.keys() & SEAT_KEYS) == 1:
            raise OptionError.of("only_one_hand", "deal")
        if not self._has_seats and "deal" not in self.options:
            raise OptionError.of("deal_missing", "deal")
        return self._written_deal()

    def _written_deal(self) -> object:
        if not self._has_seats:
            return self.options["deal"]
        by_seat = zip(SEATS, SEAT_KEYS, strict=True)
        hands = {seat: self.options[key] for seat, key in by_seat if key in self.options}
        if not all(isinstance(hand, str) for hand in hands.values()):
            return hands
        return "\n".join(f"{SEAT_NAMES[seat]}: {hand}" for seat, hand in hands.items())

    def past(self) -> Past:
        is_known = not self.options.keys().isdisjoint(Past._fields)
        return Past(**self.typed(*Past._fields)) if is_known else NO_PAST

    def hand(self) -> int | None:
        """None where it is to be taken from a whole deal."""
        if "hand" in self.options:
            cards = read_hand(self.options["hand"], self.vocabulary, "hand")
            return set_of(cards, self.rules.pack, "hand")
        if "deal" not in self.options and not self.has_deal:
            raise OptionError.of("hand_missing", "hand")
        return None

    def seat(self) -> Seat | None:
        seat = self.options.get("seat")
        return None if seat is None else read_seat(seat, self.vocabulary.lang, "seat")

    def known(self) -> Placed:
        return self._known[0]

    @when_asked
    def _known(self) -> tuple[Placed, Sequence[Condition]]:
        if "known" not in self.options:
            return (), ()
        return split_known(read_known(self.options["known"], self.vocabulary), self.rules.pack)


def read_facts(given: RawOptions, rules: Rules) -> dict[str, Any]:
    """A constructor's keywords, as the fields of a `Bidding`. None takes a fact away."""
    if not given:
        return {}
    rules = instance(given.get("rules", rules), Rules, "variant")
    reader = Reader(keywords(given, FACT_KEYS) | {"variant": rules})
    facts = {**given, **reader.typed(*given)}
    if facts.pop("after_tie", False):
        facts["ties"] = reader.ties()
    return facts
