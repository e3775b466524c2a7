"""The life of a call: admitted, queued, solved and recorded. All of it is on one event loop."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from math import inf
from time import monotonic
from typing import TypeVar

from manille import TimedOutError
from manille.checks import whole_number
from manille.limits import Limits
from manille.messages import Message, worded
from manille.questions.question import Question

from ..errors import ServiceError
from .faults import Fault
from .lanes import Lane
from .monitoring import Metrics, log, log_failure
from .settings import Settings
from .waits import Waits

A = TypeVar("A")

MAX_SAMPLES = 100_000
LIGHT_TRICKS = 8
LIGHT_SAMPLES = 200
# A search stops this long before its deadline, or a quarter of its time if that is less, so that
# what it has found still reaches the caller.
_HINT_MARGIN_SECONDS = 0.1
_MARGIN_SECONDS = 0.03


@dataclass(slots=True)
class Call:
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


class Dispatcher:
    """Light calls have workers and a queue of their own, so long work cannot starve them."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.lanes = [
            Lane(name, settings.workers, settings.queue_size) for name in ("heavy", "light")
        ]
        self.metrics: Metrics | None = None
        self.draining = asyncio.Event()
        self.active = 0
        self.requests = Waits(settings.request_seconds)  # for a call's one message

    @contextmanager
    def call(
        self, method: str, seconds_left: float | None = None, search_seconds: float = inf
    ) -> Iterator[Call]:
        """Leaving the block ends the search, as when a task is cancelled for a lost caller."""
        deadline = inf if seconds_left is None else monotonic() + seconds_left
        call = Call(method, deadline, min(search_seconds, self.settings.max_seconds))
        status = "OK"
        self.active += 1
        try:
            if self.draining.is_set():
                raise ServiceError(worded("shutting_down"), "UNAVAILABLE")
            yield call
        except Exception as error:
            status = Fault.of(error).status
            raise
        except BaseException:
            status = (
                "CANCELLED" if monotonic() < deadline - _MARGIN_SECONDS else "DEADLINE_EXCEEDED"
            )
            raise
        finally:
            call.has_ended, call.limits = True, None
            self.active -= 1
            self.record(method, status, monotonic() - call.start, call.nodes)

    def record(self, method: str, status: str, seconds: float = 0, nodes: int = 0) -> None:
        log.info(f"method={method} status={status} ms={1000 * seconds:.1f} nodes={nodes}")
        if self.metrics:
            self.metrics.count(method, status, seconds, nodes)

    async def answer(self, call: Call, question: Question[A], in_batch: bool = False) -> A:
        """An item of a batch is never light, and waits however long the queue."""
        tricks, samples, is_long = question.work()
        if samples:
            whole_number(samples, "samples", 1, MAX_SAMPLES)
        is_light = tricks <= LIGHT_TRICKS and samples <= LIGHT_SAMPLES and not (is_long or in_batch)
        margin = _HINT_MARGIN_SECONDS if samples else _MARGIN_SECONDS
        search = partial(_search, call, question.answer, margin)
        answer = await self.lanes[is_light].run(search, may_refuse=not in_batch)
        call.nodes += getattr(answer, "nodes", 0)
        return answer


def _search(call: Call, answer: Callable[[Limits], A], margin: float) -> A:
    left = call.deadline - monotonic()
    left -= min(margin, left / 4)
    if left <= 0:
        raise TimedOutError(worded("no_worker_in_time"))
    call.limits = limits = Limits(min(left, call.search_seconds), call)
    return answer(limits)


def fault_of(error: Exception) -> Fault:
    fault = Fault.of(error)
    if fault.status == "INTERNAL":
        log_failure(error)
    return fault
