"""A deal with all hands open: any moment of it, the lines that are tried, and its review."""

import json

from manille import Card, Detail, InputError, Position, describe
from manille.deals.dealing.remembered import Remembered
from manille.deals.values.options import with_stated
from manille.deals.values.reader import Reader
from manille.deals.values.to_options import (
    Keys,
    deal_keys,
    filled_in,
    game_keys,
    position_keys,
    written,
)
from manille.notation.options import RawOptions
from manille.questions.review import ReviewPlay, WeighCard
from manille.questions.solve import Solve
from manille.questions.trump_table import ChooseTrump

from ..render.links import query_of
from ..render.pages import review_page
from .cursor import Steps
from .estimates import estimate, is_half_remembered
from .forms import show_form
from .lines import branches_of, read_line, read_lines
from .request import Reply, Visit
from .reviews import fair_question, reviewed
from .trumps import trump_table

_DEAL_KEYS = {"deal", "play", "north", "east", "south", "west"}


def read_subject(reader: Reader) -> Position | ChooseTrump | Remembered:
    try:
        is_in_play = reader.options.keys() & {"trump", "turned", "play"}
        return Position.read(reader) if is_in_play else ChooseTrump.read(reader)
    except InputError as error:
        if not is_half_remembered(error):
            raise
        return Remembered.read(reader)


def record_keys(reader: Reader, subject: Position | ChooseTrump | Remembered | None = None) -> Keys:
    """A record's deal or position, checked and in our own spelling."""
    options, subject = reader.options, subject or read_subject(reader)
    names = {"names": options.get("names")}
    if isinstance(subject, Position):
        return position_keys(subject) | names | {"lines": _lines_of(options, subject)}
    if isinstance(subject, Remembered):
        return subject.keys() | names
    chosen = {key: options.get(key) for key in ("doubles", "passed")}
    return deal_keys(subject.deal) | {"leader": str(subject.leader)} | chosen | names


def _lines_of(options: RawOptions, game: Position) -> list[str]:
    given = options.get("lines", [])
    lines = read_lines(given if isinstance(given, list) else [given], game)
    return [written(each.line) for each in branches_of(lines, game.played)]


def _card_under(visit: Visit, key: str, position: Position) -> Card | None:
    """If it is legal there."""
    cards = read_line(visit.typed.get(key, ""), position)
    return next((card for card in cards if card in position.legal_cards()), None)


def _links(steps: Steps, position: Position, is_retry: bool) -> dict[Card, str]:
    """A legal card is played. One in another hand leads to the moment at which it was."""
    if is_retry:
        return {card: steps.retrying(steps.at, card) for card in position.legal_cards()}
    on_turn = position.hand(position.to_play) if position.to_play else ()
    later = enumerate(() if steps.is_trying else steps.game.played)
    links = {card: steps.in_game(place) for place, card in later if card not in on_turn}
    return links | {card: steps.playing(card) for card in position.legal_cards()}


def _show(visit: Visit, steps: Steps, keys: Keys, walk: object) -> None:
    """`keys` are those of the game by itself."""
    position, game, branches = steps.position, steps.game, steps.branches
    turn, hint = position.to_play, None
    is_retry = "retry" in visit.typed and steps.is_in_game and steps.at < len(game.played)
    if turn and not position.deal.is_ending:
        seen = {key: value for key, value in keys.items() if key != "deal"}
        cards = {"hand": written(position.hand(turn)), "play": written(position.played)}
        hint = visit.link("/hint", seen | cards, seat=str(turn))
    lines = [written(each.line) for each in branches]
    start = {"deal": game.deal, "trump": game.trump, "leader": game.leader}
    kept = {
        "id": query_of(start | game_keys(game.rules) | {"led": deal_keys(game.deal).get("led")}),
        "game": written(game.played),
        "lines": lines,
    }
    visit.show(
        "study.html",
        address=visit.here(lines=lines, drop=None),
        kept=json.dumps(kept),
        position=position,
        now=describe(position),
        players=visit.players,
        steps=steps,
        branches=branches,
        game_keys=keys,
        links=_links(steps, position, is_retry),
        hint=hint,
        walk=walk,
        is_retry=is_retry,
        guess=_card_under(visit, "guess", position) if is_retry else None,
        solution=None,
        tried=None,
        asked=None,
        review=None,
    )


async def study(
    visit: Visit, steps: Steps, question: ReviewPlay | None, keys: Keys, walk: object = None
) -> None:
    """The values of the moment come first, as the review takes longer."""
    _show(visit, steps, keys, walk)
    if "finish" in visit.typed:
        line = steps.line[: steps.at] + (await visit.ask(Solve(steps.position, Detail.LINE))).line
        steps = steps._replace(line=line, at=len(line), others=[*steps.others, steps.line])
        _show(visit, steps, keys, walk)
    position = steps.position
    visit.values["solution"] = await visit.ask(Solve(position))
    if card := _card_under(visit, "why", position):
        visit.values["asked"] = await visit.ask(WeighCard(position, card))
    if not steps.is_in_game:
        before = position.before(len(position.played) - 1)
        visit.values["tried"] = await visit.ask(WeighCard(before, position.played[-1]))
    if question:
        visit.values["review"] = await reviewed(visit, question)


async def _study_of_address(visit: Visit, is_review: bool) -> None:
    game = visit.parsed(Position.read)
    keys = position_keys(game) | visit.carried("samples", "seed")
    steps = Steps.of(visit, keys, game, 0 if is_review else len(game.played), may_grow=True)
    question = None
    if is_review or not steps.game.to_play:
        question = fair_question(steps.game, visit.typed)
    await study(visit, steps, question, steps.keys | {"entering": None})


async def board(visit: Visit) -> None:
    options = with_stated(visit.options)
    if "edit" in visit.typed or not (options.keys() & _DEAL_KEYS or "sent" in visit.typed):
        return show_form(visit)
    try:
        if "table" in visit.typed or not options.keys() & {"trump", "turned", "play"}:
            question = visit.parsed(ChooseTrump.read)
            return await trump_table(visit, question, visit.parsed(record_keys) | {"lines": None})
        return await _study_of_address(visit, is_review=visit.path == "/review")
    except InputError as error:
        if not is_half_remembered(error):
            raise
    return await estimate(visit)


async def save_deal(visit: Visit) -> Reply:
    record = filled_in(record_keys(Reader(visit.options))) | {"lang": "en"}
    return Reply.download(json.dumps(record) + "\n", "deal.jsonl", "application/jsonl")


async def save_review(visit: Visit) -> Reply:
    question, players = (
        fair_question(Position.read(Reader(visit.options)), visit.options),
        visit.players,
    )
    page = review_page(
        question.position, await reviewed(visit, question), None, players, visit.words.language
    )
    return Reply.download(page, "review.html", "text/html; charset=utf-8")
