"""What each card of a played deal cost."""

from dataclasses import dataclass, field
from threading import Event

from ..cards import SEATS, Card, Seat, Sides, Trump
from ..checks import instance
from ..limits import Limit, thread_count
from ..oracle import Oracle
from ..position import Position
from ..rules import Chooser
from .solve import rank_cards
from .trump import named, par_choice, solve_trumps


@dataclass(frozen=True)
class ReviewedPlay:
    """A card as played, the result under best play after it, and all the best cards."""

    seat: Seat
    card: Card
    points: Sides
    score: Sides | None
    loss: int
    score_loss: int | None
    best: tuple[Card, ...]


@dataclass(frozen=True)
class SeatLoss:
    """All that one player gave up."""

    seat: Seat
    loss: int
    score_loss: int | None


@dataclass(frozen=True)
class Par:
    """The par choice, and the score that the trump really named gives up against it."""

    chooser: Seat
    trump: Trump
    doubled: bool
    score: Sides
    score_loss: int


@dataclass(frozen=True)
class Review:
    """`points` and `score` are those of best play from the first lead.

    `winners` has a seat for each finished trick. An ending, or a turned trump, has no `par`.
    """

    points: Sides
    score: Sides | None
    plays: tuple[ReviewedPlay, ...]
    winners: tuple[Seat, ...]
    losses: tuple[SeatLoss, ...]
    par: Par | None
    nodes: int = field(default=0, compare=False)


def review(
    position: Position,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Review:
    """Weigh every card played so far, and the choice of trump."""
    workers, limit = thread_count(threads), Limit(timeout, cancel)
    now = instance(position, Position, "position")._at_first_lead()
    plays, winners = [], []
    with Oracle(now.rules, now._lane, now._state, limit) as oracle:
        limit.check()
        points, score = now._result(oracle.outcome(now._state, now.deal._points))
        near = points
        for card in position.played:
            limit.check()
            plays.append(_weigh(now, card, oracle, near))
            near, now = plays[-1].points, now.play(card)
            if not now.trick:
                winners.append(SEATS[now._state.leader])
        nodes = oracle.nodes
    losses = tuple(
        SeatLoss(
            seat,
            sum(play.loss for play in plays if play.seat == seat),
            score and sum(play.score_loss or 0 for play in plays if play.seat == seat),
        )
        for seat in SEATS
    )
    par, par_nodes = against_par(position, workers, limit)
    return Review(points, score, tuple(plays), tuple(winners), losses, par, nodes + par_nodes)


def _weigh(position: Position, card: Card, oracle: Oracle, near: Sides) -> ReviewedPlay:
    values = rank_cards(position, oracle, near)
    value = next(value for value in values if value.card == card)
    best = tuple(value.card for value in values if not value.loss and not value.score_loss)
    seat = SEATS[position._state.seat]
    return ReviewedPlay(seat, card, value.points, value.score, value.loss, value.score_loss, best)


def against_par(position: Position, threads: int, limit: Limit) -> tuple[Par | None, int]:
    """Both trumps are scored alike: with best play, and doubled if they lose."""
    deal, leader = position.deal, position.leader
    if deal.is_ending or deal.rules.chooser is Chooser.TURNED:
        return None, 0
    outcomes, nodes = solve_trumps(deal, [leader], threads, limit)
    par = par_choice(deal, leader, outcomes)
    real = named(deal, leader, position.trump, outcomes[position.trump, leader])
    assert par and par.score and real.score
    cost = par.score.margin(par.chooser) - real.score.margin(par.chooser)
    return Par(par.chooser, par.trump, par.doubled, par.score, cost), nodes
