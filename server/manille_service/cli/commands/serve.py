"""`manille serve`: run the service."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from manille.cores import available_cores
from manille.limits import MAX_THREADS, check_timeout

from ...core.access import find_token
from ...core.addresses import Address
from ...core.settings import Settings, read_origin

_MOST_USUAL_PROCESSES = 8
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _setting(name: str, text: str, **more: Any) -> Callable[[Any], Any]:
    variable = "MANILLE_" + name.upper().replace("-", "_")
    return click.option(
        f"--{name}", help=text, envvar=variable, show_envvar=True, show_default=True, **more
    )


@click.command()
@_setting("address", "Where to listen.", metavar="HOST:PORT", default="127.0.0.1:50051")
@_setting("http", "Also serve JSON over HTTP, and the board, here.", metavar="HOST:PORT")
@_setting(
    "allow-origin",
    "A site whose pages may call over HTTP. May be repeated.",
    metavar="URL",
    multiple=True,
)
@_setting(
    "processes",
    f"That share the ports, on Linux. Default: one for each core, up to {_MOST_USUAL_PROCESSES}.",
    type=click.IntRange(1, MAX_THREADS),
    metavar="N",
)
@_setting(
    "workers",
    "Searches at once in each lane of a process. Default: one for each core.",
    type=click.IntRange(1, MAX_THREADS),
    metavar="N",
)
@_setting(
    "queue-size",
    "Calls that may wait in each lane of a process.",
    type=click.IntRange(0, 4096),
    metavar="N",
    default=Settings.queue_size,
)
@_setting(
    "max-seconds",
    "The longest that one call may search.",
    type=float,
    metavar="SECONDS",
    default=Settings.max_seconds,
)
@_setting(
    "idle-seconds",
    "How long a stream or a connection may be idle.",
    type=float,
    metavar="SECONDS",
    default=Settings.idle_seconds,
)
@_setting(
    "grace-seconds",
    "How long calls may go on after SIGTERM.",
    type=click.FloatRange(0),
    metavar="SECONDS",
    default=Settings.grace_seconds,
)
@_setting(
    "metrics-port", "Serve Prometheus metrics here.", type=click.IntRange(0, 65535), metavar="PORT"
)
@_setting("cert-file", "The TLS certificate, in PEM.", type=_FILE)
@_setting("key-file", "The TLS private key, in PEM.", type=_FILE)
@_setting(
    "token-file", "The token that callers must send. Default: $MANILLE_TOKEN.", metavar="FILE"
)
@_setting("insecure", "Listen beyond loopback without both TLS and a token.", is_flag=True)
def serve(
    address: str,
    http: str | None,
    allow_origin: tuple[str, ...],
    processes: int | None,
    workers: int | None,
    token_file: str | None,
    **settings: Any,
) -> None:
    """Run the service.

    \b
    manille serve --http 127.0.0.1:8080
    """
    from ... import serving  # slow to import, and `--help` loads this module

    for name in ("max_seconds", "idle_seconds"):
        check_timeout(settings[name], name)
    serving.serve(
        Settings(
            address=Address.parse(address, "address"),
            http=None if http is None else Address.parse(http, "http"),
            origins=tuple(map(read_origin, allow_origin)),
            workers=workers or available_cores(),
            processes=processes or min(available_cores(), _MOST_USUAL_PROCESSES),
            is_logged=True,
            token=find_token(token_file),
            **settings,
        )
    )
