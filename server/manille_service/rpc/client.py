"""The library's calls, answered by a service."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import wraps
from inspect import Parameter, signature
from threading import Event
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import manille
from manille import Description, Detail, Position, Rules, Solution, View
from manille.batch.jobs import Job
from manille.batch.runs import results_of
from manille.files.defaults import Defaults
from manille.files.record import Given
from manille.limits import Limits
from manille.notation.options import RawOptions
from manille.questions.describe import DescribePosition
from manille.questions.question import answered_by
from manille.questions.solve import Solve, read_detail
from manille.questions.variants import ListVariants

from .remote import RemoteSolver

P = ParamSpec("P")
R = TypeVar("R")


def _by_the_service(function: Callable[P, R]) -> Callable[Concatenate["Client", P], R]:
    """One of the library's functions as a method, with the same arguments and docstring."""

    @wraps(function)
    def method(client: "Client", /, *arguments: P.args, **keywords: P.kwargs) -> R:
        for ignored in ("threads", "table_bytes"):
            keywords.pop(ignored, None)
        with answered_by(client._remote):  # noqa: SLF001
            return function(*arguments, **keywords)

    shown = signature(function)
    own = Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)
    vars(method)["__signature__"] = shown.replace(parameters=[own, *shown.parameters.values()])
    return method


class Client:
    """Has the library's calls, with the same results and errors. Safe from any thread.

    `address` is `HOST:PORT`, or several of them as a list or with commas between. `ca_file`
    implies `tls`. Without TLS, a `token` goes beyond this machine only if `insecure` is true.
    The service decides on `threads` and `table_bytes`, so they have no effect.
    `review_match` makes a call for each played deal, each with the whole `timeout`.
    """

    def __init__(
        self,
        address: str | Sequence[str] = "localhost:50051",
        *,
        tls: bool = False,
        ca_file: str | os.PathLike[str] | None = None,
        token: str | None = None,
        insecure: bool = False,
    ) -> None:
        self._remote = RemoteSolver(address, tls, ca_file, token, insecure)

    def close(self) -> None:
        """End the connections. Leaving a `with` block does so too."""
        self._remote.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    solve = _by_the_service(manille.solve)
    choose_trump = _by_the_service(manille.choose_trump)
    review = _by_the_service(manille.review)
    reach = _by_the_service(manille.reach)
    estimate = _by_the_service(manille.estimate)
    score_match = _by_the_service(manille.score_match)
    review_match = _by_the_service(manille.review_match)
    suggest = _by_the_service(manille.suggest)
    suggest_card = _by_the_service(manille.suggest_card)
    suggest_trump = _by_the_service(manille.suggest_trump)
    suggest_double = _by_the_service(manille.suggest_double)

    def describe(self, subject: Position | View, *, timeout: float | None = None) -> Description:
        """As `manille.describe`."""
        return self._remote.ask(DescribePosition.of(subject), Limits(timeout))

    def list_variants(self, *, timeout: float | None = None) -> tuple[Rules, ...]:
        """As `manille.list_variants`."""
        return self._remote.ask(ListVariants(), Limits(timeout))

    def run_batch(
        self,
        records: Iterable[Given],
        job: str = "solve",
        *,
        defaults: RawOptions | None = None,
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> Generator[dict[str, Any], None, None]:
        """In chunks, over so many streams as there are `threads`. Waits out a busy service."""
        work = Job(job, Defaults(defaults or {}), timeout, self._remote)
        self._remote.greet()
        calls = self._remote.calls_in_flight if threads is None else threads
        return results_of(records, work, calls, None, cancel)

    def solve_batch(
        self, positions: Iterable[Position], detail: Detail | str = "cards"
    ) -> Iterator[tuple[int, Solution | Exception]]:
        """Solve over one stream. Gives each position's index with its answer, as they are ready."""
        return self._remote.solve_stream(Solve(each, read_detail(detail)) for each in positions)
