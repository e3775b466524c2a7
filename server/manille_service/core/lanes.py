"""A lane of the service: a fixed number of workers with a bounded queue."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from manille.messages import worded

from ..errors import ServiceError

A = TypeVar("A")


class Lane:
    """First come, first served."""

    def __init__(
        self, name: str, workers: int, queue_size: int, on_change: Callable[["Lane"], None]
    ) -> None:
        self.name, self._on_change = name, on_change
        self.busy = self.queued = 0
        self._queue_size = queue_size
        self._free = asyncio.Semaphore(workers)
        self._threads = ThreadPoolExecutor(workers, name)
        on_change(self)

    def _count(self, queued: int = 0, busy: int = 0) -> None:
        self.queued += queued
        self.busy += busy
        self._on_change(self)

    async def run(self, work: Callable[[], A], may_refuse: bool) -> A:
        """If this is cancelled, the worker stays taken until `work` has seen that and ended."""
        if may_refuse and self._free.locked() and self.queued >= self._queue_size:
            raise ServiceError(worded("service_busy"), "RESOURCE_EXHAUSTED")
        self._count(queued=1)
        try:
            await self._free.acquire()
        finally:
            self._count(queued=-1)
        self._count(busy=1)
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[A] = loop.create_future()

        def settle(setter: Callable[[Any], None], value: object) -> None:
            self._count(busy=-1)
            self._free.release()
            if not outcome.cancelled():
                setter(value)

        def on_thread() -> None:
            try:
                loop.call_soon_threadsafe(settle, outcome.set_result, work())
            except Exception as error:
                loop.call_soon_threadsafe(settle, outcome.set_exception, error)

        self._threads.submit(on_thread)
        return await outcome
