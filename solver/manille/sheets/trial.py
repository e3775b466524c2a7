"""Scoring a sheet under one reading. The rules of the game are its checksum."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..deals.match.scorekeeper import in_row
from ..deals.match.sheet import SheetLine, Standing
from ..errors import AmbiguousError, DealError, InputError
from ..files.cells import Holds, may_double, number_in, word_of
from ..files.record import Record
from ..game.cards import SEATS, Sides
from ..limits import Limits
from ..messages import Message, extended, worded
from ..notation.four_hands import read_deal, write_deal
from ..notation.options import SEAT_KEYS
from ..notation.words import Vocabulary
from .players import goes_to_the_right, mirrored
from .readings import Reading
from .row_reader import RowReader, is_nobody
from .sheet_table import DEALS, Kind, SheetRow, SheetTable
from .sums import Sums
from .tally import LONGEST_GAP, Tally

MOST_FAULTS = 5  # after which a reading is given up


class Doubt(NamedTuple):
    """What the sheet leaves unsaid, though this reading of it may be right."""

    message: Message
    rows: Sequence[Mapping[int, Kind]] = ()  # each is a way to settle it
    options: tuple[tuple[str, str], ...] = ()  # and so is this


class Before(NamedTuple):
    """What the tables above this one leave to it."""

    tally: Tally
    number: int | None = None  # of their last deal
    has_new_teams: bool = False


class Trial:
    def __init__(
        self, table: SheetTable, reading: Reading, before: Before, lang: str, limits: Limits
    ) -> None:
        self.reading, self.players = reading, table.players.copy()
        self.records: list[Record] = []
        self.start: Sides | None = None
        self.faults: dict[int, InputError] = {}  # by row
        self.doubts: list[Doubt] = []
        self.stranger: Message | None = None  # of a name whose side had to be guessed
        self.warnings: list[Message] = []
        self.number = before.number
        self.tally = before.tally.fork()
        self._table, self._lang, self._is_new = table, lang, before.has_new_teams
        self._lines_before = len(self.tally.keeper.lines)
        self._reader = RowReader(table, reading, self.players)
        self._matches: list[str] = []
        self._sums = Sums(reading, table.rules.target)
        rows = [self._as_read(row) for row in table.rows]
        rows = rows[::-1] if reading.is_upward else rows
        self._seats = self._seat_the_players([row for row in rows if row.kind in DEALS])
        for row in rows:
            limits.check()
            try:
                with in_row(row.number):
                    self._take(row)
            except InputError as error:
                self.faults[row.number] = error
                if len(self.faults) == MOST_FAULTS:
                    break

    @property
    def lines(self) -> list[SheetLine]:
        return self.tally.keeper.lines[self._lines_before :]

    @property
    def total(self) -> Sides:
        return self.tally.keeper.standing.total

    @property
    def result(self) -> tuple[object, ...]:
        """All that two readings must agree on. Who dealt matters only to a review."""
        scored = [(line.match, line.total) for line in self.lines if any(line.score or ())]
        return (self.total, *scored, *(each.position.leader for each in self.tally.played if each))

    def _as_read(self, row: SheetRow) -> SheetRow:
        kind = self.reading.rows.get(row.number)
        return row._replace(kind=kind, is_told=kind is not Kind.SUM) if kind else row

    def _seat_the_players(self, deals: Sequence[SheetRow]) -> dict[int, dict[str, Any]]:
        """By row: its dealer or its leader, as far as the sheet names them."""
        for each in self.reading.figures:
            if each.second:
                self.players.take_headings(each.first.heading, each.second.heading)
        for column in self._table.columns:
            if column.key in SEAT_KEYS and column.uses == ("",):
                names = map(word_of, column.distinct)
                self.players.seats |= dict.fromkeys(names, SEATS[SEAT_KEYS.index(column.key)])
        found: dict[int, dict[str, Any]] = {row.number: {} for row in deals}
        dealer = self.reading.dealer or self.tally.before({}).leader.after(-1)
        turns, self._is_mirrored = self._turns(deals), False
        for key, first in (("dealer", dealer), ("leader", dealer.after())):
            cells = [self._reader.cell(row, key) for row in deals]
            seats = self.players.seated(cells, turns, first, self._lang)
            is_mirrored = goes_to_the_right(seats, turns)
            self._is_mirrored |= is_mirrored
            for row, seat in zip(deals, seats, strict=True):
                found[row.number] |= {key: mirrored(seat) if is_mirrored else seat} if seat else {}
        if self._is_mirrored:
            self.warnings.append(worded("play_to_the_right"))
        if self.reading.dealer and deals and not found[deals[0].number]:
            found[deals[0].number] = {"dealer": self.reading.dealer}
        self._tell_the_teams()
        return found

    def _turns(self, deals: Sequence[SheetRow]) -> list[int]:
        """How many deals came before each, those that the numbering skips included."""
        turns, last = [-1], None
        for number in (number_in(self._reader.cell(row, "id")) for row in deals):
            gap = number - last - 1 if number and last else 0
            turns.append(turns[-1] + 1 + (gap if 0 < gap <= LONGEST_GAP else 0))
            last = number
        return turns[1:]

    def _tell_the_teams(self) -> None:
        teller = self._reader.teller
        is_needed = all(each.asks_whose for each in self.reading.figures)
        if teller and is_needed and teller.holds is not Holds.TICKS:
            names = [name for name in teller.distinct if not is_nobody(name)]
            if stranger := self.players.take_teams(names):
                self.stranger = worded("side_unknown", given=stranger, name=teller.name)
                self.players.sides |= {
                    word_of(name): "ns" for name in names if not self.players.side_of(name)
                }

    def _take(self, row: SheetRow) -> None:
        if row.error:
            raise row.error
        kind, is_first = row.kind, not self.tally.deals
        if kind in (Kind.LOOSE, Kind.LABELLED) and not row.is_told and self._is_sum(row, 2):
            kind = Kind.SUM
        if kind is Kind.START and not is_first and not self._is_sum(row, 1):
            kind = Kind.MATCH if not any(self._start_in(row)) else Kind.SUM
        if kind not in (*DEALS, Kind.LABELLED) and self._speaks_of_a_double(row):
            said = worded("remark_of_a_double", row=row.number, given=row.text)
            without_remark = kind if kind in (Kind.START, Kind.MATCH) else Kind.NONE
            self.doubts.append(Doubt(said, [{row.number: without_remark}]))
        if kind is Kind.START and is_first:
            self.start = self._start_in(row)
            self.tally.start_at(self.start)
        elif kind in (Kind.SUM, Kind.START):
            self._take_sum(row)
        elif kind is Kind.MATCH:
            self._is_new = True
        elif kind is Kind.LABELLED:
            kinds = [Kind.NONE, Kind.DEAL, Kind.START if is_first else Kind.MATCH]
            said = worded("row_could_matter", row=row.number, given=row.text)
            self.doubts.append(Doubt(said, [{row.number: each} for each in kinds]))
        elif kind in DEALS:
            self._take_deal(row)
        elif kind is Kind.REMARK:
            self.warnings.append(worded("remark_passed_over", row=row.number, given=row.text))

    def _speaks_of_a_double(self, row: SheetRow) -> bool:
        """A column of doubles may have their count in a sum, and `x1` in a row never played."""
        own = {column.place for column, _ in self._reader.doubles.columns}
        cells = (cell for at, cell in enumerate(row.cells) if at not in own)
        remark = row.text if row.kind is Kind.REMARK else " ".join(cells)
        return not row.is_told and may_double(remark, self._table.rules)

    def _is_sum(self, row: SheetRow, least_deals: int) -> bool:
        return len(self.lines) >= least_deals and self._sums.agree_with(row, self.lines)

    def _take_sum(self, row: SheetRow) -> None:
        """Above rows that run upwards, a sum has nothing to agree with yet."""
        if not self.reading.is_upward and not self._is_sum(row, 0):
            raise DealError.of("sum_differs", "points", given=row.text, **self.total._asdict())
        self._sums.close()
        if row.number not in self._table.totals:
            self.warnings.append(worded("total_passed_over", row=row.number, given=row.text))

    def _start_in(self, row: SheetRow) -> Sides:
        """It stands under the totals, or else under the scores, or else under the points."""
        for figures in reversed(self.reading.figures):
            two = figures.in_row(row.cells)
            if not figures.is_single and two != (None, None):
                ns, ew = self._reader.as_totals(two) if figures.kind == "left" else two
                return Sides(ns or 0, ew or 0)
        raise DealError.of("not_two_numbers", "start", name="start")

    def _take_deal(self, row: SheetRow) -> None:
        options = {"lang": self._lang, **self._reader.written(row), **self._seats[row.number]}
        options |= {"new_match": True} if self._begins_a_match(row) else {}
        self._sums.add(row, "new_match" in options)
        options = self._with_hands_mirrored(options) if self._is_mirrored else options
        before = self.tally.before(options)
        self._refuse_playing_on(row, options)
        options |= self._reader.result(row, options, before)
        if options.keys().isdisjoint(
            ("points", "score", "play")
        ):  # passed out, or not written down
            options = {key: options[key] for key in options if key not in ("trump", "turned")}
        total, said = options.pop("total", None), len(self.tally.keeper.warnings)
        faults_before = len(self.tally.passed_over)
        self.tally.add(record := Record(row.number, options))
        faults = self.tally.passed_over[faults_before:]
        if "points" in options and faults and faults[0].field == "points":  # unlike the play's
            raise self.tally.passed_over.pop()
        self.records.append(record)
        self._check(row, options, total, self.tally.keeper.warnings[said:])
        self._note_doubts(row, options, before)

    def _begins_a_match(self, row: SheetRow) -> bool:
        """By a line above it, by another name under `match`, or by the number 1."""
        is_new, self._is_new = self._is_new, False
        match = self._reader.cell(row, "match")
        if match and match not in self._matches[-1:]:
            is_new |= bool(self._matches)
            if match in self._matches[-50:] and not row.is_told:
                said = worded("match_returns", in_row=row.number, given=match)
                self.doubts.append(Doubt(said))
            self._matches.append(match)
        last, number = self.number, number_in(self._reader.cell(row, "id"))
        self.number = last if number is None else number
        is_new |= number == 1 and ((last or 0) > 1 or bool(self.tally.keeper.standing.winner))
        if last is None or number is None or is_new:
            return is_new
        column = self._table.columns[self.reading.uses.index("id")]
        is_wrong = number == last or (number < last and column.key != "id")
        if is_wrong and not (row.is_told or column.given):
            raise AmbiguousError.of("number_out_of_order", "id", given=number, last=last)
        return False

    def _refuse_playing_on(self, row: SheetRow, options: dict[str, Any]) -> None:
        """Totals that go on past the target show a longer match."""
        standing = self.tally.keeper.standing
        for figures in self.reading.figures:
            if figures.kind == "total" and standing.winner and not options.get("new_match"):
                totals = zip(figures.in_row(row.cells), standing.total, strict=True)
                if all((new or 0) >= old for new, old in totals):
                    raise DealError.of("played_on", "target", target=standing.rules.target)

    def _with_hands_mirrored(self, options: dict[str, Any]) -> dict[str, Any]:
        swapped = {"east": "west", "west": "east"}
        options = {swapped.get(key, key): value for key, value in options.items()}
        if len(names := str(options.get("names")).split(",")) == 4:
            options["names"] = ",".join((names[0], *names[:0:-1]))
        if "deal" in options:
            pack = self._table.rules.pack
            north, east, south, west = read_deal(
                options["deal"], Vocabulary.of(pack, self._lang, options["deal"])
            )
            options["deal"] = write_deal((north, west, south, east), pack)
        return options

    def _check(
        self, row: SheetRow, options: dict[str, Any], total: Sides | None, said: Sequence[Message]
    ) -> None:
        """Every column must agree with the deal as it was scored."""
        line = self.tally.keeper.lines[-1]
        if row.is_told or line.score is None:
            return
        for warning in said:
            if warning.id in ("score_differs", "score_impossible"):
                raise DealError(warning, "score")
        is_clipped = (
            "left" in {each.kind for each in self.reading.figures}
            and self.tally.keeper.standing.winner
        )
        if total and total != line.total and not is_clipped:
            shown = {"given": f"{total.ns}-{total.ew}", "score": f"{line.total.ns}-{line.total.ew}"}
            raise DealError.of("total_differs", "score", **shown)
        if self._reader.doubles.columns and line.doubles != options.get("doubles", 0):
            raise DealError.of("doubles_differ", "doubles")

    def _note_doubts(self, row: SheetRow, options: dict[str, Any], before: Standing) -> None:
        """Only where the sheet has the points alone: a written score has it all in it."""
        rules = before.rules
        is_scored = "play" in options or any(each.kind != "points" for each in self.reading.figures)
        if is_scored or row.is_told or "points" not in options:
            return
        if self._reader.lacks_trump(options) and not self._reader.tells_no_trump:
            said = extended(worded("trump_needed_for_score"), in_row=row.number)
            if "trump" in self.reading.uses:
                self.doubts.append(Doubt(said, [{row.number: Kind.DEAL}]))
            else:
                self.doubts.append(Doubt(said, options=(("set", "no_trump=false"),)))
        has_all = options["points"] in (0, rules.total_points) and not rules.trick_points
        if has_all and rules.all_tricks_double and "all_tricks" not in options:
            kinds = [{row.number: kind} for kind in (Kind.ALL_TRICKS, Kind.DEAL)]
            self.doubts.append(Doubt(worded("every_trick_or_not", in_row=row.number), kinds))
