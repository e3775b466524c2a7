"""Fit the weights of move ordering and of the first guess, and write them into the package.

Each round follows the search of seeded deals down from the root, into subtrees in proportion
to their size. Wherever some card succeeds, it records what each card would have cost. The
weights then minimise the expected logarithm of that cost. The first round starts from zero.
"""

from __future__ import annotations

import argparse
from array import array
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from random import Random

import numpy as np
from numpy.typing import NDArray

from manille import Rules, Seat, random_deals
from manille._engine.builds import Searcher
from manille._engine.inputs import engine_rules, engine_state
from manille._engine.oracle import ordering_name
from manille._engine.searcher import GUESS_SCALE, WEIGHTS_SIZE
from manille._engine.weight_files import write_weights
from manille.deals.deal import opening_state
from manille.game.card_sets import numbers_in
from manille.game.state import State

from .hunt import position_of, two_suiters
from .peers import PLAIN_TRICKS

Floats = NDArray[np.float64]

FIRST_SEED = 1_000_000  # far from the seeds that the benchmarks report
TABLE_BYTES = 1 << 25
WALKERS = 12
GUESSES_A_WALK = 6  # a deal that is only solved, for the first guess, costs far less
LOGIT_SCALE = 24
STEPS = 100
SHRINKAGE = 1.5
GUESS_SHRINKAGE = 20
# Of each round: its share of the deals, and the most tricks left in them.
ROUNDS = ((0.02, 7), (0.1, 9), (1.0, 12))
_GAMES = (  # with the deals for a trump, and for none
    (Rules.of("manille"), 64000, 48000),
    (Rules.of("malilla"), 7000, 3500),
    (Rules.of("botifarra"), 7000, 3500),
    (Rules.of("botifarra-obligada"), 6000, 3000),
    (Rules.of("manille", **PLAIN_TRICKS), 16000, 8000),
    (Rules.of("botifarra", **PLAIN_TRICKS), 3500, 1500),
)
FAMILIES = {
    ordering_name(rules, trump): (rules, trump < 0, deals[trump])
    for rules, *deals in _GAMES
    for trump in (0, -1)
}
# Two-suiters are rare but by far the hardest deals, so this family meets them in one walk of three.
TWO_SUITED = "spanish-48-no-trump"


@dataclass
class Choices:
    """Recorded turns: a row for each card, and the row where each turn starts."""

    features: array[int] = field(default_factory=lambda: array("i"))
    regrets: array[float] = field(default_factory=lambda: array("d"))
    starts: array[int] = field(default_factory=lambda: array("i"))

    def add(self, trials: list[tuple[int, list[int], bool, int]]) -> None:
        successes = [nodes + 2 for _, _, reached, nodes in trials if reached]
        fallback = sum(successes) / len(successes)
        self.starts.append(len(self.regrets))
        for _, features, reached, nodes in trials:
            self.features.extend(features)
            self.regrets.append((nodes + 2 + (0 if reached else fallback)) / min(successes))

    def fit(self) -> Floats:
        """Adam on the regret of a card drawn by the softmax of its turn's scores."""
        regrets = np.log(self.regrets)
        columns = np.array(self.features, np.intp).reshape(len(regrets), -1).T.copy()
        starts = np.array(self.starts, np.intp)
        turns = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(regrets)))
        weights, momentum, variance = np.zeros((3, WEIGHTS_SIZE))
        for step in range(1, STEPS + 1):
            chances = np.exp(sum(weights[column] for column in columns))
            chances /= np.bincount(turns, chances)[turns]
            slopes = chances * (regrets - np.bincount(turns, chances * regrets)[turns])
            gradient = SHRINKAGE * weights
            for column in columns:
                gradient += np.bincount(column, slopes, WEIGHTS_SIZE)
            momentum += 0.1 * (gradient - momentum)
            variance += 0.01 * (gradient**2 - variance)
            rate = 0.15 * (1 - 0.8 * step / STEPS) * np.sqrt(1 - 0.99**step) / (1 - 0.9**step)
            weights -= rate * momentum / (np.sqrt(variance) + 1e-8)
        return LOGIT_SCALE * np.asarray(weights)


