"""A deal played as South, with the other hands hidden, against three hint players.

The address has the seed, and the `actions` of the game so far.
"""

from typing import Any

from manille import Action, Call, Card, Doubling, Game, Level, Seat, describe
from manille.deals.from_options import arguments, rules_from
from manille.deals.game import rounds_of
from manille.deals.to_options import Keys, game_keys, view_keys, written
from manille.notation.hands import read_cards
from manille.notation.lexicon import plain
from manille.notation.options import read_number
from manille.notation.words import Vocabulary
from manille.questions.any_hint import hint_for
from manille.questions.hint import HintQuestion, read_level

from .starts import fresh_seed
from .visit import Reply, Visit

YOU = Seat.SOUTH
_FIRST_KEYS = ("passed", "trump", "doubles", "declined", "play")


def _after_first_keys(game: Game, keys: Keys) -> Game:
    """The addresses of release 1.1.0 have no actions: they count the doubles and list the cards."""
    given = arguments(keys, "passed", "doubles")
    if given.get("passed"):
        game = game.act(Call.PASS)
    if "trump" in keys and not game.position:
        game = game.act(keys["trump"])
    for _ in range(doubles := given.get("doubles", 0)):
        game = game.act(Doubling.DOUBLE)
    has_declined = read_number(keys.get("declined", 0), "doubles") == doubles + 1
    while (asked := rounds_of(game)[0].bidding.doublers) and (
        "play" in keys or (has_declined and YOU in asked)
    ):
        game = game.act(Doubling.DECLINE)
    for card in read_cards(keys.get("play", ""), Vocabulary.of(game.rules.pack, "en"), "play"):
        game = game.act(card)
    return game


def _show(visit: Visit, game: Game, **choices: Any) -> None:
    deal, turned, _, bidding, position = dealt = rounds_of(game)[0]
    view, holder = dealt.view(YOU), position or deal
    hands = {
        seat: holder.hand(seat) if seat == YOU else [None] * len(holder.hand(seat)) for seat in Seat
    }
    facts = {"view": view, "now": describe(view), "turned": turned, "namer": bidding.namer}
    nothing: dict[str, Any] = {"calls": {}, "links": {}, "hint": None, "end": None}
    visit.show("practise.html", hands=hands, players=visit.players, **facts, **nothing | choices)


async def _play_on(visit: Visit, game: Game, level: Level) -> None:
    """Let the others act, until South has to or the deal is over."""
    first_keys = {key: visit.typed[key] for key in _FIRST_KEYS if key in visit.typed}
    game = _after_first_keys(game, first_keys)
    before = len(game.history)
    for text in filter(None, plain(visit.typed.get("actions", ""), "actions").split(",")):
        game = game.act(text)
    while game.to_act != YOU and not game.sheet.deals:
        _show(visit, game)
        hint = await visit.ask(hint_for(game.view(), HintQuestion.samples, game.seed, level))
        game = game.act(hint.action)
    keys = game_keys(game.rules) | {"level": str(level), "seed": str(game.seed)}
    if game.sheet.deals:
        played = game.records()[0] | {"id": None}
        if "doubles" in first_keys:  # nobody wrote down who
            played.pop("doubled_by", None)
        again = visit.link("/practise", keys, seed=game.seed + 1)
        return _show(visit, game, end=(visit.link("/review", played), again))
    so_far = [action for _, action in game.history[before:]]
    links: dict[Action, str] = {
        action: visit.link("/practise", keys | first_keys, actions=written([*so_far, action]))
        for action in game.actions
    }
    seen = view_keys(game.view())
    if isinstance(game.actions[0], Card):
        return _show(visit, game, links=links, hint=visit.link("/hint", seen))
    ask = "double" if game.position else "trump"
    return _show(visit, game, calls=links, hint=visit.link("/hint", seen, ask=ask))


async def practise(visit: Visit) -> Reply | None:
    rules, level = rules_from(visit.options), read_level(visit.typed.get("level", "strong"))
    if "seed" not in visit.typed:
        address = visit.link("/practise", game_keys(rules), level=str(level), seed=fresh_seed())
        return Reply.redirect(address)
    seed = read_number(visit.typed["seed"], "seed")
    await _play_on(visit, Game(rules, seed, Seat.NORTH.after(seed)), level)
    return None
