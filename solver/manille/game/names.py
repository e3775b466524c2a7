"""The one namer of cards, suits and seats, in each language."""

from functools import cache

from ..catalogues import LANGUAGES, N_, catalogue, filled, language_of
from ..errors import OptionError
from ..messages import quoted, spelt
from .cards import Call, Card, Pack, Seat, Suit

SUIT_LETTERS = {"en": "SHDC", "nl": "SHRK", "fr": "PCKT"}
COURT_LETTERS = {"en": "AKQJ", "nl": "AHVB", "fr": "ARDV"}
SPANISH_NUMBERS = {"A": "1", "R": "12", "C": "11", "S": "10"}

_SEATS = dict(zip(Seat, (N_("North"), N_("East"), N_("South"), N_("West")), strict=True))
_SIDES = {"ns": N_("N/S"), "ew": N_("E/W")}
_CALLS: dict[Suit | Call, str] = {
    Suit.SPADES: N_("spades"),
    Suit.HEARTS: N_("hearts"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.CLUBS: N_("clubs"),
    Suit.OROS: N_("oros"),
    Suit.COPAS: N_("copas"),
    Suit.ESPADAS: N_("espadas"),
    Suit.BASTOS: N_("bastos"),
    Call.NO_TRUMP: N_("no-trump"),
    Call.PASS: N_("pass"),
}
_RANKS = {
    **dict(zip("T9876", (N_("ten"), N_("nine"), N_("eight"), N_("seven"), N_("six")), strict=True)),
    **dict(zip("5432", (N_("five"), N_("four"), N_("three"), N_("two")), strict=True)),
    "A": N_("ace"),
    "K": N_("king"),
    "Q": N_("queen"),
    "J": N_("jack"),
    "R": N_("rey"),
    "C": N_("caballo"),
    "S": N_("sota"),
}


def read_language(language: object) -> str:
    name = (language_of(language) or "en") if isinstance(language, str) else None
    if name not in LANGUAGES:
        choices = ", ".join(LANGUAGES)
        raise OptionError.of(
            "not_a_choice", "language", name="language", choices=choices, given=language
        )
    return str(name)


class Names:
    """A short name can be typed back in, with `lang` as the letters."""

    def __init__(self, language: str, has_symbols: bool = True) -> None:
        self.language = language = read_language(language)
        self.lang = language if language in COURT_LETTERS else "en"
        signs = "♠♥♦♣" if has_symbols else SUIT_LETTERS[self.lang]
        self._signs = dict(zip(Pack.FRENCH_32.suits, signs, strict=True))
        self._courts = dict(zip("TAKQJ", ("10", *COURT_LETTERS[self.lang]), strict=True))

    def gettext(self, text: str, **blanks: object) -> str:
        own = text if self.language == "en" else catalogue(self.language).gettext(text)
        return filled(own, self.language, blanks) if blanks else own

    def pgettext(self, context: str, text: str) -> str:
        return text if self.language == "en" else catalogue(self.language).pgettext(context, text)

    def seat(self, seat: Seat) -> str:
        return self.gettext(_SEATS[seat])

    def side(self, seat: Seat) -> str:
        return self.gettext(_SIDES[seat.side])

    def call(self, call: Suit | Call, pack: Pack | None = None) -> str:
        if call is Call.NO_TRUMP and pack is Pack.SPANISH_48:
            return self.pgettext("botifarra", "no-trump")
        return self.gettext(_CALLS[call])

    def card(self, card: Card) -> str:
        rank = self.gettext(_RANKS.get(card.rank, card.rank))
        return self.gettext("{rank} of {suit}", rank=rank, suit=self.call(card.suit))

    def sign(self, suit: Suit) -> str:
        return self._signs.get(suit, str(suit))

    def rank(self, card: Card) -> str:
        """As the card shows it."""
        shown = self._courts if card.suit in self._signs else SPANISH_NUMBERS
        return shown.get(card.rank, card.rank)

    def short(self, value: Card | Suit | Call | Seat) -> str:
        if isinstance(value, Card):
            return self.sign(value.suit) + self.rank(value)
        if isinstance(value, Seat):
            return self.seat(value)
        if isinstance(value, Suit) and value in self._signs:
            return self.sign(value)
        return self.gettext("passing") if value is Call.PASS else self.call(value)

    def in_message(self, value: object) -> str:
        if isinstance(value, Seat):
            return self.seat(value)
        if isinstance(value, Suit):
            return self.call(value)
        if not isinstance(value, Card):
            return spelt(value)
        if not isinstance(value.suit, Suit) or value.rank not in tuple(_RANKS):
            rank, suit = (spelt(quoted(each)) for each in (value.rank, value.suit))
            return self.gettext("{rank} of {suit}", rank=rank, suit=suit)
        return self.gettext("the {card} ({letters})", card=self.card(value), letters=value)


names_in = cache(Names)

for _kind in (Seat, Suit, Card):
    spelt.register(_kind, Names("en").in_message)
