"""Many records at once: in chunks, with bounded work in flight, results in input order."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from dataclasses import replace
from threading import Event, Thread
from typing import Any

from ..errors import OptionError
from ..files.defaults import Defaults
from ..files.record import Entry, Given
from ..limits import Limits, thread_count
from ..notation.options import RawOptions
from ..questions.question import LocalSolver
from .jobs import Answers, Job
from .preparing import Prepared

# A chunk should outlast the cost of handing it over, which is higher between machines.
_NEAR_CHUNK_SECONDS = 0.05
_FAR_CHUNK_SECONDS = 0.5
_LARGEST_CHUNK = 192
_CHUNKS_A_WORKER = 4
_POLL_SECONDS = 0.05


class _Ended(Event):
    """A cancel flag that stays behind when its job goes to a process, which is ended instead."""

    def __reduce__(self) -> Any:
        return Event, ()


class _ReadAhead:
    """Reads on a thread of its own, so that results are not held up by slow input."""

    def __init__(self, entries: Iterator[Entry]) -> None:
        self._ready: deque[Entry] = deque()
        self._has_come, self._has_room = Event(), Event()
        self._failure: Exception | None = None
        self._has_ended = self._is_closed = False
        Thread(target=self._read, args=(entries,), daemon=True).start()

    def _read(self, entries: Iterator[Entry]) -> None:
        ready = self._ready
        try:
            for entry in entries:
                ready.append(entry)
                if not self._has_come.is_set():
                    self._has_come.set()
                while len(ready) >= 2 * _LARGEST_CHUNK and not self._is_closed:
                    self._has_room.wait()
                    self._has_room.clear()
                if self._is_closed:
                    return
        except Exception as failure:
            self._failure = failure
        finally:
            self._has_ended = True
            self._has_come.set()

    def take(self, most: int, patience: float = 0) -> list[Entry]:
        self._has_come.clear()
        if not (self._ready or self._has_ended):
            self._has_come.wait(patience)
        taken = [self._ready.popleft() for _ in range(min(most, len(self._ready)))]
        self._has_room.set()
        return taken

    def is_used_up(self) -> bool:
        """Whether all has been taken. If the input broke off, raises its error then."""
        if not self._has_ended or self._ready:
            return False
        if self._failure:
            raise self._failure
        return True

    def close(self) -> None:
        self._is_closed = True
        self._has_room.set()


def run_batch(
    records: Iterable[Given],
    job: str = "solve",
    *,
    defaults: RawOptions | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Generator[dict[str, Any], None, None]:
    """A result record for each record, in order. A bad record gives an error record.

    A record may be a mapping, a `Position` or a `View` too. `job` is solve, trump, review, hint,
    reach or estimate. `defaults` fills in what a record leaves out, and `timeout` is for each
    record. It uses threads, unless you give it an `executor` with that many workers.

    >>> next(run_batch([{"deal": "N:K...7 9.A.. .98.. 8..9.", "trump": "S"}], "reach"))
    {'id': '1', 'reached': True}
    """
    work = Job(job, Defaults(defaults or {}), timeout)
    return results_of(records, work, threads, executor, cancel)


def results_of(
    records: Iterable[Given],
    job: Job,
    threads: int | None,
    executor: Executor | None,
    cancel: Event | None,
) -> Generator[dict[str, Any], None, None]:
    return _flattened(chunks_of(Prepared(records, job.defaults), job, threads, executor, cancel))


def _flattened(chunks: Generator[Any, None, None]) -> Generator[dict[str, Any], None, None]:
    with closing(chunks):
        for chunk in chunks:
            yield from chunk


def chunks_of(
    source: Prepared, job: Job, threads: int | None, executor: Executor | None, cancel: Event | None
) -> Generator[Any, None, None]:
    """What the job writes of each chunk of results."""
    limits = Limits(None, cancel, threads)
    if executor or not isinstance(job.solver, LocalSolver):  # the searching is done elsewhere
        limits.threads = thread_count(threads)
    return _chunks(source, job, executor, limits)


def _submitted(pool: Executor, job: Job, chunk: list[Entry], lang: str | None) -> Future[Answers]:
    try:
        return pool.submit(job.answer_all, chunk, lang)
    except RuntimeError as error:
        if "start new thread" not in str(error):
            raise
        raise OptionError.of("no_room_for_threads", "threads") from None


def _raise_for_a_lost_worker(in_flight: Iterable[Future[Answers]]) -> None:
    """Out of turn, as the chunks before its own may take hours."""
    for future in in_flight:
        if future.done() and isinstance(failure := future.exception(), ChildProcessError):
            raise failure


def _chunks(
    source: Prepared, job: Job, executor: Executor | None, limits: Limits
) -> Generator[Any, None, None]:
    in_flight: deque[Future[Answers]] = deque()
    aim, ended = _FAR_CHUNK_SECONDS, _Ended()
    if executor is None or isinstance(executor, ThreadPoolExecutor):
        aim, job = _NEAR_CHUNK_SECONDS, replace(job, cancel=ended)
    size, workers = 1, limits.threads
    with ExitStack() as stack:
        pool = executor or stack.enter_context(ThreadPoolExecutor(workers))
        entries = _ReadAhead(source.entries)
        try:
            while in_flight or not entries.is_used_up():
                limits.check()
                while len(in_flight) < _CHUNKS_A_WORKER * workers and (
                    chunk := entries.take(size, 0 if in_flight else _POLL_SECONDS)
                ):
                    in_flight.append(_submitted(pool, job, chunk, source.lang))
                if in_flight and wait([in_flight[0]], _POLL_SECONDS).done:
                    answers = in_flight.popleft().result()
                    source.mention(answers.unknown_keys)
                    fitting = int(aim * answers.size / max(answers.seconds, 1e-6))
                    size = max(1, min(fitting, 2 * size, _LARGEST_CHUNK))
                    yield answers.written
                    if answers.failure:
                        raise answers.failure
                else:
                    _raise_for_a_lost_worker(in_flight)
        finally:
            entries.close()
            for future in in_flight:
                future.cancel()
            ended.set()
