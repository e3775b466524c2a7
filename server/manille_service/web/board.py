"""The board over HTTP, and how a page is sent when its answers take time.

A page that is not ready almost at once is sent with its cards alone. The script then asks for it
again as a stream: lines of progress, and last the whole page.
"""

import asyncio
import json
import types
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Generator
from contextlib import ExitStack, suppress
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from manille import InputError, TimedOutError
from manille.questions.question import Question

from ..core.calls import ServiceCall
from ..core.dispatcher import Dispatcher
from ..errors import ServiceError
from . import screens
from .uploads import received
from .visit import Reply, Visit

A = TypeVar("A")

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Vary": "Accept, Accept-Language",
}
_STREAM = "application/x-ndjson"
_FOR_SCRIPT = "text/html; for=script"  # which follows a redirection itself


@types.coroutine
def _handed_over(question: Question[A]) -> Generator[Question[A], A, A]:
    return (yield question)


class _Running:
    """A screen, which a worker runs from each of its questions to the next."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._screen: Coroutine[Any, Any, Reply] | None = None
        visit.ask = _handed_over

    def go_on(self, answer: object, error: Exception | None) -> Question[Any] | Reply:
        self._screen = self._screen or screens.reply_to(self._visit)
        try:
            step: Question[Any] | Reply = (
                self._screen.throw(error) if error else self._screen.send(answer)
            )
        except StopIteration as end:
            step = end.value
        return step


class _Exchange:
    """One request, and the work for its reply. None of that is on the event loop."""

    def __init__(self, dispatcher: Dispatcher, request: Request, until_sent: ExitStack) -> None:
        self._dispatcher, self._request, self._until_sent = dispatcher, request, until_sent
        self._visit = Visit(request.scope["path"], (), request.headers.get("accept-language", ""))
        self._call: ServiceCall | None = None

    async def response(self) -> Response:
        request, visit = self._request, self._visit
        if request.method not in ("GET", "HEAD") and not self._is_posted:
            return Response(None, 405, {"Allow": "GET, HEAD"})
        if file := screens.FILES.get(visit.path):
            kept = {"Cache-Control": "max-age=3600"} if visit.path.startswith("/faces/") else {}
            return Response(file.read(), 200, kept, file.kind)
        try:
            await self._read_keys()
        except (InputError, ServiceError, TimedOutError) as error:
            return self._as_response(await self._failure(error))
        if request.headers.get("accept") == _STREAM:
            unbuffered = {"X-Accel-Buffering": "no"}  # or nginx would hold the progress back
            return StreamingResponse(self._lines(), 200, unbuffered, _STREAM)
        due = asyncio.get_running_loop().time() + screens.AT_ONCE_SECONDS
        reply = self._reply(due if screens.may_come_in_parts(visit) else None)
        return self._as_response(await _unless_gone(request, reply))

    @property
    def _is_posted(self) -> bool:
        """With a file, or with more keys than an address can hold."""
        return self._request.method == "POST" and self._visit.path in screens.SCREENS

    async def _read_keys(self) -> None:
        visit, query = self._visit, self._request.scope["query_string"].decode("latin-1")
        await self._dispatcher.reading(len(query), lambda: visit.read(parse_qsl(query)))
        if self._is_posted:
            form = await received(self._request, self._until_sent)
            with self._dispatcher.call("Upload") as call:
                pairs, visit.upload = await _unless_gone(
                    self._request, self._dispatcher.answer(call, form)
                )
            await self._dispatcher.text_work(partial(visit.read, pairs))

    async def _reply(self, due: float | None = None) -> Reply:
        """If it is still waiting for an answer when it is `due`, this is the page so far."""
        dispatcher, screen = self._dispatcher, _Running(self._visit)
        try:
            with dispatcher.call("Board") as self._call:
                step = await dispatcher.text_work(partial(screen.go_on, None, None))
                while isinstance(step, Question):
                    going_on: Callable[[], Question[Any] | Reply]
                    patience = asyncio.timeout_at(due if self._visit.values else None)
                    try:
                        async with patience:
                            answer = await dispatcher.answer(self._call, step)
                        going_on = partial(screen.go_on, answer, None)
                    except Exception as error:
                        going_on = partial(screen.go_on, None, error)
                    if patience.expired():
                        going_on = partial(self._visit.page, is_pending=True)
                    step = await dispatcher.text_work(going_on, may_refuse=False)
                return step
        except Exception as error:
            return await self._failure(error)

    async def _failure(self, error: Exception) -> Reply:
        page = partial(screens.failure_page, self._visit, error)
        return await self._dispatcher.text_work(page, may_refuse=False)

    async def _lines(self) -> AsyncIterator[str]:
        task = asyncio.ensure_future(self._reply())
        try:
            while not (await asyncio.wait([task], timeout=screens.PROGRESS_SECONDS))[0]:
                so_far = self._call and self._call.progress()
                text = self._visit.words.message(so_far) if so_far else ""
                yield json.dumps({"progress": text}) + "\n"
            yield json.dumps({"page": task.result().body}) + "\n"
        finally:
            task.cancel()

    def _as_response(self, reply: Reply) -> Response:
        is_for_script = self._request.headers.get("accept") == _FOR_SCRIPT
        status = HTTPStatus.OK if is_for_script and "Location" in reply.headers else reply.status
        return Response(reply.body, status, reply.headers)


async def _unless_gone(request: Request, work: Awaitable[A]) -> A:
    """Leaving the page stops the search."""

    async def gone() -> A:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        raise ClientDisconnect

    tasks = [asyncio.ensure_future(work), asyncio.create_task(gone())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()
    finally:
        for task in tasks:
            task.cancel()


async def serve_board(dispatcher: Dispatcher, scope: Scope, receive: Receive, send: Send) -> None:
    with ExitStack() as until_sent, suppress(ClientDisconnect):
        response = await _Exchange(dispatcher, Request(scope, receive), until_sent).response()
        response.headers.update(_HEADERS)
        await response(scope, receive, send)
