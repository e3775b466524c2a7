"""A table as a secretary keeps it: which of its rows may be deals."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import dropwhile
from operator import or_
from typing import NamedTuple

from ..errors import InputError, NotationError
from ..files.cells import (
    ERROR_CELL,
    NOTHING,
    OF_A_DEAL,
    WORDS,
    Holds,
    is_side,
    is_sweep,
    is_trump,
    kind_of,
    mentions,
    number_in,
    pair_in,
    side_in,
)
from ..files.columns import Column, columns_of
from ..files.headers import listed
from ..files.record import TableRow
from ..game.rules import Rules
from .players import Players

MOST_COLUMNS = 100
_LONGEST_LABEL = 30  # characters
_LONGEST_FIGURE = 8


class Kind(StrEnum):
    """Of a row. The person can give the first five."""

    DEAL = "deal"
    ALL_TRICKS = "all_tricks"  # a deal in which one side took them
    START = "start"  # the score that was brought forward
    MATCH = "match"  # a line between two matches
    NONE = "none"
    REMARK = "remark"
    SUM = "sum"  # which must agree with the rows above it
    LOOSE = "loose"  # figures without a deal's number or trump: a sum, or else a deal
    LABELLED = "labelled"  # figures after words that we do not know: a sum, or else a question
    TITLE = "title"  # it speaks of a match, and may begin one
    FORMULA = "formula"  # it may be what formulas make of a deal that was never played


DEALS = (Kind.DEAL, Kind.ALL_TRICKS, Kind.LOOSE, Kind.FORMULA)


class SheetRow(NamedTuple):
    number: int
    cells: Sequence[str]
    kind: Kind = Kind.DEAL
    is_told: bool = False  # by the person, who thereby vouches for it
    error: InputError | None = None  # that kept it from being cut into cells

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


class SheetTable:
    """The columns and the rows under one header, as far as they are plain without scoring."""

    def __init__(self, lines: Sequence[TableRow], rules: Rules, players: Players) -> None:
        header = lines[0].header
        if header.width > MOST_COLUMNS:
            raise NotationError.of("too_many_columns", "file", most=MOST_COLUMNS)
        self.rules, self.players = rules, players
        # Remarks may stand beyond the last heading. A figure there has slipped out of its column.
        width = len(header.written)
        remarked = [
            each for each in lines if {kind_of(it, rules) for it in each.cells[width:]} <= WORDS
        ]
        widest = max([width, *(len(each.padded().cells) for each in remarked)])
        written = (*header.written, *[""] * (widest - width))[: 2 * MOST_COLUMNS]
        self.header, whole = replace(header, written=written), {each.row for each in remarked}
        lines = [each for each in lines if not (each.is_total and each.row in header.guidance.rows)]
        rows = [self._row(each, each.row in whole) for each in lines if not each.is_total]
        self.columns = self._columns([row for row in rows if self._may_be_a_deal(row)])
        rows = [
            row if row.is_told or row.error else row._replace(kind=self._kind(row)) for row in rows
        ]
        self.rows = self._without_unplayed(rows)
        self.columns = self._columns(self.deals)
        totals = [each for each in dropwhile(lambda each: each.is_total, lines) if each.is_total]
        self.totals = {each.row for each in totals}
        self.rows += [self._row(each, True)._replace(kind=Kind.SUM) for each in totals]
        self.rows.sort(key=lambda row: row.number)

    def _row(self, line: TableRow, is_whole: bool) -> SheetRow:
        width, said = len(self.header.written), self.header.guidance.rows.get(line.row, "shown")
        cells, is_told = [*line.cells, *[""] * width][:width], said != "shown"
        error = line.error if line.fault or not is_whole else None
        return SheetRow(line.row, cells, Kind(said) if is_told else Kind.DEAL, is_told, error)

    def _may_be_a_deal(self, row: SheetRow) -> bool:
        if row.is_told or row.error:
            return row.kind in DEALS and not row.error
        return any(
            kind_of(cell, self.rules) in OF_A_DEAL
            or ERROR_CELL.fullmatch(cell)
            or (len(cell) == 1 and is_trump(cell, self.rules))
            or (len(cell) > 2 * _LONGEST_LABEL and sum(map(bool, row.cells)) > 1)
            for cell in row.cells
            if cell
        )

    def _columns(self, rows: Sequence[SheetRow]) -> list[Column]:
        def side_of(heading: str) -> str | None:
            return side_in(heading) or self.players.side_in_heading(heading)

        return columns_of(self.header, [row.cells for row in rows], self.rules, side_of)

    @property
    def deals(self) -> list[SheetRow]:
        return [row for row in self.rows if row.kind in DEALS]

    @property
    def headings(self) -> str:
        return listed([column.heading for column in self.columns])

    @property
    def lists_deals(self) -> bool:
        """Whether it has hands and no results, and so each row stands alone."""
        has_results = any(each.is_headed_as_figures for each in self.figure_columns)
        return any(map(self.column, ("deal", "hand", "north"))) and not has_results

    @property
    def has_deals_in_columns(self) -> bool:
        """Then each side has one row, with its name in front and figures behind."""
        sides = [row for row in self.rows if is_side(row.cells[0])]
        figures = (sum(number_in(cell) is not None for cell in row.cells) for row in sides)
        is_told = any(self.header.given) or any(each.is_headed_as_figures for each in self.columns)
        return (
            sorted(side_in(row.cells[0]) or "" for row in sides) == ["ew", "ns"]
            and not is_told
            and min(figures) > 0
        )

    def column(self, use: str) -> Column | None:
        return next((each for each in self.columns if each.uses[:1] == (use,)), None)

    def cell(self, row: SheetRow, use: str) -> str:
        column = self.column(use)
        return row.cells[column.place] if column else ""

    @property
    def figure_columns(self) -> list[Column]:
        kinds = ("points", "score", "total", "left")
        return [
            column
            for column in self.columns
            if (column.has_figures and not column.uses) or (column.given or "").startswith(kinds)
        ]

    def _kind(self, row: SheetRow) -> Kind:
        figures = [row.cells[column.place] for column in self.figure_columns]
        numbers = [number for cell in figures for number in pair_in(cell) or [number_in(cell)]]
        has_figures = any(map(_looks_like_a_figure, figures))
        label = " ".join(cell for cell in row.cells if self._is_label(cell))
        if is_trump(self.cell(row, "trump"), self.rules) or self._has_cards(row):
            return Kind.DEAL
        if has_figures and mentions(label, "forward"):
            return Kind.START
        has_number = number_in(self.cell(row, "id")) is not None
        is_opening = len(numbers) > 1 and {*numbers} == {self.rules.target}
        if is_opening or (self.cell(row, "id") == "0" and has_figures):
            return Kind.START
        if has_number:
            return Kind.DEAL
        if not has_figures:
            return self._kind_of_words(row, figures)
        if mentions(label, "summary") or mentions(label, "winner"):
            return Kind.REMARK
        is_numbered = any(each.uses[:1] == ("id",) and each.has_figures for each in self.columns)
        if not (is_numbered or self.column("trump") or self.column("turned")):
            return Kind.DEAL
        if is_numbered and len(numbers) > 1 and {*numbers} == {0}:
            return Kind.START
        keys = ("id", "trump") if is_numbered else ("trump",)
        has_words = any(self._is_label(self.cell(row, key)) for key in keys)
        return Kind.LABELLED if has_words else Kind.LOOSE

    def _has_cards(self, row: SheetRow) -> bool:
        cells = (self.cell(row, use) for use in ("play", "turned", "deal", "north"))
        kinds = (Holds.CARDS, Holds.PLAY, Holds.HANDS)
        return any(kind_of(cell, self.rules) in kinds or len(cell) > 60 for cell in cells)

    def _is_label(self, cell: str) -> bool:
        kinds = (Holds.NAMES, Holds.REMARKS)
        return bool(re.search(r"[^\W\d]{3}", cell)) and kind_of(cell, self.rules) in kinds

    def _kind_of_words(self, row: SheetRow, figures: Sequence[str]) -> Kind:
        words = [cell for cell in figures if cell not in NOTHING]
        if len(words) > 1:
            return Kind.LABELLED  # other teams' names, it may be
        if len(figures) > 1 and all(figures) and not words:
            return Kind.DEAL  # dashes, for a tie
        is_title = len(row.text) <= _LONGEST_LABEL and mentions(row.text, "match")
        return Kind.TITLE if is_title and not mentions(row.text, "counts_double") else Kind.REMARK

    def _without_unplayed(self, rows: list[SheetRow]) -> list[SheetRow]:
        """Rows that were numbered in advance, with what their formulas make of no points."""
        deals = [row for row in rows if row.kind in DEALS]
        places = [column.place for column in self.figure_columns]
        waiting: list[SheetRow] = []
        while deals and self._may_be_unplayed(deals[-1], deals[:-1][-1:], places):
            waiting.append(deals.pop())
        whole = [place for place in places if all(row.cells[place] for row in deals)]
        has_trumps = any(self.cell(row, "trump") for row in deals)
        kinds = {}
        for row in waiting:
            numbers = [number_in(row.cells[place]) for place in places]
            is_lacking = bool(deals) and not all(row.cells[place] for place in whole)
            signs = has_trumps + (len(waiting) > 1)
            if not any(numbers) or is_lacking or signs == 2:
                kinds[row.number] = Kind.NONE
            elif signs and self.rules.total_points in numbers:
                kinds[row.number] = Kind.FORMULA
        return [row._replace(kind=kinds.get(row.number, row.kind)) for row in rows]

    def _may_be_unplayed(
        self, row: SheetRow, above: Sequence[SheetRow], places: Sequence[int]
    ) -> bool:
        """It has no trump, and all the points against none, or nothing that is new."""
        if row.is_told or row.error or self.cell(row, "trump") or self._has_cards(row):
            return False
        cells = [row.cells[place] for place in places]
        is_empty = [cell in ("", "0") for cell in cells]
        if not any(cells) or (any(is_empty) and str(self.rules.total_points) in cells):
            return True
        if len(places) <= 2:
            return len(places) == 2 and all(is_empty)
        is_repeated = [bool(above) and above[0].cells[at] == row.cells[at] for at in places]
        return any(is_empty) and all(map(or_, is_empty, is_repeated))


def _looks_like_a_figure(cell: str) -> bool:
    is_short = len(cell) <= _LONGEST_FIGURE and re.search(r"\d", cell)
    if number_in(cell) is not None or pair_in(cell) or is_sweep(cell) or ERROR_CELL.fullmatch(cell):
        return True
    return bool(is_short) and not re.search(r"[^\W\d]{3}", cell)
