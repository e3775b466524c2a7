"""A record: the options of one question, as a row of a file has them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..deals.from_options import POSITION_KEYS, VIEW_KEYS, overlaid, with_stated
from ..errors import AmbiguousError, InputError, NotationError
from ..messages import Message, worded
from ..notation.lexicon import as_word, meanings, plain
from ..notation.options import SEAT_KEYS, Options
from ..values import Value

Note = Callable[[Message], None]  # takes down a reader's warning

KEYS = frozenset(
    "id variant set deal hand detail ask level samples seed points all_tricks fair".split()
).union(SEAT_KEYS, POSITION_KEYS, VIEW_KEYS)
_SEAT_LETTERS = {"N": "north", "E": "east", "S": "south", "Z": "south", "W": "west"}


@lru_cache(maxsize=256)
def _key_name(written: str) -> str:
    name = "_".join(re.findall(r"[a-z0-9]+", plain(written, "key").lower()))
    if name in KEYS:
        return name
    word = as_word(written, "key")
    letter = meanings("seats").get(word, word)
    return _SEAT_LETTERS.get(letter) or meanings("keys").get(word, name)


def key_names(written: Iterable[object]) -> list[str]:
    """Keys or column names in their usual spelling: `After tie` is `after_tie`, `Troef` `trump`."""
    names = [_key_name(str(each)[:80]) for each in written]
    if "o" in names and ("east" in names) != ("west" in names):  # Oost, or Ouest
        names[names.index("o")] = "west" if "east" in names else "east"
    return names


@dataclass(frozen=True)
class Record(Value):
    """The options on one row of a file, or the `error` that kept the row from being read."""

    row: int
    options: Options
    error: InputError | None = None
    unknown_keys: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash(self.row)

    @property
    def name(self) -> str:
        """The record's id, or else its row."""
        return str(self.options.get("id", self.row))


def record_of(row: int, pairs: Iterable[tuple[object, object]]) -> Record:
    options: dict[str, object] = {}
    error: InputError | None = None
    unknown = []
    pairs = list(pairs)
    for key, (written, value) in zip(key_names([each for each, _ in pairs]), pairs, strict=True):
        if value is None or value == "":
            continue
        if key not in KEYS:
            unknown.append(str(written)[:80])
        elif options.setdefault(key, value) != value:
            error = AmbiguousError.of("given_twice", key, name=key)
    name = options.get("id", "")
    if not isinstance(name, str | int | float):
        error = NotationError.of("not_text_value", "id", name="id", given=options.pop("id"))
    return Record(row, options, error, tuple(unknown))


def options_of(record: Record, defaults: Options) -> dict[str, Any]:
    """The options, filled in from the defaults. Raises the record's error, if it has one."""
    if record.error:
        raise record.error
    return overlaid(defaults, with_stated(record.options))


def unreadable(row: int, message: Message) -> Record:
    return Record(row, {}, NotationError(message, "record"))


def as_records(records: Iterable[Record | Options]) -> Iterator[Record]:
    for row, record in enumerate(records, 1):
        if isinstance(record, Record):
            yield record
        elif isinstance(record, Mapping):
            yield record_of(row, record.items())
        else:
            yield unreadable(row, worded("not_a_mapping", given=record))
