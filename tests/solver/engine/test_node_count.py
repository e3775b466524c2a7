"""Pins the work of the speed benchmark, so that the search never changes by accident.

After a deliberate change, take the new counts and measure docs/performance.md again.
"""

import pytest

import manille
from benchmarks.measuring import SOLVES, positions

NODES = {
    "manille": 12_269_178,
    "manillen": 13_387_152,
    "malilla": 17_199_248,
    "botifarra": 110_016_389,
    "botifarra-obligada": 68_925_103,
}


@pytest.mark.parametrize("variant", SOLVES)
def test_the_benchmarks_node_count(variant):
    solutions = [manille.solve(each, "value") for each in positions(variant, SOLVES[variant])]
    assert sum(solution.nodes for solution in solutions) == NODES[variant]
