"""What a hint costs, on one thread, and whether the chances that it states come true."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

import manille
from manille import Card, CardHint, Game, Position
from manille.deals.from_options import position_from

from .measuring import Row, argument_parser, figure, percentile, positions, report, timed
from .released import Worker
from .tables import after_bidding, games, played_until

DEALS = {"manille": 100, "malilla": 40, "botifarra": 30}
BINS = 10

Stated = dict[str, list[tuple[float, bool]]]  # by kind of chance: each, and whether it came true


def played_out(game: Game, seconds: dict[str, list[float]]) -> Iterator[tuple[str, float, bool]]:
    """All four follow `strong`. Gives each chance stated, and whether it came true."""
    turns: list[tuple[Position, CardHint]] = []

    def timing(now: Game, _: Random) -> Card:
        view = now.view()
        for level in ("quick", "strong"):
            start = process_time()
            hint = manille.suggest_card(view, level=level, threads=1)
            seconds[level].append(process_time() - start)
        turns.append((now.position, hint))
        return hint.best

    end = played_until(lambda now: now.sheet.deals, after_bidding(game), [timing] * 4)
    position = position_from(end.records()[0])
    winners = manille.describe(position).winners
    for before, hint in turns:
        for hand in hint.hidden:
            for card, chance in zip(hand.may, hand.chances, strict=True):
                yield "holds a card", chance, card in before.hand(hand.seat)
        if hint.cards and (chance := hint.cards[0].trick_chance) is not None:
            yield "wins the trick", chance, winners[len(before.played) // 4].side == hint.seat.side
            yield "wins the deal", hint.cards[0].win_chance, position.points.margin(hint.seat) > 0


def cards(variant: str, count: int, seed: int, released: Worker, stated: Stated) -> list[Row]:
    seconds: dict[str, list[float]] = defaultdict(list)
    solves, everything = [], positions(variant, 5 * count, seed)
    for number, game in enumerate(games(variant, count, seed)):
        block = everything[number::count]
        solves += [released.ask(manille.solve, each, detail="value").seconds for each in block]
        for kind, chance, came_true in played_out(game, seconds):
            if 0 < chance < 1:
                stated[kind].append((chance, came_true))
    return [
        {"variant": variant, "level": level, "choices": len(each)}
        | {"mean ms": 1000 * fmean(each), "p99 ms": 1000 * percentile(each, 0.99)}
        | {"mean in released solves": fmean(each) / fmean(solves)}
        | {"p99 in released solves": percentile(each, 0.99) / fmean(solves)}
        for level, each in seconds.items()
    ]


def first_choices(count: int, seed: int, released: Worker) -> list[Row]:
    rows, chosen = [], games("botifarra", count, seed)
    questions = {
        "opening lead": (manille.suggest_card, [after_bidding(each).view() for each in chosen]),
        "trump": (manille.suggest_trump, [each.view() for each in chosen]),
    }
    for name, (call, views) in questions.items():
        now = then = 0.0
        for view in views:
            now += timed(call, view, threads=1)
            then += released.ask(call, view, threads=1).seconds
        rows.append(
            figure(
                f"botifarra {name}: released / strong", then / now, f"{1000 * now / count:.0f} ms"
            )
        )
    late = max(
        timed(
            manille.suggest_card, after_bidding(each).view(), samples=10**6, timeout=0.5, wall=True
        )
        for each in chosen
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
    for (kind, pairs), marker in zip(stated.items(), "os^", strict=True):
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
            row
            for variant, count in DEALS.items()
            for row in cards(
                variant, max(int(count * options.scale), 1), options.seed, released, stated
            )
        ]
        first = first_choices(max(int(2 * options.scale), 1), options.seed, released)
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
