"""The gRPC server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import grpc

from manille import OptionError

from ..core.addresses import Address
from ..core.dispatcher import Dispatcher
from ..core.settings import Settings
from .handlers import Routes, answer_unary
from .health_reflection import standard_handlers
from .messages import METHODS, SERVICE
from .streams import Streams

# Above our own limit, so that an item which is too large can be refused without its stream.
_MOST_BYTES_READ = 4 << 20
_MOST_CALLS_A_CONNECTION = 4096
_MOST_PENDING_CALLS = 20_000
_PING_MS = 60_000
_LAST_REPLIES_SECONDS = 0.5


def _options(settings: Settings) -> list[tuple[str, int]]:
    return [
        ("grpc.so_reuseport", int(settings.shares_ports)),
        ("grpc.max_receive_message_length", _MOST_BYTES_READ),
        ("grpc.max_concurrent_streams", _MOST_CALLS_A_CONNECTION),
        # Calls that gRPC has yet to hand over. By default it cancels at random past a thousand.
        ("grpc.server.max_pending_requests", _MOST_PENDING_CALLS),
        ("grpc.server.max_pending_requests_hard_limit", _MOST_PENDING_CALLS),
        ("grpc.server_handshake_timeout_ms", max(int(1000 * settings.request_seconds), 1000)),
        ("grpc.max_connection_idle_ms", min(max(int(1000 * settings.idle_seconds), 1), 2**31 - 1)),
        # Find callers that have vanished, and let callers find out the same of us.
        ("grpc.keepalive_time_ms", _PING_MS),
        ("grpc.keepalive_permit_without_calls", 1),
        ("grpc.http2.min_ping_interval_without_data_ms", 1000),
    ]


@asynccontextmanager
async def grpc_server(dispatcher: Dispatcher, address: Address) -> AsyncIterator[Address]:
    """Gives where it listens. At the end, calls that are still open are cancelled."""
    settings = dispatcher.settings
    # The handlers decode for themselves, so that a garbled message is the caller's error.
    handlers: dict[str, Any] = standard_handlers(dispatcher) | {
        f"/{SERVICE}/{method}": grpc.stream_unary_rpc_method_handler(
            partial(answer_unary, dispatcher, method)
        )
        for method in METHODS
    }
    batch: Any = grpc.stream_stream_rpc_method_handler(Streams(dispatcher).serve)
    routes = Routes(dispatcher, handlers | {f"/{SERVICE}/SolveBatch": batch})
    server = grpc.aio.server(handlers=[routes], options=_options(settings))
    try:
        if settings.cert_file and settings.key_file:
            pair = (settings.key_file.read_bytes(), settings.cert_file.read_bytes())
            port = server.add_secure_port(str(address), grpc.ssl_server_credentials([pair]))
        else:
            port = server.add_insecure_port(str(address))
    except RuntimeError:
        raise OptionError.of("cannot_listen", "address", address=address) from None
    await server.start()
    try:
        yield address._replace(port=port)
    finally:
        await server.stop(0 if dispatcher.active else _LAST_REPLIES_SECONDS)
