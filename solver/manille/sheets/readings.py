"""All the ways in which a score sheet could be meant."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, combinations, groupby, islice, pairwise, product
from math import prod

from ..files.cells import Holds, is_side, number_in, pair_in
from ..files.columns import Column
from ..game.cards import Seat
from .figures import KINDS, Candidate, Figures, candidates
from .sheet_table import Kind, SheetRow, SheetTable

_STAKES = ("no_trump", "tie", "all_tricks")
_MOST_COMBINATIONS = 40_000  # of columns as figures; of any more, the person is asked
_MOST_OPEN_COLUMNS = 3  # whose uses are tried together; of any more, the person is asked


@dataclass(frozen=True)
class Reading:
    figures: tuple[Figures, ...]
    uses: tuple[str, ...]  # of each column; empty for none
    unsure: frozenset[int] = frozenset()  # places of columns whose use only the person can tell
    rows: Mapping[int, Kind] = field(default_factory=dict)  # where not as they seem
    dealer: Seat | None = None  # of the first deal, where the sheet leaves that open
    is_upward: bool = False  # the newest deal stands at the top
    covers: tuple[str, ...] = _STAKES  # what a multiplier has in it, beside the doubles
    misfits: int = 0
    strain: int = 0  # how far it goes against what the headings say

    def without(self, columns: Sequence[Column], use: str = "") -> "Reading":
        """With no use, or another, for these. One that is left of a pair has its side's figure."""
        uses = dict.fromkeys((column.place for column in columns), use)
        unsure, figures = self.unsure | {*uses}, []
        for each in self.figures:
            kept = [column for column in each.columns if column not in columns]
            if len(kept) == 1 < len(each.columns):
                each = Figures(each.kind, kept[0], whose="ns" if kept[0] is each.first else "ew")
                uses |= each.uses
            figures += [each] if kept else []
        changed = tuple(uses.get(place, old) for place, old in enumerate(self.uses))
        is_upward = self.is_upward and ("id" in changed or "id" not in self.uses)
        return replace(self, figures=(*figures,), uses=changed, unsure=unsure, is_upward=is_upward)


def rounds_of_readings(table: SheetTable, is_dealer_open: bool) -> Iterator[Iterator[Reading]]:
    """First those that explain every column of figures, then all but one, and so on."""
    rows = [row.cells for row in table.deals]
    columns = _distinct(table.figure_columns)
    empty = [each for each in table.columns if not (each.filled or each.uses)]
    partners = [each for each in empty if _may_be_a_partner(each, columns)]
    sums = _Arithmetic(columns, rows)
    options = []
    for combination in _combinations(candidates([*columns, *partners], rows), table):
        figures = [each.figures for each in combination]
        used = {column for each in figures for column in each.columns}
        loose = [each for each in columns if each not in used and not sums.explains(each, figures)]
        if not any(column.given for column in loose):
            options.append((loose, combination))
    options.sort(key=lambda option: (len(option[0]), *_cost(option[1])))
    for _, its in groupby(options, key=lambda option: len(option[0])):
        yield (
            varied
            for loose, combination in its
            for reading in _completed(table, combination, loose)
            for varied in _varied(table, reading, is_dealer_open)
        )


def _cost(combination: Sequence[Candidate]) -> tuple[int, int, int]:
    misfits = sum(each.misfits for each in combination)
    return misfits, sum(each.strain for each in combination), -len(combination)


def _distinct(columns: Sequence[Column]) -> list[Column]:
    """Each player may have a column, of which partners' are the same."""
    firsts = {(*column.cells,): column for column in reversed(columns)}
    is_doubled = len(columns) == 4 == 2 * len(firsts) and not any(each.side for each in columns[2:])
    if is_doubled or all(each.key for each in columns):
        return [each for each in columns if each.given or firsts[(*each.cells,)] is each]
    return [*columns]


def _may_be_a_partner(empty: Column, columns: Sequence[Column]) -> bool:
    """A side that never scored has an empty column."""
    if empty.side:
        return True
    is_unnamed = empty.heading.startswith("column ") or empty.is_headed("aside")
    beside = [each for each in columns if abs(each.place - empty.place) == 1]
    return not is_unnamed and any(each.key != "points" for each in beside)


