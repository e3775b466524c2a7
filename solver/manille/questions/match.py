"""The score sheet of a match."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ..checks import whole_number
from ..deals.deal import Deal
from ..deals.position import Position, check_turned, state_of
from ..deals.tricks import hands_of_play
from ..errors import DealError, InputError, OptionError
from ..game.cards import Call, Card, Seat, Sides, Trump, number_of
from ..game.rules import VARIANTS, Rules, points_in, trump_number
from ..game.scoring import MAX_TIES, Outcome, Stakes, check_doubles, ties_before
from ..limits import Limits
from ..notation.options import read_trump_or_turned
from ..notation.words import Vocabulary
from ..values import public
from .question import Question, Work, frozen_question
from .review import against_par
from .solve import best_result, oracle_for

_LIGHT_DEALS = 8


@public
@dataclass(frozen=True)
class SheetLine:
    """One deal. `turned_points` is what the turned card added for the dealer's side.

    A played deal also has the score of `best_play` with its trump and doubles, and its `par`
    score; where trump is turned, that is the score of best play.
    """

    id: str
    dealer: Seat
    trump: Trump | None
    doubles: int
    after_tie: bool
    points: Sides
    score: Sides
    turned_points: int
    total: Sides
    best_play: Sides | None
    par: Sides | None


@public
@dataclass(frozen=True)
class ScoreSheet:
    """`winner` is `"ns"`, `"ew"`, or None while the match goes on."""

    deals: tuple[SheetLine, ...]
    total: Sides
    target: int
    winner: str | None


def _winner(total: Sides, target: int) -> str | None:
    return "ns" if total.ns >= target else "ew" if total.ew >= target else None


def _plus(total: Sides, seat: Seat, points: int) -> Sides:
    return total._replace(**{seat.side: total.of(seat) + points})


@contextmanager
def in_row(row: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"row {row}: {error}", error.field) from None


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
        keeper = _ScoreKeeper(self, limits)
        limits.progress = lambda: f"{len(keeper.lines)} of {len(self.deals)} deals scored"
        for place, deal in enumerate(self.deals, 1):
            limits.check()
            with in_row(deal.row or place):
                keeper.add(deal)
        total, target = keeper.total, self.rules.target
        return ScoreSheet(tuple(keeper.lines), total, target, _winner(total, target))


def ties_after(ties: int, ns_points: int, rules: Rules) -> int:
    is_tied = 2 * ns_points == rules.total_points and rules.tie_doubles_next
    return min(ties + 1, MAX_TIES if rules.ties_accumulate else 1) if is_tied else 0


class _ScoreKeeper:
    def __init__(self, match: ScoreMatch, limits: Limits) -> None:
        self._rules, self._limits = match.rules, limits
        self._leader, self._ties = match.leader, ties_before(match.rules, False, match.ties)
        self.total = match.start
        self.lines: list[SheetLine] = []

    def add(self, deal: MatchDeal) -> None:
        rules, dealer, ties = self._rules, self._leader.after(-1), self._ties
        if _winner(self.total, rules.target):
            raise DealError(
                f"the match was already won, at {self.total.ns}-{self.total.ew}", "target"
            )
        vocabulary = Vocabulary.of(rules.pack, "en")
        trump, turned = read_trump_or_turned(deal.trump, deal.turned, rules, vocabulary)
        check_doubles(rules, deal.doubles)
        best_play = par = None
        if deal.play:
            position = self._played(deal, trump)
            outcome = state_of(position).outcome
            best_play, par = self._best_play_and_par(position)
        else:
            outcome = _stated_outcome(rules, trump, deal)
        score = Stakes.of(rules, trump is Call.NO_TRUMP, deal.doubles, ties).score(outcome)
        bonus = points_in(1 << number_of(turned, rules.pack, "turned"), rules) if turned else 0
        bonus = self._enter(score, dealer, bonus, rules.target)
        points = Sides(outcome.ns_points, rules.total_points - outcome.ns_points)
        name = deal.id or str(len(self.lines) + 1)
        self.lines.append(
            SheetLine(
                name, dealer, trump, deal.doubles, ties > 0, points, score, bonus, self.total,
                best_play, par,
            )
        )  # fmt: skip
        self._leader, self._ties = self._leader.after(), ties_after(ties, points.ns, rules)

    def _played(self, deal: MatchDeal, trump: Trump | None) -> Position:
        if trump is None:
            raise OptionError("trump is missing, though cards have been played", "trump")
        hands = hands_of_play(deal.play, self._leader, trump, self._rules)
        dealt = Deal(hands, self._rules, ties=self._ties)
        position = Position(dealt, trump, self._leader, deal.play, doubles=deal.doubles)
        if deal.turned:
            check_turned(dealt, deal.turned, self._leader.after(-1))
        if deal.points not in (None, position.points.ns):
            raise DealError(
                f"points differs from the {position.points.ns} that N/S take in the play", "points"
            )
        return position

    def _best_play_and_par(self, position: Position) -> tuple[Sides | None, Sides | None]:
        start = replace(position, played=())
        with oracle_for(start, self._limits) as oracle:
            _, best_play = best_result(start, oracle)
        par, _ = against_par(start, self._limits)
        return best_play, par.score if par else best_play

    def _enter(self, score: Sides, dealer: Seat, bonus: int, target: int) -> int:
        """Write a deal down, and give what its turned card added."""
        would_win = self.total.of(dealer) + bonus >= target
        self.total = Sides(self.total.ns + score.ns, self.total.ew + score.ew)
        if would_win and _winner(self.total, target):
            return 0  # the card had to wait, and the deal has ended the match
        self.total = _plus(self.total, dealer, bonus)
        return bonus


def _stated_outcome(rules: Rules, trump: Trump | None, deal: MatchDeal) -> Outcome:
    if deal.points is None:
        raise OptionError("give the points that N/S took, or the whole play", "points")
    if trump is not None:
        trump_number(rules, trump)
    elif rules.no_trump:
        raise OptionError("trump is missing, and no-trump would double the score", "trump")
    points = whole_number(deal.points, "points", 0, rules.total_points)
    all_points = points in (0, rules.total_points)
    if deal.all_tricks and not all_points:
        raise DealError(f"no side has all the tricks if N/S take {points} points", "all_tricks")
    return Outcome(points, deal.all_tricks or (all_points and rules.trick_points > 0))
