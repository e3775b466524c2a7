"""A place in a study, and the addresses that it leads to.

`tree` names the trump and the leader, `branch` the line, and `at` says how many cards are on the
table or gone. `mode` says whether a card goes into the game or tries a line.
"""

from typing import Any, NamedTuple

from manille import Card, Seat
from manille.deals.values.to_options import Keys, written
from manille.notation.options import read_number

from ..render.words import read_names
from .study import Study, Subject
from .tree import Cards, Tree, begins_with, read_line, shared
from .visit import Visit


class Cursor(NamedTuple):
    visit: Visit
    study: Study
    tree: Tree
    number: int  # of the line
    at: int
    mode: str  # `record`, `try`, or empty for whichever the place suggests
    outer: Keys  # where its deal stands in an evening, whose games are fixed

    @staticmethod
    def of(visit: Visit, study: Study, is_at_start: bool, outer: Keys) -> "Cursor":
        typed = visit.typed
        tree = study.tree(typed.get("tree", ""), typed.get("doubled"))
        at = 0 if is_at_start else len(tree.game)
        number = read_number(typed.get("branch", 0), "play")
        if typed.keys() & {"try", "ahead", "line"}:
            tree, line = _with_line_of_link(visit, study, tree)
            study, number = study.with_tree(tree), tree.number_of(line) or 0
        at = min(max(read_number(typed.get("at", at), "play"), 0), len(tree.line(number)))
        mode = typed.get("mode", "record" if "entering" in typed else "")
        return Cursor(visit, study, tree, number, at, mode, outer)

    @property
    def players(self) -> dict[Seat, str]:
        return self.visit.words.players(read_names(self.study.keys["names"]))

    @property
    def line(self) -> Cards:
        return self.tree.line(self.number)

    @property
    def cards(self) -> Cards:
        return self.line[: self.at]

    @property
    def subject(self) -> Subject:
        return self.study.subject(self.tree, self.cards)

    @property
    def fork(self) -> int:
        return shared(self.line, self.tree.game)

    @property
    def is_trying(self) -> bool:
        return self.fork < len(self.line)

    @property
    def is_in_game(self) -> bool:
        """Whether the cards so far are the game's."""
        return self.at <= self.fork

    @property
    def is_recording(self) -> bool:
        """Whether the next card goes into the game."""
        is_at_its_end = self.at == len(self.tree.game) and not self.is_trying
        is_wanted = self.mode == "record" or (is_at_its_end and not self.mode)
        return is_wanted and self.is_in_game and not self.outer

    @property
    def place(self) -> Keys:
        tree, first = self.tree, self.study.trees[0]
        return self.outer | {
            "tree": tree.name != first.name and tree.name,
            "doubled": tree.is_empty and self.visit.typed.get("doubled"),
            "branch": self.number,
            "at": str(self.at),
            "mode": self.mode,
        }

    def link(self, **more: Any) -> str:
        return self.visit.within(**self.place | more)

    def to(self, number: int, at: int, **more: Any) -> str:
        return self.link(branch=number, at=str(at), **more)

    def in_game(self, at: int) -> str:
        return self.to(0, at)

    def after(self, count: int) -> str | None:
        """So many cards into the present line; None if that is here, or nowhere."""
        is_elsewhere = self.at != count and 0 <= count <= len(self.line)
        return self.to(self.number, count) if is_elsewhere else None

    def playing(self, card: Card) -> str:
        cards = (*self.cards, card)
        known = self.number if begins_with(self.line, cards) else self.tree.number_of(cards)
        if known is None or (self.is_recording and not begins_with(self.tree.game, cards)):
            return self.link(do=f"play {card}")
        return self.to(known, len(cards))

    def retrying(self, at: int, card: Card | None = None) -> str:
        """The values stay hidden there."""
        return self.to(0, at, retry=True, guess=card and str(card))

    def as_a_study(self, path: str = "/", **more: Any) -> str:
        """An evening's deal is taken out of its evening, to be changed."""
        place = self.place | dict.fromkeys(self.outer) | more
        if self.outer:
            return self.visit.link(path, self.study.content() | place)
        return self.visit.within(path, **place)

    def to_share(self) -> str:
        """The deal, the game and the line on show, with no other line and no note."""
        tried = (
            {"fork": self.fork, "try": written(self.line[self.fork :])} if self.is_trying else {}
        )
        keys = self.study.keys | self.tree.facts | {"play": written(self.tree.game)} | tried
        return self.visit.link(
            "/review" if self.visit.path == "/review" else "/", keys, at=str(self.at)
        )


def _with_line_of_link(visit: Visit, study: Study, tree: Tree) -> tuple[Tree, Cards]:
    """It has the cards of a line in `try`, which leaves the game after `fork` cards."""
    typed, line = visit.typed, tree.game
    tried, ahead, left = (
        read_line(typed.get(key, ""), study.rules.pack) for key in ("try", "ahead", "line")
    )
    if ahead or left:  # release 1.1.0 had only the cards so far in `play`
        line += ahead
        tree = tree._replace(game=left or line)
    if tried:
        line = line[: max(read_number(typed.get("fork", 0), "play"), 0)] + tried
    for each in (tree.game, line):
        study.subject(tree, each)
    return tree.with_line(line), line
