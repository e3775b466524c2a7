"""Long runs of `batch`: broken off, carried on, and spread over a cluster."""

import json
import os
import pty
import resource
import shutil
import signal
import socket
from contextlib import suppress

import psutil
import pytest
from distributed import LocalCluster

from tests.examples import DEAL, ENDLESS_ARGS, ROOT, SLOW
from tests.processes import PATIENCE, feed_half, output, records, refusal, run, start, until

JOB = ("--job", "trump")


@pytest.fixture(scope="module")
def deals(tmp_path_factory):
    path = tmp_path_factory.mktemp("batch") / "deals"
    path.write_text(output("deal", "--count", 600))
    return path


@pytest.fixture(scope="module")
def unbroken(deals):
    return output("batch", deals, *JOB)


def has_results(path, count=20):
    return path.exists() and path.read_bytes().count(b"\n") >= count


@pytest.mark.parametrize(("blow", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_resumes_to_the_same_result(deals, start_server, tmp_path, blow, status):
    """The run cannot end by itself, as its one 40-card record waits behind an endless call."""
    lines = deals.read_text().splitlines(keepends=True)
    lines.insert(300, output("deal", "--variant", "malilla"))
    (tmp_path / "in").write_text("".join(lines))
    unbroken = output("batch", tmp_path / "in", *JOB)
    words = ("batch", tmp_path / "in", *JOB, "--output", tmp_path / "out")
    server = start_server("--workers", 1, "--max-seconds", 1000)
    with start("solve", *ENDLESS_ARGS, "--server", server.address) as blocker:
        server.wait_for(busy=1)
        with start(*words, "--server", server.address) as process:
            until(lambda: has_results(tmp_path / "out"))
            process.send_signal(blow)
            assert process.communicate() == ("", "")
        blocker.kill()
    so_far = (tmp_path / "out").read_text()
    assert process.returncode == status
    assert unbroken.startswith(so_far)
    assert so_far != unbroken
    output(*words, "--resume")
    assert (tmp_path / "out").read_text() == unbroken


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_full_disk_loses_nothing_written(deals, tmp_path, name):
    words = ("batch", deals, "--trump", "S", "--output")
    output(*words, tmp_path / f"whole-{name}")
    whole = (tmp_path / f"whole-{name}").read_bytes()
    _, err = run(
        *words,
        tmp_path / name,
        status=3,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_001, 50_001)),
    )
    assert "File too large" in err
    assert (tmp_path / name).read_bytes() == whole[:50_001]
    output(*words, tmp_path / name, "--resume")
    assert (tmp_path / name).read_bytes() == whole


def test_resume_remembers_earlier_errors(tmp_path):
    (tmp_path / "in").write_text(f"{DEAL}\nrubbish\n")
    words = ("batch", tmp_path / "in", *JOB, "--output", tmp_path / "out.csv")
    assert run(*words, status=1) == run(*words, "--resume", status=1)


def test_resume_refuses_another_input_or_other_options(tmp_path):
    (tmp_path / "in").write_text(DEAL)
    words = ("batch", tmp_path / "in", "--output", tmp_path / "out", "--trump")
    output(*words, "H")
    before, note = (tmp_path / "out").read_text(), tmp_path / "out.resume"
    assert "options differ: trump" in refusal(*words, "S", "--resume")
    assert "needs a file" in refusal("batch", "-", *words[2:], "H", "--resume", stdin=DEAL)
    (tmp_path / "in").write_text(f"{DEAL}\n{DEAL}")
    assert "input has changed" in refusal(*words, "H", "--resume")
    note.write_text(json.dumps({"format_version": 2}))
    assert "later release" in refusal(*words, "H", "--resume")
    note.unlink()
    assert "missing or damaged" in refusal(*words, "H", "--resume")
    assert (tmp_path / "out").read_text() == before


@pytest.mark.parametrize("name", ["results.jsonl", "results.csv"])
def test_a_run_stored_in_format_1_resumes(tmp_path, name):
    """These files stand for what users have stored. Never write them again."""
    shutil.copytree(ROOT / "tests" / "stored" / "format-1", tmp_path, dirs_exist_ok=True)
    stored = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(stored[:-30])
    run("batch", tmp_path / "deals.jsonl", "--trump", "H", "--output", tmp_path / name, "--resume")
    assert (tmp_path / name).read_bytes() == stored


def test_no_file_is_overwritten_unasked(tmp_path):
    (tmp_path / "in").write_text(DEAL)
    (tmp_path / "out").write_text("precious")
    words = ("batch", tmp_path / "in", *JOB, "--output")
    assert "--overwrite" in refusal(*words, tmp_path / "out")
    assert "the input itself" in refusal(*words, tmp_path / "in", "--overwrite")
    assert [(tmp_path / name).read_text() for name in ("in", "out")] == [DEAL, "precious"]
    output(*words, tmp_path / "out", "--overwrite")
    assert records((tmp_path / "out").read_text())[0]["choice"]["trump"] == "C"


def test_a_record_past_the_time_limit_gives_an_error():
    results = records(
        run("batch", "-", "--timeout", 0.05, stdin=json.dumps([SLOW] * 2), status=1)[0]
    )
    assert [(each["row"], each["error"]["code"]) for each in results] == [
        (1, "timed_out"),
        (2, "timed_out"),
    ]


