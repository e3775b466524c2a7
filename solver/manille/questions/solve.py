"""The value of a position, of each legal card, and a line of best play."""

from dataclasses import dataclass, field
from enum import StrEnum
from threading import Event
from typing import Self

from .._engine.builds import BUILD
from .._engine.oracle import Oracle, check_table_bytes
from ..checks import instance, member
from ..deals.values.deal import points_in_play
from ..deals.values.position import Position, position_from, state_of
from ..errors import TimedOutError
from ..game.card_sets import CARDS, choice_order
from ..game.cards import Card, Seat, Sides, side_of
from ..game.scoring import Outcome
from ..limits import Limits, no_progress
from ..messages import Message, worded
from ..notation.notebook import card_html, sides_html, table_html
from ..notation.options import RawOptions
from ..values import Value
from .question import Question, Work, ask, frozen_question


class Detail(Value, StrEnum):
    """How much `solve` works out. Each level includes those before it."""

    VALUE = "value"
    CARDS = "cards"
    LINE = "line"


@dataclass(frozen=True)
class CardValue(Value):
    """How the deal ends after a card, and the points (`loss`) and score that it gives up."""

    card: Card
    points: Sides
    score: Sides | None
    loss: int
    score_loss: int | None


@dataclass(frozen=True)
class Solution(Value):
    """How a position ends under best play: the `points` of each side, and the `score`.

    `cards` has each legal card, the `best` first, and `line` is one way to play on to the end.
    Both are empty if `detail` did not ask for them. `nodes` counts the work done.
    """

    to_play: Seat | None
    points: Sides
    score: Sides | None
    best: Card | None = None
    cards: tuple[CardValue, ...] = ()
    line: tuple[Card, ...] = ()
    nodes: int = field(default=0, compare=False)

    def _repr_html_(self) -> str:
        rows = [
            (card_html(each.card), sides_html(each.points), sides_html(each.score), each.loss or "")
            for each in self.cards
        ]
        caption = f"With best play N/S take {self.points.ns} and E/W {self.points.ew}"
        return table_html(caption, ("Card", "Points", "Score", "Loss") if rows else (), rows)


def read_detail(detail: object) -> Detail:
    return member(Detail, detail, "detail")


@frozen_question
class Solve(Question[Solution]):
    position: Position
    detail: Detail = Detail.CARDS
    table_bytes: int | None = None

    def __post_init__(self) -> None:
        instance(self.position, Position, "position")
        check_table_bytes(self.table_bytes)

    @classmethod
    def from_options(cls, options: RawOptions) -> Self:
        return cls(position_from(options), read_detail(options.get("detail", "cards")))

    def work(self) -> Work:
        return Work(tricks_left(self.position))

    def answer(self, limits: Limits) -> Solution:
        position, in_play = self.position, points_in_play(self.position.deal)
        with oracle_for(position, limits, self.table_bytes, limits.threads) as oracle:
            limits.progress = lambda: _so_far(*oracle.proved(in_play))
            try:
                limits.check()
                return self._solution(oracle)
            except TimedOutError as error:
                proved = _so_far(*oracle.proved(in_play))
                raise TimedOutError(
                    worded("timed_out_with_bounds", fault=error.message, proved=proved)
                ) from None
            finally:
                # Or a large table would wait for the garbage collector.
                limits.progress = no_progress

    def _solution(self, oracle: Oracle) -> Solution:
        position, to_play = self.position, self.position.to_play
        if self.detail is Detail.VALUE or to_play is None:
            return Solution(to_play, *best_result(position, oracle), nodes=oracle.nodes)
        cards = rank_cards(position, oracle)
        best = cards[0]
        line = _best_line(position, best, oracle) if self.detail is Detail.LINE else ()
        return Solution(to_play, best.points, best.score, best.card, cards, line, oracle.nodes)


def _so_far(least: int, most: int) -> Message:
    proved = "points_proved" if least == most else "points_between"
    return worded(proved, ns_at_least=least, ns_at_most=most)


def solve(
    position: Position,
    detail: Detail | str = "cards",
    *,
    timeout: float | None = None,
    cancel: Event | None = None,
    table_bytes: int | None = None,
    threads: int | None = 1,
) -> Solution:
    """Solve a position exactly, with all hands open. Best play is best score, then best points.

    `detail` is "value" for the result alone, "cards" for each legal card's too, or "line" for a
    line of best play as well. `table_bytes` sets the size of the search's table, and changes only
    the speed.

    These are the same for every call that has them: after `timeout` seconds it raises
    `TimedOutError`, setting the event `cancel` raises `CancelledError`, and `threads` is the most
    to use, or None for one for each core.

    >>> solution = solve(Position.parse("N:K...7 9.A.. .98.. 8..9.", trump="S", leader="W"))
    >>> solution.points, solution.best
    (Sides(ns=3, ew=4), <Card D9>)
    """
    return ask(Solve(position, read_detail(detail), table_bytes), timeout, cancel, threads)


def tricks_left(position: Position) -> int:
    return len(position.deal.hands[0]) - len(position.played) // 4


def oracle_for(
    position: Position, limits: Limits, table_bytes: int | None = None, threads: int = 1
) -> Oracle:
    rules, trump = position.bidding.rules, position.bidding.suit
    return Oracle(rules, trump, state_of(position), limits, table_bytes, threads)


def best_result(position: Position, oracle: Oracle) -> tuple[Sides, Sides | None]:
    """The points and the score under best play."""
    outcome = oracle.outcome(state_of(position), points_in_play(position.deal))
    return position.result(outcome)


def rank_cards(
    position: Position, oracle: Oracle, near: Sides | None = None
) -> tuple[CardValue, ...]:
    """Every legal card of an unfinished position, best first."""
    deal, state = position.deal, state_of(position)
    names, side = CARDS[deal.rules.pack], side_of(state.seat)
    outcomes = oracle.card_outcomes(state, points_in_play(deal), near and Outcome(near.ns))
    rows = []
    for card, outcome in outcomes.items():
        points, score = position.result(outcome)
        margin = 0 if score is None else score[side] - score[1 - side]
        rows.append((-margin, -points[side], choice_order(card), names[card], points, score))
    rows.sort()
    best_margin, best_points = rows[0][:2]
    values = [
        CardValue(card, points, score, own - best_points, score and margin - best_margin)
        for margin, own, _, card, points, score in rows
    ]
    return tuple(values)


def _best_line(position: Position, best: CardValue, oracle: Oracle) -> tuple[Card, ...]:
    start = len(position.played)
    position = position.play(best.card)
    while legal := position.legal_cards():
        card = legal[0] if len(legal) == 1 else rank_cards(position, oracle, best.points)[0].card
        position = position.play(card)
    return position.played[start:]


def build_in_use() -> str:
    """Of the search and the network: `x86-64-v3` or `portable`."""
    return BUILD
