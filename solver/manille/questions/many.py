"""The values of many deals, as an array."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from threading import Event
from typing import TYPE_CHECKING

from .._engine.oracle import Oracle
from ..checks import instance
from ..deals.values.deal import Deal
from ..errors import OptionError
from ..game.cards import SEAT_NUMBERS, SEATS, Seat, Trump
from ..game.rules import trump_number
from ..limits import Limits, run_in_order
from ..notation.words import Vocabulary, read_seat, read_trump

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# By the tricks in a deal: enough to outlast the Python around them, and few enough to share out.
_SOLVES_A_CHUNK = (*[1024] * 6, 256, 128, 32, 8, 4, 2, 1)


def solve_deals(
    deals: Iterable[Deal],
    trump: Trump | str | None = None,
    leader: Seat | str | None = None,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> "NDArray[np.int32]":
    """The points that N/S end with under best play, by deal, trump and leader.

    Naming a `trump` or a `leader` drops that axis. The trumps are in the order of `Rules.trumps`,
    and the leaders from North. The deals must all have the same rules.
    """
    import numpy as np  # slow to import

    limits, rest = Limits(timeout, cancel, threads), iter(deals)
    leaders = SEATS if leader is None else (read_seat(leader, "en", "leader"),)
    first = next(rest, None)
    if first is None:
        return np.empty((0, *[0] * (trump is None), *[4] * (leader is None)), np.int32)
    rules = instance(first, Deal, "deals").rules
    trumps = rules.trumps if trump is None else [read_trump(trump, Vocabulary.of(rules.pack, "en"))]
    suits = [trump_number(rules, each) for each in trumps]
    # Partners' results are close, so each is a good guess at the next.
    seats = bytes(sorted((SEAT_NUMBERS[seat] for seat in leaders), key=lambda seat: seat & 1))

    def solve_chunk(chunk: list[Deal]) -> "NDArray[np.int32]":
        hands = array("Q", chain.from_iterable([deal.sets for deal in chunk])).tobytes()
        led = np.empty((len(chunk), len(suits), len(seats)), np.int32)
        for place, suit in enumerate(suits):
            with Oracle(chunk[0].opening(suit, Seat.NORTH), limits) as oracle:
                found = np.frombuffer(oracle.opening_points(hands, seats), np.int16)
            led[:, place] = found.reshape(len(chunk), -1)
        in_play = np.array([deal.in_play for deal in chunk], np.int32)[:, None, None]
        taken = np.array([deal.taken or (0, 0) for deal in chunk], np.int32).T[:, :, None, None]
        ns_leads = np.array([seat % 2 == 0 for seat in seats])
        points: NDArray[np.int32] = np.where(ns_leads, taken[0] + led, in_play - taken[1] - led)
        return points[:, :, np.argsort([*seats])]

    parts: list[NDArray[np.int32]] = []
    chunks = _chunks(chain([first], rest), first, len(suits) * len(seats))
    run_in_order(solve_chunk, chunks, limits.threads, limits, parts)
    named = [axis for axis, given in ((1, trump), (2, leader)) if given is not None]
    return np.concatenate(parts).squeeze(tuple(named))


def _chunks(deals: Iterable[Deal], first: Deal, solves_a_deal: int) -> Iterator[list[Deal]]:
    def kind(deal: Deal) -> tuple[int, object]:
        if instance(deal, Deal, "deals").rules is not first.rules and deal.rules != first.rules:
            raise OptionError.of("mixed_rules", "deals")
        return deal.size, deal.led

    for (tricks, _), alike in groupby(deals, kind):
        while chunk := list(islice(alike, max(_SOLVES_A_CHUNK[tricks] // solves_a_deal, 1))):
            yield chunk
