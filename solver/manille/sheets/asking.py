"""The question for a sheet that is not settled: what is unclear, and what each way gives."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from ..errors import AmbiguousError, InputError
from ..files.cells import Holds
from ..files.columns import Column
from ..files.guidance import Choice, question
from ..files.headers import listed
from ..files.keys import KEYS
from ..game.rules import VARIANTS, Rules
from ..messages import Message, worded
from .figures import Figures
from .readings import Reading
from .sheet_table import Kind, SheetTable
from .trial import MOST_FAULTS, Trial

MOST_CHOICES = 4
_LUCKIEST_RUN = 5


class Asker:
    """Each choice that it offers has been tried, with `trial`."""

    def __init__(self, table: SheetTable, trial: Callable[[Reading], Trial]) -> None:
        self._table, self._trial = table, trial

    def about_the_columns(self, survivors: Sequence[Trial]) -> InputError:
        readings = [each.reading for each in survivors]
        differing = self._differing(readings)
        rows = [row for row in readings[0].rows if len({each.rows[row] for each in readings}) > 1]
        sound = [each for each in survivors if not each.stranger]
        if len(sound) < len(survivors):
            doubt = next(each.stranger for each in survivors if each.stranger)
        elif len(differing) == 1 and differing[0].place in readings[0].unsure:
            doubt = worded("column_could_matter", given=differing[0].heading)
        elif differing:
            doubt = worded("columns_unclear", headings=listed([each.heading for each in differing]))
        elif rows:
            text = next(row.text for row in self._table.rows if row.number == rows[0])
            doubt = worded("row_could_matter", row=rows[0], given=text)
        else:
            doubt = worded("dealer_matters", headings=self._table.headings)
        choices = [self._choice(each, differing) for each in _one_for_each_result(sound)]
        return question(doubt, "columns", [each for each in choices if each.options])

    def about_the_doubt(self, trial: Trial) -> InputError:
        doubt, reading = trial.doubts[0], trial.reading
        ways = (self._trial(replace(reading, rows={**reading.rows, **rows})) for rows in doubt.rows)
        choices = [self._choice(each, []) for each in ways if not each.faults]
        choices += [Choice(doubt.options, trial.total)] if doubt.options else []
        return question(doubt.message, "rows", choices)

    def about_the_fault(self, trial: Trial) -> InputError:
        fault = next(iter(trial.faults.values()))
        tried = (self._trial(reading) for reading in self._remedies(trial, fault))
        choices = [
            self._choice(each, self._differing([trial.reading, each.reading], is_remedy=True))
            for each in _one_for_each_result([each for each in tried if not each.faults])
        ]
        return question(fault.message, fault.field, choices) if choices else fault

    def _remedies(self, trial: Trial, fault: InputError) -> Iterator[Reading]:
        """The reading with one thing changed: the rows that it fails in, or a column's use."""
        reading, rows = trial.reading, [*trial.faults]
        are_few = len(rows) < MOST_FAULTS and 2 * len(rows) <= len(self._table.deals)
        for kind in (Kind.NONE, Kind.DEAL) if are_few or len(rows) == 1 else ():
            yield replace(reading, rows={**reading.rows, **dict.fromkeys(rows, kind)})
        first = self._table.rows[0]
        if rows[0] == first.number and not (
            self._table.cell(first, "id") or self._table.cell(first, "trump")
        ):
            yield replace(reading, rows={**reading.rows, rows[0]: Kind.START})
        by_use = {
            use: column for column, use in zip(self._table.columns, reading.uses, strict=True)
        }
        if fault.field == "id" and "id" in by_use:
            yield from (reading.without([by_use["id"]], use) for use in ("match", ""))
        for figures in reading.figures:
            if len(reading.figures) > 1 or "play" in by_use:
                yield reading.without(figures.columns)
            elif figures.kind == "points" and figures.second:
                yield from (reading.without([column]) for column in figures.columns)
        if "doubles" in by_use and by_use["doubles"].holds is Holds.NUMBERS:
            yield reading.without([by_use["doubles"]], "double_multiplier")
        for use in ("doubles", "multiplier", "winner", "all_tricks", "turned", "trump", "dealer"):
            if use in by_use and not by_use[use].given:
                yield reading.without([by_use[use]])

    def _differing(self, readings: Sequence[Reading], is_remedy: bool = False) -> list[Column]:
        """The columns that the person must speak of, to single out one of these."""
        return [
            column
            for column in self._table.columns
            if len({each.uses[column.place] for each in readings}) > 1
            or any(column.place in each.unsure for each in readings)
            or (len(column.uses) > 1 and is_remedy)
        ]

    def _choice(self, trial: Trial, columns: Sequence[Column]) -> Choice:
        reading = trial.reading
        options = [
            ("columns", f"{each.name}={reading.uses[each.place] or 'none'}") for each in columns
        ]
        options += [("rows", text) for text in _row_options(reading.rows)]
        options += [("dealer", reading.dealer.name.lower())] if reading.dealer else []
        return Choice(tuple(options), trial.total)

    def refuse_another_game(self) -> None:
        """The points of every deal may add up, but to another number."""
        columns, rules = self._table.figure_columns[:20], self._table.rules
        pairs = [Figures("points", one, other) for one, other in pairwise(columns)]
        pairs += [Figures("points", each) for each in columns if each.holds is Holds.PAIRS]
        for figures in pairs:
            twos = [figures.in_row(row.cells) for row in self._table.deals]
            sums = {(ns or 0) + (ew or 0) for ns, ew in twos if ns or ew}
            games = [name for name, each in VARIANTS.items() if {each.total_points} == sums]
            if games and sums != {rules.total_points} and any(all(two) for two in twos):
                facts = {"total": sums.pop(), "due": rules.total_points, "variant": rules.variant}
                choices = [Choice((("variant", name),)) for name in games]
                raise question(worded("points_of_another_game", **facts), "variant", choices)

    def refuse_winners_points(self, trial: Trial) -> None:
        """One column in which N/S win deal after deal. Our own keys keep their meaning."""
        figures, uses = trial.reading.figures, trial.reading.uses
        if len(figures) != 1 or figures[0].kind != "points" or not figures[0].is_single:
            return
        column, half = figures[0].first, self._table.rules.total_points // 2
        is_told = column.given or column.side or figures[0].asks_whose or "play" in uses
        is_ours = KEYS.issuperset(name.lower() for name in self._table.header.names)
        is_lucky = len(column.numbers) >= _LUCKIEST_RUN and min(column.numbers) >= half
        if is_lucky and not (is_told or is_ours):
            choice = Choice((("columns", f"{column.name}={uses[column.place]}"),), trial.total)
            raise question(worded("winners_points", given=column.heading), "columns", [choice])

    def about_the_figures(self) -> InputError:
        """No reading came near. Two sides' columns are then most likely their points."""
        sided = {column.side: column for column in self._table.figure_columns[::-1]}
        if "ns" in sided and "ew" in sided:
            figures = Figures("points", sided["ns"], sided["ew"])
            columns = self._table.columns
            uses = tuple(figures.uses.get(each.place) or "".join(each.uses[:1]) for each in columns)
            if (trial := self._trial(Reading((figures,), uses))).faults:
                return self.about_the_fault(trial)
        for column in self._table.figure_columns:
            if column.is_headed("winner"):
                return AmbiguousError.of(
                    "winner_unknown", "columns", given=column.heading, name=column.name
                )
        found = worded("sheet_not_read", headings=self._table.headings)
        return AmbiguousError(with_example(found, self._table.rules), "columns")


def with_example(found: Message, rules: Rules) -> Message:
    """What a file has, and what a sheet would look like."""
    row = f"{rules.pack.suits[1].value},44,{rules.total_points - 44}"
    return worded("sheet_example", fault=found, line=row)


def _one_for_each_result(trials: Sequence[Trial]) -> list[Trial]:
    found: dict[object, Trial] = {}
    for trial in trials:
        found.setdefault(trial.result, trial)
    return [*found.values()][:MOST_CHOICES]


def _row_options(rows: Mapping[int, Kind]) -> Iterator[str]:
    """Neighbours of one kind make a range."""
    said = {Kind.SUM: Kind.NONE, Kind.LOOSE: Kind.DEAL}
    runs = groupby(enumerate(sorted(rows)), lambda each: (each[1] - each[0], rows[each[1]]))
    for (_, kind), run in runs:
        first, *others = (row for _, row in run)
        yield f"{first}{f'-{others[-1]}' if others else ''}={said.get(kind, kind)}"
