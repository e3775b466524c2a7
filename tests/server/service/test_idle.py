"""Callers that open something and then send nothing, or read nothing."""

import asyncio
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import grpc
import psutil
import pytest
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse

from manille_service.core.waits import MOST_WAITS
from tests.processes import HTTP, PATIENCE, RPC, fetch, until

LOOP = asyncio.new_event_loop()  # gRPC expects one for the life of the process
CHECK = "/grpc.health.v1.Health/Check"
REFLECTION = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"
PATHS = (CHECK, "/grpc.health.v1.Health/Watch", REFLECTION, f"{RPC}Solve", f"{RPC}SolveBatch")


def with_channel(server, work):
    async def run():
        async with grpc.aio.insecure_channel(server.address) as channel, asyncio.timeout(PATIENCE):
            await work(channel)

    LOOP.run_until_complete(run())


def test_idle_calls_stall_nobody_and_the_oldest_make_room(start_server):
    async def work(channel):
        await channel.channel_ready()
        idle = [channel.stream_stream(path)() for path in PATHS[1:] for _ in range(100)]
        idle += [channel.stream_stream(CHECK)() for _ in range(MOST_WAITS)]
        ended = [asyncio.ensure_future(call.code()) for call in idle]
        assert await next(asyncio.as_completed(ended)) is grpc.StatusCode.DEADLINE_EXCEEDED
        assert b"manillen" in await channel.unary_unary(f"{RPC}ListVariants")(b"")
        batch = channel.stream_stream(f"{RPC}SolveBatch")(iter([b"\x42\x00"]))  # list_variants
        assert b"manillen" in await batch.read()
        assert sum(not call.done() for call in idle) > 300

    with_channel(start_server("--workers", 1), work)


def test_every_kind_of_idle_call_is_ended(start_server):
    async def work(channel):
        calls = [channel.stream_stream(path)() for path in PATHS]
        calls += [begun := channel.stream_stream(f"{RPC}SolveBatch")()]
        await begun.write(b"")
        assert await begun.read()
        assert {await call.code() for call in calls} == {grpc.StatusCode.DEADLINE_EXCEEDED}
        watch = channel.unary_stream(PATHS[1], response_deserializer=HealthCheckResponse.FromString)
        assert [each.status async for each in watch(b"")] == [HealthCheckResponse.SERVING]
        while channel.get_state() is not grpc.ChannelConnectivity.IDLE:  # the connection goes too
            await channel.wait_for_state_change(channel.get_state())

    with_channel(start_server("--idle-seconds", 2), work)


def test_reflection_v1(server):
    request = ServerReflectionRequest(list_services="").SerializeToString()
    with grpc.insecure_channel(server.address) as channel:
        (reply,) = channel.stream_stream(REFLECTION)(iter([request]))
    services = ServerReflectionResponse.FromString(reply).list_services_response.service
    assert RPC.strip("/") in [each.name for each in services]


def connect(port):
    return socket.create_connection(("127.0.0.1", port), PATIENCE)


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HT",
        f"POST {RPC}Solve HTTP/1.1\r\nHost: localhost\r\n"
        f"Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{{".encode(),
    ],
    ids=["nothing", "half a line", "half a body"],
)
def test_a_request_that_never_comes_is_dropped(start_server, sent):
    server = start_server(*HTTP, "--idle-seconds", 0.5)
    with connect(urlsplit(server.url).port) as http, connect(server.port) as rpc:
        http.sendall(sent)
        assert http.recv(100) == b""
        while rpc.recv(1000):  # its greeting, and then the end
            pass


def test_idle_connections_keep_no_new_one_out(start_server):
    server = start_server(*HTTP)
    with ExitStack() as stack:
        idle = [stack.enter_context(connect(urlsplit(server.url).port)) for _ in range(600)]
        assert fetch(server, f"{RPC}ListVariants", {}).status == 200
        idle[0].setblocking(False)
        assert idle[0].recv(1) == b""


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_caller_that_never_reads_is_dropped_and_blocks_no_shutdown(start_server, is_stopped):
    seconds = 10 * PATIENCE if is_stopped else 0.5
    server = start_server(*HTTP, "--idle-seconds", seconds, "--grace-seconds", 0.1)
    with socket.socket() as caller:
        caller.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        caller.connect(("127.0.0.1", urlsplit(server.url).port))
        caller.sendall(b"GET /faces/en.svg HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000)
        assert caller.recv(1, socket.MSG_PEEK)
        assert fetch(server, "/healthz").status == 200
        if is_stopped:
            server.process.terminate()
            assert server.process.wait(PATIENCE) == 0
        else:
            mine, process = caller.getsockname(), psutil.Process(server.process.pid)
            until(lambda: mine not in [each.raddr for each in process.net_connections()])