class Recorder:
    """Searches deals with the weights so far, and keeps what the next fit needs."""

    def __init__(self, rules: Rules, no_trump: bool, seed: int) -> None:
        self.rules = rules
        self.trump = -1 if no_trump else 0
        self.random = Random(seed)
        self.deals = random_deals(rules, seed=seed)
        self.searcher = Searcher(TABLE_BYTES)
        self.leads, self.replies = Choices(), Choices()
        self.shares: list[tuple[list[int], float]] = []
        self.weights = [0] * WEIGHTS_SIZE

    def record(self, deals: int, most_tricks: int) -> None:
        rules = self.rules
        size = len(rules.pack.ranks)
        # Whole deals of a large pack are costly, so most are first played down at random.
        depths = range(min(8, most_tricks), min(size, most_tricks) + 1)
        switches = engine_rules(rules)
        weights = self.as_bytes()
        for number, deal in enumerate(islice(self.deals, GUESSES_A_WALK * deals)):
            tricks = self.random.choices(depths, [0.5**depth for depth in depths])[0]
            if ordering_name(rules, self.trump) == TWO_SUITED and number // GUESSES_A_WALK % 3 == 0:
                deal = position_of(two_suiters(size, self.random), rules, rules.trumps[0]).deal
                tricks = min(tricks, 10)
            state = opening_state(deal, Seat.NORTH)
            for _ in range(4 * (size - tricks)):
                legal = list(numbers_in(state.legal(rules, self.trump)))
                state = state.after(self.random.choice(legal), rules, self.trump)
            self.searcher.start(switches, self.trump, weights, TABLE_BYTES, None)
            root = engine_state(rules, state)
            value = self.searcher.value(root)
            left = rules.total_points - sum(state.points)
            self.shares.append((self.searcher.deal_features(root), value / max(left, 1) - 0.5))
            if number % GUESSES_A_WALK:
                continue
            ns_points = state.points[0] + (left - value if state.seat & 1 else value)
            self._walk(state, ns_points - self.random.choice((0, 0, 1, 3)), WALKERS)
            self._walk(state, ns_points + self.random.choice((1, 1, 2, 4)), WALKERS)

    def _walk(self, state: State, ns_goal: int, walkers: int) -> None:
        needs = (ns_goal - state.points[0], self.rules.total_points - ns_goal + 1 - state.points[1])
        if min(needs) <= 0 or state.hands[state.seat].bit_count() < 2:
            return
        trials = self.searcher.try_each_card(engine_state(self.rules, state), needs[state.seat & 1])
        trials.sort(key=lambda trial: -sum([self.weights[index] for index in trial[1]]))
        if successes := [place for place, trial in enumerate(trials) if trial[2]]:
            (self.replies if state.trick else self.leads).add(trials)
            trials = trials[: successes[0] + 1]
        chosen = self.random.choices(trials, [trial[3] + 1 for trial in trials], k=walkers)
        for card, count in Counter([trial[0] for trial in chosen]).items():
            self._walk(state.after(card, self.rules, self.trump), ns_goal, count)

    def fit(self) -> None:
        weights = self.leads.fit() + self.replies.fit() + self._fit_guess()
        self.weights = np.clip(np.round(weights), -127, 127).astype(int).tolist()

    def _fit_guess(self) -> Floats:
        """Ridge regression, by conjugate gradients."""
        columns = np.concatenate([features for features, _ in self.shares])
        rows = np.repeat(np.arange(len(self.shares)), [len(each) for each, _ in self.shares])
        shares = np.array([share for _, share in self.shares])
        weights = np.zeros(WEIGHTS_SIZE)
        residual = direction = np.bincount(columns, shares[rows], WEIGHTS_SIZE)
        for _ in range(STEPS):
            image = np.bincount(columns, np.bincount(rows, direction[columns])[rows], WEIGHTS_SIZE)
            image += GUESS_SHRINKAGE * direction
            error = residual @ residual
            step = error / (direction @ image)
            weights += step * direction
            residual = residual - step * image
            direction = residual + (residual @ residual) / error * direction
        return GUESS_SCALE * weights

    def as_bytes(self) -> bytes:
        return array("b", self.weights).tobytes()


def fit_family(name: str, scale: float) -> str:
    rules, no_trump, deals = FAMILIES[name]
    recorder = Recorder(rules, no_trump, FIRST_SEED + no_trump)
    for share, most_tricks in ROUNDS:
        recorder.record(max(int(deals * share * scale), 20), most_tricks)
        recorder.fit()
    command = f"python -m benchmarks.fit_ordering {name} --scale {scale:g}"
    write_weights(name, recorder.as_bytes(), command)
    return f"{name}: {len(recorder.leads.starts) + len(recorder.replies.starts)} turns"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=list(FAMILIES), help=", ".join(FAMILIES))
    parser.add_argument("--scale", type=float, default=1, help="use this share of the deals")
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.processes) as pool:
        jobs = [pool.submit(fit_family, name, options.scale) for name in options.families]
        for job in jobs:
            print(job.result(), flush=True)


if __name__ == "__main__":
    main()
