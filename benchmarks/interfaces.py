"""Every question through every interface, beside its search alone and beside the last release.

Each figure is the CPU time of one answer, from text to answer. Of a service it is the server's.
"""

import json
import resource
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from google.protobuf.json_format import MessageToDict

from manille.batch.jobs import JOBS
from manille.deals.values.reader import Reader
from manille_service.rpc.messages import method_of, write_question
from tests.hosts import PACKAGE, install_package

from .measuring import Row, Tables, argument_parser, over_runs, report
from .released import released_environment
from .servers import MANILLE, Server, as_json, over_grpc, over_http
from .workloads import READING, WORKLOADS, Record, Workload, records_of

Environment = Mapping[str, str] | None

# With `is_alone`, only the time inside the compiled search and network counts.
_IN_LIBRARY = """
import json, sys, time
from manille import *
call, records, is_alone = json.load(sys.stdin)
call, inside = eval("lambda r, cards, facts: " + call), [0.0]
def timing(method):
    def timed(*arguments):
        before, start = inside[0], time.perf_counter()
        result = method(*arguments)
        inside[0] = before + time.perf_counter() - start  # one method may call another
        return result
    return timed
if is_alone:
    from manille._engine import oracle
    from manille.hints import knowledge, weighing
    for module, name in ((oracle, "Searcher"), (knowledge, "Player"), (weighing, "Witness")):
        kind = getattr(module, name)
        own = {key: timing(it) for key, it in vars(kind).items() if callable(it) and key[0] != "_"}
        setattr(module, name, type(name, (kind,), own))
facts = {"variant", "trump", "play"}
given = [(r, r.get("deal") or r["hand"], {key: r[key] for key in facts & {*r}}) for r in records]
for each in given[: len(given) // 20 + 1]:
    call(*each)
start, inside[0] = time.process_time(), 0.0
for each in given:
    call(*each)
print(inside[0] if is_alone else time.process_time() - start)
"""
_TURNS = """
import time, manille
games = [manille.Game.start("%s", seed=seed) for seed in range(%d, %d + 40)]
start, turns = time.process_time(), 0
for game in games:
    while game.to_act and len(game.actions):
        game, turns = game.act(game.actions[-1]), turns + 1
print((time.process_time() - start) / turns)
"""
_IN_NODE = """
import { readFileSync } from "node:fs";
import { fromJson } from "@bufbuild/protobuf";
import { openSolver, SolverService } from "manille-solver";
const solver = await openSolver(), [name, requests] = JSON.parse(readFileSync(0));
const messages = requests.map((each) => fromJson(SolverService.method[name].input, each));
for (let end = performance.now() + 2000, at = 0; performance.now() < end; at++) {
  await solver[name](messages[at % messages.length]); // until the hot code is compiled
}
const start = performance.now();
for (const message of messages) await solver[name](message);
console.log((performance.now() - start) / 1000);
solver.close();
"""


def _printed(*command: str, given: object = None, **options: Any) -> float:
    return float(subprocess.check_output(command, input=json.dumps(given), text=True, **options))


def in_library(
    work: Workload, records: list[Record], env: Environment, is_alone: bool = False
) -> float:
    given = (work.call, records, is_alone)
    return _printed(sys.executable, "-P", "-c", _IN_LIBRARY, given=given, env=env) / len(records)


def in_batch(work: Workload, records: list[Record], env: Environment) -> float:
    """Less the start of the command."""

    def seconds(some: Sequence[Record]) -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        text = "".join(json.dumps(each) + "\n" for each in some).encode()
        command = (*MANILLE, "batch", "-", "--job", work.job, "--threads", "1")
        subprocess.run(command, input=text, stdout=subprocess.DEVNULL, env=env, check=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return (seconds([*records, records[0]]) - seconds(records[:1])) / len(records)


def _requests(work: Workload, records: list[Record]) -> tuple[str, list[Any]]:
    questions = [JOBS[work.job].question(Reader(each)) for each in records]
    return method_of(questions[0]), [*map(write_question, questions)]


def in_server(is_http: bool, work: Workload, records: list[Record], server: Server) -> float:
    method, requests = _requests(work, records[:1000])
    bodies = [as_json(each) if is_http else each.SerializeToString() for each in requests]
    with (over_http if is_http else over_grpc)(server, method) as call:
        call(bodies[0])
        before = server.cpu_seconds()
        for body in bodies:
            call(body)
    return (server.cpu_seconds() - before) / len(bodies)


def in_node(work: Workload, records: list[Record], app: Path) -> float:
    """On the clock, as the call goes to a worker and back."""
    method, requests = _requests(work, records[:1000])
    given = (method[0].lower() + method[1:], [*map(MessageToDict, requests)])
    command = ("node", "--input-type=module", "--eval", _IN_NODE)
    return _printed(*command, given=given, cwd=app) / len(requests)


def _cells(name: str, measure: Callable[[Any], float], ours: object, *released: object) -> Row:
    now = measure(ours)
    return {f"{name} µs": 1e6 * now} | {
        f"{name}: released / ours": measure(each) / now for each in released
    }


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="the questions whose names have this in them")
    parser.add_argument("--through", default="library batch gRPC HTTP npm")
    parser.add_argument("--released-package", type=Path, help="its npm package, to compare with")
    options = parser.parse_args()
    with ExitStack() as stack:
        sides = (None, released_environment())
        servers = [stack.enter_context(Server("--http", "127.0.0.1:0", env=env)) for env in sides]
        apps = [
            install_package(Path(stack.enter_context(TemporaryDirectory())), package)
            for package in filter(None, (PACKAGE, options.released_package))
        ]
        interfaces: dict[str, tuple[Callable[..., float], Sequence[object]]] = {
            "library": (in_library, sides),
            "batch": (in_batch, sides),
            "gRPC": (partial(in_server, False), servers),
            "HTTP": (partial(in_server, True), servers),
            "npm": (in_node, apps),
        }

        def row(name: str, work: Workload, variant: str) -> Row:
            records = records_of(work, variant, options.scale, options.seed)
            found: Row = {"question": name}
            if work.job:
                found["search alone µs"] = 1e6 * in_library(work, records, None, is_alone=True)
            for through in options.through.split() if work.job else ["library"]:
                measure, subjects = interfaces[through]
                found |= _cells(through, partial(measure, work, records), *subjects)
            return found

        def table(variant: str) -> list[Row]:
            program = _TURNS % (variant, options.seed, options.seed)
            chosen = [each for each in (WORKLOADS | READING).items() if options.only in each[0]]
            turn = _cells(
                "library",
                lambda env: _printed(sys.executable, "-P", "-c", program, env=env),
                *sides,
            )
            return [
                *(row(*each, variant) for each in chosen),
                {"question": "a turn of a `Game`"} | turn,
            ]

        def measure() -> Tables:
            return {variant: table(variant) for variant in ("manille", "botifarra")}

        report(over_runs(measure, options.runs), options.json)


if __name__ == "__main__":
    main()
