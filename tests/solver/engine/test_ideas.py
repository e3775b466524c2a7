"""The benchmark of the search's ideas edits a copy of the engine, so it must follow its source."""

import shutil

import pytest

from benchmarks.ideas import WITHOUT, change_engine
from tests.examples import ROOT

ENGINE = ROOT / "solver" / "manille" / "_engine"


@pytest.mark.parametrize("idea", WITHOUT)
def test_each_change_fits_the_engine_in_one_place(idea, tmp_path):
    names = {change.file for change in WITHOUT[idea]}
    for name in names:
        shutil.copy(ENGINE / name, tmp_path)
    change_engine(tmp_path, WITHOUT[idea])
    assert all((tmp_path / name).read_text() != (ENGINE / name).read_text() for name in names)
