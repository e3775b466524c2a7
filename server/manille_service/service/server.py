"""Starting and stopping the service."""

import errno
import signal
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import monotonic, sleep
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import start_http_server

from manille import OptionError

from ..addresses import Address
from ..v1 import solver_pb2 as pb
from .access import TokenCheck
from .calls import Dispatcher
from .monitoring import Metrics, log
from .streams import MAX_STREAMS, Streams
from .tasks import TASKS

SERVICE = pb.DESCRIPTOR.services_by_name["SolverService"].full_name
MAX_MESSAGE_BYTES = 64 * 1024
_SPARE_THREADS = 32  # for health checks and refusals, when all the others are taken
_MOST_OPEN_CALLS = 20_000  # bounds gRPC's own queue under a flood


@dataclass(frozen=True)
class Settings:
    address: Address
    workers: int
    queue_size: int
    max_seconds: float
    grace_seconds: float
    metrics_port: int | None
    cert_file: Path | None
    key_file: Path | None
    token: str | None
    insecure: bool


def serve(settings: Settings) -> None:
    """Run until SIGTERM or Ctrl-C."""
    credentials = _credentials(settings)
    _check_address(settings, is_secured=bool(credentials and settings.token))
    dispatcher = Dispatcher(settings.workers, settings.queue_size, settings.max_seconds)
    server, checks = _build(settings, dispatcher)
    address = str(settings.address)
    try:
        if credentials:
            port = server.add_secure_port(address, credentials)
        else:
            port = server.add_insecure_port(address)
    except RuntimeError:
        raise OptionError(f"cannot listen on {address}", "address") from None
    if settings.metrics_port is not None:
        _serve_metrics(settings.address._replace(port=settings.metrics_port), dispatcher)

    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, _: signals.append(received))
    server.start()
    log(f"listening on {settings.address._replace(port=port)}")
    while not signals:
        sleep(0.05)

    # Keep listening while calls finish, so that health checks can be told why to go elsewhere.
    dispatcher.is_draining = True
    checks.enter_graceful_shutdown()
    log("shutting down")
    end = monotonic() + settings.grace_seconds
    while dispatcher.active and monotonic() < end and len(signals) == 1:
        sleep(0.01)
    server.stop(0 if dispatcher.active else 0.5).wait()  # the last replies may be on their way


def _credentials(settings: Settings) -> grpc.ServerCredentials | None:
    cert, key = settings.cert_file, settings.key_file
    if not cert and not key:
        return None
    if not cert or not key:
        raise OptionError("TLS needs both --cert-file and --key-file", "cert_file")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except OSError:
        raise OptionError(
            "--cert-file and --key-file must be a PEM certificate and its unencrypted key",
            "cert_file",
        ) from None
    return grpc.ssl_server_credentials([(key.read_bytes(), cert.read_bytes())])


def _check_address(settings: Settings, is_secured: bool) -> None:
    address = settings.address
    if not address.resolved():
        raise OptionError(f"cannot listen on {address}: the host is unknown", "address")
    if not (address.is_loopback or is_secured or settings.insecure):
        raise OptionError(
            f"{address} is not a loopback address, so it needs TLS (--cert-file, --key-file) and "
            "a token (--token-file or MANILLE_TOKEN), or else --insecure",
            "address",
        )
    # gRPC is content if it gets any one of a name's addresses.
    for each in address.resolved():
        try:
            socket.create_server(
                each, family=socket.AF_INET6 if each.is_ipv6 else socket.AF_INET
            ).close()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise OptionError(
                    f"cannot listen on {address}: the port is in use", "address"
                ) from None


def _build(settings: Settings, dispatcher: Dispatcher) -> tuple[grpc.Server, Any]:
    threads = 2 * (settings.workers + settings.queue_size) + MAX_STREAMS + _SPARE_THREADS
    server = grpc.server(
        ThreadPoolExecutor(threads),
        interceptors=[TokenCheck(settings.token, dispatcher)] if settings.token else None,
        options=[("grpc.so_reuseport", 0), ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES)],
        maximum_concurrent_rpcs=_MOST_OPEN_CALLS,
    )
    # The handlers decode for themselves, so that a garbled message is the caller's error.
    handlers: dict[str, Any] = {
        method: grpc.unary_unary_rpc_method_handler(partial(dispatcher.unary, method))
        for method in TASKS
    }
    handlers["SolveBatch"] = grpc.stream_stream_rpc_method_handler(
        Streams(dispatcher, settings.workers).serve
    )
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(SERVICE, handlers)])
    checks = health.HealthServicer()
    checks.set(SERVICE, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    reflection.enable_server_reflection(
        (SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME), server
    )
    return server, checks


def _serve_metrics(address: Address, dispatcher: Dispatcher) -> None:
    dispatcher.metrics = Metrics(dispatcher.lanes)
    try:
        http, _ = start_http_server(
            address.port, address.resolved()[0].host, dispatcher.metrics.registry
        )
    except OSError as error:
        raise OptionError(
            f"cannot serve metrics on {address}: {error.strerror}", "metrics_port"
        ) from None
    log(f"metrics on {address._replace(port=http.server_port)}")
