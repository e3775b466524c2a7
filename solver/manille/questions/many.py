"""The values of many deals or positions, as an array."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from threading import Event
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from .._engine.inputs import RowField
from .._engine.oracle import Oracle
from ..checks import instance
from ..deals.values.deal import Deal
from ..deals.values.position import Position
from ..errors import OptionError
from ..game.cards import SEAT_NUMBERS, SEATS, Seat, Trump
from ..game.rules import trump_number
from ..game.state import State
from ..limits import Limits, run_in_order
from ..notation.words import Vocabulary, read_seat, read_trump

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Points: TypeAlias = "NDArray[np.int32]"
Rows: TypeAlias = "NDArray[np.int64]"  # each is a state, as the search takes many
S = TypeVar("S", Deal, Position)

# By the tricks left: enough to outlast the Python around them, and few enough to share out.
_SOLVES_A_CHUNK = (*[1024] * 6, 256, 128, 32, 8, 4, 2, 1)
_CARDS_A_SOLVE = 2  # what the values of all cards cost, in solves


def solve_deals(
    deals: Iterable[Deal],
    trump: Trump | str | None = None,
    leader: Seat | str | None = None,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Points:
    """The points that N/S end with under best play, by deal, trump and leader.

    Naming a `trump` or a `leader` drops that axis. The trumps are in the order of `Rules.trumps`,
    and the leaders from North. The deals must all have the same rules.
    """
    import numpy as np  # slow to import

    limits, rest = Limits(timeout, cancel, threads), _under_one_set_of_rules(deals, Deal, "deals")
    leaders = SEATS if leader is None else (read_seat(leader, "en", "leader"),)
    named = tuple(axis for axis, given in ((1, trump), (2, leader)) if given is not None)
    if (first := next(rest, None)) is None:
        return np.empty((0, 0 if trump is None else 1, len(leaders)), np.int32).squeeze(named)
    rules = first.rules
    trumps = rules.trumps if trump is None else [read_trump(trump, Vocabulary.of(rules.pack, "en"))]
    suits = [trump_number(rules, each) for each in trumps]
    # Partners' results are close, so each is a good guess at the next.
    seats = sorted((SEAT_NUMBERS[seat] for seat in leaders), key=lambda seat: seat & 1)

    def solve_chunk(chunk: list[Deal]) -> Points:
        starts = [deal.opening(suits[0], Seat.NORTH) for deal in chunk]
        rows, by_trump = np.repeat(_rows(starts)[:, None], len(seats), 1), []
        rows[..., RowField.LEADER], rows[:, 1:, RowField.IS_SAME_DEAL] = seats, True
        for suit in suits:
            rows[..., RowField.TRUMP] = suit
            by_trump.append(_solved(chunk[0].opening(suit, Seat.NORTH), rows, 0, limits))
        return np.stack(by_trump, 1)[:, :, np.argsort(seats), 0]

    def chunks() -> Iterator[list[Deal]]:
        for tricks, alike in groupby(chain([first], rest), lambda deal: deal.size):
            size = max(_SOLVES_A_CHUNK[tricks] // (len(suits) * len(seats)), 1)
            while chunk := list(islice(alike, size)):
                yield chunk

    parts: list[Points] = []
    run_in_order(solve_chunk, chunks(), limits.threads, limits, parts)
    return np.concatenate(parts).squeeze(named)


def solve_positions(
    positions: Iterable[Position],
    *,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Points:
    """The points that N/S end with under best play, by position and by the card played in it.

    The cards are in the order of `Rules.cards`, and one that is not legal has -1. The positions
    must all have the same rules.

    >>> deal = "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87."
    >>> (points,) = solve_positions([Position.parse(deal, trump="H")])
    >>> points[8:16].tolist()  # the hearts, of which North has the ten, jack, eight and seven
    [33, -1, -1, -1, 27, -1, 28, 28]
    """
    import numpy as np

    limits, states = Limits(timeout, cancel, threads), []
    for position in _under_one_set_of_rules(positions, Position, "positions"):
        states.append(position.state)
        if len(states) % _SOLVES_A_CHUNK[0] == 0:  # there may be no end to them
            limits.check()
    rows = _rows(states)
    points = np.full((len(states), len(states[0].rules.cards) if states else 0), -1, np.int32)

    def solve_chunk(places: Rows) -> None:
        points[places] = _solved(states[places[0]], rows[places], points.shape[1], limits)

    def chunks() -> Iterator[Rows]:
        """The longest first, so that the threads end together. Each has one kind of search."""
        left, has_trump = rows[:, RowField.TRICKS_LEFT], rows[:, RowField.TRUMP] >= 0
        for tricks in range(left.max(initial=0), 0, -1):
            size = max(_SOLVES_A_CHUNK[tricks] // _CARDS_A_SOLVE, 1)
            for kind in (has_trump, ~has_trump):
                places = np.flatnonzero(kind & (left == tricks))
                yield from (places[start : start + size] for start in range(0, len(places), size))

    run_in_order(solve_chunk, chunks(), limits.threads, limits, [])
    return points


def _under_one_set_of_rules(subjects: Iterable[S], kind: type[S], field: str) -> Iterator[S]:
    rules = None
    for subject in subjects:
        if type(subject) is not kind:
            instance(subject, kind, field)
        rules = rules or subject.rules
        if subject.rules is not rules and subject.rules != rules:
            raise OptionError.of("mixed_rules", field)
        yield subject


def _rows(states: Sequence[State]) -> Rows:
    import numpy as np

    packed = b"".join([state.as_row() for state in states])
    return np.frombuffer(packed, np.int64).reshape(len(states), RowField.COUNT)


def _solved(like: State, rows: Rows, cards: int, limits: Limits) -> Points:
    """With a last axis for so many cards, or for the one value."""
    import numpy as np

    with Oracle(like, limits) as oracle:
        found = oracle.many_points(rows.tobytes(), cards)
    return np.frombuffer(found, np.int32).reshape(*rows.shape[:-1], -1)
