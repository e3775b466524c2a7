"""One caller's call: its deadline, and the limits that its searches run under."""

import time  # WebAssembly has no `thread_time` to import
from dataclasses import dataclass, field
from time import monotonic
from typing import TypeVar

from manille import TimedOutError
from manille.checks import whole_number
from manille.limits import ANY_NODES, Flag, Limits
from manille.messages import Message, worded
from manille.questions.question import Question, Work

A = TypeVar("A")

MAX_SAMPLES = 100_000
MAX_MESSAGE_BYTES = 64 * 1024
# A search stops this long before its deadline, or a quarter of its time if that is less, so that
# what it has found still reaches the caller.
MARGIN_SECONDS = 0.03
_HINT_MARGIN_SECONDS = 0.1


@dataclass(slots=True)
class ServiceCall:
    """It is also the cancel flag of its searches."""

    method: str
    deadline: float
    search_seconds: float  # for each question, from when a worker takes it up
    start: float = field(default_factory=monotonic)
    nodes: int = 0
    has_ended: bool = False
    limits: Limits | None = None  # of the latest search

    def is_set(self) -> bool:
        return self.has_ended

    def progress(self) -> Message | None:
        return self.limits.progress() if self.limits else None

    def search(
        self,
        question: Question[A],
        work: Work,
        flag: Flag | None = None,
        seconds: float | None = None,
        nodes: int = ANY_NODES,
    ) -> A:
        """A `flag` takes the place of this call's own. Past so many `seconds` of the processor, or
        so many `nodes`, it raises `CancelledError`.
        """
        left = self.deadline - monotonic()
        left -= min(_HINT_MARGIN_SECONDS if work.samples else MARGIN_SECONDS, left / 4)
        if left <= 0:
            raise TimedOutError(worded("no_worker_in_time"))
        flag = flag or (_Allowance(self, seconds) if seconds else self)
        self.limits = limits = Limits(min(left, self.search_seconds), flag, nodes=nodes)
        answer = question.answer(limits)
        self.nodes += getattr(answer, "nodes", 0)
        return answer


class _Allowance:
    """A flag that is also set once the thread that made it has worked for so long."""

    def __init__(self, call: ServiceCall, seconds: float) -> None:
        self._call, self._end = call, time.thread_time() + seconds

    def is_set(self) -> bool:
        return self._call.is_set() or time.thread_time() > self._end


def admitted_work(question: Question[A]) -> Work:
    """What the question may cost, unless that is more than a call may ask."""
    work = question.work()
    if work.samples:
        whole_number(work.samples, "samples", 1, MAX_SAMPLES)
    return work
