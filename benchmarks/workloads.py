"""Every question on seeded inputs: as records, as library calls and as requests."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from manille import Position
from manille.deals.values.to_options import written

from .measuring import positions

Record = dict[str, Any]


class Workload(NamedTuple):
    job: str  # of `manille batch`
    call: str  # Python, of a record `r` whose cards are `cards` and whose position is `facts`
    record: Callable[[Position, Random], Record]
    counts: tuple[int, int]  # at 32 cards and at 48: each takes the release about a second


def _played(position: Position, random: Random, cards: int) -> Position:
    for _ in range(cards):
        position = position.play(random.choice(position.legal_cards()))
    return position


def _whole(position: Position, _: object) -> Record:
    named = {"variant": position.rules.variant, "trump": str(position.trump)}
    return {"deal": str(position.deal), **named}


def _mid_deal(position: Position, random: Random) -> Record:
    """Four to six tricks are left."""
    later = _played(position, random, 4 * position.deal.size - random.randint(14, 24))
    return _whole(position, random) | {"play": written(later.played)}


def _finished(position: Position, random: Random) -> Record:
    end = _played(position, random, 4 * position.deal.size)
    return _whole(position, random) | {"play": written(end.played)}


def _view(position: Position, random: Random) -> Record:
    """At any turn with a choice."""
    while True:
        later = _played(position, random, random.randrange(4 * position.deal.size - 8))
        if len(later.legal_cards()) > 1:
            break
    record = _whole(position, random) | {"hand": written(later.view().hand)}
    del record["deal"]
    return record | ({"play": written(later.played)} if later.played else {})


def _half_remembered(position: Position, random: Random) -> Record:
    north, _, south, _ = str(position.deal).split()
    return _whole(position, random) | {"deal": f"{north} ? {south} ?", "samples": 10}


def _with(record: Callable[[Position, Random], Record], **more: object) -> Any:
    return lambda position, random: record(position, random) | more


_POSITION = "Position.parse(cards, **facts)"
_SOLVE = f"solve({_POSITION}, r.get('detail', 'cards'))"
_HINT = "suggest(View.parse(cards, **facts), level=r['level'], threads=1)"
WORKLOADS = {
    "a whole deal's value": Workload("solve", _SOLVE, _with(_whole, detail="value"), (4000, 200)),
    "its cards": Workload("solve", _SOLVE, _whole, (2000, 80)),
    "its best line": Workload("solve", _SOLVE, _with(_whole, detail="line"), (500, 40)),
    "the cards in mid-deal": Workload("solve", _SOLVE, _mid_deal, (5000, 4000)),
    "`reach`": Workload("reach", f"reach({_POSITION})", _whole, (6000, 600)),
    "the table of trumps": Workload(
        "trump",
        "choose_trump(Deal.parse(cards, variant=r['variant']), threads=1)",
        _whole,
        (400, 20),
    ),
    "a review": Workload("review", f"review({_POSITION}, threads=1)", _finished, (100, 16)),
    "an estimate of 10 deals": Workload(
        "estimate", "estimate(cards, samples=10, threads=1, **facts)", _half_remembered, (150, 10)
    ),
    "a `quick` hint": Workload("hint", _HINT, _with(_view, level="quick"), (3000, 3000)),
    "a `strong` hint": Workload("hint", _HINT, _with(_view, level="strong"), (40, 20)),
}
# These need no search, and only the library has them.
READING = {
    "`Position.parse` of a deal": Workload("", _POSITION, _whole, (10_000, 10_000)),
    "the same with its whole play": Workload("", _POSITION, _finished, (3000, 2000)),
    "`describe` in mid-deal": Workload("", f"describe({_POSITION})", _mid_deal, (3000, 2000)),
}


def records_of(work: Workload, variant: str, scale: float, seed: int) -> list[Record]:
    count, random = max(int(work.counts[variant != "manille"] * scale), 2), Random(seed)
    return [work.record(each, random) for each in positions(variant, count, seed)]
