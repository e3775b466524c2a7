"""Deadlines, cancellation and overload."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count, repeat
from threading import Event
from time import sleep

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

import manille
from manille import CancelledError, Position, TimedOutError, View
from manille_service import Client, ServiceError
from manille_service.rpc.positions import write_position
from manille_service.rpc.streams import MAX_STREAMS
from manille_service.v1 import solver_pb2 as pb
from manille_service.v1.solver_pb2_grpc import SolverServiceStub
from tests.examples import DEAL, ENDLESS, HAND
from tests.processes import until

QUICK = Position.parse(DEAL, trump="H")
SMALL = Position.parse("N:T.T.T.T A.A.A.A K.K.K.K Q.Q.Q.Q", variant="manille", trump="H")


@contextmanager
def endless_calls(client, calls):
    cancel = Event()
    with ThreadPoolExecutor(calls) as pool:
        pending = [pool.submit(client.solve, ENDLESS, cancel=cancel) for _ in range(calls)]
        try:
            yield
        finally:
            cancel.set()
    assert {type(call.exception()) for call in pending} == {CancelledError}


def items(position, **more):
    return repeat(pb.SolveBatchRequest(solve={"position": write_position(position)}, **more))


def test_a_deadline_stops_the_search_and_frees_the_worker(start_server):
    server = start_server("--workers", 1, "--max-seconds", 1000)
    with Client(server.address) as client:
        while "method=Solve" not in server.log:  # a call may run out before it arrives
            with pytest.raises(TimedOutError):
                client.solve(ENDLESS, timeout=0.5)
    server.wait_for(busy=0)


def test_the_server_has_its_own_time_limit(start_server):
    with Client(start_server("--max-seconds", 0.2).address) as client:
        with pytest.raises(TimedOutError, match=r"0\.2 s"):
            client.choose_trump(ENDLESS.deal)
        with pytest.raises(TimedOutError) as single:
            client.solve(ENDLESS)
        for error in (single.value, dict(client.solve_batch([ENDLESS]))[0]):
            assert isinstance(error, TimedOutError)
            assert f"from {error.ns_at_least} to {error.ns_at_most} points" in str(error)


def test_a_hint_near_its_deadline_returns_what_it_has(client):
    view = View.parse(HAND, trump="H")

    def answered_in_time():
        with suppress(TimedOutError):  # a slow machine may miss the deadline
            return client.suggest_card(view, samples=100_000, timeout=0.5)

    hint = until(answered_in_time)
    assert hint == manille.suggest_card(view, samples=hint.samples)
    assert hint.samples < 100_000


def test_beyond_the_queue_calls_are_refused_but_others_are_not_starved(start_server):
    server = start_server("--workers", 1, "--queue-size", 2, "--max-seconds", 1000)
    with Client(server.address) as client, grpc.insecure_channel(server.address) as channel:
        with endless_calls(client, 3):
            server.wait_for(busy=1, queued=2)
            with pytest.raises(ServiceError) as refusal:
                client.solve(ENDLESS)
            assert refusal.value.status == "RESOURCE_EXHAUSTED"
            health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
            assert health.status == health.SERVING
            assert client.solve(QUICK).points == (33, 27)
        server.wait_for(busy=0)
        until(lambda: server.metric("manille_calls_total", status="CANCELLED") == 3)


def test_a_queued_call_can_time_out(start_server):
    server = start_server("--workers", 1, "--max-seconds", 1000)
    with Client(server.address) as client, endless_calls(client, 1):
        server.wait_for(busy=1)
        with pytest.raises(TimedOutError):
            client.solve(ENDLESS, timeout=0.2)
        server.wait_for(busy=1, queued=0)


def test_a_batch_starves_no_single_call_and_stops_when_cancelled(start_server):
    server = start_server("--workers", 1, "--max-seconds", 1000)
    with Client(server.address) as client, grpc.insecure_channel(server.address) as channel:
        replies = SolverServiceStub(channel).SolveBatch(items(ENDLESS))
        server.wait_for(busy=1)
        assert client.solve(QUICK).points == (33, 27)
        replies.cancel()
        until(lambda: "method=SolveBatch status=CANCELLED" in server.log)
        server.wait_for(busy=0)


def test_a_stream_that_stops_reading_is_held_back_and_holds_no_worker(start_server):
    server, sent = start_server("--workers", 1), []

    def counted():
        for number, item in zip(count(), items(SMALL, id="x" * 1000)):
            sent.append(number)
            yield item

    def has_stalled():
        before = len(sent)
        sleep(1)
        return len(sent) == before

    with Client(server.address) as client, grpc.insecure_channel(server.address) as channel:
        replies = SolverServiceStub(channel).SolveBatch(counted())
        next(replies)
        until(lambda: has_stalled() and server.metric("manille_busy_workers") == 0)
        assert dict(client.solve_batch([QUICK]))[0].points == (33, 27)
        replies.cancel()


def test_open_streams_are_limited(start_server):
    server, done = start_server(), Event()

    def one_then_wait():
        yield next(items(SMALL))
        done.wait()

    with Client(server.address) as client, grpc.insecure_channel(server.address) as channel:
        streams = [
            SolverServiceStub(channel).SolveBatch(one_then_wait()) for _ in range(MAX_STREAMS)
        ]
        try:
            assert all(next(stream).HasField("solve") for stream in streams)
            with pytest.raises(ServiceError, match="RESOURCE_EXHAUSTED"):
                list(client.solve_batch([QUICK]))
            assert client.solve(QUICK).points == (33, 27)
        finally:
            done.set()


def test_batch_waits_for_a_busy_service(start_server):
    records = [{"deal": DEAL, "trump": "H"}] * 40
    with Client(start_server("--workers", 1, "--queue-size", 0).address) as client:
        assert list(client.run_batch(records, threads=8)) == list(manille.run_batch(records))
