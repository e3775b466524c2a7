"""A record: the options of one question, as a row of a file has them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..deals.values.options import overlaid, rules_from, with_stated
from ..errors import AmbiguousError, InputError, NotationError
from ..messages import Message, worded
from ..notation.options import RawOptions
from ..values import Value
from .guess_language import is_ours, without_letters
from .headers import TableRow
from .keys import KEYS, key_names

Note = Callable[[Message], None]  # takes down a reader's warning

SAVED_GAME = "saved_game"  # the one key of a record that is a whole game
_DEEPEST_VALUE = 10  # a deal as objects has 3, and a much deeper one could not be pickled


class Unused(NamedTuple):
    """A cell, or a tag of PBN, that no key was found for."""

    heading: str
    name: str  # by which the person can say what it is
    cell: str


@dataclass(frozen=True)
class Record(Value):
    """The options on one row of a file, or the `error` that kept the row from being read."""

    row: int
    options: RawOptions
    error: InputError | None = None
    unknown_keys: tuple[str, ...] = ()
    # A score sheet is told by all its cells, whatever their headings.
    _table_row: TableRow | None = field(default=None, init=False, compare=False, repr=False)
    _unused: tuple[Unused, ...] = field(default=(), init=False, compare=False, repr=False)

    def __hash__(self) -> int:
        return hash(self.row)

    @property
    def name(self) -> str:
        """The record's id, or else its row."""
        return str(self.options.get("id", self.row))


def table_row_of(record: Record) -> TableRow | None:
    return record._table_row


def unused_in(record: Record) -> tuple[Unused, ...]:
    return record._unused


def has_source(record: Record) -> bool:
    """Whether it came from cells or tags, of which a person can say what they are."""
    return "_unused" in vars(record)


def with_source(record: Record, row: TableRow | None, unused: Iterable[Unused]) -> Record:
    vars(record).update(_table_row=row, _unused=tuple(unused))
    return record


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(_DEEPEST_VALUE):
        lists = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list | tuple)
        ]
        level = [item for each in lists for item in each]
    return bool(level)


def record_of(row: int, pairs: Iterable[tuple[object, object]], keys: Iterable[str] = ()) -> Record:
    """`keys` says what each value is, where that is not to be told from its name."""
    options: dict[str, object] = {}
    error: InputError | None = None
    unknown = []
    pairs = list(pairs)
    keys = keys or key_names([each for each, _ in pairs])
    for key, (written, value) in zip(keys, pairs, strict=False):
        if value is None or value == "" or key == "none":
            continue
        if key not in KEYS:
            unknown.append(str(written)[:80])
        elif not isinstance(value, str) and _is_too_deep(value):
            error = NotationError.of("record_too_deep", "record")
        elif options.setdefault(key, value) != value:
            error = AmbiguousError.of("given_twice", key, name=key)
    name = options.get("id", "")
    if not isinstance(name, str | int | float):
        error = NotationError.of("not_text_value", "id", name="id", given=options.pop("id"))
    return Record(row, options, error, tuple(unknown))


def options_of(record: Record, defaults: RawOptions) -> dict[str, Any]:
    """The options, filled in from the defaults. Raises the record's error, if it has one."""
    if record.error:
        raise record.error
    if SAVED_GAME in record.options:
        raise saved_game_misplaced()
    own = with_stated(record.options)
    if defaults.get("lang", "en") != "en" and is_ours(own):
        own = {"lang": "en", **own}
    if "lang" in own and defaults.get("lang", own["lang"]) != own["lang"]:
        defaults = without_letters(defaults, rules_from(overlaid(defaults, own)))
    return overlaid(defaults, own)


def in_letters(record: Record, lang: str) -> Record:
    """Unless it says which it has."""
    return replace(record, options={"lang": lang, **record.options})


def saved_game_misplaced() -> InputError:
    return NotationError.of("saved_game_misplaced", "record")


def unreadable(row: int, message: Message) -> Record:
    return Record(row, {}, NotationError(message, "record"))


def as_records(records: Iterable[Record | RawOptions]) -> Iterator[Record]:
    for row, record in enumerate(records, 1):
        if isinstance(record, Record):
            yield record
        elif isinstance(record, Mapping):
            yield record_of(row, record.items())
        else:
            yield unreadable(row, worded("not_a_mapping", given=record))
