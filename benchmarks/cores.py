"""What a second core gains, on the clock. It needs Linux, to hold a command to one core."""

import json
import os
import subprocess
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

import manille
from manille import Position

from .measuring import Row, Tables, argument_parser, figure, over_runs, positions, report, timed
from .released import released_environment
from .servers import MANILLE
from .workloads import WORKLOADS, records_of

_IN_BATCH = ("a whole deal's value", "its cards", "the cards in mid-deal", "a `quick` hint")


def _run(*words: object, cores: int = 2, env: Mapping[str, str] | None = None) -> tuple[float, ...]:
    """Its seconds on the clock, and the CPU seconds of the command's own process."""
    chosen, start = sorted(os.sched_getaffinity(0))[:cores], perf_counter()
    process = psutil.Popen(
        [*MANILLE, *map(str, words)],
        stdout=subprocess.DEVNULL,
        env=env,
        preexec_fn=partial(os.sched_setaffinity, 0, chosen),
    )
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    seconds, own = perf_counter() - start, sum(process.cpu_times()[:2])
    assert process.wait() == 0
    return seconds, own


def batch(name: str, folder: Path, scale: float, seed: int) -> Row:
    """The cores that the parent could feed follow from what the second half of a file costs it."""
    lines = [
        json.dumps(each) + "\n" for each in records_of(WORKLOADS[name], "manille", 12 * scale, seed)
    ]
    (folder / "all").write_text("".join(lines))
    (folder / "half").write_text("".join(lines[: len(lines) // 2]))
    run = partial(_run, "batch", "--job", WORKLOADS[name].job)
    (two, parent), (one, _) = run(folder / "all"), run(folder / "all", cores=1)
    return {
        "records": f"{len(lines):,}: {name}",
        "µs each": 1e6 * two / len(lines),
        "released / ours": run(folder / "all", env=released_environment())[0] / two,
        "one core / two": one / two,
        "all work / the parent's": one / 2 / max(parent - run(folder / "half")[1], 0.01),
    }


def start_up(chosen: list[Position], folder: Path) -> list[Row]:
    rows, released = [], released_environment()
    (folder / "one").write_text(str(chosen[0].deal))
    for command, subject in (("solve", chosen[0].deal), ("batch", folder / "one")):
        run = partial(_run, command, subject, "--trump", "H")
        ratio = median(run(env=released)[0] / run()[0] for _ in range(15))
        rows.append(figure(f"`manille {command}` of one deal: released / ours", ratio))
    return rows


def threads(chosen: list[Position]) -> list[Row]:
    calls = {
        "its value": partial(manille.solve, detail="value"),
        "every opening lead": manille.solve,
        "its table of trumps": lambda each, **more: manille.choose_trump(each.deal, **more),
    }
    rows = []
    for name, call in calls.items():
        seconds = [[timed(call, each, threads=n, wall=True) for n in (1, 2)] for each in chosen]
        alone, shared = map(sum, zip(*seconds, strict=True))
        rows.append(figure(f"a deal of botifarra, {name}: gain of two threads", alone / shared))
    return rows


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    scale, seed = options.scale, options.seed

    def measure() -> Tables:
        with TemporaryDirectory() as name:
            batches = [batch(each, Path(name), scale, seed) for each in _IN_BATCH]
            others = start_up(positions("manille", 1, seed), Path(name))
        others += threads(positions("botifarra", max(int(30 * scale), 1), seed))
        return {"manille batch on two cores": batches, "Others": others}

    report(over_runs(measure, options.runs), options.json)


if __name__ == "__main__":
    main()
