"""The score sheet of a match."""

from dataclasses import replace

from .._engine.oracle import Oracle
from ..checks import whole_number
from ..deals.match.scorekeeper import MatchDeal, Scorekeeper, in_row
from ..deals.match.sheet import ScoreSheet, SheetLine, Standing
from ..deals.values.position import Position
from ..game.cards import Seat, Sides
from ..game.rules import VARIANTS, Rules
from ..game.scoring import tie_count
from ..limits import Limits
from ..messages import worded
from .par import Par, against_par
from .question import Question, Work, frozen_question

_LIGHT_DEALS = 8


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
        if not any(deal.play for deal in self.deals[:_LIGHT_DEALS]):
            return Work()
        return Work(len(self.rules.pack.ranks), is_long=len(self.deals) > _LIGHT_DEALS)

    def answer(self, limits: Limits) -> ScoreSheet:
        ties = tie_count(self.rules, self.ties)
        standing = Standing(self.rules, self.leader, ties, self.start)
        keeper = Scorekeeper(standing)
        lines = keeper.lines
        limits.progress = lambda: worded("deals_solved", done=len(lines), count=len(self.deals))
        for place, deal in enumerate(self.deals):
            limits.check()
            with in_row(deal.row or place + 1, item=place):
                position = keeper.add(deal)
            if position:
                lines[-1] = _solved(lines[-1], position, limits)
        return keeper.standing.sheet(lines, keeper.warnings)


def _solved(line: SheetLine, position: Position, limits: Limits) -> SheetLine:
    start = position.before(0)
    with Oracle(start.state, limits) as oracle:
        outcome = oracle.outcome(start.state)
    par, _ = against_par(start, outcome, limits, {})
    return with_best_play(line, start.result(outcome)[1], par)


def with_best_play(line: SheetLine, score: Sides | None, par: Par | None) -> SheetLine:
    return replace(line, best_play=score, par=par.score if par else score)
