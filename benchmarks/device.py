"""The offline board and the npm package in Chromium: size, start, speed and memory."""

import gzip
import os
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any

import psutil
from google.protobuf.json_format import MessageToDict
from playwright.sync_api import Browser, Page, sync_playwright

from device.bundling import bundle
from manille import Detail
from manille.deals.values.to_options import position_keys
from manille.limits import Limits
from manille.questions.hint import SuggestCard
from manille.questions.solve import Solve
from manille_service.render.links import address_of
from manille_service.rpc.messages import write_question
from tests.browser import launch
from tests.hosts import SITE, hosted, install_package

from .measuring import (
    Row,
    argument_parser,
    figure,
    over_runs,
    played_down,
    positions,
    report,
    timed,
)

_CALLER = """
import { fromJson } from "@bufbuild/protobuf";
const address = `${location.origin}/node_modules/manille-solver/index.js`;
const { openSolver, SolverService } = await import(address);
const solver = await openSolver();
globalThis.secondsFor = async ([name, requests]) => {
    const messages = requests.map((each) => fromJson(SolverService.method[name].input, each));
    const start = performance.now();
    for (const message of messages) await solver[name](message);
    return (performance.now() - start) / 1000;
};
"""
_LEAVE = """new Promise(done => {
    const start = performance.now();
    new MutationObserver(() => done((performance.now() - start) / 1000))
        .observe(document.body, {childList: true});
    document.querySelector("a.home").click();
})"""
_BLOCK = 10
_SLICE_SECONDS = 0.005


def _renderers() -> list[psutil.Process]:
    """A page's workers run in its own process."""
    children = psutil.Process().children(recursive=True)
    return [each for each in children if "--type=renderer" in " ".join(each.cmdline())]


@contextmanager
def _slowed(times: int) -> Iterator[None]:
    """Chromium's own throttle spares workers, so the page's process is stopped in short turns."""
    done, pages = Event(), _renderers()

    def throttle() -> None:
        while times > 1 and not done.is_set():
            for sent, slices in ((signal.SIGSTOP, times - 1), (signal.SIGCONT, 1)):
                for each in pages:
                    with suppress(ProcessLookupError):
                        os.kill(each.pid, sent)
                time.sleep(slices * _SLICE_SECONDS)

    (thread := Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _solved(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_function("document.querySelector('[data-is=value]')?.innerText.includes('-')")


def size() -> Row:
    files = [each.read_bytes() for each in SITE.rglob("*") if each.is_file()]
    return figure(
        "MB of the whole site, with gzip", sum(len(gzip.compress(each)) for each in files) / 1e6
    )


def starts(browser: Browser, board: str, seed: int) -> list[Row]:
    rows = []
    with browser.new_context(bypass_csp=True) as context:
        page, chosen = context.new_page(), positions("manille", 6, seed)
        first, *addresses = (board + address_of(position_keys(each)) for each in chosen)
        _solved(page, first)
        page.evaluate("navigator.serviceWorker.ready")
        for times in (1, 4):
            with _slowed(times):
                seconds = [timed(_solved, page, each, wall=True) for each in addresses]
            name = "seconds from opening it again to a solved deal"
            rows.append(figure(name + ", four times slower" * (times > 1), median(seconds)))
    return rows


def leaving(browser: Browser, board: str, seed: int) -> Row:
    """A review of Botifarra is left while it runs, on a second visit."""
    seconds = []
    with browser.new_context(bypass_csp=True) as context:
        page = context.new_page()
        page.goto(board)
        page.evaluate("navigator.serviceWorker.ready")
        for each in positions("botifarra", 5, seed):
            page.goto(board + address_of(position_keys(played_down(each, 0)), "/review"))
            page.locator("#pending", has_text="judged").wait_for()
            seconds.append(page.evaluate(_LEAVE))
    return figure("seconds to leave a running review of botifarra", median(seconds))


def _against_native(page: Page, method: str, questions: Sequence[Any]) -> float:
    """The whole call on the device, against the library alone. They take turns."""
    here = there = 0.0
    for start in range(0, len(questions), _BLOCK):
        block = questions[start : start + _BLOCK]
        requests = [MessageToDict(write_question(each)) for each in block]
        seconds = page.evaluate("calls => secondsFor(calls)", [method, requests])
        if start:  # the first block is for the browser to compile
            there += seconds
            here += sum(timed(each.answer, Limits()) for each in block)
    return there / here


def speeds(browser: Browser, scale: float, seed: int) -> list[Row]:
    rows = []
    with TemporaryDirectory() as name, hosted(name) as app, browser.new_page() as page:
        (install_package(Path(name)) / "caller.js").write_text(_CALLER)
        bundle(Path(name, "caller.js"), Path(name, "bundled.js"))
        page.goto(app)
        page.evaluate("import('/bundled.js')")
        for variant, count in (("manille", 400), ("botifarra", 60)):
            chosen = positions(variant, max(int(count * scale), 2 * _BLOCK), seed)
            solves = [Solve(each, Detail.VALUE) for each in chosen]
            hints = [SuggestCard(played_down(each, 6).view()) for each in chosen[:100]]
            for work, method, questions in (
                ("a solve", "solve", solves),
                ("a strong hint", "suggestCard", hints),
            ):
                ratio = _against_native(page, method, questions)
                rows.append(figure(f"{variant}: {work}, in native times", ratio))
    return rows


def memory(browser: Browser, board: str, seed: int) -> Row:
    """A whole match is played on the board, and then reviewed."""
    with browser.new_page() as page:
        page.set_default_timeout(120_000)
        page.goto(f"{board}/practise?variant=botifarra&seed={seed}&pace=instant")
        while "New match" not in (step := page.locator(".choices a, a.card").first).inner_text():
            _follow(step)
        _follow(page.get_by_role("link", name="Review the match"))
        page.locator(".totals").wait_for()
        most = max(each.memory_full_info().pss for each in _renderers())
    return figure("MB of the page's process after a match of botifarra and its review", most / 1e6)


def _follow(link: Any) -> None:
    link.evaluate("link => { link.closest('#page').dataset.old = true; link.click(); }")
    link.page.locator("#page:not([data-old]):not(:has(#pending))").wait_for()


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with sync_playwright() as playwright, hosted(SITE) as board:
        browser, seed = launch(playwright.chromium), options.seed

        def measure() -> dict[str, list[Row]]:
            rows = [size(), *starts(browser, board, seed), leaving(browser, board, seed)]
            rows += speeds(browser, options.scale, seed)
            return {f"Chromium {browser.version}": [*rows, memory(browser, board, seed)]}

        report(over_runs(measure, options.runs), options.json)


if __name__ == "__main__":
    main()
