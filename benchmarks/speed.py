"""Time this solver, colver and DDS on the same seeded deals, interleaved in one run.

A solve is `detail="value"` on a whole deal, from an empty table, in CPU time.
"""

import json
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import manille
from manille import Position, Rules

from . import peers
from .measuring import (
    COMMAND,
    SOLVES,
    Row,
    argument_parser,
    goal,
    hard_deals,
    played_down,
    positions,
    report,
    spread_ms,
    timed,
)

BLOCK = 20  # solves of ours, then the same by the peers


@dataclass
class Race:
    """Seconds a solve, by solver."""

    seconds: dict[str, list[float]] = field(default_factory=dict)
    nodes: list[int] = field(default_factory=list)

    def add(self, name: str, seconds: float) -> None:
        self.seconds.setdefault(name, []).append(seconds)

    def ratio(self, name: str, other: str) -> float:
        return fmean(self.seconds[name]) / fmean(self.seconds[other])

    def solve(self, position: Position) -> None:
        self.add("ours", timed(lambda: self.nodes.append(manille.solve(position, "value").nodes)))


def race(variant: str | Rules, count: int, seed: int, in_depth: bool = False) -> Race:
    everything, result = positions(variant, count, seed), Race()
    manille.solve(everything[0])  # the first solve of a process reads the weights
    for start in range(0, count, BLOCK):
        block = everything[start : start + BLOCK]
        for position in block:
            result.solve(position)
        for position in block:
            result.add("DDS", timed(peers.dds_solve(position)))
        if variant in ("manille", "manillen"):
            for position in block[::4]:
                result.add("colver", timed(peers.colver_four_solves(position.deal)) / 4)
        if in_depth:
            for position in block:
                result.add("leads", timed(manille.solve, position, "cards"))
            for position in block:
                result.add("table", timed(manille.choose_trump, position.deal, threads=1))
            # Timed together: reading the clock costs a twentieth of one ending.
            endings = [played_down(position, 3) for position in block]
            result.add("ending", timed(list, map(manille.solve, endings)) / len(endings))
    return result


def _write_records(path: Path, chosen: list[Position]) -> None:
    records = ({"deal": str(each.deal), "trump": str(each.trump)} for each in chosen)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def batch_overhead(folder: Path, count: int, seed: int) -> float:
    """CPU seconds that the command adds to a record, without starting a process."""
    from manille_service.cli import main

    chosen = positions("manille", count, seed)
    _write_records(folder / "in", chosen)
    arguments = ["batch", str(folder / "in"), "--detail", "value", "--threads", "1"]
    arguments += ["--output", str(folder / "out"), "--overwrite"]
    return median(
        timed(main, arguments, standalone_mode=False)
        - timed(lambda: [manille.solve(position, "value") for position in chosen])
        for _ in range(5)
    ) / count  # fmt: skip


def _run(*command: object) -> float:
    words = list(map(str, command))
    return timed(subprocess.run, words, wall=True, check=True, stdout=subprocess.DEVNULL)


def batch_speed_up(folder: Path, count: int, seed: int) -> float:
    _write_records(folder / "in", positions("manille", count, seed))
    command = (COMMAND, "batch", folder / "in", "--threads")
    return median(_run(*command, 1) / _run(*command, 2) for _ in range(3))


def table_speed_up(count: int, seed: int) -> float:
    seconds = {1: 0.0, 2: 0.0}
    for position in positions("botifarra", count, seed):
        for threads in seconds:
            seconds[threads] += timed(
                manille.choose_trump, position.deal, threads=threads, wall=True
            )
    return seconds[1] / seconds[2]


def start_up(seed: int) -> float:
    pairs = [
        (
            _run(COMMAND, "solve", each.deal, "--trump", each.trump),
            _run(sys.executable, "-c", "pass"),
        )
        for each in positions("manille", 40, seed)
    ]
    return median(ours for ours, _ in pairs) / median(bare for _, bare in pairs)


