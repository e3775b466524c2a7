"""The life of a call: admitted, queued, solved and recorded."""

from dataclasses import dataclass, field
from threading import Lock
from time import monotonic
from typing import Any

import grpc

from manille import CancelledError, TimedOutError

from ..errors import ServiceError
from ..v1 import solver_pb2 as pb
from ..wire.faults import Fault
from ..wire.results import write_result
from .lanes import Cancellation, Lane
from .monitoring import Metrics, log, log_failure
from .tasks import TASKS, decode

# A hint stops this long before its deadline, or a quarter of its time if that is less.
_HINT_MARGIN_SECONDS = 0.1


@dataclass(slots=True)
class Call:
    method: str
    deadline: float
    cancel: Cancellation = field(default_factory=Cancellation)
    start: float = field(default_factory=monotonic)
    nodes: int = 0


class Dispatcher:
    """Light calls have workers and a queue of their own, so long work cannot starve them."""

    def __init__(self, workers: int, queue_size: int, max_seconds: float) -> None:
        self.lanes = (Lane("heavy", workers, queue_size), Lane("light", workers, queue_size))
        self.metrics: Metrics | None = None
        self.is_draining = False
        self.active = 0
        self._max_seconds = max_seconds
        self._counting = Lock()

    def begin(self, method: str, context: grpc.ServicerContext) -> Call:
        call = Call(method, monotonic() + context.time_remaining())
        if not context.add_callback(call.cancel.set):
            call.cancel.set()
        with self._counting:
            self.active += 1
        return call

    def end(self, call: Call, status: grpc.StatusCode) -> None:
        with self._counting:
            self.active -= 1
        self.record(call.method, status, monotonic() - call.start, call.nodes)

    def record(self, method: str, status: grpc.StatusCode, seconds: float, nodes: int) -> None:
        log(f"method={method} status={status.name} ms={1000 * seconds:.1f} nodes={nodes}")
        if self.metrics:
            self.metrics.count(method, status.name, seconds, nodes)

    def refuse_if_draining(self) -> None:
        if self.is_draining:
            raise ServiceError("the service is shutting down", "UNAVAILABLE")

    def answer(self, call: Call, method: str, request: Any, in_batch: bool = False) -> Any:
        """The response. An item of a batch is never light, and waits however long the queue."""
        task = TASKS[method](request)
        lane = self.lanes[task.is_light and not in_batch]
        lane.enter(call.cancel, may_refuse=not in_batch)
        try:
            left = call.deadline - monotonic()
            if task.is_hint:
                left -= min(_HINT_MARGIN_SECONDS, left / 4)
            if left <= 0:
                raise TimedOutError("the deadline passed before a worker was free")
            result = task.run(timeout=min(left, self._max_seconds), cancel=call.cancel)
        finally:
            lane.leave()
        return write_result(method, result)

    def unary(self, method: str, data: bytes, context: grpc.ServicerContext) -> bytes:
        call, request = self.begin(method, context), None
        try:
            self.refuse_if_draining()
            request = decode(getattr(pb, f"{method}Request"), data)
            response = self.answer(call, method, request)
        except Exception as error:
            fault = fault_of(error, call, request)
        else:
            call.nodes = getattr(response, "nodes", 0)
            self.end(call, grpc.StatusCode.OK)
            return bytes(response.SerializeToString())
        self.end(call, fault.status)
        context.abort_with_status(fault.as_status())


def fault_of(error: Exception, call: Call, request: Any) -> Fault:
    if isinstance(error, CancelledError) and monotonic() >= call.deadline:
        error = TimedOutError("the deadline passed")
    fault = Fault.of(error, request)
    if fault.status is grpc.StatusCode.INTERNAL:
        log_failure(error)
    return fault
