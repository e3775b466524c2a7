"""The HTTP server."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from socket import IPPROTO_TCP, TCP_NODELAY, create_server
from typing import Any

import h11
import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from ..core.addresses import Address
from ..core.calls import MAX_MESSAGE_BYTES
from ..core.dispatcher import Dispatcher
from ..core.settings import listening_sockets
from ..core.waits import Waits
from .http_access import application

_MOST_IDLE_CONNECTIONS = 512  # well under the files that a process may usually have open


def _connection_class(waits: Waits) -> type[asyncio.Protocol]:
    class Connection(H11Protocol):
        """uvicorn alone would wait for ever for a caller that does not send, or does not read."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            # Or a reply's body would wait for its headers to be acknowledged.
            transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
            waits.begin(transport.abort)

        def handle_events(self) -> None:
            super().handle_events()
            is_whole = self.conn.their_state not in (h11.IDLE, h11.SEND_BODY)
            if is_whole and self._is_answering() and not self.flow.write_paused:
                waits.end(self.transport.abort)

        def _is_answering(self) -> bool:
            return bool(self.cycle) and not self.cycle.response_complete

        def pause_writing(self) -> None:
            super().pause_writing()
            waits.begin(self.transport.abort)

        def resume_writing(self) -> None:
            super().resume_writing()
            if self._is_answering():
                waits.end(self.transport.abort)

        def on_response_complete(self) -> None:
            waits.begin(self.transport.abort)
            super().on_response_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            waits.end(self.transport.abort)
            super().connection_lost(exc)

    return Connection


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # they are for the service as a whole


@asynccontextmanager
async def http_server(dispatcher: Dispatcher, address: Address) -> AsyncIterator[Address]:
    """Gives where it listens. At the end, calls that are still open are cancelled."""
    settings = dispatcher.settings
    make = partial(create_server, reuse_port=settings.shares_ports)
    sockets = listening_sockets(address, "http", make)
    logging.getLogger("uvicorn.error").disabled = True  # it would quote requests
    config = uvicorn.Config(
        application(dispatcher, address.is_loopback),
        http=_connection_class(Waits(settings.request_seconds, _MOST_IDLE_CONNECTIONS)),
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=max(int(settings.request_seconds), 1),
        h11_max_incomplete_event_size=MAX_MESSAGE_BYTES,
        ssl_certfile=settings.cert_file,
        ssl_keyfile=settings.key_file,
    )
    server = _Server(config)
    running = asyncio.create_task(server.serve(sockets))
    try:
        yield address._replace(port=sockets[0].getsockname()[1])
    finally:
        connections: set[Any] = server.server_state.connections
        for connection in list(connections):
            transport = connection.transport
            (transport.abort if transport.get_write_buffer_size() else transport.close)()
        server.should_exit = server.force_exit = True
        await running
