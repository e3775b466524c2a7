"""The jobs of a batch: from one record to its result record."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from operator import attrgetter
from time import monotonic
from typing import Any, NamedTuple

from ..deals.from_options import leader_from, rules_from
from ..errors import InputError, OptionError, TimedOutError, bounds_of, quoted
from ..limits import Flag, Limits, check_timeout
from ..notation.options import Options
from ..notation.words import read_language
from ..questions.question import LocalSolver, Solver
from ..questions.solve import read_detail
from .record import KEYS, Record, options_of
from .results import to_record


class JobKind(NamedTuple):
    reader: str  # what makes its question of a record's options; by name, to import only that
    columns: str  # of CSV, as paths into the result


_RESULT = "points.ns points.ew score.ns score.ew"
JOBS = {
    "solve": JobKind("solve:Solve.from_options", f"to_play {_RESULT} best cards line"),
    "trump": JobKind(
        "trump_table:ChooseTrump.from_options",
        "choice.chooser choice.trump choice.doubled choice.score.ns choice.score.ew table",
    ),
    "review": JobKind(
        "review:ReviewPlay.from_options",
        f"{_RESULT} "
        + "".join(f"losses.{seat}.loss losses.{seat}.score_loss " for seat in "NESW")
        + "par.chooser par.trump par.doubled par.score.ns par.score.ew par.score_loss "
        "winners plays",
    ),
    "hint": JobKind(
        "any_hint:hint_from",
        "seat best samples exact double trump_filter mean_score mean_points standard_error "
        "win_chance cards trumps hidden",
    ),
    "reach": JobKind("reach:Reach.from_options", "reached"),
}


@cache
def _from_questions(name: str) -> Callable[[Options], Any]:
    module, _, path = name.partition(":")
    function: Callable[[Options], Any] = attrgetter(path)(
        import_module(f"manille.questions.{module}")
    )
    return function


@dataclass(frozen=True)
class Job:
    """What to do with each record. It goes to other processes, if its solver can."""

    name: str
    defaults: Options
    timeout: float | None
    solver: Solver = LocalSolver()  # noqa: RUF009  (it has no state)
    cancel: Flag | None = None

    def __post_init__(self) -> None:
        """Refuse at the start what would be wrong in every record."""
        if self.name not in tuple(JOBS):
            raise OptionError(f"job must be {', '.join(JOBS)}, not {quoted(self.name)}", "job")
        check_timeout(self.timeout)
        for key in self.defaults:
            if key not in KEYS:
                raise OptionError(f"defaults has an unknown key, {quoted(key)}", "defaults")
        rules_from(self.defaults)
        leader_from(self.defaults)
        if "ask" in self.defaults:
            _from_questions("any_hint:hint_kind")(self.defaults)
        if "level" in self.defaults:
            _from_questions("hint:read_level")(self.defaults["level"])
        read_detail(self.defaults.get("detail", "cards"))
        read_language(self.defaults.get("lang", "en"))

    def answer_all(self, records: list[Record]) -> tuple[list[dict[str, Any]], float]:
        """The result records, and the seconds that they took."""
        start = monotonic()
        return [self._answer(record) for record in records], monotonic() - start

    def _answer(self, record: Record) -> dict[str, Any]:
        fault: dict[str, object]
        try:
            question = _from_questions(JOBS[self.name].reader)(options_of(record, self.defaults))
            answer = self.solver.ask(question, Limits(self.timeout, self.cancel))
            return {"id": record.name, **to_record(answer)}
        except InputError as error:
            fault = {"code": error.code, "field": error.field, "message": str(error)}
        except TimedOutError as error:
            fault = {"code": "timed_out", "field": "timeout", "message": str(error)}
            fault |= bounds_of(error)
        return {"id": record.name, "row": record.row, "error": fault}
