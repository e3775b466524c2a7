"""A Dask cluster that is short of something. Each part of it is a process of its own."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.examples import DEAL, SLOW
from tests.processes import environment, records, run, start, until

WITHOUT_PACKAGE = "import sys; sys.modules.update(manille=None, manille_service=None); "


class Cluster:
    """Its scheduler cannot import the package."""

    def __init__(self, folder):
        self.processes, file = [], folder / "scheduler.json"
        self.scheduler = self._start(
            WITHOUT_PACKAGE, "scheduler", "--port", 0, "--scheduler-file", file
        )
        until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.words = ("batch", "-", "--trump", "H", "--scheduler", self.address)

    def _start(self, prelude, kind, *words, **env):
        program = f"{prelude}from distributed.cli.dask_{kind} import main; main()"
        quiet = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        command = [sys.executable, "-P", "-c", program, *map(str, words), *quiet]
        self.processes.append(
            psutil.Popen(command, stderr=subprocess.DEVNULL, env=environment(**env))
        )
        return self.processes[-1]

    def add_worker(self, prelude="", **env):
        return self._start(prelude, "worker", self.address, "--no-nanny", "--nthreads", 1, **env)


@pytest.fixture
def cluster(tmp_path):
    started = Cluster(tmp_path)
    yield started
    for process in started.processes:
        if process.poll() is None:
            process.kill()
            process.wait()


def test_it_says_that_it_waits_for_a_worker_and_ctrl_c_stops_the_tasks(cluster):
    with start(*cluster.words) as process:
        print(
            json.dumps({"deal": DEAL}), json.dumps(SLOW), sep="\n", file=process.stdin, flush=True
        )
        assert "no workers" in process.stderr.readline()
        worker = cluster.add_worker()
        assert json.loads(process.stdout.readline())["best"] == "HT"
        before = worker.cpu_times().user
        until(lambda: worker.cpu_times().user > before + 0.5)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert records(run(*cluster.words, stdin=DEAL)[0])[0]["best"] == "HT"  # on its only thread


def test_a_worker_without_the_package(cluster):
    cluster.add_worker(WITHOUT_PACKAGE)
    assert "lacks the package" in run(*cluster.words, stdin=DEAL, status=3)[1]


def test_a_worker_of_another_release(cluster, tmp_path):
    (tmp_path / "manille_solver-0.9.dist-info").mkdir()
    (tmp_path / "manille_solver-0.9.dist-info" / "METADATA").write_text(
        "Name: manille-solver\nVersion: 0.9\n"
    )
    cluster.add_worker(PYTHONPATH=os.pathsep.join([str(tmp_path), *sys.path]))
    assert "has release 0.9" in run(*cluster.words, stdin=DEAL, status=3)[1]


def test_a_worker_on_another_python_gets_no_bytecode(cluster):
    cluster.add_worker(
        "import platform, cloudpickle.cloudpickle as pickles; del pickles._make_function; "
        "platform.python_version_tuple = lambda: ('3', '99', '0'); "
    )
    assert "a worker has Python 3.99" in run(*cluster.words, stdin=DEAL, status=3)[1]


def test_a_scheduler_that_dies(cluster):
    with start(*cluster.words) as process:
        print(DEAL, file=process.stdin, flush=True)
        assert "no workers" in process.stderr.readline()
        cluster.scheduler.kill()
        _, err = process.communicate()
    assert (process.returncode, err.count("\n")) == (3, 1), err
    assert "lost its scheduler" in err
