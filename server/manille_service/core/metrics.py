"""The Prometheus metrics. Each process counts in files of one folder, which a scrape adds up."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from manille import OptionError

from .addresses import Address
from .lanes import Lane
from .log import log

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
_FOLDER = "PROMETHEUS_MULTIPROC_DIR"  # which the client library reads as it is imported


class Metrics:
    """Those of one process, within `served_metrics`."""

    def __init__(self) -> None:
        from prometheus_client import Counter, Gauge, Histogram

        self._calls = cache(Counter("manille_calls", "Calls ended", ["method", "status"]).labels)
        seconds = Histogram("manille_call_seconds", "Time to answer", ["method"], buckets=_BUCKETS)
        self._seconds = cache(seconds.labels)
        self._nodes = Counter("manille_nodes", "Nodes searched for answers")
        self._queued, self._busy = (
            cache(Gauge(name, meaning, ["lane"], multiprocess_mode="livesum").labels)
            for name, meaning in (
                ("manille_queued_calls", "Calls waiting"),
                ("manille_busy_workers", "Workers searching"),
            )
        )

    def count(self, method: str, status: str, seconds: float, nodes: int) -> None:
        self._calls(method, status).inc()
        self._seconds(method).observe(seconds)
        self._nodes.inc(nodes)

    def watch(self, lane: Lane) -> None:
        self._queued(lane.name).set(lane.queued)
        self._busy(lane.name).set(lane.busy)


class _AllProcesses:
    def collect(self) -> Iterator[Any]:
        from prometheus_client import core

        own, memory, seconds = psutil.Process(), 0, 0.0
        for process in (own, *own.children()):
            with suppress(psutil.Error):
                memory += process.memory_info().rss
                seconds += sum(process.cpu_times()[:4])  # those of ended children too
        yield core.InfoMetricFamily(
            "manille", "The release", {"version": version("manille-solver")}
        )
        yield core.GaugeMetricFamily("process_resident_memory_bytes", "Of all", memory)
        yield core.CounterMetricFamily("process_cpu_seconds", "Of all", seconds)


def forget_process(pid: int) -> None:
    """What it has counted stays, but it has no busy workers any more."""
    if _FOLDER in os.environ:
        from prometheus_client import multiprocess

        multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


@contextmanager
def served_metrics(address: Address) -> Iterator[None]:
    with TemporaryDirectory(prefix="manille-metrics-") as os.environ[_FOLDER]:
        from prometheus_client import CollectorRegistry, multiprocess, start_http_server

        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        registry.register(_AllProcesses())
        try:
            http, _ = start_http_server(address.port, address.resolved()[0].host, registry)
        except OSError as error:
            raise OptionError.of(
                "cannot_serve_metrics", "metrics_port", address=address, cause=error.strerror
            ) from None
        log(f"metrics on {address._replace(port=http.server_port)}")
        yield