class _Arithmetic:
    """Columns that only restate others: a sum, a difference, a running sum, or a count of rows."""

    def __init__(self, columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> None:
        self._numbers = {
            column: [number_in(cells[column.place]) or 0 for cells in rows] for column in columns
        }
        self._known: dict[tuple[Column, ...], bool] = {}

    def explains(self, column: Column, figures: Sequence[Figures]) -> bool:
        """Two sides' running sums of their scores are totals, which a reading must check."""
        if column.given or column.holds is Holds.PAIRS:
            return not column.given and _is_a_date(column)
        is_constant = len(column.distinct) == 1 and column.is_headed("aside", "match")
        if is_constant or not any(column.numbers) or column.counts_deals:
            return True
        used = [its for each in figures for its in each.columns if its in self._numbers]
        summed = [each.columns for each in figures if each.kind == "points" or each.is_single]
        singles = [(each,) for each in used if any(each in columns for columns in summed)]
        return any(self._follows(column, *each) for each in (*singles, *combinations(used, 2)))

    def _follows(self, column: Column, *sources: Column) -> bool:
        if (key := (column, *sources)) not in self._known:
            own, *others = (self._numbers[each] for each in key)
            if len(others) == 1:
                results = [[*accumulate(others[0])]] if len(own) > 1 else []
            else:
                steps = [*zip(*others, strict=True)]
                results = [[one + other for one, other in steps]]
                results += [
                    [sign(one - other) for one, other in steps] for sign in (abs, int, int.__neg__)
                ]
            self._known[key] = own in results
        return self._known[key]


def _is_a_date(column: Column) -> bool:
    pairs = [*filter(None, map(pair_in, column.filled))]
    is_steady = column.is_headed("aside") or len({*pairs}) == 1 < len(pairs)
    return is_steady and all(0 < min(pair) <= 12 and max(pair) <= 31 for pair in pairs)


def _combinations(found: Sequence[Candidate], table: SheetTable) -> Iterator[tuple[Candidate, ...]]:
    """At most one for the points, one for the score and one for the totals.

    One of them must speak of half the rows that have figures.
    """
    groups = [
        [None, *(each for each in found if each.figures.kind in kinds)]
        for kinds in (KINDS[:1], KINDS[1:2], KINDS[2:])
    ]
    places, has_play = [each.place for each in table.figure_columns], table.column("play")
    filled = sum(any(row.cells[at] for at in places) for row in table.deals)
    for options in product(*groups) if prod(map(len, groups)) <= _MOST_COMBINATIONS else ():
        chosen = tuple(filter(None, options))
        if not has_play and table.deals and all(2 * each.rows < filled for each in chosen):
            continue
        columns = [column for each in chosen for column in each.figures.columns]
        is_sided = any(column.side or column.given for column in columns)
        if len({*columns}) < len(columns) or (
            any(each.is_turned for each in chosen) and not is_sided
        ):
            continue
        yield chosen


def _completed(
    table: SheetTable, combination: Sequence[Candidate], loose: Sequence[Column]
) -> Iterator[Reading]:
    """With each use that the other columns could have. `loose` are figures that it leaves out."""
    figures = tuple(each.figures for each in combination)
    options = [
        [use] if (use := _use_among(figures, each)) else [*each.uses] for each in table.columns
    ]
    taken = {uses[0] for uses in options if uses}
    unsure, open_columns = set(), 0
    for column, uses in zip(table.columns, options, strict=True):
        if (
            uses == ["turned"]
            and not column.given
            and {each.kind for each in figures} <= {"score", "total"}
        ):
            uses += ["turned_in_score"] * any(each.kind == "score" for each in figures)
        if uses:
            continue
        if column in loose and "id" not in taken and column.place == 0 and column.rises_slowly:
            uses.append("id")
            continue
        if column.filled and (column in loose or not column.has_figures):
            uses += _open_uses(column, taken, figures)
            open_columns += len(uses) > 1
        if len(uses) > 1 and open_columns > _MOST_OPEN_COLUMNS:
            uses[:] = [""]
            unsure.add(column.place)
        elif uses != ["match", ""] and (column in loose or _could_matter(column, figures)):
            unsure.add(column.place)
    misfits, strain, _ = _cost(combination)
    for chosen in product(*(uses or [""] for uses in options)):
        exclusive = [use for use in chosen if use not in ("", "none", "doubles", "doubler")]
        if len({*exclusive}) == len(exclusive) and _knows_whose(figures, chosen):
            yield Reading(figures, chosen, frozenset(unsure), misfits=misfits, strain=strain)


def _use_among(figures: Sequence[Figures], column: Column) -> str | None:
    return next((each.uses[column.place] for each in figures if column in each.columns), None)


def _open_uses(column: Column, taken: set[str], figures: Sequence[Figures]) -> list[str]:
    asks_whose = bool(figures) and all(each.asks_whose for each in figures)
    # The rows tell the ties, and a play would have been evident.
    ruled_out = {*taken, "after_tie", "play", *(() if asks_whose else ("side", "winner"))}
    uses = [use for use in column.may_be() if use not in ruled_out or use == "doubles"]
    names_the_taker = column.is_headed("taker") and any(each.whose == "taker" for each in figures)
    return ["side"] if names_the_taker and "side" in uses else [*uses, ""]


def _could_matter(column: Column, figures: Sequence[Figures]) -> bool:
    """Whatever marks stand for is in a written score already, but not in the points."""
    is_other_side = is_side(column.heading) and all(each.is_single for each in figures)
    return column.is_marked and not is_other_side and all(each.kind == "points" for each in figures)


def _knows_whose(figures: Sequence[Figures], uses: Sequence[str]) -> bool:
    """A single figure is that of N/S only where it is plain that nobody else's is meant."""
    is_said = "winner" in uses or "side" in uses
    has_points = any(each.kind == "points" for each in figures) or "play" in uses
    for each in figures:
        column = each.first
        if not each.is_single or column.given:
            continue
        if each.kind == "points" and not each.whose and not is_said:
            return False
        if each.kind == "points" and each.whose == "ew" and is_said and not column.side:
            return False
        is_told = column.is_signed or has_points or (is_said and not each.whose)
        if each.kind != "points" and not is_told:
            return False
    return True


def _varied(table: SheetTable, reading: Reading, is_dealer_open: bool) -> Iterator[Reading]:
    """With each first dealer, order of the rows, doubtful row and sense of a multiplier."""
    dealers: Sequence[Seat | None] = [None]
    if is_dealer_open and _needs_the_dealer(table, reading):
        dealers = [Seat.WEST, Seat.NORTH]
    rules = table.rules
    stakes = [
        *zip(
            _STAKES, (rules.no_trump, rules.tie_doubles_next, rules.all_tricks_double), strict=True
        )
    ]
    apply = [name for name, applies in stakes if applies and "multiplier" in reading.uses]
    covers = [each for size in range(len(apply), -1, -1) for each in combinations(apply, size)]
    for cover, dealer, is_upward, rows in product(
        covers, dealers, _orders(table, reading), _doubtful_rows(table)
    ):
        strain = reading.strain + len(apply) - len(cover) + (is_upward and "id" not in reading.uses)
        yield replace(
            reading, covers=cover, dealer=dealer, is_upward=is_upward, rows=rows, strain=strain
        )


def _needs_the_dealer(table: SheetTable, reading: Reading) -> bool:
    """The turned card is the dealer's, and the taker's side follows from the dealer's."""
    uses = zip(table.columns, reading.uses, strict=True)
    kinds = {column.holds for column, use in uses if use in ("dealer", "leader")}
    has_taker = (
        any(each.whose == "taker" for each in reading.figures) and "side" not in reading.uses
    )
    return Holds.SEATS not in kinds and (has_taker or bool(kinds and "turned" in reading.uses))


def _orders(table: SheetTable, reading: Reading) -> list[bool]:
    if "id" in reading.uses:
        numbers = table.columns[reading.uses.index("id")].numbers
        steps = [after - before for before, after in pairwise(numbers)]
        return [steps.count(-1) > steps.count(1)]
    totals = [column for each in reading.figures if each.kind == "total" for column in each.columns]
    is_full = all(column.is_full and len(column.cells) > 1 for column in totals)
    return [False, True] if totals and is_full else [False]


def _doubtful_rows(table: SheetTable) -> list[Mapping[int, Kind]]:
    """Those of a kind are all taken one way, or all the other."""
    ways: list[list[Mapping[int, Kind]]] = [[{}]]
    deals = table.deals
    for kind, options in (
        (Kind.FORMULA, (Kind.NONE, Kind.DEAL)),
        (Kind.TITLE, (Kind.MATCH, Kind.NONE)),
    ):
        if numbers := [row.number for row in table.rows if row.kind is kind]:
            ways.append([dict.fromkeys(numbers, option) for option in options])
    if len(deals) > 2 and _may_be_a_sum(table, deals):
        ways.append([{deals[-1].number: Kind.SUM}, {deals[-1].number: Kind.LOOSE}])
    merged = ({row: kind for each in way for row, kind in each.items()} for way in product(*ways))
    return [*islice(merged, 8)]


def _may_be_a_sum(table: SheetTable, deals: Sequence[SheetRow]) -> bool:
    """The last row, in a sheet that has neither numbers nor trumps to tell its deals by."""
    *above, last = deals
    if (
        last.kind is not Kind.DEAL
        or last.is_told
        or table.cell(last, "id")
        or table.cell(last, "trump")
    ):
        return False
    places = [column.place for column in table.figure_columns]
    sums = [sum(number_in(row.cells[place]) or 0 for row in above) for place in places]
    is_apart = last.number > above[-1].number + 1
    return any(sums) and (is_apart or sums == [number_in(last.cells[at]) or 0 for at in places])
