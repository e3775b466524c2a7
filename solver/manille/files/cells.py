"""What a table's cell says, and what kind of thing a column of cells holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from ..errors import InputError
from ..game.cards import Seat, Sides
from ..game.rules import VARIANTS, Rules
from ..notation.diagrams import DOTTED_HAND, is_whole_deal
from ..notation.hands import read_cards
from ..notation.lexicon import MAX_TEXT, as_word, meanings, plain, tables, words_for
from ..notation.options import read_doubles, read_number, read_sides
from ..notation.words import LANGUAGES, Vocabulary, read_seat, read_trump

NOTHING = frozenset(("", "-", "--", "–", "—", "/", "=", "_", "."))  # noqa: RUF001
ERROR_CELL = re.compile(r"#[^\W\d][\w/.¡¿ ]{1,15}[!?]|#N[/.]?[ABDV]\.?|#[¡¿]\S{2,15}|Err:\d{3}")
SHORTEST_PLAY = 90  # characters: a longer cell may hold all the cards of a deal
_LARGEST_FIGURE = 999  # a larger number is a year, or a member's
_LONGEST_NAME = 5  # words
_LONGEST_MARK = 12
_TIME = re.compile(r"(?:[01]?\d|2[0-3]):[0-5]\d")
_DOUBTED_NUMBER = re.compile(r"\(?\d{1,3} ?[?!*)]+")

_remembered = lru_cache(maxsize=4096)  # a sheet repeats itself, and is read in several ways


class Holds(Enum):
    NOTHING = auto()
    NUMBERS = auto()
    PAIRS = auto()
    MULTIPLIERS = auto()
    DOUBLES = auto()  # words for them
    TICKS = auto()
    SEATS = auto()  # or sides
    SUITS = auto()
    CARDS = auto()  # a few
    PLAY = auto()
    HANDS = auto()
    MARKS = auto()  # signs that we do not know
    NAMES = auto()
    REMARKS = auto()  # dates and times too


OF_A_DEAL = frozenset((Holds.NUMBERS, Holds.PAIRS, Holds.SUITS, Holds.PLAY, Holds.HANDS))
WORDS = frozenset((Holds.NOTHING, Holds.NAMES, Holds.REMARKS))


def reads(read: Callable[..., object], *arguments: object) -> bool:
    try:
        read(*arguments)
    except InputError:
        return False
    return True


@_remembered
def word_of(cell: str) -> str:
    return as_word(cell[:200], "record")


@_remembered
def words_in(text: str) -> tuple[str, ...]:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200])  # as in `trumpSuit`
    return tuple(re.findall(r"[A-Z]+|\d+", plain(parted, "record")))


@_remembered
def phrases_in(text: str) -> frozenset[str]:
    """Its words, singly, in twos and all together, as the language files have them."""
    words = words_in(text)
    return frozenset((*words, *map("".join, pairwise(words)), "".join(words)))


def mentions(text: str, meaning: str) -> bool:
    return not phrases_in(text).isdisjoint(words_for(meaning))


def is_outcome(heading: str) -> bool:
    """Such a value follows from the deals, and cannot change one."""
    return any(mentions(heading, each) for each in ("winner", "score", "total", "standing"))


def keys_in(text: str) -> set[str]:
    """Those that any of its words names."""
    return {meanings("keys").get(word, word.lower()) for word in phrases_in(text)}


@_remembered
def number_in(cell: str) -> int | None:
    """It may have its unit, as in `45 pts`."""
    found = re.fullmatch(r"(.*\d) ?([^\W\d]+)\.?", cell[:40])
    has_unit = found and (found[2] in "pP" or "points" in keys_in(found[2]))
    digits = found[1] if found and has_unit else cell
    return read_number(digits, "points") if reads(read_number, digits, "points") else None


@_remembered
def pair_in(cell: str) -> Sides | None:
    """Both sides' figures, as in `44-16`, or one side's after its name."""
    if re.fullmatch(r"\d{1,9} ?[-–—/:] ?\d{1,9}", cell):  # noqa: RUF001
        return read_sides(cell, "points") if reads(read_sides, cell, "points") else None
    found = re.fullmatch(r"(\D+?)[ :+]+([0-9]{1,3})", cell[:40])
    if found and (side := meanings("sides").get(word_of(found[1]))):
        return Sides(0, 0)._replace(**{side: int(found[2])})
    return None


def multiplier_in(cell: str) -> int | None:
    found = re.fullmatch(r"[xX×*] ?(\d{1,7})|(\d{1,7}) ?[xX×]", cell)  # noqa: RUF001
    return int(found[1] or found[2]) if found else None


@_remembered
def tick_in(cell: str) -> bool | None:
    word = plain(cell[:40], "record").rstrip(".!")
    if cell in NOTHING or word in words_for("no"):
        return False
    return True if word in words_for("yes") else None


def doubles_in(text: str) -> int:
    """The highest double that it has a word for."""
    return max((int(meanings("doubles").get(word, 0)) for word in phrases_in(text)), default=0)


def of_doubles(text: str) -> bool:
    has_words = doubles_in(text) or mentions(text, "counts_double")
    return bool(has_words) or any(map(multiplier_in, text.split()))


def may_double(remark: str, rules: Rules) -> bool:
    """Where nobody can double, a word for a double means something else."""
    return of_doubles(remark) if rules.double_multipliers else mentions(remark, "counts_double")


def doubles_by_initials(cells: Iterable[str]) -> dict[str, int]:
    """If they are all initials of one language's words for doubles, and so mean one thing."""
    found, wanted = [], {cell: cell.upper().replace(".", "") for cell in cells}
    for table in tables().values():
        counts = {
            initials: int(count)
            for count, words in table["doubles"].items()
            for word in words.upper().split()
            for initials in (word[0], "".join(part[0] for part in word.split("-")))
        }
        if counts.keys() >= {*wanted.values()}:
            found.append({cell: counts[word] for cell, word in wanted.items()})
    return found[0] if found and found.count(found[0]) == len(found) else {}


