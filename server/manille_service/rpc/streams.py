"""`SolveBatch`: a two-way stream, with a bounded number of items in hand."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from manille import CancelledError, OptionError
from manille.messages import worded

from ..core.calls import ServiceCall, admitted_work
from ..core.dispatcher import LIGHT_SECONDS, Dispatcher, is_light
from ..core.faults import fault_of
from ..core.waits import GiveUp, Waits
from ..errors import ServiceError
from ..v1 import solver_pb2 as pb
from .failures import as_item
from .handlers import Context, refuse, search_seconds
from .messages import answer_fields, check_size, decode, read_question

MAX_STREAMS = 32
MAX_ID_LENGTH = 1024
ITEMS_A_WORKER = 32
_TURN_SECONDS = 0.02  # after which a worker goes on to the next stream


class Streams:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._open = 0
        self._waits = Waits(dispatcher.settings.idle_seconds)

    async def serve(self, _: object, context: Context) -> None:
        try:
            async with self._waits.bounded() as give_up:
                first = await context.read()  # until it has sent something, a stream has no place
                limits = (context.time_remaining(), search_seconds(context))
                with self._dispatcher.call("SolveBatch", *limits) as call:
                    if self._open == MAX_STREAMS:
                        raise ServiceError(worded("too_many_batches"), "RESOURCE_EXHAUSTED")
                    self._open += 1
                    try:
                        await _Stream(
                            self._dispatcher, call, context, self._waits, give_up
                        ).answer_all(first)
                    finally:
                        self._open -= 1
        except ServiceError as error:
            await refuse(context, error)


class _Stream:
    """An item is read only when an earlier reply has gone out, which is the flow control.

    Workers put replies down and move on, so a stream that stops reading holds none.
    """

    def __init__(
        self,
        dispatcher: Dispatcher,
        call: ServiceCall,
        context: Context,
        waits: Waits,
        give_up: GiveUp,
    ) -> None:
        self._dispatcher, self._call, self._context = dispatcher, call, context
        self._waits, self._give_up = waits, give_up
        self._arrived: deque[bytes] = deque()
        self._replies: asyncio.Queue[bytes] = asyncio.Queue()
        self._room = asyncio.Semaphore(ITEMS_A_WORKER * dispatcher.settings.workers)
        self._workers = 0
        self._on_loop = asyncio.get_running_loop().call_soon_threadsafe

    async def answer_all(self, data: object) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                writing = tasks.create_task(self._write_all())
                while isinstance(data, bytes):
                    self._arrived.append(data)
                    if self._workers < self._dispatcher.settings.workers:
                        self._workers += 1
                        tasks.create_task(self._work())
                    await self._room.acquire()
                    data = await self._context.read()
                for _ in range(ITEMS_A_WORKER * self._dispatcher.settings.workers):
                    await self._room.acquire()  # until every reply is out
                writing.cancel()
        except ExceptionGroup:  # only a write can fail
            raise asyncio.CancelledError from None

    async def _write_all(self) -> None:
        while True:
            await self._context.write(await self._replies.get())
            self._room.release()

    async def _work(self) -> None:
        self._waits.end(self._give_up)
        while self._arrived:
            if heavy := await self._dispatcher.batch_work(self._take_turn):
                self._replies.put_nowait(await self._dispatcher.heavy_item(heavy))
        self._workers -= 1
        if not self._workers:  # what happens next is up to the caller
            self._waits.begin(self._give_up)

    def _take_turn(self) -> Callable[[], bytes] | None:
        """On a worker: the items that have arrived, up to a heavy one, which it gives."""
        end = monotonic() + _TURN_SECONDS
        with suppress(IndexError):  # another worker may take the last
            while monotonic() < end and not self._call.has_ended:
                reply = self._reply(self._arrived.popleft())
                if not isinstance(reply, bytes):
                    return reply
                self._on_loop(self._replies.put_nowait, reply)
        return None

    def _reply(self, data: bytes) -> bytes | Callable[[], bytes]:
        name, request = "", None
        try:
            item = decode("SolveBatchRequest", data)
            name = item.id[:MAX_ID_LENGTH]
            if name != item.id:
                raise OptionError.of("text_too_long", "id", name="id", most=MAX_ID_LENGTH)
            check_size(data)
            if (kind := item.WhichOneof("request")) is None:
                raise OptionError.of("empty_item", "request")
            question = read_question(request := getattr(item, kind))
            if is_light(work := admitted_work(question)):
                with suppress(CancelledError):  # it was not so light
                    answer = self._call.search(question, work, seconds=LIGHT_SECONDS)
                    return _encoded(name, kind, answer_fields(question, answer))
        except Exception as error:
            return _failure(name, error, request)

        def heavy_reply() -> bytes:
            try:
                answer = self._call.search(question, work)
                return _encoded(name, kind, answer_fields(question, answer))
            except Exception as error:
                return _failure(name, error, request)

        return heavy_reply


def _failure(name: str, error: Exception, request: Any) -> bytes:
    return _encoded(name, "error", as_item(fault_of(error), request))


def _encoded(name: str, kind: str, result: Any) -> bytes:
    return pb.SolveBatchResponse(id=name, **{kind: result}).SerializeToString()
