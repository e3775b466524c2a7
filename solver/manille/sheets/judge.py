"""Settling what a score sheet says: the result on which all its readings agree, or a question."""

from collections.abc import Iterable, Sequence
from itertools import islice

from ..errors import NotationError
from ..files.columns import Column
from ..files.guess_language import letters_of
from ..limits import Limits
from .asking import MOST_CHOICES, Asker
from .readings import Reading, rounds_of_readings
from .sheet_table import SheetTable
from .trial import Before, Trial

# A sheet with more readings than these allow gets a question. A wrong one fails within a few rows.
_MOST_TRIALS = 600
_MOST_SURVIVORS = 24
_MOST_ROUNDS = 6
_LETTERED = ("trump", "turned", "play", "deal", "variant", "set", "lang")


class SheetJudge:
    """Tries the readings of one table."""

    def __init__(self, table: SheetTable, before: Before, limits: Limits) -> None:
        self._table, self._before, self._limits = table, before, limits
        self._trials_left, self._asker = _MOST_TRIALS, Asker(table, self._trial)
        defaults = before.tally.defaults.options
        self._is_dealer_open = not (before.tally.deals or defaults.keys() & {"leader", "dealer"})
        columns = [each for each in table.columns if each.uses[:1] and each.uses[0] in _LETTERED]
        options = [
            {each.uses[0]: cell for each in columns if (cell := row.cells[each.place])}
            for row in table.rows
        ]
        self._lang = letters_of(options, defaults, table.header.language)

    def settled(self) -> Trial:
        """Raises the question, if there is one."""
        if self._table.header.lists_people and not self._table.column("trump"):
            raise NotationError.of("sheet_of_people", "file", headings=self._table.headings)
        if self._table.has_deals_in_columns:
            raise NotationError.of("deals_in_columns", "file")
        near_miss, survivors = None, list[Trial]()
        for readings in islice(rounds_of_readings(self._table, self._is_dealer_open), _MOST_ROUNDS):
            survivors, failed = self._tried(readings)
            if survivors:
                break
            near_miss = near_miss or min(failed, key=_how_wrong, default=None)
        is_slip = near_miss and self._looks_like_a_slip(near_miss)
        if survivors and not is_slip and not any(each.reading.unsure for each in survivors):
            return self._agreed(survivors)
        self._asker.refuse_another_game()
        if near_miss and (is_slip or not survivors):
            raise self._asker.about_the_fault(near_miss)
        if survivors:
            raise self._asker.about_the_columns(survivors)
        raise self._asker.about_the_figures()

    def _looks_like_a_slip(self, trial: Trial) -> bool:
        """Most rows confirm the reading, and it takes no stray column for a figure."""
        are_evident = all(each.is_evident for each in trial.reading.figures)
        return are_evident and 2 * len(trial.faults) <= len(self._table.deals) + 1

    def _trial(self, reading: Reading) -> Trial:
        return Trial(self._table, reading, self._before, self._lang, self._limits)

    def _tried(self, readings: Iterable[Reading]) -> tuple[list[Trial], list[Trial]]:
        """Those that every row confirms and that the headings like best, and the failures."""
        survivors, failed = list[Trial](), list[Trial]()
        columns, some = self._table.columns, islice(readings, _MOST_TRIALS + 1)
        for reading in sorted(
            some, key=lambda each: (each.misfits, each.strain, _guesses(columns, each))
        ):
            if survivors and (reading.misfits or reading.strain > survivors[0].reading.strain):
                break
            if len({each.result for each in survivors}) >= MOST_CHOICES:
                break
            if not self._trials_left or len(survivors) == _MOST_SURVIVORS:
                raise self._asker.about_the_figures()
            self._trials_left -= 1
            trial = self._trial(reading)
            (failed if trial.faults else survivors).append(trial)
        # A reading under which more plays are illegal is wrong, though no row refutes it.
        best = min(map(_how_forced, survivors), default=None)
        return [each for each in survivors if _how_forced(each) == best], failed

    def _agreed(self, survivors: Sequence[Trial]) -> Trial:
        if len({each.result for each in survivors}) > 1 or any(each.stranger for each in survivors):
            raise self._asker.about_the_columns(survivors)
        for each in survivors:
            self._asker.refuse_winners_points(each)
        if doubtful := next((each for each in survivors if each.doubts), None):
            raise self._asker.about_the_doubt(doubtful)
        return min(survivors, key=lambda each: _guesses(self._table.columns, each.reading))


def _how_wrong(trial: Trial) -> tuple[int, int, int]:
    return len(trial.faults), trial.reading.misfits, trial.reading.strain


def _how_forced(trial: Trial) -> tuple[int, int]:
    return len(trial.tally.passed_over), trial.reading.strain


def _guesses(columns: Sequence[Column], reading: Reading) -> int:
    """How many columns it gives a use that nothing in the sheet has told."""
    uses = zip(columns, reading.uses, strict=True)
    figures = {column for each in reading.figures for column in each.columns}
    return sum(bool(use) and not (column.uses or column in figures) for column, use in uses)
