"""Several processes on the same ports, which the system shares the connections out to."""

import socket
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from select import select
from time import monotonic, sleep

from manille import InputError
from manille.children import Child, Parent
from manille.messages import worded

from ..core.log import log
from ..core.metrics import forget_process
from ..core.settings import Settings, listening_sockets
from ..errors import ServiceError
from .one_process import StopSignals, serve_here

_POLL_SECONDS = 0.05
_PAUSE_SECONDS = 1  # before another try, where a process could not start
_EXIT_SECONDS = 5  # after the grace period, for a process that is stuck


def serve_in_children(
    settings: Settings,
    stops: Callable[[], int],
    on_ready: Callable[[Settings], None],
    on_draining: Callable[[], None],
) -> None:
    """As `serve_here`."""
    with ExitStack() as stack:
        settings = _with_ports_held(replace(settings, shares_ports=True), stack)
        children = [_started(settings) for _ in range(settings.processes)]
        stack.callback(_end_all, children)
        for child in children:
            if failure := _failure_to_start(child):
                raise failure
        on_ready(settings)
        while not stops():  # a child may begin to drain first, so its word is left for `_drain`
            sleep(_POLL_SECONDS)
            for place, child in enumerate(children):
                if child.poll() is not None and not stops():
                    children[place] = _replacement(child, settings)
        _drain(children, settings.grace_seconds, stops, on_draining)


def _with_ports_held(settings: Settings, stack: ExitStack) -> Settings:
    bound = {}
    for field, address in (("address", settings.address), ("http", settings.http)):
        for each in listening_sockets(address, field, _holder) if address else ():
            stack.enter_context(each)
            bound[field] = address and address._replace(port=each.getsockname()[1])
    return replace(settings, address=bound.get("address"), http=bound.get("http"))


def _holder(address: tuple[str, int], family: socket.AddressFamily) -> socket.socket:
    """It takes no connections, but keeps another server out also while no child listens."""
    holder = socket.socket(family)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)  # after an earlier server
    holder.bind(address)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
    return holder


def _started(settings: Settings) -> Child:
    child = Child(_serve_for_parent)
    child.send(settings)
    return child


def _end_all(children: list[Child]) -> None:
    for child in children:
        child.end()


def _failure_to_start(child: Child) -> Exception | None:
    try:
        failure: InputError | None = child.receive()
    except EOFError:
        return ServiceError(worded("service_failed"), "INTERNAL")
    return failure


def _with_news(children: list[Child]) -> list[Child]:
    by_pipe = {child.stdout: child for child in children if child.stdout}
    return [by_pipe[pipe] for pipe in select([*by_pipe], [], [], _POLL_SECONDS)[0]]


def _hear(child: Child) -> None:
    try:
        child.receive()
    except EOFError:
        child.wait()


def _replacement(dead: Child, settings: Settings) -> Child:
    dead.end()
    forget_process(dead.pid)
    log(f"process {dead.pid} ended with status {dead.returncode}, and is replaced")
    child = _started(settings)
    if _failure_to_start(child):
        sleep(_PAUSE_SECONDS)
    return child


def _drain(
    children: list[Child], grace: float, stops: Callable[[], int], on_draining: Callable[[], None]
) -> None:
    end, told, serving = monotonic() + grace + _EXIT_SECONDS, 0, {*children}
    while (alive := [each for each in children if each.poll() is None]) and monotonic() < end:
        if told < stops():
            told = stops()
            end = min(end, monotonic() + _EXIT_SECONDS) if told > 1 else end
            for child in alive:
                child.send(told)
        for child in _with_news(alive):
            _hear(child)
            if serving == {child}:
                on_draining()
            serving.discard(child)


def _serve_for_parent() -> None:
    """It tells when it is ready, or why not, and when it drains."""
    parent, own, told = Parent(), StopSignals(), 0

    def stops() -> int:
        """A service manager may signal every process, which is still one request to stop."""
        nonlocal told
        while not parent.said.empty():
            told = parent.said.get()
        return max(told, min(own.count(), 1))

    try:
        serve_here(parent.said.get(), stops, lambda _: parent.send(None), lambda: parent.send(None))
    except InputError as failure:
        parent.send(failure)
