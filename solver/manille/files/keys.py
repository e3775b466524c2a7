"""The keys that a record may have, under the names that people give them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..deals.values.options import Options
from ..notation.lexicon import as_word, meanings, plain
from ..notation.options import SEAT_KEYS

KEYS = frozenset(
    """id deal hand detail ask level samples seed against language
    points all_tricks fair names lines card_notes other_trumps""".split()
).union(SEAT_KEYS, Options.__annotations__)
_SEAT_LETTERS = {"N": "north", "E": "east", "S": "south", "Z": "south", "W": "west"}


def _key_name(written: str) -> str:
    name = "_".join(re.findall(r"[a-z0-9]+", plain(written, "key").lower()))
    if name in KEYS:
        return name
    word = as_word(written, "key")
    letter = meanings("seats").get(word, word)
    return _SEAT_LETTERS.get(letter) or meanings("keys").get(word, name)


def key_names(written: Iterable[str]) -> Sequence[str]:
    """Keys or column names in their usual spelling: `After tie` is `after_tie`, `Troef` `trump`."""
    return _key_names(tuple(written))


@lru_cache(maxsize=256)  # the records of a file have the same few
def _key_names(written: tuple[str, ...]) -> Sequence[str]:
    names = [_key_name(each[:80]) for each in written]
    if "o" in names and ("east" in names) != ("west" in names):  # Oost, or Ouest
        names[names.index("o")] = "west" if "east" in names else "east"
    return names
