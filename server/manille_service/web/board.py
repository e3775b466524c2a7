"""The board over HTTP, and how a page is sent when its answers take time.

A page that is not ready almost at once is sent with its cards alone. The script then asks for it
again as a stream: lines of progress, and last the whole page.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, suppress
from functools import partial
from io import BytesIO

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from ..core.calls import Call
from ..core.dispatcher import Dispatcher
from . import screens
from .files import FORM_BYTES, check_upload_size
from .visit import Reply, Upload, Visit

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Vary": "Accept, Accept-Language",
}
_GONE = Reply(400, "")


class _Exchange:
    """One request, and the work for its reply."""

    def __init__(self, dispatcher: Dispatcher, request: Request) -> None:
        self._dispatcher, self._request = dispatcher, request
        languages = request.headers.get("accept-language", "")
        self._visit = Visit(request.scope["path"], request.query_params.multi_items(), languages)
        self._call: Call | None = None

    async def response(self) -> Response:
        request, visit = self._request, self._visit
        if request.method == "POST" and visit.path == "/open":
            return _as_response(await self._reply())
        if request.method not in ("GET", "HEAD"):
            return Response(None, 405, {"Allow": "GET, HEAD"})
        if file := screens.FILES.get(visit.path):
            kept = {"Cache-Control": "max-age=3600"} if visit.path.startswith("/faces/") else {}
            return Response(file.read(), 200, kept, file.kind)
        if visit.path not in screens.SCREENS:
            return _as_response(screens.no_such_page(visit))
        if request.headers.get("accept") == "application/x-ndjson":
            unbuffered = {"X-Accel-Buffering": "no"}  # or nginx would hold the progress back
            return StreamingResponse(self._lines(), 200, unbuffered, "application/x-ndjson")
        if not screens.may_come_in_parts(visit):
            return _as_response(await _unless_gone(request, self._reply()))
        try:
            async with asyncio.timeout(screens.AT_ONCE_SECONDS):
                return _as_response(await self._reply())
        except TimeoutError:
            return _as_response(visit.page(is_pending=True))

    async def _reply(self) -> Reply:
        try:
            async with AsyncExitStack() as until_done:
                self._call = until_done.enter_context(self._dispatcher.call("Board"))
                self._visit.ask = partial(self._dispatcher.answer, self._call)
                if self._request.method == "POST":
                    await self._take_upload(until_done)
                return await screens.reply_to(self._visit)
        except ClientDisconnect:
            return _GONE
        except Exception as error:
            return screens.failure_page(self._visit, error)

    async def _take_upload(self, until_done: AsyncExitStack) -> None:
        stated, size = self._request.headers.get("content-length", ""), 0

        async def counting() -> Message:
            nonlocal size
            message = await self._request.receive()
            check_upload_size((size := size + len(message.get("body", b""))) - FORM_BYTES)
            return message

        check_upload_size(int(stated) - FORM_BYTES if stated.isdecimal() else 0)
        self._visit.upload = Upload(BytesIO(), 0)
        with suppress(HTTPException):  # it is no form of ours, so it has no file
            form = await until_done.enter_async_context(
                Request(self._request.scope, counting).form(
                    max_files=1, max_fields=100, max_part_size=FORM_BYTES
                )
            )
            self._visit.read(form.multi_items())
            if isinstance(sent := form.get("file"), UploadFile):
                self._visit.upload = Upload(sent.file, sent.size or 0)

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


def _as_response(reply: Reply) -> Response:
    return Response(reply.body, reply.status, reply.headers)


async def _unless_gone(request: Request, work: Awaitable[Reply]) -> Reply:
    """Leaving the page stops the search."""

    async def gone() -> Reply:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        return _GONE

    tasks = [asyncio.ensure_future(work), asyncio.create_task(gone())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()
    finally:
        for task in tasks:
            task.cancel()


async def serve_board(dispatcher: Dispatcher, scope: Scope, receive: Receive, send: Send) -> None:
    response = await _Exchange(dispatcher, Request(scope, receive)).response()
    response.headers.update(_HEADERS)
    await response(scope, receive, send)
