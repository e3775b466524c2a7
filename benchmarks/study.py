"""`reach` and the fair review."""

from collections import Counter
from dataclasses import replace
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

import manille
from manille import Action, Game, Position, Verdict
from manille.deals.values.reader import Reader
from manille.questions.match_review import decisions_of

from .measuring import Row, Tables, argument_parser, figure, over_runs, positions, report, timed
from .tables import after_bidding, at_random, games, hinted, played_until


def reaching(variant: str, count: int, seed: int) -> Row:
    pairs = [
        (timed(manille.solve, each, "value"), timed(manille.reach, each))
        for each in positions(variant, count, seed)
    ]
    value, reach = map(sum, zip(*pairs, strict=True))
    return figure(f"{variant}: value / reach", value / reach)


def played(game: Game, is_random: bool) -> tuple[Position, bool]:
    """The first deal, and whether its choice was passed. `strong` names trump, and may play.

    Its hints have other seeds than the review's, or they would agree by construction.
    """
    strong = [partial(hinted, "strong")] * 4
    game = after_bidding(game, strong)
    end = played_until(lambda now: now.sheet.deals, game, [at_random] * 4 if is_random else strong)
    return Position.read(Reader(end.records()[0])), game.view().passed


def verdicts(count: int, seed: int) -> list[Row]:
    rows = []
    for player in ("strong", "random"):
        deals = [played(each, player == "random") for each in games("manille", count, seed)]
        found = [
            Counter(
                each.verdict
                for each in decisions_of(manille.review(game, fair=True, passed=passed))
            )
            for game, passed in deals
        ]
        half = 1.96 * stdev(each[Verdict.MISTAKE] for each in found) / sqrt(count)
        means = {verdict.value: fmean(each[verdict] for each in found) for verdict in Verdict}
        rows.append({"cards by": player, "deals": count, **means, "95% of mistake, ±": half})
    return rows


def mixed_play(variant: str, count: int, seed: int) -> list[Position]:
    """Whole deals of `quick`, with a random card four times in ten."""

    def player(game: Game, random: Random) -> Action:
        return hinted("quick", game, random) if random.random() < 0.6 else at_random(game, random)

    starts = map(after_bidding, games(variant, count, seed))
    ends = [played_until(lambda now: now.sheet.deals, game, [player] * 4) for game in starts]
    return [Position.read(Reader(end.records()[0])) for end in ends]


def changed_verdicts(deals: list[Position]) -> tuple[int, int]:
    """How many of the cards that were not forced get another verdict by another seed, and all."""
    changed = judged = 0
    for game in deals:
        one, other = (manille.review(game, fair=True, seed=seed).plays for seed in (1, 2))
        changed += sum(a.verdict != b.verdict for a, b in zip(one, other, strict=True))
        judged += sum(len(game.before(cards).legal_cards()) > 1 for cards in range(len(one)))
    return changed, judged


def review_time(deals: list[Position]) -> Row:
    review, hints = 0.0, []
    for game in deals:
        review += timed(manille.review, game, fair=True, threads=1)
        moments = [replace(game, played=game.played[:cards]) for cards in range(32)]
        open_ones = [each.view() for each in moments if len(each.legal_cards()) > 1]
        hints += [timed(manille.suggest_card, view, threads=1) for view in open_ones]
    note = f"{len(hints) / len(deals):.0f} cards a deal are not forced"
    return figure("a fair review, in hints of such cards", review / len(deals) / fmean(hints), note)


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
        return {"Times": [*rows, review_time(deals)]}

    if options.only != "verdicts":
        deals = [played(each, False)[0] for each in games("manille", max(int(8 * scale), 1), seed)]
        tables |= over_runs(times, 3)
    if options.only != "times":
        tables["Verdicts a deal"] = verdicts(max(int(100 * scale), 2), seed)
        changed, judged = changed_verdicts(mixed_play("manillen", max(int(60 * scale), 2), seed))
        tables["By another seed"] = [{"cards judged": judged, "verdicts changed": changed}]
    report(tables, options.json)


if __name__ == "__main__":
    main()