def worst_cases() -> list[Row]:
    rows = []
    for family, position in hard_deals():
        one = Race()
        one.solve(position)
        rows.append(
            {
                "variant": position.rules.variant,
                "family": family,
                "trump": str(position.trump),
                "ms": 1000 * one.seconds["ours"][0],
                "nodes": one.nodes[0],
                "DDS ms": 1000 * timed(peers.dds_solve(position)),
            }
        )
    return rows


def goals(races: dict[str, Race], scale: float, seed: int) -> list[Row]:
    colver, dds = peers.NOTES["colver"], peers.NOTES["DDS"]
    first = races["manille"]
    rows = []
    for name in ("manille", "manillen"):
        rows.append(
            goal(f"{name}: colver / ours", races[name].ratio("colver", "ours"), ">=", 70, colver)
        )
        rows.append(goal(f"{name}: mean nodes", fmean(races[name].nodes), "<=", 9000))
    for name, target in (("malilla", 4), ("botifarra", 4), ("botifarra-obligada", 2)):
        rows.append(
            goal(f"{name}: ours / DDS", races[name].ratio("ours", "DDS"), "<=", target, dds)
        )
    with TemporaryDirectory() as folder:
        overhead = batch_overhead(Path(folder), int(2000 * scale), seed)
        batch_gain = batch_speed_up(Path(folder), int(6000 * scale), seed)
    colver_solve = fmean(first.seconds["colver"])
    return [
        *rows,
        goal("every opening lead / one solve", first.ratio("leads", "ours"), "<=", 3.5),
        goal("table of 16 / one solve", first.ratio("table", "ours"), "<=", 10),
        goal("colver / three-trick ending", first.ratio("colver", "ending"), ">=", 1000, colver),
        goal("colver / what batch adds to a record", colver_solve / overhead, ">=", 100, colver),
        goal("batch: 2 threads against 1", batch_gain, ">=", 1.7),
        goal(
            "botifarra table: 2 threads against 1",
            table_speed_up(max(int(20 * scale), 1), seed),
            ">=",
            1.6,
        ),
        goal("manille solve / python -c pass", start_up(seed), "<=", 8),
    ]


def plot(races: dict[str, Race], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3.2), layout="constrained")
    labels = {"ours": "manille-solver", "DDS": "DDS (tricks only)", "colver": "colver (Belote)"}
    names = ("manille", "malilla", "botifarra")
    for axes, name in zip(figure.subplots(1, 3, sharey=True), names, strict=True):
        for solver, label in labels.items():
            if seconds := races[name].seconds.get(solver):
                axes.ecdf([1000 * each for each in seconds], label=label)
        axes.set(title=name, xscale="log", xlabel="CPU ms a solve")
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("share of solves done")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--plot", type=Path, help="draw the solve times into this image")
    options = parser.parse_args()
    counts = {name: max(int(count * options.scale), BLOCK) for name, count in SOLVES.items()}
    races = {name: race(name, counts[name], options.seed, name == "manille") for name in SOLVES}
    plain = [
        {"cards": 4 * len(rules.pack.ranks), **spread_ms(result.seconds["ours"])}
        | {
            "DDS mean ms": 1000 * fmean(result.seconds["DDS"]),
            "ours / DDS": result.ratio("ours", "DDS"),
        }
        for name in ("manille", "botifarra")
        for rules in [Rules.of(name, **peers.PLAIN_TRICKS)]
        for result in [race(rules, counts[name], options.seed)]
    ]
    solves = [
        {
            "variant": name,
            "solver": solver,
            "solves": len(seconds) * (4 if solver == "colver" else 1),
        }
        | spread_ms(seconds)
        | ({"mean nodes": fmean(result.nodes)} if solver == "ours" else {})
        for name, result in races.items()
        for solver, seconds in result.seconds.items()
        if solver == "ours" or solver in peers.NOTES
    ]
    tables = {"Targets": goals(races, options.scale, options.seed), "Solves": solves}
    report(
        tables | {"Plain tricks, the same work as DDS": plain, "Hard deals": worst_cases()},
        options.json,
    )
    if options.plot:
        plot(races, options.plot)


if __name__ == "__main__":
    main()
