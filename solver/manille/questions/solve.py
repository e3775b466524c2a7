"""The value of a position, of each legal card, and a line of best play."""

from dataclasses import dataclass, field
from enum import StrEnum
from threading import Event

from ..cards import CARDS, Card, Seat, Sides, choice_order
from ..checks import instance
from ..errors import OptionError, quoted
from ..limits import Limit
from ..oracle import Oracle, check_table_bytes
from ..position import Position
from ..scoring import Outcome


class Detail(StrEnum):
    """How much `solve` works out. Each level includes those before it."""

    VALUE = "value"
    CARDS = "cards"
    LINE = "line"


@dataclass(frozen=True)
class CardValue:
    """The end of the deal after a card, and what the card gives up for its own side."""

    card: Card
    points: Sides
    score: Sides | None
    loss: int
    score_loss: int | None


@dataclass(frozen=True)
class Solution:
    """The end of the deal under best play. `cards` has the best first."""

    to_play: Seat | None
    points: Sides
    score: Sides | None
    best: Card | None = None
    cards: tuple[CardValue, ...] = ()
    line: tuple[Card, ...] = ()
    nodes: int = field(default=0, compare=False)


_DETAILS = {detail.value: detail for detail in Detail}


def read_detail(detail: object) -> Detail:
    if isinstance(detail, str) and (known := _DETAILS.get(detail.strip().lower())):
        return known
    raise OptionError(f"detail must be value, cards or line, not {quoted(detail)}", "detail")


def solve(
    position: Position,
    detail: Detail | str = "cards",
    *,
    timeout: float | None = None,
    cancel: Event | None = None,
    table_bytes: int | None = None,
) -> Solution:
    """Solve a position exactly. Best play means best score, then best points."""
    level = read_detail(detail)
    state = instance(position, Position, "position")._state
    check_table_bytes(table_bytes)
    limit = Limit(timeout, cancel)
    limit.check()
    to_play = position.to_play
    with Oracle(position.rules, position._lane, state, limit, table_bytes) as oracle:
        if level is Detail.VALUE or to_play is None:
            points, score = position._result(oracle.outcome(state, position.deal._points))
            return Solution(to_play, points, score, nodes=oracle.nodes)
        cards = rank_cards(position, oracle)
        best = cards[0]
        line = _best_line(position, best, oracle) if level is Detail.LINE else ()
        return Solution(to_play, best.points, best.score, best.card, cards, line, oracle.nodes)


def rank_cards(
    position: Position, oracle: Oracle, near: Sides | None = None
) -> tuple[CardValue, ...]:
    """Every legal card of an unfinished position, best first."""
    state, names = position._state, CARDS[position.rules.pack]
    side = state.seat & 1
    outcomes = oracle.card_outcomes(state, position.deal._points, near and Outcome(near.ns))
    rows = []
    for card, outcome in outcomes.items():
        points, score = position._result(outcome)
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
