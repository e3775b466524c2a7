"""A saved game, as the records of its deals."""

from collections.abc import Sequence

from ..deals.match.game import Game
from ..deals.values.to_options import filled_in, position_keys
from ..files.record import SAVED_GAME, Record, saved_game_misplaced


def saved_game_in(lines: Sequence[object]) -> Game | None:
    games = [each for each in lines if isinstance(each, Record) and SAVED_GAME in each.options]
    if games and len(lines) > 1:
        raise saved_game_misplaced()
    return Game.load(games[0].options[SAVED_GAME]) if games else None


def deal_records(game: Game) -> list[Record]:
    """The present deal is among them once a card has been played."""
    deals, now = game.records(), game.position
    if now and now.played and now.to_play:
        deals.append(filled_in(position_keys(now)))
    return [Record(row, keys | {"lang": "en"}) for row, keys in enumerate(deals, 1)]
