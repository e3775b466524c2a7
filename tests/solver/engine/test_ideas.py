"""The benchmarks' own build of the search, which leaves ideas out and fits the weights."""

from benchmarks.compiling import laboratory
from benchmarks.fit_ordering import FAMILIES, fitted
from benchmarks.ideas import solved, times_the_nodes
from benchmarks.measuring import played_down, positions
from benchmarks.peers import PLAIN_TRICKS
from manille import Call, Position, Rules


def test_the_search_is_exact_without_each_idea_and_the_fit_saves_nodes():
    """One test, as each process has to compile that build."""
    no_trump = [Position(each.deal, Call.NO_TRUMP) for each in positions("botifarra", 10, seed=1)]
    plain = positions(Rules.of("botifarra", **PLAIN_TRICKS), 10, seed=3)
    deals = no_trump + plain + positions("botifarra", 40, seed=2)
    chosen = [played_down(each, 8) for each in deals]
    ratios = times_the_nodes(chosen, [*laboratory().IDEAS])
    assert all(ratio != 1 for ratio in ratios.values()), ratios

    zeros = bytes(laboratory().WEIGHTS_SIZE)
    weights = fitted(FAMILIES["french-32-trump"]._replace(batches=20, deals=20), zeros, seed=1)
    unseen = positions("manille", 200, seed=4)
    (values, nodes), unfitted = (solved(unseen, weights=each) for each in (weights, zeros))
    assert values == unfitted[0] and nodes < 0.7 * unfitted[1]
