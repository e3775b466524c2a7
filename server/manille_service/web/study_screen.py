"""The screens of a study: its trumps, any moment of its play, and its review."""

import json
from collections.abc import Callable
from functools import lru_cache, partial

from manille import Card, Detail, InputError, Position, Sides, describe
from manille.deals.dealing.remembered import Remembered
from manille.deals.values.options import with_stated
from manille.deals.values.reader import Reader
from manille.deals.values.to_options import filled_in, written
from manille.limits import Limits
from manille.questions.question import Work
from manille.questions.review import WeighCard
from manille.questions.solve import Solve

from ..render.pages import review_page
from .changes import changed
from .cursor import Cursor
from .estimates import estimate
from .forms import show_form
from .reviews import fair_question, reviewed
from .study import Study
from .tree import read_line
from .trumps import trump_table
from .visit import Chore, Document, Reply, Visit

_DEAL_KEYS = {"deal", "play", "north", "east", "south", "west"}
_ASKED = ("table", "retry", "guess", "why")
_MOST_VALUES = 4096


def _document(visit: Visit, study: Study) -> Document:
    words, trump = visit.words, study.reader(study.trees[0], ()).bidding.trump
    about = [study.keys["names"] or study.keys["deal"].split()[0], trump and words.short(trump)]
    return Document(
        "study", study.content(), words.game(study.rules), " · ".join(filter(None, about))
    )


async def board(visit: Visit) -> Reply | None:
    options = with_stated(visit.options)
    if "edit" in visit.typed or not (options.keys() & _DEAL_KEYS or "sent" in visit.typed):
        show_form(visit)
        return None
    study = visit.parsed(Study.read)
    if visit.change == "form":
        before = Study.read(Reader(visit.kept.options()))
        if not (same_deal := before.changed_to(study)):
            return Reply.redirect(visit.link(visit.path, study.content()))
        study = same_deal
    cursor = Cursor.of(visit, study, visit.path == "/review", {})
    await show_study(cursor, partial(_document, visit))
    return None


async def show_study(
    cursor: Cursor, document_of: Callable[[Study], Document], walk: object = None
) -> None:
    """It makes the change that the address asks for, if any, and shows the place after it."""
    visit, change = (
        cursor.visit,
        "finish" if "finish" in cursor.visit.typed else cursor.visit.change,
    )
    if change not in ("", "form"):
        try:
            is_long = change == "finish" or "where" in cursor.study.keys
            after = await visit.ask(Chore(partial(changed, cursor, change), Work(is_long=is_long)))
            document_of(after.study).require_room()
            cursor = after
        except InputError as error:
            visit.notice = visit.words.message(error.message)
    subject = cursor.subject
    is_over = isinstance(subject, Position) and not subject.to_play
    # Without `at`, Back would lead to the end of a game that has grown since.
    may_grow = cursor.is_recording and not is_over
    is_placed = "at" in visit.typed or change not in ("", "form") or may_grow
    place = cursor.place | visit.carried(*_ASKED) | ({} if is_placed else {"at": None})
    visit.keep(document_of(cursor.study), place, cursor.to_share)
    if isinstance(subject, Remembered):
        return await estimate(cursor, subject)
    if "table" in visit.typed or not isinstance(subject, Position):
        return await trump_table(cursor)
    return await _open_hands(cursor, subject, walk)


def _card_under(visit: Visit, key: str, position: Position) -> Card | None:
    """If it is legal there."""
    cards = read_line(visit.typed.get(key, ""), position.rules.pack)
    return next((card for card in cards if card in position.legal_cards()), None)


def _links(cursor: Cursor, position: Position, is_retry: bool) -> dict[Card, str]:
    """A legal card is played. One in another hand leads to the moment at which it was."""
    if is_retry:
        return {card: cursor.retrying(cursor.at, card) for card in position.legal_cards()}
    on_turn = position.hand(position.to_play) if position.to_play else ()
    later = enumerate(() if cursor.is_trying else cursor.tree.game)
    links = {card: cursor.in_game(place) for place, card in later if card not in on_turn}
    return links | {card: cursor.playing(card) for card in position.legal_cards()}


def _hint_link(cursor: Cursor, position: Position) -> str | None:
    if not (turn := position.to_play) or position.deal.is_ending:
        return None
    cards = {"hand": written(position.hand(turn)), "play": written(position.played)}
    unseen = dict.fromkeys(("deal", "where", "samples", "seed"))
    return cursor.visit.link(
        "/hint", cursor.study.keys | cursor.tree.facts | cards | unseen, seat=str(turn)
    )


async def _open_hands(cursor: Cursor, position: Position, walk: object) -> None:
    """The values of the moment come first, as the review takes longer."""
    visit, game = cursor.visit, cursor.study.subject(cursor.tree, cursor.tree.game)
    assert isinstance(game, Position)
    is_retry = "retry" in visit.typed and cursor.is_in_game and cursor.at < len(game.played)
    why = _card_under(visit, "why", position)
    visit.show(
        "study.html",
        position=position,
        game=game,
        now=describe(position),
        players=cursor.players,
        cursor=cursor,
        links=_links(cursor, position, is_retry),
        hint=_hint_link(cursor, position),
        walk=walk,
        is_retry=is_retry,
        guess=_card_under(visit, "guess", position) if is_retry else None,
        values={},
        **dict.fromkeys(("solution", "tried", "asked", "review")),
    )
    visit.values["solution"] = await visit.ask(Solve(position))
    if why:
        visit.values["asked"] = await visit.ask(WeighCard(position, why))
    if not cursor.is_in_game:
        before = position.before(len(position.played) - 1)
        visit.values["tried"] = await visit.ask(WeighCard(before, position.played[-1]))
    if cursor.tree.lines:
        visit.values["values"] = await visit.ask(
            Chore(partial(_values_of_lines, cursor), Work(is_long=position.deal.size > 8))
        )
    if walk or visit.path == "/review" or not game.to_play:
        visit.values["review"] = await reviewed(
            visit, fair_question(game, filled_in(cursor.study.keys))
        )


@lru_cache(_MOST_VALUES)
def _solved(position: Position) -> list[Sides]:
    """Filled in once, as each step through a study would solve all its lines again."""
    return []


def _values_of_lines(cursor: Cursor, limits: Limits) -> dict[int, Sides]:
    """By number: the points with best play from its last card."""
    found = {}
    for number, line in enumerate(cursor.tree.lines, 1):
        if isinstance(end := cursor.study.subject(cursor.tree, line), Position):
            if not (known := _solved(end)):
                known.append(Solve(end, Detail.VALUE).answer(limits).points)
            found[number] = known[0]
    return found


async def save_deal(visit: Visit) -> Reply:
    keys = Study.read(Reader(visit.options)).content() | dict.fromkeys(("samples", "seed"))
    record = json.dumps(filled_in(keys) | {"lang": "en"})
    return Reply.download(record + "\n", "deal.jsonl", "application/jsonl")


async def save_review(visit: Visit) -> Reply:
    study = Study.read(Reader(visit.options))
    tree = study.tree(visit.typed.get("tree", ""))
    game = study.subject(tree, tree.game)
    position = game if isinstance(game, Position) else Position.read(study.reader(tree, tree.game))
    review = await reviewed(visit, fair_question(position, visit.options))
    page = review_page(position, review, None, visit.players, visit.words.language, tree.notes)
    return Reply.download(page, "review.html", "text/html; charset=utf-8")
