"""Four players at a table. Each is given a game at its turn, and looks only at its own view."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

import manille
from manille import Action, Doubling, Game, Pack, Rules, Seat, View
from manille.game.card_sets import set_of
from manille.hints.naming import rule_of_thumb

from .released import Reply, Worker

Player = Callable[[Game, Random], Action]

HOUSE = {
    "manillen beat_partner": Rules.of("manillen", beat_partner=True),
    "manille-68 card_points=11,10,4,3,2": Rules.of("manille-68", card_points=(11, 10, 4, 3, 2)),
    "malilla must_undertrump": Rules.of("malilla", must_undertrump=True),
}


def options_of(level: str, rules: Rules, random: Random) -> dict[str, Any]:
    """At 48 cards, 100 exact samples would take days."""
    samples = 20 if level == "exact" and rules.pack is Pack.SPANISH_48 else 100
    return {"level": level, "samples": samples, "seed": random.getrandbits(32), "threads": 1}


def for_the_deal(game: Game) -> View:
    return replace(game.view(), start=None)


def hinted(level: str, game: Game, random: Random) -> Action:
    return manille.suggest(for_the_deal(game), **options_of(level, game.rules, random)).action


def for_the_match(level: str, game: Game, random: Random) -> Action:
    return manille.suggest(game.view(), **options_of(level, game.rules, random)).action


def asked(worker: Worker, game: Game, **options: object) -> tuple[Any, Reply]:
    """The action of the hint that is due, as text, and the whole reply."""
    call = manille.suggest_double if game.position else manille.suggest_trump
    reply = worker.ask(call if is_bidding(game) else manille.suggest_card, game.view(), **options)
    return reply.record.get("best") or ("DOUBLE" if reply.record["double"] else "DECLINE"), reply


_released = cache(Worker)  # one for each process, which ends with it


def as_released(game: Game, random: Random) -> Action:
    """`strong` of the last release."""
    action: Action = asked(_released(), game, **options_of("strong", game.rules, random))[0]
    return action


def at_random(game: Game, random: Random) -> Action:
    return random.choice(game.actions)


def plain_bidder(game: Game, _: Random) -> Action:
    """Names trump by the rule of thumb, and never doubles."""
    view: View = game.view()
    if view.trump:
        return Doubling.DECLINE
    return rule_of_thumb(set_of(view.hand, view.rules.pack, "hand"), view.rules)


def is_bidding(game: Game) -> bool:
    return not isinstance(game.actions[0], manille.Card)


def played_until(is_over: Callable[[Game], object], game: Game, players: Sequence[Player]) -> Game:
    """The players sit from North."""
    while game.to_act and not is_over(game):
        # So that like players differ only where they disagree.
        random = Random(f"{game.seed} {game.history}")
        player = players[list(Seat).index(game.to_act)]
        game = game.act(game.actions[0] if len(game.actions) == 1 else player(game, random))
    return game


def after_bidding(game: Game, bidders: Sequence[Player] = (plain_bidder,) * 4) -> Game:
    return played_until(lambda now: not is_bidding(now), game, bidders)


def margin(game: Game, players: Sequence[Player]) -> int:
    """The score of N/S less that of E/W, once those players have played the first deal out."""
    return (
        played_until(lambda now: now.sheet.deals, game, players)
        .sheet.deals[0]
        .score.margin(Seat.NORTH)
    )


def games(variant: str | Rules, count: int, seed: int) -> list[Game]:
    rules = HOUSE.get(variant, variant) if isinstance(variant, str) else variant
    return [Game.start(rules, seed=seed << 32 | number) for number in range(count)]
