"""A solver that asks a service."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from threading import Event
from time import monotonic
from typing import Any, Self, TypeVar, cast

import grpc
from tenacity import Retrying, retry_if_exception, wait_exponential

from manille import InputError, Solution
from manille.limits import Limits
from manille.messages import worded
from manille.questions.question import Question
from manille.questions.solve import Solve

from ..core.access import checked_token
from ..core.addresses import Address
from ..errors import ServiceError
from ..v1 import solver_pb2 as pb
from ..v1.solver_pb2_grpc import SolverServiceStub
from .channels import open_channel
from .failures import error_from_item
from .messages import SEARCH_SECONDS, method_of, read_answer, write_question
from .statuses import error_from_call

A = TypeVar("A")

_CANCEL_POLL_SECONDS = 0.01
_BATCH_CALLS_A_REPLICA = 4
_GREETING_SECONDS = 5
# How long a batch waits, by what is wrong.
_PATIENCE_SECONDS = {"RESOURCE_EXHAUSTED": 300, "UNAVAILABLE": 60, "CANCELLED": 60}


def _answer_in(response: Any) -> Any:
    try:
        return read_answer(response)
    except InputError as error:  # not the caller's fault
        message = worded("client_too_old", fault=error.message)
        raise ServiceError(message, "UNIMPLEMENTED") from None


class RemoteSolver:
    def __init__(
        self,
        address: str | Sequence[str],
        tls: bool,
        ca_file: str | os.PathLike[str] | None,
        token: str | None,
    ) -> None:
        texts = address.split(",") if isinstance(address, str) else address
        self._addresses = [Address.parse(text, "server") for text in texts]
        self._metadata: tuple[tuple[str, str], ...] = ()
        if token is not None:
            self._metadata = (("authorization", f"Bearer {checked_token(token)}"),)
        self._channel = open_channel(self._addresses, tls, ca_file)
        self._stub = SolverServiceStub(self._channel)
        self._is_patient = False
        self._was_reached = Event()
        self.calls_in_flight = _BATCH_CALLS_A_REPLICA * len(self._addresses)  # for a batch

    def close(self) -> None:
        self._channel.close()

    def patient(self) -> Self:
        """The same for a batch, which waits out a service that is busy or starting again.

        Its time limit is for the search alone, so a record is never blamed for a lost replica.
        """
        with suppress(grpc.RpcError):  # a service that was never there is not waited for
            check: Any = self._channel.unary_unary("/grpc.health.v1.Health/Check")
            check(b"", timeout=_GREETING_SECONDS)
            self._was_reached.set()
        twin = copy(self)
        twin._is_patient = True  # noqa: SLF001
        return twin

    def ask(self, question: Question[A], limits: Limits) -> A:
        call = (getattr(self._stub, method_of(question)), write_question(question), limits)
        response = self._retrying()(self._call, *call) if self._is_patient else self._call(*call)
        self._was_reached.set()
        return cast(A, _answer_in(response))

    def _retrying(self) -> Retrying:
        first_failures: dict[str, float] = {}

        def may_pass(error: BaseException) -> bool:
            if not isinstance(error, ServiceError) or error.status not in _PATIENCE_SECONDS:
                return False
            waited = monotonic() - first_failures.setdefault(error.status, monotonic())
            is_there = self._was_reached.is_set() or error.status != "UNAVAILABLE"
            return is_there and waited < _PATIENCE_SECONDS[error.status]

        return Retrying(retry=retry_if_exception(may_pass), wait=wait_exponential(0.01, max=0.5))

    def solve_stream(
        self, questions: Iterable[Solve]
    ) -> Iterator[tuple[int, Solution | Exception]]:
        failures: list[Exception] = []

        def items() -> Iterator[pb.SolveBatchRequest]:
            try:
                for index, question in enumerate(questions):
                    yield pb.SolveBatchRequest(id=str(index), solve=write_question(question))
            except Exception as failure:  # gRPC would log it and cancel the stream
                failures.append(failure)

        replies = self._stub.SolveBatch(items(), metadata=self._metadata)
        try:
            for reply in replies:
                failed = reply.HasField("error")
                yield (
                    int(reply.id),
                    error_from_item(reply.error) if failed else _answer_in(reply.solve),
                )
        except grpc.RpcError as call:
            raise self._error(call) from None
        finally:
            replies.cancel()
        if failures:
            raise failures[0]

    def _call(self, rpc: Any, request: object, limits: Limits) -> Any:
        sent: dict[str, Any] = {"timeout": limits.timeout, "metadata": self._metadata}
        if self._is_patient and limits.timeout:
            sent = {"metadata": (*self._metadata, (SEARCH_SECONDS, str(limits.timeout)))}
        try:
            if limits.cancel is None:
                return rpc(request, **sent)
            untimed = Limits(None, limits.cancel)
            untimed.check()
            pending = rpc.future(request, **sent)
            try:
                while True:
                    try:
                        return pending.result(_CANCEL_POLL_SECONDS)
                    except grpc.FutureTimeoutError:
                        untimed.check()
            finally:
                pending.cancel()
        except grpc.RpcError as call:
            raise self._error(call) from None

    def _error(self, call: grpc.RpcError) -> Exception:
        return error_from_call(call, ",".join(map(str, self._addresses)))
