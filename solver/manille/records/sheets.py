"""A match, from its records."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from threading import Event
from typing import Any

from ..deals.from_options import arguments, position_from, rules_from, trump_and_turned, with_stated
from ..deals.sheet import ScoreSheet, Standing
from ..errors import DealError, OptionError
from ..game.cards import Seat
from ..game.scoring import ties_before
from ..limits import Limits
from ..notation.options import Options, read_leader, read_seats, read_sides
from ..questions.evening import MatchReview, player_totals
from ..questions.match import MatchDeal, ScoreMatch, in_row
from ..questions.question import Solver, current_solver
from ..questions.review import ReviewPlay
from .files import Records, Warn
from .record import Record, as_records, options_of

_FIRST_DEAL_ONLY = ("leader", "dealer", "after_tie", "ties")


class Match:
    """The records of a match, read and checked against each other."""

    def __init__(
        self,
        records: Iterable[Record | Options],
        defaults: Options | None,
        start: str | tuple[int, int],
        limits: Limits,
    ) -> None:
        defaults, score = dict(defaults or {}), read_sides(start, "start")
        self._deals: list[MatchDeal] = []
        self._opening = self._standing = Standing(rules_from(defaults), Seat.NORTH)
        self.played: list[Options | None] = []  # for each deal with its play, all its options
        for record in as_records(records):
            limits.check()
            with in_row(record.row):
                self._add(record, dict(with_stated(options_of(record, defaults))))
            defaults = {key: defaults[key] for key in defaults if key not in _FIRST_DEAL_ONLY}
        rules, leader, ties, _ = self._opening
        self.question = ScoreMatch(leader, rules, tuple(self._deals), score, ties)
        self.warnings = tuple(records.warnings) if isinstance(records, Records) else ()

    def with_warnings(self, sheet: ScoreSheet) -> ScoreSheet:
        """The answer to `question`, with what the reader of the records had to say."""
        return replace(sheet, warnings=(*self.warnings, *sheet.warnings))

    def scored(self, solver: Solver, limits: Limits, warn: Warn | None = None) -> ScoreSheet:
        sheet = solver.ask(self.question, limits)
        if warn:
            for warning in sheet.warnings:
                warn(warning)
        return self.with_warnings(sheet)

    def reviews(self, sheet: ScoreSheet | None = None) -> Iterator[ReviewPlay | None]:
        starts = iter([self.question.start, *(line.total for line in sheet.deals)] if sheet else ())
        for deal, options in zip(self._deals, self.played, strict=True):
            with in_row(deal.row):
                question = options and ReviewPlay.from_options(
                    {**options, "start": next(starts, None)}
                )
            yield question or None

    def reviewed(self, solver: Solver, limits: Limits, warn: Warn | None = None) -> MatchReview:
        sheet = self.scored(solver, limits, warn)
        questions = list(self.reviews(sheet))
        reviews = tuple(solver.ask(each, limits) if each else None for each in questions)
        return MatchReview(sheet, reviews, player_totals(reviews))

    def _add(self, record: Record, options: dict[str, Any]) -> None:
        self._settle(options)
        rules, leader, ties, _ = self._standing
        options = {key: options[key] for key in options if key not in _FIRST_DEAL_ONLY}
        options |= {"variant": rules, "set": (), "leader": leader}
        options |= {"after_tie": ties > 0, "ties": ties * (ties > 1)}
        stated = arguments(options, "doubles", "points", "all_tricks")
        seats = read_seats(options.get("doubled_by", ()), options.get("lang", "en"), "doubled_by")
        stated |= {"doubled_by": seats, "lost_a_trick": stated.get("all_tricks") is False}
        deal = MatchDeal(record.name, record.row, *trump_and_turned(options, rules), **stated)
        points = deal.points or 0
        if "play" in options:
            position = position_from(options)
            if position.deal.is_ending or position.to_play is not None:
                raise DealError.of("deal_unfinished", "play", count=len(position.played))
            deal, points = replace(deal, play=position.played), position.points.ns
        self._deals.append(deal)
        self.played.append(options if deal.play else None)
        self._standing = self._standing.moved_on(points)

    def _settle(self, options: Options) -> None:
        """The first deal sets the rules, the dealer and the ties. A later one must agree."""
        due = self._standing
        rules = rules_from({"variant": due.rules, **options} if self._deals else options)
        if self._deals and rules != due.rules:
            raise OptionError.of("rules_differ", "variant")
        leader = read_leader(
            options.get("leader"), options.get("dealer"), options.get("lang", "en")
        )
        stated = arguments(options, "after_tie", "ties")
        ties = ties_before(rules, stated.get("after_tie", False), stated.get("ties", 0))
        if not self._deals:
            self._opening = self._standing = Standing(rules, leader, ties)
        elif leader != due.leader and ("leader" in options or "dealer" in options):
            raise DealError.of(
                "dealer_moves_on", "dealer", seat=due.leader.after(-1), other_seat=due.leader
            )
        elif ties and not due.ties:
            raise DealError.of("not_after_tie", "after_tie")


def score_match(
    records: Iterable[Record | Options],
    *,
    defaults: Options | None = None,
    start: str | tuple[int, int] = (0, 0),
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
    warn: Warn | None = None,
) -> ScoreSheet:
    """Keep the score of deals given by their `points` for N/S, or by their whole `play`.

    `defaults` fills in what records leave out; its leader, dealer and after_tie are those of the
    first deal. `start` is the match score before that deal. `warn` is called with each warning
    about a deal, and the sheet has them all. A deal that cannot be raises an error with its row.

    >>> score_match([{"points": 44}, {"points": 25}]).total
    Sides(ns=14, ew=5)
    """
    limits = Limits(timeout, cancel, threads)
    return Match(records, defaults, start, limits).scored(current_solver(), limits, warn)


def review_match(
    records: Iterable[Record | Options],
    *,
    fair: bool = False,
    defaults: Options | None = None,
    start: str | tuple[int, int] = (0, 0),
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
    warn: Warn | None = None,
) -> MatchReview:
    """As `score_match`, with a review of each deal that has its play, and each player's totals."""
    limits = Limits(timeout, cancel, threads)
    match = Match(records, {"fair": fair, **(defaults or {})}, start, limits)
    return match.reviewed(current_solver(), limits, warn)
