"""Scoring and reviewing an evening from its records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from threading import Event

from ..deals.match.game import opening_of
from ..deals.match.scorekeeping import in_row
from ..deals.match.sheet import ScoreSheet
from ..deals.values.options import overlaid
from ..errors import OptionError
from ..files.cells import has_hands, word_of
from ..files.guess_language import letters_of
from ..files.headers import Header, listed
from ..files.reading import Records
from ..files.record import SAVED_GAME, Record, as_records, in_letters, table_row_of
from ..files.unused import require_all_used
from ..game.cards import Sides
from ..game.rules import Rules
from ..limits import Limits
from ..messages import Message, worded
from ..notation.options import SEAT_KEYS, RawOptions, read_sides
from ..questions.evening import MatchReview, player_totals
from ..questions.match import ScoreMatch, with_best_play
from ..questions.question import Solver, current_solver
from ..questions.review import ReviewPlay
from .columns import Column
from .layout import Layout
from .players import Players
from .saved_games import deal_records, saved_game_in
from .score_sheets import SheetJudge
from .tally import Tally
from .trial import Before, Trial


def is_a_match(records: Sequence[Record]) -> bool:
    """Whether a file has the deals of an evening, and not positions that each stand alone."""
    played = [each for each in records if "play" in each.options]
    is_ours = bool(played) and played[0].options.keys() >= {"id", "lang"}
    if (
        len(played) > 1
        or is_ours
        or any(each.options.keys() & {"points", SAVED_GAME} for each in records)
    ):
        return True
    hands = (each.options.get(key) for each in records for key in ("deal", "hand", *SEAT_KEYS))
    has_cards = any(
        has_hands(text) or text.count(" ") > 3 for text in map(str, filter(None, hands))
    )
    return any(map(table_row_of, records)) and not has_cards


def _names_in(records: Sequence[Record]) -> str | None:
    """The four players, if the same ones sit in the same seats throughout."""
    found = {names for each in records if isinstance(names := each.options.get("names"), str)}
    return found.pop() if len(found) == 1 else None


class Match:
    """The records of an evening, read and checked against each other."""

    def __init__(
        self,
        records: Iterable[Record | RawOptions],
        defaults: RawOptions | None,
        start: str | tuple[int, int],
        limits: Limits,
        reader: Records | None = None,
    ) -> None:
        """`reader` is where the records came from, if they are not the reader itself."""
        defaults, score = dict(defaults or {}), read_sides(start, "start")
        self.columns: list[tuple[str, str]] = []
        self.uses: list[str] = []  # of all the columns, the empty ones too
        self._of_tables: list[Message] = []
        self._rows_of_headings: set[str] = set()
        given = []
        for record in records:
            limits.check()
            given.append(record)
        is_lenient = all(isinstance(each, Record) for each in given)
        rows = [*as_records(given)]
        if game := saved_game_in(rows):
            rules, leader, _, score = opening_of(game)
            defaults = overlaid(defaults, {"variant": rules, "leader": leader}) | {"set": ()}
            rows = deal_records(game)
        self._tally = tally = Tally(
            defaults, score if any(score) else _stated_start(rows), is_lenient
        )
        self.names = _names_in(rows)
        self._read(rows, is_lenient, limits)
        if (
            tally.passed_over
            and not any(tally.played)
            and all(each.is_missing for each in tally.deals)
        ):
            raise tally.passed_over[0]
        source = records if isinstance(records, Records) else reader
        unknown = [*dict.fromkeys(key for each in rows for key in each.unknown_keys)]
        of_file = (
            [worded("unknown_keys", keys=listed(unknown))] if unknown and not self.uses else []
        )
        of_file = self._of_file(source.warnings) if source else of_file
        self.warnings = [*of_file, *self._of_tables, *tally.warnings]
        self.played = [each and each.position for each in tally.played]
        rules, leader, ties, score = tally.opening
        self.question = ScoreMatch(leader, rules, tuple(tally.deals), score, ties)

    def _read(self, records: list[Record], is_lenient: bool, limits: Limits) -> None:
        tally = self._tally
        runs = [*_by_header(records)]
        before, players = Before(tally), Players.named(tally.defaults.options.get("names"))
        teams: set[str] = set()
        for (header, run), following in zip(runs, [*runs[1:], None], strict=False):
            for record in run if header is None else ():
                require_all_used(record, tally.defaults)
            if header is None and is_lenient:
                lang = letters_of([each.options for each in run], tally.defaults.options, None)
                run = [in_letters(each, lang) for each in run]
            elif header:
                layout = Layout(header, run, self._rules_of(run), players)
                layout.with_totals(following[1][0].row if following else None)
                names = {word_of(each.heading) for each in layout.figure_columns if not each.side}
                before = before._replace(has_new_teams=bool(teams and names - teams))
                trial = SheetJudge(layout, before, limits).settled()
                self._take_table(layout, trial)
                run, players, teams = trial.records, trial.players, teams | names
                before = Before(tally, trial.number)
            for record in run:
                limits.check()
                tally.add(record)

    def _rules_of(self, run: Sequence[Record]) -> Rules:
        first = next((each for each in run if not each.error), run[0])
        own = {key: first.options[key] for key in ("variant", "set") if key in first.options}
        with in_row(first.row):
            return self._tally.defaults.reader(Record(0, own)).rules

    def _take_table(self, layout: Layout, trial: Trial) -> None:
        if trial.start:
            if any(self._tally.opening.total) and trial.start != self._tally.opening.total:
                raise OptionError.of(
                    "start_differs", "start", given=f"{trial.start.ns}-{trial.start.ew}"
                )
            self._tally.start_at(trial.start)
        uses = [*map(self._use_as_shown, layout.columns, trial.reading.uses)]
        named = zip(layout.columns, uses, strict=True)
        self.columns += [(each.heading, use) for each, use in named if use or each.filled]
        self.columns = [*dict.fromkeys(self.columns)]
        self.uses += uses
        self._of_tables += trial.warnings
        self._rows_of_headings.add(str(layout.row_of_headings))

    def _use_as_shown(self, column: Column, use: str) -> str:
        if self.names and column.key in SEAT_KEYS and not use:
            return column.key
        return use if use != "points_ns" or column.given else "points"

    def _of_file(self, said: Sequence[Message]) -> list[Message]:
        """The file's reader knew a column by its heading alone, and a header by its one row."""
        unused = [heading for heading, use in self.columns if not use]
        kept = [
            each
            for each in said
            if not (each.id == "unknown_keys" and self.columns)
            and not (
                each.id == "title_passed_over" and each.arguments["row"] in self._rows_of_headings
            )
        ]
        titles = sum(each.id in ("title_passed_over", "sheet_passed_over") for each in kept)
        kept[titles:titles] = [worded("unknown_keys", keys=listed(unused))] if unused else []
        return kept

    @property
    def sheet(self) -> ScoreSheet:
        """Without any search, and so without best play or par."""
        keeper = self._tally.keeper
        return self.with_warnings(keeper.standing.sheet(keeper.lines, keeper.warnings))

    def with_warnings(self, sheet: ScoreSheet) -> ScoreSheet:
        """The answer to `question`, with what there was to say of the records."""
        return replace(sheet, warnings=(*self.warnings, *sheet.warnings), columns=(*self.columns,))

    def scored(self, solver: Solver, limits: Limits) -> ScoreSheet:
        return self.with_warnings(solver.ask(self.question, limits))

    def reviews(self) -> Iterator[ReviewPlay | None]:
        for deal, played in zip(self._tally.deals, self._tally.played, strict=True):
            with in_row(deal.row):
                question = played and ReviewPlay.read(played.reader, played.position)
            yield question

    def reviewed(self, solver: Solver, limits: Limits) -> MatchReview:
        """The reviews have best play and par, so the sheet needs no search of its own."""
        questions, sheet = [*self.reviews()], self.sheet
        reviews = tuple(solver.ask(each, limits) if each else None for each in questions)
        lines = [
            with_best_play(line, review.score, review.par) if review and deal.play else line
            for line, deal, review in zip(sheet.deals, self._tally.deals, reviews, strict=True)
        ]
        nothing = () if any(reviews) else (worded("nothing_to_review"),)
        sheet = replace(sheet, deals=(*lines,), warnings=(*sheet.warnings, *nothing))
        return MatchReview(sheet, reviews, player_totals(reviews))


