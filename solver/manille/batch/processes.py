"""Threads that each hand their work to a process of their own, once a run proves long.

`ProcessPoolExecutor` cannot begin without its processes, stop one in mid-search, or end them with
a parent that is killed.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread, local
from time import monotonic
from typing import Any, BinaryIO

from ..messages import worded

_WORTH_A_START = 0.05  # seconds of work that waits, which is about what a process takes to start
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # more than a chunk's results, which hold no cycle
_PROGRAM = f"from {__name__} import work_for_parent; work_for_parent()"


class WorkerLost(OSError):
    """As the system does to a process when memory runs out."""


class Workers(ThreadPoolExecutor):
    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._count, self._own = count, local()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._unfinished: set[Future[Any]] = set()
        self._behind_since = monotonic()
        self._is_long = self._has_ended = False

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if not self._unfinished:
            self._behind_since = monotonic()
        elif len(self._unfinished) > self._count > 1:
            self._is_long |= monotonic() - self._behind_since > _WORTH_A_START
        future = super().submit(self._run, fn, args)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future

    def _run(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> object:
        if not self._is_long:
            return function(*arguments)
        if not hasattr(self._own, "process"):
            self._own.process = self._started()
        process = self._own.process
        try:
            _send(process.stdin, (function, arguments))
            result, failure = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkerLost(worded("worker_lost", status=process.wait())) from None
        if failure:
            raise failure
        return result

    def _started(self) -> subprocess.Popen[bytes]:
        """Out of the terminal's reach, so that Ctrl-C comes to the parent alone."""
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._processes.append(process)
        if self._has_ended:
            process.kill()
        return process

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._has_ended = True
        for process in self._processes:
            process.kill()
        super().shutdown(wait, cancel_futures=cancel_futures)
        for process in self._processes:
            with suppress(OSError):
                process.communicate()


def _send(pipe: BinaryIO, value: object) -> None:
    pipe.write(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def work_for_parent() -> None:
    """A second thread listens, so that the parent's end is noticed in mid-search too."""
    tasks: SimpleQueue[tuple[Callable[..., object], tuple[object, ...]]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                tasks.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(1)

    Thread(target=listen, daemon=True).start()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    while True:
        function, arguments = tasks.get()
        try:
            outcome: tuple[object, Exception | None] = function(*arguments), None
        except Exception as failure:
            outcome = None, failure
        try:
            _send(sys.stdout.buffer, outcome)
        except BrokenPipeError:
            os._exit(1)
