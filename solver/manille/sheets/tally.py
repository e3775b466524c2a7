"""Adding up an evening from its records, one deal at a time."""

from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from ..deals.match.scorekeeper import MatchDeal, Scorekeeper, in_row
from ..deals.match.sheet import Standing
from ..deals.values.deal import Deal
from ..deals.values.options import rules_from
from ..deals.values.position import Position
from ..deals.values.reader import Reader
from ..errors import DealError, InputError, OptionError
from ..files.defaults import Defaults
from ..files.record import Record
from ..game.cards import SEATS, Seat, Sides
from ..game.rules import Rules
from ..messages import Message, extended, worded
from ..notation.hands import read_cards
from ..notation.options import SEAT_KEYS, RawOptions, read_leader, read_number, read_sides

_TIES = ("after_tie", "ties")
_FIRST_DEAL_ONLY = ("leader", "dealer", *_TIES)
_CARDS = ("play", "deal", *SEAT_KEYS)
LONGEST_GAP = 8  # deals that are missing from the numbering; a larger jump is another numbering


class Played(NamedTuple):
    position: Position
    reader: Reader  # which has the options of its review


class Tally:
    """What a program gives must be whole and right, but a tally of a person's notes `is_lenient`.

    There a deal that is missing, or whose play is wrong, gets a warning and affects no other.
    """

    def __init__(self, defaults: RawOptions, start: Sides, is_lenient: bool) -> None:
        self.defaults, self.is_lenient = Defaults(defaults), is_lenient
        self._for_later_deals = Defaults(_for_later_deals(defaults))
        self.opening = Standing(self.defaults.rules, _leader_in(defaults), 0, start)
        self.keeper = Scorekeeper(self.opening)
        self.deals: list[MatchDeal] = []
        self.played: list[Played | None] = []  # of each deal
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
            {**self.defaults.options, **options}
            if options.keys().isdisjoint(_FIRST_DEAL_ONLY[:2])
            else options
        )
        is_stated = "leader" in stated or "dealer" in stated
        leader = _leader_in(stated) if is_stated else self._next_leader(options)
        standing = self.keeper.before(leader, bool(options.get("new_match") and self.deals))
        if self.deals:
            return standing
        return standing._replace(
            ties=_ties_stated({**self.defaults.options, **options}, standing.rules)
        )

    def add(self, record: Record) -> None:
        try:
            with in_row(record.row):
                self._add(record, {**self.defaults.reader(record).options})
        except InputError as error:
            is_blank = error.field == "points" and not record.options.keys() & {"points", "score"}
            if not (self.is_lenient and ("play" in record.options or is_blank)):
                raise
            self.passed_over.append(error)
            self._add_faulty(record, error)
        self.defaults = self._for_later_deals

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
        reader = Reader(options)
        bidding, stated = reader.bidding, reader.typed("doubles", "points", "all_tricks")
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
        played = Played(Position.read(reader), reader) if reader.has_play else None
        self._keep(self._with_play(deal, played.position) if played else deal, played)

    def _keep(self, deal: MatchDeal, played: Played | None = None) -> None:
        self.keeper.add(deal)
        doubles = self.keeper.lines[-1].doubles  # which the score may have told
        if played and doubles:
            played = played._replace(position=played.position.with_doubles(doubles))
        self.deals.append(deal)
        self.played.append(played)

    def _with_play(self, deal: MatchDeal, position: Position) -> MatchDeal:
        if not position.deal.is_ending and position.to_play is None:
            return replace(deal, play=position.played, position=position)
        unfinished = DealError.of("deal_unfinished", "play", count=len(position.played))
        if not self.is_lenient or position.deal.is_ending:
            raise unfinished
        self.warnings.append(extended(unfinished.message, in_row=deal.row))
        return replace(deal, is_missing=deal.points is None and not deal.score)

    def _add_faulty(self, record: Record, error: InputError) -> None:
        """By its figures alone if it has any, and else as a deal that is missing."""
        self.warnings.append(worded("deal_passed_over", fault=error.message))
        rest = {key: value for key, value in record.options.items() if key not in _CARDS}
        try:
            reader = self.defaults.reader(Record(record.row, rest, record.error))
            self._add(record, {**reader.options})
        except InputError:
            missing = MatchDeal(
                record.name,
                record.row,
                leader=self._next_leader(record.options),
                new_match=bool(record.options.get("new_match")),
                is_missing=True,
            )
            self._keep(missing)

    def _next_leader(self, options: RawOptions) -> Seat:
        """A deal that is missing from the numbering was dealt too."""
        names = (self.deals[-1].id, str(options.get("id"))) if self.deals else ("", "")
        is_counted = self.is_lenient and all(each.isdecimal() and len(each) < 9 for each in names)
        gap = int(names[1]) - int(names[0]) - 1 if is_counted else 0
        return self.keeper.standing.leader.after(gap if 0 < gap <= LONGEST_GAP else 0)

    def _leader_of(self, record: Record, options: RawOptions) -> Seat:
        """The first deal sets the rules, the dealer and the ties. A later one must agree."""
        due = self.keeper.standing
        rules = rules_from({"variant": due.rules, **options} if self.deals else options)
        if self.deals and rules != due.rules:
            raise OptionError.of("rules_differ", "variant")
        is_stated = "leader" in options or "dealer" in options
        leader = _leader_in(options) if is_stated else self._next_leader(record.options)
        if self.is_lenient and not is_stated and "play" in options:
            leader = _holder_of_the_lead({**options, "variant": rules, "set": ()}) or leader
        if not self.deals:
            ties = _ties_stated(options, rules)
            self.opening = self.keeper.standing = Standing(rules, leader, ties, self.opening.total)
        elif leader != due.leader and not self.is_lenient:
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
    return Reader({key: options[key] for key in options.keys() & _TIES} | {"variant": rules}).ties()


def _leader_in(options: RawOptions) -> Seat:
    return read_leader(options.get("leader"), options.get("dealer"), options.get("lang", "en"))


def _points_of_ns(points: object, rules: Rules) -> int:
    """A record may have those of both sides."""
    if not isinstance(points, list | tuple | dict) and "-" not in str(points)[1:]:
        return read_number(points, "points")
    ns, ew = read_sides(points, "points")
    if ns + ew != rules.total_points:
        raise DealError.of("points_do_not_add_up", "points", ns=ns, ew=ew, total=rules.total_points)
    return ns


def _holder_of_the_lead(options: RawOptions) -> Seat | None:
    reader = Reader(options)
    if not reader.has_deal:
        return None
    deal = Deal.read(reader)
    try:
        lead = read_cards(options["play"], reader.vocabulary, "play")[:1]
    except InputError:  # its tricks are numbered, or name their players
        return None
    return next((seat for seat in SEATS if {*lead} & {*deal.hand(seat)}), None)
