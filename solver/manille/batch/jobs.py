"""The jobs of a batch: from one record to its result record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from operator import attrgetter
from time import monotonic
from typing import Any, NamedTuple

from ..deals.values.reader import Reader
from ..deals.values.value_reader import ValueReader
from ..errors import InputError, OptionError, bounds_in, message_of
from ..files.defaults import Defaults
from ..files.keys import KEYS
from ..files.record import WHOLE_VALUE, Entry, Record
from ..limits import Flag, check_timeout
from ..questions.question import LocalSolver, Question, Solver
from .preparing import record_for
from .results import to_record


class JobKind(NamedTuple):
    reader: str  # of its question. A run imports only its own, and so starts sooner.
    columns: str  # of CSV, as paths into the result

    def question(self, reader: Reader) -> Question[Any]:
        question: Question[Any] = _imported(self.reader)(reader)
        return question


@cache
def _imported(name: str) -> Any:
    module, _, path = name.partition(":")
    return attrgetter(path)(import_module(f"..questions.{module}", __package__))


_RESULT = "points.ns points.ew score.ns score.ew"
JOBS = {
    "solve": JobKind("solve:Solve.read", f"to_play {_RESULT} best cards line"),
    "trump": JobKind(
        "trump_table:ChooseTrump.read",
        "choice.chooser choice.trump choice.doubled choice.score.ns choice.score.ew table",
    ),
    "review": JobKind(
        "review:ReviewPlay.read",
        f"{_RESULT} "
        + "".join(f"losses.{seat}.loss losses.{seat}.score_loss " for seat in "NESW")
        + "par.chooser par.trump par.doubled par.score.ns par.score.ew par.score_loss "
        "winners plays",
    ),
    "hint": JobKind(
        "hint:read_hint",
        "seat best samples exact double trump_filter mean_score mean_points standard_error "
        "win_chance cards trumps hidden",
    ),
    "reach": JobKind("reach:Reach.read", "reached"),
    "estimate": JobKind(
        "estimate:Estimate.read",
        "to_play deals solved exact ns.least ns.mean ns.most ns.error key_card key_places "
        "cards trumps",
    ),
}


_CHOICES = {"level": "hint:read_level", "ask": "hint:hint_kind", "detail": "solve:read_detail"}


class Answers(NamedTuple):
    """Of one chunk. A `failure` ends the run after the results before it."""

    written: Any
    size: int
    seconds: float
    unknown_keys: Sequence[Sequence[str]]
    failure: InputError | None


@dataclass(frozen=True)
class Job:
    """What to do with each record. It goes to other processes, if its solver can."""

    name: str
    defaults: Defaults
    timeout: float | None
    solver: Solver = LocalSolver()  # noqa: RUF009  (it has no state)
    cancel: Flag | None = None
    write: Callable[[list[dict[str, Any]]], object] = list

    def __post_init__(self) -> None:
        """Refuse at the start what would be wrong in every record."""
        if self.name not in tuple(JOBS):
            raise OptionError.of(
                "not_a_choice", "job", name="job", choices=", ".join(JOBS), given=self.name
            )
        check_timeout(self.timeout)
        reader = Reader(options := self.defaults.options)
        for key in options:
            if key not in KEYS:
                raise OptionError.of("unknown_default", "defaults", given=key)
        reader.leader()
        for key in options.keys() & _CHOICES:
            _imported(_CHOICES[key])(options[key])

    def answer_all(self, entries: list[Entry], lang: str | None) -> Answers:
        start, records, failure = monotonic(), [], None
        try:
            for entry in entries:
                records.append(record_for(entry, self.defaults, lang))
        except InputError as doubt:
            failure = doubt
        read = [*map(self._question, records)]
        questions = [each for each in read if not isinstance(each, InputError)]
        answers = iter(self.solver.ask_all(questions, self.timeout, self.cancel))
        results = [
            _result(record, each if isinstance(each, InputError) else next(answers))
            for record, each in zip(records, read, strict=True)
        ]
        unknown_keys = [*dict.fromkeys([record.unknown_keys for record in records])]
        written = self.write(results)
        return Answers(written, len(results), monotonic() - start, unknown_keys, failure)

    def _question(self, record: Record) -> Question[Any] | InputError:
        try:
            if WHOLE_VALUE not in record.options:
                return JOBS[self.name].question(self.defaults.reader(record))
            reader = ValueReader(record.options[WHOLE_VALUE], self.defaults.options)
            return JOBS[self.name].question(reader)
        except InputError as error:
            return error


def _result(record: Record, answer: object) -> dict[str, Any]:
    if not isinstance(answer, Exception):
        return {"id": record.name, **to_record(answer)}
    fault: dict[str, object] = {"code": "timed_out", "field": "timeout", "message": str(answer)}
    if isinstance(answer, InputError):
        fault |= {"code": answer.code, "field": answer.field}
    return {"id": record.name, "row": record.row, "error": fault | bounds_in(message_of(answer))}