@pytest.mark.parametrize("words", [("batch", "FILE", *JOB), ("deal", "--count", 10**9)])
def test_a_closed_pipe_ends_the_run_quietly(deals, words):
    with start(*(deals if word == "FILE" else word for word in words)) as process:
        assert json.loads(process.stdout.readline())["id"] == "1"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_each_result_comes_without_waiting_for_more_input():
    with start("batch", "-", "--trump", "H") as process:
        for row in "12":
            print(DEAL, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["id"] == row


def test_a_terminal_gets_a_progress_bar(deals, tmp_path):
    ours, theirs = pty.openpty()
    shown = b""
    words = ("batch", deals, "--trump", "S", "--output", tmp_path / "out")
    with start(*words, stderr=theirs, env={"TERM": "xterm"}), suppress(OSError):
        os.close(theirs)
        while chunk := os.read(ours, 4096):
            shown += chunk
    assert b"600/600" in shown


def test_a_cluster_that_loses_a_worker_gives_the_same_output(deals, unbroken, tmp_path):
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        words = ("--scheduler", cluster.scheduler_address, "--output", tmp_path / "out")
        with start("batch", "-", *JOB, *words) as process:
            rest = feed_half(process, deals.read_text())
            until(lambda: has_results(tmp_path / "out"))
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
            assert process.communicate(rest) == ("", "")
    assert process.returncode == 0
    assert (tmp_path / "out").read_text() == unbroken


def test_a_scheduler_out_of_reach_gives_status_3():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert "out of reach" in run("batch", "-", "--scheduler", address, status=3)[1]


@pytest.fixture(scope="module")
def long_file(tmp_path_factory):
    """Long enough for processes. It has a bad record, and a key that is first met far down."""
    lines = output("deal", "--count", 6000).splitlines()
    lines[4000], lines[5000] = "{rubbish", lines[5000][:-1] + ', "remark": "a fine deal"}'
    (path := tmp_path_factory.mktemp("long") / "deals").write_text("\n".join(lines))
    return path


def workers_of(process):
    return until(lambda: len(found := psutil.Process(process.pid).children()) == 2 and found)


def test_processes_give_the_same_bytes_as_one_thread(long_file, tmp_path):
    def written(threads):
        words = ("--trump", "S", "--output", tmp_path / f"{threads}.csv", "--threads", threads)
        with start("batch", long_file, *words) as process:
            assert threads == 1 or workers_of(process)
            said = process.communicate()
        files = [tmp_path / f"{threads}.csv{side}" for side in ("", ".sums", ".resume")]
        return process.returncode, said, [each.read_bytes() for each in files]

    status, (_, err), files = written(2)
    assert (status, ("", err), files) == written(1)
    assert "'remark'" in err and "1 of 6000 records had errors" in err


def test_a_question_far_down_a_file_ends_the_run_at_its_record(long_file, tmp_path):
    (tmp_path / "in").write_text(
        long_file.read_text().replace('"remark": "a fine deal"', '"x": "E"')
    )
    out, err = run("batch", tmp_path / "in", "--trump", "S", "--threads", 2, status=2)
    assert len(records(out)) == 5000 and "row 5001" in err and "--column x=leader" in err


@pytest.mark.parametrize(
    ("victim", "blow", "status"),
    [("parent", signal.SIGKILL, -9), ("group", signal.SIGINT, 130), ("worker", signal.SIGKILL, 3)],
)
def test_no_worker_is_left_and_nothing_is_lost(long_file, tmp_path, victim, blow, status):
    lines = long_file.read_text().splitlines()[:3000]
    (tmp_path / "in").write_text("\n".join([*lines, *[json.dumps(SLOW)] * 1000]))
    words = ("batch", tmp_path / "in", "--trump", "S", "--threads", 2, "--output", tmp_path / "out")
    with start(*words, start_new_session=True) as process:
        workers = workers_of(process)
        until(lambda: has_results(tmp_path / "out", 2500))
        os.kill(
            {"parent": process.pid, "group": -process.pid, "worker": workers[0].pid}[victim], blow
        )
        _, err = process.communicate()  # which waits for the workers, as they share that pipe
    assert process.returncode == status
    assert "a worker process ended with status -9" in err if victim == "worker" else err == ""
    so_far = (tmp_path / "out").read_text()
    assert output("batch", "-", "--trump", "S", stdin="\n".join(lines)).startswith(so_far)


def test_a_lost_worker_ends_the_run_without_waiting_for_an_earlier_record(long_file, tmp_path):
    words = ("batch", "-", "--trump", "S", "--threads", 2, "--output", tmp_path / "out")
    quick = long_file.read_text().splitlines()[:4000]
    with start(*words) as process:
        try:
            print(*quick, sep="\n", file=process.stdin, flush=True)
            until(lambda: has_results(tmp_path / "out", len(quick)))
            least = {each: each.cpu_times().user + 0.3 for each in workers_of(process)}
            print(json.dumps(SLOW), file=process.stdin, flush=True)
            busy = until(lambda: {each for each in least if each.cpu_times().user > least[each]})
            [idle] = least.keys() - busy
            idle.kill()
            _, err = process.communicate(json.dumps(SLOW), timeout=PATIENCE)
        finally:
            process.kill()
    assert process.returncode == 3 and "a worker process ended with status -9" in err
    assert len(records((tmp_path / "out").read_text())) == len(quick)
