"""The commands for a played evening, and for study."""

import csv
import io
import re

import manille
from tests.examples import DEAL, HALF, evening, first_deals, played_out, written
from tests.processes import answer, output, records, refusal, run


def test_reach_alone_and_in_a_batch():
    assert answer("reach", DEAL, "--trump", "H", "--points", 33) == {"id": "1", "reached": True}
    assert output("reach", DEAL, "--trump", "H", "--points", 34) == "N/S cannot take 34 points\n"
    table = f"deal,points\n{DEAL},34\n{DEAL},\n"
    results = records(output("batch", "-", "--job", "reach", "--trump", "H", stdin=table))
    assert [each["reached"] for each in results] == [False, True]


def test_deal_with_conditions():
    dealt = records(
        output("deal", "--count", 3, "--where", "N: H>=4", "--where", "EW: ST", "--cards", 5)
    )
    expected = first_deals(count=3, where="N: H>=4 EW: ST", cards=5)
    assert [each["deal"] for each in dealt] == [*map(str, expected)]
    assert "no deal has" in refusal("deal", "--where", "N: H>=9")


def test_a_wide_table_of_both_packs_resumes(tmp_path):
    spanish = output("deal", "--variant", "botifarra", "--cards", 3)
    (tmp_path / "in").write_text(f'{{"deal": "{DEAL}"}}\n{spanish}{{}}\n')
    words = (
        "batch",
        tmp_path / "in",
        "--job",
        "trump",
        "--format",
        "wide-csv",
        "--output",
        tmp_path / "out",
    )
    run(*words, status=1)
    whole = (tmp_path / "out").read_bytes()
    french, other, bad = csv.DictReader(io.StringIO(whole.decode()))
    assert (french["hearts_N"], french["choice_trumps"], french["copas_N"]) == ("33", "C", "")
    assert (other["clubs_N"], other["copas_N"].isdigit(), other["NT_W"].isdigit()) == (
        "",
        True,
        True,
    )
    assert bad["error_field"] == "deal"
    (tmp_path / "out").write_bytes(whole[:-70])
    run(*words, "--resume", status=1)
    assert (tmp_path / "out").read_bytes() == whole
    assert "--job trump" in refusal("batch", "-", "--format", "wide-csv")


def test_a_fair_review_of_the_tricks_alone_leads_with_what_mattered():
    position = played_out(3)
    words = (
        "--trump",
        position.trump,
        "--play",
        written(position.played),
        "--fair",
        "--samples",
        10,
    )
    expected = {"id": "1", **manille.to_record(manille.review(position, fair=True, samples=10))}
    assert answer("review", *words) == expected
    assert records(output("batch", "-", "--job", "review", *words, stdin='{"id": 1}')) == [expected]
    heading, *lines = output("review", *words).partition("\n\n")[0].splitlines()
    moments, reasons = lines[::2], lines[1::2]
    assert (heading, len(moments)) == ("What mattered:", 3)
    assert [line[:2] for line in reasons] == ["  "] * 3
    mistakes = [play for play in expected["plays"] if play["verdict"] == "mistake"]
    assert mistakes and all(": mistake. It cost" in line for line in moments[: len(mistakes)])


def test_an_evening_here_and_on_a_server(server, tmp_path):
    (file := tmp_path / "evening.csv").write_text(evening())
    words = ("review", file, "--fair", "--samples", 5, "--names", "Ann,Bob,Cas,Dee")
    text = output(*words, "--html", tmp_path / "page")
    assert text.startswith("Player") and "Dee (W)" in text and "The match to 101 goes on" in text
    assert (tmp_path / "page").read_text("utf-8").count('class="replay"') == 2
    assert output(*words, "--server", server.address) == text
    assert output("match", file, "--server", server.address) == output("match", file)
    assert "cannot open" in refusal("review", tmp_path / "none.csv")


def test_an_estimate_says_what_matters_and_its_diagram_can_be_read_back():
    words = ("--trump", "H", "--samples", 200)
    text = output("estimate", HALF, *words)
    assert re.search(r"With ♣10 in the East, [\d.]+; in the South, [\d.]+\.", text)
    assert "only those seen" in text
    assert text.count("open cards") == text.count("manille hint") == 1
    assert output("estimate", "-", "--samples", 200, stdin=text) == text
    same = "N:K.TJxx..AQJ ? Q987..TA.K7 TAJ.AK.Jxx."
    assert "make no difference" in output("estimate", same, "--trump", "H")
    for command in ("solve", "trump", "review"):
        assert "use estimate" in refusal(command, HALF, *words[: 2 * (command != "trump")])


def test_an_evenings_players_are_those_under_the_seats_headings(tmp_path):
    game = played_out(3)
    text = f"North,East,South,West,Trump,Play\nAnn,Bob,Cas,Dee,{game.trump},{written(game.played)}"
    (tmp_path / "evening.csv").write_text(text)
    out, err = run("review", tmp_path / "evening.csv")
    assert ("Dee (W)" in out, err) == (True, "")
