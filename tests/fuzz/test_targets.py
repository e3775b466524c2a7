"""A short, seeded run of each fuzz target, so that the harnesses keep working."""

from random import Random

import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_spliced_seeds_give_a_result_or_our_own_error(name):
    target, seeds = TARGETS[name]
    random, pool = Random(name), list(seeds())
    for _ in range(1500):
        data = bytearray(random.choice(pool))
        for _ in range(random.randint(0, 2)):
            place, donor = random.randrange(len(data)), random.choice(pool)
            piece = donor[random.randrange(len(donor)) :][: random.randint(1, 4)]
            data[place : place + random.randint(0, len(piece))] = piece
        target(bytes(data))
