"""Seats, suits, cards and other small values, to protobuf messages and back."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, Generic, TypeVar

from manille import (
    Action,
    Call,
    Card,
    Chooser,
    Detail,
    Doubling,
    Level,
    Motif,
    OptionError,
    Pack,
    Seat,
    Sides,
    Suit,
    TrumpFilter,
    Verdict,
)
from manille.messages import Message

from ..v1 import solver_pb2 as pb

T = TypeVar("T")
Fields = dict[str, Any]  # of a message


class EnumCodec(Generic[T]):
    """Pairs the members of a protobuf enum with the library's values, by name."""

    def __init__(self, wire: Any, values: dict[str, T]) -> None:
        prefix = wire.Name(0).removesuffix("UNSPECIFIED")
        self._values = {wire.Value(prefix + name): value for name, value in values.items()}
        numbers: dict[T | None, int] = {value: number for number, value in self._values.items()}
        self.write: Callable[[T | None], int] = (numbers | {None: 0}).__getitem__

    def read(self, number: int, field: str) -> T:
        if number not in self._values:
            raise OptionError.of(
                "unknown_value" if number else "missing", field, name=field, number=number
            )
        return self._values[number]

    def read_if_set(self, number: int, field: str = "") -> T | None:
        return self.read(number, field) if number else None


def _by_name(*kinds: type[Enum]) -> dict[str, Any]:
    return {member.name: member for kind in kinds for member in kind}


_RANK_NAMES = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING SOTA CABALLO REY"

SEATS: EnumCodec[Seat] = EnumCodec(pb.Seat, _by_name(Seat))
SUITS: EnumCodec[Suit] = EnumCodec(pb.Suit, _by_name(Suit))
TRUMPS: EnumCodec[Any] = EnumCodec(pb.Trump, _by_name(Suit, Call))
PACKS: EnumCodec[Pack] = EnumCodec(pb.Pack, _by_name(Pack))
CHOOSERS: EnumCodec[Chooser] = EnumCodec(pb.Chooser, _by_name(Chooser))
RANKS = EnumCodec(pb.Rank, dict(zip(_RANK_NAMES.split(), "A23456789TJQKSCR", strict=True)))
ENUMS: dict[str, EnumCodec[Any]] = {"Seat": SEATS, "Suit": SUITS, "Trump": TRUMPS}
ENUMS |= {
    kind.__name__: EnumCodec(getattr(pb, kind.__name__), _by_name(kind))
    for kind in (Detail, Level, Motif, TrumpFilter, Verdict)
}

_CARD_FIELDS = {
    Card(suit, rank): {"suit": SUITS.write(suit), "rank": RANKS.write(rank)}
    for pack in Pack
    for suit in pack.suits
    for rank in pack.ranks
}
_CARDS = {(fields["suit"], fields["rank"]): card for card, fields in _CARD_FIELDS.items()}


write_card = _CARD_FIELDS.__getitem__


def write_cards(cards: Iterable[Card]) -> list[Fields]:
    return [*map(write_card, cards)]


def read_card(message: pb.Card, field: str) -> Card:
    if card := _CARDS.get((message.suit, message.rank)):
        return card
    try:
        return Card(SUITS.read(message.suit, "suit"), RANKS.read(message.rank, "rank"))
    except OptionError as error:
        raise OptionError.of("in_a_card", field, fault=error.message) from None


def read_cards(messages: Iterable[pb.Card], field: str) -> tuple[Card, ...]:
    known = _CARDS.get
    return tuple([known((each.suit, each.rank)) or read_card(each, field) for each in messages])


def write_known(known: tuple[Seat, Card]) -> Fields:
    return {"seat": SEATS.write(known[0]), "card": write_card(known[1])}


def read_known(message: pb.KnownCard) -> tuple[Seat, Card]:
    return SEATS.read(message.seat, "known"), read_card(message.card, "known")


def write_sides(sides: Sides | None) -> Fields | None:
    return None if sides is None else {"ns": sides[0], "ew": sides[1]}


def read_sides(message: pb.Sides) -> Sides:
    return Sides(message.ns, message.ew)


def write_turn(turn: tuple[Seat, Action]) -> Fields:
    return {"seat": SEATS.write(turn[0]), "action": str(turn[1])}


def read_turn(message: pb.Turn) -> tuple[Seat, str]:
    return SEATS.read(message.seat, "seat"), message.action


def write_seat_level(pair: tuple[Seat, Level]) -> Fields:
    return {"seat": SEATS.write(pair[0]), "level": ENUMS["Level"].write(pair[1])}


def read_seat_level(message: pb.SeatLevel) -> tuple[Seat, Level]:
    return SEATS.read(message.seat, "levels"), ENUMS["Level"].read(message.level, "levels")


def write_warning(warning: Message) -> Fields:
    return {"id": warning.id, "arguments": warning.arguments, "text": warning}


def read_warning(message: pb.Warning) -> Message:
    return Message(message.text, message.id, dict(message.arguments))


def write_choice(action: Action) -> Fields:
    if isinstance(action, Card):
        return {"card": write_card(action)}
    if isinstance(action, Doubling):
        return {"double": action is Doubling.DOUBLE}
    return {"trump": TRUMPS.write(action)}


def read_choice(message: pb.Choice) -> Action:
    if message.HasField("double"):
        return Doubling.DOUBLE if message.double else Doubling.DECLINE
    trump: Action | None = TRUMPS.read_if_set(message.trump, "trump")
    return trump or read_card(message.card, "card")
