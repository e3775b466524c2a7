"""An answer as a record of plain data."""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any

from ..game.cards import Card, Sides
from ..messages import Message
from ..values import ON_REQUEST

_PLAIN = frozenset((type(None), int, float, bool, str))


class _Writers(dict[type, Callable[[Any], Any]]):
    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        write: Callable[[Any], Any] = _record_writer(kind) if is_dataclass(kind) else _as_list
        return self.setdefault(kind, cache(str) if issubclass(kind, (Card, Enum)) else write)


def _as_list(items: tuple[object, ...]) -> list[object]:
    return [item if type(item) in _PLAIN else _WRITERS[type(item)](item) for item in items]


def _record_writer(kind: type) -> Callable[[Any], dict[str, Any]]:
    # With the value, if any, at which each is left out.
    keys = [
        (each.name, each.default if each.metadata == ON_REQUEST else MISSING)
        for each in fields(kind)
        if each.name != "nodes"
    ]
    keys += [("text", MISSING)] if hasattr(kind, "text") else []  # of a `Reason`
    by_seat = [key for key, _ in keys if key in ("hidden", "losses")]

    def write(result: object) -> dict[str, Any]:
        record: dict[str, Any] = {}
        for key, absent in keys:
            value = getattr(result, key)
            if absent is MISSING or value != absent:
                record[key] = value if type(value) in _PLAIN else _WRITERS[type(value)](value)
        for key in by_seat:
            record[key] = {entry.pop("seat"): entry for entry in record[key]}
        return record

    return write


_WRITERS = _Writers()
_WRITERS[Sides] = lambda sides: {"ns": sides[0], "ew": sides[1]}
_WRITERS[Message] = lambda said: {"id": said.id, "arguments": said.arguments, "text": str(said)}


def to_record(result: object) -> dict[str, Any]:
    """Any result as plain data, ready for `json.dumps`."""
    record: dict[str, Any] = _WRITERS[type(result)](result)
    return record
