"""A table that was typed with spaces between its columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .cells import number_in
from .headers import has_known_words
from .text import Line

_CELL = re.compile(r"\S+(?: \S+)*")
_WORD = re.compile(r"\S+")


def header_place(lines: Sequence[Line]) -> int | None:
    """The widest line of headings that has a row of numbers under it."""
    found = [
        (len(_headings(text)), -place)
        for place, ((_, text), (_, below)) in enumerate(pairwise(lines))
        if not re.search(r"\d", text)
        and has_known_words(text.split()[:100])
        and _is_row(below, _headings(text))
    ]
    return -max(found)[1] if found else None


def _headings(header: str) -> list[re.Match[str]]:
    return [*(_CELL if "  " in header.strip() else _WORD).finditer(header)]


def _is_row(text: str, headings: list[re.Match[str]]) -> bool:
    cells = _cells(text, headings) if 1 < len(headings) <= 100 else []
    return len(cells) == len(headings) and any(number_in(cell) is not None for cell in cells)


def _cells(text: str, headings: list[re.Match[str]]) -> list[str]:
    """With a cell left empty, the others must each stand under their own heading."""
    for pattern in (_CELL, _WORD):
        if len(cells := pattern.findall(text)) == len(headings):
            return cells
    cells = [""] * len(headings)
    for cell in _CELL.finditer(text):
        under = [
            place
            for place, heading in enumerate(headings)
            if cell.start() < heading.end() and heading.start() < cell.end()
        ]
        if len(under) != 1 or cells[under[0]] or "  " not in text:
            return [text.strip()]
        cells[under[0]] = cell[0]
    return cells


def with_tabs(header: str, lines: Iterator[Line]) -> tuple[list[str], Iterator[Line]]:
    """A line that does not fit the columns comes whole, in the first."""
    headings = _headings(header)
    rows = ((row, "\t".join(_cells(text, headings))) for row, text in lines)
    return [heading[0] for heading in headings], rows
