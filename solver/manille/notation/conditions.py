"""Reading conditions on a deal, such as `N: H>=4 points>=20 / EW: HT`."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..checks import sequence
from ..errors import NotationError
from ..game.card_sets import number_of
from ..game.cards import SEAT_NUMBERS, SEATS, Card, Pack, Seat, Suit
from .hands import read_card
from .lexicon import meanings, plain
from .small_cards import with_tens_as_numbers
from .words import SMALL, Vocabulary, read_seat, read_suit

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
    is_small: bool = False  # only the suit's cards that count no points


def where_text(where: str | Iterable[str]) -> str:
    return where if isinstance(where, str) else " ".join(sequence(where, str, "where"))


def write_condition(condition: Condition, pack: Pack) -> str:
    seats, low, high, suit, card, is_small = condition
    label = "".join(SEATS[seat] for seat in seats)
    if card:
        return f"{label}: {card}" if low else f"{label}: !{card}"
    subject = "points" if suit is None else pack.suits[suit]
    if is_small:
        return f"{label}: " + (" ".join([f"{subject}{SMALL}"] * low) or f"!{subject}{SMALL}")
    if high == UNBOUNDED:
        return f"{label}: {subject}>={low}"
    if high < 0:
        return f"{label}: {subject}<0"
    return f"{label}: {subject}={low}" if low == high else f"{label}: {subject}={low}-{high}"


def write_conditions(conditions: Iterable[Condition], pack: Pack) -> str:
    return " ".join(write_condition(each, pack) for each in conditions)


def read_conditions(text: str, vocabulary: Vocabulary) -> list[Condition]:
    spelt = (
        plain(with_tens_as_numbers(text, vocabulary, "where"), "where")
        .replace("≥", ">=")
        .replace("≤", "<=")
    )
    before, *parts = re.split(_LABEL, re.sub(r"\s*([<>=]+)\s*", r"\1", spelt))
    if before.strip():
        raise NotationError.of("condition_without_seat", "where", given=before.strip())
    conditions = []
    for label, terms in zip(parts[::2], parts[1::2], strict=True):
        seats, words = _seats(label, vocabulary.lang), re.findall(r"[^\s,;/]+", terms)
        if not words:
            raise NotationError.of("bad_condition", "where", given=label)
        found = [
            _condition(seats, word, vocabulary.with_small_cards())
            for word in words
            if word != "AND"
        ]
        conditions += _with_small_added_up(found)
    return conditions


def split_known(
    known: Iterable[tuple[Seat, Card]], pack: Pack
) -> tuple[tuple[tuple[Seat, Card], ...], list[Condition]]:
    """The cards that are named, and a condition for each x."""
    named, small = [], []
    for seat, card in known:
        if isinstance(card, Card) and card.rank == SMALL:
            small.append(_of_card((SEAT_NUMBERS[seat],), card, True, pack, "known"))
        else:
            named.append((seat, card))
    return tuple(named), _with_small_added_up(small)


def _with_small_added_up(conditions: list[Condition]) -> list[Condition]:
    return [
        each._replace(low=each.low * count) if each.is_small else each
        for each, count in Counter(conditions).items()
    ]


def _of_card(
    seats: tuple[int, ...], card: Card, is_held: bool, pack: Pack, field: str
) -> Condition:
    if card.rank != SMALL:
        number_of(card, pack, field)
        return Condition(seats, int(is_held), int(is_held), card=card)
    suit = _place_of(card.suit, pack, field)
    return Condition(seats, int(is_held), UNBOUNDED if is_held else 0, suit, is_small=True)


def _place_of(suit: Suit, pack: Pack, field: str) -> int:
    if suit not in pack.suits:
        raise NotationError.of("suit_not_in_pack", field, suit=suit, pack=pack)
    return pack.suits.index(suit)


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
        return _of_card(seats, card, not word.startswith("!"), vocabulary.pack, "where")
    if not (found := _COMPARISON.fullmatch(word)):
        raise NotationError.of("bad_condition", "where", given=word)
    subject, sign, number = found[1], found[2], int(found[3] or found[4])
    low = 0 if sign in ("<", "<=") else number + (sign == ">")
    high = UNBOUNDED if sign in (">", ">=") else int(found[5] or number) - (sign == "<")
    if subject == "POINTS" or meanings("keys").get(subject) == "points":
        return Condition(seats, low, high)
    suit = read_suit(subject, vocabulary, "where")
    return Condition(seats, low, high, _place_of(suit, vocabulary.pack, "where"))
