"""The npm package in Chromium, by way of the example."""

import re
import shutil
import subprocess

import pytest

from tests.examples import ROOT
from tests.hosts import hosted
from tests.processes import HTTP


@pytest.fixture(params=["vite", "vite-7"])
def vite(request):
    return ["node", ROOT / "node_modules" / request.param / "bin" / "vite.js"]


@pytest.fixture(scope="module")
def example(app):
    for name in ("index.html", "play.js"):
        shutil.copy(ROOT / "examples" / "browser" / name, app)
    return app


def assert_plays_a_match(page):
    end = page.get_by_text("Final score:")
    while (ready := page.locator("button").or_(end).first).inner_text()[:5] != "Final":
        ready.click()
    assert max(map(int, re.findall(r"\d+", end.inner_text()))) >= 101


def assert_plays_a_card(page):
    while not re.fullmatch(
        r"[SHDC][TAKQJ987]", (first := page.locator("button").first).inner_text()
    ):
        first.click()
    played = first.inner_text()
    first.click()
    page.get_by_text(f"SOUTH: {played}").wait_for()


def test_from_a_plain_script_with_no_server(example, browse):
    with hosted(example) as address:
        assert_plays_a_match(browse(address))


def test_with_a_server_in_its_place(example, browse, start_server):
    with hosted(example) as address:
        server = start_server(*HTTP, "--allow-origin", address)
        assert_plays_a_match(browse(f"{address}/?service={server.url}"))
        assert "method=PlayGame status=OK" in server.log


def test_built_by_vite(example, browse, vite):
    subprocess.run([*vite, "build", "--base", "./", "--logLevel", "error"], cwd=example, check=True)
    with hosted(example) as address:
        assert_plays_a_card(browse(f"{address}/dist/"))


def test_served_by_vite(example, browse, vite):
    words = [*vite, "--force", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(words, cwd=example, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = (re.sub(r"\x1b\[\d+m", "", line) for line in server.stdout)
            address = next(line.split()[-1] for line in lines if "Local:" in line)
            assert_plays_a_card(browse(address))
        finally:
            server.kill()
