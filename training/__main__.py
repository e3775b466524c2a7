"""Train the network from random weights by self-play alone, and write it into a folder."""

import argparse
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch

from manille import Rules
from manille._engine.weight_files import read_weights, write_weights

from .learning import Learner, Plan
from .tables import gain

_ROUNDS_A_CHECKPOINT = 100
_MEASURED = ("manille", "malilla", "botifarra")


def _report(learner: Learner, losses: Counter[str], deals: int) -> None:
    """The losses, and the points a deal that the network makes on the package's."""
    figures = [f"{name} {total / _ROUNDS_A_CHECKPOINT:.3f}" for name, total in losses.items()]
    weights, rival = learner.network.as_bytes(), read_weights("player")
    for variant in _MEASURED:
        mean, margin = gain(weights, rival, Rules.of(variant), deals)
        figures.append(f"{variant} {mean:+.2f} ± {margin:.2f}")
    print(f"round {learner.rounds}:", ", ".join(figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in Plan._field_defaults.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    parser.add_argument("--threads", type=int, default=os.cpu_count(), help="for the self-play")
    parser.add_argument(
        "--folder", type=Path, default=Path("build/training"), help="a run in it is carried on"
    )
    options = parser.parse_args()
    torch.set_num_threads(1)  # more would round otherwise
    torch.set_flush_denormal(True)
    plan = Plan(*(getattr(options, name) for name in Plan._fields))
    learner, checkpoint = Learner(plan), options.folder / "checkpoint.pt"
    options.folder.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        learner.resume(checkpoint)
    losses: Counter[str] = Counter()
    with ThreadPoolExecutor(options.threads) as pool:
        while learner.rounds < plan.rounds:
            losses.update(learner.one_round(pool))
            if learner.rounds % _ROUNDS_A_CHECKPOINT == 0:
                learner.save(checkpoint)
                _report(learner, losses, 4 * plan.deals)
                losses.clear()
    command = " ".join(f"--{name} {value}" for name, value in plan._asdict().items())
    write_weights(
        "player", learner.network.as_bytes(), f"python -m training {command}", options.folder
    )


if __name__ == "__main__":
    main()
