"""What whole matches cost a server: one person, who takes the first choice, and three computers.

The release is sent all the actions, and then asked for the table with `DescribePosition`.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import grpc

from manille_service.v1 import solver_pb2 as pb
from manille_service.v1.solver_pb2_grpc import SolverServiceStub

from .measuring import Tables, argument_parser, over_runs, report
from .released import released_environment
from .servers import Server

_MATCHES = {"quick": 40, "strong": 2}
_AT_ONCE = 8  # tables, as a server that wakes for each call pays more for it
_SECONDS_A_MOVE = 10  # of a person, which takes in the other three's cards

Match = Callable[[SolverServiceStub, dict[str, Any]], int]  # which gives the person's moves


def by_state(stub: SolverServiceStub, setup: dict[str, Any]) -> int:
    now, moves = stub.PlayGame(pb.PlayGameRequest(**setup)), 0
    while now.actions:
        request = pb.PlayGameRequest(state=now.state, seat=now.to_act, actions=now.actions[:1])
        now, moves = stub.PlayGame(request), moves + 1
    return moves


def by_history(stub: SolverServiceStub, setup: dict[str, Any]) -> int:
    now, moves = stub.PlayGame(pb.PlayGameRequest(**setup)), 0
    while now.actions:
        stub.DescribePosition(pb.DescribePositionRequest(view=now.view))
        actions = [*(turn.action for turn in now.history), now.actions[0]]
        now, moves = stub.PlayGame(pb.PlayGameRequest(**setup, actions=actions)), moves + 1
    return moves


def seconds_a_move(server: Server, match: Match, setups: list[dict[str, Any]]) -> float:
    """Of the server's CPU time."""
    with grpc.insecure_channel(server.address) as channel:
        stub = SolverServiceStub(channel)
        stub.PlayGame(pb.PlayGameRequest(**setups[0]))  # loads what the hints need
        before = server.cpu_seconds()
        with ThreadPoolExecutor(_AT_ONCE) as tables:
            moves = sum(tables.map(partial(match, stub), setups))
        return (server.cpu_seconds() - before) / moves


def measure(ours: Server, released: Server, scale: float, seed: int) -> Tables:
    rows = []
    for variant in ("manillen", "botifarra"):
        for level, count in _MATCHES.items():
            setup = {"rules": {"variant": variant}, "level": f"LEVEL_{level.upper()}"}
            setup |= {"leader": "SEAT_NORTH", "computers": ["SEAT_NORTH", "SEAT_EAST", "SEAT_WEST"]}
            setups = [
                setup | {"seed": seed + each + 1} for each in range(max(round(scale * count), 1))
            ]
            now = seconds_a_move(ours, by_state, setups)
            then = seconds_a_move(released, by_history, setups)
            rows.append(
                {"game": f"`{variant}`, `{level}`", "ms a move": 1000 * now}
                | {"ours / released": now / then, "tables a core": _SECONDS_A_MOVE / now}
            )
    return {"Whole matches": rows}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with Server("--processes", "1") as ours, Server(env=released_environment()) as released:
        once = partial(measure, ours, released, options.scale, options.seed)
        report(over_runs(once, options.runs), options.json)


if __name__ == "__main__":
    main()
