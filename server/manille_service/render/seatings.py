"""Who sat where in each deal of an evening, and so whose each decision was."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from manille import PlayerTotal, Review, Seat
from manille.questions.match_review import total_of

from .key_decisions import cost_before_play
from .words import read_names

Seating = Mapping[Seat, str]


class Person(NamedTuple):
    name: str
    total: PlayerTotal
    cost_before_play: int


def seatings_of(names: Sequence[str | None], players: Seating) -> list[Seating]:
    """The `players` throughout, unless the deals name different ones."""
    if len({*names}) == 1:
        return [players] * len(names)
    return [{**players, **dict(zip(Seat, read_names(each), strict=False))} for each in names]


def seat_of(name: str, seating: Seating) -> Seat | None:
    return next((seat for seat, sitter in seating.items() if sitter == name), None)


def people_of(reviews: Sequence[Review | None], seatings: Sequence[Seating]) -> list[Person]:
    """Each with the totals of the seats that they had."""
    played = [(each, seating) for each, seating in zip(reviews, seatings, strict=True) if each]
    people = []
    for name in dict.fromkeys(name for _, seating in played for name in seating.values()):
        own = [(each, seat) for each, seating in played if (seat := seat_of(name, seating))]
        people.append(Person(name, total_of(own), sum(cost_before_play(*each) for each in own)))
    return people
