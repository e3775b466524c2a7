"""`SolveBatch`: a two-way stream, with a few items in hand at a time."""

import asyncio
from functools import partial
from typing import Any

from manille import OptionError
from manille.messages import worded

from ..core.calls import ServiceCall
from ..core.dispatcher import Dispatcher
from ..core.faults import fault_of
from ..core.idle_timeouts import GiveUp, Waits
from ..errors import ServiceError
from ..v1 import solver_pb2 as pb
from .failures import as_item
from .handlers import Context, refuse, respond
from .messages import check_size, decode

MAX_STREAMS = 32
MAX_ID_LENGTH = 1024


class Streams:
    """An item is read only when an earlier reply has gone out, which is the flow control.

    Workers put replies down and move on, so a stream that stops reading holds none.
    """

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._open = 0
        self._waits = Waits(dispatcher.settings.idle_seconds)
        # All streams together leave the lane's queue to single calls.
        self._turns = asyncio.Semaphore(dispatcher.settings.workers)

    async def serve(self, _: object, context: Context) -> None:
        try:
            async with self._waits.bounded() as give_up:
                first = await context.read()  # until it has sent something, a stream has no place
                with self._dispatcher.call("SolveBatch", context.time_remaining()) as call:
                    if self._open == MAX_STREAMS:
                        raise ServiceError(worded("too_many_batches"), "RESOURCE_EXHAUSTED")
                    self._open += 1
                    try:
                        await self._answer_all(call, first, context, give_up)
                    finally:
                        self._open -= 1
        except ServiceError as error:
            await refuse(context, error)

    async def _answer_all(
        self, call: ServiceCall, data: object, context: Context, give_up: GiveUp
    ) -> None:
        credits, writing = asyncio.Semaphore(4 * self._dispatcher.settings.workers), asyncio.Lock()
        searching = 0

        async def answer(item: bytes) -> None:
            nonlocal searching
            searching += 1
            self._waits.end(give_up)
            async with self._turns:
                reply = await self._reply(call, item)
            searching -= 1
            if not searching:  # what happens next is up to the caller
                self._waits.begin(give_up)
            async with writing:
                await context.write(reply)
            credits.release()

        try:
            async with asyncio.TaskGroup() as tasks:
                while isinstance(data, bytes):
                    tasks.create_task(answer(data))
                    await credits.acquire()
                    data = await context.read()
        except ExceptionGroup:  # only a write can fail
            raise asyncio.CancelledError from None

    async def _reply(self, call: ServiceCall, data: bytes) -> bytes:
        name, request = "", None
        try:
            item = decode("SolveBatchRequest", data)
            name = item.id[:MAX_ID_LENGTH]
            if name != item.id:
                raise OptionError.of("text_too_long", "id", name="id", most=MAX_ID_LENGTH)
            check_size(data)
            if (kind := item.WhichOneof("request")) is None:
                raise OptionError.of("empty_item", "request")
            request = getattr(item, kind)
            encode = partial(_encoded_reply, name, kind)
            return await respond(self._dispatcher, call, request, encode, in_batch=True)
        except Exception as error:
            return _encoded_reply(name, "error", as_item(fault_of(error), request))


def _encoded_reply(name: str, kind: str, result: Any) -> bytes:
    return pb.SolveBatchResponse(id=name, **{kind: result}).SerializeToString()
