"""Single gRPC calls, handed to the service's core.

Each is served as a stream that is read once, as only then can the wait for its message be
bounded. It is the same on the wire.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, NoReturn, TypeAlias

import grpc

from manille.messages import worded

from ..core.access import bears_token
from ..core.calls import ServiceCall
from ..core.dispatcher import Dispatcher
from ..core.faults import fault_of
from ..errors import ServiceError
from .messages import METHODS, SEARCH_SECONDS, check_size, decode, read_question, write_answer
from .statuses import as_status

Context: TypeAlias = "grpc.aio.ServicerContext[Any, Any]"


async def respond(
    dispatcher: Dispatcher, call: ServiceCall, request: Any, encode: Callable[[Any], bytes]
) -> bytes:
    read = partial(read_question, request)
    question = await dispatcher.reading(request.ByteSize(), read)
    return await dispatcher.written_answer(
        call, question, lambda answer: encode(write_answer(question, answer))
    )


def as_bytes(message: Any) -> bytes:
    return bytes(message.SerializeToString())


async def refuse(context: Context, error: Exception, request: Any = None) -> NoReturn:
    status = as_status(fault_of(error), request)
    await context.abort(status.code, status.details, status.trailing_metadata)


async def one_message(dispatcher: Dispatcher, context: Context) -> bytes:
    async with dispatcher.requests.bounded():
        data = await context.read()
    if not isinstance(data, bytes):
        raise ServiceError(worded("no_request"), "UNIMPLEMENTED")
    return data


def search_seconds(context: Context) -> float:
    for key, value in context.invocation_metadata() or ():
        if key == SEARCH_SECONDS:
            with suppress(ValueError):
                return float(value) if float(value) > 0 else inf
    return inf


async def answer_unary(dispatcher: Dispatcher, method: str, _: object, context: Context) -> bytes:
    request = None
    try:
        data = await one_message(dispatcher, context)
        with dispatcher.call(method, context.time_remaining(), search_seconds(context)) as call:
            await dispatcher.gathering.joined()
            check_size(len(data))
            request = decode(f"{method}Request", data)
            return await respond(dispatcher, call, request, as_bytes)
    except Exception as error:
        await refuse(context, error, request)


class Routes(grpc.GenericRpcHandler):
    """The token guards every call, streams and reflection included, but for health checks."""

    def __init__(self, dispatcher: Dispatcher, handlers: dict[str, Any]) -> None:
        self._dispatcher, self._handlers = dispatcher, handlers

    def service(self, handler_call_details: grpc.HandlerCallDetails) -> Any:
        path, token = handler_call_details.method, self._dispatcher.settings.token
        if token is None or path.startswith("/grpc.health.v1.Health/"):
            return self._handlers.get(path)
        header = dict(handler_call_details.invocation_metadata).get("authorization", "")
        if bears_token(str(header), token):
            return self._handlers.get(path)

        async def turn_away(_: object, context: Context) -> NoReturn:
            await refuse(context, unauthenticated(self._dispatcher, path))

        return grpc.stream_stream_rpc_method_handler(turn_away)  # fits any kind of call


def unauthenticated(dispatcher: Dispatcher, path: str) -> ServiceError:
    """The method's name comes from the caller, so only known ones are logged."""
    method = path.rpartition("/")[2]
    dispatcher.record(method if method in (*METHODS, "SolveBatch") else "other", "UNAUTHENTICATED")
    return ServiceError(worded("needs_token"), "UNAUTHENTICATED")
