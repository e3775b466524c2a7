"""Files that are opened, and the walk through a match. Its address has a `row` for each deal."""

from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from manille import InputError, MatchReview, OptionError, Record
from manille.deals.scorekeeping import in_row
from manille.deals.to_options import Keys, game_keys, written
from manille.limits import Limits
from manille.messages import Message
from manille.notation.options import read_flag, read_number
from manille.questions.evening import player_totals
from manille.questions.question import Question, Work
from manille.records.files import Records
from manille.records.matches import Match
from manille.records.record import options_of
from manille.records.text import MAX_FILE_BYTES

from ..render.pages import evening_page
from .analysis import record_keys, reviewed, show_review
from .visit import Reply, Upload, Visit

MOST_DEALS = 100
FORM_BYTES = 1 << 16  # beside the file
_SHARED = ("variant", "set", "lang", "leader", "dealer")


def _empty() -> OptionError:
    return OptionError.of("no_records", "file")


def _too_many() -> OptionError:
    return OptionError.of("too_many_deals", "file", most=MOST_DEALS)


def _match_keys(match: Match) -> Keys:
    question, rows = match.question, []
    for deal, options in zip(question.deals, match.played, strict=True):
        row = {
            "trump": deal.trump,
            "turned": deal.turned,
            "doubles": deal.doubles,
            "doubled_by": written(deal.doubled_by),
            "points": None if deal.points is None else str(deal.points),
            "all_tricks": "False" if deal.lost_a_trick else deal.all_tricks,
            "passed": options and read_flag(options.get("passed", False), "passed"),
            "play": written(deal.play),
        }
        rows.append(urlencode({key: str(value) for key, value in row.items() if value}, safe=","))
    return game_keys(question.rules) | {
        "leader": str(question.leader),
        "ties": question.ties,
        "row": rows,
    }


class _Opened(NamedTuple):
    path: str
    deals: list[Keys]  # the keys of each address
    warnings: list[Message]


class _Opening(Question[_Opened]):
    """Reads a file on a worker, as that may take seconds."""

    def __init__(self, upload: Upload, defaults: dict[str, Any]) -> None:
        self._upload, self._defaults = upload, defaults

    def work(self) -> Work:
        return Work(is_long=self._upload.size > FORM_BYTES)

    def answer(self, limits: Limits) -> _Opened:
        check_upload_size(self._upload.size)
        reader = Records(self._upload.file, limits=limits)
        records = list(islice(reader, MOST_DEALS + 1))
        if len(records) > MOST_DEALS:
            raise _too_many()
        if not records:
            raise _empty()
        has_points = any("points" in each.options for each in records)
        if has_points or (len(records) > 1 and all("play" in each.options for each in records)):
            match = Match(records, self._defaults, (0, 0), limits)
            if not any(match.played):  # there is nothing to search, so its faults can be named now
                match.question.answer(limits)
            return _Opened("/match", [_match_keys(match)], reader.warnings)
        return _Opened("/", [*map(self._keys, records)], reader.warnings)

    def _keys(self, record: Record) -> Keys:
        with in_row(record.row):
            return record_keys(options_of(record, self._defaults))


def check_upload_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise OptionError.of("file_too_large", "file", most=MAX_FILE_BYTES >> 20)


async def open_file(visit: Visit) -> Reply | None:
    assert visit.upload
    try:
        defaults = {key: value for key, value in visit.options.items() if key in _SHARED}
        path, found, warnings = await visit.ask(_Opening(visit.upload, defaults))
    except InputError as error:
        raise type(error)(error.message, "file") from None
    if len(found) == 1 and not warnings:
        return Reply.redirect(visit.link(path, found[0]))
    visit.show("deals.html", path=path, deals=found, warnings=warnings)
    return None


def _match_of(visit: Visit) -> Match:
    rows = [dict(parse_qsl(row)) for row in visit.typed.getlist("row")]
    if len(rows) > MOST_DEALS:
        raise _too_many()
    return Match(rows, visit.options | {"fair": True}, (0, 0), Limits())


async def _evening(visit: Visit, evening: Match) -> MatchReview:
    visit.values["sheet"] = sheet = await visit.ask(evening.question)
    reviews = tuple([await reviewed(visit, each) if each else None for each in evening.reviews()])
    return MatchReview(sheet, reviews, player_totals(reviews))


async def match(visit: Visit) -> None:
    evening = _match_of(visit)
    questions = {number: each for number, each in enumerate(evening.reviews(), 1) if each}
    links = {number: visit.here(number=number, wait=None) for number in questions}
    number = read_number(visit.typed.get("number", 0), "file")
    if number in questions:
        earlier = [link for each, link in links.items() if each < number]
        later = [link for each, link in links.items() if each > number]
        walk = (number, earlier[-1:], visit.here(number=None, wait=None), later[:1])
        return await show_review(visit, questions[number], walk=walk)
    save = visit.link("/save/match", _match_keys(evening))
    pack, players = evening.question.rules.pack, visit.players
    visit.show(
        "match.html", pack=pack, links=links, players=players, save=save, sheet=None, totals=None
    )
    visit.values["totals"] = (await _evening(visit, evening)).losses
    return None


async def save_match(visit: Visit) -> Reply:
    evening, players = _match_of(visit), visit.players
    page = evening_page(
        evening, await _evening(visit, evening), None, players, visit.words.language
    )
    return Reply.download(page, "evening.html", "text/html; charset=utf-8")
