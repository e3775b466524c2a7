"""A file's records as a batch takes them: in their own letters, and with nothing passed over."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ..deals.values.options import overlaid, rules_from, with_stated
from ..errors import InputError, NotationError
from ..files.cells import Holds, is_seat, is_trump, kind_of, mentions, number_in, tick_in
from ..files.guess_language import ROWS_THAT_TELL, letters_of
from ..files.guidance import Choice, question
from ..files.reading import Records
from ..files.record import Record, Unused, as_records, in_letters, table_row_of, unused_in
from ..game.rules import VARIANTS, Chooser, Rules
from ..messages import worded
from ..notation.options import RawOptions

_OUTCOMES = ("winner", "taker", "score", "total", "standing")  # which cannot change a deal
_NUMBERINGS = ("board", "number", "match", "aside")


def prepared(records: Iterable[Record | RawOptions], defaults: RawOptions) -> Iterator[Record]:
    """A table's first rows are read ahead, unless the writer may be waiting for their results."""
    is_whole = records.is_whole if isinstance(records, Records) else isinstance(records, Sequence)
    rest = as_records(records)
    ahead, failure = [*islice(rest, 1)], None
    row = table_row_of(ahead[0]) if ahead else None
    likely = row.header.language if row else None
    if is_whole or likely:
        try:
            for record in islice(rest, ROWS_THAT_TELL - 1):
                ahead.append(record)
        except NotationError as broken:  # the records before it still get their answers
            failure = broken
    for record in ahead:
        _require_all_used(record, defaults)
    lang = letters_of([each.options for each in ahead], defaults, likely) if row else None
    for place, record in enumerate(chain(ahead, rest)):
        if place >= len(ahead):
            _require_all_used(record, defaults)
        yield in_letters(record, lang) if lang else record
    if failure:
        raise failure


def _require_all_used(record: Record, defaults: RawOptions) -> None:
    unused = [each for each in unused_in(record) if not _is_harmless(each)]
    if not unused or record.error:
        return
    try:
        own = with_stated(record.options)
        rules = rules_from(overlaid(defaults, own))
    except InputError:  # which the record's result will have
        return
    for heading, name, cell in unused:
        if uses := [*_uses(cell, own, rules)]:
            doubt = worded("column_could_matter", in_row=record.row, given=heading)
            choices = [Choice((("columns", f"{name}={use}"),)) for use in (*uses, "none")]
            raise question(doubt, "columns", choices)


def _is_harmless(unused: Unused) -> bool:
    meanings = _OUTCOMES + (_NUMBERINGS if number_in(unused.cell) is not None else ())
    return any(mentions(unused.heading, meaning) for meaning in meanings)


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
