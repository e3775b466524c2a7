"""What a hint costs, on one thread, and whether the chances that it states come true."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

import manille
from manille import Action, Card, CardHint, Game, Position
from manille.deals.values.reader import Reader

from .measuring import Row, argument_parser, figure, percentile, report, timed
from .released import Worker
from .tables import (
    HOUSE,
    after_bidding,
    for_the_deal,
    for_the_match,
    games,
    is_bidding,
    played_until,
)

DEALS = {"manille": 60, "malilla": 30, "botifarra": 25} | dict.fromkeys(HOUSE, 15)
MATCHES = {"manille": 100, "manillen": 200, "malilla": 100, "botifarra": 100}
BINS = 10

Stated = dict[str, list[tuple[float, bool]]]  # by kind of chance: each, and whether it came true


def played_out(
    game: Game, released: Worker | None, seconds: dict[str, list[float]]
) -> Iterator[tuple[str, float, bool]]:
    """All four follow `strong`. Gives each chance stated, and whether it came true."""
    turns: list[tuple[Position, CardHint]] = []

    def timing(now: Game, _: Random) -> Card:
        view = for_the_deal(now)
        if released:
            seconds["released"].append(released.ask(manille.suggest_card, view, threads=1).seconds)
        for level in ("quick", "strong"):
            start = process_time()
            hint = manille.suggest_card(view, level=level, threads=1)
            seconds[level].append(process_time() - start)
        turns.append((now.position, hint))
        return hint.best

    end = played_until(lambda now: now.sheet.deals, after_bidding(game), [timing] * 4)
    position = Position.read(Reader(end.records()[0]))
    winners = manille.describe(position).winners
    for before, hint in turns:
        for hand in hint.hidden:
            for card, chance in zip(hand.may, hand.chances, strict=True):
                yield "holds a card", chance, card in before.hand(hand.seat)
        if hint.cards and (chance := hint.cards[0].trick_chance) is not None:
            yield "wins the trick", chance, winners[len(before.played) // 4].side == hint.seat.side
            yield "wins the deal", hint.cards[0].win_chance, position.points.margin(hint.seat) > 0


def cards(variant: str, count: int, seed: int, released: Worker, stated: Stated) -> Row:
    """Under a house rule the release solves exact samples, and is not timed."""
    seconds: dict[str, list[float]] = defaultdict(list)
    for game in games(variant, count, seed):
        for kind, chance, came_true in played_out(
            game, None if variant in HOUSE else released, seconds
        ):
            if 0 < chance < 1:
                stated[kind].append((chance, came_true))
    strong = seconds["strong"]
    row = {"variant": variant, "choices": len(strong), "quick ms": 1000 * fmean(seconds["quick"])}
    row |= {"strong ms": 1000 * fmean(strong), "p99 ms": 1000 * percentile(strong, 0.99)}
    return row | (
        {"strong / released": sum(strong) / sum(seconds["released"])}
        if variant not in HOUSE
        else {}
    )


def match_chances(game: Game) -> list[tuple[float, bool]]:
    """`quick` plays a match, and `strong` is asked about one card in forty."""
    said: list[CardHint] = []

    def asking(now: Game, random: Random) -> Action:
        if not is_bidding(now) and random.random() < 1 / 40:
            said.append(manille.suggest_card(now.view(), threads=1))
        return for_the_match("quick", now, random)

    winner = played_until(lambda _: False, game, [asking] * 4).sheet.winner
    return [(hint.cards[0].match_chance or 0, hint.seat.side == winner) for hint in said]


def first_choices(count: int, seed: int) -> list[Row]:
    chosen = games("botifarra", count, seed)
    leads = [after_bidding(each).view() for each in chosen]
    views = {"opening lead": leads, "trump": [each.view() for each in chosen]}
    rows = [
        figure(
            f"ms of a botifarra {name}",
            1000 * fmean(timed(manille.suggest, view, threads=1) for view in each),
        )
        for name, each in views.items()
    ]
    late = max(
        timed(manille.suggest, view, samples=10**6, timeout=0.5, wall=True) for view in leads
    )
    return [*rows, figure("seconds of the slowest hint with a limit of 0.5", late)]


def binned(pairs: list[tuple[float, bool]]) -> list[tuple[float, float, int]]:
    """The mean chance stated, the share that came true and the number, in each tenth."""
    bins = defaultdict(list)
    for pair in pairs:
        bins[int(pair[0] * BINS)].append(pair)
    return [(*map(fmean, zip(*bins[each], strict=True)), len(bins[each])) for each in sorted(bins)]


def plot(stated: Stated, path: Path) -> None:
    from matplotlib.figure import Figure

    drawing = Figure(figsize=(4.6, 4.2), layout="constrained")
    axes = drawing.subplots()
    axes.plot((0, 1), (0, 1), color="grey", linestyle=":")
    for (kind, pairs), marker in zip(stated.items(), "os^v", strict=True):
        chances, shares, _ = zip(*binned(pairs), strict=True)
        axes.plot(chances, shares, marker=marker, markersize=4, label=kind)
    axes.set(xlabel="chance stated", ylabel="share that came true")
    axes.legend()
    drawing.savefig(path, dpi=110)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--plot", type=Path, help="draw the calibration into this image")
    options = parser.parse_args()
    stated: Stated = defaultdict(list)
    with Worker() as released:
        times = [
            cards(variant, max(int(count * options.scale), 1), options.seed, released, stated)
            for variant, count in DEALS.items()
        ]
    first = first_choices(max(int(6 * options.scale), 1), options.seed)
    with ProcessPoolExecutor() as pool:
        for variant, count in MATCHES.items():
            matches = games(variant, max(int(count * options.scale), 1), options.seed)
            stated["wins the match"] += chain(*pool.map(match_chances, matches))
    gaps = [
        {"chance that": kind, "stated": len(pairs)}
        | {
            "mean gap": sum(abs(said - share) * size for said, share, size in binned(pairs))
            / len(pairs)
        }
        for kind, pairs in stated.items()
    ]
    report({"Cards": times, "First choices": first, "Calibration": gaps}, options.json)
    if options.plot:
        plot(stated, options.plot)


if __name__ == "__main__":
    main()
