"""One of each public value that release 1.2.0 added, as in stored/format-3/values.pickle."""

import io

import manille
from manille import Card, Doubling, Game, Motif, Position, Reason, Seat
from tests.stored_values import DEAL

SHEET = b"Avond\nSpel;Troef;Wij;Zij\n1;harten;44;16\n2;koekens;;\n3;klaveren;20;40\n"


def values():
    game = Game.start("manillen", seed=7).act("NT").act("DOUBLE").act("DECLINE").act("DECLINE")
    while not game.sheet.deals:
        game = game.act(game.actions[0])
    game = game.act("H").act("DECLINE")
    ace, ten = Card.parse("CA"), Card.parse("HT")
    reason = Reason(Motif.AVOIDS_RUFF, ten, ace, (ace,), Seat.WEST, is_sure=True)
    sheet = manille.score_match(manille.read_records(io.BytesIO(SHEET)))
    estimates = (manille.CardEstimate(ten, 1.5, 31.5, 0.5, 0.6, 0.9, 0.55),)
    return {
        "game": game,
        "view": game.view(),
        "position": Position.parse(DEAL, variant="manillen", trump="H", doubled_by="S W"),
        "action": Doubling.DECLINE,
        "reason": reason,
        "hint": manille.CardHint(Seat.NORTH, ten, 100, False, (), estimates, reason=reason),
        "sheet": sheet,
    }
