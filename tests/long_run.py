"""python -m tests.long_run [ENDINGS]

Checks random endings, under random switches, against the naive minimax. Too long for CI.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

from tests.examples import assert_agrees_with_naive, random_ending

CHUNK = 500
FIRST_SEED = 10_000  # past those of the tests


def check(seed):
    random = Random(seed)
    for tricks in random.choices((2, 3, 4, 5), (15, 50, 32, 3), k=CHUNK):
        assert_agrees_with_naive(random_ending(random, tricks))
    return CHUNK


if __name__ == "__main__":
    chunks = -(-int(sys.argv[1] if sys.argv[1:] else 100_000) // CHUNK)
    with ProcessPoolExecutor() as pool:
        done = sum(pool.map(check, range(FIRST_SEED, FIRST_SEED + chunks)))
    print(f"{done:,} endings, no difference")
