"""Threads that each hand their work to a process of their own, once a run proves long."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import local
from time import monotonic
from typing import Any

from ..children import Child, Parent
from ..messages import worded

_WORTH_A_START = 0.03  # seconds of being behind, which is about what a process takes to start
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # more than a chunk's results, which hold no cycle


class Workers(ThreadPoolExecutor):
    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._count, self._own = count, local()
        self._children: list[Child] = []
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
        child = getattr(self._own, "child", None) or self._started()
        child.send((function, arguments))
        try:
            result, failure = child.receive()
        except EOFError:
            raise ChildProcessError(worded("worker_lost", status=child.wait())) from None
        if failure:
            raise failure
        return result

    def _started(self) -> Child:
        self._own.child = child = Child(_work_for_parent)
        self._children.append(child)
        if self._has_ended:
            child.kill()
        return child

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._has_ended = True
        for child in self._children:
            child.kill()
        super().shutdown(wait, cancel_futures=cancel_futures)
        for child in self._children:
            child.end()


def _work_for_parent() -> None:
    parent = Parent()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    while True:
        function, arguments = parent.said.get()
        try:
            parent.send((function(*arguments), None))
        except Exception as failure:
            parent.send((None, failure))
