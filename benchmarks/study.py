"""`reach`, `solve_deals` and the fair review."""

from array import array
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import chain
from math import sqrt
from random import Random
from statistics import fmean, stdev

import manille
from manille import Position, Seat, Verdict
from manille._engine.oracle import Oracle
from manille.deals.deal import hand_sets, opening_state
from manille.limits import Limits, available_cores
from manille.questions.evening import decisions_of

from .measuring import Row, Tables, argument_parser, figure, over_runs, positions, report, timed
from .players import at_random


def reaching(variant: str, count: int, seed: int) -> Row:
    pairs = [
        (timed(manille.solve, each, "value"), timed(manille.reach, each))
        for each in positions(variant, count, seed)
    ]
    value, reach = map(sum, zip(*pairs, strict=True))
    return figure(f"{variant}: value / reach", value / reach)


def arrays(variant: str, count: int, seed: int) -> list[Row]:
    """The engine's own time is that of one call of it, with the deals packed beforehand."""
    deals = [each.deal for each in positions(variant, count, seed)]
    rules, packed = deals[0].rules, array("Q", chain(*map(hand_sets, deals))).tobytes()
    solve = partial(manille.solve_deals, deals, rules.trumps[0], "N")
    with Oracle(rules, 0, opening_state(deals[0], Seat.NORTH), Limits()) as oracle:
        engine = timed(oracle.opening_points, packed, b"\0")
    cores = available_cores()
    return [
        figure(
            f"{variant}: solve_deals / the engine, one thread", timed(solve, threads=1) / engine
        ),
        figure(
            f"the same in wall time on {cores} cores, times {cores}",
            cores * timed(solve, wall=True) / engine,
        ),
    ]


def played(opening: Position, is_random: bool) -> tuple[Position, bool]:
    """And whether the choice of trump was passed. `strong` names it, and may play the cards.

    Its hints have another seed than the review's, or they would agree by construction.
    """
    for seat, passed in (("N", False), ("S", True)):
        view = replace(opening.view(seat, passed=passed), trump=None)
        if (trump := manille.suggest_trump(view, seed=1).best) is not manille.Call.PASS:
            break
    position, random = Position(opening.deal, trump), Random(repr(opening))
    while position.to_play:
        if is_random:
            position = position.play(at_random(position, random))
        else:
            position = position.play(
                manille.suggest_card(position.view(passed=passed), seed=1).best
            )
    return position, passed


def verdicts(count: int, seed: int) -> list[Row]:
    rows = []
    for player in ("strong", "random"):
        games = [played(each, player == "random") for each in positions("manille", count, seed)]
        found = [
            Counter(
                each.verdict
                for each in decisions_of(manille.review(game, fair=True, passed=passed))
            )
            for game, passed in games
        ]
        half = 1.96 * stdev(each[Verdict.MISTAKE] for each in found) / sqrt(count)
        means = {verdict.value: fmean(each[verdict] for each in found) for verdict in Verdict}
        rows.append({"cards by": player, "deals": count, **means, "95% of mistake, ±": half})
    return rows


def review_time(games: list[Position]) -> Row:
    review, hints = 0.0, []
    for game in games:
        review += timed(manille.review, game, fair=True, threads=1)
        moments = [replace(game, played=game.played[:cards]) for cards in range(32)]
        open_ones = [each.view() for each in moments if len(each.legal_cards()) > 1]
        hints += [timed(manille.suggest_card, view, threads=1) for view in open_ones]
    note = f"{len(hints) / len(games):.0f} cards a deal are not forced"
    return figure("a fair review, in hints of such cards", review / len(games) / fmean(hints), note)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=["times", "verdicts"])
    options = parser.parse_args()
    scale, seed, tables = options.scale, options.seed, {}

    def times() -> Tables:
        rows = [
            reaching("manille", int(2000 * scale), seed),
            reaching("botifarra", int(100 * scale), seed),
        ]
        rows += arrays("manille", int(4000 * scale), seed) + arrays(
            "botifarra", int(60 * scale), seed
        )
        return {"Times": [*rows, review_time(games)]}

    if options.only != "verdicts":
        games = [played(each, False)[0] for each in positions("manille", int(8 * scale), seed)]
        manille.solve_deals([games[0].deal])  # loads NumPy
        tables |= over_runs(times, 3)
    if options.only != "times":
        tables["Verdicts a deal"] = verdicts(int(100 * scale), seed)
    report(tables, options.json)


if __name__ == "__main__":
    main()
