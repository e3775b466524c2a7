"""Random draws that are the same on every Python, as they use the generator's bits alone."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from ...checks import whole_number

T = TypeVar("T")

MAX_SEED = 2**64 - 1


def seeded(seed: int) -> Random:
    return Random(whole_number(seed, "seed", 0, MAX_SEED))


def below(count: int, random: Random) -> int:
    bits = count.bit_length()
    while (drawn := random.getrandbits(bits)) >= count:
        pass
    return drawn


def shuffled(items: Sequence[T], random: Random) -> list[T]:
    pool, taken = list(items), []
    while pool:
        place = below(len(pool), random)
        taken.append(pool[place])
        pool[place] = pool[-1]
        pool.pop()
    return taken
