"""The bearer token."""

from collections.abc import Callable
from hashlib import sha256
from hmac import compare_digest
from typing import Any, NoReturn

import grpc

from .calls import Dispatcher
from .tasks import TASKS


class TokenCheck(grpc.ServerInterceptor):
    """Guards every call, streams and reflection included, but for health checks."""

    def __init__(self, token: str, dispatcher: Dispatcher) -> None:
        self._digest = _digest(token)
        self._dispatcher = dispatcher

    def intercept_service(
        self, continuation: Callable[[Any], Any], details: grpc.HandlerCallDetails
    ) -> Any:
        header = dict(details.invocation_metadata).get("authorization", "")
        scheme, _, token = str(header).partition(" ")
        is_valid = compare_digest(_digest(token), self._digest) and scheme.lower() == "bearer"
        if is_valid or details.method.startswith("/grpc.health.v1.Health/"):
            return continuation(details)
        method = details.method.rpartition("/")[2]

        def refuse(_: object, context: grpc.ServicerContext) -> NoReturn:
            # The method's name comes from the caller, so only known ones are logged.
            known = method if method in (*TASKS, "SolveBatch") else "other"
            self._dispatcher.record(known, grpc.StatusCode.UNAUTHENTICATED, 0, 0)
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "a valid bearer token is needed")

        return grpc.stream_stream_rpc_method_handler(refuse)  # fits any kind of call


def _digest(token: str) -> bytes:
    """Hashing first keeps the token's length secret too."""
    return sha256(token.encode(errors="replace")).digest()
