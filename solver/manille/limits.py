"""Time limits, cancellation and threads for long calls."""

import os
from collections.abc import Callable, Iterable
from threading import Lock, Thread
from time import monotonic
from typing import Protocol, TypeVar

from .checks import whole_number
from .cores import available_cores
from .errors import CancelledError, OptionError, TimedOutError
from .messages import Message, worded

T = TypeVar("T")
R = TypeVar("R")

MAX_THREADS = 1024
MAX_TIMEOUT = 10**9
ANY_NODES = 2**63


class Flag(Protocol):
    """What a `threading.Event` is asked."""

    def is_set(self) -> bool: ...


def check_timeout(timeout: float | None, field: str = "timeout") -> None:
    if timeout is not None and not (
        isinstance(timeout, (int, float)) and 0 < timeout <= MAX_TIMEOUT
    ):
        raise OptionError.of("bad_seconds", field, name=field, given=timeout)


def no_progress() -> None:
    return None


class Limits:
    """When one call has to stop, and the threads that it may use: None is one for each core.

    Its clock starts when it is made. A search that needs more than `nodes` is cancelled.
    """

    __slots__ = ("_deadline", "abandoned", "cancel", "nodes", "progress", "threads", "timeout")

    def __init__(
        self,
        timeout: float | None = None,
        cancel: Flag | None = None,
        threads: int | None = 1,
        nodes: int = ANY_NODES,
    ) -> None:
        check_timeout(timeout)
        if cancel is not None and not hasattr(cancel, "is_set"):
            raise OptionError.of("bad_cancel", "cancel")
        self.timeout = timeout
        self._deadline = None if timeout is None else monotonic() + timeout
        self.cancel, self.nodes = cancel, nodes
        self.threads = min(thread_count(threads), _USEFUL_THREADS)
        self.abandoned = False
        self.progress: Callable[[], Message | None] = no_progress  # any thread may ask

    def for_one_thread(self) -> "Limits":
        """The same deadline and flag, for a part of the work."""
        part = Limits(self.timeout, self.cancel)
        part._deadline = self._deadline
        return part

    def check_cancel(self) -> None:
        if self.abandoned or (self.cancel is not None and self.cancel.is_set()):
            raise CancelledError(worded("cancelled"))

    def check(self) -> None:
        self.check_cancel()
        if self._deadline is not None and monotonic() >= self._deadline:
            raise TimedOutError(worded("timed_out", seconds=f"{self.timeout:.3g}"))


_USEFUL_THREADS = max(os.cpu_count() or 1, 4)  # for searching: more would only take memory


def thread_count(threads: int | None) -> int:
    if threads is None:
        return available_cores()
    return whole_number(threads, "threads", 1, MAX_THREADS)


def run_in_order(
    work: Callable[[T], R], items: Iterable[T], threads: int, limits: Limits, results: list[R]
) -> None:
    """Work through the items on several threads, the caller's among them.

    `results` receives the longest finished run from the first item, even if this raises.
    """
    finished: dict[int, R] = {}
    failures: list[BaseException] = []
    numbered = enumerate(items)
    taking = Lock()

    def take_items() -> None:
        try:
            while True:
                with taking:
                    taken = next(numbered, None)
                if taken is None:
                    return
                limits.check()
                finished[taken[0]] = work(taken[1])
                with taking:
                    while len(results) in finished:
                        results.append(finished.pop(len(results)))
        except BaseException as failure:
            failures.append(failure)
            limits.abandoned = True

    helpers = [Thread(target=take_items) for _ in range(threads - 1)]
    try:
        for helper in helpers:
            helper.start()
        take_items()
        for helper in helpers:
            helper.join()
    except BaseException:  # Ctrl-C while waiting
        limits.abandoned = True
        raise
    if failures:
        raise next((each for each in failures if not isinstance(each, Exception)), failures[0])
