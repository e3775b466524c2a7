"""A place in a game or in a line that is being tried, and the addresses that it leads to.

A record's keys always have the game itself. `try` has the cards of the line on show, which leaves
the game after `fork` cards, and `at` says how many cards are on the table or gone. The other
`lines` are in the page's own address alone, and the script adds them to each link.
"""

from dataclasses import replace
from typing import NamedTuple

from manille import Card, Position
from manille.deals.values.to_options import Keys, position_keys, written
from manille.notation.options import read_number

from .lines import Branch, Cards, begins_with, branches_of, read_line, read_lines, shared
from .request import Visit


class Steps(NamedTuple):
    visit: Visit
    keys: Keys  # of every address
    game: Position
    line: Cards  # the game's cards, unless another line is being tried
    at: int
    others: list[Cards]  # the lines that were tried before
    may_grow: bool  # a card after the game's last is part of the game

    @staticmethod
    def of(visit: Visit, keys: Keys, game: Position, at: int, may_grow: bool = False) -> "Steps":
        """`at` is for an address that does not say."""
        typed = visit.typed
        tried, ahead, left, dropped = (
            read_line(typed.get(key, ""), game) for key in ("try", "ahead", "line", "drop")
        )
        line = game.played
        if ahead or left:  # release 1.1.0 had only the cards so far in `play`
            line, game = line + ahead, replace(game, played=left or line + ahead)
            keys = keys | {"play": written(game.played)}
        if tried:
            line = line[: max(read_number(typed.get("fork", 0), "play"), 0)] + tried
        at = min(max(read_number(typed.get("at", at), "play"), 0), len(line))
        others = read_lines(typed.getlist("lines"), game)
        if dropped:
            others = [each for each in others if not begins_with(each, dropped)]
        if may_grow and game.to_play and "entering" in typed:
            keys = keys | {"entering": True}
        return Steps(visit, keys, game, replace(game, played=line).played, at, others, may_grow)

    @property
    def position(self) -> Position:
        return replace(self.game, played=self.line[: self.at])

    @property
    def fork(self) -> int:
        return shared(self.line, self.game.played)

    @property
    def is_trying(self) -> bool:
        return self.fork < len(self.line)

    @property
    def is_in_game(self) -> bool:
        """Whether the cards so far are the game's."""
        return self.at <= self.fork

    @property
    def branches(self) -> list[Branch]:
        return branches_of([self.line, *self.others], self.game.played)

    def to(self, line: Cards, at: int, path: str | None = None, **more: object) -> str:
        fork = shared(line, self.game.played)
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
        """While a game is being clicked in, another card corrects it."""
        played, game = (*self.line[: self.at], card), self.game.played
        is_correction = "entering" in self.keys and not begins_with(game, played)
        if self.may_grow and self.is_in_game and (self.at == len(game) or is_correction):
            return self.as_the_game(played, len(played), entering=True)
        known = (line for line in (self.line, game, *self.others) if begins_with(line, played))
        return self.to(next(known, played), len(played))

    def retrying(self, at: int, card: Card | None = None) -> str:
        """The values stay hidden there."""
        return self.to(self.game.played, at, retry=True, guess=card and str(card))

    def as_the_game(self, line: Cards, at: int, **more: object) -> str:
        """What was the game stays as a line. An evening's deal is taken out of its evening."""
        path, keys = (self.visit.path, self.keys)
        if not self.may_grow:
            path, keys = "/", position_keys(self.game)
        former = None if begins_with(line, self.game.played) else written(self.game.played)
        return self.visit.link(path, keys, play=written(line), lines=former, at=str(at), **more)

    def deleting(self, branch: Branch) -> str:
        """With those that leave it."""
        start = branch.line[: branch.fork + 1]
        if begins_with(self.line, start):
            return self.to(self.game.played, min(self.at, self.fork), drop=written(start))
        return self.to(self.line, self.at, drop=written(start))
