"""A record: the options of one question, as a row of a file has them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from ..deals.values.position import Position
from ..deals.values.view import View
from ..errors import AmbiguousError, InputError, NotationError
from ..messages import Message, worded
from ..notation.options import RawOptions
from ..values import Value, assembled
from .guidance import Columns
from .headers import TableRow
from .keys import KEYS, key_names

Note = Callable[[Message], None]  # takes down a reader's warning

SAVED_GAME = "saved_game"  # the one key of a record that is a whole game
WHOLE_VALUE = "whole_value"  # and of one that is a `Position` or a `View`
_NESTED = (dict, list, tuple)
_DEEPEST_VALUE = 10  # a deal as objects has 3, and a much deeper one could not be pickled


class Unused(NamedTuple):
    """A cell, a value of JSON or a tag of PBN that no key was found for."""

    heading: str
    name: str  # by which the person can say what it is; none in a program's own mapping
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


Given: TypeAlias = Record | RawOptions | Position | View
# A record that is cut from its file, but not yet read: its reader, its row and its text or cells.
# Whoever answers it reads it, and so a file is read on every core.
Entry: TypeAlias = Record | tuple[Callable[[int, Any], Record], int, Any]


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
            if isinstance(each, _NESTED)
        ]
        if not (level := [item for each in lists for item in each]):
            return False
    return True


def record_of(row: int, pairs: Iterable[tuple[object, object]], keys: Iterable[str]) -> Record:
    """`keys` says what each value is."""
    options: dict[str, object] = {}
    error: InputError | None = None
    unknown = []
    for key, (written, value) in zip(keys, pairs, strict=False):
        if value is None or value == "" or key == "none":
            continue
        if key not in KEYS:
            unknown.append(str(written)[:80])
        elif isinstance(value, _NESTED) and _is_too_deep(value):
            error = NotationError.of("record_too_deep", "record")
        elif options.setdefault(key, value) != value:
            error = AmbiguousError.of("given_twice", key, name=key)
    if not isinstance(options.get("id", ""), (str, int, float)):
        error = NotationError.of("not_text_value", "id", name="id", given=options.pop("id"))
    return assembled(Record, row=row, options=options, error=error, unknown_keys=tuple(unknown))


def record_by_keys(
    row: int, pairs: Sequence[tuple[object, object]], columns: Columns | None
) -> Record:
    """Of an object. `columns` says what some keys are, where the caller has a way to say that."""
    names = tuple([str(name)[:80] for name, _ in pairs])
    keys = key_names(names)
    if columns:
        keys = [columns.get(name, key) for name, key in zip(names, keys, strict=True)]
    record = record_of(row, pairs, keys)
    if not (record.unknown_keys or columns):
        return record
    unused = [
        Unused(name, "" if columns is None else name, str(value).strip())
        for name, (_, value) in zip(names, pairs, strict=True)
        if name in record.unknown_keys
    ]
    return with_source(record, None, unused)


def record_in(entry: Entry) -> Record:
    if isinstance(entry, Record):
        return entry
    read, row, source = entry
    return read(row, source)


def in_letters(record: Record, lang: str) -> Record:
    """Unless it says which it has."""
    return replace(record, options={"lang": lang, **record.options})


def saved_game_misplaced() -> InputError:
    return NotationError.of("saved_game_misplaced", "record")


def unreadable(row: int, message: Message) -> Record:
    return Record(row, {}, NotationError(message, "record"))


def as_records(records: Iterable[Given]) -> Iterator[Record]:
    for row, record in enumerate(records, 1):
        if isinstance(record, Record):
            yield record
        elif isinstance(record, Mapping):
            yield record_by_keys(row, [*record.items()], None)
        elif isinstance(record, (Position, View)):
            yield Record(row, {WHOLE_VALUE: record})
        else:
            yield unreadable(row, worded("not_a_mapping", given=record))
