"""Records: the options of one question going in, and its result coming out."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from enum import Enum
from functools import cache, lru_cache
from typing import Any, TypeAlias

from ..cards import SEAT_NAMES, SEATS, Card, Sides
from ..errors import AmbiguousError, InputError, NotationError, quoted
from .options import read_switches
from .words import SEAT_WORDS, plain

Options: TypeAlias = Mapping[str, Any]

SEAT_KEYS = tuple(name.lower() for name in SEAT_NAMES.values())
KEYS = frozenset(
    "id variant set lang deal trump turned leader dealer play doubles after_tie taken tricks led "
    "detail hand known seat passed ask samples seed points all_tricks".split()
).union(SEAT_KEYS)
_OTHER_NAMES = {
    "trumps": "trump",
    "played": "play",
    "first_leader": "leader",
    "house_rules": "set",
    **{seat.lower(): key for seat, key in zip(SEATS, SEAT_KEYS, strict=True)},
    **{word.lower(): SEAT_NAMES[seat].lower() for word, seat in SEAT_WORDS.items()},
}
# A record that gives one of a pair overrules a default for the other.
_RIVALS = {"leader": "dealer", "dealer": "leader", "trump": "turned", "turned": "trump"}


@lru_cache(maxsize=256)
def _key_name(written: str) -> str:
    name = "_".join(re.findall(r"[a-z0-9]+", plain(written, "key").lower()))
    return _OTHER_NAMES.get(name, name)


def key_name(written: object) -> str:
    """A key or column name in its usual spelling: `After tie` is `after_tie`."""
    return _key_name(str(written)[:80])


@dataclass(frozen=True)
class Record:
    """The options on one row of a file, or the `error` that kept the row from being read."""

    row: int
    options: Options
    error: InputError | None = None
    unknown_keys: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash(self.row)

    @classmethod
    def _of(cls, row: int, pairs: Iterable[tuple[object, object]]) -> "Record":
        options: dict[str, object] = {}
        error: InputError | None = None
        unknown = []
        for written, value in pairs:
            key = key_name(written)
            if value is None or value == "":
                continue
            if key not in KEYS:
                unknown.append(str(written)[:80])
            elif options.setdefault(key, value) != value:
                error = AmbiguousError(f"{key} is given twice", key)
        name = options.get("id", "")
        if not isinstance(name, str | int | float):
            error = NotationError(f"id must be text, not {quoted(options.pop('id'))}", "id")
        return cls(row, options, error, tuple(unknown))

    @property
    def name(self) -> str:
        """The record's id, or else its row."""
        return str(self.options.get("id", self.row))

    def _over(self, defaults: Options) -> dict[str, Any]:
        """The options, filled in from the defaults. Raises the record's error, if it has one."""
        if self.error:
            raise self.error
        own = self.options
        merged = {key: value for key, value in defaults.items() if _RIVALS.get(key) not in own}
        merged.update(own)
        if "set" in own and "set" in defaults:
            merged["set"] = read_switches(defaults["set"]) | read_switches(own["set"])
        return merged


def unreadable(row: int, message: str) -> Record:
    return Record(row, {}, NotationError(message, "record"))


def as_records(records: Iterable[Record | Options]) -> Iterator[Record]:
    for row, record in enumerate(records, 1):
        if isinstance(record, Record):
            yield record
        elif isinstance(record, Mapping):
            yield Record._of(row, record.items())
        else:
            yield unreadable(row, f"a record must be a mapping, not {quoted(record)}")


@cache
def _result_keys(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if field.compare)


def _as_json(value: object) -> object:
    if value is None or type(value) in (int, float, bool, str):
        return value
    if isinstance(value, Sides):
        return {"ns": value.ns, "ew": value.ew}
    if isinstance(value, Card | Enum):
        return str(value)
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return to_record(value)


def to_record(result: object) -> dict[str, Any]:
    """Any result as plain data, ready for `json.dumps`."""
    kind: type = type(result)
    record: dict[str, Any] = {key: _as_json(getattr(result, key)) for key in _result_keys(kind)}
    for key in ("hidden", "losses"):
        if key in record:
            record[key] = {entry.pop("seat"): entry for entry in record[key]}
    return record
