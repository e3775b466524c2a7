"""`review`, `explore` and `match`."""

import json
import re
import signal
from html.parser import HTMLParser

import psutil
import pytest

import manille
from manille import Position
from tests.examples import DEAL, ENDING
from tests.processes import answer, output, refusal, start, until

PLAY = "CA CT C7 HK D7 H7 D9 DA"
REVIEW = ("review", DEAL, "--trump", "H", "--play", PLAY)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data)


def test_review_prints_the_librarys_record():
    review = manille.review(Position.parse(DEAL, trump="H", play=PLAY))
    assert answer(*REVIEW, "--id", "x") == {"id": "x", **manille.to_record(review)}
    assert "Naming ♥ cost N/S 16 against par" in output(*REVIEW)


def test_the_page_is_self_contained_and_keeps_names_as_text(tmp_path):
    name, title = "<script>alert(1)</script>", '</title><img src=x onerror="y">'
    output(*REVIEW, "--html", tmp_path / "page", "--names", f"{name},Bé,c,d", "--id", title)
    text = (tmp_path / "page").read_text("utf-8")
    page = Page(text)
    assert not {"script", "img", "link"} & {*page.tags}
    assert not {"src", "href", "onerror"} & {key for key, _ in page.attributes}
    assert "url(" not in text
    assert {title, f"{name} (N)", "Bé (E)", "♠ 10 A J"} <= {*page.texts}
    assert len(dict(page.attributes)["points"].split()) == 9
    assert page.tags.count("circle") == 8


def test_a_page_that_cannot_be_written_is_an_error(tmp_path):
    assert "cannot open" in refusal(*REVIEW, "--html", tmp_path / "no" / "page")


def explore(*lines):
    """The points of N/S and the heading of each position shown, and all the text."""
    text = output("explore", DEAL, "--trump", "H", stdin="\n".join(lines))
    return [int(points) for points in re.findall(r"(?:play|over): N/S (\d+)", text)], text


def test_explore_plays_undoes_and_changes_trump():
    values, text = explore("ca", "best", "u", "undo", "trump clubs", "u", "quit", "b")
    assert values == [33, 22, 22, 22, 33, 49, 33]
    assert "Played: ♣A ♣10" in text


def test_explore_survives_slips():
    slips = ("u", "", "zz", "SA", "trump", "t NT", "\udcff", "\x1b[A", "x" * 9000)
    values, text = explore(*slips, *["b"] * 33)
    assert values == [33] * 33
    assert "nothing to undo" in text
    assert "does not hold the ace of spades" in text
    assert text.splitlines()[-3:-2] == ["> the deal is over"]


def test_explore_starts_again_if_the_play_does_not_fit_the_new_trump():
    values, text = explore("SK H9", "t D")
    assert "back to the first lead" in text
    assert values[-1] == 31


def test_one_ctrl_c_does_not_end_explore():
    with start("explore", ENDING) as process:
        assert any(line.startswith("Type a card") for line in process.stdout)
        assert process.stdout.read(2) == "> "
        # Python holds back a signal that comes between its prompt and its read.
        until(lambda: psutil.Process(process.pid).status() == psutil.STATUS_SLEEPING)
        process.send_signal(signal.SIGINT)
        assert "Ctrl-C again" in process.stdout.readline() + process.stdout.readline()
        assert "♠K" in process.communicate("b\nq\n")[0]
    assert process.returncode == 0


def test_the_published_match_from_a_file(tmp_path):
    (tmp_path / "m").write_text('{"turned": "O12", "points": 36}\n')
    sheet = answer("match", tmp_path / "m", "--variant", "malilla", "--start", "33-33")
    assert (sheet["winner"], sheet["total"]) == ("ew", {"ns": 34, "ew": 36})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_match_reads_a_spreadsheet(tmp_path, encoding):
    rows = (
        "Café De Zwaan;;;\r\n;;;\r\nTrump;POINTS;Doubles;All tricks\r\ncœur;30;;\r\nNT;60;1;ja\r\n"
    )
    (tmp_path / "m").write_bytes(rows.encode(encoding))
    text = output("match", tmp_path / "m", "--variant", "manillen")
    assert text.endswith("N/S win the match: N/S 480, E/W 0\n")


def test_match_shows_par_for_a_played_deal():
    line = manille.solve(Position.parse(DEAL, trump="H", play="CA"), "line").line
    record = json.dumps({"deal": DEAL, "trump": "H", "play": " ".join(["CA", *map(str, line)])})
    assert re.search(r"22-38 +E/W \+8 +N/S \+3 +N/S \+19", output("match", "-", stdin=record))
    assert "row 2: " in refusal("match", "-", stdin=record + '\n{"points": 99}')
