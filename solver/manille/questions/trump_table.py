"""The result of every trump and leader, and the best trump to name."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from operator import call
from threading import Event, Lock
from typing import Self

from .._engine.oracle import Oracle
from ..checks import instance
from ..deals.values.deal import Deal
from ..deals.values.reader import Reader
from ..game.bidding import choosing_seat
from ..game.cards import SEAT_NUMBERS, SEATS, Call, Pack, Seat, Sides, Trump, side_of
from ..game.rules import Chooser, trump_number
from ..game.scoring import Outcome, Stakes
from ..limits import Limits, run_in_order
from ..messages import worded
from ..notation.notebook import sides_html, suit_html, table_html
from ..notation.words import Vocabulary, read_seat, read_trump
from ..values import Value
from .merits import Merit
from .question import Question, Work, ask, frozen_question


@dataclass(frozen=True)
class TrumpResult(Value):
    """Best play with one trump and one leader, undoubled."""

    trump: Trump
    leader: Seat
    points: Sides
    score: Sides | None


@dataclass(frozen=True)
class TrumpChoice(Value):
    """A trump's score when the other side doubles exactly if it would win.

    `trumps` has all that tie for par, in score and in points. `trump` is the first of them.
    """

    chooser: Seat
    trump: Trump
    doubled: bool
    score: Sides | None
    trumps: tuple[Trump, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class TrumpTable(Value):
    """`choice` is the par choice; None where trump is turned. `table["H", "N"]` is one result."""

    table: tuple[TrumpResult, ...]
    choice: TrumpChoice | None
    nodes: int = field(default=0, compare=False)

    def __getitem__(self, key: tuple[Trump | str, Seat | str]) -> TrumpResult:
        pack = next(pack for pack in Pack if self.table[0].trump in pack.suits)
        wanted = read_trump(key[0], Vocabulary.of(pack, "en")), read_seat(key[1], "en", "leader")
        for result in self.table:
            if (result.trump, result.leader) == wanted:
                return result
        raise KeyError(key)

    def __iter__(self) -> Iterator[TrumpResult]:
        return iter(self.table)

    def _repr_html_(self) -> str:
        par = self.choice.trumps if self.choice else ()
        rows = [
            (
                suit_html(trump) + " (par)" * (trump in par),
                *(sides_html(self[trump, seat].points) for seat in SEATS),
            )
            for trump in dict.fromkeys(result.trump for result in self.table)
        ]
        columns = ("Trump", *(f"{seat} leads" for seat in SEATS))
        return table_html("Points of N/S and E/W with best play", columns, rows)


Outcomes = dict[tuple[Trump, Seat], Outcome]


@frozen_question
class ChooseTrump(Question[TrumpTable]):
    deal: Deal
    leader: Seat

    def __post_init__(self) -> None:
        instance(self.deal, Deal, "deal")

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(Deal.read(reader), reader.leader())

    def work(self) -> Work:
        return Work(self.deal.size)

    def answer(self, limits: Limits) -> TrumpTable:
        deal = self.deal
        # Partners' results are close, so each is a good guess at the next.
        leaders = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
        outcomes = Outcomes()
        nodes = _solve_trumps(deal, leaders, limits, outcomes)
        table = tuple(
            TrumpResult(trump, seat, *_result(deal, trump, outcomes[trump, seat]))
            for trump in deal.rules.trumps
            for seat in SEATS
        )
        return TrumpTable(table, par_choice(deal, self.leader, outcomes), nodes)


def choose_trump(
    deal: Deal,
    leader: Seat | str = "N",
    *,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> TrumpTable:
    """Solve a deal for every trump and every leader, and find the best trump to name.

    `leader` decides who chooses. The other arguments are as for `solve`.

    >>> table = choose_trump(Deal.parse("N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87."))
    >>> table["H", "N"].points, table.choice.trump
    (Sides(ns=33, ew=27), <Suit.CLUBS: 'clubs'>)
    """
    question = ChooseTrump(deal, read_seat(leader, "en", "leader"))
    return ask(question, timeout, cancel, threads)


def _solve_trumps(deal: Deal, leaders: Sequence[Seat], limits: Limits, outcomes: Outcomes) -> int:
    """Fills in the `outcomes` of every trump with each leader. Gives the nodes."""
    threads, trumps = limits.threads, deal.rules.trumps
    shares = [_OneTrump(deal, trump, leaders, limits, outcomes) for trump in trumps]
    count = len(trumps) * len(leaders)
    limits.progress = lambda: worded("openings_solved", done=len(outcomes), count=count)
    # No-trump takes longest, so it begins. Once every trump is under way, idle threads help out.
    tasks = [each.solve for each in reversed(shares)]
    if threads > 1:
        tasks += [each.help for each in reversed(shares)] * (1 + threads // 8)
    nodes: list[int] = []
    run_in_order(call, tasks, min(threads, len(tasks)), limits, nodes)
    return sum(nodes)


class _OneTrump:
    """Its leaders share a table, also between threads. Each method gives the nodes searched."""

    def __init__(
        self, deal: Deal, trump: Trump, leaders: Sequence[Seat], limits: Limits, found: Outcomes
    ) -> None:
        self._trump, self._found, self._unsolved = trump, found, deque(leaders)
        self._opening = partial(deal.opening, trump_number(deal.rules, trump))
        self._new_oracle = partial(Oracle, self._opening(leaders[0]), limits)
        self._is_shared = limits.threads > 1
        self._first: Oracle | None = None
        self._users = 0
        self._lock, self._open = Lock(), ExitStack()

    def solve(self) -> int:
        with self._lock:
            self._first = first = self._open.enter_context(self._new_oracle())
            self._users = 1
            if self._is_shared:
                first.share()
        return self._work(first, self._unsolved.popleft)

    def help(self) -> int:
        with self._lock:
            if not (self._first and self._unsolved):
                return 0
            oracle = self._open.enter_context(self._new_oracle())
            oracle.join(self._first)
            self._users += 1
        return self._work(oracle, self._unsolved.pop)

    def _next(self, take: Callable[[], Seat]) -> Seat | None:
        with self._lock:
            return take() if self._unsolved else None

    def _work(self, oracle: Oracle, take: Callable[[], Seat]) -> int:
        near = None
        try:
            while seat := self._next(take):
                near = oracle.outcome(self._opening(seat), near)
                self._found[self._trump, seat] = near
            return oracle.nodes
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:  # the last to leave gives the tables back
                    self._first = None
                    self._open.close()


def _result(deal: Deal, trump: Trump, outcome: Outcome) -> tuple[Sides, Sides | None]:
    return deal.result(Stakes.of(deal.rules, trump is Call.NO_TRUMP, 0, deal.ties), outcome)


def _stakes(deal: Deal, side: int, trump: Trump, outcome: Outcome) -> tuple[Stakes, bool]:
    """When that side names the trump, and whether the other doubles: it does if it would win."""
    ns_lead = 2 * outcome.ns_points - deal.in_play
    loses = not deal.is_ending and (ns_lead > 0 if side else ns_lead < 0)
    doubled = loses and bool(deal.rules.double_multipliers)
    return Stakes.of(deal.rules, trump is Call.NO_TRUMP, doubled, deal.ties), doubled


def merit_of(deal: Deal, side: int, trump: Trump, outcome: Outcome) -> Merit:
    """For the side that names the trump."""
    return Merit.of(*deal.result(_stakes(deal, side, trump, outcome)[0], outcome), side)


def named(deal: Deal, leader: Seat, trump: Trump, outcome: Outcome) -> TrumpChoice:
    chooser = choosing_seat(deal.rules, leader)
    stakes, doubled = _stakes(deal, side_of(SEAT_NUMBERS[chooser]), trump, outcome)
    return TrumpChoice(chooser, trump, doubled, deal.result(stakes, outcome)[1])


def par_choice(deal: Deal, leader: Seat, outcomes: Outcomes) -> TrumpChoice | None:
    if deal.rules.chooser is Chooser.TURNED:
        return None
    side = side_of(SEAT_NUMBERS[choosing_seat(deal.rules, leader)])
    merits = {
        each: merit_of(deal, side, each, outcomes[each, leader]) for each in deal.rules.trumps
    }
    most = max(merits.values())
    best = tuple(trump for trump, merit in merits.items() if merit == most)
    return replace(named(deal, leader, best[0], outcomes[best[0], leader]), trumps=best)
