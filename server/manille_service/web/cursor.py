"""A place in a game or in a line that is being tried, and the addresses that it leads to.

A record's keys always have the game itself. `try` has the cards of a line that leaves it after
`fork` cards, and `at` says how many cards are on show.
"""

from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from manille import Card, Position
from manille.deals.to_options import Keys, written
from manille.notation.hands import read_cards
from manille.notation.options import read_number
from manille.notation.words import Vocabulary

from .request import Visit

Cards = tuple[Card, ...]


def _shared(one: Cards, other: Cards) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


class Steps(NamedTuple):
    visit: Visit
    keys: Keys  # of every address
    game: Position
    line: Cards  # the game's cards, unless another line is being tried
    at: int
    may_grow: bool  # a card after the game's last is part of the game

    @staticmethod
    def of(visit: Visit, keys: Keys, game: Position, at: int, may_grow: bool = False) -> "Steps":
        """`at` is for an address that does not say."""
        typed, vocabulary = visit.typed, Vocabulary.of(game.rules.pack, "en")
        tried, ahead, left = (
            read_cards(typed.get(key, ""), vocabulary, "play") for key in ("try", "ahead", "line")
        )
        line = game.played
        if ahead or left:  # release 1.1.0 had only the cards so far in `play`
            line, game = line + ahead, replace(game, played=left or line + ahead)
            keys = keys | {"play": written(game.played)}
        if tried:
            line = line[: max(read_number(typed.get("fork", 0), "play"), 0)] + tried
        at = min(max(read_number(typed.get("at", at), "play"), 0), len(line))
        return Steps(visit, keys, game, line, at, may_grow)

    @property
    def position(self) -> Position:
        return replace(self.game, played=self.line[: self.at])

    @property
    def fork(self) -> int:
        return _shared(self.line, self.game.played)

    @property
    def is_trying(self) -> bool:
        return self.fork < len(self.line)

    def to(self, line: Cards, at: int, path: str | None = None, **more: object) -> str:
        fork = _shared(line, self.game.played)
        tried = {"fork": fork, "try": written(line[fork:])} if line[fork:] else {}
        return self.visit.link(path or self.visit.path, self.keys | tried, at=str(at), **more)

    def in_game(self, at: int) -> str:
        return self.to(self.game.played, at)

    def in_line(self, at: int) -> str:
        return self.to(self.line, at)

    def after(self, count: int) -> str | None:
        """So many cards into the present line; None if that is here, or nowhere."""
        return self.in_line(count) if self.at != count and 0 <= count <= len(self.line) else None

    def playing(self, card: Card) -> str:
        played = (*self.line[: self.at], card)
        if self.may_grow and played[:-1] == self.line == self.game.played:
            return self.visit.link(self.visit.path, self.keys, play=written(played), at=len(played))
        return self.to(self.line if self.line[: len(played)] == played else played, len(played))

    def retrying(self, at: int, card: Card | None = None) -> str:
        """The values stay hidden there."""
        return self.to(self.game.played, at, retry=True, guess=card and str(card))

    def keeping_the_line(self) -> str | None:
        """Where it only goes on from the game's last card."""
        if not (self.may_grow and self.is_trying and self.fork == len(self.game.played)):
            return None
        return self.visit.link(self.visit.path, self.keys, play=written(self.line), at=str(self.at))
