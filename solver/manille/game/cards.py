"""Seats, suits, cards and packs."""

from enum import Enum, StrEnum
from functools import singledispatch
from typing import Any, Literal, NamedTuple, TypeAlias

from ..errors import NotationError
from ..values import Value, restored


class Seat(Value, StrEnum):
    """The players, in the order of play."""

    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @property
    def partner(self) -> "Seat":
        """The seat opposite."""
        return self.after(2)

    @property
    def side(self) -> Literal["ns", "ew"]:
        """The name of its side's field in `Sides`."""
        return "ns" if self in "NS" else "ew"

    def after(self, turns: int = 1) -> "Seat":
        """The seat that plays so many turns later."""
        return SEATS[(SEAT_NUMBERS[self] + turns) % 4]


SEATS = tuple(Seat)
SEAT_NUMBERS = {seat: number for number, seat in enumerate(SEATS)}
SEAT_NAMES = {seat: seat.name.title() for seat in SEATS}


def side_of(seat: int) -> int:
    """Of a seat's number: 0 for N/S, and 1 for E/W."""
    return seat & 1


def are_opponents(seat: int, other: int) -> bool:
    return side_of(seat) != side_of(other)


class Suit(Value, Enum):
    """The French suits, then the Spanish. `str` gives the letter."""

    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"
    OROS = "oros"
    COPAS = "copas"
    ESPADAS = "espadas"
    BASTOS = "bastos"

    # Members are singletons, and Enum's own hash is slow enough to show in batches.
    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self._name_[0]


class Call(Value, StrEnum):
    """What a chooser may say in place of a suit."""

    NO_TRUMP = "NT"
    PASS = "PASS"


class Doubling(Value, StrEnum):
    """What a player may answer when it is their turn to double."""

    DOUBLE = "DOUBLE"
    DECLINE = "DECLINE"


Trump: TypeAlias = Suit | Literal[Call.NO_TRUMP]


class Card(NamedTuple):
    """A suit and a rank's letter. `str` gives both, as in `HT`.

    Cards sort by suit in written order, then from weak to strong. Spanish cards rank as in the
    pack of 48, since a card does not know its pack.
    """

    suit: Suit
    rank: str

    @staticmethod
    def parse(text: str, *, variant: str | None = None, lang: str = "en") -> "Card":
        """Read a card, such as `HT` or `♥10`. Without a variant, C is clubs wherever it can be."""
        return card_from(text, variant, lang)

    def __lt__(self, other: tuple[object, ...]) -> bool:
        return _order(self) < _order(other) if isinstance(other, Card) else NotImplemented

    def __le__(self, other: tuple[object, ...]) -> bool:
        return self == other or self < other

    def __gt__(self, other: tuple[object, ...]) -> bool:
        return other < self if isinstance(other, Card) else NotImplemented

    def __ge__(self, other: tuple[object, ...]) -> bool:
        return self == other or self > other

    def __str__(self) -> str:
        return f"{self.suit}{self.rank}"

    def __repr__(self) -> str:
        return f"<Card {self}>"

    def __reduce__(self) -> Any:
        return restored, ("Card", tuple(self))


Action: TypeAlias = Card | Suit | Call | Doubling


@singledispatch
def card_from(source: object, variant: str | None, lang: str) -> Card:
    """The notation registers its reader of text here, as this layer has none."""
    raise NotationError.of("not_text_value", "card", name="card", given=source)


def _order(card: Card) -> tuple[int, int]:
    pack = Pack.FRENCH_32 if card.suit in Pack.FRENCH_32.suits else Pack.SPANISH_48
    return tuple(Suit).index(card.suit), -pack.ranks.find(card.rank)


class Sides(NamedTuple):
    """A number for each side."""

    ns: int
    ew: int

    def of(self, seat: Seat) -> int:
        """The number of that seat's side."""
        return self[SEAT_NUMBERS[seat] & 1]

    def margin(self, seat: Seat) -> int:
        """The number of that seat's side, less the other side's."""
        return 2 * self.of(seat) - self.ns - self.ew

    def __reduce__(self) -> Any:
        return restored, ("Sides", tuple(self))


class Pack(Value, Enum):
    """A pack: its `suits` in written order, and its `ranks` from high to low."""

    FRENCH_32 = "french-32"
    SPANISH_40 = "spanish-40"
    SPANISH_48 = "spanish-48"

    __hash__ = object.__hash__

    def __init__(self, value: str) -> None:
        french = value.startswith("french")
        self.suits: tuple[Suit, ...] = tuple(Suit)[:4] if french else tuple(Suit)[4:]
        self.ranks: str = {"32": "TAKQJ987", "40": "7ARCS65432", "48": "9ARCS8765432"}[value[-2:]]

    def __str__(self) -> str:
        family, size = self.value.split("-")
        return f"{family.title()} {size}-card pack"
