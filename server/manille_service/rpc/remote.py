"""A solver that asks a service."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import cycle
from threading import Event, Thread
from time import monotonic
from typing import Any, TypeVar, cast

import grpc
from tenacity import Retrying, retry_if_exception, wait_exponential

from manille import InputError, OptionError, Solution
from manille.limits import Flag, Limits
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
from .messages import MAX_CHUNK, SEARCH_SECONDS, method_of, read_answer, write_item, write_question
from .statuses import error_from_call

A = TypeVar("A")

_CANCEL_POLL_SECONDS = 0.01
_BATCH_CALLS_A_REPLICA = 4
_CONNECTIONS = 8  # to each replica, so that a batch reaches its several processes
_GREETING_SECONDS = 5
_PAUSE_SECONDS = 0.5  # at most, for the connection and again before the next try
# How long a batch waits, by what is wrong.
_PATIENCE_SECONDS = {"RESOURCE_EXHAUSTED": 300, "UNAVAILABLE": 60, "CANCELLED": 60}


def _answer_in(response: Any) -> Any:
    try:
        return read_answer(response)
    except InputError as error:  # not the caller's fault
        message = worded("client_too_old", fault=error.message)
        raise ServiceError(message, "UNIMPLEMENTED") from None


@contextmanager
def _cancelled_by(flag: Flag | None, call: Any) -> Iterator[None]:
    """A flag can only be polled, so a thread watches it while the caller waits for the call."""
    ended = Event()

    def watch(flag: Flag) -> None:
        while not ended.wait(_CANCEL_POLL_SECONDS):
            if flag.is_set():
                call.cancel()

    if flag:
        Thread(target=watch, args=(flag,), daemon=True).start()
    try:
        yield
    except (grpc.RpcError, grpc.FutureCancelledError):
        Limits(None, flag).check_cancel()
        raise
    finally:
        ended.set()
        call.cancel()


def _result_in(reply: pb.SolveBatchResponse) -> tuple[int, Any]:
    if not reply.id:  # a server from before there were chunks finds no request in one
        raise ServiceError(worded("server_too_old"), "UNIMPLEMENTED")
    result = getattr(reply, kind := reply.WhichOneof("result") or "error")
    return int(reply.id), error_from_item(result) if kind == "error" else _answer_in(result)


class RemoteSolver:
    def __init__(
        self,
        address: str | Sequence[str],
        tls: bool,
        ca_file: str | os.PathLike[str] | None,
        token: str | None,
        insecure: bool = False,
    ) -> None:
        texts = address.split(",") if isinstance(address, str) else address
        self._addresses = [Address.parse(text, "server") for text in texts]
        self._metadata: tuple[tuple[str, str], ...] = ()
        if token is not None:
            self._metadata = (("authorization", f"Bearer {checked_token(token)}"),)
            for each in () if tls or ca_file is not None or insecure else self._addresses:
                if not (each.is_local and each.is_loopback):
                    raise OptionError.of("token_in_the_clear", "token", address=each)
        opened = partial(open_channel, self._addresses, tls, ca_file)  # it connects when first used
        self._channels = [opened(), *(opened(is_for_streams=True) for _ in range(_CONNECTIONS))]
        self._stub = SolverServiceStub(self._channels[0])
        self._for_streams = cycle(self._channels[1:])
        self._was_reached = Event()
        self.calls_in_flight = _BATCH_CALLS_A_REPLICA * len(self._addresses)  # for a batch

    def close(self) -> None:
        for channel in self._channels:
            channel.close()

    def greet(self) -> None:
        """A batch waits for a service that has gone, but not for one that was never there."""
        self._knock(self._channels[0], timeout=_GREETING_SECONDS)

    def _knock(self, channel: grpc.Channel, **options: object) -> None:
        with suppress(grpc.RpcError):
            check: Any = channel.unary_unary("/grpc.health.v1.Health/Check")
            check(b"", **options)
            self._was_reached.set()

    def ask(self, question: Question[A], limits: Limits) -> A:
        rpc, request = getattr(self._stub, method_of(question)), write_question(question)
        sent: dict[str, Any] = {"timeout": limits.timeout, "metadata": self._metadata}
        try:
            if limits.cancel is None:
                return cast(A, _answer_in(rpc(request, **sent)))
            limits.check_cancel()
            with _cancelled_by(limits.cancel, call := rpc.future(request, **sent)):
                return cast(A, _answer_in(call.result()))
        except grpc.RpcError as failure:
            raise self._error(failure) from None

    def ask_all(
        self, questions: Sequence[Question[Any]], timeout: float | None, cancel: Flag | None
    ) -> list[Any]:
        """Over a stream, and what is left of them over another if that breaks.

        The time limit is for each search alone, so a record is never blamed for a lost replica.
        """
        items = {place: write_item(place, each) for place, each in enumerate(questions)}
        metadata = (*self._metadata, (SEARCH_SECONDS, str(timeout))) if timeout else self._metadata
        answers: list[Any] = [None] * len(items)
        channel = next(self._for_streams)

        def ask_the_rest() -> None:
            Limits(None, cancel).check_cancel()
            left: list[Any] = [*items.values()]
            starts = range(0, len(left), MAX_CHUNK)
            chunks = [
                pb.SolveBatchRequest(chunk=pb.ChunkOfItems(items=left[at : at + MAX_CHUNK]))
                for at in starts
            ]
            for place, answer in self._replies(channel, iter(chunks), metadata, cancel):
                if isinstance(answer, ServiceError):
                    raise answer
                answers[place] = answer
                del items[place]
            if items:
                raise ServiceError(worded("service_failed"), "CANCELLED")

        if items:
            self._retrying(channel)(ask_the_rest)
        return answers

    def _retrying(self, channel: grpc.Channel) -> Retrying:
        first_failures: dict[str, float] = {}

        def may_pass(error: BaseException) -> bool:
            if not isinstance(error, ServiceError) or error.status not in _PATIENCE_SECONDS:
                return False
            waited = monotonic() - first_failures.setdefault(error.status, monotonic())
            is_there = self._was_reached.is_set() or error.status != "UNAVAILABLE"
            return is_there and waited < _PATIENCE_SECONDS[error.status]

        return Retrying(
            retry=retry_if_exception(may_pass),
            wait=wait_exponential(0.01, max=_PAUSE_SECONDS),
            # Older releases of gRPC connect again only while some call is waiting.
            before_sleep=lambda _: self._knock(
                channel, timeout=_PAUSE_SECONDS, wait_for_ready=True
            ),
        )

    def solve_stream(
        self, questions: Iterable[Solve]
    ) -> Iterator[tuple[int, Solution | Exception]]:
        failures: list[Exception] = []

        def items() -> Iterator[pb.SolveBatchRequest]:
            try:
                for place, question in enumerate(questions):
                    yield pb.SolveBatchRequest(**write_item(place, question))
            except Exception as failure:  # gRPC would log it and cancel the stream
                failures.append(failure)

        yield from self._replies(next(self._for_streams), items(), self._metadata, None)
        if failures:
            raise failures[0]

    def _replies(
        self,
        channel: grpc.Channel,
        items: Iterator[pb.SolveBatchRequest],
        metadata: Any,
        cancel: Flag | None,
    ) -> Iterator[tuple[int, Any]]:
        stream = SolverServiceStub(channel).SolveBatch
        try:
            with _cancelled_by(cancel, replies := stream(items, metadata=metadata)):
                for reply in replies:
                    self._was_reached.set()
                    yield from map(_result_in, reply.chunk.replies or [reply])
        except grpc.RpcError as failure:
            raise self._error(failure) from None

    def _error(self, call: grpc.RpcError) -> Exception:
        return error_from_call(call, ",".join(map(str, self._addresses)))
