"""One row of a score sheet as a deal's options, under one reading of the columns."""

from typing import Any

from ..deals.match.sheet import Standing
from ..errors import DealError, NotationError
from ..files.cells import (
    ERROR_CELL,
    NOTHING,
    Holds,
    is_sweep,
    mentions,
    pair_in,
    tick_in,
    trump_and_double,
    word_of,
)
from ..files.columns import PLAIN_KEYS
from ..files.record import error_in_cell, players_in
from ..game.bidding import choosing_seat
from ..game.card_sets import set_of
from ..game.cards import Call, Sides
from ..game.rules import Chooser, points_in
from ..game.scoring import Outcome
from ..notation.hands import read_card
from ..notation.lexicon import words_for
from ..notation.options import SEAT_KEYS, read_flag
from ..notation.words import Vocabulary
from .doubles import DoublesReader, Raised, as_tick
from .figures import BLANK, Figures, Two
from .players import Players
from .readings import Reading
from .sheet_table import Kind, SheetRow, SheetTable

_AS_WRITTEN = PLAIN_KEYS - {"trump", "dealer", "leader", "all_tricks"} | {"id", "deal", *SEAT_KEYS}


class RowReader:
    """Beside a record's keys it gives the `score`, and the `total` that the row should lead to."""

    def __init__(self, table: SheetTable, reading: Reading, players: Players) -> None:
        self._rules, self._players = table.rules, players
        pairs = zip(table.columns, reading.uses, strict=True)
        self._used = [(column, use) for column, use in pairs if use not in ("", "none")]
        self._columns = {use: column for column, use in reversed(self._used)}
        self._figures = {each.kind: each for each in reading.figures}
        seats = {each.key: each.place for each in table.columns if each.uses == ("",)}
        self._seats = [seats[key] for key in SEAT_KEYS if key in seats]
        self.teller = self._columns.get("side") or self._columns.get("winner")
        self.doubles = DoublesReader(table, reading)
        trumps = self._columns.get("trump")
        marks_no_trump = bool(trumps and trumps.filled and all(map(_is_no_trump, trumps.filled)))
        # Then a deal with no trump written down was played in a suit.
        self.tells_no_trump = marks_no_trump or bool(
            self._columns.keys() & {"no_trump", "multiplier"}
        )

    def cell(self, row: SheetRow, use: str) -> str:
        column = self._columns.get(use)
        return (
            "" if column is None or row.cells[column.place] in NOTHING else row.cells[column.place]
        )

    def written(self, row: SheetRow) -> dict[str, Any]:
        """Those options that need no reckoning."""
        options: dict[str, Any] = {}
        for column, use in self._used:
            cell = row.cells[column.place]
            if use != "id" and ERROR_CELL.fullmatch(cell):
                raise error_in_cell(row.number, column.place, cell)
            options |= {use: cell} if use in _AS_WRITTEN and cell not in NOTHING else {}
        if len(self._seats) == 4 and (names := players_in([row.cells[at] for at in self._seats])):
            options["names"] = names
        if card := self.cell(row, "turned_in_score"):
            options["turned"] = card
        if trump := trump_and_double(self.cell(row, "trump"))[0]:
            options["trump"] = trump
        if self._is_ticked(row, "no_trump"):
            options["trump"] = Call.NO_TRUMP
        figures = [
            row.cells[column.place] for each in self._figures.values() for column in each.columns
        ]
        if row.kind is Kind.ALL_TRICKS or any(map(is_sweep, figures)):
            options["all_tricks"] = True
        elif "all_tricks" in self._columns or row.is_told or self.cell(row, "multiplier"):
            options["all_tricks"] = self._is_ticked(row, "all_tricks")
        return options

    def _is_ticked(self, row: SheetRow, use: str) -> bool:
        """Every trick may be marked by that word, or by the side that took them."""
        cell = self.cell(row, use)
        if not cell or (tick_in(cell) is None and (is_sweep(cell) or self._players.side_of(cell))):
            return bool(cell)
        return read_flag(as_tick(cell, self._columns[use]), use)

    def result(self, row: SheetRow, options: dict[str, Any], before: Standing) -> dict[str, Any]:
        """`options` are those that are `written`."""
        found: dict[str, Any] = {}
        side = self._side(row, before)
        if (points := self._points(row, side)) is not None:
            found["points"] = points
            side = "ns" if 2 * points >= self._rules.total_points else "ew"
        if total := self._total(row, side, before.total):
            found["total"] = total
            found["score"] = Sides(total.ns - before.total.ns, total.ew - before.total.ew)
        if score := self._score(row, side):
            found["score"] = score
            if "turned" in options and len(found) == 1 and not self._rules.double_multipliers:
                card, lang = options["turned"], options["lang"]
                found["points"] = self._points_beside_the_card(score, card, before, lang)
        is_no_trump = _is_no_trump(str(options.get("trump", "")))
        is_swept = bool(options.get("all_tricks"))
        if doubles := self.doubles.in_row(row, Raised(is_no_trump, before.ties, is_swept)):
            found["doubles"] = doubles
        if points is not None and "score" not in found and self.lacks_trump(options):
            stakes = before.bidding(trump=self._rules.pack.suits[0], doubles=doubles).stakes
            found["score"] = stakes.score(Outcome(points, is_swept))
        self._check_winner(row, found)
        return found

    def lacks_trump(self, options: dict[str, Any]) -> bool:
        return self._rules.no_trump and options.keys().isdisjoint(("trump", "turned", "play"))

    def side_named(self, row: SheetRow) -> str | None:
        """By the column of winners or of sides. A tick there is for its own side, or for N/S."""
        if self.teller is None:
            return None
        cell, own = row.cells[self.teller.place], self.teller.side or "ns"
        if self.teller.holds is Holds.TICKS or {*self.teller.numbers} == {0, 1}:
            return own if tick_in(cell) else _other(own)
        return None if is_nobody(cell) else self._players.side_of(cell)

    def _side(self, row: SheetRow, before: Standing) -> str | None:
        if (
            any(each.whose == "taker" for each in self._figures.values())
            and "side" not in self._columns
        ):
            return choosing_seat(self._rules, before.leader).side
        return self.side_named(row) if self.teller else "ns"

    def _two(self, row: SheetRow, figures: Figures, side: str | None) -> Two:
        for column in figures.columns:
            cell = row.cells[column.place]
            is_pair = pair_in(cell) and not figures.second and not figures.is_single
            if cell not in NOTHING and figures.number(cell) is None and not is_pair:
                raise NotationError.of("not_a_number", "points", name=column.heading, given=cell)
        two = figures.in_row(row.cells)
        if not figures.asks_whose:
            return figures.in_row(row.cells, figures.whose)
        is_level = two[0] in (None, 0, two[1]) or (figures.kind, 2 * (two[0] or 0)) == (
            "points",
            self._rules.total_points,
        )
        if not figures.is_single and "side" not in self._columns and figures.whose != "taker":
            is_turned = (
                "winner" in self._columns and side == "ew" and figures.kind in ("points", "score")
            )
            return two[::-1] if is_turned and (two[0] or 0) > (two[1] or 0) else two
        if side is None and not is_level:
            raise DealError.of("whose_figure", "points", given=row.cells[figures.first.place])
        return figures.in_row(row.cells, side or "ns")

    def _points(self, row: SheetRow, side: str | None) -> int | None:
        if (figures := self._figures.get("points")) is None:
            return None
        (ns, ew), total = self._two(row, figures, side), self._rules.total_points
        if (ns, ew) in (BLANK, (0, 0)):
            return None
        has_both = figures.second and ns is not None and ew is not None
        if (ns and ew and ns + ew != total) or (
            has_both and not _may_be_lone(figures, ns, ew, total)
        ):
            raise DealError.of("points_do_not_add_up", "points", ns=ns, ew=ew, total=total)
        return ns if ns or ew is None else total - ew

    def _score(self, row: SheetRow, side: str | None) -> Sides | None:
        if (figures := self._figures.get("score")) is None:
            return None
        is_signed = figures.first.is_signed and "points" in self._figures
        ns, ew = self._two(row, figures, "ns" if is_signed and not figures.whose else side)
        has_dashes = all(row.cells[column.place] for column in figures.columns)
        return Sides(ns or 0, ew or 0) if (ns, ew) != BLANK or has_dashes else None

    def _total(self, row: SheetRow, side: str | None, before: Sides) -> Sides | None:
        """A total that is left blank is as it was."""
        figures = self._figures.get("total") or self._figures.get("left")
        if figures is None or (two := self._two(row, figures, side)) == BLANK:
            return None
        ns, ew = self.as_totals(two)
        total = Sides(before.ns if ns is None else ns, before.ew if ew is None else ew)
        if total.ns < before.ns or total.ew < before.ew or (None in two and total == before):
            raise DealError.of("total_does_not_rise", "points", given=f"{total.ns}-{total.ew}")
        return total

    def as_totals(self, two: Two) -> Two:
        if "left" not in self._figures:
            return two
        ns, ew = (None if each is None else self._rules.target - each for each in two)
        return ns, ew

    def _points_beside_the_card(
        self, score: Sides, card: object, before: Standing, lang: str
    ) -> int:
        """Where a sheet has only scores. These may have the turned card in them, or not."""
        rules, dealer, written = self._rules, before.leader.after(-1), f"{score.ns}-{score.ew}"
        if "turned_in_score" in self._columns:
            turned = read_card(card, Vocabulary.of(rules.pack, lang, card), "turned")
            bonus = points_in(set_of([turned], rules.pack, "turned"), rules)
            score = score._replace(**{dealer.side: score.of(dealer) - bonus})
        if all(score) or min(score) < 0:
            raise DealError.of("score_impossible", "points", given=written)
        return rules.total_points // 2 + score.ns - score.ew

    def _check_winner(self, row: SheetRow, found: dict[str, Any]) -> None:
        side = self.side_named(row) if self.teller is self._columns.get("winner") else None
        if "points" in found:
            lead = 2 * found["points"] - self._rules.total_points
        else:
            score = found.get("score", Sides(0, 0))
            lead = 0 if self._rules.chooser is Chooser.TURNED else score.ns - score.ew
        if lead and side is None:
            self._learn_the_teams(self.cell(row, "winner"), "ns" if lead > 0 else "ew")
        if (side == "ns" and lead < 0) or (side == "ew" and lead > 0):
            raise DealError.of("winner_has_fewer", "points", given=self.cell(row, "winner"))

    def _learn_the_teams(self, winner: str, side: str) -> None:
        """Of two names beside one side's figures, the first to win shows which is which."""
        if is_nobody(winner) or any(each.second for each in self._figures.values()):
            return
        names = {word_of(each) for each in self._columns["winner"].distinct if not is_nobody(each)}
        if len(names) == 2:
            self._players.sides |= dict.fromkeys(names, _other(side)) | {word_of(winner): side}


def is_nobody(cell: str) -> bool:
    return cell in NOTHING or cell in ("0", "X", "x") or mentions(cell, "tie")


def _other(side: str) -> str:
    return "ew" if side == "ns" else "ns"


def _is_no_trump(cell: str) -> bool:
    return word_of(trump_and_double(cell)[0]) in words_for("no_trump")


def _may_be_lone(figures: Figures, ns: int | None, ew: int | None, total: int) -> bool:
    """A zero stands for a blank only beside the winner's points."""
    return bool(ns and ew) or 2 * (ns or ew or 0) >= total
