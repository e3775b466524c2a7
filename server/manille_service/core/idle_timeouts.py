"""Bounds on waiting for callers: for how long, and for how many at once."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from manille.messages import worded

from ..errors import ServiceError

MOST_WAITS = 2048

GiveUp = Callable[[], object]


class Waits:
    """When there are too many, the oldest is given up, so idle callers never keep a new one out."""

    def __init__(self, seconds: float, most: int = MOST_WAITS) -> None:
        self._seconds, self._most = seconds, most
        self._timers: dict[GiveUp, asyncio.TimerHandle] = {}

    def begin(self, give_up: GiveUp) -> None:
        """If this wait has begun already, it begins afresh."""
        self.end(give_up)
        loop = asyncio.get_running_loop()
        self._timers[give_up] = loop.call_later(self._seconds, self._expire, give_up)
        if len(self._timers) > self._most:
            self._expire(next(iter(self._timers)))

    def end(self, give_up: GiveUp) -> None:
        if timer := self._timers.pop(give_up, None):
            timer.cancel()

    def _expire(self, give_up: GiveUp) -> None:
        self.end(give_up)
        give_up()

    @asynccontextmanager
    async def bounded(self) -> AsyncIterator[GiveUp]:
        """A block that ends with an error if its wait is given up."""
        limit = asyncio.timeout(None)
        give_up = partial(_end_now, limit)
        try:
            async with limit:
                self.begin(give_up)
                yield give_up
        except TimeoutError:
            if not limit.expired():
                raise
            raise ServiceError(worded("idle_too_long"), "DEADLINE_EXCEEDED") from None
        finally:
            self.end(give_up)


def _end_now(limit: asyncio.Timeout) -> None:
    if not limit.expired():
        limit.reschedule(0)
