"""Time limits, cancellation, Ctrl-C, table sizes and threads."""

import threading
from _thread import interrupt_main
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import pytest

import manille
from manille import CancelledError, OptionError, Position, TimedOutError
from manille._engine.builds import Searcher
from manille._engine.inputs import engine_rules, engine_state
from manille._engine.oracle import ordering_name, ordering_weights
from tests.examples import DEAL, ENDLESS, random_ending, random_rules, random_whole, view_of

QUICK = Position.parse(DEAL, trump="H")
LONG_CALLS = [
    lambda **limits: manille.solve(ENDLESS, "value", threads=2, **limits),
    lambda **limits: manille.solve(ENDLESS, "cards", threads=3, **limits),
    lambda **limits: manille.solve(ENDLESS, "line", **limits),
    lambda **limits: manille.choose_trump(ENDLESS.deal, threads=3, **limits),
    lambda **limits: manille.review(ENDLESS, **limits),
]


class WhenUnderWay(threading.Event):
    """A cancel flag that acts from another thread, once the search has looked at it a while."""

    def __init__(self, act=threading.Event.set):
        super().__init__()
        self.act, self.looks = act, count()

    def is_set(self):
        if next(self.looks) == 10:
            threading.Thread(target=self.act, args=[self]).start()
        return super().is_set()


def assert_still_exact():
    assert manille.solve(QUICK).points == (33, 27)


@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_time_limit_ends_the_search(call):
    with pytest.raises(TimedOutError, match=r"0\.05 s"):
        call(timeout=0.05)
    assert_still_exact()


@pytest.mark.parametrize(
    "call",
    [*LONG_CALLS, lambda **limits: manille.suggest_card(view_of(ENDLESS), samples=10**6, **limits)],
)
def test_another_thread_can_cancel(call):
    with pytest.raises(CancelledError):
        call(cancel=WhenUnderWay())
    assert_still_exact()


@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_ends_the_search(call):
    with pytest.raises(KeyboardInterrupt):
        call(cancel=WhenUnderWay(lambda _: interrupt_main()))
    assert_still_exact()


def started(position, check):
    rules, searcher = position.rules, Searcher(1 << 24)
    searcher.start(
        engine_rules(rules), 0, ordering_weights(ordering_name(rules, 0)), 1 << 24, check
    )
    return searcher


def test_a_stopped_search_leaves_nothing_false_in_its_table():
    polls = []

    def stop_twice():
        polls.append(None)
        if len(polls) <= 2:
            raise CancelledError

    stopped = 0
    for deal, _ in zip(manille.random_deals("botifarra"), range(60), strict=False):
        position = Position(deal, deal.rules.trumps[0])
        state = engine_state(position.state)
        polls.clear()
        searcher = started(position, stop_twice)
        while True:
            try:
                value = searcher.value(state)
                break
            except CancelledError:
                stopped += 1
        assert value == manille.solve(position, "value").points.ns
    assert stopped > 10


@pytest.mark.parametrize(
    "state",
    [
        ((0, 0, 0, 0), (), 0),
        ((1, 1, 2, 4), (), 0),
        ((1, 2, 4, 24), (), 0),
        ((1, 2, 4, 1 << 63), (), 0),
        ((1, 2, 4, 8), (1,), 0),
        ((1, 2, 4, 8), (-5,), 0),
        ((1, 2, 4, 8), (0, 1, 2, 3), 0),
    ],
)
def test_the_engine_itself_refuses_an_impossible_state(state):
    with pytest.raises(ValueError, match="not one of a trick in play"):
        started(QUICK, None).value((*state, 0))


@pytest.mark.parametrize("size", [0, -1, 1, 2**50, 2**200, 1.5, "big"])
def test_a_table_that_cannot_be_had_is_refused(size):
    with pytest.raises(OptionError, match="table_bytes"):
        manille.solve(QUICK, table_bytes=size)


@pytest.mark.parametrize("size", [300, 10_000, 200_000_000])
def test_any_other_table_gives_the_same_answer(size):
    assert manille.solve(QUICK, table_bytes=size) == manille.solve(QUICK)


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf"), "1"])
def test_a_bad_time_limit_is_refused(timeout):
    with pytest.raises(OptionError, match="timeout"):
        manille.solve(QUICK, timeout=timeout)


def test_many_threads_at_once():
    random = Random(0)
    positions = [random_ending(random, random.randint(2, 8)) for _ in range(600)]
    with ThreadPoolExecutor(48) as pool:
        assert list(pool.map(manille.solve, positions)) == list(map(manille.solve, positions))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("detail", ["value", "line"])
def test_the_true_value_lies_within_what_a_timeout_has_proved(ticking_clock, detail, threads):
    random, widths = Random(detail), set()
    for _ in range(200):  # few deals take long enough to be stopped near their end
        position = random_whole(random, "botifarra", random.randint(0, 6))
        points = manille.solve(position, "value").points.ns
        for looks in (1, 2, 3, 5, 30):
            try:
                manille.solve(position, detail, timeout=looks / 100, threads=threads)
            except TimedOutError as error:
                assert error.ns_at_least <= points <= error.ns_at_most
                assert f" {error.ns_at_most} points" in str(error)
                widths.add(error.ns_at_most - error.ns_at_least)
    assert min(widths) < 20 < 60 < max(widths)


@pytest.mark.parametrize("seed", range(4))
def test_threads_change_no_answer(seed):
    random = Random(seed)
    for _ in range(25):
        position = random_ending(random, 9, random_rules(random, "botifarra"))
        detail, threads = random.choice(list(manille.Detail)), random.choice((2, 3, 8))
        size = random.choice((None, None, 200_000))
        shared = manille.solve(position, detail, threads=threads, table_bytes=size)
        assert shared == manille.solve(position, detail), position
