import pytest

from tests.browser import watched_page
from tests.examples import ROOT
from tests.hosts import HOW_TO_BUILD, SITE, hosted
from tests.processes import PATIENCE
from tests.server.board.steps import go_to, settled

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

_FORGET_ALL = """async () => {
    localStorage.clear();
    for (const { name } of await indexedDB.databases()) {
        const { target } = await new Promise(go => (indexedDB.open(name).onsuccess = go));
        const emptying = target.result.transaction("documents", "readwrite");
        emptying.objectStore("documents").clear();
        await new Promise(go => (emptying.oncomplete = go));
    }
}"""


@pytest.fixture(scope="module")
def site():
    """The offline board, under a path."""
    if not SITE.exists():
        pytest.skip(HOW_TO_BUILD)
    with hosted(SITE.parent) as address:
        yield f"{address}/site"


@pytest.fixture(params=["served", "offline"])
def board(request):
    """The address of each form of the board."""
    if request.param == "offline":
        return request.getfixturevalue("site")
    return request.getfixturevalue("server").url


@pytest.fixture(scope="module")
def started(browser, site):
    """One page of the offline board for many tests, since each start of it takes seconds."""
    faults = []
    page = watched_page(browser, faults, PATIENCE)
    page.goto(f"{site}/")
    yield settled(page), faults
    page.context.close()


@pytest.fixture
def open_page(request, browse, board):
    """As in a browser that has kept nothing."""
    may_share, shared_faults = board.endswith("/site"), []

    def opened(path="/", **options):
        nonlocal may_share, shared_faults
        if options or not may_share:
            return settled(browse(board + path, **options))
        may_share, (page, shared_faults) = False, request.getfixturevalue("started")
        shared_faults.clear()
        page.evaluate(_FORGET_ALL)
        return go_to(page, board + path)

    yield opened
    assert not shared_faults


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
