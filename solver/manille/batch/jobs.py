"""The jobs of a batch: from one record to its result record."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple

from ..deals.from_options import leader_from
from ..deals.values.options import rules_from
from ..errors import InputError, OptionError, TimedOutError, bounds_in
from ..files.keys import KEYS
from ..files.record import Record, options_of
from ..limits import Flag, Limits, check_timeout
from ..notation.options import RawOptions
from ..notation.words import read_language
from ..questions.estimate import Estimate
from ..questions.hint import hint_from, hint_kind, read_level
from ..questions.question import LocalSolver, Question, Solver
from ..questions.reach import Reach
from ..questions.review import ReviewPlay
from ..questions.solve import Solve, read_detail
from ..questions.trump_table import ChooseTrump
from .results import to_record


class JobKind(NamedTuple):
    question: Callable[[RawOptions], Question[Any]]
    columns: str  # of CSV, as paths into the result


_RESULT = "points.ns points.ew score.ns score.ew"
JOBS = {
    "solve": JobKind(Solve.from_options, f"to_play {_RESULT} best cards line"),
    "trump": JobKind(
        ChooseTrump.from_options,
        "choice.chooser choice.trump choice.doubled choice.score.ns choice.score.ew table",
    ),
    "review": JobKind(
        ReviewPlay.from_options,
        f"{_RESULT} "
        + "".join(f"losses.{seat}.loss losses.{seat}.score_loss " for seat in "NESW")
        + "par.chooser par.trump par.doubled par.score.ns par.score.ew par.score_loss "
        "winners plays",
    ),
    "hint": JobKind(
        hint_from,
        "seat best samples exact double trump_filter mean_score mean_points standard_error "
        "win_chance cards trumps hidden",
    ),
    "reach": JobKind(Reach.from_options, "reached"),
    "estimate": JobKind(
        Estimate.from_options,
        "to_play deals solved exact ns.least ns.mean ns.most ns.error key_card key_places "
        "cards trumps",
    ),
}


@dataclass(frozen=True)
class Job:
    """What to do with each record. It goes to other processes, if its solver can."""

    name: str
    defaults: RawOptions
    timeout: float | None
    solver: Solver = LocalSolver()  # noqa: RUF009  (it has no state)
    cancel: Flag | None = None

    def __post_init__(self) -> None:
        """Refuse at the start what would be wrong in every record."""
        if self.name not in tuple(JOBS):
            raise OptionError.of(
                "not_a_choice", "job", name="job", choices=", ".join(JOBS), given=self.name
            )
        check_timeout(self.timeout)
        for key in self.defaults:
            if key not in KEYS:
                raise OptionError.of("unknown_default", "defaults", given=key)
        rules_from(self.defaults)
        leader_from(self.defaults)
        hint_kind(self.defaults)
        read_level(self.defaults.get("level", "strong"))
        read_detail(self.defaults.get("detail", "cards"))
        read_language(self.defaults.get("lang", "en"))

    def answer_all(self, records: list[Record]) -> tuple[list[dict[str, Any]], float]:
        """The result records, and the seconds that they took."""
        start = monotonic()
        return [self._answer(record) for record in records], monotonic() - start

    def _answer(self, record: Record) -> dict[str, Any]:
        fault: dict[str, object]
        try:
            question = JOBS[self.name].question(options_of(record, self.defaults))
            answer = self.solver.ask(question, Limits(self.timeout, self.cancel))
            return {"id": record.name, **to_record(answer)}
        except InputError as error:
            fault = {"code": error.code, "field": error.field, "message": str(error)}
        except TimedOutError as error:
            fault = {"code": "timed_out", "field": "timeout", "message": str(error)}
            fault |= bounds_in(error.message)
        return {"id": record.name, "row": record.row, "error": fault}
