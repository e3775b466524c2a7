"""Pins the work of the speed benchmark, so that the search never changes by accident.

After a deliberate change, take the new counts and measure docs/performance.md again.
"""

import pytest

import manille
from benchmarks.measuring import SOLVES, positions

NODES = {
    "manille": 12_714_571,
    "manillen": 14_220_684,
    "malilla": 18_878_659,
    "botifarra": 138_190_521,
    "botifarra-obligada": 85_476_234,
}


@pytest.mark.parametrize("variant", SOLVES)
def test_the_benchmarks_node_count(variant):
    solutions = [manille.solve(each, "value") for each in positions(variant, SOLVES[variant])]
    assert sum(solution.nodes for solution in solutions) == NODES[variant]