def doubles_under(cells: Iterable[tuple[str, str]]) -> int:
    """From each heading and its cell: a sheet may have a column for each double, or each side."""
    counts = []
    for heading, cell in cells:
        count = 0 if cell in NOTHING else read_doubles(cell)
        counts.append(max(count, doubles_in(heading)) if count else 0)
    return max([sum(map(bool, counts)), *counts])


def is_sweep(cell: str) -> bool:
    """Whether it is a word for every trick, such as `capot`."""
    return meanings("keys").get(word_of(cell)) == "all_tricks"


@_remembered
def side_in(text: str) -> str | None:
    """The side that a text names first, or that of the seat that it names."""
    for one, other in pairwise([*words_in(text), ""]):
        if side := meanings("sides").get(one + other) or meanings("sides").get(one):
            return side
    seats = [meanings("seats").get(word) for word in words_in(text)]
    return next((Seat(seat).side for seat in seats if seat), None)


@_remembered
def is_seat(cell: str) -> bool:
    return any(reads(read_seat, cell, lang, "dealer") for lang in LANGUAGES)


def is_side(cell: str) -> bool:
    return word_of(cell) in meanings("sides")


@_remembered
def trump_and_double(cell: str) -> tuple[str, str]:
    """A cell such as `copes contro` or `hearts x2`, in its two parts. The second may be empty."""
    for gap in re.finditer(r"[\s,+(]+", cell[:60]):
        double = cell[gap.end() :].strip(" ()!")
        if multiplier_in(double) or word_of(double) in meanings("doubles"):
            return cell[: gap.start()], double
        if meanings("keys").get(word_of(double)) == "passed":  # which changes no score
            return cell[: gap.start()], ""
    return cell, ""


@_remembered
def is_trump(cell: str, rules: Rules) -> bool:
    trump, _ = trump_and_double(cell)
    return any(reads(read_trump, trump, Vocabulary.of(rules.pack, lang)) for lang in LANGUAGES)


def _is_cards(cell: str, rules: Rules) -> bool:
    vocabularies = (Vocabulary.of(rules.pack, lang, cell) for lang in LANGUAGES)
    return len(cell) <= MAX_TEXT and any(reads(read_cards, cell, it, "play") for it in vocabularies)


def has_hands(cell: str) -> bool:
    return is_whole_deal(cell) or bool(DOTTED_HAND.fullmatch(cell[:100]))


@_remembered
def kind_of(cell: str, rules: Rules) -> Holds:
    """`S`, `N` and `O` are seats here, though each may be a suit or a tick in its column."""
    number = number_in(cell)
    if cell in NOTHING or ERROR_CELL.fullmatch(cell):
        return Holds.NOTHING
    if number is not None or _DOUBTED_NUMBER.fullmatch(cell):
        return Holds.NUMBERS if abs(number or 0) <= _LARGEST_FIGURE else Holds.REMARKS
    if pair_in(cell):
        return Holds.REMARKS if _TIME.fullmatch(cell) else Holds.PAIRS
    if multiplier_in(cell):
        return Holds.MULTIPLIERS
    if word_of(cell) in meanings("doubles"):
        return Holds.DOUBLES
    if is_seat(cell) or is_side(cell):
        return Holds.SEATS
    if is_trump(cell, rules):
        return Holds.SUITS
    if tick_in(cell) is not None:
        return Holds.TICKS
    if has_hands(cell):
        return Holds.HANDS
    is_capitalised = cell.isalpha() and cell.istitle()  # "Ad" is a name, and no ace
    if not is_capitalised and _is_cards(cell, rules):
        return Holds.PLAY if len(cell) > SHORTEST_PLAY else Holds.CARDS
    if len(words_in(cell)) <= _LONGEST_NAME and cell[0].isalpha():
        return Holds.NAMES
    is_sign = len(cell) < 3 or not word_of(cell) or not re.search(r"[\d\s]", cell)
    return Holds.MARKS if is_sign and len(cell) <= _LONGEST_MARK else Holds.REMARKS


def kinds_of(cell: str) -> set[Holds]:
    """In a game of either pack."""
    return {kind_of(cell, VARIANTS[name]) for name in ("manille", "botifarra")}


def kind_of_all(cells: Sequence[str], rules: Rules) -> Holds:
    """That of most, since a slip must not hide what a column is. It settles no result."""
    filled = [cell for cell in dict.fromkeys(cells) if cell not in NOTHING][:50]
    kinds = Counter(kind_of(cell, rules) for cell in filled)
    del kinds[Holds.NOTHING]
    if kinds[Holds.SUITS] and all(is_trump(cell, rules) for cell in filled):
        return Holds.SUITS
    if kinds[Holds.TICKS] and all(tick_in(cell) is not None for cell in filled):
        return Holds.TICKS
    # Of equals, the one that comes first in `Holds` could bear on a result.
    return max(kinds, key=lambda kind: (kinds[kind], -kind.value), default=Holds.NOTHING)


def is_a_name(cell: str) -> bool:
    return not has_hands(cell) and kinds_of(cell) == {Holds.NAMES}
