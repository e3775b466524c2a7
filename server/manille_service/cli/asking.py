"""Who answers a command's question, and how the answer is printed."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TypeVar

import click

import manille
from manille.limits import Limits
from manille.messages import worded
from manille.notation.options import RawOptions
from manille.questions.question import LocalSolver, Question, Solver

from ..render.terminal import Terminal
from .progress import searching
from .speaking import say, terminal, warn

if TYPE_CHECKING:
    from ..rpc.remote import RemoteSolver

A = TypeVar("A")


@contextmanager
def service_for(options: RawOptions) -> Iterator["RemoteSolver | None"]:
    """The service that `--server` names, if it is given."""
    if "server" not in options:
        if options.keys() & {"tls", "ca_file", "token_file", "insecure"}:
            raise manille.OptionError(worded("needs_server"), "server")
        yield None
        return
    from ..core.access import find_token
    from ..rpc.remote import RemoteSolver  # gRPC is slow to import

    token = find_token(options.get("token_file"))
    remote = RemoteSolver(
        options["server"], "tls" in options, options.get("ca_file"), token, "insecure" in options
    )
    with closing(remote):
        yield remote


@contextmanager
def solver_for(options: RawOptions) -> Iterator[Solver]:
    with service_for(options) as service:
        yield service or LocalSolver()


def limits(options: RawOptions) -> Limits:
    return Limits(options.get("timeout"), None, options.get("threads"))


def ask(options: RawOptions, question: Question[A]) -> A:
    with solver_for(options) as solver:
        return ask_of(solver, question, limits(options))


def ask_of(solver: Solver, question: Question[A], within: Limits) -> A:
    with searching(within):
        return solver.ask(question, within)


def say_json(record: object) -> None:
    import json  # only --json needs it

    click.echo(json.dumps(record))


def report(options: RawOptions, result: object, show: Callable[[Terminal], str]) -> None:
    for warning in getattr(getattr(result, "sheet", result), "warnings", ()):
        warn(warning)
    if "as_json" in options:
        say_json({"id": options.get("id", "1"), **manille.to_record(result)})
    else:
        say(show(terminal()))
