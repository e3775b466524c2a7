"""A study: one deal, and a tree of play for each trump and leader that was tried with it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qs

from manille import InputError, OptionError, Position, Rules
from manille.deals.dealing.remembered import Remembered
from manille.deals.values.reader import Reader
from manille.deals.values.to_options import Keys, deal_keys, filled_in, position_keys, written
from manille.limits import no_progress
from manille.notation.options import RawOptions
from manille.notation.words import SMALL
from manille.questions.trump_table import ChooseTrump

from ..render.links import query_of
from .tree import Cards, Tree, texts_under

Subject = Position | ChooseTrump | Remembered

_FACTS = ("trump", "leader", "doubles", "doubled_by", "passed", "turned")
_LISTS = ("lines", "card_notes")
_MOST_TREES = 20  # every trump with every leader


def read_subject(reader: Reader) -> Subject:
    try:
        is_in_play = reader.options.keys() & {"trump", "turned", "play"}
        return Position.read(reader) if is_in_play else ChooseTrump.read(reader)
    except InputError as error:
        if error.message.id != "half_remembered":
            raise
        return Remembered.read(reader)


def options_in(query: str) -> RawOptions:
    """Of a tree that is written as one text."""
    return {key: its if key in _LISTS else its[0] for key, its in parse_qs(query).items()}


class Study(NamedTuple):
    """`keys` are those of the deal, checked and in our own spelling. The first tree is its game."""

    keys: Keys
    rules: Rules
    trees: tuple[Tree, ...]

    @staticmethod
    def read(reader: Reader) -> "Study":
        study, texts = Study._with_one_tree(reader), texts_under("other_trumps", reader.options)
        if len(texts) >= _MOST_TREES:
            raise OptionError.of("too_many_lines", "other_trumps", most=_MOST_TREES)
        for text in texts:
            (tree,) = Study._with_one_tree(
                Reader({**options_in(text), **filled_in(study.keys)})
            ).trees
            study = study._replace(trees=(*study.trees, tree))
        return study

    @staticmethod
    def _with_one_tree(reader: Reader) -> "Study":
        options, subject = reader.options, read_subject(reader)
        if isinstance(subject, ChooseTrump):
            chosen = {key: options.get(key) for key in ("doubles", "passed")}
            keys, game = deal_keys(subject.deal) | {"leader": str(subject.leader)} | chosen, Cards()
        else:
            keys = position_keys(subject) if isinstance(subject, Position) else subject.keys()
            game = subject.played
        if isinstance(subject, Remembered) and len(game) == 4 * subject.size:
            subject.layouts(no_progress)  # the play tells the hands, and must not belie them
        facts = {key: keys.get(key) for key in _FACTS}
        keys = {key: value for key, value in keys.items() if key not in (*_FACTS, "play")}
        keys |= {key: options.get(key) for key in ("names", "samples", "seed")}
        study = Study(keys, reader.rules, (Tree.read(facts, game, options, reader.rules.pack),))
        for line in study.trees[0].lines:
            study.subject(study.trees[0], line)
        return study

    def content(self) -> Keys:
        """As one record."""
        first, *others = self.trees
        return (
            self.keys
            | first.keys()
            | {"other_trumps": [query_of(each.keys())[1:] for each in others]}
        )

    def tree(self, name: str, doubles: str | None = None) -> Tree:
        """The name is a trump and a leader. One that has no cards yet takes the `doubles`."""
        first = self.trees[0]
        tree = next((each for each in self.trees if each.name == name), None if name else first)
        if tree is None:
            chosen = {"trump": name[:-1], "leader": name[-1], "turned": None, "doubled_by": None}
            tree = Tree(first.facts | chosen)
        if doubles is not None and tree.is_empty and doubles != str(tree.facts["doubles"]):
            return Tree(tree.facts | {"doubles": doubles.lstrip("0"), "doubled_by": None})
        return tree

    def with_tree(self, tree: Tree) -> "Study":
        trees = {each.name: each for each in self.trees if each.facts["trump"]} | {tree.name: tree}
        return self._replace(trees=(*trees.values(),))

    def reader(self, tree: Tree, cards: Cards) -> Reader:
        return Reader(filled_in(self.keys | tree.facts | {"play": written(cards)}))

    def subject(self, tree: Tree, cards: Cards) -> Subject:
        """After those cards. Where a whole game tells the forgotten ones, it is a position."""
        is_whole = len(tree.game) == 4 * len(self.rules.pack.ranks)
        if "where" in self.keys and is_whole and all(card.rank != SMALL for card in tree.game):
            with suppress(InputError):
                game = Position.read(
                    self._replace(keys=self.keys | {"deal": None}).reader(tree, tree.game)
                )
                return replace(game, played=cards)
        return read_subject(self.reader(tree, cards))

    def require_legal(self, tree: Tree, cards: Cards, check: Callable[[], None]) -> None:
        subject = read_subject(self.reader(tree, cards))
        if isinstance(subject, Remembered):
            subject.layouts(check)

    def changed_to(self, other: "Study") -> "Study | None":
        """With what a form says of the same deal. None if it is about another."""
        free, (new,) = dict.fromkeys(("names", "start", "ties", "samples", "seed")), other.trees
        if filled_in(self.keys | free) != filled_in(other.keys | free):
            return None
        tree = self.tree(new.name).with_game(new.game)._replace(facts=new.facts)
        kept = [each for each in self.trees if each.name != new.name and not each.is_empty]
        return other._replace(trees=(tree, *kept))
