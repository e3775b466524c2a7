"""What release 1.1.0 stores. These files stand for what users have: never write them again."""

import pickle
import shutil

import pytest

import manille
from tests.examples import ROOT
from tests.processes import fetch, output, records
from tests.stored_values_2 import values

FOLDER = ROOT / "tests" / "stored" / "format-2"


def test_pickles():
    assert pickle.loads((FOLDER / "values.pickle").read_bytes()) == values()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("tables.csv", ("--job", "trump", "--format", "wide-csv")),
        ("reach.jsonl", ("--job", "reach", "--trump", "H")),
    ],
)
def test_a_run_resumes(tmp_path, name, words):
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    stored = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(stored[:-5])
    output("batch", tmp_path / "deals.jsonl", *words, "--output", tmp_path / name, "--resume")
    assert (tmp_path / name).read_bytes() == stored


def test_a_deal_saved_from_the_board():
    (result,) = records(output("batch", FOLDER / "board-deal.jsonl"))
    assert result == {"id": "1", **manille.to_record(manille.solve(values()[0]))}


def test_the_boards_addresses(server):
    for line in (FOLDER / "addresses.txt").read_text().splitlines():
        address, text = line.split(" ", 1)
        assert text in fetch(server, f"{address}&wait=1").data.decode()
