"""Load on a real `manille serve` on loopback. The clients share the machine with it."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from functools import partial
from itertools import cycle
from time import perf_counter, sleep
from typing import Any

import grpc

import manille
from manille import Position
from manille_service.rpc.positions import write_deal, write_position, write_view
from manille_service.v1 import solver_pb2 as pb
from manille_service.v1.solver_pb2_grpc import SolverServiceStub

from .measuring import (
    Row,
    Tables,
    argument_parser,
    figure,
    over_runs,
    percentile,
    positions,
    report,
    timed,
)
from .released import released_environment
from .servers import RPC, Server, as_json, over_grpc, over_http

HTTP = ("--http", "127.0.0.1:0")
IDLE_CALLS = 1000

Caller = Callable[[], AbstractContextManager[Callable[[bytes], object]]]


def load(
    caller: Caller, requests: Sequence[bytes], clients: int, seconds: float
) -> tuple[float, float]:
    """Calls a second, and the p99 in milliseconds."""
    end = perf_counter() + seconds

    def one_client(number: int) -> list[float]:
        waits, mine = [], cycle(requests[number::clients])
        with caller() as call:
            while perf_counter() < end:
                waits.append(timed(call, next(mine), wall=True))
        return waits

    with ThreadPoolExecutor(clients) as pool:
        waits = [wait for each in pool.map(one_client, range(clients)) for wait in each]
    return len(waits) / seconds, 1000 * percentile(waits, 0.99)


def _request(position: Position) -> pb.SolveRequest:
    return pb.SolveRequest(position=write_position(position), detail=pb.DETAIL_VALUE)


def _binary(requests: Sequence[Any]) -> list[bytes]:
    return [request.SerializeToString() for request in requests]


def throughput(ours: Server, released: Server, seconds: float, seed: int) -> Tables:
    openings = positions("manille", 1000, seed)
    solves, rows = [*map(_request, openings)], []
    for clients in (1, 8, 64):
        then = load(partial(over_grpc, released, "Solve"), _binary(solves), clients, seconds)
        now = load(partial(over_grpc, ours, "Solve"), _binary(solves), clients, seconds)
        http = load(partial(over_http, ours, "Solve"), [*map(as_json, solves)], clients, seconds)
        row = {"clients": clients, "gRPC calls a second": now[0], "p99 ms": now[1]}
        row |= {
            "calls: ours / released": now[0] / then[0],
            "p99: ours / released": now[1] / then[1],
        }
        rows.append(row | {"HTTP calls a second": http[0], "HTTP p99 ms": http[1]})
    hints = [
        pb.SuggestCardRequest(view=write_view(each.view()), level="LEVEL_QUICK")
        for each in openings
    ]
    rate, _ = load(partial(over_grpc, ours, "SuggestCard"), _binary(hints), 8, seconds)
    return {"Solve under load": rows, "Hints": [figure("quick hints a second, 8 clients", rate)]}


async def beside_others(
    server: Server, workers: int, queue: int, seconds: float, seed: int
) -> list[Row]:
    solves = _binary([*map(_request, positions("manille", 1000, seed))])
    short = partial(load, partial(over_grpc, server, "Solve"), solves, 1, seconds)
    alone = short()[1]
    view = write_view(positions("botifarra", 1, seed)[0].view())
    long = pb.SuggestCardRequest(view=view, samples=100_000).SerializeToString()
    async with grpc.aio.insecure_channel(server.address) as channel:
        held = [channel.stream_stream(f"{RPC}Solve")() for _ in range(IDLE_CALLS)]
        held += [channel.unary_unary(f"{RPC}SuggestCard")(long) for _ in range(workers + queue)]
        await asyncio.sleep(1)
        beside = (await asyncio.to_thread(short))[1]
        if any(call.done() for call in held):
            raise RuntimeError("the other calls did not last")
    return [
        figure("p99 ms of one client's solves, alone", alone),
        figure(f"the same beside {IDLE_CALLS:,} idle calls and a full heavy lane", beside),
    ]


def stopping(channel: grpc.Channel, seed: int) -> list[Row]:
    """From the end of a long call until the only worker has answered the next."""
    stub = SolverServiceStub(channel)
    suit = manille.Pack.SPANISH_48.ranks
    trivial = f"N:{suit}... .{suit}.. ..{suit}. ...{suit}"
    following = _request(Position.parse(trivial, variant="botifarra", trump="O"))
    waits: dict[str, list[float]] = {"cancel": [], "deadline": []}
    for position in positions("botifarra", 20, seed):
        long = pb.SuggestCardRequest(view=write_view(position.view()), samples=100_000)
        call = stub.SuggestCard.future(long)
        sleep(0.1)
        waits["cancel"].append(
            timed(call.cancel, wall=True) + timed(stub.Solve, following, wall=True)
        )
        with suppress(grpc.RpcError):
            table = pb.ChooseTrumpRequest(deal=write_deal(position.deal), leader=pb.SEAT_NORTH)
            stub.ChooseTrump(table, timeout=0.05)
        waits["deadline"].append(timed(stub.Solve, following, wall=True))
    return [
        figure(f"ms to free the worker after a {name}, at worst", 1000 * max(each))
        for name, each in waits.items()
    ]


def main() -> None:
    options = argument_parser(__doc__).parse_args()
    seconds, seed = 2.5 * options.scale, options.seed
    with Server(*HTTP) as ours, Server(env=released_environment()) as released:
        tables = over_runs(partial(throughput, ours, released, seconds, seed), 3)
    with Server("--workers", "2", "--queue-size", "64") as server:
        costs = asyncio.run(beside_others(server, 2, 64, 2 * seconds, seed))
    with Server("--workers", "1") as server, grpc.insecure_channel(server.address) as channel:
        costs += stopping(channel, seed)
    report(tables | {"Beside other work": costs}, options.json)


if __name__ == "__main__":
    main()
