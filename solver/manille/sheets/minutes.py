"""An evening as it is taken down from the runs of a file, with all that there was to say."""

from collections.abc import Sequence

from ..deals.values.options import has_deal_text, overlaid
from ..errors import InputError, NotationError, OptionError
from ..files.cells import has_hands, word_of
from ..files.guess_language import letters_of
from ..files.guidance import Choice, choices_of, question
from ..files.headers import listed
from ..files.record import Record, in_letters
from ..files.unused import require_all_used
from ..game.cards import Sides
from ..limits import Limits
from ..messages import Message, worded
from ..notation.options import SEAT_KEYS, RawOptions
from .asking import with_example
from .judge import SheetJudge
from .players import Players
from .runs import Run
from .sheet_table import SheetTable
from .tally import Tally
from .trial import Before, Trial


def minutes_of(
    runs: Sequence[Run], defaults: RawOptions, start: Sides, is_lenient: bool, limits: Limits
) -> "Minutes":
    """A choice promises a total only if the whole file gives that, with no further question."""

    def total_with(choice: Choice) -> Sides | None:
        options = {name: value for name, value in choice.options if name not in ("columns", "rows")}
        tally = Tally(overlaid(defaults, options), start, is_lenient)
        try:
            Minutes([run.with_choice(choice) for run in runs], tally, limits)
        except InputError:
            return None
        return tally.keeper.standing.total

    try:
        return Minutes(runs, Tally(defaults, start, is_lenient), limits)
    except InputError as error:
        if not any(each.total for each in choices_of(error)):
            raise
        choices = [each._replace(total=total_with(each)) for each in choices_of(error)]
        raise question(vars(error)["doubt"], error.field, choices) from None


class Minutes:
    def __init__(self, runs: Sequence[Run], tally: Tally, limits: Limits) -> None:
        self.tally, self._limits = tally, limits
        self.columns: list[tuple[str, str]] = []
        self.uses: list[str] = []  # of all the columns, the empty ones too
        self.names: list[str | None] = []  # of each deal: its four players, from North
        self._unused: list[str] = []
        self._of_tables: list[Message] = []
        self._read(runs)
        has_results = any(tally.played) or not all(each.is_missing for each in tally.deals)
        if tally.passed_over and not has_results:
            raise self._lacking_results(runs[0].records) or tally.passed_over[0]

    @property
    def warnings(self) -> list[Message]:
        keys = listed([*dict.fromkeys(self._unused)])
        unused = [worded("unknown_keys", keys=keys)] if keys else []
        return [*unused, *self._of_tables, *self.tally.warnings]

    def _read(self, runs: Sequence[Run]) -> None:
        tally = self.tally
        before, players = Before(tally), Players.named(tally.defaults.options.get("names"))
        teams: set[str] = set()
        for run in runs:
            if run.records:
                self._add(self._checked(run.records))
                continue
            table = run.table(tally.defaults, players)
            names = {word_of(each.heading) for each in table.figure_columns if not each.side}
            before = before._replace(has_new_teams=bool(teams and names - teams))
            trial = SheetJudge(table, before, self._limits).settled()
            self._of_tables += [each.as_total for each in run.rows if each.is_total]
            self._take_table(table, trial)
            self._add(trial.records)
            players, teams, before = trial.players, teams | names, Before(tally, trial.number)

    def _checked(self, records: list[Record]) -> list[Record]:
        for record in records:
            require_all_used(record, self.tally.defaults)
            self._unused += record.unknown_keys
        if not self.tally.is_lenient:
            return records
        lang = letters_of([each.options for each in records], self.tally.defaults.options, None)
        return [in_letters(each, lang) for each in records]

    def _add(self, records: Sequence[Record]) -> None:
        for record in records:
            self._limits.check()
            self.tally.add(record)
            names = record.options.get("names")
            self.names.append(names if isinstance(names, str) else None)

    def _lacking_results(self, first: Sequence[Record]) -> NotationError | None:
        """By what the file has instead."""
        if not first or first[0].options.keys() & {"play", "points"}:
            return None
        text = first[0].options.get("deal")
        if not isinstance(text, str) or not has_deal_text(first[0].options):
            found = worded("only_keys", keys=listed([*first[0].options, *first[0].unknown_keys]))
        elif has_hands(text) or "\n" in text:
            found = worded("only_hands")
        else:
            found = worded("only_text", given=text)
        return NotationError(with_example(found, self.tally.defaults.rules), "file")

    def _take_table(self, table: SheetTable, trial: Trial) -> None:
        if trial.start:
            if any(self.tally.opening.total) and trial.start != self.tally.opening.total:
                raise OptionError.of(
                    "start_differs", "start", given=f"{trial.start.ns}-{trial.start.ew}"
                )
            self.tally.start_at(trial.start)
        has_names = any("names" in each.options for each in trial.records)
        for column, use in zip(table.columns, trial.reading.uses, strict=True):
            if has_names and column.key in SEAT_KEYS and not use:
                use = column.key
            self.uses.append("points" if use == "points_ns" and not column.given else use)
            if (use or column.filled) and (column.heading, self.uses[-1]) not in self.columns:
                self.columns.append((column.heading, self.uses[-1]))
                self._unused += [] if use else [column.heading]
        self._of_tables += trial.warnings
