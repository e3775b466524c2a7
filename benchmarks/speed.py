"""Time this solver against colver and DDS, or the last release, on the same seeded deals, in turns.

A solve is `detail="value"` on a whole deal, from an empty table, in CPU time.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean

import manille
from manille import Position, Rules

from . import peers
from .measuring import (
    SOLVES,
    Row,
    Tables,
    argument_parser,
    over_runs,
    played_down,
    positions,
    report,
    spread_ms,
    timed,
)
from .released import Reply, Worker

BLOCK = 20  # solves by one solver, then the same by the next
PLAIN_SOLVES = {"manille": 2000, "botifarra": 100}

Seconds = dict[str, list[float]]  # a solve, by solver


def against_peers(chosen: list[Position], with_colver: bool) -> tuple[Seconds, Row]:
    seconds: Seconds = defaultdict(list)
    nodes = []
    with Worker(is_released=False) as ours:
        ours.ask(manille.solve, chosen[0])  # the first solve of a process reads the weights
        for block in _blocks(chosen):
            for position in block:
                reply = ours.ask(manille.solve, position, detail="value")
                seconds["ours"].append(reply.seconds)
                nodes.append(reply.nodes)
            seconds["DDS"] += [timed(peers.dds_solve(position)) for position in block]
            if with_colver:
                seconds["colver"] += [
                    timed(peers.colver_four_solves(position.deal)) / 4 for position in block[::4]
                ]
    mean = {name: fmean(each) for name, each in seconds.items()}
    row = {"solves": len(chosen), **spread_ms(seconds["ours"]), "nodes": round(fmean(nodes))}
    row["ours / DDS"] = mean["ours"] / mean["DDS"]
    return seconds, row | ({"colver / ours": mean["colver"] / mean["ours"]} if with_colver else {})


def against_release(
    chosen: list[Position], call: Callable[..., object] = manille.solve, **options: object
) -> Row:
    with Worker(is_released=False) as ours, Worker() as released:
        replies: dict[Worker, list[Reply]] = {ours: [], released: []}
        for worker in replies:
            for position in chosen[:5]:  # one of each trump, which reads its weights
                worker.ask(manille.solve, played_down(position, 2))
        for block, worker in product(_blocks(chosen), replies):
            replies[worker] += [worker.ask(call, each, **options) for each in block]
    now, then = (
        [sum(reply[part] for reply in each) for part in (0, 1)] for each in replies.values()
    )
    return {
        "solves": len(chosen),
        "ms": 1000 * now[0] / len(chosen),
        "released / ours, time": then[0] / now[0],
        "released / ours, nodes": then[1] / now[1],
    }


def other_questions(scale: float, seed: int) -> list[Row]:
    """Against the release, on fewer deals the more solves a question takes."""
    rows, random = [], Random(seed)
    for variant in ("manille", "botifarra"):
        chosen = positions(variant, max(int(SOLVES[variant] * scale), BLOCK), seed)
        begun = [_played_on(each, 1 + place % 3, random) for place, each in enumerate(chosen)]
        few, size = chosen[: len(chosen) // 10], 4 * len(chosen[0].deal.hands[0])
        questions = {
            "value in mid-trick": against_release(begun, detail="value"),
            "every opening lead": against_release(chosen[: len(chosen) // 3]),
            "best line": against_release(few, detail="line"),
            "table of trumps": against_release(few, manille.choose_trump, threads=1),
            "reach": against_release(chosen, manille.reach),
            "review": against_release(
                [_played_on(each, size, random) for each in few], manille.review, threads=1
            ),
        }
        rows += [{"game": f"{variant}, {name}"} | row for name, row in questions.items()]
    return rows


def _played_on(position: Position, cards: int, random: Random) -> Position:
    for _ in range(cards):
        position = position.play(random.choice(position.legal_cards()))
    return position


def _blocks(chosen: list[Position]) -> list[list[Position]]:
    return [chosen[start : start + BLOCK] for start in range(0, len(chosen), BLOCK)]


def plot(races: dict[str, Seconds], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3.2), layout="constrained")
    labels = {"ours": "manille-solver", "DDS": "DDS (tricks only)", "colver": "colver (Belote)"}
    names = ("manille", "malilla", "botifarra", "plain tricks, 48 cards")
    for axes, name in zip(figure.subplots(1, len(names), sharey=True), names, strict=True):
        for solver, label in labels.items():
            if seconds := races[name].get(solver):
                axes.ecdf([1000 * each for each in seconds], label=label)
        axes.set(title=name, xscale="log", xlabel="CPU ms a solve")
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("share of solves done")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--against", choices=["peers", "release"], default="peers")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--plot", type=Path, help="draw the last run's times into this image")
    options = parser.parse_args()
    games = {name: (Rules.of(name), count) for name, count in SOLVES.items()}
    for name, count in PLAIN_SOLVES.items():
        rules = Rules.of(name, **peers.PLAIN_TRICKS)
        games[f"plain tricks, {4 * len(rules.pack.ranks)} cards"] = (rules, count)
    races = {}

    def measure() -> Tables:
        rows = []
        for name, (rules, count) in games.items():
            chosen = positions(rules, max(int(count * options.scale), BLOCK), options.seed)
            if options.against == "peers":
                races[name], row = against_peers(chosen, name in ("manille", "manillen"))
            else:
                row = against_release(chosen, detail="value")
            rows.append({"game": name} | row)
        if options.against == "release":
            rows += other_questions(options.scale, options.seed)
        return {"Solves": rows}

    report(over_runs(measure, options.runs), options.json)
    if options.plot:
        plot(races, options.plot)


if __name__ == "__main__":
    main()
