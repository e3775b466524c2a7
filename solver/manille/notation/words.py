"""The letters for seats, suits and ranks in each language, and reading one of them."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import cast

from ..catalogues import language_of
from ..errors import AmbiguousError, InputError, NotationError, OptionError
from ..game.card_sets import NUMBERS
from ..game.cards import SEATS, Call, Card, Pack, Seat, Suit, Trump
from ..game.names import COURT_LETTERS, SPANISH_NUMBERS, SUIT_LETTERS
from .lexicon import MAX_TEXT, as_word, meanings, plain, words_for

SEAT_LETTERS = {"en": "NESW", "nl": "NOZW", "fr": "NESO"}
LANGUAGES = tuple(SUIT_LETTERS)
SMALL = "x"  # as a rank: some card that counts no points
_OTHER_RANKS = {"en": {"T": "T"}, "nl": {"T": "T", "D": "Q"}, "fr": {"X": "T"}}

# While a hand is read, these stand in for words: no letter could, as it has other meanings.
SYMBOLS = dict(zip(Suit, "♠♥♦♣\ue000\ue001\ue002\ue003", strict=True))
RANK_MARKS = {
    rank: chr(0xE004 + place)
    for place, rank in enumerate("top A K Q J 12 11 10 9 8 7 6 5 4 3 2".split())
}

# Malilla is also played with French cards, less the 8, 9 and 10.
_SPANISH_SUITS = dict(
    zip(Pack.FRENCH_32.suits, (Suit.ESPADAS, Suit.COPAS, Suit.OROS, Suit.BASTOS), strict=True)
)
_SPANISH_COURTS = {"K": "R", "Q": "C", "J": "S"}


def read_language(lang: object) -> str:
    name = language_of(lang) if isinstance(lang, str) else None
    if name not in LANGUAGES:
        raise OptionError.of("unknown_language", "lang", given=lang)
    return str(name)


def read_seat(text: object, lang: str, field: str) -> Seat:
    if isinstance(text, Seat):
        return text
    word = plain(text, field)
    letters = SEAT_LETTERS[read_language(lang)]
    if len(word) == 1 and word in letters:
        return SEATS[letters.index(word)]
    if word in meanings("seats"):
        return Seat(meanings("seats")[word])
    if word == "O":
        raise AmbiguousError.of("east_or_west", field)
    raise NotationError.of("not_a_seat", field, given=text, seats=" ".join(letters))


class Vocabulary:
    """How the cards of one pack are spelt in one language, with French or Spanish faces."""

    def __init__(self, pack: Pack, lang: str, is_french: bool, has_small: bool = False) -> None:
        self.pack, self.lang, self.is_french = pack, lang, is_french
        is_spanish = pack is not Pack.FRENCH_32
        self.faces = _SPANISH_SUITS if is_french and is_spanish else {}
        self.order = tuple(self.faces.values()) or pack.suits  # of a hand with dots
        self.suit_letters = SUIT_LETTERS[lang] if is_french else "OCEB"
        self.suits = dict(zip(self.suit_letters, self.order, strict=True))
        self.suits |= {symbol: self.faces.get(suit, suit) for suit, symbol in SYMBOLS.items()}
        # Ranks that the pack lacks are read too, so that the error can name the card.
        ranks = {digit: digit for digit in "23456789"}
        if is_french:
            ranks |= _OTHER_RANKS[lang] | {"10": "T"}
            ranks |= dict(zip(COURT_LETTERS[lang], "AKQJ", strict=True))
        else:
            ranks |= {number: letter for letter, number in SPANISH_NUMBERS.items()}
            ranks |= {letter: letter for letter in SPANISH_NUMBERS}
        self.spelt = {rank: letter for letter, rank in ranks.items()}
        ranks |= {"1": "A", "M": pack.ranks[0]}  # the manille
        if has_small:
            ranks["X"] = SMALL
        named = {"top": pack.ranks[0], "10": "T" if is_french else "S", "11": "C", "12": "R"}
        ranks |= {mark: named.get(rank, rank) for rank, mark in RANK_MARKS.items()}
        courts = _SPANISH_COURTS if is_spanish else {}
        self.ranks = {letter: courts.get(rank, rank) for letter, rank in ranks.items()}
        in_runs = self.ranks | ({"T": "T"} if is_french else {})
        # Or "D9", the English nine of diamonds, would be read as a Dutch queen and nine.
        self.holding_ranks = {
            each: in_runs[each] for each in in_runs if (lang, each) != ("nl", "D")
        }
        # Between dots no letter is a suit, so the English courts can be read in any language.
        english = {letter: courts.get(letter, letter) for letter in "KQJ" if is_french}
        self.dotted_ranks = in_runs | english
        same = [rank for rank in pack.ranks if self.dotted_ranks.get(rank) == rank]
        self.own_holdings = [_holding_reader(suit, same, pack) for suit in self.order]
        self.cards = {
            letter + rank: Card(suit, self.ranks[rank])
            for letter, suit in self.suits.items()
            for rank in self.ranks
        }

    @staticmethod
    def of(pack: Pack, lang: str, cards: object = "") -> "Vocabulary":
        """`cards`, the text of a deal or a hand, shows whether Malilla has French faces."""
        lang = lang if lang in LANGUAGES else read_language(lang)
        is_french = pack is Pack.FRENCH_32 or (
            pack is Pack.SPANISH_40 and _looks_french(cards, lang)
        )
        return _vocabulary(pack, lang, is_french)

    def with_small_cards(self) -> "Vocabulary":
        """The same, in which X is the rank `SMALL`."""
        return _vocabulary(self.pack, self.lang, self.is_french, True)

    def suit_named(self, word: str) -> Suit | None:
        if word in self.suits or word not in meanings("suits"):
            return self.suits.get(word)
        suit = Suit(meanings("suits")[word])
        return self.faces.get(suit, suit)

    def unreadable(self, text: str, field: str) -> InputError:
        """The error for text that spells no card, with the likeliest cure."""
        shown = "".join(_SPELT_OUT.get(each, each) for each in text)
        is_default = self.is_french and self.lang == "en"
        if is_default and "V" in text:
            return AmbiguousError.of("queen_or_jack", field, given=shown)
        faces = {spanish: french for french, spanish in _SPANISH_COURTS.items() if self.faces}
        ranks = " ".join(self.spelt[faces.get(rank, rank)] for rank in self.pack.ranks)
        fault = "not_english_cards" if is_default else "not_cards"
        suits = " ".join(self.suit_letters)
        return NotationError.of(fault, field, given=shown, suits=suits, ranks=ranks)


def _holding_reader(suit: Suit, ranks: list[str], pack: Pack) -> Callable[[str], int]:
    """From distinct ranks, each by its own letter, to their set. Else it raises `KeyError`."""
    bits = {rank: 1 << NUMBERS[pack][Card(suit, rank)] for rank in ranks}
    return lru_cache(maxsize=1024)(lambda holding: sum(map(bits.copy().pop, holding)))


_vocabulary = cache(Vocabulary)
_SPELT_OUT = {SYMBOLS[suit]: f" {suit.value} " for suit in Pack.SPANISH_48.suits} | {
    mark: rank for rank, mark in RANK_MARKS.items()
}


def _looks_french(cards: object, lang: str) -> bool:
    """Whether it has a suit or a court card that the Spanish pack lacks."""
    text = plain(str(cards)[:MAX_TEXT], "deal").rpartition("[DEAL ")[2].partition('"]')[0]
    if re.search("[♠♥♦♣\U0001f0a1-\U0001f0de]", text):
        return True
    letters = {*SUIT_LETTERS[lang], *COURT_LETTERS[lang], "X"}
    french = [suit.value for suit in Pack.FRENCH_32.suits]
    for word in re.findall(r"[A-Z]+", re.sub(r"\bD'|<CARD|\s#.*", "", text)):
        if {*word} <= {*"ARCSOEBNWZX"} or word in meanings("ranks"):
            continue
        if {*word} <= letters or meanings("suits").get(word) in french:
            return True
    return False


def read_suit(text: object, vocabulary: Vocabulary, field: str) -> Suit:
    if isinstance(text, Suit):
        return text
    word = plain(text, field)
    if suit := vocabulary.suit_named(word):
        return suit
    fault = "suit_of_another_language" if word in ("R", "K", "P", "T") else "not_a_suit"
    letters = " ".join(vocabulary.suit_letters)
    raise NotationError.of(fault, field, given=text, suits=letters)


def _named_twice(text: str, vocabulary: Vocabulary) -> Suit | None:
    """By its sign and by its name, as in `♥ hearts`."""
    parts = re.findall(r"[♠♥♦♣]|\w+", plain(text, "trump"))
    suits = {vocabulary.suit_named(part) for part in parts}
    return suits.pop() if len(parts) == 2 and len(suits) == 1 else None


def read_trump(text: object, vocabulary: Vocabulary) -> Trump:
    return (
        _named_trump(text, vocabulary)
        if isinstance(text, str)
        else read_suit(text, vocabulary, "trump")
    )


@lru_cache(maxsize=256)
def _named_trump(text: str, vocabulary: Vocabulary) -> Trump:
    word = as_word(text, "trump")
    if word == "NT" or (len(word) > 1 and word in words_for("no_trump")):
        return Call.NO_TRUMP
    if named := _named_twice(text, vocabulary):
        return named
    if len(word) > 2 and text.rstrip().endswith("."):  # it is cut short
        suits = {vocabulary.suit_named(each) for each in meanings("suits") if each.startswith(word)}
        if len(suits := suits & {*vocabulary.order}) == 1:
            return cast(Suit, suits.pop())
    if len(word) > 4 and word not in meanings("suits"):  # as in "harten troef"
        rest = re.sub(r"[^\w♠♥♦♣]", "", plain(text, "trump"))
        for beside in (
            "TRUMP",
            *(each for each, key in meanings("keys").items() if key == "trump"),
        ):
            for name in (rest.removeprefix(beside), rest.removesuffix(beside)):
                if name != rest and (suit := vocabulary.suit_named(name.removesuffix("IS"))):
                    return suit
    return read_suit(text, vocabulary, "trump")
