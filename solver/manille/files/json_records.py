"""Records from JSON Lines, a JSON array, or objects spread over several lines."""

import json
import re
from collections.abc import Iterator
from typing import cast

from ..deals.match.saved_games import is_saved_game
from ..messages import Message, worded
from .cells import is_outcome, mentions
from .guidance import Guidance
from .keys import KEYS, key_names
from .record import SAVED_GAME, Record, record_by_keys, unreadable
from .text import MAX_LINE, Line


class _Object(dict[str, object]):
    """Remembers its pairs, so that a key given twice is noticed."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


_DECODER = json.JSONDecoder(object_pairs_hook=_Object)
_ITEM_START = re.compile(r"[^\s,]|\Z")


def _record(row: int, value: object, guidance: Guidance) -> Record:
    if isinstance(value, str):
        return Record(row, {"deal": value})
    if not isinstance(value, _Object):
        return unreadable(row, worded("not_a_json_object", given=value))
    if "format" in value and is_saved_game(value):
        return Record(row, {SAVED_GAME: json.dumps(value)})
    return record_by_keys(row, value.pairs, guidance)


def _decoded(text: str, start: int) -> tuple[object, int]:
    """With its end. An escape can spell half a character, which nothing could write again."""
    value, end = _DECODER.raw_decode(text, start)
    if text.find("\\u", start, end) >= 0:
        json.dumps(value, ensure_ascii=False).encode()
    return value, end


def _items(value: object) -> list[object]:
    """An app may wrap its list of deals in an object, whose other keys then hold for each."""
    if not isinstance(value, _Object) or is_saved_game(value):
        return [value]
    keys = dict(zip(value, key_names(value), strict=True))
    lists = [
        name
        for name, its in value.items()
        if isinstance(its, list) and its and all(isinstance(each, _Object) for each in its)
        if keys[name] not in KEYS and not mentions(name, "person")
    ]
    if len(lists) != 1 or {*keys.values()} & {"deal", "hand", "north", "play", "points"}:
        return [value]
    shared = [
        (name, its)
        for name, its in value.pairs
        if name not in lists and keys[name] != "id" and not is_outcome(name)
    ]
    items = cast(list[_Object], value[lists[0]])
    return [_Object([pair for pair in shared if pair[0] not in it] + it.pairs) for it in items]


def has_list_inside(line: str) -> bool:
    return is_json_object(line) and _items(value := _DECODER.decode(line))[0] is not value


def _fault(error: Exception) -> Message:
    if isinstance(error, json.JSONDecodeError):
        return worded("json_fault", cause=error.msg.removesuffix(" at").lower(), column=error.colno)
    return worded("json_half_character" if isinstance(error, UnicodeError) else "json_too_deep")


def line_record(guidance: Guidance, row: int, line: str) -> Record:
    try:
        value, end = _decoded(text := line.strip().removesuffix(",").rstrip(), 0)
        if end < len(text):
            raise json.JSONDecodeError("Extra data", text, end)
        return _record(row, value, guidance)
    except (ValueError, RecursionError) as error:
        return unreadable(row, worded("bad_json_line", fault=_fault(error)))


class _Window:
    """The part of a document that is being read: enough to hold any one record."""

    def __init__(self, pieces: Iterator[Line], first_line: int) -> None:
        self.text, self.place = "", 0
        self._pieces, self._has_ended = pieces, False
        self._first_line = self._last_line = first_line

    def fill(self) -> None:
        if self._has_ended or len(self.text) - self.place > MAX_LINE:
            return
        self._first_line = self.line_at(self.place)
        parts, size = [self.text[self.place :]], 0
        while size <= 2 * MAX_LINE and (piece := next(self._pieces, None)):
            parts.append("\n" * (piece[0] - self._last_line) + piece[1])
            self._last_line, size = piece[0], size + len(parts[-1])
        self.text, self.place, self._has_ended = "".join(parts), 0, size <= 2 * MAX_LINE

    def line_at(self, place: int) -> int:
        return self._first_line + self.text.count("\n", 0, place)


def document_records(
    pieces: Iterator[Line], first_line: int, guidance: Guidance
) -> Iterator[Record]:
    """Rows are places in the document, from 1: a whole array may be on one line.

    `json` reads one item at a time, so that a fault costs none of the records before it, and so
    that a spare comma or a `NaN`, which streaming parsers refuse, does no harm.
    """
    window, row, in_array = _Window(pieces, first_line), 0, False
    while True:
        window.fill()
        text, before = window.text, window.place
        start = next(_ITEM_START.finditer(text, before)).start()
        if start == len(text) and start - before <= MAX_LINE:
            break
        if text[start : start + 1] == ("]" if in_array else "["):
            in_array, window.place = not in_array, start + 1
            continue
        try:
            value, window.place = _decoded(text, start)
        except (ValueError, RecursionError) as error:
            line = window.line_at(getattr(error, "pos", start))
            fault = _fault(error)
            if len(text) - before > MAX_LINE:
                fault = worded("json_too_long", cause=fault, most=f"{MAX_LINE:,}")
            yield unreadable(row + 1, worded("bad_json_document", row=line, fault=fault))
            return
        for item in [value] if in_array else _items(value):
            if guidance.rows.get(row := row + 1) != "none":
                yield _record(row, item, guidance)
    if in_array:
        yield unreadable(row + 1, worded("json_not_closed"))


def is_json_object(line: str) -> bool:
    try:
        return line.startswith("{") and bool(_DECODER.decode(line))
    except (ValueError, RecursionError):
        return False
