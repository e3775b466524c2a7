"""Who answers a command's question, and how the answer is printed."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

import manille
from manille.notation.records import Options, to_record

from ..display.spelling import Spelling


@contextmanager
def solver_for(options: Options) -> Iterator[Any]:
    """The library itself, or with `--server` a client that has the same calls."""
    if "server" not in options:
        if options.keys() & {"tls", "ca_file", "token_file"}:
            raise manille.OptionError("--tls, --ca-file and --token-file need --server", "server")
        yield manille
        return
    from ..client import Client  # gRPC is slow to import
    from ..tokens import find_token

    with Client(
        options["server"],
        tls="tls" in options,
        ca_file=options.get("ca_file"),
        token=find_token(options.get("token_file")),
    ) as client:
        yield client


def limits(options: Options) -> dict[str, Any]:
    return {"threads": options.get("threads"), "timeout": options.get("timeout")}


def spelling_for(options: Options) -> Spelling:
    has_symbols = "utf" in (sys.stdout.encoding or "").lower()
    return Spelling(options.get("lang", "en"), has_symbols)


def say(text: str) -> None:
    encoding = sys.stdout.encoding or "ascii"
    click.echo(text.encode(encoding, "replace").decode(encoding))


def say_json(record: object) -> None:
    import json  # only --json needs it

    click.echo(json.dumps(record))


def report(options: Options, result: object, show: Callable[[Spelling], str]) -> None:
    if "as_json" in options:
        say_json({"id": options.get("id", "1"), **to_record(result)})
    else:
        say(show(spelling_for(options)))


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)
