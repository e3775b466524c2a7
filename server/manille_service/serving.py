"""Starting and stopping the service, on whichever transports it has."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack
from importlib.util import find_spec
from time import monotonic

from manille import OptionError

from .core.dispatcher import Dispatcher
from .core.log import log
from .core.metrics import Metrics
from .core.settings import Settings, check_settings

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run  # about 5% more calls a second

_WEB_PACKAGES = ("connectrpc", "python_multipart", "starlette", "uvicorn")
_STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGBREAK")  # the last is Windows's


def serve(settings: Settings, when_ready: Callable[[str], None] = lambda _: None) -> None:
    """Run until SIGTERM or Ctrl-C. `when_ready` is told the address of the board."""
    if settings.http and not all(map(find_spec, _WEB_PACKAGES)):
        raise OptionError.of("needs_web_extra", "http")
    check_settings(settings)
    signals: list[int] = []
    for name in filter(signal.Signals.__members__.__contains__, _STOP_SIGNALS):
        signal.signal(signal.Signals[name], lambda received, _: signals.append(received))
    run(_run(settings, signals, when_ready))


async def _run(settings: Settings, signals: list[int], when_ready: Callable[[str], None]) -> None:
    dispatcher = Dispatcher(settings)
    if settings.address and settings.metrics_port is not None:
        dispatcher.metrics = Metrics(dispatcher.lanes)
        dispatcher.metrics.serve(settings.address._replace(port=settings.metrics_port))
    async with AsyncExitStack() as servers:
        if settings.http:
            from .web.server import http_server

            address = await servers.enter_async_context(http_server(dispatcher, settings.http))
            url = f"http{'s' * bool(settings.cert_file)}://{address}/"
            log.info(f"serving {url}")
            when_ready(url)
        if settings.address:
            from .rpc.server import grpc_server

            address = await servers.enter_async_context(grpc_server(dispatcher, settings.address))
            log.info(f"listening on {address}")
        while not signals:
            await asyncio.sleep(0.05)

        # Keep listening while calls finish, so that health checks can be told why to go elsewhere.
        dispatcher.draining.set()
        log.info("shutting down")
        end = monotonic() + settings.grace_seconds
        while dispatcher.active and monotonic() < end and len(signals) == 1:
            await asyncio.sleep(0.01)
