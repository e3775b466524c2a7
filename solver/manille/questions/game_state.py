"""The `state` of `PlayGame`: all that a match needs to go on, without its finished deals.

Apps store it. It is a byte with the format's version, a JSON object, and the CRC-32 of both. The
object has a saved game's keys for the present deal, or else for the last, and three of its own.
"""

import json
from typing import Any, NamedTuple
from zlib import crc32

from ..checks import instance, whole_number
from ..deals.match.game import MOST_DEALS, Game, replayed
from ..deals.match.saved_games import read_setup, setup_keys
from ..deals.match.sheet import Standing
from ..deals.match.supply import Seeded, Supplied
from ..errors import InputError, NotationError, OptionError
from ..game.cards import Seat
from ..hints.advice import Level

_VERSION = 1
_MOST_ACTIONS = 100  # more than any deal has
_MOST_WORDS = 200 * MOST_DEALS  # a deal takes fewer than 80 on average


class GameState(NamedTuple):
    game: Game
    levels: dict[Seat, Level]  # of each seat that the computer plays


def write_state(state: GameState) -> bytes:
    game, now = state.game, state.game.progress
    if now.finished_count > MOST_DEALS:
        raise OptionError.of("match_too_long", "actions", most=MOST_DEALS)
    deal, turns, earlier = now.deal, now.turns, now.finished_count
    if deal is None and now.finished:  # the views and the table still show it
        deal, turns, earlier = now.finished.position.deal, now.finished.turns, earlier - 1
    assert now.bidding.start is not None
    opening = Standing(game.rules, now.bidding.leader, now.bidding.ties, now.bidding.start)
    waiting, words = (
        ((), now.supply.words) if isinstance(now.supply, Seeded) else (now.supply.waiting, None)
    )
    keys = setup_keys(
        opening, game.seed, [deal, *waiting] if deal else [], [each for _, each in turns]
    )
    keys |= {"levels": state.levels, "earlier": earlier, "words": words}
    body = bytes([_VERSION]) + json.dumps(keys, separators=(",", ":")).encode()
    return body + crc32(body).to_bytes(4)


def read_state(data: bytes) -> GameState:
    """The deal is played again by the rules, so an edited state is a legal game or is refused."""
    body, checksum = data[:-4], data[-4:]
    if not body or crc32(body).to_bytes(4) != checksum:
        raise NotationError.of("state_damaged", "state")
    if body[0] > _VERSION:
        raise NotationError.of("saved_game_too_new", "state", given=body[0])
    try:
        return _of_keys(instance(json.loads(body[1:]), dict, "state"))
    except (InputError, ValueError, KeyError, RecursionError):  # whose words could show a hand
        raise NotationError.of("state_damaged", "state") from None


def _of_keys(keys: dict[str, Any]) -> GameState:
    setup, actions = read_setup(keys)
    whole_number(len(actions), "actions", 0, _MOST_ACTIONS)
    given, setup["deals"] = setup["deals"], ()
    game = Game(**setup)
    earlier = whole_number(keys["earlier"], "earlier", 0, MOST_DEALS)
    now = game.progress._replace(finished_count=earlier)
    deals = Supplied.of(given, game.rules).waiting
    if keys["words"] is None:
        now = now.with_more_deals(deals)
    else:
        supply = Seeded(game.seed, whole_number(keys["words"], "words", 0, _MOST_WORDS))
        (present,) = deals
        now = now._replace(supply=supply).with_deal(present)
    levels = instance(keys["levels"], dict, "levels")
    return GameState(
        replayed(game.at(now), actions),
        {Seat(seat): Level(level) for seat, level in levels.items()},
    )
