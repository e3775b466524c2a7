"""`SolveBatch`: a two-way stream, with a bounded number of items in hand."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from time import monotonic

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
from .messages import MAX_CHUNK, answer_fields, check_size, decode, read_question
from .values import Fields

MAX_STREAMS = 32
MAX_ID_LENGTH = 1024
MESSAGES_A_WORKER = 8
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
    """A message is read only when an earlier reply has gone out, which is the flow control.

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
        self._arrived: deque[_Message] = deque()
        self._replies: asyncio.Queue[bytes] = asyncio.Queue()
        self._room = asyncio.Semaphore(MESSAGES_A_WORKER * dispatcher.settings.workers)
        self._workers = 0
        self._on_loop = asyncio.get_running_loop().call_soon_threadsafe

    async def answer_all(self, data: object) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                writing = tasks.create_task(self._write_all())
                while isinstance(data, bytes):
                    self._arrived.append(_Message(data, self._call))
                    if self._workers < self._dispatcher.settings.workers:
                        self._workers += 1
                        tasks.create_task(self._work())
                    await self._room.acquire()
                    data = await self._context.read()
                for _ in range(MESSAGES_A_WORKER * self._dispatcher.settings.workers):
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
                await self._dispatcher.heavy_item(partial(heavy.answer_next, is_heavy=True))
                self._go_on_with(heavy)
        self._workers -= 1
        if not self._workers:  # what happens next is up to the caller
            self._waits.begin(self._give_up)

    def _take_turn(self) -> "_Message | None":
        """On a worker: what has arrived, up to a message whose next item is heavy work."""
        end = monotonic() + _TURN_SECONDS
        with suppress(IndexError):  # another worker may take the last
            while monotonic() < end and not self._call.has_ended:
                message = self._arrived.popleft()
                if not message.answer_next(is_heavy=False):
                    return message
                self._go_on_with(message)
        return None

    def _go_on_with(self, message: "_Message") -> None:
        if reply := message.reply():
            self._on_loop(self._replies.put_nowait, reply)
        else:
            self._arrived.appendleft(message)


class _Message:
    """An item or a chunk of them. One worker at a time answers it."""

    def __init__(self, data: bytes, call: ServiceCall) -> None:
        self._data, self._call = data, call
        self._items: Sequence[pb.SolveBatchRequest] = ()
        self._chunk_id: str | None = None
        self._replies: list[Fields] = []

    def answer_next(self, is_heavy: bool) -> bool:
        """False if it takes a heavy worker."""
        name, request = "", None
        try:
            item = self._items[len(self._replies)] if self._items else self._first_item()
            name = item.id[:MAX_ID_LENGTH]
            request = getattr(item, kind := _checked_kind(item))
            question = read_question(request)
            work = admitted_work(question)
            if not (is_heavy or is_light(work)):
                return False
            answer = self._call.search(question, work, seconds=None if is_heavy else LIGHT_SECONDS)
            result: Fields = {kind: answer_fields(question, answer)}
        except Exception as error:
            if isinstance(error, CancelledError) and not is_heavy:  # it was not so light
                return False
            result = {"error": as_item(fault_of(error), request)}
        self._replies.append({"id": name, **result})
        return True

    def _first_item(self) -> pb.SolveBatchRequest:
        message: pb.SolveBatchRequest = decode("SolveBatchRequest", self._data)
        self._items = [message]
        if 0 < len(message.chunk.items) <= MAX_CHUNK and len(message.id) <= MAX_ID_LENGTH:
            self._items, self._chunk_id = message.chunk.items, message.id
        return self._items[0]

    def reply(self) -> bytes | None:
        """Once every item is answered."""
        if len(self._replies) < len(self._items):
            return None
        whole = {"id": self._chunk_id, "chunk": {"replies": self._replies}}
        fields: Fields = self._replies[0] if self._chunk_id is None else whole
        return pb.SolveBatchResponse(**fields).SerializeToString()


def _checked_kind(item: pb.SolveBatchRequest) -> str:
    if len(item.id) > MAX_ID_LENGTH:
        raise OptionError.of("text_too_long", "id", name="id", most=MAX_ID_LENGTH)
    if (kind := item.WhichOneof("request")) == "chunk":
        raise OptionError.of("bad_chunk", "chunk", most=MAX_CHUNK)
    check_size(item.ByteSize())
    if kind is None:
        raise OptionError.of("empty_item", "request")
    return kind
