"""The installed command, and real servers."""

import json
import os
import re
import shutil
import signal
import subprocess
import sysconfig
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
from prometheus_client.parser import text_string_to_metric_families

COMMAND = shutil.which("manille", path=sysconfig.get_path("scripts"))
HTTP = ("--http", "127.0.0.1:0")
RPC = "/manille.v1.SolverService/"
PATIENCE = 120  # seconds: only there to end a test that hangs

# A shell's `&` starts the suite with SIGINT ignored, and children would inherit that. With a
# handler in its place, each child starts with the default.
signal.signal(signal.SIGINT, signal.default_int_handler)


def environment(**more):
    plain = {key: value for key, value in os.environ.items() if not key.startswith("MANILLE_")}
    return plain | {"PYTHONUTF8": "1"} | more


def start(*words, env=None, command=(COMMAND,), **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [*command, *map(str, words)],
        env=environment(**env or {}),
        encoding="utf-8",
        errors="surrogateescape",
        **pipes | options,
    )


def run(*words, stdin="", status=0, **options):
    """Standard output and standard error of a command that must end with that status."""
    with start(*words, **options) as process:
        try:
            out, err = process.communicate(stdin, timeout=PATIENCE)
        finally:
            process.kill()
    assert process.returncode == status, err
    assert "Traceback" not in err
    return out, err


def output(*words, **options):
    return run(*words, **options)[0]


def answer(*words, **options):
    return json.loads(output(*words, "--json", **options))


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def refusal(*words, **options):
    out, err = run(*words, status=2, **options)
    assert out == ""
    return err


def feed_half(process, text):
    """Gives the rest, without which the run cannot end."""
    process.stdin.write(text[: len(text) // 2])
    process.stdin.flush()
    return text[len(text) // 2 :]


def until(condition):
    end = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < end, "the condition never came about"
        time.sleep(0.01)
    return result


def send(server, path, body=None, headers=None, context=None):
    """The connection, with a request on its way. A body that is not bytes goes as JSON."""
    place = urlsplit(server.url).netloc
    connection = HTTPSConnection(place, context=context) if context else HTTPConnection(place)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body)
    headers = {"Content-Type": "application/json"} | (headers or {})
    connection.request(
        headers.pop("method", "GET" if body is None else "POST"), path, data, headers
    )
    return connection


def fetch(*request, **options):
    with closing(send(*request, **options)) as connection:
        response = connection.getresponse()
        response.data = response.read()
    return response


class Server:
    """`manille serve` on free loopback ports, with its log in a file."""

    def __init__(self, log_path, *words, env=None, **options):
        self._log_path = log_path
        ports = {"MANILLE_ADDRESS": "127.0.0.1:0", "MANILLE_METRICS_PORT": "0"}
        ports |= {"MANILLE_PROCESSES": "1", "TMPDIR": str(log_path.parent)}  # limits are for each
        with log_path.open("w") as log:
            options |= {"stdin": None, "stdout": log, "stderr": log}
            self.process = start("serve", *words, env=ports | (env or {}), **options)
        until(lambda: "listening on" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.address = re.search(r"listening on (\S+)", self.log)[1]
        self.url = "".join(re.findall(r"serving (\S+)/", self.log))
        self.port = self.address.rpartition(":")[2]

    @property
    def log(self):
        return self._log_path.read_text()

    def metric(self, name, **labels):
        url = f"http://{re.search(r'metrics on (.+)', self.log)[1]}/metrics"
        with build_opener(ProxyHandler({})).open(url) as page:
            families = text_string_to_metric_families(page.read().decode())
        return sum(
            sample.value
            for family in families
            for sample in family.samples
            if sample.name == name and labels.items() <= sample.labels.items()
        )

    def wait_for(self, busy, queued=0):
        until(
            lambda: (
                (self.metric("manille_busy_workers"), self.metric("manille_queued_calls"))
                == (busy, queued)
            )
        )

    def children(self):
        return psutil.Process(self.process.pid).children()

    def kill(self):
        self.process.kill()
        self.process.wait()
