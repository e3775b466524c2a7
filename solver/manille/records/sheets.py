"""A match, from its records."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from threading import Event
from typing import Any

from ..deals.from_options import arguments, position_from, rules_from, trump_and_turned, with_stated
from ..errors import DealError, OptionError, quoted
from ..game.cards import SEAT_NAMES, Seat
from ..game.scoring import ties_before
from ..limits import Limits
from ..notation.options import Options, read_leader, read_sides
from ..questions.evening import MatchReview, player_totals
from ..questions.match import MatchDeal, ScoreMatch, ScoreSheet, in_row, ties_after
from ..questions.question import LocalSolver, Solver
from ..questions.review import ReviewPlay
from .record import Record, as_records, options_of

_FIRST_DEAL_ONLY = ("leader", "dealer", "after_tie", "ties")


class Match:
    """The records of a match, read and checked against each other."""

    def __init__(
        self,
        records: Iterable[Record | Options],
        defaults: Options | None,
        start: str | tuple[int, int],
        warn: Callable[[str], None] | None,
        limits: Limits,
    ) -> None:
        defaults, score = dict(defaults or {}), read_sides(start, "start")
        self._warn = warn or (lambda _: None)
        self._deals: list[MatchDeal] = []
        self._rules, self._leader, self._ties = rules_from(defaults), Seat.NORTH, 0
        self._opening = (self._leader, self._ties)
        self.played: list[Options | None] = []  # for each deal with its play, all its options
        for record in as_records(records):
            limits.check()
            with in_row(record.row):
                self._add(record, dict(with_stated(options_of(record, defaults))))
            defaults = {key: defaults[key] for key in defaults if key not in _FIRST_DEAL_ONLY}
        leader, ties = self._opening
        self.question = ScoreMatch(leader, self._rules, tuple(self._deals), score, ties)

    def reviews(self) -> Iterator[ReviewPlay | None]:
        for deal, options in zip(self._deals, self.played, strict=True):
            with in_row(deal.row):
                question = None if options is None else ReviewPlay.from_options(options)
            yield question

    def reviewed(self, solver: Solver, limits: Limits) -> MatchReview:
        questions = list(self.reviews())
        sheet = solver.ask(self.question, limits)
        reviews = tuple(solver.ask(each, limits) if each else None for each in questions)
        return MatchReview(sheet, reviews, player_totals(reviews))

    def _add(self, record: Record, options: dict[str, Any]) -> None:
        self._settle(options)
        rules, name = self._rules, record.name
        options = {key: options[key] for key in options if key not in _FIRST_DEAL_ONLY}
        options |= {"variant": rules, "set": (), "leader": self._leader}
        options |= {"after_tie": self._ties > 0, "ties": self._ties * (self._ties > 1)}
        named = trump_and_turned(options, rules)
        stated = arguments(options, {"doubles": 0, "points": 0, "all_tricks": False})
        deal = MatchDeal(name, record.row, *named, **stated)
        points = deal.points or 0
        if "play" in options:
            position = position_from(options)
            if position.deal.is_ending or position.to_play is not None:
                raise DealError(
                    f"a match needs whole deals, but only {len(position.played)} cards are played",
                    "play",
                )
            deal, points = replace(deal, play=position.played), position.points.ns
        elif (
            deal.points in (0, rules.total_points)
            and "all_tricks" not in options
            and rules.all_tricks_double
            and not rules.trick_points
        ):
            self._warn(
                f"deal {quoted(name)} has all the points on one side. If that side took every "
                "trick too, the score is double: say yes or no under all_tricks"
            )
        self._deals.append(deal)
        self.played.append(options if deal.play else None)
        self._leader, self._ties = self._leader.after(), ties_after(self._ties, points, rules)

    def _settle(self, options: Options) -> None:
        """The first deal sets the rules, the dealer and the ties. A later one must agree."""
        if not self._deals:
            self._rules = rules_from(options)
        elif rules_from({"variant": self._rules, **options}) != self._rules:
            raise OptionError("the rules differ from those of the first deal", "variant")
        leader = read_leader(
            options.get("leader"), options.get("dealer"), options.get("lang", "en")
        )
        stated = arguments(options, {"after_tie": False, "ties": 0})
        ties = ties_before(self._rules, stated.get("after_tie", False), stated.get("ties", 0))
        if not self._deals:
            self._leader, self._ties = self._opening = leader, ties
        elif leader != self._leader and ("leader" in options or "dealer" in options):
            raise DealError(
                f"the dealer moves on, so {SEAT_NAMES[self._leader.after(-1)]} deals and "
                f"{SEAT_NAMES[self._leader]} leads",
                "dealer",
            )
        elif ties and not self._ties:
            raise DealError("the deal before was not tied", "after_tie")


def score_match(
    records: Iterable[Record | Options],
    *,
    defaults: Options | None = None,
    start: str | tuple[int, int] = (0, 0),
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
    warn: Callable[[str], None] | None = None,
) -> ScoreSheet:
    """Keep the score of deals given by their `points` for N/S, or by their whole `play`.

    `defaults` fills in what records leave out; its leader, dealer and after_tie are those of
    the first deal. `start` is the match score before that deal. `warn` hears of a deal
    that may be worth more than it is scored.
    """
    limits = Limits(timeout, cancel, threads)
    return Match(records, defaults, start, warn, limits).question.answer(limits)


def review_match(
    records: Iterable[Record | Options],
    *,
    fair: bool = False,
    defaults: Options | None = None,
    start: str | tuple[int, int] = (0, 0),
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
    warn: Callable[[str], None] | None = None,
) -> MatchReview:
    """As `score_match`, with a review of each deal that has its play, and each player's totals."""
    limits = Limits(timeout, cancel, threads)
    match = Match(records, {"fair": fair, **(defaults or {})}, start, warn, limits)
    return match.reviewed(LocalSolver(), limits)
