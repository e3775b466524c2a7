"""The service on whichever transports it has, on one event loop."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from time import monotonic

from ..core.settings import Settings

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run  # about 5% more calls a second

_STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGBREAK")  # the last is Windows's


class StopSignals:
    """The first asks the service to drain, and the second to wait no longer."""

    def __init__(self) -> None:
        self._received: list[int] = []
        for name in filter(signal.Signals.__members__.__contains__, _STOP_SIGNALS):
            signal.signal(signal.Signals[name], lambda number, _: self._received.append(number))

    def count(self) -> int:
        return len(self._received)


def serve_here(
    settings: Settings,
    stops: Callable[[], int],
    on_ready: Callable[[Settings], None],
    on_draining: Callable[[], None],
) -> None:
    """`stops` counts the requests to stop. `on_ready` gets the settings with the real ports."""
    from ..core.dispatcher import Dispatcher  # a supervisor does without all this

    async def serve() -> None:
        dispatcher, http, address = Dispatcher(settings), settings.http, settings.address
        async with AsyncExitStack() as servers:
            if http:
                from ..web.server import http_server

                http = await servers.enter_async_context(http_server(dispatcher, http))
            if address:
                from ..rpc.server import grpc_server

                address = await servers.enter_async_context(grpc_server(dispatcher, address))
            gc.freeze()
            on_ready(replace(settings, http=http, address=address))
            while not stops():
                await asyncio.sleep(0.05)

            # Keep listening while calls finish, so that health checks are told to go elsewhere.
            dispatcher.draining.set()
            on_draining()
            end = monotonic() + settings.grace_seconds
            while dispatcher.active and monotonic() < end and stops() == 1:
                await asyncio.sleep(0.01)

    run(serve())
