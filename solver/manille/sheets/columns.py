"""What each column of a score sheet is, told by its values as well as by its heading."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from ..errors import InputError
from ..files.headers import SHORTEST_PLAY
from ..files.table_records import ERROR_CELL
from ..game.cards import Seat, Sides
from ..game.rules import Rules
from ..notation.hands import read_cards
from ..notation.lexicon import MAX_TEXT, as_word, meanings, plain, words_for
from ..notation.options import SEAT_KEYS, read_doubles, read_number, read_sides
from ..notation.words import LANGUAGES, Vocabulary, read_seat, read_trump

NOTHING = ("", "-", "--", "–", "—", "/")  # noqa: RUF001


def _reads(read: Callable[..., object], *arguments: object) -> bool:
    try:
        read(*arguments)
    except InputError:
        return False
    return True


def number_in(cell: str) -> int | None:
    return read_number(cell, "points") if cell and _reads(read_number, cell, "points") else None


def pair_in(cell: str) -> Sides | None:
    is_pair = re.fullmatch(r"\d+ ?[-–—/:] ?\d+", cell[:40])  # noqa: RUF001
    return read_sides(cell, "points") if is_pair and _reads(read_sides, cell, "points") else None


def multiplier_in(cell: str) -> int | None:
    found = re.fullmatch(r"[xX×*] ?(\d{1,7})|(\d{1,7}) ?[xX×]", cell)  # noqa: RUF001
    return int(found[1] or found[2]) if found else None


def side_in(text: str) -> str | None:
    """The side that a text names first."""
    words = re.findall(r"[A-Z]+", plain(text[:200], "record"))
    for one, other in pairwise([*words, ""]):
        if side := meanings("sides").get(one + other) or meanings("sides").get(one):
            return side
    return None


def is_seat(cell: str) -> bool:
    return any(_reads(read_seat, cell, lang, "dealer") for lang in LANGUAGES)


def is_trump(cell: str, rules: Rules) -> bool:
    return any(_reads(read_trump, cell, Vocabulary.of(rules.pack, lang)) for lang in LANGUAGES)


def is_play(cell: str, rules: Rules) -> bool:
    vocabularies = (Vocabulary.of(rules.pack, lang, cell) for lang in LANGUAGES)
    is_long = SHORTEST_PLAY < len(cell) <= MAX_TEXT
    return is_long and any(_reads(read_cards, cell, each, "play") for each in vocabularies)


def has_cards(cell: str) -> bool:
    """Which a name or a number has not."""
    return cell.count(".") >= 3 or len(cell) > 40 or bool(re.search(r"\d", cell) and len(cell) > 9)


@dataclass(eq=False)
class Column:
    heading: str
    place: int
    cells: Sequence[str]  # of the rows that look like deals
    use: str  # empty while it has none
    is_given: bool  # by the person, and so not to be changed

    @cached_property
    def filled(self) -> list[str]:
        return [
            each for each in self.cells if each not in NOTHING and not ERROR_CELL.fullmatch(each)
        ]

    @cached_property
    def numbers(self) -> list[int | None]:
        return [*map(number_in, self.cells)]

    @cached_property
    def side(self) -> str | None:
        return side_in(self.heading)

    def of_rows(self, rows: Sequence[Sequence[str]]) -> "Column":
        return replace(self, cells=[cells[self.place] for cells in rows])

    def mostly(self, fits: Callable[[str], object]) -> bool:
        """A slip or a remark must not hide what a column is."""
        some = self.filled[:200]
        return 2 * sum(bool(fits(cell)) for cell in some) > len(some)

    def is_headed(self, *senses: str) -> bool:
        words = {*re.findall(r"[A-Z]+", plain(self.heading[:200], "record"))}
        keys = {meanings("keys").get(word, word.lower()) for word in words}
        return any(
            each in keys if each in ("points", "doubles") else words & words_for(each)
            for each in senses
        )

    @cached_property
    def is_numeric(self) -> bool:
        return self.mostly(lambda cell: number_in(cell) is not None)

    @property
    def counts_up(self) -> bool:
        """As the deals of an evening are numbered."""
        numbers = [each for each in self.numbers if each is not None]
        steps = [
            after in (before + 1, 1) and after != before for before, after in pairwise(numbers)
        ]
        if not self.is_numeric or self.side:
            return False
        if self.is_headed("board") and not self.is_headed("match") and numbers == sorted(numbers):
            return True
        if 2 * sum(steps) < len(steps):
            return False
        return len(steps) > 2 or (numbers[0] == 1 and (self.place == 0 or bool(steps)))


def tell_columns(columns: Sequence[Column], rules: Rules) -> dict[str, Seat]:
    """Settle all but the figures. It gives the seat of each player who is named under one."""
    players: dict[str, Seat] = {}
    for column in columns:
        if column.is_given or column.mostly(has_cards):
            continue
        if column.use in SEAT_KEYS and column.filled:
            seat = list(Seat)[SEAT_KEYS.index(column.use)]
            players |= {as_word(name[:200], "record"): seat for name in column.filled}
        if column.use in ("deal", *SEAT_KEYS):
            column.use = ""
    tests: dict[str, Callable[[Column], object]] = {
        "id": lambda column: column.counts_up,
        "match": lambda column: column.is_headed("match") and column.side is None,
        "multiplier": lambda column: column.is_headed("multiplier") or column.mostly(multiplier_in),
        "trump": lambda column: (
            column.mostly(lambda cell: is_trump(cell, rules)) and not column.mostly(is_seat)
        ),
        "play": lambda column: column.mostly(lambda cell: is_play(cell, rules)),
        "winner": lambda column: column.is_headed("winner") and not column.is_numeric,
        "doubles": lambda column: (
            column.mostly(lambda cell: as_word(cell[:40], "doubles") in meanings("doubles"))
            or (
                column.is_headed("doubles")
                and column.mostly(lambda cell: _reads(read_doubles, cell))
            )
        ),
    }
    for use, fits in tests.items():
        if use not in {column.use for column in columns}:
            free = (column for column in columns if not column.use and column.filled)
            if found := next(filter(fits, free), None):
                found.use = use
    return players


def is_yes_or_no(column: Column) -> bool:
    words = words_for("yes") | words_for("no")
    return column.mostly(lambda cell: cell.isalpha() and plain(cell[:40], "record") in words)


def cell_under(columns: Sequence[Column], use: str, cells: Sequence[str]) -> str:
    """The row's cell in the first column of that use; empty if there is none."""
    return next((cells[column.place] for column in columns if column.use == use), "")
