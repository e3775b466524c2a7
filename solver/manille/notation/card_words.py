"""Cards in words, turned into single characters that the reader of letters knows."""

import re
from functools import cache

from ..game.cards import Suit
from .lexicon import meanings, words_for
from .words import RANK_MARKS, SYMBOLS, Vocabulary

_CARD_CHARACTERS = {
    0x1F0A1 + 16 * row + place: f" {suit}{RANK_MARKS[rank]} "
    for row, suit in enumerate("♠♥♦♣")
    for place, rank in enumerate("A 2 3 4 5 6 7 8 9 10 J 11 Q K".split())
}
_SUIT = f"[{''.join(SYMBOLS.values())}]"
_WORD = re.compile(r"[A-Z_]{2}[A-Z_']|\b(?:OF|DE|AS)\b")
_ACE_AND_SUIT = re.compile(rf"(?:AS|ACE) {_SUIT}")
_MARKS = "".join(RANK_MARKS.values())


@cache
def _marks() -> dict[str, str]:
    suits = {word: SYMBOLS[Suit(name)] for word, name in meanings("suits").items()}
    return suits | {word: RANK_MARKS[rank] for word, rank in meanings("ranks").items()}


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    suits, ranks, of = (
        "|".join(sorted(words, key=len, reverse=True))
        for words in (meanings("suits"), meanings("ranks"), words_for("of"))
    )
    rank = rf"({ranks}|1[012]|[A-Z0-9])"
    # With a word for "of" between them, a rank belongs to the suit after it whatever came before.
    parted = rf"(?<![^\W_]){rank}[ _-]*(?:{of})(?:'|(?<!D)[ _-]*)({suits}|{_SUIT})(?![^\W_])"
    return re.compile(parted), re.compile(rf"({suits}){rank}|{rank}({suits})")


def _joined(suit: str, rank: str) -> str:
    return f" {_marks().get(rank, rank)}{_marks().get(suit, suit)} "


def _in_marks(text: str, vocabulary: Vocabulary) -> str:
    """Plain text, with a symbol for each suit's word and a mark for each rank's."""
    text = text if text.isascii() else text.translate(_CARD_CHARACTERS)
    if not _WORD.search(text):
        return text
    parted, compound = _patterns()
    letters = {*vocabulary.suits, *vocabulary.holding_ranks}

    def one_word(found: re.Match[str]) -> str:
        word = found[0]
        if word in ("AS", "ACE") and {*word} <= letters:
            return word  # the ace of spades, and two espadas
        if word in _marks():
            return _marks()[word]
        if both := compound.fullmatch(word):
            return _joined(both[1] or both[4], both[2] or both[3])
        return word

    text = parted.sub(lambda found: _joined(found[2], found[1]), text)
    text = re.sub(r"\b(?:OF|DE)\b|\bD'(?=[A-Z]{3})", " ", text)
    text = re.sub(r"[A-Z]{2,}", one_word, text.replace("_", " "))
    return _paired(text)


def _paired(text: str) -> str:
    """Between commas, a rank's word and a suit are one card."""
    return re.sub(rf"(?<![^,;\n]) *([{_MARKS}])[ -]+({_SUIT}) *(?![^,;\n])", r" \1\2 ", text)


def readings_of(text: str, vocabulary: Vocabulary) -> list[str]:
    """In marks. "AS" and "ACE" are letters too, but beside a suit's word they are words first."""
    in_letters = _in_marks(text, vocabulary)
    if in_letters == text and not _ACE_AND_SUIT.fullmatch(text):
        return [text]
    beside = rf"(?<!\w)(?:AS|ACE)(?=[ -]{_SUIT})|(?<={_SUIT} )(?:AS|ACE)(?!\w)"
    in_words, count = re.subn(beside, RANK_MARKS["A"], re.sub(" +", " ", in_letters))
    return [_paired(in_words), in_letters] if count else [in_letters]
