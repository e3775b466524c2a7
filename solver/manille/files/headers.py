"""The header of a table, and how to find it among titles."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from ..game.cards import Suit
from ..messages import quoted, spelt, worded
from ..notation.diagrams import is_whole_deal
from ..notation.lexicon import as_word, meanings, tables, words_for
from ..notation.options import SEAT_KEYS
from .cells import SHORTEST_PLAY, doubles_in, has_hands, is_side
from .guidance import Choice, Guidance, is_quotable, question
from .keys import KEYS, key_names

_BY_PLACE = re.compile(r"COLUMN(?:[1-9]\d?|100)")
_FIGURE = re.compile(r"[-+]?\d{1,9}(?:[.,]0{0,2})?(?: ?[-–/:] ?\d{1,9})?(?: ?[pP]\w*\.?|[?!*]+)?")  # noqa: RUF001


def _word(heading: str) -> str:
    return as_word(heading[:200], "columns") or heading.strip()


@dataclass(frozen=True)
class Header:
    delimiter: str  # none for the keys of an object
    written: tuple[str, ...]
    guidance: Guidance = field(compare=False)
    row: int = field(default=0, compare=False)

    @cached_property
    def names(self) -> list[str]:
        """One that is empty goes by its place."""
        return [" ".join(name.split()) or f"column {at}" for at, name in enumerate(self.written, 1)]

    @cached_property
    def said(self) -> list[str | None]:
        """What the person has said that each column is, by its heading or as `column 3`."""
        said = {_word(heading): use for heading, use in self.guidance.columns.items()}
        return [
            said.get(f"COLUMN{at}") or said.get(_word(name)) if said else None
            for at, name in enumerate(self.names, 1)
        ]

    @cached_property
    def given(self) -> list[str | None]:
        return [None if use == "shown" else use for use in self.said]

    @cached_property
    def uses(self) -> list[str]:
        """A key that the person gives to one column is not taken from another's heading.

        Only the doubles may be spread over several.
        """
        pairs = zip(self.given, key_names(self.names), strict=True)
        free = KEYS - {*self.given} | {"doubles"}
        return [use or (key if key in free else "") for use, key in pairs]

    @property
    def known(self) -> int:
        return sum(map(bool, self.uses))

    @property
    def width(self) -> int:
        return sum(bool(name.strip()) for name in self.written)

    @property
    def has_twins(self) -> bool:
        return len({*self.names}) < len(self.names)

    @property
    def is_evident(self) -> bool:
        """Whether its words alone show it to be a header."""
        keys = {*key_names(self.names)}
        names_cards = keys & {"deal", "hand", "points"} or len(keys & {*SEAT_KEYS}) >= 3
        is_pointed_at = any(
            _word(each) in map(_word, self.written) for each in self.guidance.columns
        )
        is_named = names_cards or is_pointed_at or self.suit_places
        has_tricks = any(_word(name) in words_for("trick") for name in self.names)
        is_play = ("play" in keys and self.known > 1) or (has_tricks and self.width > 4)
        return bool(is_named or is_play) and not any(map(is_whole_deal, self.written))

    @cached_property
    def suit_places(self) -> dict[Suit, int]:
        """Where each suit has its column, if a row is one hand."""
        signs = dict(zip("♠♥♦♣", Suit, strict=False))
        suits = [signs.get(name[0]) or meanings("suits").get(_word(name)) for name in self.names]
        found = {Suit(suit): place for place, suit in enumerate(suits) if suit}
        return found if len(found) == 4 else {}

    @property
    def lists_people(self) -> bool:
        """Whether a row is a person, as in a ranking, and so no deal."""
        has_deals = {*self.uses} & {"deal", "trump", "turned", "play", "dealer"} or any(
            is_side(name) or _word(name) in words_for("board") for name in self.names
        )
        is_list = any(_word(name) in words_for("person") for name in self.names)
        return is_list and not has_deals and not any(self.given)

    @property
    def language(self) -> str | None:
        """Dutch or French, if the headings are."""
        words = {*map(_word, self.names)}
        for lang in ("nl", "fr"):
            if words & {_word(each) for each in " ".join(tables()[lang]["keys"].values()).split()}:
                return lang
        return None

    def outranks(self, above: "Header") -> bool:
        """Whether the line above was only a title."""
        return self.known > above.known and self.width > above.width

    def rearranged(self, cells: Sequence[str]) -> "Header | None":
        """If a later row has half of these headings again, in any order."""
        words = [_word(cell) for cell in cells if cell.strip()]
        is_header = 2 * len({*words} & {*map(_word, self.names)}) >= len(words) > 1
        return replace(self, written=tuple(cells)) if is_header else None

    @cached_property
    def names_in_options(self) -> list[str]:
        """How the person can point at each column. On the board, a number alone is its place."""
        counts = Counter(map(_word, self.names))
        return [
            name
            if is_quotable(name) and counts[_word(name)] == 1 and not name.isdigit()
            else f"column {at}"
            for at, name in enumerate(self.names, 1)
        ]

    def has(self, heading: str) -> bool:
        return _word(heading) in map(_word, self.names) or bool(_BY_PLACE.fullmatch(_word(heading)))

    def choices(self, place: int, *uses: str) -> list[Choice]:
        return [self._all_as([place], use) for use in uses]

    def check(self) -> None:
        """A sheet may have the points of each side under one word, and a column for each double."""
        for use, count in Counter(self.uses).items():
            if count == 1 or use in ("", "points", "none"):
                continue
            places = [place for place, each in enumerate(self.uses) if each == use]
            levels = {doubles_in(self.names[place]) for place in places}
            if use == "doubles" and (len(levels) == count or any(self.given[at] for at in places)):
                continue
            choices = [self._all_as(places[:at] + places[at + 1 :], "none") for at in range(2)]
            choices += [self._all_as(places, use)] if use == "doubles" else []
            raise question(worded("two_columns", row=self.row, name=use), use, choices)

    def _all_as(self, places: Sequence[int], use: str) -> Choice:
        return Choice(tuple(("columns", f"{self.names_in_options[at]}={use}") for at in places[:9]))


@lru_cache(maxsize=256)  # the objects of a file have the same few
def header_of_keys(keys: tuple[str, ...], guidance: Guidance) -> Header:
    return Header("", keys, guidance)


def has_known_words(headings: Sequence[str]) -> bool:
    """Whether one names a side, or a key that is no seat."""
    return any(map(is_side, headings)) or bool({*key_names(headings)} & KEYS - {*SEAT_KEYS})


def listed(names: Sequence[str]) -> str:
    return ", ".join(spelt(quoted(name)) for name in names[:30])


def evident_header(cuts: Mapping[str, Sequence[str]], guidance: Guidance) -> Header | None:
    headers = [Header(delimiter, tuple(cells), guidance) for delimiter, cells in cuts.items()]
    best = max(headers, key=lambda header: (header.is_evident, header.known), default=None)
    return best if best and best.is_evident else None


def header_by_shape(
    rows: Sequence[Mapping[str, Sequence[str]]], guidance: Guidance
) -> tuple[int, Header] | None:
    """Where no word tells: the widest row of words that has figures under it, and its place.

    Rows of figures with no such row above them get an empty header, at place -1.
    """

    def figures(cells: Sequence[str]) -> int:
        cards = sum(len(cell) > SHORTEST_PLAY or has_hands(cell.strip()) for cell in cells)
        return 2 * cards + sum(bool(_FIGURE.fullmatch(cell.strip())) for cell in cells)

    def heads_rows(header: Header, place: int) -> bool:
        if len(rows) == 1:  # a sheet that is yet to be filled in
            return header.known > 0 and header.width > 2
        return any(figures(row.get(header.delimiter, ())) for row in rows[place + 1 : place + 3])

    found = [
        (header.width, -place, header)
        for place, cuts in enumerate(rows)
        for delimiter, cells in cuts.items()
        if (header := Header(delimiter, tuple(cells), guidance)).width + bool(header.known) > 1
        and len(cells) > 1
        and not figures(cells)
        and heads_rows(header, place)
    ]
    if found:
        _, place, header = max(found, key=lambda each: each[:2])
        return -place, header
    for delimiter, cells in rows[0].items() if rows else ():
        if figures(cells) > 1 < len(cells):
            return -1, Header(delimiter, ("",) * len(cells), guidance)
    return None
