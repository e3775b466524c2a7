"""Why one choice is better than another, in a player's words."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from ..game.cards import Action, Call, Card, Pack, Seat
from ..messages import Message, catalogue, reworded, spelt, worded
from ..notation.words import SYMBOLS, shown_rank
from ..values import ON_REQUEST, Value


class Motif(Value, StrEnum):
    """What a `Reason` comes down to. `docs/hints.md` says what each means."""

    ABOUT_EQUAL = "about_equal"
    ON_BALANCE = "on_balance"
    FOR_THE_MATCH = "for_the_match"
    RICHER_FOR_US = "richer_for_us"
    POORER_FOR_THEM = "poorer_for_them"
    ALL_TRICKS = "all_tricks"
    AVOIDS_RUFF = "avoids_ruff"
    DRAWS_TRUMPS = "draws_trumps"
    CASHES_MASTER = "cashes_master"
    TAKES_TRICK = "takes_trick"
    GIVES_POINTS = "gives_points"
    PARTNER_TRUMPS = "partner_trumps"
    KEEPS_CARD = "keeps_card"
    FORCES_OUT = "forces_out"
    MAKES_VOID = "makes_void"
    WINS_CARD = "wins_card"
    LONG_SUIT = "long_suit"
    STRONG_SUIT = "strong_suit"
    LEAVES_TO_PARTNER = "leaves_to_partner"
    EXPECTS_TO_WIN = "expects_to_win"
    TOO_CLOSE = "too_close"
    EXPECTS_TO_LOSE = "expects_to_lose"
    NOTHING_TO_LOSE = "nothing_to_lose"
    ENOUGH_ALREADY = "enough_already"
    MATCH_NEEDS_IT = "match_needs_it"
    MATCH_AT_RISK = "match_at_risk"


# These say how a counting card is won, and a second sentence says that it is.
_WAYS_TO_WIN = {
    Motif.DRAWS_TRUMPS,
    Motif.CASHES_MASTER,
    Motif.TAKES_TRICK,
    Motif.GIVES_POINTS,
    Motif.PARTNER_TRUMPS,
    Motif.KEEPS_CARD,
    Motif.FORCES_OUT,
    Motif.MAKES_VOID,
}


@dataclass(frozen=True)
class Reason(Value):
    """Why `choice` is better than `other`. `text` says it in English.

    `cards` are those that the `motif` turns on: first the counting card that is won, then any that
    is forced out. `seat` is the player who trumps. `is_sure` says that all hands were open;
    otherwise the motif is what most often happened in the play-outs.
    """

    motif: Motif
    choice: Action
    other: Action
    cards: tuple[Card, ...] = ()
    seat: Seat | None = field(default=None, metadata=ON_REQUEST)
    is_sure: bool = field(default=False, metadata=ON_REQUEST)

    @property
    def text(self) -> str:
        """One or two sentences."""
        return in_words(
            self, lambda message: reworded(message, catalogue().__getitem__, short_name)
        )


def short_name(value: object) -> str:
    if isinstance(value, Call):
        return "passing" if value is Call.PASS else "no-trump"
    if not isinstance(value, Card):
        return spelt(value)
    suit = SYMBOLS[value.suit] if value.suit in Pack.FRENCH_32.suits else value.suit
    return f"{suit}{shown_rank(value)}"


def _sentence_ids(reason: Reason) -> list[str]:
    key, sure = reason.cards[:1], "_for_sure" * reason.is_sure
    if reason.motif is Motif.AVOIDS_RUFF:
        return [("why_ruffed_itself" if reason.other in key else "why_avoids_ruff") + sure]
    outcome = "why_lost_now" if reason.other in key else "why_wins_card"
    outcome = ("why_lost_later" if reason.choice in key else outcome) + sure
    if reason.motif is Motif.WINS_CARD:
        return [outcome]
    return [f"why_{reason.motif}", *[outcome] * (reason.motif in _WAYS_TO_WIN)]


def in_words(reason: Reason, word: Callable[[Message], str]) -> str:
    """`word` gives a sentence in the reader's language and spelling."""
    blanks: dict[str, object] = {"choice": reason.choice, "other": reason.other}
    blanks |= dict(zip(("card", "other_card"), reason.cards, strict=False), seat=reason.seat)
    sentences = [word(worded(each, **blanks)) for each in _sentence_ids(reason)]
    return " ".join(each[:1].upper() + each[1:] + "." for each in sentences)
