"""Cards whose seat is known."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from ...errors import DealError
from ...game.card_sets import number_of
from ...game.cards import SEATS, Card, Seat
from ...game.rules import Rules

Placed: TypeAlias = tuple[tuple[Seat, Card], ...]
Known: TypeAlias = str | Iterable[str] | Mapping[Seat | str, str | Iterable[Card | str]]


def place_known(
    known: Iterable[tuple[Seat, Card]], rules: Rules, size: int = 0, field: str = "known"
) -> dict[Card, Seat]:
    """The seat of each known card, once it is clear that they fit in the hands."""
    size = size or len(rules.pack.ranks)
    seats: dict[Card, Seat] = {}
    for seat, card in known:
        number_of(card, rules.pack, field)
        if seats.setdefault(card, seat) != seat:
            raise DealError.of(
                "card_dealt_twice", field, card=card, seat=seats[card], other_seat=seat
            )
    for seat in SEATS:
        if (count := list(seats.values()).count(seat)) > size:
            raise DealError.of("too_many_known", field, seat=seat, count=count, size=size)
    return seats
