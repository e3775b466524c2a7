"""The score sheet of a match."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..checks import whole_number
from ..deals.contract import missing_trump, read_doubled_by
from ..deals.deal import Deal
from ..deals.position import Position, check_turned, state_of
from ..deals.sheet import ScoreSheet, SheetLine, Standing
from ..deals.tricks import hands_of_play
from ..errors import DealError, InputError, OptionError
from ..game.cards import Card, Seat, Sides, Trump
from ..game.rules import VARIANTS, Rules, trump_number
from ..game.scoring import Outcome, check_doubles, ties_before
from ..game.turns import Bidding
from ..limits import Limits
from ..messages import extended, worded
from ..notation.options import read_trump_or_turned
from ..notation.words import Vocabulary
from .question import Question, Work, frozen_question
from .review import against_par
from .solve import best_result, oracle_for

_LIGHT_DEALS = 8


@contextmanager
def in_row(row: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(extended(error.message, in_row=row), error.field) from None


@frozen_question
class MatchDeal:
    """What N/S took, or the whole play, which gives the hands too."""

    id: str = ""
    row: int = 0  # for errors; 0 is its place in the match
    trump: Trump | None = None
    turned: Card | None = None
    doubles: int = 0
    points: int | None = None
    all_tricks: bool = False
    play: tuple[Card, ...] = ()
    doubled_by: tuple[Seat, ...] = ()
    lost_a_trick: bool = False  # as is known of the side with every point


@frozen_question
class ScoreMatch(Question[ScoreSheet]):
    """`start`, `leader` and `ties` are as they stood before the first deal."""

    leader: Seat
    rules: Rules = VARIANTS["manille"]
    deals: tuple[MatchDeal, ...] = ()
    start: Sides = Sides(0, 0)
    ties: int = 0

    def __post_init__(self) -> None:
        for score in self.start:
            whole_number(score, "start", 0, 10**9)

    def work(self) -> Work:
        played = sum(bool(deal.play) for deal in self.deals)
        return Work(len(self.rules.pack.ranks) * bool(played), is_long=played > _LIGHT_DEALS)

    def answer(self, limits: Limits) -> ScoreSheet:
        ties = ties_before(self.rules, False, self.ties)
        standing = Standing(self.rules, self.leader, ties, self.start)
        lines: list[SheetLine] = []
        warnings = []
        limits.progress = lambda: worded("deals_solved", done=len(lines), count=len(self.deals))
        for place, deal in enumerate(self.deals, 1):
            limits.check()
            with in_row(deal.row or place):
                standing, line = _scored(standing, deal, deal.id or str(place), limits)
            lines.append(line)
            if _may_count_double(deal, self.rules):
                warnings.append(worded("all_points", given=line.id))
        return standing.sheet(lines, warnings)


def _may_count_double(deal: MatchDeal, rules: Rules) -> bool:
    is_settled = deal.play or deal.all_tricks or deal.lost_a_trick or rules.trick_points
    return rules.all_tricks_double and deal.points in (0, rules.total_points) and not is_settled


def _scored(
    standing: Standing, deal: MatchDeal, name: str, limits: Limits
) -> tuple[Standing, SheetLine]:
    rules, leader, ties, total = standing
    if standing.winner:
        raise DealError.of("match_over", "target", score=f"{total.ns}-{total.ew}")
    vocabulary = Vocabulary.of(rules.pack, "en")
    trump, turned = read_trump_or_turned(deal.trump, deal.turned, rules, vocabulary)
    doubled_by = read_doubled_by(deal.doubled_by, deal.doubles, rules, leader)
    check_doubles(rules, doubles := len(doubled_by) or deal.doubles)
    bidding = Bidding(rules, leader, ties, trump, doubles=doubles, doubled_by=doubled_by)
    if not deal.play:
        return standing.scored(name, bidding, turned, _stated_outcome(rules, trump, deal))
    position = _played(deal, bidding)
    standing, line = standing.scored(name, bidding, turned, state_of(position).outcome)
    start = replace(position, played=())
    with oracle_for(start, limits) as oracle:
        _, best_play = best_result(start, oracle)
    par, _ = against_par(start, limits)
    return standing, replace(line, best_play=best_play, par=par.score if par else best_play)


def _played(deal: MatchDeal, bidding: Bidding) -> Position:
    rules, leader, trump = bidding.rules, bidding.leader, bidding.trump
    if trump is None:
        raise missing_trump()
    dealt = Deal(hands_of_play(deal.play, leader, trump, rules), rules, ties=bidding.ties)
    position = Position(dealt, trump, leader, deal.play, doubles=bidding.doubles)
    if deal.turned:
        check_turned(dealt, deal.turned, leader.after(-1))
    if deal.points not in (None, position.points.ns):
        raise DealError.of("points_differ", "points", points=position.points.ns)
    return position


def _stated_outcome(rules: Rules, trump: Trump | None, deal: MatchDeal) -> Outcome:
    if deal.points is None:
        raise OptionError.of("points_missing", "points")
    if trump is not None:
        trump_number(rules, trump)
    elif rules.no_trump:
        raise OptionError.of("trump_needed_for_score", "trump")
    points = whole_number(deal.points, "points", 0, rules.total_points)
    all_points = points in (0, rules.total_points)
    if deal.all_tricks and not all_points:
        raise DealError.of("not_all_tricks", "all_tricks", points=points)
    return Outcome(points, deal.all_tricks or (all_points and rules.trick_points > 0))
