"""What releases store since 1.1.0. These files stand for users' own: never write them again."""

import json
import pickle
import shutil

import pytest

import manille
from tests import stored_values_2, stored_values_3, stored_values_4
from tests.examples import ROOT
from tests.processes import answer, fetch, output, records

FORMAT_2, FORMAT_3, FORMAT_4 = (ROOT / "tests" / "stored" / f"format-{each}" for each in (2, 3, 4))


def test_pickles():
    assert pickle.loads((FORMAT_2 / "values.pickle").read_bytes()) == stored_values_2.values()


def test_pickles_of_games_reasons_and_warnings():
    stored = pickle.loads((FORMAT_3 / "values.pickle").read_bytes())
    assert stored == stored_values_3.values()
    assert stored["game"].act("DOUBLE").position.doubled_by == ("W",)
    # These take no part in comparing.
    assert stored["hint"].reason == stored["reason"]
    assert stored["sheet"].columns[2] == ("Wij", "points")
    assert stored["sheet"].warnings[0].id == "title_passed_over"
    assert stored["sheet"].warnings[0].arguments == {"row": "1", "given": "Avond"}


@pytest.mark.parametrize(
    ("output_file", "source", "words"),
    [
        (FORMAT_2 / "tables.csv", "deals.jsonl", "--job trump --format wide-csv"),
        (FORMAT_2 / "reach.jsonl", "deals.jsonl", "--job reach --trump H"),
        (FORMAT_3 / "solved.jsonl", "deals.csv", "--trump H --column Kaarten=deal --column Nr=id"),
    ],
    ids=["tables", "reach", "columns"],
)
def test_a_run_resumes(tmp_path, output_file, source, words):
    shutil.copytree(output_file.parent, tmp_path, dirs_exist_ok=True)
    copy, stored = tmp_path / output_file.name, output_file.read_bytes()
    copy.write_bytes(stored[:-5])
    output("batch", tmp_path / source, *words.split(), "--output", copy, "--resume")
    assert copy.read_bytes() == stored


def test_a_deal_saved_from_the_board():
    (result,) = records(output("batch", FORMAT_2 / "board-deal.jsonl"))
    assert result == {"id": "1", **manille.to_record(manille.solve(stored_values_2.values()[0]))}


def test_a_match_saved_from_the_board():
    (deal,) = answer("match", FORMAT_3 / "match.jsonl")["deals"]
    assert (deal["score"], deal["doubled_by"]) == ({"ns": 0, "ew": 4}, ["W"])


def test_puzzles():
    puzzles = map(json.loads, (FORMAT_3 / "puzzles.jsonl").read_text().splitlines())
    solved = manille.run_batch(manille.read_records(FORMAT_3 / "puzzles.jsonl"))
    assert [each["best"] for each in solved] == [each["best"] for each in puzzles] == ["SA", "CA"]


@pytest.mark.parametrize("folder", [FORMAT_2, FORMAT_3], ids=lambda folder: folder.name)
def test_the_boards_addresses(server, folder):
    for line in (folder / "addresses.txt").read_text().splitlines():
        address, text = line.split(" ", 1)
        assert text in fetch(server, f"{address}&wait=1").data.decode()


def test_pickles_of_biddings_and_games_on_their_own_deals():
    assert pickle.loads((FORMAT_4 / "values.pickle").read_bytes()) == stored_values_4.values()


@pytest.mark.parametrize("name", ["seeded", "own-deals"])
def test_a_saved_game(name):
    file, game = FORMAT_4 / f"{name}.json", stored_values_4.games()[name]
    assert manille.Game.load(file.read_bytes()) == game
    assert len(game.played) == 1 and game.to_act
    assert answer("match", file)["total"] == game.sheet.total._asdict()
    assert answer("review", file)["reviews"][0] == manille.to_record(manille.review(game.played[0]))


def test_a_match_of_release_1_1_0_in_mid_deal(server):
    old = "/practise?variant=manillen&seed=5&trump=C&doubles=1&play=HT,H8,HQ,HJ&wait=1"
    assert "actions=C,DOUBLE,DECLINE,DECLINE,HT,H8,HQ,HJ" in fetch(server, old).data.decode()
