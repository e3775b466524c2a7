"""Many records at once: in chunks, with bounded work in flight, results in input order."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace
from threading import Condition, Event, Thread
from typing import Any

from ..errors import OptionError
from ..files.record import Record
from ..limits import Limits, thread_count
from ..notation.options import RawOptions
from ..questions.question import LocalSolver
from .jobs import Job
from .preparing import prepared

# A chunk should outlast the cost of handing it over, which is higher between processes.
_THREAD_CHUNK_SECONDS = 0.05
_PROCESS_CHUNK_SECONDS = 0.5
_LARGEST_CHUNK = 128
_CHUNKS_A_WORKER = 4
_POLL_SECONDS = 0.05


class _ReadAhead:
    """Reads on a thread of its own, so that results are not held up by slow input."""

    def __init__(self, records: Iterator[Record]) -> None:
        self._ready: deque[Record] = deque()
        self._changed = Condition()
        self._failure: Exception | None = None
        self._has_ended = self._is_closed = False
        Thread(target=self._read, args=(records,), daemon=True).start()

    def _read(self, records: Iterator[Record]) -> None:
        try:
            for record in records:
                with self._changed:
                    self._ready.append(record)
                    self._changed.notify_all()
                    while len(self._ready) >= 2 * _LARGEST_CHUNK and not self._is_closed:
                        self._changed.wait()
                    if self._is_closed:
                        return
        except Exception as failure:
            self._failure = failure
        finally:
            with self._changed:
                self._has_ended = True
                self._changed.notify_all()

    def take(self, most: int, patience: float = 0) -> list[Record]:
        with self._changed:
            self._changed.wait_for(lambda: self._ready or self._has_ended, patience)
            self._changed.notify_all()
            return [self._ready.popleft() for _ in range(min(most, len(self._ready)))]

    def is_used_up(self) -> bool:
        """Whether all has been taken. If the input broke off, raises its error then."""
        if not self._has_ended or self._ready:
            return False
        if self._failure:
            raise self._failure
        return True

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()


def run_batch(
    records: Iterable[Record | RawOptions],
    job: str = "solve",
    *,
    defaults: RawOptions | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Generator[dict[str, Any], None, None]:
    """A result record for each record, in order. A bad record gives an error record.

    `job` is solve, trump, review, hint or reach. `defaults` fills in what a record leaves out, and
    `timeout` is for each record. With an `executor`, `threads` says how many workers it has.

    >>> next(run_batch([{"deal": "N:K...7 9.A.. .98.. 8..9.", "trump": "S"}], "reach"))
    {'id': '1', 'reached': True}
    """
    return results_of(records, Job(job, dict(defaults or {}), timeout), threads, executor, cancel)


def results_of(
    records: Iterable[Record | RawOptions],
    job: Job,
    threads: int | None,
    executor: Executor | None,
    cancel: Event | None,
) -> Generator[dict[str, Any], None, None]:
    limits = Limits(None, cancel, threads)
    if executor or not isinstance(job.solver, LocalSolver):  # the searching is done elsewhere
        limits.threads = thread_count(threads)
    return _results(prepared(records, job.defaults), job, executor, limits)


def _submitted(
    pool: Executor, job: Job, chunk: list[Record]
) -> Future[tuple[list[dict[str, Any]], float]]:
    try:
        return pool.submit(job.answer_all, chunk)
    except RuntimeError as error:
        if "start new thread" not in str(error):
            raise
        raise OptionError.of("no_room_for_threads", "threads") from None


def _results(
    records: Iterator[Record], job: Job, executor: Executor | None, limits: Limits
) -> Generator[dict[str, Any], None, None]:
    in_flight: deque[Future[tuple[list[dict[str, Any]], float]]] = deque()
    aim, ended = _PROCESS_CHUNK_SECONDS, Event()
    if executor is None or isinstance(executor, ThreadPoolExecutor):  # an event cannot go further
        aim, job = _THREAD_CHUNK_SECONDS, replace(job, cancel=ended)
    size, workers = 1, limits.threads
    with ExitStack() as stack:
        pool = executor or stack.enter_context(ThreadPoolExecutor(workers))
        source = _ReadAhead(records)
        try:
            while in_flight or not source.is_used_up():
                limits.check()
                while len(in_flight) < _CHUNKS_A_WORKER * workers and (
                    chunk := source.take(size, 0 if in_flight else _POLL_SECONDS)
                ):
                    in_flight.append(_submitted(pool, job, chunk))
                if in_flight and wait([in_flight[0]], _POLL_SECONDS).done:
                    results, seconds = in_flight.popleft().result()
                    fitting = int(aim * len(results) / max(seconds, 1e-6))
                    size = max(1, min(fitting, 2 * size, _LARGEST_CHUNK))
                    yield from results
        finally:
            source.close()
            for future in in_flight:
                future.cancel()
            ended.set()
