"""The figures of a score sheet: each side's points, its score or its running total."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import factorial
from typing import NamedTuple

from ..game.cards import Sides
from ..game.rules import Rules
from ..messages import Message, worded
from ..notation.lexicon import as_word
from .columns import Column, number_in, pair_in, side_in

Two = tuple[int | None, int | None]  # for N/S and for E/W
BLANK: Two = (None, None)

_MOST_COLUMNS = 16  # of numbers, that are tried in pairs
_FEW_DEALS = 6
_SURE_OF_TOTALS = 100  # scores that rise as totals do are rarer than one in so many


class Figures(NamedTuple):
    """Two columns, or one that has both sides' figures or one side's."""

    ns: Column
    ew: Column
    winner: Column | None = None  # says whose figure it is, in a single column

    def in_row(self, cells: Sequence[str], sides: dict[str, str]) -> Two:
        """`sides` has the side of each name in the column of winners."""
        if self.ns is not self.ew:
            return number_in(cells[self.ns.place]), number_in(cells[self.ew.place])
        cell, side = cells[self.ns.place], self.ns.side
        if self.winner:
            side = sides.get(as_word(cells[self.winner.place][:200], "record"), "")
        elif self.ns.use.endswith("_ew"):
            side = "ew"
        if pair := pair_in(cell):
            is_turned = side == "ew" and (not self.winner or pair[0] > pair[1])
            return (pair[1], pair[0]) if is_turned else pair
        number = number_in(cell)
        if number is not None and number < 0 and self.ns.use != "points":
            number, side = -number, "ns" if side == "ew" else "ew"
        if side == "" and number:  # only a tie has no winner
            return number, number
        return (None, number) if side == "ew" else (number, None)

    @property
    def columns(self) -> list[Column]:
        return [self.ns] if self.ns is self.ew else [self.ns, self.ew]

    def is_headed(self, *senses: str) -> bool:
        return any(column.is_headed(*senses) for column in self.columns)


def gains(totals: Sequence[Two], start: Sides, target: int) -> Iterator[Sides]:
    """What each row adds. Totals begin again after a match, and a blank one is as it was."""
    before = start
    for ns, ew in totals:
        if max(before) >= target and (ns, ew) != before and max(ns or 0, ew or 0):
            before = Sides(0, 0)
        now = Sides(ns or before.ns, ew or before.ew)
        yield Sides(now.ns - before.ns, now.ew - before.ew)
        before = now


def _most(facts: Sequence[object], share: float = 0.7) -> bool:
    return bool(facts) and sum(map(bool, facts)) >= share * len(facts)


class FigureFinder:
    """`found` has the `points`, the `score` and the `total`, as far as the sheet has them."""

    def __init__(
        self, columns: Sequence[Column], rows: Sequence[Sequence[str]], rules: Rules, start: Sides
    ) -> None:
        self._columns, self._rows, self._rules, self._start = columns, rows, rules, start
        self._half = rules.total_points // 2
        self._may_double = rules.no_trump or rules.double_multipliers or rules.all_tricks_double
        self.found: dict[str, Figures] = {}
        self.sides: dict[str, str] = {}
        self.doubts: list[Message] = []
        self._take_given()
        for figures in self._candidates():
            is_free = all(each.use in ("", "points") for each in figures.columns)
            if is_free and not self._is_taken(figures) and (kind := self._kind_of(figures)):
                self._take(kind, figures)

    def by_row(self) -> Iterator[tuple[Two, Two]]:
        """Each row's points and score. Where there are only totals, the score is their gain."""
        blank = [BLANK] * len(self._rows)
        points, scores, totals = (
            self._values(self.found[kind]) if kind in self.found else blank
            for kind in ("points", "score", "total")
        )
        if "score" not in self.found:
            added = zip(gains(totals, self._start, self._rules.target), totals, strict=True)
            scores = [BLANK if total == BLANK else gain for gain, total in added]
        return zip(points, scores, strict=True)

    def side_called(self, winner: str) -> str | None:
        return self.sides.get(as_word(winner[:200], "record"))

    def _column(self, use: str) -> Column | None:
        return next((each for each in self._columns if each.use == use), None)

    def _is_taken(self, figures: Figures) -> bool:
        return any({*figures.columns} & {*each.columns} for each in self.found.values())

    def _take_given(self) -> None:
        winner = self._winners()
        for kind in ("points", "score", "total"):
            ns, ew = self._column(f"{kind}_ns") or self._column(kind), self._column(f"{kind}_ew")
            if (one := ns or ew) and (one.is_given or (ew and ew.is_given)):
                self.found[kind] = Figures(one, ew or one, None if ns and ew else winner)

    def _winners(self) -> Column | None:
        """The column that says who won, if the figure beside it is the winner's."""
        winner, points = self._column("winner"), self._column("points")
        are_high = points and _most([(each or 0) >= self._half for each in points.numbers], 1)
        if winner is None and are_high:
            named = (each for each in self._columns if not each.use and each.mostly(side_in))
            winner = next(named, None)
        if winner is None or (points and points.side):
            return None
        winner.use = "winner"
        names = [as_word(each[:200], "record") for each in winner.filled]
        self.sides = {
            name: side
            for name, each in zip(names, winner.filled, strict=True)
            if (side := side_in(each))
        }
        if not self.sides:  # of two teams, the first to win stands for N/S
            self.sides = dict(zip(dict.fromkeys(names), ("ns", "ew"), strict=False))
        return winner

    def _candidates(self) -> list[Figures]:
        """The likeliest first: pairs that add up, then other pairs, then single columns."""
        free = [each for each in self._columns if each.use in ("", "points") and not each.is_given]
        numeric = [each for each in free if each.is_numeric or (each.side and not each.filled)]
        pairs = [
            Figures(other, one) if one.side == "ew" or other.side == "ns" else Figures(one, other)
            for one, other in combinations(numeric[:_MOST_COLUMNS], 2)
            if not one.side or one.side != other.side
        ]
        pairs.sort(
            key=lambda pair: (
                not (pair.ns.side and pair.ew.side),
                abs(pair.ns.place - pair.ew.place),
            )
        )
        winner = self._column("winner") if self.sides else None
        cells = [Figures(each, each, winner) for each in free if each.mostly(pair_in)]
        named = [each for each in free if each.use == "points" and not each.mostly(pair_in)]
        singles = [Figures(each, each, winner) for each in numeric if each not in named]
        adding = [each for each in cells + pairs if self._adds_up(each)]
        return [
            *adding,
            *(Figures(each, each, winner) for each in named),
            *cells,
            *pairs,
            *self._shutouts(free),
            *singles,
        ]

    def _shutouts(self, free: Sequence[Column]) -> Iterator[Figures]:
        """One side has won a whole match, and the other's column is blank."""
        for one, other in pairwise(free):
            numbers = [each for each in one.numbers + other.numbers if each]
            is_match = sum(numbers[:-1]) < self._rules.target <= sum(numbers)
            if is_match and other.place == one.place + 1 and not (one.filled and other.filled):
                yield Figures(one, other)

    def _values(self, figures: Figures) -> list[Two]:
        return [figures.in_row(cells, self.sides) for cells in self._rows]

    def _adds_up(self, figures: Figures) -> bool:
        """Both sides' points, or the winner's alone in its own column."""
        values, total = [each for each in self._values(figures) if any(each)], 2 * self._half
        both = [ns + ew == total for ns, ew in values if ns is not None and ew is not None]
        is_said = figures.ns.side and figures.ew.side and figures.is_headed("points")
        if is_said and len(both) == len(values) > 0:
            return any(both) or all(map(all, values))
        if 2 * len(both) >= len(values) and any(both):
            return _most(both, 0.5)
        highest = [max(ns or 0, ew or 0) for ns, ew in values if not (ns and ew)]
        is_winners = len(highest) == len(values) and _most(
            [self._half <= each <= total for each in highest], 1
        )
        has_both = any(ns for ns, _ in values) and any(ew for _, ew in values)
        return is_winners and has_both and not figures.is_headed("score", "total", "standing")

    def _kind_of(self, figures: Figures) -> str | None:
        values = [each for each in self._values(figures) if any(each)]
        if "points" in self.found:
            return self._kind_beside_points(figures)
        is_single = figures.ns is figures.ew and not figures.ns.mostly(pair_in)
        if not is_single:
            return "points" if self._adds_up(figures) else self._score_or_total(figures, values)
        numbers = [number for number in figures.ns.numbers if number is not None]
        if figures.winner and _most([each < self._half for each in numbers], 0.5):
            return None if self.found else "score"
        if figures.ns.use == "points":
            return "points"
        if self.found or figures.is_headed("total", "standing"):
            return None
        if numbers and min(numbers) < 0:
            return "score"
        is_points = (
            _most([each <= 2 * self._half for each in numbers]) and max(numbers) > self._half
        )
        is_alone = sum(not each.use and each.is_numeric for each in self._columns) == 1
        return "points" if figures.is_headed("points") or (is_points and is_alone) else None

    def _score_or_total(self, figures: Figures, values: list[Two]) -> str | None:
        added = [*gains(values, self._start, self._rules.target)]
        is_score = _most([not all(each) for each in values]) and "score" not in self.found
        share = 1.0 if is_score or len(values) < 8 else 0.8  # a slip in a long sheet is forgiven
        is_total = _most([min(each) == 0 for each in added], share) and "total" not in self.found
        if not (is_total and is_score):
            return "total" if is_total else "score" if is_score else None
        if figures.is_headed("total", "standing", "score"):
            return "total" if figures.is_headed("total", "standing") else "score"
        orders = factorial(min(sum(bool(ns) for ns, _ in values), 9))
        orders *= factorial(min(sum(bool(ew) for _, ew in values), 9))
        highest = max(each or 0 for pair in values for each in pair)
        if orders >= _SURE_OF_TOTALS or (highest > self._half + 5 and not self._may_double):
            return "total"
        self.doubts += [worded("may_be_totals")] * (orders > 1)
        return "score"

    def _kind_beside_points(self, figures: Figures) -> str | None:
        """Further figures are used only if they mostly agree with the points."""
        leads = [
            self._half - ew if ns is None and ew is not None else (ns or self._half) - self._half
            for ns, ew in self._values(self.found["points"])
        ]
        values = self._values(figures)
        readings = {
            "score": [(ns or 0) - (ew or 0) for ns, ew in values],
            "total": [ns - ew for ns, ew in gains(values, self._start, self._rules.target)],
        }
        for kind, margins in readings.items():
            agree = [
                margin * lead > 0 and margin % lead == 0
                for margin, lead in zip(margins, leads, strict=True)
                if lead
            ]
            if kind not in self.found and len(agree) > 1 and _most(agree, 0.6):
                return kind
        return None

    def _take(self, kind: str, figures: Figures) -> None:
        values = [each for each in self._values(figures) if any(each)]
        is_few = len(values) < _FEW_DEALS and not any(all(each) for each in values)
        fit_both = all(self._half <= max(ns or 0, ew or 0) <= 2 * self._half for ns, ew in values)
        is_told = self.found or figures.winner or figures.is_headed("points", "score")
        if is_few and fit_both and self._may_double and not is_told:
            self.doubts.append(worded("points_or_scores", given=figures.ns.heading, use=kind))
        self.found[kind] = figures
        figures.ew.use = f"{kind}_ew"
        figures.ns.use = kind if kind == "points" or figures.ns is figures.ew else f"{kind}_ns"
