"""What a player can do to a study. An address names the change in `do`, as in `play HT`."""

from bisect import bisect_left

from manille import Card, Detail, InputError, OptionError, Position
from manille.limits import Limits
from manille.notation.options import read_number
from manille.notation.words import SMALL
from manille.questions.solve import Solve

from .cursor import Cursor
from .tree import Cards, Tree, read_line


def changed(cursor: Cursor, change: str, limits: Limits) -> Cursor:
    (verb, _, given), tree = change.partition(" "), cursor.tree
    if verb == "play":
        return _played(cursor, read_line(given, cursor.study.rules.pack)[:1], limits)
    if verb == "finish" and isinstance(position := cursor.subject, Position):
        line = cursor.cards + Solve(position, Detail.LINE).answer(limits).line
        return _on(cursor, tree.with_line(line), line, len(line))
    if verb == "note":
        noted = tree.with_note(cursor.cards, cursor.visit.typed.get("note", ""))
        return _on(cursor, noted, cursor.line, cursor.at)
    if verb in ("promote", "delete") and 0 < (number := read_number(given, "do")) <= len(
        tree.lines
    ):
        if verb == "delete":
            is_own = number == cursor.number
            line, at = (
                (tree.game, min(cursor.at, cursor.fork)) if is_own else (cursor.line, cursor.at)
            )
            return _on(cursor, tree.without(number), line, at)
        line = tree.line(number)
        return _on(
            cursor, tree.with_game(line), line, cursor.at if number == cursor.number else len(line)
        )
    raise OptionError.of("address_damaged", "do")


def _on(cursor: Cursor, tree: Tree, line: Cards, at: int) -> Cursor:
    study = cursor.study.with_tree(tree)
    return cursor._replace(study=study, tree=tree, number=tree.number_of(line) or 0, at=at)


def _played(cursor: Cursor, card: Cards, limits: Limits) -> Cursor:
    study, tree, cards = cursor.study, cursor.tree, cursor.cards + card
    study.require_legal(tree, cards, limits.check)
    if not cursor.is_recording:
        return _on(cursor, tree.with_line(cards), cards, len(cards))
    game = _mended(cursor, cards, limits)
    tree = tree.corrected(game) if len(game) == len(tree.game) else tree.with_game(game)
    is_whole = len(cards) == 4 * len(study.rules.pack.ranks)
    return _on(cursor, tree, game, len(cards))._replace(mode="" if is_whole else "record")


def _mended(cursor: Cursor, start: Cards, limits: Limits) -> Cards:
    """The game with that start, and its later cards for as long as they are legal."""
    old, new = cursor.tree.game[len(start) - 1 :], start[-1]

    def exchanged(card: Card) -> Card:
        return old[0] if card == new and card.rank != SMALL else card

    whole = start + tuple(map(exchanged, old[1:]))

    def is_illegal(last: int) -> bool:
        try:
            cursor.study.require_legal(cursor.tree, whole[: last + 1], limits.check)
        except InputError:
            return True
        return False

    return whole[: bisect_left(range(len(whole)), True, len(start), key=is_illegal)]
