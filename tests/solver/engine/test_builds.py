"""The builds for newer processors beside the portable one."""

import subprocess
import sys

from tests.examples import ROOT
from tests.processes import environment, output

_WORK = """
import manille
from benchmarks.measuring import played_down, positions
from manille._engine.builds import Searcher
from manille._network.builds import Player
print(Searcher.__module__, Player.__module__)
for rules in manille.list_variants():
    for position in positions(rules, 12, seed=1):
        print(manille.solve(played_down(position, 10), threads=1))
        print(manille.suggest_card(played_down(position, 6).view(), samples=10, threads=1))
"""


def _lines(**variables):
    command = [sys.executable, "-c", _WORK]
    return subprocess.check_output(command, env=environment(**variables), cwd=ROOT).splitlines()


def test_both_give_the_same_values_nodes_and_hints():
    (chosen, *usual), (forced, *portable) = _lines(), _lines(MANILLE_PORTABLE="1")
    assert b"_v" not in forced and usual == portable and b"nodes=" in usual[0]
    assert chosen.count(b"_v") == 2 * ("x86-64-v3" in output("--version"))


def test_the_command_names_the_build():
    assert "portable" in output("--version", env={"MANILLE_PORTABLE": "1"})
