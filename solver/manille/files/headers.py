"""The header of a table, and how to find it among titles."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..errors import AmbiguousError, OptionError
from ..messages import quoted, spelt
from ..notation.diagrams import is_whole_deal
from ..notation.lexicon import as_word, tables
from ..notation.options import SEAT_KEYS
from .keys import KEYS, key_names

DELIMITERS = ",;\t|"
# What a column of a score sheet may be, beside a record's keys. `points` are those of N/S.
SHEET_USES = (
    *("points_ew", "score", "score_ns", "score_ew", "total", "total_ns", "total_ew"),
    *("winner", "multiplier", "match", "none"),
)
SHORTEST_PLAY = 90  # characters: a longer cell may hold all the cards of a deal
_ONE_COLUMN = "\x1f"  # a delimiter that never occurs
_LONGEST_HEADER = 100_000
_FIGURE = re.compile(r"[-+]?\d{1,9}(?:[.,]00?)?(?: ?[-–/:] ?\d{1,9})?")  # noqa: RUF001

Columns = Mapping[str, str]  # by heading: what the person says that the column is


def csv_reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """Raises `csv.Error` at a row whose quotes are amiss, but for spaces after a closing one."""
    slip = re.compile(rf'(?<! )" +(?={re.escape(delimiter)}|$)')
    tidy = (slip.sub('"', line) + "\n" for line in lines)
    return csv.reader(tidy, delimiter=delimiter, skipinitialspace=True, strict=True)


def _word(heading: str) -> str:
    return as_word(heading[:200], "columns") or heading.strip()


def checked_columns(columns: Columns | None) -> Columns:
    if not isinstance(columns, Mapping | None):
        raise OptionError.of("wrong_type", "columns", name="columns", kind="mapping", given=columns)
    found = {}
    for heading, written in (columns or {}).items():
        use = str(written).strip().lower()
        (use,) = [use] if use in SHEET_USES else key_names([written])
        if use not in (*KEYS, *SHEET_USES):
            choices = ", ".join(("id, trump, turned, dealer, doubles, play, points", *SHEET_USES))
            raise OptionError.of(
                "not_a_choice", "columns", name="a column", choices=choices, given=written
            )
        found[str(heading)] = use
    return found


@dataclass(frozen=True)
class Header:
    delimiter: str
    written: tuple[str, ...]
    columns: Columns = field(compare=False)

    @cached_property
    def names(self) -> list[str]:
        """One that is empty goes by its place."""
        return [" ".join(name.split()) or f"column {at}" for at, name in enumerate(self.written, 1)]

    @cached_property
    def given(self) -> list[str | None]:
        """What the person has said that each column is, by its heading or as `column 3`."""
        said = {_word(heading): use for heading, use in self.columns.items()}
        return [
            said.get(f"COLUMN{at}") or said.get(_word(name)) if said else None
            for at, name in enumerate(self.names, 1)
        ]

    @cached_property
    def uses(self) -> list[str]:
        """A key that the person gives to one column is not taken from another's heading."""
        pairs = zip(self.given, key_names(self.names), strict=True)
        free = KEYS - {*self.given}
        return [use or (key if key in free else "") for use, key in pairs]

    @property
    def known(self) -> int:
        return sum(map(bool, self.uses))

    @property
    def width(self) -> int:
        return sum(bool(name.strip()) for name in self.written)

    @property
    def is_evident(self) -> bool:
        """Whether its words alone show it to be a header."""
        keys = {*self.uses}
        names_cards = keys & {"deal", "hand", "points"} or len(keys & {*SEAT_KEYS}) >= 3
        is_named = names_cards or any(self.given) or ("play" in keys and self.known > 1)
        return bool(is_named) and not any(map(is_whole_deal, self.written))

    @property
    def language(self) -> str | None:
        """Dutch or French, if the headings are."""
        words = {*map(_word, self.names)}
        for lang in ("nl", "fr"):
            if words & {
                _word(each) for its in tables()[lang]["keys"].values() for each in its.split()
            }:
                return lang
        return None

    def outranks(self, above: "Header") -> bool:
        """Whether the line above was only a title."""
        return self.known > above.known and self.width > above.width

    def check(self, row: int) -> None:
        """A sheet may have the points of each side under one word."""
        for use, count in Counter(self.uses).items():
            if count > 1 and use not in ("", "points", "none"):
                raise AmbiguousError.of("two_columns", use, row=row, name=use)

    def check_columns(self) -> None:
        words = {*map(_word, self.names), *(f"COLUMN{at + 1}" for at in range(len(self.names)))}
        for heading in self.columns:
            if _word(heading) not in words:
                raise OptionError.of(
                    "no_such_column", "columns", given=heading, headings=listed(self.names)
                )


class TableRow(NamedTuple):
    header: Header
    cells: list[str]


def listed(names: Sequence[str]) -> str:
    return ", ".join(spelt(quoted(name)) for name in names[:30])


def cuts_of(text: str) -> dict[str, list[str]]:
    """By delimiter: the cells of a row, where it can be read so."""
    found = {}
    for delimiter in (_ONE_COLUMN, *DELIMITERS) if len(text) <= _LONGEST_HEADER else ():
        try:
            found[delimiter] = next(csv_reader(text.split("\n"), delimiter))
        except csv.Error:
            continue
    return found


def evident_header(cuts: Mapping[str, Sequence[str]], columns: Columns) -> Header | None:
    headers = [Header(delimiter, tuple(cells), columns) for delimiter, cells in cuts.items()]
    best = max(headers, key=lambda header: header.known, default=None)
    return best if best and best.is_evident else None


def header_by_shape(
    rows: Sequence[Mapping[str, Sequence[str]]], columns: Columns
) -> tuple[int, Header] | None:
    """Where no word tells: the widest row of words that has figures under it, and its place.

    Rows of figures with no such row above them get an empty header, at place -1.
    """

    def figures(cells: Sequence[str]) -> int:
        return sum(
            bool(_FIGURE.fullmatch(cell.strip())) or len(cell) > SHORTEST_PLAY for cell in cells
        )

    def heads_rows(header: Header, place: int) -> bool:
        if len(rows) == 1:  # a sheet that is yet to be filled in
            return header.known > 0 and header.width > 2
        return any(figures(row.get(header.delimiter, ())) for row in rows[place + 1 : place + 3])

    found = [
        (header.width, -place, header)
        for place, cuts in enumerate(rows)
        for delimiter, cells in cuts.items()
        if (header := Header(delimiter, tuple(cells), columns)).width > 1
        and not figures(cells)
        and heads_rows(header, place)
    ]
    if found:
        _, place, header = max(found, key=lambda each: each[:2])
        return -place, header
    for delimiter, cells in rows[0].items() if rows else ():
        if figures(cells) > 1:
            return -1, Header(delimiter, ("",) * len(cells), columns)
    return None
