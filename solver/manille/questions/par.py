"""The best trump that could have been named, against the one that was."""

from bisect import bisect_left
from dataclasses import dataclass

from .._engine.oracle import Oracle, guessed_outcome
from ..deals.values.position import Position
from ..game.bidding import choosing_seat
from ..game.cards import SEAT_NUMBERS, Seat, Sides, Trump, side_of
from ..game.rules import Chooser, trump_number
from ..game.scoring import Outcome
from ..limits import Limits, run_in_order
from ..messages import worded
from ..values import Value
from .merits import Merit
from .trump_table import merit_of, named

Rivals = dict[Trump, Outcome | None]  # None for a trump that is known to be worse than another


@dataclass(frozen=True)
class Par(Value):
    """The par choice, and the score that the trump really named gives up against it."""

    chooser: Seat
    trump: Trump
    doubled: bool
    score: Sides
    score_loss: int


def against_par(
    position: Position, outcome: Outcome, limits: Limits, rivals: Rivals
) -> tuple[Par | None, int]:
    """Given the `outcome` of best play under the real trump. Adds to `rivals`, and gives the nodes.

    Both trumps are scored alike: with best play, and doubled if they lose.
    """
    deal, leader = position.deal, position.leader
    if deal.is_ending or deal.rules.chooser is Chooser.TURNED:
        return None, 0
    rivals[position.trump] = outcome
    contest = _Contest(position, limits, rivals)
    nodes = contest.run()
    par = named(deal, leader, *contest.best_so_far())
    real = named(deal, leader, position.trump, outcome)
    assert par.score and real.score
    cost = par.score.margin(par.chooser) - real.score.margin(par.chooser)
    return Par(par.chooser, par.trump, par.doubled, par.score, cost), nodes


class _Contest:
    """A trump is solved only if it can match the best so far, which one yes or no tells."""

    def __init__(self, position: Position, limits: Limits, rivals: Rivals) -> None:
        deal, leader = position.deal, position.leader
        self._side = side_of(SEAT_NUMBERS[choosing_seat(deal.rules, leader)])
        self._deal, self._limits, self._rivals = deal, limits, rivals
        self._openings = {
            trump: deal.opening(trump_number(deal.rules, trump), leader)
            for trump in deal.rules.trumps
            if trump not in rivals
        }

    def run(self) -> int:
        limits, count = self._limits, len(self._deal.rules.trumps)
        limits.progress = lambda: worded("openings_solved", done=len(self._rivals), count=count)
        guesses = [(trump, guessed_outcome(start)) for trump, start in self._openings.items()]
        guesses.sort(key=self._merit, reverse=True)
        nodes: list[int] = []
        run_in_order(self._try, guesses, min(limits.threads, len(guesses)), limits, nodes)
        return sum(nodes)

    def best_so_far(self) -> tuple[Trump, Outcome]:
        """The first of equals, in written order."""
        trumps, found = self._deal.rules.trumps, self._rivals.get
        return max([(trump, its) for trump in trumps if (its := found(trump))], key=self._merit)

    def _merit(self, rival: tuple[Trump, Outcome]) -> Merit:
        return merit_of(self._deal, self._side, *rival)

    def _try(self, guess: tuple[Trump, Outcome]) -> int:
        trump, total = guess[0], self._deal.in_play
        start, most = self._openings[trump], self._merit(self.best_so_far())

        def merit_at_best(points: int) -> Merit:
            ns_points = total - points if self._side else points
            return self._merit((trump, Outcome(ns_points, all_tricks=points == total)))

        enough = bisect_left(range(total + 1), most, key=merit_at_best)  # it rises with the points
        with Oracle(start, self._limits) as oracle:
            may_match = self._merit(guess) >= most or oracle.reaches(start, self._side, enough)
            self._rivals[trump] = oracle.outcome(start) if may_match else None
            return oracle.nodes
