"""The board over HTTP, and how a page is sent when its answers take time.

A page that is not ready almost at once is sent with its cards alone. The script then asks for it
again as a stream: lines of progress, and last the whole page.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack
from functools import partial
from http import HTTPStatus
from io import BytesIO

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request, empty_send
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from manille.files.text import MAX_FILE_BYTES

from ..core.calls import ServiceCall
from ..core.dispatcher import Dispatcher
from . import screens
from .files import FORM_BYTES, file_too_large
from .request import Reply, Upload, Visit

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-RawOptions": "nosniff",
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
        self._call: ServiceCall | None = None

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
        self._visit.upload = Upload(BytesIO(), 0)

        async def read_form(scope: Scope, receive: Receive, _: Send) -> None:
            form = Request(scope, receive).form(
                max_files=1, max_fields=100, max_part_size=FORM_BYTES
            )
            try:
                fields = await until_done.enter_async_context(form)
            except HTTPException as error:
                if error.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                    raise file_too_large() from None
                return  # it is no form of ours, so it has no file
            self._visit.read(fields.multi_items())
            if isinstance(sent := fields.get("file"), UploadFile):
                self._visit.upload = Upload(sent.file, sent.size or 0)

        limited = RequestBodyLimitMiddleware(read_form, MAX_FILE_BYTES + FORM_BYTES)
        await limited(self._request.scope, self._request.receive, empty_send)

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
