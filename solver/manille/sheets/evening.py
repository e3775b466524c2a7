"""Scoring and reviewing an evening from its records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from threading import Event
from typing import Any

from ..deals.match.game import opening_of
from ..deals.match.scorekeeper import in_row
from ..deals.match.sheet import ScoreSheet
from ..deals.values.options import overlaid
from ..files.reading import Records
from ..files.record import Record, as_records
from ..game.cards import Sides
from ..limits import Limits
from ..messages import Message, worded
from ..notation.options import RawOptions, read_sides
from ..questions.match_review import MatchReview, player_totals
from ..questions.question import Solver, current_solver
from ..questions.review import ReviewPlay
from ..questions.score_match import ScoreMatch, with_best_play
from .minutes import minutes_of
from .runs import Line, runs_of
from .saved_games import deal_records, saved_game_in


class Evening:
    """The records of an evening, read and checked against each other."""

    def __init__(
        self,
        records: Iterable[Line | RawOptions],
        defaults: RawOptions | None,
        start: str | tuple[int, int],
        limits: Limits,
        said: Sequence[Message] = (),
    ) -> None:
        """What their reader has `said` comes first among the warnings."""
        defaults, score, given = dict(defaults or {}), read_sides(start, "start"), list[Any]()
        if isinstance(records, Records):
            said, records = records.warnings, records.lines()
        for record in records:
            limits.check()
            given.append(record)
        is_lenient = all(isinstance(each, Line) for each in given)
        lines: Sequence[Line] = given if is_lenient else [*as_records(given)]
        if game := saved_game_in(lines):
            rules, leader, _, score = opening_of(game)
            defaults = overlaid(defaults, {"variant": rules, "leader": leader}) | {"set": ()}
            lines = deal_records(game)
        runs = [*runs_of(lines)]
        score = score if any(score) or not runs else _start_in(runs[0].records)
        self._minutes = minutes = minutes_of(runs, defaults, score, is_lenient, limits)
        self._tally = tally = minutes.tally
        self.uses, self.names, self.warnings = (
            minutes.uses,
            minutes.names,
            [*said, *minutes.warnings],
        )
        self.played = [each and each.position for each in tally.played]
        rules, leader, ties, score = tally.opening
        self.question = ScoreMatch(leader, rules, tuple(tally.deals), score, ties)

    @property
    def sheet(self) -> ScoreSheet:
        """Without any search, and so without best play or par."""
        keeper = self._tally.keeper
        return self.with_warnings(keeper.standing.sheet(keeper.lines, keeper.warnings))

    def with_warnings(self, sheet: ScoreSheet) -> ScoreSheet:
        """The answer to `question`, with what there was to say of the records."""
        warnings, variant = (*self.warnings, *sheet.warnings), self.question.rules.variant
        return replace(sheet, warnings=warnings, columns=(*self._minutes.columns,), variant=variant)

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


def _start_in(first: Sequence[Record]) -> Sides:
    """In a club's table, a column of that name may be a time of day."""
    if not first or "start" not in first[0].options:
        return Sides(0, 0)
    with in_row(first[0].row):
        return read_sides(first[0].options["start"], "start")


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
    return Evening(records, defaults, start, limits).scored(current_solver(), limits)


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
    match = Evening(records, {"fair": fair, **(defaults or {})}, start, limits)
    return match.reviewed(current_solver(), limits)
