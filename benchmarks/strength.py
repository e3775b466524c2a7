"""How well the hints play, name trump and double.

A match plays each deal twice, with the sides exchanged, and gives the first team's mean score a
deal less the second's. In matches of card play, the rule of thumb names trump both times.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean, stdev

from manille import Game

from .measuring import Row, argument_parser, report
from .players import by_rules
from .tables import Player, after_bidding, at_random, games, hinted, margin

Team = tuple[Player, Player]


def card_play(first: Team, second: Team, game: Game) -> float:
    turn, game = game.seed % 2, after_bidding(game)  # which of a team's players sits first
    ours, theirs = (team[turn:] + team[:turn] for team in (first, second))
    one = margin(game, (ours[0], theirs[0], ours[1], theirs[1]))
    return (one - margin(game, (theirs[0], ours[0], theirs[1], ours[1]))) / 2


def calling(first: Player, second: Player, game: Game) -> float:
    """All four then play the cards at the level `quick`."""
    one, other = (after_bidding(game, 2 * sides) for sides in ((first, second), (second, first)))
    if one == other:
        return 0
    players = [partial(hinted, "quick")] * 4
    return (margin(one, players) - margin(other, players)) / 2


def times_doubled(game: Game) -> int:
    return after_bidding(game, [partial(hinted, "strong")] * 4).view().doubles


def _match(
    first: str | Player, second: str | Player, partner: Player | None = None
) -> Callable[[Game], float]:
    players = [partial(hinted, each) if isinstance(each, str) else each for each in (first, second)]
    return partial(card_play, *((player, partner or player) for player in players))


_CALLING = partial(calling, partial(hinted, "strong"), partial(hinted, "exact"))
MATCHES: list[tuple[str, str, int, Callable[[Game], float]]] = [
    ("strong against exact", "manille", 400, _match("strong", "exact")),
    ("strong against exact", "malilla", 150, _match("strong", "exact")),
    ("strong against exact", "botifarra", 120, _match("strong", "exact")),
    ("quick against exact", "manille", 300, _match("quick", "exact")),
    ("strong against exact", "manille-coinchee", 150, _match("strong", "exact")),
    (
        "strong against exact, each with a rule-based partner",
        "manille",
        1200,
        _match("strong", "exact", by_rules),
    ),
    ("easy against a random player", "manille", 300, _match("easy", at_random)),
    ("easy against the rule-based player", "manille", 300, _match("easy", by_rules)),
    ("quick against the rule-based player", "manille", 300, _match("quick", by_rules)),
    ("trump: strong against exact", "manille", 2500, _CALLING),
    (
        "trump and doubles: strong against exact",
        "manillen",
        300,
        _CALLING,
    ),
]


def _interval(name: str, variant: str, gains: Sequence[float]) -> Row:
    mean, half = fmean(gains), 1.96 * stdev(gains) / sqrt(len(gains))
    row = {"match": name, "variant": variant, "deals": len(gains), "score a deal": mean}
    return row | {"95% from": mean - half, "to": mean + half}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--only", default="", help="just the matches whose name and variant have this pattern"
    )
    options = parser.parse_args()

    def deals(variant: str, count: int) -> list[Game]:
        return games(variant, max(int(count * options.scale), 2), options.seed)

    rows = []
    with ProcessPoolExecutor() as pool:
        for name, variant, count, trial in MATCHES:
            if re.search(options.only, f"{name} {variant}"):
                rows.append(_interval(name, variant, list(pool.map(trial, deals(variant, count)))))
                print(*rows[-1].values(), file=sys.stderr, flush=True)
        is_wanted = re.search(options.only, "doubles")
        doubled = Counter(pool.map(times_doubled, deals("manillen", 200) if is_wanted else ()))
    counts = [{"times": times, "deals": doubled[times]} for times in sorted(doubled)]
    report({"Matches": rows, "Doubles in manillen when all follow strong": counts}, options.json)


if __name__ == "__main__":
    main()
