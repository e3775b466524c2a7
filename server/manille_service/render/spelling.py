"""How cards, seats and results are shown to people."""

from collections.abc import Iterable, Sequence
from functools import partial

from click import style, unstyle

from manille import Call, Card, OptionError, Pack, Reason, Seat, Sides, Suit
from manille.game.cards import SEAT_NUMBERS
from manille.hints.reasons import in_words, short_name
from manille.messages import catalogue, reworded
from manille.notation.words import (
    COURT_LETTERS,
    SEAT_LETTERS,
    SPANISH_NUMBERS,
    SUIT_LETTERS,
    SYMBOLS,
    read_language,
)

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
BEST_MARK = "*"


class Spelling:
    """Whatever it writes can be typed back in, with the same language."""

    def __init__(self, lang: str, symbols: bool = True) -> None:
        self.lang = lang = read_language(lang)
        self._suits = {suit: str(suit) for suit in Suit}
        french = Pack.FRENCH_32.suits
        signs = [SYMBOLS[suit] for suit in french] if symbols else list(SUIT_LETTERS[lang])
        self._suits.update(zip(french, signs, strict=True))
        self._courts = dict(zip("AKQJT", [*COURT_LETTERS[lang], "10"], strict=True))
        north, east, south, west = list(SEAT_LETTERS[lang])
        self.ns, self.ew = f"{north}/{south}", f"{east}/{west}"

    def suit(self, suit: Suit) -> str:
        return (
            style(self._suits[suit], fg=_COLOURS[suit]) if suit in _COLOURS else self._suits[suit]
        )

    def rank(self, card: Card) -> str:
        spelt = self._courts if card.suit in Pack.FRENCH_32.suits else SPANISH_NUMBERS
        return spelt.get(card.rank, card.rank)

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
        def spell(value: object) -> str:
            if isinstance(value, Card):
                return self.card(value)
            if isinstance(value, Seat):
                return self.seat(value)
            return self.trump(value) if isinstance(value, Suit) else short_name(value)

        word = partial(reworded, sentence_of=catalogue().__getitem__, spell=spell)
        return in_words(reason, word) if reason else ""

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


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def printable(text: str) -> str:
    """Text from the input, unable to move the cursor or break a line."""
    return "".join(each if each.isprintable() else " " for each in text)


def padded(text: str, width: int, right: bool = False) -> str:
    space = " " * (width - len(unstyle(text)))
    return space + text if right else text + space


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A heading that starts with `>` aligns its column to the right. Empty columns are left out."""
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    shown = [place for place in range(len(columns)) if any(row[place] for row in cells)]
    cells.insert(0, [style(column.lstrip(">"), bold=True) for column in columns])
    widths = {place: max(len(unstyle(row[place])) for row in cells) for place in shown}
    return "\n".join(
        "  ".join(
            padded(row[place], width, columns[place].startswith(">"))
            for place, width in widths.items()
        ).rstrip()
        for row in cells
    )


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)


def read_names(text: str | None) -> list[str]:
    """The four players from North, or none."""
    names = [] if text is None else [printable(name).strip() for name in text.split(",")]
    if len(names) not in (0, 4):
        raise OptionError.of("not_four_names", "names", count=len(names))
    return names
