"""Asking about a key, a column or a tag that is not known, but could change an answer."""

from collections.abc import Iterator
from functools import lru_cache

from ..deals.values.options import with_stated
from ..errors import AmbiguousError, InputError
from ..game.rules import VARIANTS, Chooser, Rules
from ..messages import either, worded
from ..notation.options import RawOptions
from .cells import Holds, is_seat, is_trump, kind_of, mentions, number_in, tick_in
from .defaults import Defaults
from .guidance import Choice, question
from .keys import KEYS
from .record import Record, Unused, unused_in

_OUTCOMES = ("winner", "taker", "score", "total", "standing")  # which cannot change a deal
_NUMBERINGS = ("board", "number", "match", "aside")
_OF_A_PUZZLE = ("best", "obvious", "reason")


def require_all_used(record: Record, defaults: Defaults) -> None:
    unused = [each for each in unused_in(record) if not _is_harmless(each)]
    if not unused:
        return
    try:
        own, rules = with_stated(record.options), defaults.reader(record).rules
    except InputError:  # which the record's result will have
        return
    for heading, name, cell in unused:
        misspelt = [key for key in _keys_like(heading) if key not in own]
        if not (uses := [*_uses(cell, own, rules)] or misspelt):
            continue
        if not name:
            facts = {"in_row": record.row, "given": heading, "keys": either(*uses)}
            raise AmbiguousError.of("key_could_matter", uses[0], **facts)
        doubt = worded("column_could_matter", in_row=record.row, given=heading)
        choices = [Choice((("columns", f"{name}={use}"),)) for use in (*uses, "none")]
        raise question(doubt, "columns", choices)


def _is_harmless(unused: Unused) -> bool:
    meanings = _OUTCOMES + (_NUMBERINGS if number_in(unused.cell) is not None else ())
    is_ours = unused.heading in _OF_A_PUZZLE
    return is_ours or any(mentions(unused.heading, meaning) for meaning in meanings)


@lru_cache(maxsize=256)
def _keys_like(heading: str) -> list[str]:
    from difflib import get_close_matches  # slow to import

    return get_close_matches(heading.lower(), KEYS - {"id", "names", "lines"}, n=1, cutoff=0.82)


def _uses(cell: str, own: RawOptions, rules: Rules) -> Iterator[str]:
    """The keys that the cell could be a value of, where the record has no other."""
    kind = kind_of(cell, rules)
    if is_seat(cell) and not own.keys() & {"leader", "dealer"}:
        yield from ("leader", "dealer")
    if is_trump(cell, rules) and not own.keys() & {"trump", "turned"}:
        yield "trump"
    if kind in (Holds.CARDS, Holds.PLAY) and "play" not in own:
        yield "play"
    if kind is Holds.CARDS and rules.chooser is Chooser.TURNED and "turned" not in own:
        yield "turned"
    if cell.lower() in VARIANTS and "variant" not in own:
        yield "variant"
    is_count = 0 < (number_in(cell) or 0) <= min(len(rules.double_multipliers), 8)
    is_yes = kind is not Holds.SEATS and tick_in(cell)
    if rules.double_multipliers and (
        is_count or is_yes or kind in (Holds.DOUBLES, Holds.MULTIPLIERS)
    ):
        yield "doubles"
    if rules.tie_doubles_next and is_yes and not own.keys() & {"after_tie", "ties"}:
        yield "after_tie"
