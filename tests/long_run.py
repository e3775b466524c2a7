"""python -m tests.long_run [SCALE]

The checks of exactness, on many more endings under random switches. Too long for CI.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from tests.examples import assert_agrees_with_naive, random_ending
from tests.exchanges import check_against_minimax, check_phantoms

CHUNK = 2000
FIRST_SEED = 10_000  # past those of the tests


def check_against_naive(seed, endings):
    random = Random(seed)
    for tricks in random.choices((2, 3, 4, 5), (15, 50, 32, 3), k=endings):
        assert_agrees_with_naive(random_ending(random, tricks))


CHECKS = {
    "through the library": (check_against_naive, 100_000),
    "with exchanges, to 4 tricks": (check_against_minimax, 900_000),
    "with exchanges, to 5 tricks": (partial(check_against_minimax, most_tricks=5), 100_000),
    "with phantoms, to 9 tricks": (partial(check_phantoms, most_tricks=9), 500_000),
}

if __name__ == "__main__":
    scale = float(sys.argv[1]) if sys.argv[1:] else 1
    with ProcessPoolExecutor() as pool:
        for name, (check, endings) in CHECKS.items():
            seeds = range(FIRST_SEED, FIRST_SEED + max(round(endings * scale / CHUNK), 1))
            list(pool.map(partial(check, endings=CHUNK), seeds))
            print(f"{len(seeds) * CHUNK:,} endings {name}: no difference", flush=True)
