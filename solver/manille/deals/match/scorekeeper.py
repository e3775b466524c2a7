"""Keeping the score of an evening, from what was written down of each deal."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import product

from ...checks import whole_number
from ...errors import DealError, InputError, OptionError, RulesError
from ...game.bidding import Bidding
from ...game.card_sets import numbers_of
from ...game.cards import Call, Card, Seat, Sides, Trump
from ...game.rules import Chooser, Rules
from ...game.scoring import MAX_SCORE, Outcome
from ...messages import Message, extended, worded
from ..values.deal import Deal
from ..values.position import Position
from ..values.tricks import hands_of_play
from .sheet import SheetLine, Standing, sheet_line


@contextmanager
def in_row(row: int, **more: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(extended(error.message, in_row=row, **more), error.field) from None


@dataclass(frozen=True)
class MatchDeal:
    """What N/S took, or the whole play, which gives the hands too, or else the score."""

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
    score: Sides | None = None  # as written; beside the points it is checked
    leader: Seat | None = None  # where it may not be whoever is next
    new_match: bool = False
    is_missing: bool = False  # it was dealt, but its result is not known
    position: Position | None = None  # at the end of the `play`, where that has been read already


class Scorekeeper:
    """A deal after the end of a match begins the next."""

    def __init__(self, standing: Standing) -> None:
        self.standing = standing
        self.lines: list[SheetLine] = []
        self.warnings: list[Message] = []

    def before(self, leader: Seat | None, is_new: bool) -> Standing:
        """How the next deal begins. No tie is carried past a gap in the leaders."""
        standing = self.standing
        if standing.winner or is_new:
            standing = Standing(standing.rules, standing.leader)
        return (
            standing
            if leader in (None, standing.leader)
            else standing._replace(leader=leader or standing.leader, ties=0)
        )

    def require_open(self) -> None:
        """The score before the first deal must not have won the match."""
        if self.standing.winner and not self.lines:
            raise DealError.of("match_over", "target", score=_pair(self.standing.total))

    def add(self, deal: MatchDeal) -> Position | None:
        """Nothing changes if it raises. It gives the end of the play, if the deal has that."""
        self.require_open()
        standing, place = self.before(deal.leader, deal.new_match), len(self.lines) + 1
        rules, name = standing.rules, deal.id or str(place)
        bidding = standing.bidding(
            trump=deal.trump, turned=deal.turned, doubles=deal.doubles, doubled_by=deal.doubled_by
        )
        position = _played(deal, bidding) if deal.play else None
        said: list[Message] = []
        if position or deal.points is not None or not (deal.score or deal.is_missing):
            outcome = Outcome.of(position.state) if position else _stated_outcome(bidding, deal)
            after, line = standing.scored(name, bidding, outcome)
            if deal.score and not _agrees(deal.score, line):
                if explained := _explained(standing, bidding, deal, name, outcome):
                    after, line = explained
                else:
                    said = [
                        worded("score_differs", given=_pair(deal.score), score=_pair(line.score))
                    ]
        else:
            after, line, said = _by_score(standing, bidding, name, deal.score)
        if _may_count_double(deal, rules) and not deal.score:
            self.warnings.append(worded("all_points", given=name))
        if self.standing.winner and not deal.new_match:
            said.append(worded("new_match", score=_pair(self.standing.total)))
        self.warnings += [extended(each, in_row=deal.row or place) for each in said]
        match = (
            self.lines[-1].match + bool(self.standing.winner or deal.new_match) if self.lines else 1
        )
        self.standing = after
        self.lines.append(line if match == 1 else replace(line, match=match))
        return position and position.with_doubles(line.doubles)  # which the score may have told


def _pair(sides: Sides | None) -> str:
    return "-".join(map(str, sides or ()))


def _agrees(written: Sides, line: SheetLine) -> bool:
    """A turned card may have been written with the score."""
    score = line.score or Sides(0, 0)
    with_card = score._replace(**{line.dealer.side: score.of(line.dealer) + line.turned_points})
    return written in (score, with_card)


def _possible_biddings(bidding: Bidding) -> Iterator[Bidding]:
    """A sheet may leave out the doubles, and the trump."""
    rules = bidding.rules
    trumps: list[Trump | None] = [bidding.trump]
    if rules.no_trump and not bidding.trump:
        trumps.append(Call.NO_TRUMP)
    counts = [bidding.doubles] if bidding.doubles else range(len(rules.double_multipliers) + 1)
    for trump, doubles in product(trumps, counts):
        with suppress(RulesError):  # the score would outgrow its limit
            yield bidding.with_facts(trump=trump, doubles=doubles)


def _explained(
    standing: Standing, bidding: Bidding, deal: MatchDeal, name: str, outcome: Outcome
) -> tuple[Standing, SheetLine] | None:
    """By what the sheet leaves out: the doubles, no-trump, or that every trick was taken."""
    has_all = outcome.ns_points in (0, standing.rules.total_points) and not deal.play
    for said, is_swept in product(_possible_biddings(bidding), (outcome.all_tricks, has_all)):
        if said.stakes.score(end := Outcome(outcome.ns_points, is_swept)) == deal.score:
            return standing.scored(name, said, end)
    return None


def _outcomes_scoring(score: Sides, bidding: Bidding) -> Iterator[Outcome]:
    total = bidding.rules.total_points
    for said in _possible_biddings(bidding):
        tie, multiplier, swept_multiplier = stakes = said.stakes
        plain = Outcome(tie + (score.ns - score.ew) // multiplier)
        swept = Outcome(tie + (score.ns - score.ew) // swept_multiplier, all_tricks=True)
        if 0 <= plain.ns_points <= total and stakes.score(plain) == score:
            yield plain
        if swept.ns_points in (0, total) and stakes.score(swept) == score:
            yield swept


def _by_score(
    standing: Standing, bidding: Bidding, name: str, score: Sides | None
) -> tuple[Standing, SheetLine, list[Message]]:
    """The points are given only where one number of them makes that score."""
    rules, total = standing.rules, standing.rules.total_points
    ns, ew = (whole_number(each, "score", 0, MAX_SCORE) for each in score or (0, 0))
    outcomes = {*_outcomes_scoring(score, bidding)} if score else set()
    points = {outcome.ns_points for outcome in outcomes}
    is_turned = rules.chooser is Chooser.TURNED  # then the score may have the card in it
    said = []
    if score and not points and not is_turned:
        said.append(worded("score_impossible", given=_pair(score)))
    after = standing.plus(Seat.NORTH, ns).plus(Seat.EAST, ew)
    after = after.moved_on(total // 2 if score == (0, 0) else -1)
    is_known = len(points) == 1 and not is_turned
    line = sheet_line(
        name,
        bidding,
        points=Sides(min(points), total - min(points)) if is_known else None,
        score=score,
        turned_points=0,
        total=after.total,
        all_tricks=is_known and all(outcome.all_tricks for outcome in outcomes),
    )
    return after, line, said


def _may_count_double(deal: MatchDeal, rules: Rules) -> bool:
    is_settled = deal.play or deal.all_tricks or deal.lost_a_trick or rules.trick_points
    return rules.all_tricks_double and deal.points in (0, rules.total_points) and not is_settled


def _played(deal: MatchDeal, bidding: Bidding) -> Position:
    position = deal.position
    if position is None:
        played = numbers_of(deal.play, bidding.rules.pack, "play")
        dealt = Deal.of(hands_of_play(played, bidding), bidding.rules, bidding.ties)
        position = Position.of(dealt, bidding, played)
    if deal.points not in (None, position.points.ns):
        raise DealError.of("points_differ", "points", points=position.points.ns)
    return position


def _stated_outcome(bidding: Bidding, deal: MatchDeal) -> Outcome:
    rules, trump = bidding.rules, bidding.trump
    if deal.points is None:
        raise OptionError.of("points_missing", "points")
    if trump is None and rules.no_trump and not deal.score:
        raise OptionError.of("trump_needed_for_score", "trump")
    points = whole_number(deal.points, "points", 0, rules.total_points)
    all_points = points in (0, rules.total_points)
    if deal.all_tricks and not all_points:
        raise DealError.of("not_all_tricks", "all_tricks", points=points)
    return Outcome(points, deal.all_tricks or (all_points and rules.trick_points > 0))
