"""Each part that needs a file of the package. These run on every platform's wheel too."""

import pytest

import manille
from manille_service import Client
from tests.examples import DEAL, HAND
from tests.processes import answer, fetch, output


def test_a_solve():
    assert answer("solve", DEAL, "--trump", "harten")["best"] == "HT"


@pytest.mark.parametrize("level", list(manille.Level))
def test_a_hint(level):
    assert (
        len(
            answer("hint", "--hand", HAND, "--trump", "H", "--level", level, "--samples", 5)[
                "cards"
            ]
        )
        == 8
    )


@pytest.mark.parametrize("code_page", ["cp437", "cp1252", "ascii"])
def test_a_console_of_an_old_code_page(code_page):
    env = {"PYTHONIOENCODING": code_page, "PYTHONUTF8": "0"}
    text = output("review", DEAL, "--trump", "H", "--play", "CA", "--names", "Żo,b,c,d", env=env)
    assert text.isascii()
    assert "H trump" in text


def test_a_batch_that_resumes(tmp_path):
    (tmp_path / "in").write_text(f"{DEAL}\n" * 3)
    words = ("batch", tmp_path / "in", "--trump", "H", "--output", out := tmp_path / "out.csv")
    output(*words)
    whole = out.read_bytes()
    out.write_bytes(whole[:-9])
    output(*words, "--resume")
    assert out.read_bytes() == whole


def test_the_service_and_the_board(server):
    with Client(server.address) as client:
        assert client.solve(manille.Position.parse(DEAL, trump="H")).points == (33, 27)
    assert "Huisregels" in fetch(server, "/?language=nl").data.decode()
    for path in ("/static/board.js", "/static/pages.css", "/static/icon.svg", "/faces/fr.svg"):
        assert fetch(server, path).status == 200
