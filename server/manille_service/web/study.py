"""A deal with all hands open: its table of trumps, any moment of it, and its review."""

import json
from typing import Any

from manille import Detail, Position, Review, Seat, TimedOutError, describe
from manille.deals.options import arguments, with_stated
from manille.deals.position import position_from
from manille.deals.to_options import Keys, deal_keys, filled_in, position_keys, written
from manille.game.bidding import choosing_seat
from manille.notation.hands import read_card
from manille.notation.options import RawOptions
from manille.notation.words import Vocabulary
from manille.questions.review import ReviewPlay
from manille.questions.solve import Solve
from manille.questions.trump_table import ChooseTrump

from ..render.pages import review_page
from .cursor import Steps
from .forms import show_form
from .request import Reply, Visit

_DEAL_KEYS = {"deal", "play", "north", "east", "south", "west"}
_MOST_REVIEWS = 128

# Each step through a game shows its review again. A replica without it gives the same page, later.
_reviews: dict[tuple[object, ...], Review] = {}


async def reviewed(visit: Visit, question: ReviewPlay) -> Review:
    """If the hints take longer than the server allows, the review does without them."""
    key = tuple(vars(question).values())
    if key not in _reviews:
        try:
            found = await visit.ask(question)
        except TimedOutError:
            found = await visit.ask(ReviewPlay(question.position))
        if len(_reviews) >= _MOST_REVIEWS:
            del _reviews[next(iter(_reviews))]
        _reviews[key] = found
    return _reviews[key]


def _fair_question(position: Position, options: RawOptions) -> ReviewPlay:
    if position.deal.is_ending:
        return ReviewPlay(position)
    return ReviewPlay(position, fair=True, **arguments(options, "samples", "seed"))


def record_keys(options: dict[str, Any]) -> Keys:
    """A record's deal or position, checked and in our own spelling."""
    names = {"names": options.get("names")}
    if with_stated(options).keys() & {"trump", "turned", "play"}:
        return position_keys(position_from(options)) | names
    table = ChooseTrump.from_options(options)
    chosen = {key: options.get(key) for key in ("doubles", "passed")}
    return deal_keys(table.deal) | {"leader": str(table.leader)} | chosen | names


def _show(visit: Visit, steps: Steps, game_keys: Keys, walk: object) -> None:
    position, is_retry = steps.position, "retry" in visit.typed
    turn = position.to_play
    links = {card: steps.in_game(place) for place, card in enumerate(steps.game.played)}
    links = {card: link for card, link in links.items() if not (steps.is_trying or is_retry)}
    links = {
        card: link for card, link in links.items() if not turn or card not in position.hand(turn)
    }
    for card in position.legal_cards():
        links[card] = steps.retrying(steps.at, card) if is_retry else steps.playing(card)
    hint = None
    if turn and not position.deal.is_ending:
        seen = {key: value for key, value in game_keys.items() if key != "deal"}
        cards = {"hand": written(position.hand(turn)), "play": written(position.played)}
        hint = visit.link("/hint", seen | cards, seat=str(turn))
    guess = visit.typed.get("guess") if is_retry else None
    visit.show(
        "study.html",
        position=position,
        now=describe(position),
        players=visit.players,
        steps=steps,
        game_keys=game_keys,
        links=links,
        hint=hint,
        walk=walk,
        is_retry=is_retry and bool(turn) and steps.at < len(steps.game.played),
        guess=guess and read_card(guess, Vocabulary.of(position.rules.pack, "en"), "play"),
        solution=None,
        review=None,
    )


async def study(
    visit: Visit, steps: Steps, question: ReviewPlay | None, game_keys: Keys, walk: object = None
) -> None:
    """The values of the moment come first, as the review takes longer."""
    _show(visit, steps, game_keys, walk)
    if "finish" in visit.typed:
        line = steps.line[: steps.at] + (await visit.ask(Solve(steps.position, Detail.LINE))).line
        steps = steps._replace(line=line, at=len(line))
        _show(visit, steps, game_keys, walk)
    visit.values["solution"] = await visit.ask(Solve(steps.position))
    if question:
        visit.values["review"] = await reviewed(visit, question)


async def _study_of_address(visit: Visit, is_review: bool) -> None:
    game = visit.parsed(position_from)
    keys = position_keys(game) | visit.carried("samples", "seed")
    steps = Steps.of(visit, keys, game, 0 if is_review else len(game.played), may_grow=True)
    question = None
    if is_review or not steps.game.to_play:
        question = _fair_question(steps.game, visit.typed)
    await study(visit, steps, question, steps.keys)


async def board(visit: Visit) -> None:
    options = with_stated(visit.options)
    if "edit" in visit.typed or not (options.keys() & _DEAL_KEYS or "sent" in visit.typed):
        return show_form(visit)
    if "table" in visit.typed or not options.keys() & {"trump", "turned", "play"}:
        return await _trump_table(visit)
    return await _study_of_address(visit, is_review=False)


async def review(visit: Visit) -> None:
    await _study_of_address(visit, is_review=True)


async def _trump_table(visit: Visit) -> None:
    """With `table`, the address may also have a trump and its play, to go back to."""
    keys, question = visit.parsed(
        lambda options: (record_keys(options), ChooseTrump.from_options(options))
    )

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


async def save_deal(visit: Visit) -> Reply:
    record = filled_in(record_keys(visit.options)) | {"lang": "en"}
    return Reply.download(json.dumps(record) + "\n", "deal.jsonl", "application/jsonl")


async def save_review(visit: Visit) -> Reply:
    question, players = _fair_question(position_from(visit.options), visit.options), visit.players
    page = review_page(
        question.position, await reviewed(visit, question), None, players, visit.words.language
    )
    return Reply.download(page, "review.html", "text/html; charset=utf-8")
