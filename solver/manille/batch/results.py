"""An answer as a record of plain data."""

from dataclasses import MISSING, fields
from enum import Enum
from functools import cache
from typing import Any

from ..game.cards import Card, Sides
from ..messages import Message
from ..values import ON_REQUEST


@cache
def _result_keys(kind: type) -> dict[str, object]:
    """With the value, if any, at which each is left out."""
    return {
        each.name: each.default if each.metadata == ON_REQUEST else MISSING
        for each in fields(kind)
        if each.name != "nodes"
    }


def _as_json(value: object) -> object:
    if value is None or type(value) in (int, float, bool, str):
        return value
    if isinstance(value, Message):
        return {"id": value.id, "arguments": value.arguments, "text": str(value)}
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
    record: dict[str, Any] = {
        key: _as_json(value)
        for key, absent in _result_keys(kind).items()
        if (value := getattr(result, key)) != absent or absent is MISSING
    }
    if "motif" in record:
        record["text"] = result.text  # type: ignore[attr-defined]  # a `Reason`
    for key in ("hidden", "losses"):
        if key in record:
            record[key] = {entry.pop("seat"): entry for entry in record[key]}
    return record
