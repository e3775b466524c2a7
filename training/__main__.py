"""Train the network further by self-play alone, and write it into the package.

Two processes each play their own deals, and share each gradient.
"""

import argparse
import sys
from collections import Counter
from multiprocessing.connection import wait
from pathlib import Path
from random import Random
from time import monotonic

import torch
from torch.multiprocessing import Barrier, Process

from manille._engine.weight_files import read_weights, write_weights

from .losses import losses
from .network import Network
from .tables import played

PROCESSES = 2
DEALS = 128  # of one process in one round
BATCHES = 8
ROUNDS_A_CHECKPOINT = 50


def _rate(number: int, options: argparse.Namespace) -> float:
    return float(options.rate * min((number + 1) / 10, 1.02 - number / options.rounds))


def train(rank: int, options: argparse.Namespace, shared: torch.Tensor, barrier: Barrier) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    network, first, start = Network(), 0, monotonic()
    parameters = list(network.parameters())
    optimiser = torch.optim.Adam(parameters, fused=True)
    if options.checkpoint.exists():
        first, weights, moments = torch.load(options.checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    elif not options.afresh:
        network.load_bytes(read_weights("player"))
    means: Counter[str] = Counter()
    for number in range(first, options.rounds):
        random = Random(f"{options.seed} {rank} {number}")
        torch.manual_seed(random.getrandbits(63))
        seen = played(network.as_bytes(), DEALS, random)
        optimiser.param_groups[0]["lr"] = _rate(number, options)
        batches = torch.randperm(len(seen["phase"])).tensor_split(BATCHES)
        for rows in batches:
            batch = {key: values[rows] for key, values in seen.items()}
            parts = losses(network(batch["rows"]), batch)
            slopes = torch.autograd.grad(sum(parts.values()), parameters)
            barrier.wait()
            torch.cat([slope.flatten() for slope in slopes], out=shared[rank])
            barrier.wait()
            mean = shared.mean(0)
            mean /= mean.norm().clamp(min=2) / 2
            for parameter, slope in zip(
                parameters, mean.split([*map(torch.numel, parameters)]), strict=True
            ):
                parameter.grad = slope.view_as(parameter)
            optimiser.step()
            means.update({name: part.item() / len(batches) for name, part in parts.items()})
        if rank == 0 and (number + 1) % ROUNDS_A_CHECKPOINT == 0:
            torch.save(
                (number + 1, network.state_dict(), optimiser.state_dict()), options.checkpoint
            )
            figures = " ".join(
                f"{name} {total / ROUNDS_A_CHECKPOINT:.4f}" for name, total in means.items()
            )
            print(f"round {number + 1}, {monotonic() - start:.0f} s: {figures}", flush=True)
            means.clear()
    if rank == 0:
        words = (f"--{name} {getattr(options, name)}" for name in ("seed", "rounds", "rate"))
        command = f"python -m training {' '.join(words)}{' --afresh' * options.afresh}"
        write_weights("player", network.as_bytes(), command)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--rate", type=float, default=3e-4, help="of learning, at its highest")
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    parser.add_argument(
        "--checkpoint", type=Path, default=Path("build/player.pt"), help="carry on from this file"
    )
    options = parser.parse_args()
    options.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    shared = torch.zeros(PROCESSES, sum(map(torch.numel, Network().parameters()))).share_memory_()
    barrier = Barrier(PROCESSES)
    workers = [
        Process(target=train, args=(rank, options, shared, barrier)) for rank in range(PROCESSES)
    ]
    for worker in workers:
        worker.start()
    wait([worker.sentinel for worker in workers])
    barrier.abort()  # or one that has failed would leave the other waiting
    for worker in workers:
        worker.join()
    sys.exit(any(worker.exitcode for worker in workers))


if __name__ == "__main__":
    main()
