"""The faces of the cards, in SVG. A card is 60 by 84, and a suit's sign 20 by 20."""

from functools import cache

from manille import Card, Pack, Suit
from manille.game.names import names_in
from manille.notation.words import SMALL

_INK = {
    Suit.SPADES: "#16181d",
    Suit.HEARTS: "#c21b2b",
    Suit.DIAMONDS: "#c21b2b",
    Suit.CLUBS: "#16181d",
    Suit.OROS: "#946200",
    Suit.COPAS: "#c21b2b",
    Suit.ESPADAS: "#1b55a8",
    Suit.BASTOS: "#1d7035",
}
_GOLD, _SKIN, _PANEL = "#f0bd3c", "#f6d5b4", "#fbf3df"


def _disc(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:g} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


def _path(outline: str, fill: str = "") -> str:
    return f'<path d="{outline}" fill="{fill}"/>' if fill else f'<path d="{outline}"/>'


SIGNS = {
    Suit.SPADES: _path(
        "M10 1C6 6 2 8 2 11.5a3.7 3.7 0 0 0 7 1.8L7.5 19h5L11 13.3a3.7 3.7 0 0 "
        "0 7-1.8C18 8 14 6 10 1z"
    ),
    Suit.HEARTS: _path(
        "M10 19C3 12.5 1 9.5 1 6.5a4.6 4.6 0 0 1 9-1.3 4.6 4.6 0 0 1 9 1.3c0 3-2 6-9 12.5z"
    ),
    Suit.DIAMONDS: _path("M10 .5Q13 6 17.5 10 13 14 10 19.5 7 14 2.5 10 7 6 10 .5z"),
    Suit.CLUBS: _path(_disc(10, 5.2, 4.2) + _disc(5.2, 11.8, 4.2) + _disc(14.8, 11.8, 4.2))
    + _path("M8 8h4l-1 5 1.8 6H7.2L9 13z"),
    Suit.OROS: _path(_disc(10, 10, 9))
    + _path(_disc(10, 10, 7), _GOLD)
    + _path("M10 4.5l1.6 3.9 3.9 1.6-3.9 1.6-1.6 3.9-1.6-3.9L4.5 10l3.9-1.6z"),
    Suit.COPAS: _path("M3 1h14c0 6-2 9.5-5.8 10.5V16l4.3 3h-11l4.3-3v-4.5C5 10.5 3 7 3 1z")
    + _path("M3.2 3.5h13.6l-.4 2H3.6z", _GOLD),
    Suit.ESPADAS: _path("M10 0l2.4 3.5V13H16v2.2h-4.8V18l1.3 2h-5l1.3-2v-2.8H4V13h3.6V3.5z"),
    Suit.BASTOS: _path(
        "M11 .5c3-.5 5 1.5 4 4.5l2.5.5-3.3 2-1.5 4 1.8 1-2.5 1L10 19.5 7 "
        "19l.7-7.5L5 9.5 7.9 9l.3-5C8.4 2 9.5.8 11 .5z"
    ),
}
_CROWN = _path("M29 31l-2-12 6 5 5-8 5 8 6-5-2 12z", _GOLD)
_CAP = _path("M28 32c0-9 19-12 21-1z") + _path("M43 25c2-6 6-8 9-8-1 5-4 8-9 8z", _GOLD)
_BUST = _path("M23 74c0-16 4-25 15-25s15 9 15 25z") + _path(_disc(38, 38, 9), _SKIN)
_EYES = _path(_disc(34.5, 37, 1) + _disc(41.5, 37, 1), "#222")
_KING = _BUST + _path("M29.5 41q8.5 3 17 0-2 12-8.5 13-6.5-1-8.5-13z", "#b9b2a6") + _EYES + _CROWN
_FIGURES = {
    "K": _KING,
    "R": _KING,
    "Q": _path("M26 54c-1-16 1-27 12-27s13 11 12 27z", "#8a5526")
    + _BUST
    + _EYES
    + _path("M31 30l1-6 3 3 3-6 3 6 3-3 1 6z", _GOLD),
    "J": _BUST + _EYES + _CAP,
    "S": _BUST + _EYES + _CAP,
    "C": _path("M27 74c0-12 9-18 11-29l-9 5-5-5 9-16 1-8 5 5c11 3 15 20 14 48z")
    + _path(_disc(35, 34, 1.3), "#fff"),
}
# For each number, how many signs lie in each row.
_ROWS = {
    2: "11",
    3: "111",
    4: "22",
    5: "212",
    6: "222",
    7: "2122",
    8: "2222",
    9: "22122",
    10: "22222",
}


def _sign(suit: Suit, x: float, y: float, size: float, fill: str = "") -> str:
    place = f"translate({x - size / 2:g} {y - size / 2:g})scale({size / 20:g})"
    return f'<g transform="{place}" fill="{fill or _INK[suit]}">{SIGNS[suit]}</g>'


def _middle(card: Card) -> str:
    if card.rank in _FIGURES:
        panel = _path("M22 10h32v64H22z", _PANEL)
        return panel + _FIGURES[card.rank] + _sign(card.suit, 40, 64, 12, "#fff")
    if card.rank == SMALL:
        return ""
    if card.rank == "A":
        return _sign(card.suit, 38, 44, 32)
    rows = _ROWS[10 if card.rank == "T" else int(card.rank)]
    size = 13 if len(rows) > 3 else 15
    return "".join(
        _sign(card.suit, x, round(17 + 52 * row / (len(rows) - 1), 1), size)
        for row, count in enumerate(rows)
        for x in ((40,) if count == "1" else (32, 48))
    )


@cache
def face(card: Card, lang: str) -> str:
    """The index is large and at the left, as that is all that shows of a card in a fan."""
    rank = names_in(lang).rank(card)
    narrowed = ' textLength="21" lengthAdjust="spacingAndGlyphs"' if len(rank) > 1 else ""
    return (
        f'<g fill="{_INK[card.suit]}">{_middle(card)}<text x="12.5" y="22" text-anchor="middle" '
        f'font-family="system-ui,sans-serif" font-size="22" font-weight="700"{narrowed}>{rank}'
        f"</text>{_sign(card.suit, 12, 35, 17)}</g>"
    )


def face_id(card: Card) -> str:
    return f"{card.suit.value}-{card.rank}"


@cache
def all_faces(lang: str) -> str:
    """One file for both packs, which a browser fetches once."""
    packs = (Pack.FRENCH_32, Pack.SPANISH_48)
    cards = [
        Card(suit, rank) for pack in packs for suit in pack.suits for rank in pack.ranks + SMALL
    ]
    groups = "".join(f'<g id="{face_id(card)}">{face(card, lang)}</g>' for card in cards)
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>{groups}</defs></svg>'
