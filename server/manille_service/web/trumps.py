"""The screen with a deal's table of trumps."""

from manille import Seat
from manille.deals.values.to_options import Keys
from manille.game.bidding import choosing_seat
from manille.questions.trump_table import ChooseTrump

from .request import Visit


async def trump_table(visit: Visit, question: ChooseTrump, keys: Keys) -> None:
    """The `keys` may also have a trump and its play, to go back to."""

    def cell(trump: object, leader: Seat, is_doubled: bool | None) -> str:
        """Par says itself whether it is doubled. The play fits only its own trump and leader."""
        chosen = {"trump": str(trump), "leader": str(leader)}
        kept = keys | chosen
        if any(keys.get(key) != value for key, value in chosen.items()):
            kept |= dict.fromkeys(("play", "turned", "doubled_by"))
        if is_doubled is not None and kept.get("doubles") != is_doubled:
            kept |= {"doubles": int(is_doubled), "doubled_by": None}
        return visit.link("/", kept)

    namers = {seat: choosing_seat(question.deal.rules, seat) for seat in Seat}
    values = {"keys": keys, "cell": cell, "namers": namers, "players": visit.players}
    visit.show("trumps.html", question=question, table=None, **values)
    visit.values["table"] = await visit.ask(question)
