"""An evening: its sheet, each player's summary and each deal's study.

It has a `row` for each deal, or the `actions` of a match that was played on the board.
"""

from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from manille import MatchReview, OptionError, Record, Review
from manille.deals.values.reader import Reader
from manille.deals.values.to_options import (
    Keys,
    filled_in,
    game_keys,
    position_keys,
    written,
    written_sides,
)
from manille.limits import Limits
from manille.notation.options import read_number
from manille.notation.words import read_seat
from manille.questions.match_review import player_totals
from manille.questions.question import Work
from manille.questions.review import ReviewPlay
from manille.sheets.evening import Evening

from ..render.links import query_of
from ..render.pages import evening_page
from ..render.seatings import seatings_of
from ..render.words import pair
from .cursor import Cursor
from .reviews import reviewed
from .sitting import Sitting
from .study import Study, options_in
from .study_screen import show_study
from .visit import Chore, Document, Reply, Visit

MOST_DEALS = 100
_KEYS = "variant set leader dealer ties start names row tried".split()


class Walk(NamedTuple):
    """From one deal of the evening: the numbers of those on either side."""

    number: int
    player: str | None  # from whose summary it was opened
    earlier: int | None
    later: int | None


def too_many_deals() -> OptionError:
    return OptionError.of("too_many_deals", "file", most=MOST_DEALS)


def match_keys(match: Evening) -> Keys:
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


class _ShownEvening(NamedTuple):
    match: Evening
    questions: list[ReviewPlay | None]  # for each deal's review
    document: Document

    @staticmethod
    def of(visit: Visit, limits: Limits) -> "_ShownEvening":
        if "actions" in visit.typed:
            sitting = Sitting.of(visit, limits)
            match = Evening(sitting.game.records(), {"fair": True}, (0, 0), limits)
            return _ShownEvening(match, [*match.reviews()], sitting.document(visit))
        records, start = [], visit.typed.get("start", "0-0")
        for place, text in enumerate(visit.typed.getlist("row"), 1):
            if place > MOST_DEALS:
                raise too_many_deals()
            options = dict(parse_qsl(text)) | {"lang": "en"}
            records.append(Record(read_number(options.pop("at", place), "file"), options))
        match = Evening(records, visit.options | {"fair": True}, start, limits)
        title, total = visit.words.game(match.question.rules), pair(match.sheet.total)
        return _ShownEvening(
            match, [*match.reviews()], Document("evening", visit.carried(*_KEYS), title, total)
        )

    def _tried(self) -> dict[str, str]:
        """The lines and notes in its deals, by a deal's number, trump and leader."""
        return dict(text.partition(" ")[::2] for text in self.document.content["tried"])

    def study(self, number: int, names: str | None) -> Study:
        position = self.match.played[number - 1]
        assert position
        tried = options_in(self._tried().get(f"{number}{position.trump}{position.leader}", ""))
        names = self.match.names[number - 1] or names
        return Study.read(Reader(filled_in({**tried, **position_keys(position), "names": names})))

    def with_study(self, number: int, study: Study) -> Document:
        (tree,) = study.trees
        tried = self._tried() | {f"{number}{tree.name}": query_of(tree.keys_of_trials())[1:]}
        texts = [f"{name} {query}" for name, query in tried.items() if query]
        return self.document._replace(content=self.document.content | {"tried": texts})

    async def reviews(self, visit: Visit) -> tuple[Review | None, ...]:
        return tuple([await reviewed(visit, each) if each else None for each in self.questions])


def _player(visit: Visit, people: list[str]) -> str | None:
    """By number, so that no name of a file stands in an address. Earlier releases had the name."""
    typed = visit.typed
    if "player" in typed:
        return visit.players[read_seat(typed["player"], "en", "seat")]
    return typed.get(
        "person", dict(enumerate(people, 1)).get(read_number(typed.get("who", 0), "file"))
    )


async def match(visit: Visit) -> None:
    evening = await visit.ask(Chore(partial(_ShownEvening.of, visit)))
    seatings = seatings_of(evening.match.names, visit.players)
    people = [*dict.fromkeys(name for seating in seatings for name in seating.values())]
    player = _player(visit, people)
    own = {"who": player in people and people.index(player) + 1}
    numbers = [number for number, each in enumerate(evening.questions, 1) if each]
    if (number := read_number(visit.typed.get("number", 0), "file")) in numbers:
        earlier = next((each for each in reversed(numbers) if each < number), None)
        later = next((each for each in numbers if each > number), None)
        study = evening.study(number, visit.typed.get("names"))
        cursor = Cursor.of(visit, study, True, own | {"number": number})
        return await show_study(
            cursor, partial(evening.with_study, number), Walk(number, player, earlier, later)
        )
    visit.keep(
        evening.document,
        own,
        partial(visit.link, "/match", evening.document.content | own, tried=None),
    )
    visit.show(
        "player.html" if player else "match.html",
        player=player,
        people=people,
        sheet=evening.match.sheet,
        rules=evening.match.question.rules,
        links={number: visit.within(**own, number=number) for number in numbers},
        seatings=seatings,
        reviews=None,
    )
    visit.values["reviews"] = await evening.reviews(visit)
    return None


async def save_match(visit: Visit) -> Reply:
    evening = await visit.ask(Chore(partial(_ShownEvening.of, visit)))
    reviews = await evening.reviews(visit)
    whole = MatchReview(evening.match.sheet, reviews, player_totals(reviews))

    def page(_: Limits) -> str:
        played = enumerate(evening.match.played, 1)
        notes = [
            evening.study(number, None).trees[0].notes if each else {} for number, each in played
        ]
        return evening_page(evening.match, whole, None, visit.players, visit.words.language, notes)

    return Reply.download(
        await visit.ask(Chore(page, Work(is_long=True))), "evening.html", "text/html; charset=utf-8"
    )
