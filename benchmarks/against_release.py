"""This code beside the last release: the same values and exact hints, and a match between them."""

import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

import manille
from manille import Action, Card, Game, Rules

from .measuring import Row, argument_parser, positions, report
from .released import Worker, released_environment
from .tables import games, margin, options_of, played_until

_SOLVES = {"french-32": 3200, "spanish-40": 2200, "spanish-48": 600}  # of each variant
_MATCHES = {"manille": 200, "manillen": 200, "malilla": 60, "botifarra": 60}


def values(rules: Rules, count: int, seed: int) -> Row:
    """One deal in eleven has every card's value compared, and is solved on two threads."""
    found = 0
    with Worker() as released:
        for number, position in enumerate(positions(rules, count, seed)):
            detail, threads = ("value", 1) if number % 11 else ("cards", 2)
            ours = manille.to_record(manille.solve(position, detail, threads=threads))
            found += ours != released.ask(manille.solve, position, detail=detail).record
    return {"variant": rules.variant, "compared": count, "differences": found}


def _hint(worker: Worker, game: Game, **options: object) -> tuple[Action | str, float, object]:
    """The action, the CPU seconds and the whole record."""
    call = manille.suggest_double if game.position else manille.suggest_trump
    call = manille.suggest_card if isinstance(game.actions[0], Card) else call
    seconds, _, record = worker.ask(call, game.view(), **options)
    return record.get("best") or ("DOUBLE" if record["double"] else "DECLINE"), seconds, record


def exact_hints(rules: Rules, count: int, seed: int) -> Row:
    """At every turn of some deals that are played at random."""
    same = []
    with Worker(is_released=False) as ours, Worker() as released:

        def comparing(game: Game, random: Random) -> Action:
            options = {"level": "exact", "samples": 3, "seed": random.getrandbits(32)}
            one, other = (_hint(each, game, **options)[2] for each in (ours, released))
            same.append(one == other)
            return random.choice(game.actions)

        for game in games(rules, count, seed):
            played_until(lambda now: now.sheet.deals, game, [comparing] * 4)
    return {"variant": rules.variant, "compared": len(same), "differences": same.count(False)}


def match(variant: str, level: str, count: int, seed: int) -> Row:
    """Each deal from both sides, with its trump and doubles. The two are timed in turns."""
    seconds: Counter[Worker] = Counter()

    def asking(worker: Worker, game: Game, random: Random) -> Action | str:
        action, spent, _ = _hint(worker, game, **options_of(level, game.rules, random))
        seconds[worker] += spent
        return action

    with Worker(is_released=False) as ours, Worker() as released:
        now, then = partial(asking, ours), partial(asking, released)
        gains = [
            (margin(game, (now, then) * 2) - margin(game, (then, now) * 2)) / 2
            for game in games(variant, count, seed)
        ]
    row = {"variant": variant, "level": level, "deals": count, "score a deal": fmean(gains)}
    row["95%, ±"] = 1.96 * stdev(gains) / sqrt(count)
    return row | {"released / ours, time": seconds[released] / seconds[ours]}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=["values", "exact", "match"])
    options = parser.parse_args()
    scale, seed, variants, tables = options.scale, options.seed, manille.list_variants(), {}
    released_environment()
    if options.only in (None, "values"):
        counts = [int(_SOLVES[rules.pack.value] * scale) for rules in variants]
        with ThreadPoolExecutor(2) as pool:
            seeds = range(seed, seed + len(variants))
            tables["Values"] = list(pool.map(values, variants, counts, seeds))
    if options.only in (None, "exact"):
        tables["Exact hints"] = [
            exact_hints(each, max(int(5 * scale), 1), seed) for each in variants
        ]
    if options.only in (None, "match"):
        tables["Matches"] = [
            match(variant, level, max(int(count * scale), 2), seed)
            for level in ("quick", "strong")
            for variant, count in _MATCHES.items()
        ]
    report(tables, options.json)
    sys.exit(any(row.get("differences") for rows in tables.values() for row in rows))


if __name__ == "__main__":
    main()
