"""The words of a terminal: short names, in colour."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from click import style

from manille import Card, Seat, Sides, Suit

from .words import Words

if TYPE_CHECKING:
    from manille import Reason

_COLOURS = {
    Suit.HEARTS: "red",
    Suit.DIAMONDS: "red",
    Suit.OROS: "yellow",
    Suit.COPAS: "red",
    Suit.ESPADAS: "blue",
    Suit.BASTOS: "green",
}


class Terminal(Words):
    @property
    def ns(self) -> str:
        return self.side(Seat.NORTH)

    @property
    def ew(self) -> str:
        return self.side(Seat.EAST)

    def sign(self, suit: Suit) -> str:
        sign = super().sign(suit)
        return style(sign, fg=_COLOURS[suit]) if suit in _COLOURS else sign

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.short, cards))

    def why(self, reason: "Reason | None") -> str:
        return self.explained(reason, self.short) if reason else ""

    def result(self, points: Sides, score: Sides | None = None) -> str:
        taken = f"{self.ns} {points.ns}, {self.ew} {points.ew}"
        if score is None:
            return taken
        return self.gettext("{points}; score {score}", points=taken, score=self.score(score))