def _by_header(records: Sequence[Record]) -> Iterator[tuple[Header | None, list[Record]]]:
    """Runs of records. A row that could not be cut into cells stays in its run."""
    header = next((row.header for row in map(table_row_of, records[:100]) if row), None)

    def header_of(record: Record) -> Header | None:
        nonlocal header
        if row := table_row_of(record):
            header = row.header
        return header

    return ((its, [*run]) for its, run in groupby(records, header_of))


def _stated_start(records: Sequence[Record]) -> Sides:
    """In a club's table, a column of that name may be a time of day."""
    first = records[0] if records else None
    if first is None or table_row_of(first) or "start" not in first.options:
        return Sides(0, 0)
    with in_row(first.row):
        return read_sides(first.options["start"], "start")


def score_match(
    records: Iterable[Record | RawOptions],
    *,
    defaults: RawOptions | None = None,
    start: str | tuple[int, int] = (0, 0),
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> ScoreSheet:
    """Keep the score of deals given by their `points` for N/S, or by their whole `play`.

    `defaults` fills in what records leave out; its leader, dealer and after_tie are those of the
    first deal. `start` is the match score before that deal. A deal that cannot be raises an error
    with its row, but in a file of played deals it only gets one of the sheet's `warnings`. A deal
    after a match's end begins another. A table that can be read to more than one result raises an
    `AmbiguousError`, which says what to tell `read_records`.

    >>> score_match([{"points": 44}, {"points": 25}]).total
    Sides(ns=14, ew=5)
    """
    limits = Limits(timeout, cancel, threads)
    return Match(records, defaults, start, limits).scored(current_solver(), limits)


def review_match(
    records: Iterable[Record | RawOptions],
    *,
    fair: bool = False,
    defaults: RawOptions | None = None,
    start: str | tuple[int, int] = (0, 0),
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> MatchReview:
    """As `score_match`, with a review of each deal that has its play, and each player's totals."""
    limits = Limits(timeout, cancel, threads)
    match = Match(records, {"fair": fair, **(defaults or {})}, start, limits)
    return match.reviewed(current_solver(), limits)
