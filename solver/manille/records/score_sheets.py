"""A table as a club's secretary keeps it, turned into a record for each deal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ..errors import AmbiguousError, DealError, InputError, NotationError
from ..game.cards import Seat, Sides
from ..game.rules import Rules
from ..messages import Message, worded
from ..notation.lexicon import as_word, meanings, words_for
from .columns import (
    NOTHING,
    Column,
    is_seat,
    is_trump,
    is_yes_or_no,
    multiplier_in,
    number_in,
    pair_in,
    side_in,
    tell_columns,
)
from .figures import FigureFinder, Two, gains
from .headers import Header, listed
from .keys import KEYS
from .record import Record, table_row_of
from .table_records import ERROR_CELL, error_in_cell

MOST_COLUMNS = 100


class Table:
    """The rows under one header. `records` may have `score` and `new_match` among their options."""

    def __init__(
        self, header: Header, records: Sequence[Record], rules: Rules, start: Sides, dealer: Seat
    ) -> None:
        if header.width > MOST_COLUMNS:
            raise NotationError.of("too_many_columns", "file", most=MOST_COLUMNS)
        self._rules, self._dealer = rules, dealer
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
        self._players = tell_columns(self.columns, rules)
        self._by_use = {column.use: column for column in reversed(self.columns)}
        for row, cells in rows.items():
            if row not in self._rows or self._is_remark(cells):
                self._pass_over(row, cells, "remark_passed_over")
        self._drop_bare_sums()
        self.columns = [each.of_rows([*self._rows.values()]) for each in self.columns]
        self._figures = FigureFinder(self.columns, [*self._rows.values()], rules, start)
        if self._rows and not self._figures.found and "play" not in self._by_use:
            raise AmbiguousError.of("sheet_not_read", "columns", headings=listed(names))
        self._by_use = {column.use: column for column in reversed(self.columns)}
        broken = [each for each in records if not table_row_of(each)]
        self.records = sorted([*self._records(start), *broken], key=lambda record: record.row)
        self._warn_of_doubts()

    def _is_second_heading(self, cells: list[str]) -> bool:
        return sum(map(bool, cells)) > 1 and not self._has_a_deal(cells)

    def _has_a_deal(self, cells: list[str]) -> bool:
        return any(
            number_in(cell) is not None
            or pair_in(cell)
            or len(cell) > 90
            or ERROR_CELL.fullmatch(cell)
            or (is_trump(cell, self._rules) and not is_seat(cell) and not side_in(cell))
            or (len(cell) == 1 and is_trump(cell, self._rules))
            for cell in cells
            if cell
        )

    def _cell(self, cells: list[str], use: str) -> str:
        return cells[self._by_use[use].place] if use in self._by_use else ""

    def _is_remark(self, cells: list[str]) -> bool:
        """It has words where the deals have their number, or their trump."""
        name, trump = self._cell(cells, "id"), self._cell(cells, "trump")
        if number_in(name) is not None or self._cell(cells, "play") or is_trump(trump, self._rules):
            return False
        if "id" in self._by_use and self._by_use["id"].is_numeric:
            return bool(name) or len(trump) > 15
        return len(trump) > 15 or (sum(map(bool, cells)) == 1 and len("".join(cells)) > 90)

    def _pass_over(self, row: int, cells: list[str], why: str) -> None:
        self._rows.pop(row, None)
        self.warnings.append(worded(why, row=row, given=" ".join(filter(None, cells))))

    def _drop_bare_sums(self) -> None:
        """A row with no number or trump, whose figure is the sum of those above it."""
        sums: list[int] = [0] * len(self.columns)
        marks = [use for use in ("id", "trump", "turned") if use in self._by_use]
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

    def _records(self, start: Sides) -> list[Record]:
        finder, rows = self._figures, self._rows
        values = {
            kind: [figures.in_row(cells, finder.sides) for cells in rows.values()]
            for kind, figures in finder.found.items()
        }
        if "total" in values and "score" not in values:
            added = zip(
                gains(values["total"], start, self._rules.target), values["total"], strict=True
            )
            values["score"] = [gain if total != (None, None) else total for gain, total in added]
        seats = self._by_use.keys() & {"dealer", "leader"}
        self._has_names = {key: not self._by_use[key].mostly(is_seat) for key in seats}
        records, before = [], [""] * len(self.columns)
        for place, (row, cells) in enumerate(rows.items()):
            options: dict[str, object] = {
                column.use: cell
                for column, cell in zip(self.columns, cells, strict=True)
                if column.use in KEYS - {"points"} and cell not in NOTHING
            }
            try:
                self._refuse_unread_cells(row, cells)
                options |= self._result(
                    cells,
                    *(
                        values[kind][place] if kind in values else (None, None)
                        for kind in ("points", "score")
                    ),
                )
                options |= self._doubles(cells) | self._seats(options, place)
                records.append(
                    Record(
                        row, options | ({"new_match": True} if self._is_new(before, cells) else {})
                    )
                )
            except InputError as error:
                records.append(Record(row, options, error))
            before = [cell or earlier for cell, earlier in zip(cells, before, strict=True)]
        while records and not records[-1].error and self._is_unplayed(records[-1]):
            records.pop()  # rows that were numbered in advance
        return records

    def _is_unplayed(self, record: Record) -> bool:
        """Formulas may have filled in what a blank deal comes to."""
        options = record.options
        is_blank = "points" not in options or (
            options["points"] == 0
            and "score" not in options
            and self._cell(self._rows[record.row], "points") == ""
        )
        is_blank = is_blank and not any(options.get("score", ()))
        return is_blank and not options.keys() & {"trump", "turned", "play"}

    def _refuse_unread_cells(self, row: int, cells: list[str]) -> None:
        figures = {each for found in self._figures.found.values() for each in found.columns}
        for column, cell in zip(self.columns, cells, strict=True):
            if column.use not in ("", "none", "id") and ERROR_CELL.fullmatch(cell):
                raise error_in_cell(row, column.place, cell)
            is_read = cell in NOTHING or number_in(cell) is not None or pair_in(cell)
            if column in figures and (not is_read or (pair_in(cell) and column.is_numeric)):
                raise NotationError.of("not_a_number", "points", name=column.heading, given=cell)

    def _result(self, cells: list[str], points: Two, score: Two) -> dict[str, object]:
        found: dict[str, object] = {}
        (ns, ew), total = points, self._rules.total_points
        if ns is not None and ew is not None and ns + ew != total and (ns or ew):
            raise DealError.of("points_do_not_add_up", "points", ns=ns, ew=ew, total=total)
        if points not in ((None, None), (0, 0)):
            found["points"] = total - (ew or 0) if ns is None else ns
        figures = self._figures.found
        has_dashes = "score" in figures and all(
            cells[each.place] for each in figures["score"].columns
        )
        if score != (None, None) or has_dashes:
            found["score"] = Sides(score[0] or 0, score[1] or 0)
        winner = self._figures.sides.get(as_word(self._cell(cells, "winner")[:200], "record"))
        if (
            winner
            and isinstance(taken := found.get("points"), int)
            and (2 * taken - total) * (1 if winner == "ns" else -1) < 0
        ):
            raise DealError.of("winner_has_fewer", "points", given=self._cell(cells, "winner"))
        return found

    def _doubles(self, cells: list[str]) -> dict[str, object]:
        """A multiplier gives their number, and a side or a player's name stands for one."""
        cell = self._cell(cells, "doubles")
        written = self._cell(cells, "multiplier")
        multiplier = multiplier_in(cell) or multiplier_in(written) or number_in(written)
        if multiplier is None:
            word = as_word(cell[:200], "doubles")
            is_name = len(word) > 1 and (
                word in self._players or word in meanings("sides") or word in meanings("seats")
            )
            return {"doubles": 1} if is_name else {}
        steps, trump = (1, *self._rules.double_multipliers), self._cell(cells, "trump")
        if multiplier not in steps or (
            multiplier > 1
            and not multiplier_in(cell)
            and as_word(trump[:40], "trump") in words_for("no_trump")
        ):
            raise AmbiguousError.of("multiplier_unclear", "doubles", given=cell or written)
        return {"doubles": steps.index(multiplier)}

    def _seats(self, options: dict[str, object], place: int) -> dict[str, object]:
        """A name that stands under no seat has that of the first deal in which it comes."""
        found: dict[str, object] = {}
        for key, turn in (("dealer", 0), ("leader", 1)):
            if key in options and self._has_names[key]:
                name = as_word(str(options[key])[:200], key)
                found[key] = self._players.setdefault(name, self._dealer.after(place + turn))
        return found

    def _is_new(self, before: list[str], cells: list[str]) -> bool:
        match, earlier = self._cell(cells, "match"), self._cell(before, "match")
        number, last = number_in(self._cell(cells, "id")), number_in(self._cell(before, "id"))
        return bool(match and earlier and match != earlier) or (number == 1 and (last or 0) > 1)

    def _warn_of_doubts(self) -> None:
        self.warnings += self._figures.doubts
        if self._rules.double_multipliers and not {"doubles", "multiplier"} & self._by_use.keys():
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
