"""Deals drawn round a table, and what a title or PBN's tags say beside the cards."""

import re

from ..errors import NotationError
from ..game.cards import SEATS, Seat
from ..game.rules import VARIANTS
from .lexicon import MAX_TEXT, as_word, meanings
from .pbn import first_game
from .titles import split_titles, title_facts

DOTTED_HAND = re.compile(r"(?<![\w.?-])[\w?-]*(?:\.[\w?-]*){3}")
_UNKNOWN_HAND = re.compile(r"(?<![^\s:])\?(?![^\s,;])")
_SEAT_LABEL = re.compile(r"\b[NESWOZ]\w{0,4} ?:", re.IGNORECASE)
_HOLDING = (
    r"(?:[♠♥♦♣] *|[SHDCRKPTOEB]:? +)(?:-+|[0-9AKQJTHVBRDXCS?]+(?: {1,2}[0-9AKQJTHVBRDXCS?]+)*)?"
)
_ROW = re.compile(rf"({_HOLDING})(?:(?: {{2,}}|\t)\s*({_HOLDING}))?")
_OUR_HEADING = re.compile(r"(?m)^([a-z0-9-]+)(, .*)")


def is_whole_deal(text: str) -> bool:
    text = text[:MAX_TEXT]
    dotted = len(DOTTED_HAND.findall(text))
    if dotted and dotted + len(_UNKNOWN_HAND.findall(text)) == 4:
        return True
    return dotted >= 3 or len(_SEAT_LABEL.findall(text)) >= 3


def holdings_in(line: str) -> list[str]:
    """The suits on one line of a diagram: one, or West's and East's."""
    row = _ROW.fullmatch(line.strip() + " " * (len(line.strip()) == 1)) if len(line) < 200 else None
    return [holding for holding in row.groups() if holding] if row else []


def seats_on(line: str) -> list[str]:
    """The seats that a line of plain text names, if it has nothing else."""
    seats = [meanings("seats").get(word.rstrip(":"), "") for word in line.split()]
    return seats if all(seats) else []


def diagram_hands(text: str) -> dict[Seat, str]:
    """From plain text with four lines for North, four for West and East, and four for South."""
    rows = [row for line in text.splitlines() if (row := holdings_in(line))]
    if [len(row) for row in rows[:12]] != [1] * 4 + [2] * 4 + [1] * 4:
        return {}
    named = "".join(seat for line in text.splitlines() for seat in seats_on(line))
    if named not in ("", "NWES", "N", "NS", "WE"):
        raise NotationError.of("diagram_turned", "deal")
    hands = (rows[:4], [row[1:] for row in rows[4:8]], rows[8:12], rows[4:8])
    return {
        seat: " ".join(_joined(row[0]) for row in hand)
        for seat, hand in zip(SEATS, hands, strict=True)
    }


def _joined(holding: str) -> str:
    """As a list of cards, in which no rank can be taken for a suit."""
    ranks = holding[1:].strip(": -").split()
    return " ".join(holding[0] + each for each in ranks)


def stated_in(text: object) -> dict[str, object]:
    """The options that a deal's text gives beside its cards."""
    if not isinstance(text, str) or len(text) > MAX_TEXT or not ("[" in text or "\n" in text):
        return {}
    if game := first_game(text):
        return {key: value for key, value in game.options.items() if key not in ("id", "deal")}
    heading = _OUR_HEADING.search(text)
    if not (heading and heading[1] in VARIANTS and (facts := title_facts(heading[2]))):
        return {key: value for key, value in split_titles(text)[0].items() if key != "id"}
    for label, _, cards in (line.partition(":") for line in text.splitlines()):
        if meanings("keys").get(as_word(label, "deal")) == "play":
            facts["play"] = cards.strip()
    return {"variant": heading[1], **facts}
