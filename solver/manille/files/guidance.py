"""What a person has said of a file, and the questions that ask for more."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

from ..errors import AmbiguousError, OptionError
from ..game.cards import Sides
from ..messages import Message, worded
from .grid import Row
from .keys import KEYS, key_names

# What a column of a score sheet may be, beside a record's keys.
SHEET_USES = (
    *("points_ns", "points_ew", "points_taker", "score", "score_ns", "score_ew", "score_taker"),
    *("total", "total_ns", "total_ew", "left", "left_ns", "left_ew", "winner", "side"),
    *("doubler", "multiplier", "double_multiplier", "no_trump", "turned_in_score", "match"),
    *("none", "shown"),
)
ROW_USES = ("deal", "all_tricks", "start", "match", "none", "shown")
_MOST_ROWS_IN_A_RANGE = 100_000

Columns = Mapping[str, str]  # by heading
Rows = Mapping[int, str] | Mapping[str, str]  # by number, by a range such as `4-9`, or `hidden`


@dataclass(frozen=True, eq=False)
class Guidance:
    columns: Columns = field(default_factory=dict)
    rows: Mapping[int, str] = field(default_factory=dict)
    sheet: str | None = None
    hidden_rows: str | None = None
    can_be_given: bool = True  # which it cannot for a program's own mappings

    @staticmethod
    def of(columns: Columns | None, rows: Rows | None, sheet: str | None) -> "Guidance":
        by_heading = {str(key): _column_use(use) for key, use in _items(columns, "columns")}
        said = {key: _row_use(use) for key, use in _items(rows, "rows")}
        hidden = said.pop("hidden", None)
        by_row = {row: use for key, use in said.items() for row in _rows_in(key)}
        return Guidance(by_heading, by_row, None if sheet is None else str(sheet), hidden)

    def with_choice(self, choice: "Choice") -> "Guidance":
        columns, rows = (
            {
                key: use
                for key, _, use in (it.rpartition("=") for of, it in choice.options if of == name)
            }
            for name in ("columns", "rows")
        )
        more = Guidance.of(columns, rows, None)
        return replace(
            self, columns={**self.columns, **more.columns}, rows={**self.rows, **more.rows}
        )

    def said_of(self, row: Row) -> str | None:
        return self.rows.get(row.number) or (self.hidden_rows if row.is_hidden else None)


def _items(said: Columns | Rows | None, name: str) -> list[tuple[object, str]]:
    if not isinstance(said, Mapping | None):
        raise OptionError.of("wrong_type", name, name=name, kind="mapping", given=said)
    return [(key, str(use).strip().lower()) for key, use in (said or {}).items()]


def _column_use(written: str) -> str:
    (use,) = [written] if written in SHEET_USES else key_names([written])
    if use not in (*KEYS, *SHEET_USES):
        choices = ", ".join(("id, trump, turned, dealer, doubles, play, points", *SHEET_USES))
        raise OptionError.of(
            "not_a_choice", "columns", name="a column", choices=choices, given=written
        )
    return use


def _row_use(written: str) -> str:
    if written not in ROW_USES:
        choices = ", ".join(ROW_USES)
        raise OptionError.of("not_a_choice", "rows", name="a row", choices=choices, given=written)
    return written


def _rows_in(written: object) -> range:
    found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", str(written).strip())
    rows = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
    if not 0 < len(rows) <= _MOST_ROWS_IN_A_RANGE:
        raise OptionError.of("bad_row", "rows", given=written)
    return rows


class Choice(NamedTuple):
    """One way to settle a question: each option's field and value, and the total that follows."""

    options: tuple[tuple[str, str], ...]
    total: Sides | None = None

    @property
    def message(self) -> Message:
        options = " ".join(f"`{name}={value}`" for name, value in self.options)
        if self.total is None:
            return worded("choice", options=options)
        return worded("choice_and_total", options=options, ns=self.total.ns, ew=self.total.ew)


def question(doubt: Message, field: str, choices: Sequence[Choice]) -> AmbiguousError:
    """The error keeps its `doubt` and its `choices`, for a screen that has buttons."""
    message = doubt
    if choices:
        ways = (choice.message for choice in choices)
        joined = reduce(lambda one, other: worded("or_else", one=one, other=other), ways)
        message = worded("question", fault=doubt, choices=joined)
    error = AmbiguousError(message, field)
    vars(error).update(doubt=doubt, choices=tuple(choices))
    return error


def choices_of(error: Exception | None) -> tuple[Choice, ...]:
    return getattr(error, "choices", ())


def is_quotable(name: str) -> bool:
    """Whether a user's name for something can stand in an option as it is."""
    return bool(re.fullmatch(r"[^\W_][\w ./&()+#%'\u2019-]{0,39}", name))
