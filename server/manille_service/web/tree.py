"""The play under one trump and leader: the game, the lines that were tried, and notes on cards."""

from collections.abc import Mapping
from itertools import takewhile
from operator import eq
from typing import NamedTuple, TypeVar

from manille import Card, OptionError, Pack
from manille.deals.values.to_options import Keys, written
from manille.notation.hands import read_cards
from manille.notation.options import RawOptions
from manille.notation.words import Vocabulary

Cards = tuple[Card, ...]  # from the first lead
Line = TypeVar("Line", str, Cards)

MOST_LINES = 200
LONGEST_NOTE = 500


class Branch(NamedTuple):
    """A line, which leaves its parent after `fork` cards. The game has the number 0."""

    number: int
    line: Cards
    fork: int
    parent: int


def shared(one: Cards, other: Cards) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def begins_with(line: Cards, start: Cards) -> bool:
    return line[: len(start)] == start


def read_line(text: object, pack: Pack) -> Cards:
    return read_cards(text, Vocabulary.of(pack, "en").with_small_cards(), "play")


def texts_under(key: str, options: RawOptions) -> list[str]:
    given = options.get(key, [])
    return [*dict.fromkeys(map(str, given if isinstance(given, list) else [given]))]


class Tree(NamedTuple):
    """`facts` are the keys of the bidding. No line is only the start of another."""

    facts: Keys
    game: Cards = ()
    lines: tuple[Cards, ...] = ()
    notes: Mapping[Cards, str] = {}  # by the cards up to the one that it is about

    @staticmethod
    def read(facts: Keys, game: Cards, options: RawOptions, pack: Pack) -> "Tree":
        """Whether its cards are legal is for the study to say."""
        texts = _within_limit(texts_under("lines", options))
        notes = (text.partition(": ") for text in texts_under("card_notes", options))
        tree = Tree(facts, game, tuple([read_line(text, pack) for text in texts]))
        for cards, _, text in notes:
            tree = tree.with_note(read_line(cards, pack), text)
        return tree.with_line(())

    def keys(self) -> Keys:
        return self.facts | {"play": written(self.game)} | self.keys_of_trials()

    def keys_of_trials(self) -> Keys:
        notes = [f"{written(cards)}: {text}" for cards, text in self.notes.items()]
        return {"lines": [*map(written, self.lines)], "card_notes": notes}

    @property
    def name(self) -> str:
        return f"{self.facts.get('trump') or ''}{self.facts['leader']}"

    @property
    def is_empty(self) -> bool:
        return not (self.game or self.lines)

    def line(self, number: int) -> Cards:
        """One that is gone leads to the game."""
        return self.lines[number - 1] if 0 < number <= len(self.lines) else self.game

    def number_of(self, start: Cards) -> int | None:
        """Of the first line that begins so."""
        lines = enumerate((self.game, *self.lines))
        return next((number for number, line in lines if begins_with(line, start)), None)

    def with_line(self, line: Cards) -> "Tree":
        """A line that grows keeps its number."""
        lines = [line if begins_with(line, each) else each for each in self.lines]
        distinct = dict.fromkeys([*lines, line])
        leaves = [
            each
            for each in distinct
            if not begins_with(self.game, each)
            and not any(len(other) > len(each) and begins_with(other, each) for other in distinct)
        ]
        return self._replace(lines=tuple(_within_limit(leaves)))

    def with_game(self, game: Cards) -> "Tree":
        """What was the game stays as a line."""
        return self._replace(game=game).with_line(self.game)

    def corrected(self, game: Cards) -> "Tree":
        """With another game of as many cards, which takes over the notes."""
        notes = {
            game[: len(cards)] if begins_with(self.game, cards) else cards: text
            for cards, text in self.notes.items()
        }
        return self._replace(game=game, notes=notes).with_line(())

    def without(self, number: int) -> "Tree":
        rest = self._replace(lines=self.lines[: number - 1] + self.lines[number:])
        notes = {at: text for at, text in self.notes.items() if rest.number_of(at) is not None}
        return rest._replace(notes=notes)

    def with_note(self, cards: Cards, text: str) -> "Tree":
        """An empty one takes the note away."""
        if len(text := text.replace("\r", "").strip()) > LONGEST_NOTE:
            raise OptionError.of("note_too_long", "card_notes", most=LONGEST_NOTE)
        notes = {at: its for at, its in {**self.notes, cards: text}.items() if at and its}
        is_elsewhere = self.number_of(cards) is None
        return (self.with_line(cards) if is_elsewhere else self)._replace(notes=notes)

    def branches(self) -> list[Branch]:
        """In the order in which they were tried, and so each after its parent."""
        found = [Branch(0, self.game, 0, 0)]
        for number, line in enumerate(self.lines, 1):
            parent = max(found, key=lambda earlier: shared(earlier.line, line))
            found.append(Branch(number, line, shared(parent.line, line), parent.number))
        return found[1:]


def _within_limit(lines: list[Line]) -> list[Line]:
    if len(lines) > MOST_LINES:
        raise OptionError.of("too_many_lines", "lines", most=MOST_LINES)
    return lines
