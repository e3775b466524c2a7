"""Cards whose seat is known."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from ..errors import DealError
from ..game.cards import SEAT_NAMES, SEATS, Card, Seat, card_name, number_of
from ..game.rules import Rules

Known: TypeAlias = str | Iterable[str] | Mapping[Seat | str, str | Iterable[Card | str]]


def place_known(
    known: Iterable[tuple[Seat, Card]], rules: Rules, size: int = 0
) -> dict[Card, Seat]:
    """The seat of each known card, once it is clear that they fit in the hands."""
    size = size or len(rules.pack.ranks)
    seats: dict[Card, Seat] = {}
    for seat, card in known:
        number_of(card, rules.pack, "known")
        if seats.setdefault(card, seat) != seat:
            raise DealError(
                f"{card_name(card)} is given to both "
                f"{SEAT_NAMES[seats[card]]} and {SEAT_NAMES[seat]}",
                "known",
            )
    for seat in SEATS:
        if (count := list(seats.values()).count(seat)) > size:
            raise DealError(
                f"{SEAT_NAMES[seat]} is given {count} cards, but a hand has {size}",
                "known",
            )
    return seats
