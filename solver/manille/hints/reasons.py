"""Why one choice is better than another, in a player's words."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from ..catalogues import Blank, sentence
from ..game.cards import Action, Call, Card, Seat, Suit
from ..game.names import Names, names_in
from ..values import ON_REQUEST, Value

Spell = Callable[[Card | Suit | Call | Seat], str]


class Motif(Value, StrEnum):
    """What the better choice does, as a `Reason` says it."""

    CASHES_MASTER = "cashes_master"  # leads the best card of its suit
    TAKES_TRICK = "takes_trick"  # or secures it
    PLAYS_HIGH = "plays_high"  # leaves few cards that can beat it
    WINS_CHEAPLY = "wins_cheaply"  # takes the trick with the lower card
    BRINGS_HOME = "brings_home"  # takes it with the richer one
    GIVES_POINTS = "gives_points"  # to partner's trick
    GIVES_LEAST = "gives_least"  # to a trick that may be lost
    LEADS_LOW = "leads_low"  # under a higher card that is out
    KEEPS_CARD = "keeps_card"  # the other one, for later
    KEEPS_GUARD = "keeps_guard"  # the other one, to protect a counting card
    DRAWS_TRUMPS = "draws_trumps"
    FORCES_OUT = "forces_out"  # a higher card
    FORCES_TRUMP = "forces_trump"  # from an opponent
    PARTNER_TRUMPS = "partner_trumps"  # what it leads
    LEADS_TO_PARTNER = "leads_to_partner"  # who has the master
    AVOIDS_RUFF = "avoids_ruff"  # by `seat`
    MAKES_VOID = "makes_void"  # or shortens a suit, to trump it later
    SETS_UP_SUIT = "sets_up_suit"  # a long one
    RICHER_FOR_US = "richer_for_us"  # of two cards with the same power
    POORER_FOR_THEM = "poorer_for_them"  # the same, where the others take the trick
    ALL_TRICKS = "all_tricks"  # decides that double
    FOR_THE_MATCH = "for_the_match"  # though it is no better for the deal
    WINS_CARD = "wins_card"  # a counting one, in a way that has no name
    ON_BALANCE = "on_balance"  # is better, though nothing stands out
    ABOUT_EQUAL = "about_equal"  # is hardly better
    LONG_SUIT = "long_suit"  # names it
    STRONG_SUIT = "strong_suit"  # names it
    SIDE_WINNERS = "side_winners"  # names the suit that needs to be trump
    HIGH_CARDS = "high_cards"  # names no-trump
    LEAVES_TO_PARTNER = "leaves_to_partner"  # passes
    EXPECTS_TO_WIN = "expects_to_win"  # doubles, as in the next two
    NOTHING_TO_LOSE = "nothing_to_lose"
    MATCH_NEEDS_IT = "match_needs_it"
    TOO_CLOSE = "too_close"  # does not double, as in the next three
    EXPECTS_TO_LOSE = "expects_to_lose"
    ENOUGH_ALREADY = "enough_already"
    MATCH_AT_RISK = "match_at_risk"


@dataclass(frozen=True)
class Reason(Value):
    """Why `choice` is better than `other`. `text` says it in the `language`.

    `cards` are those that the `motif` turns on, and `seat` is the player. A motif may come about
    in more than one `way`, and `number` is the count that its sentence gives. `equals` are other
    cards of which the same is true. `gained` is a counting card that the side was seen to win by
    the choice, and the hand has no card of `void_suit`. `is_sure` says that all hands were open,
    and `is_close` that the other choice is hardly worse.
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
    is_close: bool = field(default=False, metadata=ON_REQUEST)

    @property
    def text(self) -> str:
        """One or two sentences."""
        return in_words(self, names_in(self.language))


def sentence_ids(reason: Reason) -> list[str]:
    """At most two: what the choice does, and then what it shares with others, or what it gains."""
    motif, sure = str(reason.motif), "_for_sure" * reason.is_sure
    if reason.way in ("trumps", "masters") and isinstance(reason.choice, str):  # of a double
        return [f"hand_{reason.way}", motif]
    if motif == "wins_card" or (motif == "avoids_ruff" and not reason.way):
        return [_gain(reason, reason.cards[0], motif) + sure]
    own = f"{motif}_{reason.way}" if reason.way else motif
    ids = [own if sentence("reason", own + sure, "en") == own + sure else own + sure]
    if reason.is_close:
        return [*ids, "close"]
    if reason.equals:
        return [*ids, "the_same"]
    if reason.gained and (reason.gained not in reason.cards or not reason.way):
        return [*ids, _gain(reason, reason.gained, "wins_card") + sure]
    if reason.void_suit:
        return [*ids, "void_risk" if reason.choice is Call.NO_TRUMP else "void"]
    return ids


def _gain(reason: Reason, card: Card, motif: str) -> str:
    if motif == "avoids_ruff":
        return "ruffed_itself" if card == reason.other else motif
    return "lost_now" if card == reason.other else "lost_later" if card == reason.choice else motif


class _Blanks(dict[str, str]):
    """Each is spelt only if a sentence asks for it."""

    def __init__(self, reason: Reason, language: str, spell: Spell) -> None:
        self._reason, self._language, self._spell = reason, language, spell

    def __missing__(self, name: str) -> str:
        return Blank.of(self._value(name), self._language)

    def _value(self, name: str) -> object:
        reason = self._reason
        if name in ("number", "count"):
            return reason.number if name == "number" else len(reason.cards)
        if name == "equals":
            return ", ".join(map(self._spell, reason.equals))
        if name in ("card", "other_card"):
            return self._spell(reason.cards[name == "other_card"])
        if name in ("suit", "other_suit"):
            return self._spell(getattr(reason, "choice" if name == "suit" else "other").suit)
        return self._spell(getattr(reason, name) or reason.cards[0])  # the card that is `gained`


def in_words(reason: Reason, names: Names, spell: Spell | None = None) -> str:
    """`spell` draws a card, a suit, a call or a seat, in place of its short name."""
    language = names.language
    blanks = _Blanks(reason, language, spell or names.short)
    said = (sentence("reason", each, language).format_map(blanks) for each in sentence_ids(reason))
    return " ".join([each[:1].upper() + each[1:] + "." for each in said])
