import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import HOW_TO_GET, chromium_path, launch
from tests.examples import ROOT
from tests.processes import PATIENCE

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"width": 360, "height": 740}

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="module")
def browser():
    if not chromium_path():
        pytest.skip(HOW_TO_GET)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def open_page(browser, server):
    """A phone's page. A script's error, a breach of the policy or a foreign request fails it."""
    contexts, faults = [], []

    def visit(path="/", **options):
        contexts.append(
            browser.new_context(**{"viewport": PHONE, "base_url": server.url} | options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        is_ours = ("http://127.0.0.1:", "file:")
        page.on("request", lambda sent: sent.url.startswith(is_ours) or faults.append(sent.url))
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def serious_faults():
    """What axe finds in a page, and whether the page is wider than its screen."""
    if not AXE.exists():
        pytest.skip("needs Node.js, with which `make test` installs axe")

    def check(page):
        page.evaluate(f"window.axe || (() => {{ {AXE.read_text()} }})()")
        found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")[
            "violations"
        ]
        faults = [
            (each["id"], each["nodes"][0]["html"])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
        return faults + ["too wide"] * page.evaluate(
            "document.documentElement.scrollWidth > innerWidth"
        )

    return check
