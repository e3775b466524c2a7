"""Starting, stopping, finding and replicating the service."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

import manille
from manille_service import Client, ServiceError
from tests.examples import DEAL, ENDLESS, ROOT
from tests.processes import environment, records, refusal, until

QUICK = manille.Position.parse(DEAL, trump="H")
SERVICE = "manille.v1.SolverService"
NODE = Path(__file__).with_name("node")


def test_reflection_describes_the_service(server):
    with grpc.insecure_channel(server.address) as channel:
        database = ProtoReflectionDescriptorDatabase(channel)
        assert {SERVICE, "grpc.health.v1.Health"} <= set(database.get_services())
        assert len(database.FindFileContainingSymbol(SERVICE).service[0].method) == 15


def test_a_port_in_use_is_a_clear_error(server):
    assert "the port is in use" in refusal("serve", env={"MANILLE_ADDRESS": server.address})
    assert "the port is in use" in refusal("serve", "--address", f"localhost:{server.port}")
    words = ("serve", "--address", "127.0.0.1:0", "--metrics-port", server.port)
    assert "cannot serve metrics" in refusal(*words)
    assert "HOST:PORT" in refusal("serve", "--address", "50051")


def test_metrics_are_served_while_a_process_has_just_made_its_file(start_server, tmp_path):
    """Such a file is empty for a moment, and for good if the process is killed then."""
    server = start_server()
    with Client(server.address) as client:
        client.solve(QUICK)
    [folder] = tmp_path.glob("manille-metrics-*")
    (folder / "histogram_0.db").touch()
    assert server.metric("manille_call_seconds_count", method="Solve") == 1


def test_sigterm_lets_calls_finish_and_a_second_cancels_the_rest(start_server):
    server, may_go_on = start_server("--workers", 2, "--grace-seconds", 100_000), Event()

    def held_back():
        yield QUICK
        may_go_on.wait()
        yield QUICK

    with (
        Client(server.address) as client,
        grpc.insecure_channel(server.address) as channel,
        ThreadPoolExecutor() as pool,
    ):
        endless = pool.submit(client.solve, ENDLESS)
        server.wait_for(busy=1)
        finishing = client.solve_batch(held_back())
        next(finishing)
        server.process.terminate()
        until(lambda: "shutting down" in server.log)
        request = health_pb2.HealthCheckRequest(service=SERVICE)
        health = health_pb2_grpc.HealthStub(channel).Check(request)
        assert health.status == health.NOT_SERVING
        with pytest.raises(ServiceError, match="shutting down"):
            client.list_variants()
        may_go_on.set()
        assert list(finishing) == [(1, manille.solve(QUICK))]
        assert not endless.done()
        server.process.terminate()
        assert isinstance(endless.exception(), ServiceError)
    assert server.process.wait() == 0


def test_calls_that_outlast_the_grace_are_cancelled(start_server):
    server = start_server(env={"MANILLE_GRACE_SECONDS": "0.1"})
    with Client(server.address) as client, ThreadPoolExecutor() as pool:
        endless = pool.submit(client.solve, ENDLESS)
        server.wait_for(busy=1)
        server.process.terminate()
        assert isinstance(endless.exception(), ServiceError)
    assert server.process.wait() == 0


def test_an_idle_server_stops_without_waiting_out_the_grace(start_server):
    server = start_server("--grace-seconds", 100_000)
    server.process.terminate()
    until(lambda: server.process.poll() is not None)
    assert server.process.returncode == 0


@pytest.mark.skipif(
    not (ROOT / "node_modules").exists(), reason="needs Node.js, with which `make test` sets it up"
)
def test_a_node_client_made_from_the_proto_alone(server):
    proto = ROOT / "proto" / "manille" / "v1" / "solver.proto"
    command = ["node", NODE / "client.js", proto, server.address, DEAL]
    solved, refused, streamed = records(subprocess.check_output(command, text=True))
    assert solved == [{"ns": 33, "ew": 27}, {"suit": "SUIT_HEARTS", "rank": "RANK_TEN"}]
    assert refused == [grpc.StatusCode.INVALID_ARGUMENT.value[0], "leader is missing"]
    assert streamed == {"bad": "error", "good": "solve"}


def test_the_images_health_check(start_server):
    server = start_server()

    def is_healthy():
        command = [sys.executable, ROOT / "deploy" / "healthcheck.py"]
        env = environment(MANILLE_ADDRESS=server.address)
        return subprocess.run(command, env=env, capture_output=True).returncode == 0

    until(is_healthy)
    server.kill()
    assert not is_healthy()
