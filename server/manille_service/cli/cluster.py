"""A Dask cluster, as an executor."""

import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from platform import python_version_tuple
from threading import Event, Thread
from time import monotonic
from typing import Any, NamedTuple

from manille import OptionError
from manille.limits import MAX_THREADS
from manille.messages import Message, worded

from ..errors import ServiceError
from .speaking import warn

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


class _Call(NamedTuple):
    """Unpickling this makes the call. So a scheduler needs no package, and no bytecode is sent."""

    function: Callable[..., object]
    arguments: tuple[object, ...]

    def __reduce__(self) -> Any:
        return self.function, self.arguments


def _installed() -> tuple[str, str]:
    return version(_PACKAGE), ".".join(python_version_tuple()[:2])


def _on_worker(expected: tuple[str, str], work: bytes) -> tuple[tuple[str, str], object]:
    """The release and the Python that the worker has; and if they are ours, the result."""
    found = _installed()
    return found, pickle.loads(work) if found == expected else None


class _Cluster(Executor):
    """Whatever goes wrong with the cluster fails every chunk, with one `ServiceError`."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address, self._own = client, address, _installed()
        self._pending: dict[Future[Any], object] = {}  # Dask drops a task that nobody refers to
        self._fault: Message | None = None
        self.ended = Event()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        outcome: Future[Any] = Future()
        self._pending[outcome] = None
        try:
            work = _Call(_on_worker, (self._own, pickle.dumps(_Call(fn, args))))
            task = self._client.submit(pickle.loads, pickle.dumps(work), pure=False)
            self._pending[outcome] = task
            task.add_done_callback(lambda _: self._finish(outcome, task))
        except Exception:  # Dask has several, and some are plain
            self._fail("cluster_lost")
        return outcome

    def _finish(self, outcome: Future[Any], task: Any) -> None:
        try:
            (release, python), result = task.result()
        except AttributeError:  # an earlier release has no `_on_worker`
            (release, python), result = ("1.3.0 or earlier", ""), None
        except ImportError:
            self._fail("worker_lacks_package", package=_PACKAGE)
            return
        except BaseException as error:  # its CancelledError is no Exception
            is_lost = self._client.status != "running" or task.cancelled()
            self._fail("cluster_lost" if is_lost else "cluster_failed", cause=type(error).__name__)
            return
        if release != self._own[0]:
            self._fail("worker_release", found=release, package=_PACKAGE, release=self._own[0])
        elif python != self._own[1]:
            self._fail("worker_python", found=python, python=self._own[1])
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
