"""The five languages: their sentences, which are in `wording/`, and their names for the cards."""

from collections.abc import Callable
from functools import cache
from os.path import dirname, join
from typing import Any

from ..errors import OptionError
from ..game.cards import Call, Card, Pack, Seat, Suit
from ..notation.words import COURT_LETTERS, SYMBOLS, shown_rank

LANGUAGES = ("en", "nl", "fr", "es", "ca")

Spell = Callable[[Card | Suit | Call | Seat], str]


def read_language(language: object) -> str:
    name = (language.strip().lower() or "en") if isinstance(language, str) else None
    if name not in LANGUAGES:
        choices = ", ".join(LANGUAGES)
        raise OptionError.of(
            "not_a_choice", "language", name="language", choices=choices, given=language
        )
    return str(name)


@cache
def wording(language: str) -> dict[str, Any]:
    import tomllib  # slow to import, and a solve has no reason

    with open(join(dirname(__file__), "wording", f"{language}.toml"), "rb") as file:
        return tomllib.load(file)


@cache
def short_name(value: Card | Suit | Call | Seat, language: str = "en") -> str:
    """A card is written as it is typed in that language."""
    names: dict[str, str] = wording(language)["names"]
    if not isinstance(value, Card):
        return SYMBOLS[value] if value in Pack.FRENCH_32.suits else names[value.name.lower()]
    if value.suit not in Pack.FRENCH_32.suits:
        return f"{value.suit}{shown_rank(value)}"
    courts = dict(zip("AKQJ", COURT_LETTERS.get(language, "AKQJ"), strict=True))
    return SYMBOLS[value.suit] + courts.get(value.rank, shown_rank(value))
