"""Real `manille serve` processes on loopback, and callers of them."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from typing import Any, Self

import grpc
import psutil
from google.protobuf.json_format import MessageToJson

RPC = "/manille.v1.SolverService/"
MANILLE = (sys.executable, "-P", "-c", "from manille_service.cli import main; main()")


class Server:
    def __init__(self, *options: str, env: Mapping[str, str] | None = None) -> None:
        self._folder = TemporaryDirectory()
        log = Path(self._folder.name, "log")
        command = [*MANILLE, "serve", "--address", "127.0.0.1:0", *options]
        with log.open("w") as file:
            self.process = psutil.Popen(command, stderr=file, env=env)
        while not (found := re.search(r"listening on (\S+)", text := log.read_text())):
            if self.process.poll() is not None:
                raise subprocess.CalledProcessError(self.process.returncode, "manille serve", text)
            sleep(0.05)
        self.address = found[1]
        self.http = "".join(re.findall(r"serving http://(\S+)/", text))

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in (self.process, *self.process.children()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()
        self._folder.cleanup()


def as_json(request: Any) -> bytes:
    return MessageToJson(request, indent=None).encode()


def post(
    connection: HTTPConnection, method: str, body: bytes, kind: str = "json"
) -> tuple[int, bytes]:
    connection.request("POST", RPC + method, body, {"Content-Type": f"application/{kind}"})
    response = connection.getresponse()
    return response.status, response.read()


@contextmanager
def over_grpc(server: Server, method: str) -> Iterator[Callable[[bytes], object]]:
    with grpc.insecure_channel(server.address, [("grpc.use_local_subchannel_pool", 1)]) as channel:
        yield channel.unary_unary(RPC + method)


@contextmanager
def over_http(server: Server, method: str) -> Iterator[Callable[[bytes], object]]:
    def call(body: bytes) -> None:
        if (status := post(connection, method, body)[0]) != 200:
            raise RuntimeError(f"the service answered {status}")

    with closing(HTTPConnection(server.http)) as connection:
        yield call
