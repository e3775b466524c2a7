"""How well the hints play, name trump and double.

Each deal is played twice, with the sides exchanged, and the result is the first team's mean score a
deal less the second's. In matches of card play, the rule of thumb names trump both times. Whole
matches are also played from both sides, and give the percentage that the first team wins.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

from manille import Action, Game, suggest

from .measuring import Row, argument_parser, report
from .players import by_rules
from .released import released_environment
from .tables import (
    HOUSE,
    Player,
    after_bidding,
    as_released,
    at_random,
    for_the_deal,
    for_the_match,
    games,
    hinted,
    margin,
    played_until,
)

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


def against(opponent: Player, game: Game) -> float:
    """How much more `strong` gains on that player than it did as released."""
    ours, released = (
        card_play((each, each), (opponent, opponent), game) for each in (_STRONG, as_released)
    )
    return ours - released


def stranger(game: Game, random: Random) -> Action:
    """A fair player who is not like the network: `exact`, with few samples."""
    view, seed = for_the_deal(game), random.getrandbits(32)
    return suggest(view, level="exact", samples=12, seed=seed, threads=1).action


def whole_match(level: str, game: Game) -> float:
    """With the match score against without it."""
    sides = partial(for_the_match, level), partial(hinted, level)
    won = [
        played_until(lambda _: False, game, 2 * sides[::order]).sheet.winner == side
        for order, side in ((1, "ns"), (-1, "ew"))
    ]
    return 50 * sum(won)


def times_doubled(game: Game) -> int:
    return after_bidding(game, [_STRONG] * 4).view().doubles


def _match(
    first: str | Player, second: str | Player, partner: Player | None = None
) -> Callable[[Game], float]:
    players = [partial(hinted, each) if isinstance(each, str) else each for each in (first, second)]
    return partial(card_play, *((player, partner or player) for player in players))


_STRONG = partial(hinted, "strong")
_CARDS, _CALLS = _match("strong", as_released), partial(calling, _STRONG, as_released)
MATCHES: list[tuple[str, str, int, Callable[[Game], float]]] = [
    ("cards: strong against released", "manille", 600, _CARDS),
    ("cards: strong against released", "malilla", 400, _CARDS),
    ("cards: strong against released", "botifarra", 300, _CARDS),
    ("the same with rule-based partners", "manille", 500, _match("strong", as_released, by_rules)),
    ("the same with exact partners", "manille", 500, _match("strong", as_released, stranger)),
    ("the same against the rule-based player", "manille", 500, partial(against, by_rules)),
    ("the same against exact", "manille", 500, partial(against, stranger)),
    ("trump: strong against released", "manille", 1000, _CALLS),
    ("trump and doubles: strong against released", "manillen", 800, _CALLS),
    ("cards: strong against exact", "manille", 400, _match("strong", "exact")),
    *(("house rule: strong against exact", name, 60, _match("strong", "exact")) for name in HOUSE),
    ("easy against a random player", "manille", 300, _match("easy", at_random)),
    ("easy against the rule-based player", "manille", 300, _match("easy", by_rules)),
    ("quick against the rule-based player", "manille", 300, _match("quick", by_rules)),
    ("% of whole matches: quick", "manillen", 800, partial(whole_match, "quick")),
    ("% of whole matches: quick", "botifarra", 400, partial(whole_match, "quick")),
]


def _interval(name: str, variant: str, gains: Sequence[float]) -> Row:
    mean, half = fmean(gains), 1.96 * stdev(gains) / sqrt(len(gains))
    row = {"match": name, "variant": variant, "pairs": len(gains), "result": mean}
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
    released_environment()
    with ProcessPoolExecutor() as pool:
        for name, variant, count, trial in MATCHES:
            if re.search(options.only, f"{name} {variant}"):
                rows.append(_interval(name, variant, list(pool.map(trial, deals(variant, count)))))
                print(*rows[-1].values(), file=sys.stderr, flush=True)
        is_wanted = re.search(options.only, "doubles")
        doubled = Counter(pool.map(times_doubled, deals("manillen", 100) if is_wanted else ()))
    counts = [{"times": times, "deals": doubled[times]} for times in sorted(doubled)]
    report({"Matches": rows, "Doubles in manillen when all follow strong": counts}, options.json)


if __name__ == "__main__":
    main()
