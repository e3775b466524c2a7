"""Asking about a record's key, column or tag that is not known, but could change its answer."""

from functools import lru_cache

from ..deals.values.options import with_stated
from ..errors import AmbiguousError, InputError
from ..game.rules import VARIANTS, Rules
from ..messages import either, worded
from .cells import Holds, is_outcome, is_seat, mentions, number_in
from .columns import Column
from .defaults import Defaults
from .guidance import question
from .keys import KEYS
from .record import Record

_NUMBERINGS = ("board", "number", "match", "aside")
_OF_A_PUZZLE = ("best", "obvious", "reason")
# What a cell could be, in the order in which it is offered, with the keys that say so already.
_SAID_BY = {
    "leader": {"leader", "dealer"},
    "dealer": {"leader", "dealer"},
    "trump": {"trump", "turned"},
    "play": {"play"},
    "turned": {"turned"},
    "variant": {"variant"},
    "doubles": set(),
    "after_tie": {"after_tie", "ties"},
}


_HARMLESS = {"id", "names", "lines", "card_notes", "other_trumps"}


def require_all_used(record: Record, defaults: Defaults) -> None:
    if not (record.unknown_keys and record.written):
        return
    header = record.written.header
    unused = [
        (place, name, text)
        for place, (name, cell) in enumerate(zip(header.names, record.written.cells, strict=False))
        if name[:80] in record.unknown_keys and _may_matter(name, text := str(cell).strip())
    ]
    if not unused:
        return
    try:
        own, rules = with_stated(record.options), defaults.reader(record).rules
    except InputError:  # which the record's result will have
        return
    for place, heading, cell in unused:
        uses = [use for use in _uses_of(heading, cell, rules) if not _SAID_BY[use] & own.keys()]
        if not (uses := uses or [key for key in _keys_like(heading) if key not in own]):
            continue
        facts = {"in_row": record.row, "given": heading}
        if not header.guidance.can_be_given:
            raise AmbiguousError.of("key_could_matter", uses[0], **facts, keys=either(*uses))
        doubt = worded("column_could_matter" if header.width else "no_header", **facts)
        raise question(doubt, "columns", header.choices(place, *uses, "none"))


def _may_matter(heading: str, cell: str) -> bool:
    meanings = ("taker", *(_NUMBERINGS if number_in(cell) is not None else ()))
    is_known = heading in _OF_A_PUZZLE or is_outcome(heading)
    return not (is_known or any(mentions(heading, each) for each in meanings))


@lru_cache(maxsize=256)
def _keys_like(heading: str) -> list[str]:
    from difflib import get_close_matches  # slow to import

    return get_close_matches(heading.lower(), KEYS - _HARMLESS, n=1, cutoff=0.82)


@lru_cache(maxsize=4096)
def _uses_of(heading: str, cell: str, rules: Rules) -> list[str]:
    """Records come one at a time, so the cell is judged as a column of its own."""
    column = Column(heading, 0, [cell], rules)
    is_a_word = column.holds in (Holds.NAMES, Holds.REMARKS) and len(cell) > 1
    if is_a_word and not (cell.lower() in VARIANTS or column.speaks_of_doubles):
        return []  # which a record cannot take, as it has no players' names
    found = {*column.may_be()} - (set() if is_seat(cell) else {"leader", "dealer"})
    return [use for use in _SAID_BY if use in found]
