"""The result of every trump and leader, and the par choice."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Event

from ..cards import SEATS, Seat, Sides, Trump
from ..checks import instance
from ..deal import Deal
from ..limits import Limit, run_in_order, thread_count
from ..notation.words import read_seat
from ..oracle import Oracle
from ..rules import Chooser, choosing_seat, trump_lane
from ..scoring import Outcome, points_and_score


@dataclass(frozen=True)
class TrumpResult:
    """Best play with one trump and one leader, undoubled."""

    trump: Trump
    leader: Seat
    points: Sides
    score: Sides | None


@dataclass(frozen=True)
class TrumpChoice:
    """A trump's score when the other side doubles exactly if it would win."""

    chooser: Seat
    trump: Trump
    doubled: bool
    score: Sides | None


@dataclass(frozen=True)
class TrumpTable:
    """`choice` is the par choice; None where trump is turned."""

    table: tuple[TrumpResult, ...]
    choice: TrumpChoice | None
    nodes: int = field(default=0, compare=False)


Outcomes = dict[tuple[Trump, Seat], Outcome]


def choose_trump(
    deal: Deal,
    leader: Seat | str = "N",
    *,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> TrumpTable:
    """Solve a deal for every trump and leader. `leader` decides who chooses."""
    rules = instance(deal, Deal, "deal").rules
    first = read_seat(leader, "en", "leader")
    # Partners' results are close, so each is a good guess at the next.
    leaders = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
    outcomes, nodes = solve_trumps(deal, leaders, thread_count(threads), Limit(timeout, cancel))
    table = tuple(
        TrumpResult(trump, seat, *_result(deal, trump, outcomes[trump, seat]))
        for trump in rules.trumps
        for seat in SEATS
    )
    return TrumpTable(table, par_choice(deal, first, outcomes), nodes)


def solve_trumps(
    deal: Deal, leaders: Sequence[Seat], threads: int, limit: Limit
) -> tuple[Outcomes, int]:
    """The outcome for every trump with each of the leaders, and the nodes searched."""
    rules = deal.rules
    starts = {seat: deal._start(seat) for seat in leaders}
    unsolved = {trump: deque(leaders) for trump in rules.trumps}
    outcomes: Outcomes = {}

    def solve_leaders(task: tuple[Trump, bool]) -> int:
        trump, is_helping = task
        if is_helping and len(unsolved[trump]) < 2:
            return 0  # the thread with the warm table will have the last one sooner
        take = unsolved[trump].pop if is_helping else unsolved[trump].popleft
        near = outcomes.get((trump, leaders[0]))
        with Oracle(rules, trump_lane(rules, trump), starts[leaders[0]], limit) as oracle:
            while True:
                try:
                    seat = take()
                except IndexError:
                    return oracle.nodes
                near = outcomes[trump, seat] = oracle.outcome(starts[seat], deal._points, near)

    # A trump's leaders share a table. Once every trump is under way, idle threads help out.
    tasks = [(trump, False) for trump in reversed(rules.trumps)]  # no-trump takes longest
    if threads > 1:
        tasks += [(trump, True) for trump in rules.trumps] * (1 + threads // 8)
    nodes: list[int] = []
    run_in_order(solve_leaders, tasks, min(threads, len(tasks)), limit, nodes)
    return outcomes, sum(nodes)


def _result(
    deal: Deal, trump: Trump, outcome: Outcome, doubles: int = 0
) -> tuple[Sides, Sides | None]:
    return points_and_score(outcome, deal._points, deal._stakes(trump, doubles))


def named(deal: Deal, leader: Seat, trump: Trump, outcome: Outcome) -> TrumpChoice:
    chooser = choosing_seat(deal.rules, leader)
    points, undoubled = _result(deal, trump, outcome)
    loses = undoubled is not None and points.margin(chooser) < 0
    doubled = loses and bool(deal.rules.double_multipliers)
    _, score = _result(deal, trump, outcome, doubled)
    return TrumpChoice(chooser, trump, doubled, score)


def par_choice(deal: Deal, leader: Seat, outcomes: Outcomes) -> TrumpChoice | None:
    if deal.rules.chooser is Chooser.TURNED:
        return None

    def merit(choice: TrumpChoice) -> tuple[int, int]:
        points, _ = _result(deal, choice.trump, outcomes[choice.trump, leader])
        return choice.score.margin(choice.chooser) if choice.score else 0, points.of(choice.chooser)

    choices = [named(deal, leader, trump, outcomes[trump, leader]) for trump in deal.rules.trumps]
    return max(choices, key=merit)  # the first of equals, so in written order
