"""Load on a real `manille serve` on loopback, from `h2load`, which shares the machine with it.

That sends one request over and over, so each figure is over a run for each of several deals.
"""

import asyncio
import json
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep
from typing import Any, NamedTuple

import grpc

import manille
from manille import Position
from manille.deals.values.reader import Reader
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
from .servers import MANILLE, RPC, Server, as_json, over_grpc
from .workloads import WORKLOADS, records_of

HTTP = ("--http", "127.0.0.1:0")
IDLE_CALLS = 1000
_DEALS = 12
_CONNECTIONS = 16


class Load(NamedTuple):
    rate: float  # calls a second
    median: float  # milliseconds
    p99: float


def load(
    server: Server, requests: Sequence[Any], seconds: float, connections: int, is_http: bool = False
) -> Load:
    """For so long with each request. With several connections, two are open on each."""
    method, waits = type(requests[0]).__name__.removesuffix("Request"), []
    at_once = 1 + (connections > 1)
    with TemporaryDirectory() as folder, over_grpc(server, method) as call:
        body, times = Path(folder, "body"), Path(folder, "times")
        for request in requests:
            call(data := request.SerializeToString())  # h2load would not notice a refusal
            body.write_bytes(as_json(request) if is_http else len(data).to_bytes(5) + data)
            words = f"-c {connections} -m {at_once} -H content-type:application/grpc -H te:trailers"
            if is_http:
                words = f"--h1 -c {connections * at_once} -H content-type:application/json"
            url = f"http://{server.http if is_http else server.address}{RPC}{method}"
            command = [
                "h2load",
                f"-D{1000 * seconds:.0f}ms",
                "-d",
                body,
                "--log-file",
                times,
                *words.split(),
            ]
            said = subprocess.check_output([*command, url], text=True)
            assert "0 3xx, 0 4xx, 0 5xx" in said, said
            waits += [int(line.split()[2]) / 1000 for line in times.read_text().splitlines()]
            times.unlink()
    return Load(len(waits) / (seconds * len(requests)), median(waits), percentile(waits, 0.99))


def _request(position: Position) -> pb.SolveRequest:
    return pb.SolveRequest(position=write_position(position), detail=pb.DETAIL_VALUE)


def _solves(seed: int) -> list[pb.SolveRequest]:
    return [*map(_request, positions("manille", _DEALS, seed))]


def _hints(seed: int, brief: bool) -> list[pb.SuggestCardRequest]:
    records = records_of(WORKLOADS["a `quick` hint"], "manille", 0.01, seed)[:_DEALS]
    views = [write_view(manille.View.read(Reader(each))) for each in records]
    return [pb.SuggestCardRequest(view=each, level="LEVEL_QUICK", brief=brief) for each in views]


def _batch_rate(server: Server, lines: list[str], env: Mapping[str, str] | None) -> float:
    command = (*MANILLE, "batch", "-", "--server", server.address)
    options = {"input": "\n".join(lines), "text": True, "stdout": subprocess.DEVNULL, "check": True}
    return len(lines) / timed(subprocess.run, command, env=env, wall=True, **options)


def throughput(ours: Server, released: Server, scale: float, seed: int) -> Tables:
    rows, seconds = [], 0.3 * scale
    for name, requests, is_http in (
        ("`Solve`", _solves(seed), False),
        ("a `quick` hint", _hints(seed, brief=False), False),
        ("the same, `brief`", _hints(seed, brief=True), False),
        ("`Solve` over HTTP", _solves(seed), True),
    ):
        now, then = (
            load(each, requests, seconds, _CONNECTIONS, is_http) for each in (ours, released)
        )
        alone, before = (load(each, requests, seconds / 3, 1, is_http) for each in (ours, released))
        rows.append(
            {"call": name, "a second": now.rate, "ours / released": now.rate / then.rate}
            | {"alone, median ms": alone.median, "p99 ms": alone.p99}
            | {"median: ours / released": alone.median / before.median}
            | {"p99: ours / released": alone.p99 / before.p99}
        )
    for name in ("a whole deal's value", "its cards"):
        lines = [*map(json.dumps, records_of(WORKLOADS[name], "manille", 4 * scale, seed))]
        now = _batch_rate(ours, lines, None)
        then = _batch_rate(released, lines, released_environment())
        rows.append(
            {"call": f"`batch --server`: {name}", "a second": now, "ours / released": now / then}
        )
    return {"Under load, and alone": rows}


async def beside_others(server: Server, scale: float, seed: int) -> Load:
    """One client, beside idle calls and as many long ones as one connection may have."""
    view = write_view(positions("botifarra", 1, seed)[0].view())
    long = pb.SuggestCardRequest(view=view, samples=100_000).SerializeToString()
    async with grpc.aio.insecure_channel(server.address) as channel:
        held = [channel.stream_stream(f"{RPC}Solve")() for _ in range(IDLE_CALLS)]
        held += [channel.unary_unary(f"{RPC}SuggestCard")(long) for _ in range(2 + 64)]
        await asyncio.sleep(1)
        found = await asyncio.to_thread(load, server, _solves(seed), 0.2 * scale, 1)
        if any(call.done() for call in held):
            raise RuntimeError("the other calls did not last")
    return found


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
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    scale, seed = options.scale, options.seed
    with Server(*HTTP) as ours, Server(*HTTP, env=released_environment()) as released:

        def measure() -> Tables:
            tables = throughput(ours, released, scale, seed)
            now, then = (loop.run(beside_others(each, scale, seed)) for each in (ours, released))
            row = {"median ms": now.median, "median: ours / released": now.median / then.median}
            row |= {"p99 ms": now.p99, "p99: ours / released": now.p99 / then.p99}
            return tables | {"One client beside idle calls and a full heavy lane": [row]}

        with asyncio.Runner() as loop:
            tables = over_runs(measure, options.runs)
    with Server("--workers", "1") as server, grpc.insecure_channel(server.address) as channel:
        report(tables | {"Stopping": stopping(channel, seed)}, options.json)


if __name__ == "__main__":
    main()
