"""What only the offline board does."""

import shutil

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from device.site import write_service_worker
from manille import Position
from tests.browser import launch, watched_page
from tests.examples import DEAL, ENDLESS, ROOT, played_out
from tests.hosts import SITE, Redirecting, hosted
from tests.processes import PATIENCE, until
from tests.server.board.steps import (
    address,
    card,
    cards_in,
    click,
    go_to,
    keys_in,
    saved,
    settled,
    shown,
    visit,
)

pytestmark = pytest.mark.usefixtures("site")
EXAMPLE = address(Position.parse(DEAL, trump="H"))


def stored(page):
    settled(page).evaluate("navigator.serviceWorker.ready")
    return page


def test_after_one_visit_it_needs_no_network(browse, tmp_path):
    with hosted(SITE, Redirecting) as board:
        page = stored(browse(board))
    page.context.set_offline(True)
    page.goto(board + EXAMPLE)
    assert shown(settled(page), "value") == "33-27"
    assert shown(click(page, card(page, "CA")), "value") == "22-38"
    page.goto(board + address(played_out(3), "/review/", language="fr"))
    expect(settled(page).locator(".chart circle")).to_have_count(32)
    assert (
        "<svg" in saved(page, page.locator("a[download]").first.inner_text(), tmp_path).read_text()
    )


def test_it_can_be_added_to_a_home_screen(browser, site):
    with launch(browser.browser_type) as whole:  # a browser without windows installs nothing
        page = watched_page(whole, faults := [], PATIENCE)
        page.goto(f"{site}/")
        found = page.context.new_cdp_session(stored(page)).send("Page.getInstallabilityErrors")
    assert {each["errorId"] for each in found["installabilityErrors"]} <= {"in-incognito"}
    assert not faults


def test_a_new_version_comes_whole_and_only_when_no_page_is_open(browse, tmp_path):
    update = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing ?? registration.waiting;
        while (worker.state === "installing") await new Promise(go => worker.onstatechange = go);
        return worker.state;
    }"""
    folder = shutil.copytree(SITE, tmp_path / "site")
    licences = "fetch('LICENCES.txt').then(file => file.text())"
    with hosted(folder) as board:
        page = stored(browse(board + EXAMPLE))
        (folder / "LICENCES.txt").write_text("the new one")
        write_service_worker(folder)
        (folder / "icon.png").rename(tmp_path / "icon.png")  # not yet uploaded
        assert page.evaluate(update) == "redundant"
        (tmp_path / "icon.png").rename(folder / "icon.png")
        assert page.evaluate(update) == "installed"
        page.reload()
        assert "Pyodide" in settled(page).evaluate(licences)
        while page.evaluate(licences) != "the new one":
            page.goto("about:blank")
            page.wait_for_timeout(200)
            page.goto(board)
        assert len(stored(page).evaluate("caches.keys()")) == 1


def test_a_site_that_cannot_be_kept_says_so(browse, tmp_path):
    folder = shutil.copytree(SITE, tmp_path / "site")
    with (folder / "index.html").open("a") as page:
        page.write("<!-- by the host -->")
    with hosted(folder) as board:
        expect(browse(board).locator("#notice")).to_contain_text("will need the network")


def test_a_cache_that_was_emptied_is_filled_again(browse, site):
    count = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
    page = stored(browse(f"{site}/"))
    whole = page.evaluate(count)
    page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
    page.reload()
    until(lambda: page.evaluate("caches.keys()") and page.evaluate(count) == whole > 10)


def test_the_first_screen_is_there_while_it_loads_and_takes_a_click(browse, site):
    page, held = browse("about:blank", locale="nl", service_workers="block"), []
    page.context.route("**/library.zip", lambda route: held.append(route))
    page.goto(f"{site}/")
    bar = page.get_by_label("De rekenaar wordt geladen")
    expect(bar).to_have_attribute("value", str(_size("pyodide.asm.wasm", "python_stdlib.zip")))
    assert int(bar.get_attribute("max")) == int(bar.get_attribute("value")) + _size("library.zip")
    page.get_by_role("button", name="Een voorbeeld").click()
    held[0].continue_()
    expect(page.locator('[data-is="value"]')).to_have_text("33-27")


def _size(*names):
    return sum((SITE / name).stat().st_size for name in names)


@pytest.mark.parametrize(
    ("answer", "said"),
    [({"status": 404}, "could not be downloaded"), ({"body": "x"}, "cannot run the board")],
)
def test_a_start_that_fails_says_why(browse, site, answer, said):
    page = browse("about:blank")
    page.context.route("**/*.wasm", lambda route: route.fulfill(**answer))
    page.goto(f"{site}/")
    expect(page.locator("#loading").get_by_role("alert")).to_contain_text(said)


def test_a_browser_without_scripts_is_told_so(browse, site):
    page = browse(f"{site}/", java_script_enabled=False)
    expect(page.get_by_text("cannot run the board")).to_be_visible()


def leave_a_search(page, site):
    """How many times Python has to start for that."""
    visit(page, site + address(ENDLESS))
    expect(page.locator("#pending")).to_contain_text("N/S take from")
    assert len(cards_in(page, ".table")) == 48
    starts = []
    page.on("worker", lambda worker: starts.append(worker))
    assert shown(click(click(page, "Manille"), "An example"), "value") == "33-27"
    return len(starts)


def test_a_search_is_told_to_stop_once_the_service_worker_has_given_the_page(browse, site):
    page = stored(browse(f"{site}/"))
    page.wait_for_function("navigator.serviceWorker.controller")
    assert leave_a_search(page, site) > 0
    assert leave_a_search(page, site) == 0


def test_without_a_service_worker_a_search_can_still_be_left(browse, site):
    page = settled(browse(f"{site}/", service_workers="block"))
    assert leave_a_search(page, site) == 1


def test_a_workbook_is_asked_for_as_csv(browse, site, tmp_path):
    Workbook().save(tmp_path / "evening.xlsx")
    page = settled(browse(f"{site}/"))
    page.locator("#file").set_input_files(tmp_path / "evening.xlsx")
    expect(click(page, "Open").locator(".fault")).to_contain_text("save the sheet as CSV")


@pytest.mark.parametrize("folder", ["format-2", "format-3"])
def test_an_address_opens_in_both_forms(browse, site, server, folder):
    lines = (ROOT / "tests" / "stored" / folder / "addresses.txt").read_text("utf-8")
    first, *others = (line.split()[0] for line in lines.splitlines())
    pages = [settled(browse(board + first)) for board in (server.url, site)]
    for path in (first, *others):
        if path != first:
            pages[0].goto(server.url + path)
            go_to(pages[1], site + path)
        settled(pages[0])
        assert len({page.locator("main").inner_text() for page in pages}) == 1
        assert keys_in(pages[0]) | {"doc": ""} == keys_in(pages[1]) | {"doc": ""}
