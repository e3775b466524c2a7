"""Pins the work of the speed benchmark, so that the search never changes by accident.

After a deliberate change, take the new counts and measure docs/performance.md again.
"""

import pytest

import manille
from benchmarks.measuring import SOLVES, positions

NODES = {
    "manille": 4_253_718,
    "manillen": 4_464_753,
    "malilla": 4_742_402,
    "botifarra": 18_849_877,
    "botifarra-obligada": 19_980_079,
}


@pytest.mark.parametrize("variant", SOLVES)
def test_the_benchmarks_node_count(variant):
    solutions = [manille.solve(each, "value") for each in positions(variant, SOLVES[variant])]
    assert sum(solution.nodes for solution in solutions) == NODES[variant]
