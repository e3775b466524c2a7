"""A batch loses no record to a replica that is frozen, gone or started again."""

import json
from time import sleep

import pytest

from tests.examples import DEAL, SLOW
from tests.processes import feed_half, output, records, start, until

WORDS = ("batch", "-", "--trump", "H")


@pytest.fixture(scope="module")
def deals():
    return output("deal", "--count", 200)


def has_answered(*servers, calls=1):
    return all(each.log.count("method=SolveBatch status=OK") >= calls for each in servers)


def reach_all(process, replicas, answer="points"):
    """One that is slow to connect may get nothing of a fixed number of deals."""

    def have_answered():
        print(json.dumps({"deal": DEAL}), file=process.stdin, flush=True)
        assert answer in json.loads(process.stdout.readline())
        return has_answered(*replicas, calls=10)

    until(have_answered)


def test_a_frozen_replica_neither_hangs_a_batch_nor_times_its_records_out(start_server, deals):
    one, other = start_server("--processes", 2), start_server()
    with start(*WORDS, "--timeout", 4, "--server", f"{one.address},{other.address}") as process:
        reach_all(process, (one, other))
        for frozen in (children := one.children()):
            frozen.suspend()
        out, err = process.communicate(deals)
    for frozen in children:
        frozen.resume()
    assert (out, err) == (output(*WORDS, stdin=deals), "")


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_with_one_of_two_replicas_gone_every_result_comes_once(start_server, deals, stop):
    one, other = start_server("--workers", 1), start_server("--workers", 1)
    words = ("batch", "-", "--job", "trump")
    with start(*words, "--server", f"{one.address},localhost:{other.port}") as process:
        reach_all(process, (one, other), "choice")
        logs, rest = one.log + other.log, feed_half(process, deals)
        until(lambda: one.log + other.log != logs)
        getattr(one.process, stop)()
        out, err = process.communicate(rest)
    assert (out, err) == (output(*words, stdin=deals), "")


def test_the_only_server_may_restart(start_server, deals):
    first = start_server()
    with start(*WORDS, "--server", first.address) as process:
        rest = feed_half(process, deals)
        until(lambda: has_answered(first))
        first.kill()
        process.stdin.write(rest)
        process.stdin.flush()
        second = start_server("--address", first.address)
        out, err = process.communicate()
    assert (out, err) == (output(*WORDS, stdin=deals), "")
    assert has_answered(second)


def test_a_rolling_restart_in_the_middle_of_long_calls(start_server, deals):
    options = ("--workers", 2, "--grace-seconds", 0.3)
    replicas = [start_server(*options), start_server(*options)]
    addresses = ",".join(each.address for each in replicas)
    with start(*WORDS, "--timeout", 3, "--server", addresses) as process:
        reach_all(process, replicas)
        slow = 0
        for old in replicas:
            while not old.metric("manille_busy_workers"):  # a chunk may go to either
                print(json.dumps(SLOW), file=process.stdin, flush=True)
                slow += 1
                sleep(0.3)
            old.process.terminate()
            assert old.process.wait() == 0
            start_server(*options, "--address", old.address)
        results = records(process.communicate(deals)[0])
    assert [each["error"]["code"] for each in results[:slow]] == ["timed_out"] * slow
    assert results[slow:] == records(output(*WORDS, stdin=deals))
