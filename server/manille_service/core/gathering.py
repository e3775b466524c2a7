"""Calls that arrive close together are answered one after another.

Between two calls the transport runs much code of its own, which leaves the processor's caches cold.
In a row, short calls take a quarter less time.
"""

import asyncio

_QUIET_TURNS = 8  # of the event loop, which take about 30 µs
_MOST_CALLS = 12


class Gathering:
    def __init__(self) -> None:
        self._waiting: list[asyncio.Future[None]] = []
        self._quiet_turns = 0

    def joined(self) -> asyncio.Future[None]:
        """It is done once no more calls seem to come."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._look, loop)
        self._waiting.append(turn := loop.create_future())
        self._quiet_turns = 0
        return turn

    def _look(self, loop: asyncio.AbstractEventLoop) -> None:
        self._quiet_turns += 1
        if self._quiet_turns < _QUIET_TURNS and len(self._waiting) < _MOST_CALLS:
            loop.call_soon(self._look, loop)
            return
        for turn in self._waiting:
            if not turn.cancelled():
                turn.set_result(None)
        self._waiting.clear()
