"""Who may come in over HTTP, and whether to the RPCs or to the board."""

import json
from base64 import b64encode
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from google.rpc.error_details_pb2 import ErrorInfo
from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..core.access import bears_token, has_password
from ..core.addresses import Address
from ..core.dispatcher import Dispatcher
from ..rpc.connect import PREFIX, ConnectService
from ..rpc.failures import DOMAIN
from ..rpc.handlers import unauthenticated
from .board import serve_board

HEALTH = "/healthz"


def application(dispatcher: Dispatcher, is_loopback: bool) -> ASGIApp:
    settings = dispatcher.settings
    service, board = ConnectService(dispatcher), partial(serve_board, dispatcher)

    async def calls(scope: Scope, receive: Receive, send: Send) -> None:
        header = Headers(scope=scope).get("authorization", "")
        if settings.token is None or bears_token(header, settings.token):
            return await service(scope, receive, _completing_errors(send))
        refusal = _refusal(
            401, "unauthenticated", unauthenticated(dispatcher, scope["path"]).args[0]
        )
        refusal.headers["WWW-Authenticate"] = 'Bearer realm="manille"'
        await refusal(scope, receive, send)

    shared = CORSMiddleware(calls, settings.origins, ["POST"], ["*"], allow_private_network=True)

    async def enter(scope: Scope, receive: Receive, send: Send) -> None:
        headers, is_call = Headers(scope=scope), scope["path"].startswith(PREFIX)
        app: ASGIApp = shared if is_call else board
        if scope["path"] == HEALTH:
            is_up = not dispatcher.draining.is_set()
            app = JSONResponse(
                {"status": "SERVING" if is_up else "NOT_SERVING"}, 200 if is_up else 503
            )
        elif is_loopback and not _is_local(headers.get("host", "")):
            # A name that someone else controls could be pointed at this machine.
            app = _refusal(403, "permission_denied", "the Host must be localhost or its address")
        elif _is_foreign(headers, settings.origins):
            app = _refusal(403, "permission_denied", "this origin may not call the service")
        elif not (is_call or _may_see_board(headers.get("authorization", ""), settings.token)):
            challenge = {"WWW-Authenticate": 'Basic realm="manille", charset="UTF-8"'}
            app = PlainTextResponse("Give any name, and the token as the password.", 401, challenge)
        await app(scope, receive, send)

    return enter


def _refusal(status: int, code: str, message: str) -> Response:
    return JSONResponse(_with_error_info({"code": code, "message": message}), status)


def _with_error_info(error: dict[str, Any]) -> dict[str, Any]:
    reason = error["code"].replace("deadline_exceeded", "timed_out")
    metadata = {"id": getattr(error.get("message"), "id", "")}
    info = ErrorInfo(reason=reason, domain=DOMAIN, metadata=metadata)
    value = b64encode(info.SerializeToString()).decode().rstrip("=")
    return {"details": [{"type": info.DESCRIPTOR.full_name, "value": value}], **error}


def _completing_errors(send: Send) -> Send:
    """The Connect library refuses a large or a late request itself, without our details."""
    start: Message = {}

    async def completing(message: Message) -> None:
        nonlocal start
        if message.get("status", 200) != 200:
            start = message
            return
        if start and message.get("body", b"").startswith(b"{"):
            error = _with_error_info(json.loads(message["body"]))
            message = {**message, "body": json.dumps(error).encode()}
            start["headers"] = [each for each in start["headers"] if each[0] != b"content-length"]
        for each in (start, message) if start else (message,):
            await send(each)
        start = {}

    return completing


def _is_local(host: str) -> bool:
    try:
        return "@" not in host and Address(urlsplit(f"//{host}").hostname or "", 0).is_local
    except ValueError:
        return False


def _is_foreign(headers: Headers, allowed: tuple[str, ...]) -> bool:
    """Another site may link to the board, and nothing more unless it is allowed."""
    if origin := headers.get("origin"):
        return origin not in allowed and origin.partition("://")[2] != headers.get("host")
    is_other_site = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return is_other_site and headers.get("sec-fetch-dest") != "document"


def _may_see_board(header: str, token: str | None) -> bool:
    return token is None or has_password(header, token) or bears_token(header, token)
