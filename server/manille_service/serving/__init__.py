"""Starting and stopping the service, in one process or in several."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from importlib.util import find_spec

from manille import OptionError

from ..core.log import log
from ..core.settings import Settings, check_settings
from .one_process import StopSignals, serve_here

_WEB_PACKAGES = ("connectrpc", "python_multipart", "starlette", "uvicorn")


def serve(settings: Settings, when_ready: Callable[[str], None] = lambda _: None) -> None:
    """Run until SIGTERM or Ctrl-C. `when_ready` is told the address of the board."""
    if settings.http and not all(map(find_spec, _WEB_PACKAGES)):
        raise OptionError.of("needs_web_extra", "http")
    check_settings(settings)
    say = log if settings.is_logged else lambda _: None

    def on_ready(bound: Settings) -> None:
        if bound.http:
            url = f"http{'s' * bool(bound.cert_file)}://{bound.http}/"
            say(f"serving {url}")
            when_ready(url)
        if bound.address:
            say(f"listening on {bound.address}")

    with ExitStack() as stack:
        stop = StopSignals()
        if settings.address and settings.metrics_port is not None:
            from ..core.metrics import served_metrics

            stack.enter_context(
                served_metrics(settings.address._replace(port=settings.metrics_port))
            )
        run = serve_here
        if settings.processes > 1 and sys.platform == "linux":  # no other system shares a port out
            from .supervisor import serve_in_children as run
        run(settings, stop.count, on_ready, lambda: say("shutting down"))
