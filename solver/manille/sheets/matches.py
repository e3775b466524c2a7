"""Scoring and reviewing an evening from its records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from threading import Event
from typing import Any

from ..deals.from_options import deal_from, leader_from
from ..deals.game import opening_of
from ..deals.options import arguments, has_deal, overlaid, rules_from, with_stated
from ..deals.position import position_from
from ..deals.reader import Reader
from ..deals.scorekeeping import MatchDeal, Scorekeeper, in_row
from ..deals.sheet import ScoreSheet, Standing
from ..errors import DealError, InputError, OptionError
from ..files.guess_language import letters_of
from ..files.headers import listed
from ..files.reading import Records
from ..files.record import Record, as_records, options_of, table_row_of
from ..game.cards import SEATS, Seat, Sides
from ..game.rules import Rules
from ..game.scoring import tie_count
from ..limits import Limits
from ..messages import Message, extended, worded
from ..notation.hands import read_cards
from ..notation.options import SEAT_KEYS, RawOptions, read_sides
from ..notation.words import Vocabulary
from ..questions.evening import MatchReview, player_totals
from ..questions.match import ScoreMatch
from ..questions.question import Solver, current_solver
from ..questions.review import ReviewPlay
from .saved_games import deal_records, saved_game_in
from .score_sheets import SheetTable, tables_in

_FIRST_DEAL_ONLY = ("leader", "dealer", "after_tie", "ties")
_CARDS = ("play", "deal", *SEAT_KEYS)
_LONGEST_GAP = 8  # deals that are missing from the numbering; a larger jump is another numbering


class Match:
    """The records of an evening, read and checked against each other.

    What a program gives as mappings must be whole and right. In what a person wrote down, a deal
    that is missing or whose play is wrong gets a warning, and affects no other.
    """

    def __init__(
        self,
        records: Iterable[Record | RawOptions],
        defaults: RawOptions | None,
        start: str | tuple[int, int],
        limits: Limits,
        reader: Records | None = None,
    ) -> None:
        """`reader` is where the records came from, if they are not the reader itself."""
        defaults, self._start = dict(defaults or {}), read_sides(start, "start")
        self.played: list[RawOptions | None] = []  # for each deal with its play, all its options
        self.columns: list[tuple[str, str]] = []
        self.uses: list[str] = []  # of all the columns, the empty ones too
        self.warnings: list[Message] = []
        self._deals: list[MatchDeal] = []
        given = []
        for record in records:
            limits.check()
            given.append(record)
        self._is_lenient = all(isinstance(each, Record) for each in given)
        rows = [*as_records(given)]
        if game := saved_game_in(rows):
            rules, leader, _, self._start = opening_of(game)
            defaults = overlaid(defaults, {"variant": rules, "leader": leader}) | {"set": ()}
            rows = deal_records(game)
        elif not any(self._start):
            self._start = _stated_start(rows)
        self._opening = Standing(rules_from(defaults), leader_from(defaults), 0, self._start)
        self._keeper = Scorekeeper(self._opening)
        deals = self._read(rows, defaults)
        if source := records if isinstance(records, Records) else reader:
            self._take_warnings(source.warnings)
        self._add_all(deals, defaults, limits)
        rules, leader, ties, _ = self._opening
        self.question = ScoreMatch(leader, rules, tuple(self._deals), self._start, ties)

    def _read(self, records: list[Record], defaults: RawOptions) -> list[Record]:
        deals, likely = [], None
        for header, run in tables_in(records):
            if header is None:
                deals += run
                continue
            first = next((each for each in run if not each.error), run[0])
            with in_row(first.row):
                own = {
                    key: first.options[key] for key in ("variant", "set") if key in first.options
                }
                rules = rules_from(options_of(Record(0, own), defaults))
            table = SheetTable(header, run, rules, self._start, self._opening.leader.after(-1))
            deals, likely = deals + table.records, likely or header.language
            self.warnings += table.warnings
            self.uses += [each.use for each in table.columns]
            self.columns += [
                (each.heading, each.use) for each in table.columns if each.use or each.filled
            ]
        self.columns = [*dict.fromkeys(self.columns)]
        if not self._is_lenient:
            return deals
        lang = letters_of([each.options for each in deals], defaults, likely)
        return [replace(each, options={"lang": lang, **each.options}) for each in deals]

    def _take_warnings(self, of_reader: Sequence[Message]) -> None:
        """The reader knew a column by its heading alone."""
        unused = [heading for heading, use in self.columns if not use]
        settled = [worded("unknown_keys", keys=listed(unused))] if unused else []
        warnings = []
        for warning in of_reader:
            is_outdated = warning.id == "unknown_keys" and self.columns
            warnings += settled if is_outdated else [warning]
            settled = [] if is_outdated else settled
        self.warnings = [*warnings, *settled, *self.warnings]

    def _add_all(self, records: Sequence[Record], defaults: dict[str, Any], limits: Limits) -> None:
        faults = []
        for record in records:
            limits.check()
            try:
                with in_row(record.row):
                    self._add(record, dict(with_stated(options_of(record, defaults))))
            except InputError as error:
                is_blank = error.message.id == "points_missing"
                if not (self._is_lenient and ("play" in record.options or is_blank)):
                    raise
                faults.append(error)
                self._add_faulty(record, defaults, error)
            defaults = {key: defaults[key] for key in defaults if key not in _FIRST_DEAL_ONLY}
        if faults and not any(self.played) and all(deal.is_missing for deal in self._deals):
            raise faults[0]

    def _add(self, record: Record, options: dict[str, Any]) -> None:
        leader, is_new = self._leader_of(record, options), bool(options.pop("new_match", False))
        self._keeper.require_open()
        rules, leader, ties, start = self._keeper.before(leader, is_new and bool(self._deals))
        if self._deals and _ties_stated(options, rules) and not ties:
            raise DealError.of("not_after_tie", "after_tie")
        options = {key: options[key] for key in options if key not in _FIRST_DEAL_ONLY}
        options |= {"variant": rules, "set": (), "leader": leader, "start": start}
        options["ties"] = ties
        bidding = Reader(options).bidding()
        stated = arguments(options, "doubles", "points", "all_tricks")
        deal = MatchDeal(
            id=record.name,
            row=record.row,
            trump=bidding.trump,
            turned=bidding.turned,
            doubled_by=bidding.doubled_by,
            lost_a_trick=stated.get("all_tricks") is False,
            score=read_sides(options["score"], "score") if "score" in options else None,
            leader=leader,
            new_match=is_new,
            **stated,
        )
        if "play" in options:
            position = position_from(options)
            if position.deal.is_ending or position.to_play is not None:
                unfinished = DealError.of("deal_unfinished", "play", count=len(position.played))
                if not self._is_lenient or position.deal.is_ending:
                    raise unfinished
                self.warnings.append(extended(unfinished.message, in_row=record.row))
                deal = replace(deal, is_missing=deal.points is None and not deal.score)
            else:
                deal = replace(deal, play=position.played)
        self._keeper.add(deal)
        self._deals.append(deal)
        self.played.append(options if "play" in options else None)
        doubles = self._keeper.lines[-1].doubles  # which the score may have told
        options |= {"doubles": doubles} if doubles else {}

    def _add_faulty(self, record: Record, defaults: RawOptions, error: InputError) -> None:
        """By its figures alone if it has any, and else as a deal that is missing."""
        self.warnings.append(worded("deal_passed_over", fault=error.message))
        rest = {key: value for key, value in record.options.items() if key not in _CARDS}
        try:
            self._add(record, dict(options_of(Record(record.row, rest, record.error), defaults)))
        except InputError:
            is_new = bool(record.options.get("new_match"))
            deal = MatchDeal(
                record.name,
                record.row,
                leader=self._next_leader(record),
                new_match=is_new,
                is_missing=True,
            )
            self._keeper.add(deal)
            self._deals.append(deal)
            self.played.append(None)

    def _next_leader(self, record: Record) -> Seat:
        """A deal that is missing from the numbering was dealt too."""
        names = (self._deals[-1].id, str(record.options.get("id"))) if self._deals else ("", "")
        is_counted = self._is_lenient and all(each.isdecimal() and len(each) < 9 for each in names)
        gap = int(names[1]) - int(names[0]) - 1 if is_counted else 0
        return self._keeper.standing.leader.after(gap if 0 < gap <= _LONGEST_GAP else 0)

    def _leader_of(self, record: Record, options: RawOptions) -> Seat:
        """The first deal sets the rules, the dealer and the ties. A later one must agree."""
        due = self._keeper.standing
        rules = rules_from({"variant": due.rules, **options} if self._deals else options)
        if self._deals and rules != due.rules:
            raise OptionError.of("rules_differ", "variant")
        is_stated = "leader" in options or "dealer" in options
        leader = leader_from(options) if is_stated else self._next_leader(record)
        if self._is_lenient and not is_stated and "play" in options and has_deal(options):
            leader = _holder_of_the_lead({**options, "variant": rules, "set": ()}) or leader
        if not self._deals:
            ties = _ties_stated(options, rules)
            self._opening = self._keeper.standing = Standing(rules, leader, ties, self._start)
        elif leader != due.leader:
            moved = DealError.of(
                "dealer_moves_on", "dealer", seat=due.leader.after(-1), other_seat=due.leader
            )
            if not self._is_lenient:
                raise moved
            skipped = worded(
                "dealer_skipped",
                in_row=record.row,
                seat=leader.after(-1),
                other_seat=due.leader.after(-1),
            )
            self.warnings += (
                [] if skipped in self.warnings[-2:] or options.get("new_match") else [skipped]
            )
        return leader

    @property
    def sheet(self) -> ScoreSheet:
        """Without any search, and so without best play or par."""
        keeper = self._keeper
        return self.with_warnings(keeper.standing.sheet(keeper.lines, keeper.warnings))

    def with_warnings(self, sheet: ScoreSheet) -> ScoreSheet:
        """The answer to `question`, with what there was to say of the records."""
        return replace(sheet, warnings=(*self.warnings, *sheet.warnings), columns=(*self.columns,))

    def scored(self, solver: Solver, limits: Limits) -> ScoreSheet:
        return self.with_warnings(solver.ask(self.question, limits))

    def reviews(self) -> Iterator[ReviewPlay | None]:
        for deal, options in zip(self._deals, self.played, strict=True):
            with in_row(deal.row):
                question = None if options is None else ReviewPlay.from_options(options)
            yield question

    def reviewed(self, solver: Solver, limits: Limits) -> MatchReview:
        questions = list(self.reviews())
        sheet = self.scored(solver, limits)
        reviews = tuple(solver.ask(each, limits) if each else None for each in questions)
        return MatchReview(sheet, reviews, player_totals(reviews))


def _ties_stated(options: RawOptions, rules: Rules) -> int:
    return tie_count(rules, **arguments(options, "after_tie", "ties"))


def _stated_start(records: Sequence[Record]) -> Sides:
    """In a club's table, a column of that name may be a time of day."""
    first = records[0] if records else None
    if first is None or table_row_of(first) or "start" not in first.options:
        return Sides(0, 0)
    with in_row(first.row):
        return read_sides(first.options["start"], "start")


def _holder_of_the_lead(options: RawOptions) -> Seat | None:
    deal = deal_from(options)
    vocabulary = Vocabulary.of(deal.rules.pack, options.get("lang", "en"), options.get("deal", ""))
    try:
        lead = read_cards(options["play"], vocabulary, "play")[:1]
    except InputError:  # its tricks are numbered, or name their players
        return None
    return next((seat for seat in SEATS if {*lead} & {*deal.hand(seat)}), None)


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
    after a match's end begins another.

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
