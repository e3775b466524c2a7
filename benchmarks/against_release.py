"""This code beside the last release: the same values, lines, reviews and exact hints."""

import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

import manille
from manille import Action, Game, Rules
from tests.examples import play_on, random_ending, random_rules, random_whole

from .measuring import Row, argument_parser, positions, report
from .released import Worker, released_environment
from .tables import asked, games, played_until

_SOLVES = {"french-32": 3200, "spanish-40": 2200, "spanish-48": 600}  # of each variant


def values(rules: Rules, count: int, seed: int) -> Row:
    """One deal in eleven has every card's value compared, and is solved on two threads."""
    found = 0
    with Worker() as released:
        for number, position in enumerate(positions(rules, count, seed)):
            detail, threads = ("value", 1) if number % 11 else ("cards", 2)
            ours = manille.to_record(manille.solve(position, detail, threads=threads))
            found += ours != released.ask(manille.solve, position, detail=detail).record
    return {"variant": rules.variant, "compared": count, "differences": found}


def _solved(record: dict[str, Any]) -> dict[str, Any]:
    """Without a review's reasons, and what it takes from the hints."""
    unsolved = {"reason": None, "knowable": None}
    return record | {"plays": [each | unsolved for each in record.get("plays", ())]}


def lines_and_reviews(rules: Rules, count: int, seed: int) -> Row:
    """Of whole deals, half of them under random house rules, and of as many endings."""
    random, size, same = Random(seed), 4 * len(rules.pack.ranks), []
    with Worker() as released:
        for number in range(count):
            house_rules = random_rules(random, rules.variant) if number % 2 else rules
            whole, ending = random_whole(random, house_rules), random_ending(random, 5, house_rules)
            for start, cards in ((whole, random.choice((size, size, size // 2))), (ending, 17)):
                played = play_on(start, cards, random)
                ours = (
                    manille.solve(start, "line"),
                    manille.review(played, threads=1 + number % 3),
                )
                theirs = (
                    released.ask(manille.solve, start, detail="line"),
                    released.ask(manille.review, played),
                )
                same += [
                    _solved(manille.to_record(a)) == _solved(b.record)
                    for a, b in zip(ours, theirs, strict=True)
                ]
    return {"variant": rules.variant, "compared": len(same), "differences": same.count(False)}


def _figures(record: dict[str, Any]) -> object:
    """Without what the release lacks, or the order of choices that tie.

    `trick_chance` is not solved: it is a guess by the search's move order, and changes with that.
    """
    choices = record.get("cards", record.get("trumps", ()))
    estimates = sorted((each | {"trick_chance": None} for each in choices), key=str)
    return estimates, [record.get(key) for key in ("double", "mean_score", "samples", "hidden")]


def exact_hints(rules: Rules, count: int, seed: int) -> Row:
    """At every turn of some deals that are played at random."""
    same = []
    with Worker(is_released=False) as ours, Worker() as released:

        def comparing(game: Game, random: Random) -> Action:
            options = {"level": "exact", "samples": 3, "seed": random.getrandbits(32)}
            one, other = (
                _figures(asked(each, game, **options)[1].record) for each in (ours, released)
            )
            same.append(one == other)
            return random.choice(game.actions)

        for game in games(rules, count, seed):
            played_until(lambda now: now.sheet.deals, game, [comparing] * 4)
    return {"variant": rules.variant, "compared": len(same), "differences": same.count(False)}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=["values", "reviews", "exact"])
    options = parser.parse_args()
    scale, seed, variants, tables = options.scale, options.seed, manille.list_variants(), {}
    released_environment()
    for name, compare, share in (("values", values, 1), ("reviews", lines_and_reviews, 0.1)):
        if options.only in (None, name):
            counts = [int(_SOLVES[rules.pack.value] * scale * share) for rules in variants]
            with ThreadPoolExecutor(2) as pool:
                seeds = range(seed, seed + len(variants))
                tables[name.title()] = list(pool.map(compare, variants, counts, seeds))
    if options.only in (None, "exact"):
        tables["Exact hints"] = [
            exact_hints(each, max(int(5 * scale), 1), seed) for each in variants
        ]
    report(tables, options.json)
    sys.exit(any(row.get("differences") for rows in tables.values() for row in rows))


if __name__ == "__main__":
    main()
