"""Fit the weights of move ordering and of the first guess further, and write them into the package.

It solves seeded deals, and at some turns of those searches it records what each card would have
cost. After each batch of deals, the weights take a step that lowers the logarithm of that cost.
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from manille import Rules, Seat, random_deals
from manille._engine.inputs import EngineState, engine_rules, engine_state
from manille._engine.oracle import ordering_name, table_bytes_for
from manille._engine.weight_files import read_weights, write_weights

from .compiling import laboratory
from .peers import PLAIN_TRICKS

Floats = NDArray[np.float64]

FIRST_SEED = 1_000_000  # far from the seeds that the benchmarks report
LOGIT_SCALE = 24  # the weight that makes a card e times as likely to be tried first
FIRST_RATE = 6.0
LATER_RATE = 3.0  # for weights that have been fitted before
CAUTION = 1.0  # keeps the first steps of a rare feature short
RARITY = 1.5  # with each trick fewer, a turn is so many times less likely to be recorded
USUAL_NODES = 500
GUESS_SHARE = 0.5  # of the slopes, against those of the order


class Family(NamedTuple):
    rules: Rules
    trump: int
    batches: int
    deals: int  # in a batch


_GAMES = (  # with the deals in a batch, and the batches for a trump and for none
    (Rules.of("manille"), 50, 700, 200),
    (Rules.of("malilla"), 10, 700, 150),
    (Rules.of("botifarra"), 2, 650, 250),
    (Rules.of("botifarra-obligada"), 2, 500, 150),
    (Rules.of("manille", **PLAIN_TRICKS), 50, 350, 150),
    (Rules.of("botifarra", **PLAIN_TRICKS), 2, 350, 150),
)
FAMILIES = {
    ordering_name(rules, trump): Family(rules, trump, batches[trump], deals)
    for rules, deals, *batches in _GAMES
    for trump in (0, -1)
}


def _trial_type() -> np.dtype:
    """As `Trial` in `lab_searcher.pyx`."""
    return np.dtype(
        [
            ("turn", "i4"),
            ("tricks_left", "i4"),
            ("features", "i4", laboratory().FEATURES),
            ("learnt", "f4"),
            ("is_success", "i4"),
            ("nodes", "f4"),
        ]
    )


def slopes_of_order(weights: Floats, trials: NDArray, chances: Floats) -> Floats:
    """Of the regret of a card that is drawn by the softmax of its turn's ratings.

    A card that fails costs its own nodes, and then those of one that succeeds.
    """
    successes = np.bincount(trials["turn"], trials["is_success"])
    trials = trials[successes[trials["turn"]] > 0]
    _, starts, turns = np.unique(trials["turn"], return_index=True, return_inverse=True)
    nodes, is_success = trials["nodes"] + 2, trials["is_success"] > 0
    least = np.minimum.reduceat(np.where(is_success, nodes, np.inf), starts)[turns]
    fallback = (np.bincount(turns, nodes * is_success) / np.bincount(turns, is_success))[turns]
    regrets = np.log((nodes + fallback * ~is_success) / least)
    # A turn counts for more if it is costly, and if few of its kind are recorded.
    regrets *= (least / chances[trials["tricks_left"]] / USUAL_NODES) ** 0.5
    odds = np.exp((weights[trials["features"]].sum(1) + trials["learnt"]) / LOGIT_SCALE)
    shares = odds / np.bincount(turns, odds)[turns]
    slopes = shares * (regrets - np.bincount(turns, shares * regrets)[turns])
    features = trials["features"]
    return np.bincount(features.ravel(), slopes.repeat(features.shape[1]), len(weights))


def slopes_of_guess(weights: Floats, solved: list[tuple[list[int], float]]) -> Floats:
    """Of its squared error. Each deal is its features, and the leader's share less a half."""
    slopes = np.zeros_like(weights)
    for features, share in solved:
        np.add.at(slopes, features, weights[features].sum() / laboratory().GUESS_SCALE - share)
    return slopes


def _as_bytes(weights: Floats) -> bytes:
    return weights[:-1].round().astype(np.int8).tobytes()


def _openings(rules: Rules, seed: int) -> Iterator[EngineState]:
    for deal in random_deals(rules, seed=seed):
        yield engine_state(deal.opening(-1, Seat.NORTH))


def fitted(family: Family, start: bytes, seed: int) -> bytes:
    """By Adagrad, whose steps shrink for each weight as more is seen of it."""
    rules, tricks = family.rules, len(family.rules.pack.ranks)
    size, openings = table_bytes_for(tricks), _openings(rules, seed)
    recorder = laboratory().Recorder(size)
    chances = RARITY ** (np.arange(13.0) - tricks)
    # The last weight stands in for the features that a reply lacks, and stays 0.
    weights = np.frombuffer(start + b"\0", np.int8).astype(float)
    seen, full_rate = np.full_like(weights, CAUTION), LATER_RATE if any(start) else FIRST_RATE
    for batch in range(family.batches):
        recorder.record(chances, seed + batch)
        rounded, solved = _as_bytes(weights), []
        for state in islice(openings, family.deals):
            recorder.start(engine_rules(rules), family.trump, rounded, size, None)
            share = recorder.value(state) / rules.total_points - 0.5
            solved.append((recorder.deal_features(state), share))
        slopes = slopes_of_order(weights, np.frombuffer(recorder.trials, _trial_type()), chances)
        slopes = slopes + GUESS_SHARE * slopes_of_guess(weights, solved)
        slopes[-1] = 0
        seen += slopes**2
        rate = full_rate * min(1, 2 - 2 * batch / family.batches)
        weights = np.clip(weights - rate * slopes / np.sqrt(seen), -127, 127)
    return _as_bytes(weights)


def fit_family(name: str, options: argparse.Namespace) -> str:
    family = FAMILIES[name]
    family = family._replace(batches=max(int(family.batches * options.scale), 1))
    start = bytes(laboratory().WEIGHTS_SIZE) if options.afresh else read_weights(name)
    command = f"python -m benchmarks.fit_ordering {name} --scale {options.scale:g}"
    command += f" --seed {options.seed}"
    write_weights(name, fitted(family, start, options.seed), command)
    return f"{name}: {family.batches * family.deals:,} deals"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=list(FAMILIES), help=", ".join(FAMILIES))
    parser.add_argument("--scale", type=float, default=1, help="use this share of the deals")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--afresh", action="store_true", help="start from zero, for new features")
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.processes) as pool:
        for job in [pool.submit(fit_family, name, options) for name in options.families]:
            print(job.result(), flush=True)


if __name__ == "__main__":
    main()
