"""What the calls that need no search cost, in CPU time, in turns with the last release."""

import json
import subprocess
import sys
from functools import partial

from manille import View
from manille.deals.values.to_options import written
from manille_service.rpc.positions import write_view
from manille_service.v1 import solver_pb2 as pb

from .measuring import Row, Tables, argument_parser, over_runs, played_down, positions, report
from .released import released_environment
from .servers import Server
from .service import load, over_grpc

# Each call makes its view too, since one release does work there that the other leaves to the call.
_TIMING = """
import json, sys, time, manille
from dataclasses import replace
given = json.load(sys.stdin)
views = [manille.View.parse(hand, trump=trump, play=play) for hand, trump, play in given]
def least(call, items):
    times = []
    for _ in range(5):
        start = time.process_time()
        for item in items:
            call(item)
        times.append(time.process_time() - start)
    return 1e6 * min(times) / len(items)
print(json.dumps({
    "a quick hint": least(lambda view: manille.suggest_card(replace(view), level="quick"), views),
    "describe": least(lambda view: manille.describe(replace(view)), views),
}))
"""


def _row(work: str, now: float, then: float) -> Row:
    return {"work": work, "µs": now, "released / ours": then / now}


def in_library(views: list[View]) -> list[Row]:
    texts = json.dumps([(written(v.hand), str(v.trump), written(v.played)) for v in views])
    run = partial(subprocess.check_output, [sys.executable, "-P", "-c", _TIMING], text=True)
    now, then = (json.loads(run(input=texts, env=env)) for env in (None, released_environment()))
    return [_row(work, now[work], then[work]) for work in now]


def in_server(servers: tuple[Server, Server], views: list[View], seconds: float) -> Row:
    requests = [
        pb.SuggestCardRequest(view=write_view(view), level="LEVEL_QUICK").SerializeToString()
        for view in views
    ]

    def cost(server: Server) -> float:
        before = sum(server.process.cpu_times()[:2])
        rate, _ = load(partial(over_grpc, server, "SuggestCard"), requests, 8, seconds)
        return 1e6 * (sum(server.process.cpu_times()[:2]) - before) / (rate * seconds)

    return _row("a quick hint over gRPC, in the server, at 8 clients", *map(cost, servers))


def main() -> None:
    options = argument_parser(__doc__).parse_args()
    chosen = positions("manille", max(int(400 * options.scale), 8), options.seed)
    views = [played_down(each, 2 + number % 6).view() for number, each in enumerate(chosen)]
    with Server() as ours, Server(env=released_environment()) as released:

        def measure() -> Tables:
            served = in_server((ours, released), views, 2 * options.scale)
            return {"Calls, mid-deal in manille": [*in_library(views), served]}

        report(over_runs(measure, 5), options.json)


if __name__ == "__main__":
    main()
