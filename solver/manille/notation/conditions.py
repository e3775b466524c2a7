"""Reading conditions on a deal, such as `N: H>=4 points>=20 / EW: HT`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..checks import sequence
from ..errors import NotationError
from ..game.card_sets import number_of
from ..game.cards import SEAT_NUMBERS, SEATS, Card, Pack
from .hands import read_card
from .lexicon import meanings, plain
from .words import Vocabulary, read_seat, read_suit

UNBOUNDED = 10**9
_LABEL = r"(?<![A-Z0-9])([A-Z]+|[NESWOZ][/-][NESWOZ]) ?:"
_COMPARISON = re.compile(r"([^<>=]+)(?:([<>]=?|==?)(\d{1,6})|==?(\d{1,6})-(\d{1,6}))")


class Condition(NamedTuple):
    """A range for what some seats hold together: points, a suit's length, or one card."""

    seats: tuple[int, ...]
    low: int
    high: int
    suit: int | None = None
    card: Card | None = None


def where_text(where: str | Iterable[str]) -> str:
    return where if isinstance(where, str) else " ".join(sequence(where, str, "where"))


def write_condition(condition: Condition, pack: Pack) -> str:
    seats, low, high, suit, card = condition
    label = "".join(SEATS[seat] for seat in seats)
    if card:
        return f"{label}: {card}" if low else f"{label}: !{card}"
    subject = "points" if suit is None else pack.suits[suit]
    if high == UNBOUNDED:
        return f"{label}: {subject}>={low}"
    if high < 0:
        return f"{label}: {subject}<0"
    return f"{label}: {subject}={low}" if low == high else f"{label}: {subject}={low}-{high}"


def read_conditions(text: str, vocabulary: Vocabulary) -> list[Condition]:
    spelt = plain(text, "where").replace("≥", ">=").replace("≤", "<=")
    before, *parts = re.split(_LABEL, re.sub(r"\s*([<>=]+)\s*", r"\1", spelt))
    if before.strip():
        raise NotationError.of("condition_without_seat", "where", given=before.strip())
    conditions = []
    for label, terms in zip(parts[::2], parts[1::2], strict=True):
        seats, words = _seats(label, vocabulary.lang), re.findall(r"[^\s,;/]+", terms)
        if not words:
            raise NotationError.of("bad_condition", "where", given=label)
        conditions += [_condition(seats, word, vocabulary) for word in words if word != "AND"]
    return conditions


def _seats(label: str, lang: str) -> tuple[int, ...]:
    letters = re.sub("[/-]", "", label)
    if len(letters) != 2 or label in meanings("seats"):
        return (SEAT_NUMBERS[read_seat(label, lang, "where")],)
    one, other = (read_seat(letter, lang, "where") for letter in letters)
    if one.partner != other:
        raise NotationError.of("not_a_side", "where", given=label)
    return SEAT_NUMBERS[one], SEAT_NUMBERS[other]


def _condition(seats: tuple[int, ...], word: str, vocabulary: Vocabulary) -> Condition:
    if not re.search("[<>=]", word):
        card = read_card(word.removeprefix("!"), vocabulary, "where")
        number_of(card, vocabulary.pack, "where")
        count = int(not word.startswith("!"))
        return Condition(seats, count, count, card=card)
    if not (found := _COMPARISON.fullmatch(word)):
        raise NotationError.of("bad_condition", "where", given=word)
    subject, sign, number = found[1], found[2], int(found[3] or found[4])
    low = 0 if sign in ("<", "<=") else number + (sign == ">")
    high = UNBOUNDED if sign in (">", ">=") else int(found[5] or number) - (sign == "<")
    if subject == "POINTS" or meanings("keys").get(subject) == "points":
        return Condition(seats, low, high)
    suit = read_suit(subject, vocabulary, "where")
    if suit not in vocabulary.pack.suits:
        raise NotationError.of("suit_not_in_pack", "where", suit=suit, pack=vocabulary.pack)
    return Condition(seats, low, high, suit=vocabulary.pack.suits.index(suit))
