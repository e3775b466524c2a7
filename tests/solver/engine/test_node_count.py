"""Pins the work of the speed benchmark, so that the search never changes by accident.

After a deliberate change, take the new counts and measure docs/performance.md again.
"""

import pytest

import manille
from benchmarks.measuring import SOLVES, positions

NODES = {
    "manille": 12_901_348,
    "manillen": 14_510_292,
    "malilla": 19_852_373,
    "botifarra": 156_174_217,
    "botifarra-obligada": 89_891_777,
}


@pytest.mark.parametrize("variant", SOLVES)
def test_the_benchmarks_node_count(variant):
    solutions = [manille.solve(each, "value") for each in positions(variant, SOLVES[variant])]
    assert sum(solution.nodes for solution in solutions) == NODES[variant]
