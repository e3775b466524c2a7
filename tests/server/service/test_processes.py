"""Several processes on one port behave as one server."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib.metadata import version
from threading import Event
from urllib.parse import urlsplit

import psutil
import pytest

import manille
from manille.cores import quota
from manille_service import Client, ServiceError
from tests.examples import DEAL, ENDLESS
from tests.processes import HTTP, RPC, feed_half, fetch, output, refusal, start, until

QUICK = manille.Position.parse(DEAL, trump="H")


@pytest.fixture
def two(start_server):
    return start_server("--processes", 2, "--workers", 2, "--grace-seconds", 100_000, *HTTP)


def callers_of(child, port):
    return [each for each in child.net_connections() if each.raddr and each.laddr.port == port]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_each_takes_calls_and_the_metrics_and_the_log_have_them_all(two):
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(two.address)) for _ in range(40)]
        with ThreadPoolExecutor(8) as pool:
            solutions = [*pool.map(lambda client: client.solve(QUICK), clients * 5)]
        assert [bool(callers_of(each, int(two.port))) for each in two.children()] == [True, True]
    assert solutions == [manille.solve(QUICK)] * 200
    assert {fetch(two, f"{RPC}ListVariants", {}).status for _ in range(20)} == {200}
    assert two.metric("manille_calls_total", status="OK") == 220
    assert two.metric("manille_nodes_total") == 200 * solutions[0].nodes
    assert two.metric("manille_info", version=version("manille-solver")) == 1
    line = r"(?m)^[-\dT:.]+\+00:00 method=\w+ status=OK ms=[\d.]+ nodes=\d+$"
    assert len(re.findall(line, two.log)) == 220


def test_a_second_server_is_refused_also_while_no_process_listens(two):
    def refusals():
        for words in (("--address", two.address), ("--http", urlsplit(two.url).netloc)):
            for count in (1, 2):
                env = {"MANILLE_ADDRESS": "127.0.0.1:0"}
                assert "port is in use" in refusal("serve", *words, "--processes", count, env=env)

    refusals()
    two.process.send_signal(signal.SIGSTOP)
    for child in two.children():
        child.kill()
    refusals()


def test_one_that_dies_is_replaced_and_a_batch_loses_nothing(two):
    deals, words = output("deal", "--count", 400), ("batch", "-", "--trump", "H")
    with start(*words, "--server", two.address) as process, Client(two.address) as client:
        rest = feed_half(process, deals)
        first = process.stdout.readline()
        with ThreadPoolExecutor() as pool:
            endless = pool.submit(client.solve, ENDLESS, cancel=(cancel := Event()))
            until(lambda: two.metric("manille_busy_workers", lane="heavy"))
            counted, killed = two.metric("manille_calls_total"), two.children()
            for child in killed:
                child.kill()
            until(lambda: two.log.count("is replaced") == 2)
            cancel.set()
        assert endless.exception()
        with ThreadPoolExecutor() as pool:
            later = pool.submit(process.stdout.read)
            process.stdin.write(rest)
            process.stdin.close()
        assert first + later.result() == output(*words, stdin=deals)
    assert len({*two.children()} - {*killed}) == 2
    assert two.metric("manille_calls_total") > counted > 0
    two.wait_for(busy=0)


def test_none_outlives_a_killed_parent(two):
    with Client(two.address) as client, ThreadPoolExecutor() as pool:
        endless = pool.submit(client.solve, ENDLESS)
        two.wait_for(busy=1)
        children = two.children()
        two.kill()
        until(lambda: all(map(has_ended, children)))
        assert isinstance(endless.exception(), ServiceError)


def test_one_connection_gets_every_worker_and_sigterm_drains_them_all(two):
    with Client(two.address) as client, ThreadPoolExecutor() as pool:
        endless = [pool.submit(client.solve, ENDLESS) for _ in range(2)]
        two.wait_for(busy=2)
        children = two.children()
        for process in (two.process, *children):  # as a service manager does
            process.terminate()
        until(lambda: "shutting down" in two.log and any(map(has_ended, children)))
        with pytest.raises(ServiceError, match="shutting down"):
            client.list_variants()
        assert not any(each.done() for each in endless)
        two.process.terminate()
        assert {type(each.exception()) for each in endless} == {ServiceError}
    assert two.process.wait() == 0
    assert all(map(has_ended, children)) and "replaced" not in two.log


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 1.5),
        ("0::/", {"cpu.max": "max 100000"}, float("inf")),
        ("0::/pod/app", {"pod/app/cpu.max": "max 100000", "pod/cpu.max": "300000 100000"}, 3),
        (
            "5:memory:/docker/x\n4:cpu,cpuacct:/docker/x",
            {"cpu,cpuacct/cpu.cfs_quota_us": "200000", "cpu,cpuacct/cpu.cfs_period_us": "100000"},
            2,
        ),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "1"}, float("inf")),
    ],
)
def test_a_containers_quota(tmp_path, groups, files, cores):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert quota(str(tmp_path)) == cores
