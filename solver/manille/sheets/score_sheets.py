"""A table as a club's secretary keeps it: which of its rows are deals, and which remarks."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ..errors import AmbiguousError, NotationError
from ..files.headers import SHORTEST_PLAY, Header, listed
from ..files.record import Record, table_row_of
from ..files.table_records import ERROR_CELL
from ..game.cards import Seat, Sides
from ..game.rules import Rules
from ..messages import Message, worded
from .columns import (
    Column,
    cell_under,
    is_seat,
    is_trump,
    is_yes_or_no,
    number_in,
    pair_in,
    side_in,
    tell_columns,
)
from .score_columns import FigureFinder
from .sheet_rows import RowReader

MOST_COLUMNS = 100
_LONGEST_TRUMP = 15  # characters


class SheetTable:
    """The rows under one header, with a record for each deal."""

    def __init__(
        self, header: Header, records: Sequence[Record], rules: Rules, start: Sides, dealer: Seat
    ) -> None:
        if header.width > MOST_COLUMNS:
            raise NotationError.of("too_many_columns", "file", most=MOST_COLUMNS)
        self._rules = rules
        self.warnings: list[Message] = []
        names = header.names[: 2 * MOST_COLUMNS]
        rows = {each.row: _cells_of(each, len(names)) for each in records if table_row_of(each)}
        if len(rows) > 1 and self._is_second_heading(rows[min(rows)]):
            names = _with_second_headings(header.written, rows.pop(min(rows)))
        self._rows = {row: cells for row, cells in rows.items() if self._has_a_deal(cells)}
        self.columns = [
            Column(name, place, [cells[place] for cells in self._rows.values()], use, bool(given))
            for place, (name, use, given) in enumerate(
                zip(names, header.uses, header.given, strict=False)
            )
        ]
        players = tell_columns(self.columns, rules)
        for row, cells in rows.items():
            if row not in self._rows or self._is_remark(cells):
                self._pass_over(row, cells, "remark_passed_over")
        self._drop_bare_sums()
        self.columns = [each.of_rows([*self._rows.values()]) for each in self.columns]
        self._figures = FigureFinder(self.columns, [*self._rows.values()], rules, start)
        if self._rows and not self._figures.found and "play" not in self._uses:
            raise AmbiguousError.of("sheet_not_read", "columns", headings=listed(names))
        broken = [each for each in records if not table_row_of(each)]
        reader = RowReader(self.columns, self._figures, players, rules, dealer)
        self.records = sorted([*self._records(reader), *broken], key=lambda record: record.row)
        self._warn_of_doubts()

    @property
    def _uses(self) -> set[str]:
        return {column.use for column in self.columns}

    def _is_second_heading(self, cells: list[str]) -> bool:
        return sum(map(bool, cells)) > 1 and not self._has_a_deal(cells)

    def _has_a_deal(self, cells: list[str]) -> bool:
        return any(
            number_in(cell) is not None
            or pair_in(cell)
            or len(cell) > SHORTEST_PLAY
            or ERROR_CELL.fullmatch(cell)
            or (is_trump(cell, self._rules) and not is_seat(cell) and not side_in(cell))
            or (len(cell) == 1 and is_trump(cell, self._rules))
            for cell in cells
            if cell
        )

    def _cell(self, cells: list[str], use: str) -> str:
        return cell_under(self.columns, use, cells)

    def _is_remark(self, cells: list[str]) -> bool:
        """It has words where the deals have their number, or their trump."""
        name, trump = self._cell(cells, "id"), self._cell(cells, "trump")
        if number_in(name) is not None or self._cell(cells, "play") or is_trump(trump, self._rules):
            return False
        if any(each.use == "id" and each.is_numeric for each in self.columns):
            return bool(name) or len(trump) > _LONGEST_TRUMP
        return len(trump) > _LONGEST_TRUMP or (
            sum(map(bool, cells)) == 1 and len("".join(cells)) > SHORTEST_PLAY
        )

    def _pass_over(self, row: int, cells: list[str], why: str) -> None:
        self._rows.pop(row, None)
        self.warnings.append(worded(why, row=row, given=" ".join(filter(None, cells))))

    def _drop_bare_sums(self) -> None:
        """A row with no number or trump, whose figure is the sum of those above it."""
        sums: list[int] = [0] * len(self.columns)
        marks = [use for use in ("id", "trump", "turned") if use in self._uses]
        count = 0
        for row, cells in [*self._rows.items()]:
            numbers = [number_in(cell) or 0 for cell in cells]
            is_sum = count > 1 and any(
                0 < one == other for one, other in zip(numbers, sums, strict=True)
            )
            if is_sum and marks and not any(self._cell(cells, use) for use in marks):
                self._pass_over(row, cells, "total_passed_over")
                sums, count = [0] * len(sums), 0
                continue
            if is_sum and not marks and numbers == sums and row == next(reversed(self._rows)):
                self.warnings.append(worded("may_be_a_sum", row=row))
            sums, count = [one + other for one, other in zip(sums, numbers, strict=True)], count + 1

    def _records(self, reader: RowReader) -> list[Record]:
        rows = zip(self._rows.items(), self._figures.by_row(), strict=True)
        records = [reader.record(row, cells, *figures) for (row, cells), figures in rows]
        while records and not records[-1].error and self._is_unplayed(records[-1]):
            records.pop()  # rows that were numbered in advance
        return records

    def _is_unplayed(self, record: Record) -> bool:
        """Formulas may have filled in what a blank deal comes to."""
        options = record.options
        if options.keys() & {"trump", "turned", "play"} or any(options.get("score", ())):
            return False
        is_computed = options.get("points") == 0 and "score" not in options
        return "points" not in options or (
            is_computed and not self._cell(self._rows[record.row], "points")
        )

    def _warn_of_doubts(self) -> None:
        self.warnings += self._figures.doubts
        if self._rules.double_multipliers and not {"doubles", "multiplier"} & self._uses:
            unused = (each for each in self.columns if not each.use and is_yes_or_no(each))
            self.warnings += [worded("may_be_doubles", given=each.heading) for each in unused]


def _cells_of(record: Record, width: int) -> list[str]:
    row = table_row_of(record)
    cells = row.cells[:width] if row else []
    return cells + [""] * (width - len(cells))


def _with_second_headings(first: Sequence[str], second: Sequence[str]) -> list[str]:
    """A heading that spans two columns is written over the left one."""
    names, above = [], ""
    for place, (one, other) in enumerate(zip(first, second, strict=False), 1):
        above = one.strip() or (above if other else "")
        names.append(" ".join(dict.fromkeys(f"{above} {other}".split())) or f"column {place}")
    return names


def tables_in(records: Sequence[Record]) -> Iterator[tuple[Header | None, list[Record]]]:
    """Runs of records by their header. A row that could not be cut into cells stays in its run."""
    header = None

    def header_of(record: Record) -> Header | None:
        nonlocal header
        if row := table_row_of(record):
            header = row.header
        return header

    return ((its, [*run]) for its, run in groupby(records, header_of))
