"""Adding up an evening from its records, one deal at a time."""

from copy import copy
from dataclasses import replace
from typing import Any

from ..deals.from_options import deal_from, leader_from
from ..deals.match.scorekeeping import MatchDeal, Scorekeeper, in_row
from ..deals.match.sheet import Standing
from ..deals.values.options import arguments, has_deal, rules_from, with_stated
from ..deals.values.position import position_from
from ..deals.values.reader import Reader
from ..errors import DealError, InputError, OptionError
from ..files.record import Record, options_of
from ..game.cards import SEATS, Seat, Sides
from ..game.rules import Rules
from ..game.scoring import tie_count
from ..messages import Message, extended, worded
from ..notation.hands import read_cards
from ..notation.options import SEAT_KEYS, RawOptions, read_number, read_sides
from ..notation.words import Vocabulary

_FIRST_DEAL_ONLY = ("leader", "dealer", "after_tie", "ties")
_CARDS = ("play", "deal", *SEAT_KEYS)
LONGEST_GAP = 8  # deals that are missing from the numbering; a larger jump is another numbering


class Tally:
    """What a program gives must be whole and right, but a tally of a person's notes `is_lenient`.

    There a deal that is missing, or whose play is wrong, gets a warning and affects no other.
    """

    def __init__(self, defaults: RawOptions, start: Sides, is_lenient: bool) -> None:
        self.defaults, self._is_lenient = {**defaults}, is_lenient
        self.opening = Standing(rules_from(defaults), leader_from(defaults), 0, start)
        self.keeper = Scorekeeper(self.opening)
        self.deals: list[MatchDeal] = []
        self.played: list[RawOptions | None] = []  # for each deal with its play, all its options
        self.warnings: list[Message] = []
        self.passed_over: list[InputError] = []

    def fork(self) -> "Tally":
        """One that goes on from here. Of the deals so far it has only the last."""
        other = copy(self)
        other.keeper = Scorekeeper(self.keeper.standing)
        other.keeper.lines, other.deals = self.keeper.lines[-1:], self.deals[-1:]
        other.played, other.warnings, other.passed_over = [], [], []
        return other

    def start_at(self, score: Sides) -> None:
        self.opening = self.keeper.standing = self.opening._replace(total=score)

    def before(self, options: RawOptions) -> Standing:
        """How the deal with this number, dealer or leader would begin."""
        stated = (
            {**self.defaults, **options}
            if options.keys().isdisjoint(_FIRST_DEAL_ONLY[:2])
            else options
        )
        is_stated = "leader" in stated or "dealer" in stated
        leader = leader_from(stated) if is_stated else self._next_leader(options)
        standing = self.keeper.before(leader, bool(options.get("new_match") and self.deals))
        if self.deals:
            return standing
        return standing._replace(ties=_ties_stated({**self.defaults, **options}, standing.rules))

    def add(self, record: Record) -> None:
        try:
            with in_row(record.row):
                self._add(record, dict(with_stated(options_of(record, self.defaults))))
        except InputError as error:
            is_blank = error.message.id == "points_missing"
            if not (self._is_lenient and ("play" in record.options or is_blank)):
                raise
            self.passed_over.append(error)
            self._add_faulty(record, error)
        self.defaults = _for_later_deals(self.defaults)

    def _add(self, record: Record, options: dict[str, Any]) -> None:
        leader, is_new = self._leader_of(record, options), bool(options.pop("new_match", False))
        self.keeper.require_open()
        rules, leader, ties, start = self.keeper.before(leader, is_new and bool(self.deals))
        if self.deals and _ties_stated(options, rules) and not ties:
            raise DealError.of("not_after_tie", "after_tie")
        options = _for_later_deals(options)
        options |= {"variant": rules, "set": (), "leader": leader, "start": start, "ties": ties}
        if "points" in options:
            options["points"] = _points_of_ns(options["points"], rules)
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
        deal = self._with_play(deal, options) if "play" in options else deal
        self._keep(deal, options if "play" in options else None)
        doubles = self.keeper.lines[-1].doubles  # which the score may have told
        options |= {"doubles": doubles} if doubles else {}

    def _keep(self, deal: MatchDeal, played: RawOptions | None) -> None:
        self.keeper.add(deal)
        self.deals.append(deal)
        self.played.append(played)

    def _with_play(self, deal: MatchDeal, options: RawOptions) -> MatchDeal:
        position = position_from(options)
        if not position.deal.is_ending and position.to_play is None:
            return replace(deal, play=position.played)
        unfinished = DealError.of("deal_unfinished", "play", count=len(position.played))
        if not self._is_lenient or position.deal.is_ending:
            raise unfinished
        self.warnings.append(extended(unfinished.message, in_row=deal.row))
        return replace(deal, is_missing=deal.points is None and not deal.score)

    def _add_faulty(self, record: Record, error: InputError) -> None:
        """By its figures alone if it has any, and else as a deal that is missing."""
        self.warnings.append(worded("deal_passed_over", fault=error.message))
        rest = {key: value for key, value in record.options.items() if key not in _CARDS}
        try:
            self._add(record, options_of(Record(record.row, rest, record.error), self.defaults))
        except InputError:
            missing = MatchDeal(
                record.name,
                record.row,
                leader=self._next_leader(record.options),
                new_match=bool(record.options.get("new_match")),
                is_missing=True,
            )
            self._keep(missing, None)

    def _next_leader(self, options: RawOptions) -> Seat:
        """A deal that is missing from the numbering was dealt too."""
        names = (self.deals[-1].id, str(options.get("id"))) if self.deals else ("", "")
        is_counted = self._is_lenient and all(each.isdecimal() and len(each) < 9 for each in names)
        gap = int(names[1]) - int(names[0]) - 1 if is_counted else 0
        return self.keeper.standing.leader.after(gap if 0 < gap <= LONGEST_GAP else 0)

    def _leader_of(self, record: Record, options: RawOptions) -> Seat:
        """The first deal sets the rules, the dealer and the ties. A later one must agree."""
        due = self.keeper.standing
        rules = rules_from({"variant": due.rules, **options} if self.deals else options)
        if self.deals and rules != due.rules:
            raise OptionError.of("rules_differ", "variant")
        is_stated = "leader" in options or "dealer" in options
        leader = leader_from(options) if is_stated else self._next_leader(record.options)
        if self._is_lenient and not is_stated and "play" in options and has_deal(options):
            leader = _holder_of_the_lead({**options, "variant": rules, "set": ()}) or leader
        if not self.deals:
            ties = _ties_stated(options, rules)
            self.opening = self.keeper.standing = Standing(rules, leader, ties, self.opening.total)
        elif leader != due.leader and not self._is_lenient:
            raise DealError.of(
                "dealer_moves_on", "dealer", seat=due.leader.after(-1), other_seat=due.leader
            )
        elif leader != due.leader and not options.get("new_match"):
            seats = {"seat": leader.after(-1), "other_seat": due.leader.after(-1)}
            skipped = worded("dealer_skipped", in_row=record.row, **seats)
            self.warnings += [] if skipped in self.warnings[-2:] else [skipped]
        return leader


def _for_later_deals(options: RawOptions) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key not in _FIRST_DEAL_ONLY}


def _ties_stated(options: RawOptions, rules: Rules) -> int:
    return tie_count(rules, **arguments(options, "after_tie", "ties"))


def _points_of_ns(points: object, rules: Rules) -> int:
    """A record may have those of both sides."""
    if not isinstance(points, list | tuple | dict) and "-" not in str(points)[1:]:
        return read_number(points, "points")
    ns, ew = read_sides(points, "points")
    if ns + ew != rules.total_points:
        raise DealError.of("points_do_not_add_up", "points", ns=ns, ew=ew, total=rules.total_points)
    return ns


def _holder_of_the_lead(options: RawOptions) -> Seat | None:
    deal = deal_from(options)
    vocabulary = Vocabulary.of(deal.rules.pack, options.get("lang", "en"), options.get("deal", ""))
    try:
        lead = read_cards(options["play"], vocabulary, "play")[:1]
    except InputError:  # its tricks are numbered, or name their players
        return None
    return next((seat for seat in SEATS if {*lead} & {*deal.hand(seat)}), None)
