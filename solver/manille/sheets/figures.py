"""The figures of a score sheet: each side's points, its score, or its running total."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from ..files.cells import Holds, is_sweep, number_in, pair_in
from ..files.columns import Column
from ..game.rules import Chooser, Rules

Two = tuple[int | None, int | None]  # for N/S and for E/W
BLANK: Two = (None, None)
KINDS = ("points", "score", "total", "left")  # the last is counted down from the target

_MOST_COLUMNS = 8  # that are tried as figures, the likeliest first
_MOST_FOR_ANY_SINGLE = 3  # among more columns than this, a single figure needs a telling heading


class Figures(NamedTuple):
    """Two columns, or one that has both sides' figures or a single one.

    `whose` is the side of a single figure: `ns`, `ew`, `taker`, or empty if another column may say.
    """

    kind: str
    first: Column  # of two, that of N/S
    second: Column | None = None
    whose: str = ""

    @property
    def columns(self) -> list[Column]:
        return [self.first, self.second] if self.second else [self.first]

    @property
    def uses(self) -> dict[int, str]:
        if self.second:
            first = "points" if self.kind == "points" else f"{self.kind}_ns"
            return {self.first.place: first, self.second.place: f"{self.kind}_ew"}
        return {self.first.place: f"{self.kind}_{self.whose}".rstrip("_")}

    @property
    def is_single(self) -> bool:
        return not self.second and self.first.holds is not Holds.PAIRS

    @property
    def asks_whose(self) -> bool:
        return not self.second and self.whose in ("", "taker")

    @property
    def is_evident(self) -> bool:
        """Whether its headings or its place show it to be one, so that it is no stray column."""
        is_named = all(column.given or column.is_headed_as_figures for column in self.columns)
        if self.second and not is_named:
            return (
                abs(self.first.place - self.second.place) == 1
                and self.first.side == self.second.side
            )
        return is_named or self.first.holds is Holds.PAIRS

    def number(self, cell: str) -> int | None:
        is_all = self.kind == "points" and is_sweep(cell)
        return self.first.rules.total_points if is_all else number_in(cell)

    def in_row(self, cells: Sequence[str], side: str = "ns") -> Two:
        """`side` is the one that a single figure, or the first of a pair, belongs to."""
        cell = cells[self.first.place]
        if self.second:
            one, other = self.number(cell), self.number(cells[self.second.place])
            if self.kind == "score" and one and other and one == -other:
                return max(one, 0), max(other, 0)
            return one, other
        one, other = pair_in(cell) or (self.number(cell), None)
        if self.kind == "score" and one and one < 0:
            return (-one, None) if side == "ew" else (None, -one)
        return (other, one) if side == "ew" else (one, other)

    def is_headed(self, *meanings: str) -> bool:
        return any(column.is_headed(*meanings) for column in self.columns)


class Candidate(NamedTuple):
    figures: Figures
    misfits: int  # rows that these figures cannot be right in, whatever the other columns say
    strain: int  # 1 if its heading speaks for another kind
    rows: int  # in which it has anything
    is_turned: bool  # the right column would be N/S, though no heading says so


def candidates(columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> list[Candidate]:
    """Those that fit at least half of the rows. The rest cannot even explain a slip."""
    columns = [each for each in columns if _is_named(each) or not each.is_headed("aside")]
    likeliest = sorted(columns, key=lambda each: (not each.given, not each.is_headed_as_figures))
    chosen = sorted(likeliest[:_MOST_COLUMNS], key=lambda column: column.place)
    pairs = [*_judged(_pairs(chosen), rows)]
    paired = {column for each in pairs for column in _bound_in(each)}
    alone = (
        (figures, False)
        for column in chosen
        if column.given or column not in paired
        if _is_named(column) or len(columns) <= _MOST_FOR_ANY_SINGLE
        for figures in _singles(column)
    )
    return [*pairs, *_judged(alone, rows)]


def _is_named(column: Column) -> bool:
    return bool(column.given or column.is_headed_as_figures or column.holds is Holds.PAIRS)


def _bound_in(pair: Candidate) -> list[Column]:
    """Those of its columns that surely belong to a pair, and are not tried alone."""
    columns = pair.figures.columns
    is_whole = all(column.filled for column in columns) and not pair.misfits
    is_sure = is_whole and pair.figures.kind in ("points", "score")
    return [column for column in columns if column.side or (is_sure and column.key != "points")]


def _pairs(columns: Sequence[Column]) -> Iterator[tuple[Figures, bool]]:
    for left, right in combinations([each for each in columns if each.holds is not Holds.PAIRS], 2):
        sides = [_side_of(left), _side_of(right)]
        if (sides[0] and sides[0] == sides[1]) or not (left.filled or right.filled):
            continue
        if bool(left.side) != bool(right.side) and right.place > left.place + 1 and not left.given:
            continue
        for kind in KINDS:
            if sides[0] != "ew" and sides[1] != "ns":
                yield Figures(kind, left, right), False
            if sides[0] != "ns" and sides[1] != "ew":
                yield Figures(kind, right, left), not any(sides)


def _side_of(column: Column) -> str | None:
    if column.given:
        return "ew" if column.given.endswith("_ew") else "ns"
    return column.side


def _singles(column: Column) -> Iterator[Figures]:
    if column.given:
        kind, _, whose = column.given.partition("_")
        yield Figures(kind, column, whose=whose)
        return
    if not column.filled:
        return
    sides = ["taker"] if column.is_headed("taker") else [column.side or ""]
    is_pairs = column.holds is Holds.PAIRS
    if sides == [""] and not is_pairs and not column.is_headed("winner"):
        sides = ["", "ns"] if column.key == "points" else ["", "ns", "ew"]
    for whose in sides:
        yield Figures("points", column, whose=whose)
    for kind in KINDS[1:] if is_pairs or not sides[0] else KINDS[1:2]:
        yield Figures(kind, column, whose=sides[0])


def _judged(
    options: Iterator[tuple[Figures, bool]], rows: Sequence[Sequence[str]]
) -> Iterator[Candidate]:
    for figures, is_turned in options:
        uses, rules = figures.uses, figures.first.rules
        given = [(each.given, uses[each.place]) for each in figures.columns if each.given]
        if any(_plainly(said) != _plainly(use) for said, use in given):
            continue
        values = [two for two in map(figures.in_row, rows) if any(two)]
        misfits = _misfits(figures, values, rules)
        if given or (2 * misfits <= len(values) and _is_plausible(figures, values, rules)):
            filled = sum(any(row[each.place] for each in figures.columns) for row in rows)
            strain = 0 if given else _strain(figures, values)
            yield Candidate(figures, misfits, strain, len(rows) if given else filled, is_turned)


def _plainly(use: str) -> str:
    return use.removesuffix("_ns")


def _misfits(figures: Figures, values: Sequence[Two], rules: Rules) -> int:
    total = rules.total_points
    both = [(ns, ew) for ns, ew in values if ns and ew]
    if figures.kind == "points":
        wrong = sum(ns + ew != total for ns, ew in both)
        return wrong + sum(
            not 0 <= (ns or ew or 0) <= total for ns, ew in values if not (ns and ew)
        )
    if figures.kind == "score":
        turned_card = rules.card_points[0] if rules.chooser is Chooser.TURNED else 0
        return sum(min(two) > turned_card for two in both)
    if figures.is_single or rules.chooser is Chooser.TURNED:
        return 0
    sign = -1 if figures.kind == "left" else 1
    start = rules.target if figures.kind == "left" else 0
    return min(_jumps(values, sign, start), _jumps(values[::-1], sign, start))


def _jumps(totals: Sequence[Two], sign: int, start: int) -> int:
    """Rows in which both totals move on, or one moves back and no match can have begun."""
    found = 0
    for before, now in pairwise(totals):
        moves = [sign * (new - old) for old, new in zip(before, now, strict=True) if old and new]
        may_begin = None in now or start in now
        found += (len(moves) == 2 and min(moves) > 0) or (min(moves or [0]) < 0 and not may_begin)
    return found


def _is_plausible(figures: Figures, values: Sequence[Two], rules: Rules) -> bool:
    """Whether anyone keeps a sheet so."""
    half = rules.total_points // 2
    highest = [max(ns or 0, ew or 0) for ns, ew in values]
    is_headed_total = figures.is_headed("total", "standing")
    if figures.kind == "left":
        return bool(highest) and 2 * max(highest[0], highest[-1]) > rules.target
    if figures.kind == "score":
        return not is_headed_total
    if figures.kind == "total":
        return is_headed_total or not figures.is_single
    if figures.is_single or any(ns and ew for ns, ew in values):
        return not (is_headed_total and figures.is_single)
    # Each row has the points of one side: always the same, the winner's, or the taker's in turn.
    sides = [bool(ns) for ns, _ in values]
    is_in_turn = all(one != other for one, other in pairwise(sides)) and max(highest or [0]) > half
    is_winners = sum(each < half for each in highest) <= len(highest) // 8
    return len({*sides}) == 1 or is_winners or is_in_turn


def _strain(figures: Figures, values: Sequence[Two]) -> int:
    """Figures that always add up to the points are those.

    In a club's own words, a score is `points` too. So that heading tells only above half.
    """
    half = figures.first.rules.total_points // 2
    totals = {(ns or 0) + (ew or 0) for ns, ew in values}
    if figures.kind != "points" and totals == {2 * half} and len(values) > 2:
        return 1
    is_high = any(max(ns or 0, ew or 0) > half for ns, ew in values)
    if any(column.names_key("points") for column in figures.columns) and is_high:
        return int(figures.kind == "score" or (figures.kind != "points" and figures.is_single))
    is_running = figures.is_headed("total", "standing")
    return int(figures.is_headed("score") and not is_running and figures.kind != "score")
