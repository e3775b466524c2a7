"""The four jobs of a batch: from one record to its result record."""

from dataclasses import dataclass
from threading import Event
from time import monotonic
from typing import Any

import manille

from ..errors import InputError, OptionError, TimedOutError, quoted
from ..hints.requests import hint_from, question_from, view_from
from ..limits import check_timeout
from ..notation.records import KEYS, Options, Record, to_record
from ..notation.words import read_language
from ..requests import deal_from, leader_from, position_from, rules_from
from .solve import read_detail

JOBS = ("solve", "trump", "review", "hint")


def check_defaults(defaults: Options) -> None:
    """Refuse at the start what would be wrong in every record."""
    for key in defaults:
        if key not in KEYS:
            raise OptionError(f"defaults has an unknown key, {quoted(key)}", "defaults")
    rules_from(defaults)
    leader_from(defaults)
    question_from(defaults)
    read_detail(defaults.get("detail", "cards"))
    read_language(defaults.get("lang", "en"))


@dataclass(frozen=True)
class Job:
    """What to do with each record. It goes to other processes, if its solver can."""

    name: str
    defaults: Options
    timeout: float | None
    solver: Any = None  # None for the library itself
    cancel: Event | None = None

    def __post_init__(self) -> None:
        if self.name not in JOBS:
            raise OptionError(f"job must be {', '.join(JOBS)}, not {quoted(self.name)}", "job")
        check_timeout(self.timeout)
        check_defaults(self.defaults)

    def answer_all(self, records: list[Record]) -> tuple[list[dict[str, Any]], float]:
        """The result records, and the seconds that they took."""
        start = monotonic()
        return [self._answer(record) for record in records], monotonic() - start

    def _answer(self, record: Record) -> dict[str, Any]:
        try:
            return {"id": record.name, **to_record(self._ask(record._over(self.defaults)))}
        except InputError as error:
            fault = {"code": error.code, "field": error.field, "message": str(error)}
        except TimedOutError as error:
            fault = {"code": "timed_out", "field": "timeout", "message": str(error)}
        return {"id": record.name, "row": record.row, "error": fault}

    def _ask(self, options: Options) -> object:
        solver: Any = self.solver or manille
        limits = {"timeout": self.timeout, "cancel": self.cancel}
        if self.name == "solve":
            return solver.solve(position_from(options), options.get("detail", "cards"), **limits)
        if self.name == "trump":
            return solver.choose_trump(
                deal_from(options), leader_from(options), threads=1, **limits
            )
        if self.name == "review":
            return solver.review(position_from(options), threads=1, **limits)
        return hint_from(solver, view_from(options), options, threads=1, **limits)
