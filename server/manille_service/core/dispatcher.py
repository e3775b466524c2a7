"""The life of a call: admitted, queued, solved and recorded. All of it is on one event loop."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from time import monotonic, thread_time
from typing import TypeVar

from manille import CancelledError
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
R = TypeVar("R")

LIGHT_TRICKS = 8
LIGHT_SAMPLES = 200
LIGHT_SECONDS = 0.1  # of the processor's time
_SHORT_REQUEST_BYTES = 2048
_TEXT_QUEUE = 256


class _Allowance:
    """A flag that is also set once the thread that made it has worked for so long."""

    def __init__(self, call: ServiceCall, seconds: float) -> None:
        self._call, self._end = call, thread_time() + seconds

    def is_set(self) -> bool:
        return self._call.is_set() or thread_time() > self._end


class Dispatcher:
    """Light calls have workers and a queue of their own, so long work cannot starve them."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._heavy = Lane("heavy", settings.workers, settings.queue_size)
        self._light = Lane("light", settings.workers, settings.queue_size)
        self._text = Lane("text", settings.workers, max(settings.queue_size, _TEXT_QUEUE))
        self.lanes = [self._heavy, self._light, self._text]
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

    async def answer(self, call: ServiceCall, question: Question[A]) -> A:
        return await self.written_answer(call, question, lambda answer: answer)

    async def written_answer(
        self,
        call: ServiceCall,
        question: Question[A],
        write: Callable[[A], R],
        in_batch: bool = False,
    ) -> R:
        """The worker that answers also writes. An item of a batch is never light, and waits
        however long the queue.
        """
        tricks, samples, is_long, is_instant = work = admitted_work(question)

        def answered(seconds: float | None = None) -> R:
            answer = call.search(question, work, _Allowance(call, seconds) if seconds else None)
            call.nodes += getattr(answer, "nodes", 0)
            return write(answer)

        if is_instant and not in_batch:
            return answered()
        if tricks <= LIGHT_TRICKS and samples <= LIGHT_SAMPLES and not (is_long or in_batch):
            with suppress(CancelledError):  # it was not so light, and begins again as heavy work
                return await self._light.run(partial(answered, LIGHT_SECONDS), may_refuse=True)
        return await self._heavy.run(answered, may_refuse=not in_batch)

    async def text_work(self, work: Callable[[], A], may_refuse: bool = True) -> A:
        """Reading a request or making a page. It never searches, so its size bounds its time."""
        return await self._text.run(work, may_refuse)

    async def reading(self, size: int, read: Callable[[], A], may_refuse: bool = True) -> A:
        """Of a request with so many bytes. To hand a short one over would take longer."""
        return read() if size <= _SHORT_REQUEST_BYTES else await self.text_work(read, may_refuse)
