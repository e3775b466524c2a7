import pytest

from tests.examples import ROOT
from tests.hosts import HOW_TO_BUILD, SITE, hosted
from tests.server.board.steps import settled

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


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


@pytest.fixture
def open_page(browse, board):
    return lambda path="/", **options: settled(browse(board + path, **options))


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
