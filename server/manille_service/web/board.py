"""The board's routes, and how a page is sent when its answers take time.

A page that is not ready almost at once is sent with its cards alone. The script then asks for it
again as a stream: lines of progress, and last the whole page.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from importlib.resources import files

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from manille import InputError

from ..core.calls import Dispatcher, fault_of
from ..render.faces import all_faces
from ..render.words import N_
from . import analysis, evenings, forms, hints, practice, starts
from .visit import Visit

Screen = Callable[[Visit], Awaitable[Response | None]]  # None for the page that it has shown

_AT_ONCE_SECONDS = 0.25
_PROGRESS_SECONDS = 0.25
_PAGES: dict[str, Screen] = {
    "/": analysis.board,
    "/review": analysis.review,
    "/match": evenings.match,
    "/hint": hints.hint,
    "/practise": practice.practise,
    "/pick": starts.pick,
    "/open": analysis.board,  # the form, for a browser that comes back to where it sent a file
}
_WHOLE: dict[str, Screen] = {  # these are of no use until they are finished
    "/random": starts.random_deal,
    "/save/deal": analysis.save_deal,
    "/save/review": analysis.save_review,
    "/save/match": evenings.save_match,
}
_FILES = {
    "board.js": ("web/static/board.js", "text/javascript"),
    "board.css": ("web/static/board.css", "text/css"),
    "pages.css": ("render/templates/pages.css", "text/css"),
    "icon.svg": ("web/static/icon.svg", "image/svg+xml"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Vary": "Accept, Accept-Language",
}
_NOTICES = {
    "RESOURCE_EXHAUSTED": (503, N_("The server is busy. Try again in a moment.")),
    "UNAVAILABLE": (503, N_("The server has stopped, or cannot be reached.")),
    "DEADLINE_EXCEEDED": (504, N_("The search took longer than this server allows.")),
    "INTERNAL": (500, N_("Something went wrong on the server.")),
}


async def _response(dispatcher: Dispatcher, screen: Screen, visit: Visit) -> Response:
    try:
        with dispatcher.call("Board") as visit.call:
            return await screen(visit) or HTMLResponse(visit.page())
    except InputError as error:
        forms.show_form(visit)
        fault = {"field": error.field, "text": visit.words.message(error.message)}
        return HTMLResponse(visit.page(fault=fault), 400)
    except ClientDisconnect:
        return Response(status_code=400)
    except Exception as error:
        status, notice = _NOTICES.get(fault_of(error).status, _NOTICES["INTERNAL"])
        if status == 500 or not visit.values:
            visit.show("base.html")
        return HTMLResponse(visit.page(notice=visit.words.gettext(notice)), status)


async def _unless_gone(request: Request, work: Awaitable[Response]) -> Response:
    """Leaving the page stops the search."""

    async def gone() -> Response:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        return Response(status_code=400)

    tasks = [asyncio.ensure_future(work), asyncio.create_task(gone())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()
    finally:
        for task in tasks:
            task.cancel()


async def _lines(respond: Callable[[], Awaitable[Response]], visit: Visit) -> AsyncIterator[str]:
    task = asyncio.ensure_future(respond())
    try:
        while not (await asyncio.wait([task], timeout=_PROGRESS_SECONDS))[0]:
            so_far = visit.call and visit.call.progress()
            yield json.dumps({"progress": visit.words.message(so_far) if so_far else ""}) + "\n"
        yield json.dumps({"page": bytes(task.result().body).decode()}) + "\n"
    finally:
        task.cancel()


async def _page(dispatcher: Dispatcher, screen: Screen, request: Request) -> Response:
    visit = Visit(request, dispatcher)
    respond = partial(_response, dispatcher, screen, visit)
    if request.headers.get("accept") == "application/x-ndjson":
        return StreamingResponse(_lines(respond, visit), media_type="application/x-ndjson")
    if "wait" in visit.typed or screen in _WHOLE.values():
        return await _unless_gone(request, respond())
    try:
        async with asyncio.timeout(_AT_ONCE_SECONDS):
            return await respond()
    except TimeoutError:
        return HTMLResponse(visit.page(is_pending=True))


async def _upload(dispatcher: Dispatcher, request: Request) -> Response:
    return await _response(dispatcher, evenings.open_file, Visit(request, dispatcher))


async def _file(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _FILES:
        raise HTTPException(404)
    path, kind = _FILES[name]
    return Response(files("manille_service").joinpath(path).read_bytes(), media_type=kind)


async def _faces(request: Request) -> Response:
    if (lang := request.path_params["lang"]) not in ("en", "nl", "fr"):
        raise HTTPException(404)
    return Response(all_faces(lang), 200, {"Cache-Control": "max-age=3600"}, "image/svg+xml")


def board_application(dispatcher: Dispatcher) -> ASGIApp:
    async def not_found(request: Request, _: Exception) -> Response:
        visit = Visit(request, dispatcher)
        visit.show("base.html")
        return HTMLResponse(visit.page(notice=visit.words.gettext("There is no such page.")), 404)

    routes = [
        *(
            Route(path, partial(_page, dispatcher, each))
            for path, each in (_PAGES | _WHOLE).items()
        ),
        Route("/open", partial(_upload, dispatcher), methods=["POST"]),
        Route("/static/{name}", _file),
        Route("/faces/{lang}.svg", _faces),
    ]
    app = Starlette(routes=routes, exception_handlers={404: not_found})

    async def with_headers(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await app(scope, receive, sending)

    return with_headers
