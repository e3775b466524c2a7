"""How cards, seats and results are written in text for people."""

from collections.abc import Iterable, Sequence
from typing import cast

from click import style

from manille import Call, Card, OptionError, Pack, Reason, Seat, Sides, Suit
from manille.game.cards import SEAT_NUMBERS
from manille.hints.reasons import in_words
from manille.hints.sentences import short_name
from manille.notation.words import (
    COURT_LETTERS,
    SEAT_LETTERS,
    SUIT_LETTERS,
    SYMBOLS,
    read_language,
    shown_rank,
)

from .layout import printable

_SEAT_NAMES = {
    "en": ("North", "East", "South", "West"),
    "nl": ("Noord", "Oost", "Zuid", "West"),
    "fr": ("Nord", "Est", "Sud", "Ouest"),
}
_COLOURS = {
    Suit.HEARTS: "red",
    Suit.DIAMONDS: "red",
    Suit.OROS: "yellow",
    Suit.COPAS: "red",
    Suit.ESPADAS: "blue",
    Suit.BASTOS: "green",
}


class Spelling:
    """Whatever it writes can be typed back in, with the same language."""

    def __init__(self, lang: str, symbols: bool = True) -> None:
        self.lang = lang = read_language(lang)
        self._suits = {suit: str(suit) for suit in Suit}
        french = Pack.FRENCH_32.suits
        signs = [SYMBOLS[suit] for suit in french] if symbols else list(SUIT_LETTERS[lang])
        self._suits.update(zip(french, signs, strict=True))
        self._courts = dict(zip("KQJ", COURT_LETTERS[lang][1:], strict=True))
        north, east, south, west = list(SEAT_LETTERS[lang])
        self.ns, self.ew = f"{north}/{south}", f"{east}/{west}"

    def suit(self, suit: Suit) -> str:
        return (
            style(self._suits[suit], fg=_COLOURS[suit]) if suit in _COLOURS else self._suits[suit]
        )

    def rank(self, card: Card) -> str:
        return self._courts.get(card.rank) or shown_rank(card)

    def card(self, card: Card) -> str:
        return self.suit(card.suit) + self.rank(card)

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.card, cards))

    def holding(self, cards: Iterable[Card], suit: Suit) -> str:
        ranks = " ".join(self.rank(card) for card in cards if card.suit is suit)
        return f"{self.suit(suit)} {ranks or '-'}"

    def trump(self, trump: Suit | Call) -> str:
        if isinstance(trump, Call):
            return "pass" if trump is Call.PASS else "no-trump"
        return self.suit(trump) if trump in Pack.FRENCH_32.suits else trump.value

    def reason(self, reason: Reason | None) -> str:
        """In its own language, with cards in these letters."""
        if reason is None:
            return ""

        def spell(value: Card | Suit | Call | Seat) -> str:
            if isinstance(value, Card):
                return self.card(value)
            if isinstance(value, Seat) and reason.language == "en":
                return self.seat(value)
            is_sign = isinstance(value, Suit) and value in Pack.FRENCH_32.suits
            return self.trump(cast(Suit, value)) if is_sign else short_name(value, reason.language)

        return in_words(reason, reason.language, spell)

    def seat(self, seat: Seat) -> str:
        return _SEAT_NAMES[self.lang][SEAT_NUMBERS[seat]]

    def players(self, names: Sequence[str]) -> dict[Seat, str]:
        return named_seats({seat: self.seat(seat) for seat in Seat}, names)

    def side(self, seat: Seat) -> str:
        return self.ns if seat.side == "ns" else self.ew

    def score(self, score: Sides | None) -> str:
        if score is None:
            return ""
        if score.ns == score.ew:
            return "tie"
        return f"{self.ns} +{score.ns}" if score.ns else f"{self.ew} +{score.ew}"

    def result(self, points: Sides, score: Sides | None) -> str:
        taken = f"{self.ns} {points.ns}, {self.ew} {points.ew}"
        return taken if score is None else f"{taken}; score {self.score(score)}"


def named_seats(seats: dict[Seat, str], names: Sequence[str]) -> dict[Seat, str]:
    return seats | {
        seat: f"{name} ({seats[seat][0]})" for seat, name in zip(Seat, names, strict=False)
    }


def pair(sides: Sides) -> str:
    return f"{sides.ns}-{sides.ew}"


def read_names(text: str | None) -> list[str]:
    """The four players from North, or none."""
    names = [] if text is None else [printable(name).strip() for name in text.split(",")]
    if len(names) not in (0, 4):
        raise OptionError.of("not_four_names", "names", count=len(names))
    return names
