"""How well the hints play, name trump and double.

A match plays each deal twice, with the sides exchanged, and gives the first team's mean score a
deal less the second's. In matches of card play, the rule of thumb names trump both times.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

import manille
from manille import Call, Deal, Position, Seat, View
from manille.game.cards import set_of
from manille.game.rules import choosing_seat
from manille.guessing.naming import rule_of_thumb

from .measuring import Row, argument_parser, report
from .players import Player, at_random, by_rules, hinted, options_of

Team = tuple[Player, Player]


def _margin(position: Position, players: Sequence[Player]) -> int:
    """The score of N/S less that of E/W, once those players, from North, have played it out."""
    while seat := position.to_play:
        legal = position.legal_cards()
        random = Random(repr(position))  # so that like players differ only where they disagree
        player = players[list(Seat).index(seat)]
        position = position.play(legal[0] if len(legal) == 1 else player(position, random))
    score = manille.solve(position, "value").score
    assert score
    return score.margin(Seat.NORTH)


def opening(deal: Deal) -> Position:
    hand = deal.hand(choosing_seat(deal.rules, Seat.NORTH))
    return Position(deal, rule_of_thumb(set_of(hand, deal.rules.pack, "hand"), deal.rules))


def card_play(first: Team, second: Team, deal: Deal) -> float:
    turn = Random(str(deal)).randrange(2)  # which of a team's players sits first
    ours, theirs = (team[turn:] + team[:turn] for team in (first, second))
    one = _margin(opening(deal), (ours[0], theirs[0], ours[1], theirs[1]))
    return (one - _margin(opening(deal), (theirs[0], ours[0], theirs[1], ours[1]))) / 2


def auction(deal: Deal, levels: dict[str, str]) -> tuple[Position, bool]:
    """The position after each side has followed the advice of its level, and whether one passed."""
    rules, random = deal.rules, Random(str(deal))
    for passed in (False, True):
        namer = choosing_seat(rules, Seat.NORTH, passed)
        view = View(deal.hand(namer), rules, passed=passed)
        trump = manille.suggest_trump(view, **options_of(levels[namer.side], rules, random)).best
        if trump is not Call.PASS:
            break
    position = Position(deal, trump)
    for doubles in range(1, len(rules.double_multipliers) + 1):
        first = namer.after(1 if doubles % 2 else 2)
        options = options_of(levels[first.side], rules, random)
        views = (position.view(seat, passed=passed) for seat in (first, first.partner))
        if not any(manille.suggest_double(each, **options).double for each in views):
            break
        position = replace(position, doubles=doubles)
    return position, passed


def calling(first: str, second: str, deal: Deal) -> float:
    """All four then play the cards at the level `quick`."""
    ends = [auction(deal, {"ns": ns, "ew": ew}) for ns, ew in ((first, second), (second, first))]
    if ends[0] == ends[1]:
        return 0
    one, other = (
        _margin(position, [partial(hinted, "quick", passed=passed)] * 4)
        for position, passed in ends
    )
    return (one - other) / 2


def times_doubled(deal: Deal) -> int:
    return auction(deal, {"ns": "strong", "ew": "strong"})[0].doubles


def _match(
    first: str | Player, second: str | Player, partner: Player | None = None
) -> Callable[[Deal], float]:
    players = [partial(hinted, each) if isinstance(each, str) else each for each in (first, second)]
    return partial(card_play, *((player, partner or player) for player in players))


MATCHES: list[tuple[str, str, int, Callable[[Deal], float]]] = [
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
    ("trump: strong against exact", "manille", 2500, partial(calling, "strong", "exact")),
    (
        "trump and doubles: strong against exact",
        "manillen",
        300,
        partial(calling, "strong", "exact"),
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

    def deals(variant: str, count: int) -> list[Deal]:
        dealt = manille.random_deals(variant, seed=options.seed)
        return list(islice(dealt, max(int(count * options.scale), 2)))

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
