"""Who sits where, as far as a sheet lets that be known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise

from ..files.cells import NOTHING, is_seat, is_side, reads, side_in, word_of, words_in
from ..game.cards import SEATS, Seat
from ..notation.words import LANGUAGES, read_seat

_ALIKE = 0.75  # two names that have this share of their letters in common may be one


@dataclass
class Players:
    """Each is by a name's word."""

    seats: dict[str, Seat] = field(default_factory=dict)
    sides: dict[str, str] = field(
        default_factory=dict
    )  # of teams, and of those who are named in one

    @staticmethod
    def named(names: object) -> "Players":
        """From the four names that a person gave, from North."""
        words = [word_of(name) for name in str(names or "").split(",")]
        return Players(dict(zip(words, SEATS, strict=True)) if len(words) == len(SEATS) else {})

    def copy(self) -> "Players":
        return Players({**self.seats}, {**self.sides})

    def take_headings(self, ns: str, ew: str) -> None:
        """The words that only one of the two has."""
        for side, own, other in (("ns", ns, ew), ("ew", ew, ns)):
            words = {word_of(own), *words_in(own)} - {word_of(other), *words_in(other)}
            self.sides |= dict.fromkeys(words, side)

    def side_of(self, name: str) -> str | None:
        word = word_of(name)
        if is_side(name):
            return side_in(name)
        if word in self.seats:
            return self.seats[word].side
        if word in self.sides:
            return self.sides[word]
        if is_seat(name):
            return next(iter(seats_in([name], "en").values())).side
        return side_in(name) or self.side_in_heading(name)

    def side_in_heading(self, heading: str) -> str | None:
        words = [word for word in (word_of(heading), *words_in(heading)) if not word.isdigit()]
        sides: set[str] = {self.seats[word].side for word in words if word in self.seats}
        sides = sides or {self.sides[word] for word in words if word in self.sides}
        return sides.pop() if len(sides) == 1 else None

    def take_teams(self, names: Iterable[str]) -> str | None:
        """Of two unknown teams, the first stands for N/S. It gives a name that fits neither."""
        by_word = {word_of(name): name for name in names}
        unknown = [word for word, name in by_word.items() if not self.side_of(name)]
        if not unknown:
            return None
        for marks in ("12", "AB"):
            if len({word[:-1] for word in unknown}) == 1 and {w[-1:] for w in unknown} <= {*marks}:
                self.sides |= {word: ("ns", "ew")[marks.index(word[-1])] for word in unknown}
                return None
        if len(unknown) < len(by_word) or self.seats or len(unknown) > 2:
            return by_word[unknown[-1]]
        if len(unknown) == 2 and SequenceMatcher(a=unknown[0], b=unknown[1]).ratio() >= _ALIKE:
            return by_word[unknown[1]]
        self.sides |= zip(unknown, ("ns", "ew"), strict=False)
        return None

    def seated(
        self, cells: Sequence[str], turns: Sequence[int], first: Seat, lang: str
    ) -> list[Seat | None]:
        """For a column that goes round the table, in which the `first` deal is due to that seat.

        `turns` counts the deals before each cell. A new name gets the seat that is due.
        """
        spelt, found = seats_in(cells, lang), list[Seat | None]()
        for cell, turn in zip(cells, turns, strict=True):
            seat = spelt.get(cell) or self.seats.get(word_of(cell))
            if seat is None and cell not in NOTHING:
                due, side = first.after(turn), self.side_of(cell)
                seat = due if side in (None, due.side) else due.after()
                self.seats |= {} if is_side(cell) else {word_of(cell): seat}
            first = seat.after(-turn) if seat else first
            found.append(seat)
        return found


def seats_in(cells: Iterable[str], likely: str) -> dict[str, Seat]:
    """Of the cells that name one, in the letters that read the most of them."""
    distinct = {*cells}
    readings = (
        {
            cell: read_seat(cell, lang, "dealer")
            for cell in distinct
            if reads(read_seat, cell, lang, "dealer")
        }
        for lang in (likely, *LANGUAGES)
    )
    return max(readings, key=len)


def goes_to_the_right(seats: Sequence[Seat | None], turns: Sequence[int]) -> bool:
    """Whether the seats follow each other against the clock, as in Catalonia."""
    known = [(seat, turn) for seat, turn in zip(seats, turns, strict=True) if seat]
    steps = [(one, other, later - turn) for (one, turn), (other, later) in pairwise(known)]
    to_the_left = sum(one.after(gap) is other for one, other, gap in steps)
    return sum(one.after(-gap) is other for one, other, gap in steps) > to_the_left


def mirrored(seat: Seat) -> Seat:
    return seat if seat.side == "ns" else seat.partner
