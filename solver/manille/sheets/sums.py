"""Checking a sheet's own sums against its rows."""

from collections import Counter
from collections.abc import Sequence

from ..deals.match.sheet import SheetLine
from ..files.cells import NOTHING, number_in, pair_in
from ..game.cards import Sides
from .readings import Reading
from .sheet_table import SheetRow


class Sums:
    """What a row of sums may have under each column of figures."""

    def __init__(self, reading: Reading, target: int) -> None:
        self._figures, self._target = reading.figures, target
        # By column, and by place in a cell with two: from the top, in this match, since a sum.
        self._spans: list[Counter[tuple[int, int]]] = [Counter(), Counter(), Counter()]

    def _numbers(self, row: SheetRow, is_summed: bool = False) -> dict[tuple[int, int], int]:
        return {
            (column.place, at): number
            for figures in self._figures
            if not is_summed or figures.kind in ("points", "score")
            for column in figures.columns
            if (cell := row.cells[column.place]) not in NOTHING
            for at, number in enumerate(pair_in(cell) or [number_in(cell)])
            if number is not None
        }

    def add(self, row: SheetRow, is_new: bool) -> None:
        if is_new:
            self._spans[1].clear()
        for span in self._spans:
            span.update(self._numbers(row, is_summed=True))

    def close(self) -> None:
        self._spans[2].clear()

    def agree_with(self, row: SheetRow, lines: Sequence[SheetLine]) -> bool:
        """Each number must be its column's sum, or a side's total."""
        total = lines[-1].total if lines else Sides(0, 0)
        results = {*total, total.ns - total.ew, total.ew - total.ns}
        results |= {max(self._target - each, 0) for each in total}
        numbers = self._numbers(row).items()
        return all(
            number in results or any(number == span[key] for span in self._spans)
            for key, number in numbers
        )
