"""What each card of a played deal cost."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Self, cast

from .._engine.oracle import Oracle
from ..checks import instance, whole_number
from ..deals.deal import stakes_of
from ..deals.from_options import arguments, position_from, trump_and_turned
from ..deals.position import Position, check_turned, state_of
from ..deals.shuffling import MAX_SEED
from ..game.cards import SEATS, Call, Card, Seat, Sides, Trump
from ..game.rules import Chooser
from ..game.turns import doubling_seats
from ..hints.reasons import Reason
from ..limits import Limits, run_in_order
from ..messages import worded
from ..notation.options import Options
from ..values import ON_REQUEST, Value
from .fairness import Judge, ReviewedCall, ReviewedDouble, Shortfall, Verdict, likeliest
from .hint import MAX_SAMPLES
from .question import Question, Work, ask, frozen_question
from .slips import reason_of_slip
from .solve import best_result, oracle_for, rank_cards
from .trump_table import named, par_choice, solve_trumps


@dataclass(frozen=True)
class ReviewedPlay(Value):
    """A card as played, the result under best play after it, and all the best cards.

    A card that cost has a `reason`, and `knowable` says whether a better card could be told from
    its player's view; an ending has no view. A fair review adds the score that it was expected to
    give up on that view, the verdict, and the card that the hint prefers.
    """

    seat: Seat
    card: Card
    points: Sides
    score: Sides | None
    loss: int
    score_loss: int | None
    best: tuple[Card, ...]
    fair_loss: float | None = field(default=None, metadata=ON_REQUEST)
    verdict: Verdict | None = field(default=None, metadata=ON_REQUEST)
    fair_best: Card | None = field(default=None, metadata=ON_REQUEST)
    reason: Reason | None = field(default=None, compare=False, metadata=ON_REQUEST)
    knowable: bool | None = field(default=None, compare=False, metadata=ON_REQUEST)


@dataclass(frozen=True)
class SeatLoss(Value):
    """All that one player gave up."""

    seat: Seat
    loss: int
    score_loss: int | None


@dataclass(frozen=True)
class Par(Value):
    """The par choice, and the score that the trump really named gives up against it."""

    chooser: Seat
    trump: Trump
    doubled: bool
    score: Sides
    score_loss: int


@dataclass(frozen=True)
class Review(Value):
    """`points` and `score` are those of best play from the first lead.

    `winners` has a seat for each finished trick. An ending, or a turned trump, has no `par`.
    Only a fair review has `calls` and `doubles`.
    """

    points: Sides
    score: Sides | None
    plays: tuple[ReviewedPlay, ...]
    winners: tuple[Seat, ...]
    losses: tuple[SeatLoss, ...]
    par: Par | None
    nodes: int = field(default=0, compare=False)
    calls: tuple[ReviewedCall, ...] = field(default=(), metadata=ON_REQUEST)
    doubles: tuple[ReviewedDouble, ...] = field(default=(), metadata=ON_REQUEST)


@frozen_question
class ReviewPlay(Question[Review]):
    position: Position
    fair: bool = False
    passed: bool = False
    turned: Card | None = None
    samples: int = 100
    seed: int = 0
    start: Sides | None = None

    def __post_init__(self) -> None:
        position = instance(self.position, Position, "position")
        if instance(self.fair, bool, "fair"):
            whole_number(self.samples, "samples", 1, MAX_SAMPLES)
            whole_number(self.seed, "seed", 0, MAX_SEED)
            view = position.view(passed=self.passed, turned=self.turned)
            vars(self).update(start=replace(view, start=self.start).start)  # checked, and read
            if self.turned is not None:
                check_turned(position.deal, self.turned, position.leader.after(-1))

    @classmethod
    def from_options(cls, options: Options) -> Self:
        return cls.of(position_from(options), options)

    @classmethod
    def of(cls, position: Position, options: Options) -> Self:
        """The options say how to review a position that has been read already."""
        if not arguments(options, "fair").get("fair"):
            return cls(position)
        _, turned = trump_and_turned(options, position.rules)
        more = arguments(options, "passed", "samples", "seed", "start")
        return cls(position, True, turned=turned, **more)

    def work(self) -> Work:
        return Work(len(self.position.deal.hands[0]), self.samples * self.fair, self.fair)

    def answer(self, limits: Limits) -> Review:
        exact = _review(self.position, limits)
        if not self.fair:
            return exact
        facts = (self.position, self.passed, self.turned, self.start)
        judge = Judge(*facts, self.samples, self.seed, limits)
        return replace(
            exact,
            plays=_judged_plays(exact, judge),
            calls=_judged_calls(exact, judge),
            doubles=_judged_doubles(judge),
        )


def review(
    position: Position,
    *,
    fair: bool = False,
    passed: bool = False,
    turned: Card | None = None,
    samples: int = 100,
    seed: int = 0,
    start: Sides | tuple[int, int] | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Review:
    """Find what each card played so far cost, and the choice of trump, with all hands open.

    With `fair`, also judge each decision by the hints, from its player's view. That takes a whole
    deal, and should be told whether the choice was `passed` and which card was `turned`. With
    the match score at the `start`, a choice that is better for the match is no mistake. `samples`
    and `seed` are those of the hints, and the rest is as for `solve`.

    >>> deal = "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87."
    >>> (lead,) = review(Position.parse(deal, trump="H", play="CA")).plays
    >>> lead.loss, lead.best
    (11, (<Card HT>,))
    """
    question = ReviewPlay(position, fair, passed, turned, samples, seed, cast(Sides | None, start))
    return ask(question, timeout, cancel, threads)


def _judged_plays(exact: Review, judge: Judge) -> tuple[ReviewedPlay, ...]:
    judged: list[tuple[Card, Shortfall]] = []
    limits, count = judge.limits, len(exact.plays)
    limits.progress = lambda: worded("cards_weighed", done=len(judged), count=count)
    run_in_order(judge.card, range(count), limits.threads, limits, judged)
    return tuple(
        replace(
            play,
            fair_loss=short.loss,
            verdict=short.verdict(play.score_loss or play.loss),
            fair_best=best,
            reason=short.reason or play.reason,
            knowable=short.is_clear if short.reason or play.reason else None,
        )
        for play, (best, short) in zip(exact.plays, judged, strict=True)
    )


def _judged_calls(exact: Review, judge: Judge) -> tuple[ReviewedCall, ...]:
    if exact.par is None:
        return ()
    passes = [judge.call(Call.PASS, False, 0)] if judge.passed else []
    return (*passes, judge.call(judge.position.trump, judge.passed, exact.par.score_loss))


def _judged_doubles(judge: Judge) -> tuple[ReviewedDouble, ...]:
    start = replace(judge.position, played=())
    chances = start.doubles + bool(judge.bidding_after(start.doubles).doublers)
    if not chances:
        return ()
    with oracle_for(start, judge.limits) as oracle:
        outcome = oracle.outcome(state_of(start), start.rules.total_points)
    scores = [
        stakes_of(start.deal, start.trump, doubles).score(outcome) for doubles in range(chances + 1)
    ]
    judged = []
    for before in range(chances):
        seat, _ = doubling_seats(start.rules, start.leader, before)
        judged.append(
            judge.double(before, scores[before + 1].margin(seat) - scores[before].margin(seat))
        )
    return tuple(judged)


def _review(position: Position, limits: Limits) -> Review:
    now = replace(position, played=())
    plays: list[ReviewedPlay] = []
    winners = []
    limits.progress = lambda: worded("cards_weighed", done=len(plays), count=len(position.played))
    with oracle_for(now, limits) as oracle:
        limits.check()
        points, score = best_result(now, oracle)
        near = points
        for index, card in enumerate(position.played):
            limits.check()
            plays.append(_weigh(now, position.played[index:], oracle, near))
            near, now = plays[-1].points, now.play(card)
            if not now.trick:
                winners.append(SEATS[state_of(now).leader])
        nodes = oracle.nodes
    losses = tuple(
        SeatLoss(
            seat,
            sum(play.loss for play in plays if play.seat == seat),
            score and sum(play.score_loss or 0 for play in plays if play.seat == seat),
        )
        for seat in SEATS
    )
    par, par_nodes = against_par(position, limits)
    return Review(points, score, tuple(plays), tuple(winners), losses, par, nodes + par_nodes)


def _weigh(position: Position, rest: Sequence[Card], oracle: Oracle, near: Sides) -> ReviewedPlay:
    card, values = rest[0], rank_cards(position, oracle, near)
    value = next(value for value in values if value.card == card)
    best = tuple(value.card for value in values if not value.loss and not value.score_loss)
    seat = SEATS[state_of(position).seat]
    play = ReviewedPlay(seat, card, value.points, value.score, value.loss, value.score_loss, best)
    if card in best:
        return play
    better, knowable = (
        (best[0], None) if position.deal.is_ending else likeliest(position, best, card)
    )
    reason = reason_of_slip(position, rest, better, oracle, value.loss > 0)
    return replace(play, reason=reason, knowable=knowable)


def against_par(position: Position, limits: Limits) -> tuple[Par | None, int]:
    """Both trumps are scored alike: with best play, and doubled if they lose."""
    deal, leader = position.deal, position.leader
    if deal.is_ending or deal.rules.chooser is Chooser.TURNED:
        return None, 0
    outcomes, nodes = solve_trumps(deal, [leader], limits)
    par = par_choice(deal, leader, outcomes)
    real = named(deal, leader, position.trump, outcomes[position.trump, leader])
    assert par and par.score and real.score
    cost = par.score.margin(par.chooser) - real.score.margin(par.chooser)
    return Par(par.chooser, par.trump, par.doubled, par.score, cost), nodes
