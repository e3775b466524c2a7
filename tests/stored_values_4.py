"""Values that release 1.3.0 added or changed, as in stored/format-4/values.pickle."""

import manille
from manille import Bidding, Game, Position, Rules, Seat, Sides
from tests.stored_values import DEAL


def _played_on(game, actions):
    for _ in range(actions):
        game = game.act(game.actions[0])
    return game


def games():
    """As in stored/format-4/NAME.json. Each is in the middle of its second deal."""
    seeded = Game.start(Rules.of("manillen", trick_points=1), seed=2**63, leader="S", ties=1)
    own = Game.start("manille-muette", deals=[DEAL] * 3, start=(20, 30))
    return {
        "seeded": _played_on(seeded.act("H").act("DECLINE").act("DECLINE"), 34),
        "own-deals": _played_on(own, 40),
    }


def values():
    position = Position.parse(DEAL, trump="H", play="CA", passed=True, start="5-9")
    return games() | {
        "bidding": Bidding(Rules.of("botifarra"), Seat.EAST, start=Sides(3, 4), passed=True),
        "position": position,
        "view": games()["own-deals"].view(),
        "total": manille.PlayerTotal(Seat.WEST, 3, None),
    }
