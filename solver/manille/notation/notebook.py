"""Cards and tables as HTML, for values that draw themselves in a notebook.

Nothing here escapes its text: it is given only cards, seats, numbers and variants' names.
"""

from collections.abc import Iterable, Sequence

from ..game.cards import SEAT_NAMES, SEATS, Call, Card, Pack, Sides, Suit
from ..game.names import names_in
from .words import SYMBOLS

_RED = (Suit.HEARTS, Suit.DIAMONDS)


def suit_html(suit: Suit | Call) -> str:
    if isinstance(suit, Call) or suit not in Pack.FRENCH_32.suits:
        return suit.value
    return f'<span style="color:#d33">{SYMBOLS[suit]}</span>' if suit in _RED else SYMBOLS[suit]


def card_html(card: Card) -> str:
    return f"{suit_html(card.suit)}&nbsp;{names_in('en').rank(card)}"


def sides_html(sides: Sides | None) -> str:
    return "" if sides is None else f"{sides.ns}-{sides.ew}"


def table_html(caption: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f"<th>{column}</th>" for column in columns)
    body = "".join(
        "<tr>" + "".join(f'<td style="text-align:left">{cell}</td>' for cell in row) + "</tr>"
        for row in rows
    )
    return f"<table><caption>{caption}</caption><tr>{head}</tr>{body}</table>"


def _holding_html(hand: Sequence[Card], suit: Suit) -> str:
    ranks = (names_in("en").rank(card) for card in hand if card.suit is suit)
    return f"{suit_html(suit)} {' '.join(ranks)}"


def hands_html(hands: Sequence[Sequence[Card]], pack: Pack, caption: str, middle: str = "") -> str:
    north, east, south, west = (
        f"<b>{SEAT_NAMES[seat]}</b>"
        + "".join(f"<br>{_holding_html(hand, suit)}" for suit in pack.suits)
        for seat, hand in zip(SEATS, hands, strict=True)
    )
    return table_html(caption, (), [("", north, ""), (west, middle, east), ("", south, "")])
