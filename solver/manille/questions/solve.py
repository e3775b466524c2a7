"""The value of a position, of each legal card, and a line of best play."""

from dataclasses import dataclass, field
from enum import StrEnum
from operator import itemgetter
from threading import Event
from typing import Self

from .._engine.builds import BUILD
from .._engine.oracle import Oracle, check_table_bytes
from ..checks import instance, member
from ..deals.values.position import Position
from ..deals.values.reader import Reader
from ..errors import TimedOutError
from ..game.card_sets import CARDS, choice_order, number_of
from ..game.cards import Card, Seat, Sides, side_of
from ..game.scoring import Outcome
from ..limits import Limits, no_progress
from ..messages import Message, worded
from ..notation.notebook import card_html, sides_html, table_html
from ..values import Value, assembled
from .best_lines import order_of, played_out
from .merits import Merit
from .question import Question, Work, ask, frozen_question

_CHOICE_ORDER = order_of(sorted(range(64), key=choice_order))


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
    def read(cls, reader: Reader) -> Self:
        return cls(Position.read(reader), reader.choice("detail", Detail.CARDS))

    def work(self) -> Work:
        return Work(tricks_left(self.position), is_bounded_by_nodes=True)

    def answer(self, limits: Limits) -> Solution:
        with Oracle(self.position.state, limits, self.table_bytes, limits.threads) as oracle:
            limits.progress = lambda: _so_far(*oracle.proved())
            try:
                limits.check()
                return self._solution(oracle)
            except TimedOutError as error:
                proved = _so_far(*oracle.proved())
                raise TimedOutError(
                    worded("timed_out_with_bounds", fault=error.message, proved=proved)
                ) from None
            finally:
                # Or a large table would wait for the garbage collector.
                limits.progress = no_progress

    def _solution(self, oracle: Oracle) -> Solution:
        position, to_play = self.position, self.position.to_play
        if self.detail is Detail.VALUE or to_play is None:
            return Solution(
                to_play, *position.result(oracle.outcome(position.state)), nodes=oracle.nodes
            )
        outcomes = oracle.card_outcomes(position.state)
        cards = rank_cards(position, outcomes)
        best = cards[0]
        line = _best_line(position, best, outcomes, oracle) if self.detail is Detail.LINE else ()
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
    return position.state.hand.bit_count()


def rank_cards(position: Position, outcomes: dict[int, Outcome]) -> tuple[CardValue, ...]:
    """Some legal cards by their outcomes, best first."""
    side, names = side_of(position.state.seat), CARDS[position.bidding.rules.pack]
    merits = {each: Merit.of(*position.result(each), side) for each in {*outcomes.values()}}
    best = max(merits.values())
    cards = [(card, merits[outcomes[card]]) for card in sorted(outcomes, key=choice_order)]
    cards.sort(key=itemgetter(1), reverse=True)
    return tuple(
        [
            assembled(
                CardValue,
                card=names[card],
                points=points,
                score=score,
                loss=best.own_points - own_points,
                score_loss=score and best.margin - margin,
            )
            for card, (margin, own_points, points, score) in cards
        ]
    )


def _best_line(
    position: Position, best: CardValue, outcomes: dict[int, Outcome], oracle: Oracle
) -> tuple[Card, ...]:
    pack = position.rules.pack
    card = number_of(best.card, pack, "play")
    end = played_out(position, card, outcomes[card], _CHOICE_ORDER, oracle)
    return tuple([CARDS[pack][each] for each in end.played[len(position.played) :]])


def build_in_use() -> str:
    """Of the search and the network: `x86-64-v3` or `portable`."""
    return BUILD
