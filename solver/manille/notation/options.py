"""Reading the options that go with a deal."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from ..checks import sequence
from ..errors import NotationError, OptionError
from ..game.cards import SEAT_NAMES, Card, Seat, Sides, Suit
from ..game.rules import require_switch
from .four_hands import split_by_seat
from .hands import read_hand, read_plain_hand
from .lexicon import as_word, meanings, plain, words_for
from .small_cards import with_tens_as_numbers
from .words import Vocabulary, read_seat, read_suit

RawOptions: TypeAlias = Mapping[str, Any]  # by the keys of a record, as a person gave them

SEAT_KEYS = tuple(name.lower() for name in SEAT_NAMES.values())

# Three zeros are refused: 1.000 is a thousand to some and one to others.
_NUMBER = r"([-+]?[0-9]{1,20})(?:[.,]00?|\.)?"
_SCIENTIFIC = r"[0-9](?:[.,][0-9]{1,9})?E\+0[0-2]"  # a larger one has been rounded


def read_flag(value: object, field: str) -> bool:
    if isinstance(value, int) and value in (0, 1):
        return bool(value)
    word = plain(value, field) if isinstance(value, str) else None
    if word in words_for("yes") | words_for("no"):
        return word in words_for("yes")
    raise NotationError.of("not_a_flag", field, name=field, given=value)


def read_number(value: object, field: str) -> int:
    """A whole number, also as a spreadsheet may write it: `37.0`, `37,00` or `3.7E+01`."""
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and (digits := re.fullmatch(_NUMBER, plain(value, field))):
        return int(digits[1])
    if isinstance(value, str) and re.fullmatch(_SCIENTIFIC, plain(value, field)):
        return read_number(float(plain(value, field).replace(",", ".")), field)
    raise NotationError.of("not_a_number", field, name=field, given=value)


def read_doubles(value: object, field: str = "doubles") -> int:
    """A count, a word such as "recontro", or a yes for one and a no for none."""
    if isinstance(value, str) and (count := meanings("doubles").get(as_word(value, field))):
        return int(count)
    word = plain(value, field).rstrip(".!") if isinstance(value, str) else ""
    if word.isalpha() and word in words_for("yes") | words_for("no"):
        return int(word in words_for("yes"))
    if isinstance(value, bool):
        return int(value)
    return read_number(value, field)


def read_sides(value: object, field: str) -> Sides:
    if isinstance(value, str):
        value = re.split(r"\s?[-/:,]\s?|\s", " ".join(plain(value, field).split()))
    elif isinstance(value, Mapping) and set(value) == {"ns", "ew"}:
        value = (value["ns"], value["ew"])
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise NotationError.of("not_two_numbers", field, name=field)
    return Sides(read_number(value[0], field), read_number(value[1], field))


def read_suits(value: object, vocabulary: Vocabulary, field: str) -> frozenset[Suit]:
    if isinstance(value, str):
        words = re.findall(r"[^\s,;/-]+", plain(value, field).replace("NONE", ""))
        value = [suit for word in words for suit in ([word] if word in meanings("suits") else word)]
    return frozenset(read_suit(suit, vocabulary, field) for suit in sequence(value, object, field))


def read_seats(value: object, lang: str, field: str) -> tuple[Seat, ...]:
    """In order, from a sequence or from text such as `S W`, `SW` or `South, West`."""
    if isinstance(value, str):
        words = re.findall(r"[^\s,;/-]+", plain(value, field))
        value = [seat for word in words for seat in ([word] if word in meanings("seats") else word)]
    return tuple(read_seat(seat, lang, field) for seat in sequence(value, object, field))


def read_leader(leader: object, dealer: object, lang: str) -> Seat:
    """The first leader, named as such or by the dealer before; North if by neither."""
    named = None if leader is None else read_seat(leader, lang, "leader")
    if dealer is None:
        return named or Seat.NORTH
    implied = read_seat(dealer, lang, "dealer").after()
    if named not in (None, implied):
        raise OptionError.of(
            "leader_and_dealer",
            "leader",
            leader=str(named),
            dealer=str(implied.after(-1)),
            seat=implied,
        )
    return implied


def read_known(value: object, vocabulary: Vocabulary) -> list[tuple[Seat, Card]]:
    """Cards with their seats, from `W: HK / E: SA S7`, a mapping of seats to cards, or pairs."""
    if isinstance(value, tuple) and all(isinstance(each, tuple) for each in value):
        return [*value]
    value, vocabulary = (
        with_tens_as_numbers(value, vocabulary, "known"),
        vocabulary.with_small_cards(),
    )
    if isinstance(value, Mapping):
        return [
            (read_seat(seat, vocabulary.lang, "known"), card)
            for seat, cards in value.items()
            for card in read_hand(cards, vocabulary, "known")
        ]
    known = []
    for text in [value] if isinstance(value, str) else sequence(value, str, "known"):
        parts = split_by_seat(plain(text, "known"), vocabulary.lang, "known")
        if text.strip() and not parts:
            raise NotationError.of("known_without_seat", "known", given=text)
        for seat, cards in parts:
            hand = read_plain_hand(cards, vocabulary, "known", seat)
            known += [(seat, card) for card in hand]
    return known


def _read_switch(name: str, value: object) -> object:
    word = value.strip().lower() if isinstance(value, str) else value
    if name == "chooser":
        return str(word)
    if name in ("card_points", "double_multipliers"):
        if isinstance(word, str):
            word = [] if word == "none" else re.findall(r"[^\s,\[\]()]+", word)
        return tuple(read_number(each, name) for each in sequence(word, object, name))
    if name == "max_multiplier" and word in (None, "", "none"):
        return None
    if name in ("trick_points", "max_multiplier", "target"):
        return read_number(value, name)
    return read_flag(value, name)


def read_switches(settings: object) -> dict[str, object]:
    """House rules, from a mapping, a text of `switch=value` pairs or a list of such texts."""
    if isinstance(settings, Mapping):
        pairs = list(settings.items())
    else:
        pairs = []
        for text in [settings] if isinstance(settings, str) else sequence(settings, str, "set"):
            before, *parts = re.split(r"(?<![A-Z_-])([A-Z_-]+)\s?=", plain(text, "set"))
            if before:
                raise NotationError.of("bad_house_rule", "set", given=text)
            values = [value.strip(" ,;") for value in parts[1::2]]
            pairs += zip(parts[::2], values, strict=True)
    switches = {}
    for written, value in pairs:
        name = str(written).lower().replace("-", "_")
        require_switch(name)
        switches[name] = _read_switch(name, value)
    return switches
