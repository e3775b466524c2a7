"""One row of a score sheet as a deal's options, once it is known what each column is."""

from collections.abc import Sequence

from ..errors import AmbiguousError, DealError, InputError, NotationError
from ..files.keys import KEYS
from ..files.record import Record
from ..files.table_records import ERROR_CELL, error_in_cell
from ..game.cards import Seat, Sides
from ..game.rules import Rules
from ..notation.lexicon import as_word, meanings, words_for
from .columns import NOTHING, Column, cell_under, is_seat, multiplier_in, number_in, pair_in
from .score_columns import BLANK, FigureFinder, Two


class RowReader:
    """Reads the rows in their order. Beside a record's keys it gives `score` and `new_match`."""

    def __init__(
        self,
        columns: Sequence[Column],
        figures: FigureFinder,
        players: dict[str, Seat],
        rules: Rules,
        dealer: Seat,
    ) -> None:
        self._columns, self._figures, self._players = columns, figures, players
        self._rules, self._dealer = rules, dealer
        self._above = [""] * len(columns)  # the last cell that was filled in each column
        by_use = {column.use: column for column in reversed(columns)}
        self._keys_with_names = [
            key for key in ("dealer", "leader") if key in by_use and not by_use[key].mostly(is_seat)
        ]

    def record(self, row: int, cells: list[str], points: Two, score: Two) -> Record:
        options: dict[str, object] = {
            column.use: cell
            for column, cell in zip(self._columns, cells, strict=True)
            if column.use in KEYS and column.use != "points" and cell not in NOTHING
        }
        try:
            self._refuse_unread_cells(row, cells)
            options |= self._result(cells, points, score)
            options |= self._doubles(cells) | self._seats(options)
            if self._begins_a_match(cells):
                options["new_match"] = True
        except InputError as error:
            return Record(row, options, error)
        else:
            return Record(row, options)
        finally:
            self._above = [new or old for new, old in zip(cells, self._above, strict=True)]
            self._dealer = self._dealer.after(1)

    def _cell(self, cells: Sequence[str], use: str) -> str:
        return cell_under(self._columns, use, cells)

    def _refuse_unread_cells(self, row: int, cells: list[str]) -> None:
        figures = {each for found in self._figures.found.values() for each in found.columns}
        for column, cell in zip(self._columns, cells, strict=True):
            if column.use not in ("", "none", "id") and ERROR_CELL.fullmatch(cell):
                raise error_in_cell(row, column.place, cell)
            is_read = cell in NOTHING or number_in(cell) is not None or pair_in(cell)
            if column in figures and (not is_read or (pair_in(cell) and column.is_numeric)):
                raise NotationError.of("not_a_number", "points", name=column.heading, given=cell)

    def _result(self, cells: list[str], points: Two, score: Two) -> dict[str, object]:
        found: dict[str, object] = {}
        if points not in (BLANK, (0, 0)):
            found["points"] = self._points_of_ns(points, self._cell(cells, "winner"))
        scores = self._figures.found.get("score")
        has_dashes = scores and all(cells[each.place] for each in scores.columns)
        if score != BLANK or has_dashes:
            found["score"] = Sides(score[0] or 0, score[1] or 0)
        return found

    def _points_of_ns(self, points: Two, winner: str) -> int:
        (ns, ew), total = points, self._rules.total_points
        if ns is None:
            ns = total - (ew or 0)
        elif ew is not None and ns + ew != total:
            raise DealError.of("points_do_not_add_up", "points", ns=ns, ew=ew, total=total)
        side = self._figures.side_called(winner)
        if (side == "ns" and 2 * ns < total) or (side == "ew" and 2 * ns > total):
            raise DealError.of("winner_has_fewer", "points", given=winner)
        return ns

    def _doubles(self, cells: list[str]) -> dict[str, object]:
        """A multiplier gives their number, and a side or a player's name stands for one."""
        cell, written = self._cell(cells, "doubles"), self._cell(cells, "multiplier")
        multiplier = multiplier_in(cell) or multiplier_in(written) or number_in(written)
        if multiplier is None:
            word = as_word(cell[:200], "doubles")
            is_name = word in self._players or word in meanings("sides") | meanings("seats")
            return {"doubles": 1} if is_name and len(word) > 1 else {}
        steps = (1, *self._rules.double_multipliers)
        is_no_trump = as_word(self._cell(cells, "trump")[:40], "trump") in words_for("no_trump")
        may_include_no_trump = is_no_trump and multiplier > 1 and not multiplier_in(cell)
        if multiplier not in steps or may_include_no_trump:
            raise AmbiguousError.of("multiplier_unclear", "doubles", given=cell or written)
        return {"doubles": steps.index(multiplier)}

    def _seats(self, options: dict[str, object]) -> dict[str, object]:
        """A name that stands under no seat has that of the first deal in which it comes."""
        due = {"dealer": self._dealer, "leader": self._dealer.after(1)}
        return {
            key: self._players.setdefault(as_word(str(options[key])[:200], key), due[key])
            for key in self._keys_with_names
            if key in options
        }

    def _begins_a_match(self, cells: list[str]) -> bool:
        match, earlier = (self._cell(each, "match") for each in (cells, self._above))
        number, last = (number_in(self._cell(each, "id")) for each in (cells, self._above))
        return bool(match and earlier and match != earlier) or (number == 1 and (last or 0) > 1)
