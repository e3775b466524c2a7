"""What each idea of the search saves: its nodes with that idea left out. Needs gcc.

The values must stay the same.
"""

from manille import Call, Position, Rules
from manille._engine.inputs import engine_rules, engine_state
from manille._engine.oracle import ordering_name, ordering_weights, table_bytes_for
from manille.game.rules import trump_number

from .compiling import laboratory
from .measuring import Row, argument_parser, positions, report
from .peers import PLAIN_TRICKS

SOLVES = {"manillen": 500, "malilla": 100}
SPECIAL_SOLVES = 100  # of 48 cards, for the ideas that matter only at no-trump or for plain tricks


def solved(chosen: list[Position], *left_out: str, weights: bytes = b"") -> tuple[list[int], int]:
    """The value of each, and the nodes of all. By default the weights are the package's."""
    size = table_bytes_for(len(chosen[0].deal.hands[0]))
    searcher, values, nodes = laboratory().Searcher(size), [], 0
    laboratory().leave_out(*left_out)
    for position in chosen:
        rules, trump = position.rules, trump_number(position.rules, position.trump)
        its = weights or ordering_weights(ordering_name(rules, trump))
        searcher.start(engine_rules(rules), trump, its, size, None)
        values.append(searcher.value(engine_state(position.state)))
        nodes += searcher.nodes
    laboratory().leave_out()
    return values, nodes


def times_the_nodes(chosen: list[Position], ideas: list[str]) -> dict[str, float]:
    right, fewest = solved(chosen)
    ratios = {}
    for idea in ideas:
        values, nodes = solved(chosen, idea)
        assert values == right, f"other values without {idea}"
        ratios[idea] = nodes / fewest
    return ratios


def main() -> None:
    options = argument_parser(__doc__).parse_args()

    def drawn(variant: str | Rules, count: int) -> list[Position]:
        return positions(variant, max(int(count * options.scale), 1), options.seed)

    rows: dict[str, Row] = {idea: {"without": idea} for idea in laboratory().IDEAS}
    no_trump = [Position(each.deal, Call.NO_TRUMP) for each in drawn("botifarra", SPECIAL_SOLVES)]
    games = {name: (drawn(name, count), [*rows]) for name, count in SOLVES.items()}
    games["botifarra, NT"] = (no_trump, ["phantoms", "partner's winners"])
    plain = drawn(Rules.of("botifarra", **PLAIN_TRICKS), SPECIAL_SOLVES)
    games["plain tricks"] = (plain, ["long trumps", "partner's winners"])
    for name, (chosen, ideas) in games.items():
        for idea, ratio in times_the_nodes(chosen, ideas).items():
            rows[idea][f"{name}, times the nodes"] = ratio
    report({"Ideas of the search": [*rows.values()]}, options.json)


if __name__ == "__main__":
    main()
