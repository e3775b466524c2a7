"""Bounds on waiting for callers: for how long, and for how many at once."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from time import monotonic

from manille.messages import worded

from ..errors import ServiceError

MOST_WAITS = 2048

GiveUp = Callable[[], object]


class Waits:
    """When there are too many, the oldest is given up, so idle callers never keep a new one out."""

    def __init__(self, seconds: float, most: int = MOST_WAITS) -> None:
        self._seconds, self._most = seconds, most
        self._ends: dict[GiveUp, float] = {}  # all last as long, so the first ends first
        self._timer: asyncio.TimerHandle | None = None

    def begin(self, give_up: GiveUp) -> None:
        """If this wait has begun already, it begins afresh."""
        self.end(give_up)
        self._ends[give_up] = monotonic() + self._seconds
        if len(self._ends) > self._most:
            self._expire(next(iter(self._ends)))
        if self._timer is None:
            self._look_again(self._seconds)

    def end(self, give_up: GiveUp) -> None:
        self._ends.pop(give_up, None)

    def _expire(self, give_up: GiveUp) -> None:
        self.end(give_up)
        give_up()

    def _look_again(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._expire_all_due)

    def _expire_all_due(self) -> None:
        self._timer = None
        for give_up, end in [*self._ends.items()]:
            if (left := end - monotonic()) > 0:
                return self._look_again(left)
            self._expire(give_up)
        return None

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
