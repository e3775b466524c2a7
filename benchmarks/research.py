"""The arrays beside their search alone, and the environment beside a plain wrapper."""

import subprocess
import sys
from functools import partial

import manille
from manille import Position
from manille.deals.values.reader import Reader

from .interfaces import in_library
from .measuring import Row, Tables, argument_parser, over_runs, report, timed
from .released import released_environment
from .workloads import WORKLOADS, records_of

# What a researcher would write: no spaces, no checks, and only the hand, the cards and the trump.
_PLAIN = """
import manille, numpy as np
class Plain:
    def __init__(self, variant):
        pack, self.variant = manille.Rules.of(variant).pack, variant
        cards = [manille.Card(suit, rank) for suit in pack.suits for rank in pack.ranks]
        self.actions = [*cards, *pack.suits, *manille.Call, *manille.Doubling]
        self.numbers = {action: number for number, action in enumerate(self.actions)}
    def reset(self, seed):
        self.game = manille.Game.start(self.variant, seed=seed)
    def agent_iter(self):
        while not self.game.sheet.deals:
            yield self.game.to_act
    def last(self):
        view, table = self.game.view(), np.zeros((3, len(self.actions)), np.float32)
        for row, seen in enumerate((view.hand, view.played, filter(None, [view.trump]))):
            table[row, [self.numbers[each] for each in seen]] = 1
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self.numbers[each] for each in self.game.actions]] = 1
        return {"observation": table.ravel(), "action_mask": mask}, 0, False, False, {}
    def step(self, action):
        self.game = self.game.act(self.actions[action])
table = Plain(VARIANT)
"""
_OURS = "from manille.environment import env; table = env(VARIANT)"
_STEPS = """
import time
start, steps = time.process_time(), 0
for seed in range(SEED, SEED + DEALS):
    table.reset(seed=seed)
    for agent in table.agent_iter():
        seen, _, is_over, _, _ = table.last()
        table.step(None if is_over else seen["action_mask"].argmax())
        steps += not is_over
print(steps / (time.process_time() - start))
"""


def steps(variant: str, deals: int, seed: int) -> Row:
    def rate(table: str, env: dict[str, str] | None) -> float:
        program = f"VARIANT, SEED, DEALS = {variant!r}, {seed}, {deals}\n{table}{_STEPS}"
        return float(subprocess.check_output([sys.executable, "-P", "-c", program], env=env))

    ours, plain = rate(_OURS, None), rate(_PLAIN, released_environment())
    return {"variant": variant, "steps a second": ours, "ours / plain, released": ours / plain}


def array(variant: str, name: str, scale: float, seed: int) -> Row:
    records = records_of(WORKLOADS[name], variant, scale, seed)
    positions = [Position.read(Reader(each)) for each in records]
    alone = in_library(WORKLOADS[name], records, None, is_alone=True)
    each = timed(manille.solve_positions, positions, threads=1) / len(records)
    on_the_clock = partial(timed, manille.solve_positions, positions, wall=True)
    return {
        "positions": f"{variant}, {name}",
        "µs each": 1e6 * each,
        "ours / search alone": each / alone,
        "one thread / two": on_the_clock(threads=1) / on_the_clock(threads=2),
    }


def main() -> None:
    options = argument_parser(__doc__).parse_args()
    scale, seed, variants = options.scale, options.seed, ("manille", "botifarra")
    manille.solve_positions([])  # loads NumPy

    def measure() -> Tables:
        names = ("its cards", "the cards in mid-deal")
        return {
            "solve_positions": [array(v, name, scale, seed) for v in variants for name in names],
            "The environment": [steps(each, int(1000 * scale), seed) for each in variants],
        }

    report(over_runs(measure, 3), options.json)


if __name__ == "__main__":
    main()
