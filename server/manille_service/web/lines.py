"""The lines that have been tried beside a game. Each is all its cards, from the first lead."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from manille import Card, OptionError, Position
from manille.notation.hands import read_cards
from manille.notation.words import Vocabulary

Cards = tuple[Card, ...]

MOST_LINES = 200


class Branch(NamedTuple):
    """A line, which leaves the game or an earlier branch after `fork` cards."""

    line: Cards
    fork: int
    depth: int  # 0 for one that leaves the game itself


def shared(one: Cards, other: Cards) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def begins_with(line: Cards, start: Cards) -> bool:
    return line[: len(start)] == start


def read_line(text: object, game: Position) -> Cards:
    return read_cards(text, Vocabulary.of(game.rules.pack, "en"), "play")


def read_lines(texts: Iterable[object], game: Position) -> list[Cards]:
    """Each must be legal."""
    distinct = [*dict.fromkeys(map(str, texts))]
    if len(distinct) > MOST_LINES:
        raise OptionError.of("too_many_lines", "lines", most=MOST_LINES)
    return [replace(game, played=read_line(text, game)).played for text in distinct]


def branches_of(lines: Iterable[Cards], game: Cards) -> list[Branch]:
    """In the order of the play, with each before those that leave it."""
    distinct = {*lines}
    leaves = [
        line
        for line in distinct
        if not any(begins_with(other, line) for other in (game, *distinct - {line}))
    ]
    found: list[Branch] = []
    for line in sorted(leaves, key=lambda line: (shared(line, game), line)):
        parent = max([Branch(game, 0, -1), *found], key=lambda earlier: shared(earlier.line, line))
        found.append(Branch(line, shared(parent.line, line), parent.depth + 1))
    return found
