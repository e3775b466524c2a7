"""The Prometheus metrics."""

from collections.abc import Iterable
from functools import partial

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

from manille import OptionError

from .addresses import Address
from .log import log
from .worker_pools import Lane

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics:
    def __init__(self, lanes: Iterable[Lane]) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._calls = Counter(
            "manille_calls", "Calls ended", ["method", "status"], registry=registry
        )
        self._seconds = Histogram(
            "manille_call_seconds",
            "Time to answer",
            ["method"],
            registry=registry,
            buckets=_BUCKETS,
        )
        self._nodes = Counter("manille_nodes", "Nodes searched for answers", registry=registry)
        queued = Gauge("manille_queued_calls", "Calls waiting", ["lane"], registry=registry)
        busy = Gauge("manille_busy_workers", "Workers searching", ["lane"], registry=registry)
        for lane in lanes:
            queued.labels(lane.name).set_function(partial(getattr, lane, "queued"))
            busy.labels(lane.name).set_function(partial(getattr, lane, "busy"))

    def count(self, method: str, status: str, seconds: float, nodes: int) -> None:
        self._calls.labels(method, status).inc()
        self._seconds.labels(method).observe(seconds)
        self._nodes.inc(nodes)

    def serve(self, address: Address) -> None:
        try:
            http, _ = start_http_server(address.port, address.resolved()[0].host, self.registry)
        except OSError as error:
            raise OptionError.of(
                "cannot_serve_metrics", "metrics_port", address=address, cause=error.strerror
            ) from None
        log.info(f"metrics on {address._replace(port=http.server_port)}")
