"""The lines over a deal, such as `Deal 7: West deals, hearts are trumps`."""

import re
from collections.abc import Callable
from itertools import takewhile

from .lexicon import as_word, meanings, words_for

_KEYS = ("dealer", "leader", "trump", "turned", "doubles", "variant")
_NUMBERED = re.compile(r"\s*([^\W\d]{3,20})(?: [nN][^\W\d]{0,5}[°º.]?| #)? ?(\d{1,9})\b")
_CLAUSES = re.compile(r"[,;/|()\u2013\u2014]|\. | - ")
# A word that no holding could be.
_PROSE = re.compile(r"\b(?:[A-Z][a-z]{3}|(?i:(?=[^\W\d]{4})\w+?[EOFGILNUWYZ]))")
_LONGEST_TITLE = 240


def _key_of(word: str) -> str | None:
    key = meanings("keys").get(word, word.lower())
    verbs = (
        key for key, verb in (("dealer", "deals"), ("leader", "leads")) if word in words_for(verb)
    )
    return next(verbs, key if key in _KEYS else None)


def _names_seat(word: str) -> bool:
    return word in meanings("seats") or word in (*"NESWOZ",)


def _names_suit(word: str) -> bool:
    return word in meanings("suits") or word in (*"♠♥♦♣", "NT")


def _is_of_the_game(word: str) -> bool:
    has_suit = any(word.startswith(each) or word.endswith(each) for each in meanings("suits"))
    return has_suit or _names_suit(word) or word in meanings("seats") or _key_of(word) == "trump"


def _words(clause: str) -> list[str]:
    """With `NT` for two words that mean no-trump."""
    found: list[str] = []
    for written in re.findall(r"[♠♥♦♣]|[^\s:=.♠♥♦♣]+", clause):
        word = as_word(written, "deal") or written
        if word in words_for("no_trump") and "-" in written:
            found.append("NT")
        elif found and len(word) > 2 and found[-1] + word in words_for("no_trump"):
            found[-1] = "NT"
        elif word not in words_for("filler"):
            found.append(written.upper() if "-" in written and not _key_of(word) else word)
    return found


_FITS: dict[str, Callable[[str], bool]] = {  # what a word before its key must be
    "dealer": _names_seat,
    "leader": _names_seat,
    "trump": lambda word: _names_suit(word) or (len(word) == 1 and word.isalpha()),
    "doubles": str.isdecimal,
}


def _ties_in(clause: str) -> str | None:
    """As in `after a tie`, or `after 2 ties`."""
    words = [as_word(each, "deal") for each in re.findall(r"\w+", clause)]
    if not (words and words[0] in words_for("after") and words[-1] in words_for("tie")):
        return None
    return next(filter(str.isdecimal, words), "1")


def title_facts(line: str) -> dict[str, str] | None:
    """None for a line that is no title, or that has a seat or a suit of which it says nothing."""
    if len(line) > _LONGEST_TITLE:
        return None
    facts, loose = {}, list[str]()
    if (start := _NUMBERED.match(line)) and as_word(start[1], "deal") in words_for("board"):
        facts["id"], line = start[2], line[start.end() :]
    for clause in _CLAUSES.split(line):
        if ties := _ties_in(clause):
            facts["ties"] = ties
            continue
        words, before = _words(clause), list[str]()
        while words:
            if not (key := _key_of(word := words.pop(0))):
                before.append(word)
                continue
            fits = _FITS.get(key)
            after = [*takewhile(lambda each: not _key_of(each), words)][: 1 if fits else None]
            if fits and before and fits(before[-1]):
                value = before.pop()
            elif after and (fits is not _names_seat or fits(after[0])):
                value, words = " ".join(after), words[len(after) :]
            elif key == "doubles":
                value = word
            else:
                before.append(word)
                continue
            if facts.setdefault(key, value) != value:
                return None
        loose += before
    if "NT" in loose and facts.setdefault("trump", "NT") == "NT":
        loose.remove("NT")
    if any(map(_is_of_the_game, loose)) or re.match(r"\s*[NESWOZ] ?[:=]", line):
        return None
    is_prose = loose and _PROSE.search(line) and not re.search(r"\..*\..*\.", line)
    return facts if is_prose or (facts and not loose) else None


def split_titles(text: str) -> tuple[dict[str, str], str]:
    """What the first lines say, and the rest of the text."""
    facts, lines = dict[str, str](), text.split("\n")
    while (
        len(lines) > 1 and (found := title_facts(lines[0]) if lines[0].strip() else {}) is not None
    ):
        facts |= found
        del lines[0]
    return facts, "\n".join(lines)
