"""Why one choice is better than another, in a player's words."""

from dataclasses import dataclass, field
from enum import StrEnum

from ..game.cards import Action, Card, Seat, Suit
from ..values import ON_REQUEST, Value
from .sentences import in_words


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
    WINS_CHEAPLY = "wins_cheaply"
    BRINGS_HOME = "brings_home"
    GIVES_LEAST = "gives_least"
    PLAYS_HIGH = "plays_high"
    LEADS_LOW = "leads_low"
    LEADS_TO_PARTNER = "leads_to_partner"
    FORCES_TRUMP = "forces_trump"
    KEEPS_GUARD = "keeps_guard"
    SETS_UP_SUIT = "sets_up_suit"
    HIGH_CARDS = "high_cards"
    SIDE_WINNERS = "side_winners"


@dataclass(frozen=True)
class Reason(Value):
    """Why `choice` is better than `other`. `text` says it in the `language`.

    `cards` are those that the `motif` turns on, and `seat` is the player. A motif may come about
    in more than one `way`, and `number` is the count that its sentence gives. `equals` are other
    cards of which the same is true. `gained` is a counting card that the side was seen to win by
    the choice, and the hand has no card of `void_suit`. `is_sure` says that all hands were open.
    """

    motif: Motif
    choice: Action
    other: Action
    cards: tuple[Card, ...] = ()
    seat: Seat | None = field(default=None, metadata=ON_REQUEST)
    is_sure: bool = field(default=False, metadata=ON_REQUEST)
    way: str = field(default="", metadata=ON_REQUEST)
    number: int | None = field(default=None, metadata=ON_REQUEST)
    equals: tuple[Card, ...] = field(default=(), metadata=ON_REQUEST)
    gained: Card | None = field(default=None, metadata=ON_REQUEST)
    void_suit: Suit | None = field(default=None, metadata=ON_REQUEST)
    language: str = field(default="en", metadata=ON_REQUEST)

    @property
    def text(self) -> str:
        """One or two sentences."""
        return in_words(self, self.language or "en")
