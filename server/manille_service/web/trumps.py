"""The screen with a deal's table of trumps."""

from manille import Seat
from manille.game.bidding import choosing_seat
from manille.questions.trump_table import ChooseTrump

from .cursor import Cursor


async def trump_table(cursor: Cursor) -> None:
    visit, study = cursor.visit, cursor.study
    question = ChooseTrump.read(study.reader(cursor.tree, ()))
    visit.show(
        "trumps.html",
        question=question,
        cursor=cursor,
        players=cursor.players,
        namers={seat: choosing_seat(study.rules, seat) for seat in Seat},
        tried=[each.name for each in study.trees if not each.is_empty],
        table=None,
    )
    visit.values["table"] = await visit.ask(question)
