"""A Dask cluster, as an executor."""

import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from threading import Event, Thread
from time import monotonic
from typing import Any

from manille import OptionError
from manille.limits import MAX_THREADS
from manille.messages import Message, worded

from ..errors import ServiceError
from .asking import warn

_PACKAGE = "manille-solver"
_CONNECT_SECONDS = 10
_WORKERLESS_SECONDS = 60
_WATCH_SECONDS = 0.5
_FEWEST_WORKERS = 4  # to plan for, since more may join


class TaskDropped:
    """A cancel flag for a worker. Dask cannot stop a running task, and only marks it."""

    def is_set(self) -> bool:
        import distributed

        dask: Any = distributed
        worker = dask.get_worker()
        task = worker.state.tasks.get(worker.get_current_task())
        return task is None or task.state == "cancelled"


def _task() -> Callable[[bytes, str, str], tuple[str, object]]:
    """An inner function travels as code and its work as bytes, so a scheduler needs no package.

    It gives the release that the worker has, if any, and the result.
    """

    def run(work: bytes, package: str, release: str) -> tuple[str, object]:
        import pickle
        from importlib import metadata

        try:
            if (found := metadata.version(package)) != release:
                return found, None
            function, arguments = pickle.loads(work)
        except ImportError:
            return "", None
        return release, function(*arguments)

    return run


class _Cluster(Executor):
    """Whatever goes wrong with the cluster fails every chunk, with one `ServiceError`."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address, self._release = client, address, version(_PACKAGE)
        self._pending: dict[Future[Any], object] = {}  # Dask drops a task that nobody refers to
        self._fault: Message | None = None
        self.ended = Event()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        outcome: Future[Any] = Future()
        self._pending[outcome] = None
        try:
            work = pickle.dumps((fn, args))
            task = self._client.submit(_task(), work, _PACKAGE, self._release, pure=False)
            self._pending[outcome] = task
            task.add_done_callback(lambda _: self._finish(outcome, task))
        except Exception:  # Dask has several, and some are plain
            self._fail("cluster_lost")
        return outcome

    def _finish(self, outcome: Future[Any], task: Any) -> None:
        try:
            found, result = task.result()
        except BaseException as error:  # its CancelledError is no Exception
            is_lost = self._client.status != "running" or task.cancelled()
            self._fail("cluster_lost" if is_lost else "cluster_failed", cause=type(error).__name__)
            return
        if found != self._release:
            fault = "worker_release" if found else "worker_lacks_package"
            self._fail(fault, found=found, package=_PACKAGE, release=self._release)
            return
        self._pending.pop(outcome, None)
        with suppress(InvalidStateError):
            outcome.set_result(result)

    def _fail(self, fault: str, **facts: str) -> None:
        self._fault = self._fault or worded(fault, address=self._address, **facts)
        error = ServiceError(self._fault, "UNAVAILABLE")
        for outcome in list(self._pending):
            with suppress(InvalidStateError):
                outcome.set_exception(error)

    def threads(self) -> int:
        found = self._client.nthreads(callback_timeout=_WORKERLESS_SECONDS)
        return int(sum(found.values()))

    def watch(self) -> None:
        workerless_since = None
        while not self.ended.wait(_WATCH_SECONDS):
            try:
                has_workers = self.threads() > 0
            except Exception:
                self._fail("cluster_lost")
                continue
            if has_workers:
                workerless_since = None
            elif workerless_since is None:
                workerless_since = monotonic()
                warn(worded("waiting_for_workers", seconds=_WORKERLESS_SECONDS))
            elif monotonic() - workerless_since > _WORKERLESS_SECONDS:
                self._fail("cluster_empty")


@contextmanager
def cluster_at(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many chunks the cluster can work on at once."""
    try:
        import distributed
    except ImportError:
        raise OptionError.of("needs_dask", "scheduler") from None
    dask: Any = distributed
    logging.disable()  # Dask's own log would repeat our errors, with tracebacks
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError) as error:
        raise OptionError.of("bad_scheduler", "scheduler", cause=str(error)) from None
    except OSError:
        raise ServiceError(
            worded("scheduler_out_of_reach", address=address), "UNAVAILABLE"
        ) from None
    cluster = _Cluster(client, address)
    Thread(target=cluster.watch, daemon=True).start()
    try:
        yield cluster, min(max(cluster.threads(), _FEWEST_WORKERS), MAX_THREADS)
    finally:
        cluster.ended.set()
        with suppress(OSError):
            client.close(timeout=_CONNECT_SECONDS)
