"""One of each public value that release 1.1.0 added, as in stored/format-2/values.pickle."""

import manille
from manille import Call, Position, Rules, Seat, Suit, Verdict
from tests.stored_values import DEAL


def values():
    rules = Rules.of(
        "manille-coinchee", beat_partner=True, tie_doubles_next=True, ties_accumulate=True
    )
    position = Position.parse(DEAL, variant=rules, trump="H", play="CA CT", ties=2)
    line = manille.solve(Position.parse(DEAL, trump="H"), "line").line
    return (
        position,
        position.view(),
        manille.describe(position),
        manille.reach(position),
        manille.review_match([{"trump": "H", "play": line}]),
        manille.ReviewedCall(Seat.NORTH, Call.PASS, Suit.HEARTS, 1.5, 0, Verdict.LUCKY),
        manille.ReviewedDouble(Seat.EAST, True, 0.0, 3, Verdict.UNLUCKY),
        manille.Level.QUICK,
    )
