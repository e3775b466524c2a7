"""The life of a call: admitted, queued, solved and recorded. All of it is on one event loop."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from time import monotonic
from typing import TypeVar

from manille.messages import worded
from manille.questions.question import Question

from ..errors import ServiceError
from .calls import MARGIN_SECONDS, ServiceCall, admitted_work
from .faults import Fault
from .idle_timeouts import Waits
from .log import log
from .metrics import Metrics
from .settings import Settings
from .worker_pools import Lane

A = TypeVar("A")

LIGHT_TRICKS = 8
LIGHT_SAMPLES = 200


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
    ) -> Iterator[ServiceCall]:
        """Leaving the block ends the search, as when a task is cancelled for a lost caller."""
        deadline = inf if seconds_left is None else monotonic() + seconds_left
        call = ServiceCall(method, deadline, min(search_seconds, self.settings.max_seconds))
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
            status = "CANCELLED" if monotonic() < deadline - MARGIN_SECONDS else "DEADLINE_EXCEEDED"
            raise
        finally:
            call.has_ended, call.limits = True, None
            self.active -= 1
            self.record(method, status, monotonic() - call.start, call.nodes)

    def record(self, method: str, status: str, seconds: float = 0, nodes: int = 0) -> None:
        log.info(f"method={method} status={status} ms={1000 * seconds:.1f} nodes={nodes}")
        if self.metrics:
            self.metrics.count(method, status, seconds, nodes)

    async def answer(self, call: ServiceCall, question: Question[A], in_batch: bool = False) -> A:
        """An item of a batch is never light, and waits however long the queue."""
        tricks, samples, is_long, is_instant = work = admitted_work(question)
        if is_instant and not in_batch:
            return call.search(question, work)
        is_light = tricks <= LIGHT_TRICKS and samples <= LIGHT_SAMPLES and not (is_long or in_batch)
        search = partial(call.search, question, work)
        answer = await self.lanes[is_light].run(search, may_refuse=not in_batch)
        call.nodes += getattr(answer, "nodes", 0)
        return answer
