"""What the benchmarks share: seeded positions, clocks and reports."""

import argparse
import json
import platform
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean, median
from time import perf_counter, process_time
from typing import Any

from manille import Position, Rules, random_deals
from manille.cores import available_cores

SEED = 2026  # for reported figures only: nothing is tuned on it
COMMAND = str(Path(sys.executable).with_name("manille"))
HARD_DEALS = Path(__file__).with_name("hard_deals.jsonl")
MIB = 2**20
SOLVES = {
    "manille": 2000,
    "manillen": 2000,
    "malilla": 400,
    "botifarra": 300,
    "botifarra-obligada": 300,
}

Row = dict[str, Any]
Tables = dict[str, list[Row]]


def positions(variant: str | Rules, count: int, seed: int = SEED) -> list[Position]:
    """Whole deals, with the trumps in turn."""
    deals = islice(random_deals(variant, seed=seed), count)
    return list(map(Position, deals, cycle(Rules.of(variant).trumps)))


def played_down(position: Position, tricks_left: int) -> Position:
    while len(position.played) < 4 * (len(position.rules.pack.ranks) - tricks_left):
        position = position.play(position.legal_cards()[-1])
    return position


def hard_deals() -> list[tuple[str, Position]]:
    """What the hunt found, each with the name of its family."""
    return [
        (each["id"], Position.parse(each["deal"], variant=each["variant"], trump=each["trump"]))
        for each in map(json.loads, HARD_DEALS.read_text().splitlines())
    ]


def timed(
    work: Callable[..., object], *arguments: Any, wall: bool = False, **options: Any
) -> float:
    """CPU seconds, or with `wall` seconds on the clock."""
    clock = perf_counter if wall else process_time
    start = clock()
    work(*arguments, **options)
    return clock() - start


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]


def spread_ms(seconds: Sequence[float]) -> Row:
    figures = (fmean(seconds), median(seconds), percentile(seconds, 0.99), max(seconds))
    return {
        f"{name} ms": 1000 * figure
        for name, figure in zip(("mean", "median", "p99", "worst"), figures, strict=True)
    }


def figure(name: str, value: float, note: str = "") -> Row:
    return {"figure": name, "measured": value} | ({"note": note} if note else {})


def over_runs(measure: Callable[[], Tables], runs: int) -> Tables:
    """Each number's median over several runs. A ratio or a named figure gets its range too."""

    def cell(column: str, values: list[Any]) -> object:
        if not isinstance(values[0], float):
            return values[0]
        if runs > 1 and (" / " in column or column == "measured") and min(values) < max(values):
            return "{} ({} to {})".format(*map(_cell, (median(values), min(values), max(values))))
        return median(values)

    results = [measure() for _ in range(runs)]
    return {
        title: [
            {column: cell(column, [row[column] for row in rows]) for column in rows[0]}
            for rows in zip(*(result[title] for result in results), strict=True)
        ]
        for title in results[0]
    }


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {available_cores()} cores, "
        f"{platform.system()}, Python {platform.python_version()}"
    )


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--json", type=Path, help="write the JSON here, and not after the tables")
    parser.add_argument("--scale", type=float, default=1, help="do this share of the work")
    parser.add_argument("--seed", type=int, default=SEED)
    return parser


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 1000 or isinstance(value, int) else f"{value:.3g}"
    return str(value)


def report(tables: Tables, json_path: Path | None) -> None:
    """Print Markdown tables, then the same as JSON."""
    print(hardware())
    for title, rows in tables.items():
        columns = list(dict.fromkeys(key for row in rows for key in row))
        print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
        for row in rows:
            print(f"| {' | '.join(_cell(row.get(column, '')) for column in columns)} |")
    text = json.dumps({"hardware": hardware(), **tables})
    if json_path:
        json_path.write_text(text + "\n")
    else:
        print(f"\n{text}")
