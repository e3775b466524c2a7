"""From a request to a checked piece of work."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError

import manille
from manille.checks import whole_number

from ..v1 import solver_pb2 as pb
from ..wire.subjects import read_position, read_view, read_whole_deal
from ..wire.values import DETAILS, SEATS

MAX_SAMPLES = 100_000
LIGHT_TRICKS = 8
LIGHT_SAMPLES = 200


class Task(NamedTuple):
    run: Callable[..., Any]  # takes `timeout` and `cancel`
    is_light: bool
    is_hint: bool = False


def decode(kind: Any, data: bytes) -> Any:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise manille.NotationError(f"the request is not a {kind.__name__}", "request") from None


def _solve(request: pb.SolveRequest) -> Task:
    position = read_position(request.position)
    detail = DETAILS.read_if_set(request.detail, "detail") or "cards"
    tricks = len(position.deal.hands[0]) - len(position.played) // 4
    return Task(partial(manille.solve, position, detail), tricks <= LIGHT_TRICKS)


def _choose_trump(request: pb.ChooseTrumpRequest) -> Task:
    deal, leader = read_whole_deal(request.deal), SEATS.read(request.leader, "leader")
    run = partial(manille.choose_trump, deal, leader, threads=1)
    return Task(run, len(deal.hands[0]) <= LIGHT_TRICKS)


def _review(request: pb.ReviewPlayRequest) -> Task:
    position = read_position(request.position)
    run = partial(manille.review, position, threads=1)
    return Task(run, len(position.deal.hands[0]) <= LIGHT_TRICKS)


def _hint(suggest: Callable[..., Any], request: pb.SuggestCardRequest) -> Task:
    view = read_view(request.view)
    samples = request.samples if request.HasField("samples") else 100
    whole_number(samples, "samples", 1, MAX_SAMPLES)
    tricks = len(view.rules.pack.ranks) - len(view.played) // 4
    run = partial(suggest, view, samples=samples, seed=request.seed, threads=1)
    return Task(run, tricks <= LIGHT_TRICKS and samples <= LIGHT_SAMPLES, is_hint=True)


def _list_variants(_: pb.ListVariantsRequest) -> Task:
    return Task(lambda **_: manille.list_variants(), is_light=True)


TASKS: dict[str, Callable[[Any], Task]] = {
    "Solve": _solve,
    "ChooseTrump": _choose_trump,
    "ReviewPlay": _review,
    "SuggestCard": partial(_hint, manille.suggest_card),
    "SuggestTrump": partial(_hint, manille.suggest_trump),
    "SuggestDouble": partial(_hint, manille.suggest_double),
    "ListVariants": _list_variants,
}
