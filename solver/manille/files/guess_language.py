"""Telling which language's letters a file uses for its cards and seats."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from ..catalogues import language_of
from ..deals.values.options import overlaid, rules_from
from ..errors import InputError
from ..game.rules import Rules
from ..notation.hands import read_card, read_cards
from ..notation.options import RawOptions, read_seats
from ..notation.words import LANGUAGES, Vocabulary, read_seat, read_trump

ROWS_THAT_TELL = 1000
_READERS: dict[str, Callable[[object, Vocabulary, str], object]] = {
    "trump": lambda value, vocabulary, _: read_trump(value, vocabulary),
    "turned": read_card,
    "play": read_cards,
    "doubled_by": lambda value, vocabulary, key: read_seats(value, vocabulary.lang, key),
    **dict.fromkeys(
        ("leader", "dealer", "seat"), lambda value, words, key: read_seat(value, words.lang, key)
    ),
}


def _read(options: RawOptions, rules: Rules, lang: str) -> dict[str, object]:
    """Those of the options with letters that can be read in a language."""
    found, vocabulary = {}, Vocabulary.of(rules.pack, lang, options.get("deal", ""))
    for key in _READERS.keys() & options.keys():
        with suppress(InputError):
            found[key] = _READERS[key](options[key], vocabulary, key)
    return found


def without_letters(defaults: RawOptions, rules: Rules) -> RawOptions:
    """For a record in another language: with suits, seats and cards in place of their letters."""
    return {**defaults, **_read(defaults, rules, defaults["lang"])}


def is_ours(options: RawOptions) -> bool:
    """Whether it is as the board and `Game.records` write a deal, which is in English letters."""
    is_written = re.fullmatch(r"N:[2-9AKQJTRCS. ]+", str(options.get("deal"))[:200])
    if not (is_written and options.keys() >= {"variant", "leader"}):
        return False
    return _read(options, rules_from(options), "en").keys() == _READERS.keys() & options.keys()


def letters_of(all_options: Sequence[RawOptions], defaults: RawOptions, likely: str | None) -> str:
    """The language in which most of a file can be read. Of equals, the given or `likely` one."""
    given = language_of(str(defaults.get("lang", "en")))
    preferred = [given if "lang" in defaults else likely, likely, "en"]
    lettered = []
    for options in all_options[:ROWS_THAT_TELL]:
        with suppress(InputError):
            lettered += (
                [] if "lang" in options else [(options, rules_from(overlaid(defaults, options)))]
            )
    readings: dict[str, list[Any]] = {}
    for lang in sorted(LANGUAGES, key=lambda each: (*preferred, each).index(each)):
        found = (sorted(_read(options, rules, lang).items()) for options, rules in lettered)
        readings[lang] = [*chain.from_iterable(found)]
        is_whole = len(readings[lang]) == sum(len(_READERS.keys() & each) for each, _ in lettered)
        if is_whole and lang in preferred:
            return lang
    best = [lang for lang in readings if len(readings[lang]) == max(map(len, readings.values()))]
    return best[0] if best[0] in preferred or readings[best[0]] == readings[best[-1]] else given
