from itertools import count

import pytest

pytest.register_assert_rewrite("tests.examples", "tests.processes")

from manille_service import Client  # noqa: E402
from tests.browser import HOW_TO_GET, WITHOUT_WINDOWS, chromium_path, launch, watched_page  # noqa: E402
from tests.processes import HTTP, PATIENCE, Server  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("no_skips"):
        report.outcome = "failed"
    return report


@pytest.fixture
def ticking_clock(monkeypatch):
    """Time limits go by a clock that moves a hundredth of a second each time that it is read."""
    ticks = count()
    monkeypatch.setattr("manille.limits.monotonic", lambda: next(ticks) / 100)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server for tests that leave it as they found it."""
    words = ("--processes", 2, "--workers", 2, *HTTP)
    running = Server(tmp_path_factory.mktemp("server") / "log", *words)
    yield running
    running.kill()


@pytest.fixture
def client(server):
    with Client(server.address) as connected:
        yield connected


@pytest.fixture
def start_server(tmp_path):
    started = []

    def start(*words, **options):
        started.append(Server(tmp_path / f"server-{len(started)}.log", *words, **options))
        return started[-1]

    yield start
    for running in started:
        running.kill()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright  # a wheel's tests do without it

    if not chromium_path():
        pytest.skip(HOW_TO_GET)
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, WITHOUT_WINDOWS)


@pytest.fixture
def browse(browser):
    pages, faults = [], []

    def visit(address, **options):
        pages.append(page := watched_page(browser, faults, PATIENCE, **options))
        page.goto(address)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert not faults
