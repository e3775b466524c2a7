"""Pins the work of the speed benchmark, so that the search never changes by accident.

After a deliberate change, take the new counts and measure docs/performance.md again.
"""

import pytest

import manille
from benchmarks.measuring import SOLVES, positions

NODES = {
    "manille": 4_573_124,
    "manillen": 5_082_872,
    "malilla": 5_011_776,
    "botifarra": 22_302_997,
    "botifarra-obligada": 21_760_851,
}


@pytest.mark.parametrize("variant", SOLVES)
def test_the_benchmarks_node_count(variant):
    solutions = [manille.solve(each, "value") for each in positions(variant, SOLVES[variant])]
    assert sum(solution.nodes for solution in solutions) == NODES[variant]
