"""The one reader of options, whoever gave them: see `Options`."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from ...errors import AmbiguousError, DealError, InputError, OptionError
from ...game.bidding import Bidding, choosing_seat, missing_trump
from ...game.cards import SEAT_NAMES, SEAT_NUMBERS, SEATS, Card, Seat
from ...game.scoring import tie_count
from ...notation.conditions import Condition, read_conditions, where_text
from ...notation.four_hands import read_deal
from ...notation.hands import read_card, read_hand
from ...notation.options import (
    SEAT_KEYS,
    RawOptions,
    read_known,
    read_leader,
    read_seats,
    read_sides,
    read_suits,
)
from ...notation.part_hands import PartHand, may_be_in_part, read_part_hands
from ...notation.play import players_of, read_play
from ...notation.words import Vocabulary, read_seat, read_trump
from .options import arguments, has_deal, has_deal_text, rules_from, with_stated
from .tricks import Hands, hands_of_play, held_by_players, name_missing_card


class Reader:
    """Each method reads one part, and looks at no other keys.

    `cards` is the key whose text shows which faces the cards have, if it is not the deal.
    """

    def __init__(self, options: RawOptions, cards: str | None = None) -> None:
        self._options = options = with_stated(options)
        self.rules = rules_from(options)
        self.has_play = "play" in options
        self.is_from_play = self.has_play and not has_deal(options)
        written = options.get(cards or ("play" if self.is_from_play else "deal"), "")
        if not (cards or has_deal_text(options) or self.is_from_play):
            written = self._hands_by_seat()
        self._vocabulary = Vocabulary.of(self.rules.pack, options.get("lang", "en"), written)

    def ties(self) -> int:
        return tie_count(self.rules, **arguments(self._options, "ties", "after_tie"))

    def leader(self) -> Seat:
        options = self._options
        return read_leader(options.get("leader"), options.get("dealer"), self._vocabulary.lang)

    def bidding(self) -> Bidding:
        options, vocabulary = self._options, self._vocabulary
        leader, said = self.leader(), arguments(options, "passed", "doubles", "declined")
        if "trump" in options:
            said["trump"] = read_trump(options["trump"], vocabulary)
        if "turned" in options:
            said["turned"] = read_card(options["turned"], vocabulary, "turned")
        if "doubled_by" in options:
            said["doubled_by"] = read_seats(options["doubled_by"], vocabulary.lang, "doubled_by")
        if "start" in options:
            said["start"] = read_sides(options["start"], "start")
        if options.keys().isdisjoint(("trump", "turned", "leader", "dealer")) and self.seat():
            leader = self._leader_by_namer(said.get("passed", False))
        return Bidding(self.rules, leader, ties=self.ties(), **said)

    def _leader_by_namer(self, passed: bool) -> Seat:
        """The seat that is asked to name trump settles who leads."""
        turns = SEAT_NUMBERS[choosing_seat(self.rules, Seat.NORTH, passed)]
        return (self.seat() or Seat.NORTH).after(-turns)

    def play(self, bidding: Bidding) -> tuple[Card, ...]:
        leader, trump = bidding.leader, bidding.trump

        def when_short(cards: Sequence[Card], trick: int) -> None:
            if self.is_from_play and trump:
                name_missing_card(cards, leader, trump, self.rules, trick)

        return read_play(self._options.get("play", ()), self._vocabulary, leader, trump, when_short)

    def hands(self) -> Hands:
        """As they are written. There are none where the whole play stands for them."""
        if self.is_from_play:
            return ()
        try:
            hands = read_deal(self._deal(), self._vocabulary)
        except InputError:
            self._refuse_half_remembered()
            raise
        if self._vocabulary.lang == "fr" and len({*chain(*hands)}) < sum(map(len, hands)):
            self._refuse_half_remembered()  # its x was read as the ten
        return hands

    def part_hands(self) -> tuple[PartHand, ...]:
        if self.is_from_play:
            return (PartHand(),) * 4
        return read_part_hands(self._deal(), self._vocabulary)

    def _refuse_half_remembered(self) -> None:
        try:
            hands = self.part_hands() if may_be_in_part(self._deal()) else ()
        except InputError:
            return
        unknown = [hand for hand in hands if hand.has_more]
        if any(hand.small for hand in hands) or unknown not in ([], [PartHand()]):
            raise DealError.of("half_remembered", "deal") from None

    def conditions(self) -> tuple[Condition, ...]:
        where = where_text(self._options.get("where", ""))
        return tuple(dict.fromkeys(read_conditions(where, self._vocabulary)))

    def _deal(self) -> object:
        options = self._options
        seats = options.keys() & SEAT_KEYS
        if seats and has_deal_text(options):
            raise AmbiguousError.of("deal_and_hands", "deal")
        if len(seats) == 1:
            raise OptionError.of("only_one_hand", "deal")
        if not seats and "deal" not in options:
            raise OptionError.of("deal_missing", "deal")
        return self._hands_by_seat() if seats else options["deal"]

    def _hands_by_seat(self) -> object:
        by_seat = zip(SEATS, SEAT_KEYS, strict=True)
        hands = {seat: self._options[key] for seat, key in by_seat if key in self._options}
        if not all(isinstance(hand, str) for hand in hands.values()):
            return hands
        return "\n".join(f"{SEAT_NAMES[seat]}: {hand}" for seat, hand in hands.items())

    def past(self) -> dict[str, Any]:
        """The fields of a `Deal` beside its hands and its rules."""
        options = self._options
        past: dict[str, Any] = {"ties": self.ties()}
        for key in options.keys() & {"taken", "tricks"}:
            past[key] = read_sides(options[key], key)
        if "led" in options:
            past["led"] = read_suits(options["led"], self._vocabulary, "led")
        return past

    def hand(self) -> tuple[Card, ...]:
        return read_hand(self._options.get("hand", ()), self._vocabulary, "hand")

    def seat(self) -> Seat | None:
        seat = self._options.get("seat")
        return None if seat is None else read_seat(seat, self._vocabulary.lang, "seat")

    def known(self) -> tuple[tuple[Seat, Card], ...]:
        if "known" not in self._options:
            return ()
        return tuple(read_known(self._options["known"], self._vocabulary))


def before_play(hands: Hands, played: Sequence[Card], bidding: Bidding) -> Hands:
    """The hands as dealt. Those that lack the cards played get them back, if that evens them."""
    rules, leader, trump = bidding.rules, bidding.leader, bidding.trump
    if not hands:
        if trump is None:
            raise missing_trump()
        return hands_of_play(played, leader, trump, rules)
    gone = {*played}
    if not gone or len(gone) < len(played) or not all(map(gone.isdisjoint, hands)):
        return hands
    given_back = held_by_players(played, players_of(played, leader, trump, rules.pack))
    restored = tuple(hand + more for hand, more in zip(hands, given_back, strict=True))
    return restored if len({len(hand) for hand in restored}) == 1 else hands
