"""The life of a call: admitted, queued, solved and recorded. All of it is on one event loop."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from time import monotonic
from typing import TypeVar

from manille import CancelledError
from manille.messages import worded
from manille.questions.question import Question, Work

from ..errors import ServiceError
from .calls import MARGIN_SECONDS, ServiceCall, admitted_work
from .faults import Fault
from .gathering import Gathering
from .lanes import Lane
from .log import log
from .metrics import Metrics
from .settings import Settings
from .waits import Waits

A = TypeVar("A")
R = TypeVar("R")

LIGHT_TRICKS = 8
LIGHT_SAMPLES = 200
LIGHT_SECONDS = 0.1  # of the processor's time
NODES_IN_PLACE = 25_000  # on the event loop: a little over a millisecond
_SHORT_REQUEST_BYTES = 2048
_TEXT_QUEUE = 256


def is_light(work: Work) -> bool:
    return work.tricks <= LIGHT_TRICKS and work.samples <= LIGHT_SAMPLES and not work.is_long


class Dispatcher:
    """Light calls have workers and a queue of their own, so long work cannot starve them."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._metrics = Metrics() if settings.has_metrics else None
        watch = self._metrics.watch if self._metrics else lambda _: None
        lane = partial(Lane, workers=settings.workers, on_change=watch)
        self._heavy = lane("heavy", queue_size=settings.queue_size)
        self._light = lane("light", queue_size=settings.queue_size)
        self._text = lane("text", queue_size=max(settings.queue_size, _TEXT_QUEUE))
        self._batch = lane("batch", queue_size=0)
        # All batches together leave the heavy lane's queue to single calls.
        self._heavy_items = asyncio.Semaphore(settings.workers)
        self.draining = asyncio.Event()
        self.active = 0
        self.gathering = Gathering()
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
        if self.settings.is_logged:
            log(f"method={method} status={status} ms={1000 * seconds:.1f} nodes={nodes}")
        if self._metrics:
            self._metrics.count(method, status, seconds, nodes)

    async def answer(self, call: ServiceCall, question: Question[A]) -> A:
        return await self.written_answer(call, question, lambda answer: answer)

    async def written_answer(
        self, call: ServiceCall, question: Question[A], write: Callable[[A], R]
    ) -> R:
        """Whoever answers also writes. Work that outgrows its place begins again in the next."""
        work = admitted_work(question)
        if is_light(work):
            if work.is_bounded_by_nodes:  # to hand it over would take longer than most answers
                with suppress(CancelledError):
                    return write(call.search(question, work, nodes=NODES_IN_PLACE))
            with suppress(CancelledError):
                light = partial(call.search, question, work, seconds=LIGHT_SECONDS)
                return await self._light.run(lambda: write(light()), may_refuse=True)
        return await self._heavy.run(lambda: write(call.search(question, work)), may_refuse=True)

    async def batch_work(self, work: Callable[[], A]) -> A:
        return await self._batch.run(work, may_refuse=False)

    async def heavy_item(self, work: Callable[[], A]) -> A:
        async with self._heavy_items:
            return await self._heavy.run(work, may_refuse=False)

    async def text_work(self, work: Callable[[], A], may_refuse: bool = True) -> A:
        """Reading a request or making a page. It never searches, so its size bounds its time."""
        return await self._text.run(work, may_refuse)

    async def reading(self, size: int, read: Callable[[], A]) -> A:
        """Of a request with so many bytes. To hand a short one over would take longer."""
        return read() if size <= _SHORT_REQUEST_BYTES else await self.text_work(read)
