"""An evening: its sheet, each player's summary and each deal's study.

Its address has a `row` for each deal, or the `actions` of a match that was played on the board.
"""

from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from manille import MatchReview, OptionError, Record, Review
from manille.deals.values.to_options import Keys, game_keys, position_keys, written, written_sides
from manille.limits import Limits
from manille.notation.options import read_number
from manille.notation.words import read_seat
from manille.questions.evening import player_totals
from manille.questions.review import ReviewPlay
from manille.sheets.matches import Match

from ..render.pages import evening_page
from ..render.seatings import seatings_of
from .cursor import Steps
from .request import Chore, Reply, Visit
from .reviews import reviewed
from .sitting import Sitting
from .study import study

MOST_DEALS = 100
_KEYS = "variant set leader dealer ties start row level pace seed copy seen actions".split()


class Walk(NamedTuple):
    """From one deal of the evening: the way back, and the deals on either side."""

    number: int
    player: str | None  # from whose summary it was opened
    back: str
    earlier: str | None
    later: str | None


def too_many_deals() -> OptionError:
    return OptionError.of("too_many_deals", "file", most=MOST_DEALS)


def match_keys(match: Match) -> Keys:
    question, rows, same_players = match.question, [], len({*match.names}) == 1
    for deal, position, names in zip(question.deals, match.played, match.names, strict=True):
        row = {
            "at": deal.row,
            "leader": deal.leader,
            "new_match": deal.new_match,
            "trump": deal.trump,
            "turned": deal.turned,
            "doubles": deal.doubles,
            "doubled_by": written(deal.doubled_by),
            "points": None if deal.points is None else str(deal.points),
            "score": written_sides(deal.score),
            "all_tricks": "False" if deal.lost_a_trick else deal.all_tricks,
            "passed": position and position.passed,
            "deal": position and not deal.play and position.deal,
            "play": position and written(position.played),
            "names": not same_players and names,
        }
        rows.append(urlencode({key: str(value) for key, value in row.items() if value}, safe=",:"))
    start = written_sides(question.start) if any(question.start) else None
    keys = {"ties": question.ties, "start": start, "row": rows}
    return game_keys(question.rules) | keys | {"names": match.names[0] if same_players else None}


def _match_of(visit: Visit, limits: Limits) -> Match:
    if "actions" in visit.typed:
        return Match(Sitting.of(visit, limits).game.records(), {"fair": True}, (0, 0), limits)
    records, start = [], visit.typed.get("start", "0-0")
    for place, text in enumerate(visit.typed.getlist("row"), 1):
        if place > MOST_DEALS:
            raise too_many_deals()
        options = dict(parse_qsl(text)) | {"lang": "en"}
        records.append(Record(read_number(options.pop("at", place), "file"), options))
    return Match(records, visit.options | {"fair": True}, start, limits)


def _evening_of(visit: Visit, limits: Limits) -> tuple[Match, list[ReviewPlay | None]]:
    """With the question for each deal's review."""
    evening = _match_of(visit, limits)
    return evening, [*evening.reviews()]


async def _reviews(visit: Visit, asked: list[ReviewPlay | None]) -> tuple[Review | None, ...]:
    return tuple([await reviewed(visit, each) if each else None for each in asked])


async def match(visit: Visit) -> None:
    evening, asked = await visit.ask(Chore(partial(_evening_of, visit)))
    keys, typed = visit.carried(*_KEYS), visit.typed
    questions = {number: each for number, each in enumerate(asked, 1) if each}
    seatings = seatings_of(evening.names, visit.players)
    player = visit.players[read_seat(typed["player"], "en", "seat")] if "player" in typed else None
    player, own = typed.get("person", player), keys | visit.carried("player", "person")
    names = [{"names": each} if each else {} for each in evening.names]
    links = {at: visit.link("/match", own | names[at - 1], number=at) for at in questions}
    number = read_number(typed.get("number", 0), "file")
    if question := questions.get(number):
        earlier = next((links[each] for each in reversed(links) if each < number), None)
        later = next((links[each] for each in links if each > number), None)
        walk = Walk(number, player, visit.link("/match", own), earlier, later)
        steps = Steps.of(visit, own | {"number": number}, question.position, 0)
        return await study(visit, steps, question, position_keys(question.position), walk)
    visit.show(
        "player.html" if player else "match.html",
        keys=keys,
        player=player,
        sheet=evening.sheet,
        rules=evening.question.rules,
        links=links,
        seatings=seatings,
        reviews=None,
    )
    visit.values["reviews"] = await _reviews(visit, asked)
    return None


async def save_match(visit: Visit) -> Reply:
    evening, asked = await visit.ask(Chore(partial(_evening_of, visit)))
    reviews = await _reviews(visit, asked)
    whole = MatchReview(evening.sheet, reviews, player_totals(reviews))
    players, language = visit.players, visit.words.language
    page = await visit.ask(
        Chore(lambda _: evening_page(evening, whole, None, players, language), is_long=True)
    )
    return Reply.download(page, "evening.html", "text/html; charset=utf-8")
