"""A reason in words, in any of the five languages. The sentences are in `wording/`."""

from collections.abc import Callable
from functools import cache
from os.path import dirname, join
from typing import TYPE_CHECKING, Any

from ..errors import OptionError
from ..game.cards import Call, Card, Pack, Seat, Suit
from ..messages import Blank
from ..notation.words import COURT_LETTERS, SYMBOLS, shown_rank

if TYPE_CHECKING:
    from .reasons import Reason

LANGUAGES = ("en", "nl", "fr", "es", "ca")

Spell = Callable[[Card | Suit | Call | Seat], str]


def read_language(language: object) -> str:
    name = language.strip().lower() if isinstance(language, str) else None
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


def sentence_ids(reason: "Reason") -> list[str]:
    """At most two: what the choice does, and then what it shares with others, or what it gains."""
    motif, sure = str(reason.motif), "_for_sure" * reason.is_sure
    if reason.way in ("trumps", "masters") and isinstance(reason.choice, str):  # of a double
        return [f"hand_{reason.way}", motif]
    if motif == "wins_card" or (motif == "avoids_ruff" and not reason.way):
        return [_gain(reason, reason.cards[0], motif) + sure]
    own = f"{motif}_{reason.way}" if reason.way else motif
    ids = [own + sure if own + sure in wording("en") else own]
    if reason.equals:
        return [*ids, "the_same"]
    if reason.gained and (reason.gained not in reason.cards or not reason.way):
        return [*ids, _gain(reason, reason.gained, "wins_card") + sure]
    return [*ids, "void"] if reason.void_suit else ids


def _gain(reason: "Reason", card: Card, motif: str) -> str:
    if motif == "avoids_ruff":
        return "ruffed_itself" if card == reason.other else motif
    return "lost_now" if card == reason.other else "lost_later" if card == reason.choice else motif


class _Blanks(dict[str, str]):
    """Each is spelt only if a sentence asks for it."""

    def __init__(self, reason: "Reason", spell: Spell) -> None:
        self._reason, self._spell = reason, spell

    def __missing__(self, name: str) -> str:
        reason = self._reason
        if name in ("number", "count"):
            return Blank(reason.number if name == "number" else len(reason.cards))
        if name == "equals":
            return ", ".join(map(self._spell, reason.equals))
        if name in ("card", "other_card"):
            return self._spell(reason.cards[name == "other_card"])
        if name in ("suit", "other_suit"):
            return self._spell(getattr(reason, "choice" if name == "suit" else "other").suit)
        return self._spell(getattr(reason, name) or reason.cards[0])  # the card that is `gained`


def in_words(reason: "Reason", language: str, spell: Spell | None = None) -> str:
    """`spell` names a card, a suit, a call or a seat."""
    sentences = wording(language)
    blanks = _Blanks(reason, spell or (lambda value: short_name(value, language)))
    said = (sentences[each].format_map(blanks) for each in sentence_ids(reason))
    return " ".join([each[:1].upper() + each[1:] + "." for each in said])
