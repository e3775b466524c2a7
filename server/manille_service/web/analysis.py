"""A deal with all hands open: its table of trumps, any moment of it, and its review.

Beside a record's keys, an address may have `ahead`, the cards that going forward would play, and
`line`, the whole play that was left to try another card.
"""

import json
from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

from manille import Card, Detail, Position, Review, TimedOutError, describe
from manille.deals.from_options import position_from, trump_and_turned, with_stated
from manille.deals.to_options import Keys, deal_keys, filled_in, played_keys, written
from manille.notation.hands import read_cards
from manille.notation.options import Options, read_flag
from manille.notation.words import Vocabulary
from manille.questions.review import ReviewPlay
from manille.questions.solve import Solve
from manille.questions.trump_table import ChooseTrump

from ..render.pages import review_page
from .forms import show_form
from .visit import Reply, Visit

_DEAL_KEYS = {"deal", "play", "north", "east", "south", "west"}

Cards = tuple[Card, ...]


def _keys_of(position: Position, options: Options) -> Keys:
    _, turned = trump_and_turned(options, position.rules)
    return played_keys(position, read_flag(options.get("passed", False), "passed"), turned)


class Steps(NamedTuple):
    """The addresses that one moment leads to."""

    visit: Visit
    keys: Keys
    played: Cards
    ahead: Cards
    line: Cards

    def _to(self, played: Cards, ahead: Cards, line: Cards) -> str:
        cards = {"play": written(played), "ahead": written(ahead), "line": written(line)}
        return self.visit.link("/", self.keys | cards)

    def after(self, count: int) -> str | None:
        """So many cards into the present line; None if that is here, or nowhere."""
        whole = self.played + self.ahead
        if count == len(self.played) or not 0 <= count <= len(whole):
            return None
        return self._to(whole[:count], whole[count:], self.line)

    def playing(self, card: Card) -> str:
        played = (*self.played, card)
        if self.ahead[:1] == (card,):
            return self._to(played, self.ahead[1:], self.line)
        if self.line[: len(played)] == played:
            return self._to(played, self.line[len(played) :], ())
        return self._to(played, (), self._line_left())

    def _line_left(self) -> Cards:
        return self.line or (self.played + self.ahead if self.ahead else ())

    def playing_out(self) -> str:
        keys = {"play": written(self.played), "line": written(self._line_left()), "finish": True}
        return self.visit.link("/", self.keys | keys)

    def returning(self) -> str | None:
        fork = sum(takewhile(bool, map(eq, self.played + self.ahead, self.line)))
        return self._to(self.line[:fork], self.line[fork:], ()) if self.line else None

    def whole(self, path: str) -> str:
        return self.visit.link(path, self.keys, play=written(self.played + self.ahead))


def _show_moment(visit: Visit, position: Position) -> None:
    vocabulary, most = Vocabulary.of(position.rules.pack, "en"), 4 * len(position.deal.hands[0])
    ahead, line = (
        read_cards(visit.typed.get(key, ""), vocabulary, "play")[:most] for key in ("ahead", "line")
    )
    steps = Steps(visit, _keys_of(position, visit.options), position.played, ahead, line)
    hint = None
    if position.to_play and not position.deal.is_ending:
        seen = {key: value for key, value in steps.keys.items() if key != "deal"}
        hint = visit.link("/hint", seen, hand=written(position.hand(position.to_play)))
    visit.show(
        "board.html",
        position=position,
        now=describe(position),
        players=visit.players,
        steps=steps,
        links={card: steps.playing(card) for card in position.legal_cards()},
        trumps=visit.link("/", deal_keys(position.deal), leader=str(position.leader)),
        hint=hint,
        solution=None,
    )


async def board(visit: Visit) -> None:
    options = with_stated(visit.options)
    if not options.keys() & _DEAL_KEYS or "edit" in visit.typed:
        return show_form(visit)
    if not options.keys() & {"trump", "turned", "play"}:
        return await _trump_table(visit, ChooseTrump.from_options(options))
    position = position_from(options)
    _show_moment(visit, position)
    if "finish" in visit.typed:
        line = (await visit.ask(Solve(position, Detail.LINE))).line
        position = replace(position, played=position.played + line)
        _show_moment(visit, position)
    visit.values["solution"] = await visit.ask(Solve(position))
    return None


async def _trump_table(visit: Visit, question: ChooseTrump) -> None:
    keys = deal_keys(question.deal)
    visit.show("trumps.html", question=question, keys=keys, players=visit.players, table=None)
    visit.values["table"] = await visit.ask(question)


def fair_question(options: dict[str, Any]) -> ReviewPlay:
    return ReviewPlay.from_options(options | {"fair": not position_from(options).deal.is_ending})


async def reviewed(visit: Visit, question: ReviewPlay) -> Review:
    """Under house rules the hints can be too slow, and then the review does without them."""
    try:
        return await visit.ask(question)
    except TimedOutError:
        return await visit.ask(ReviewPlay(question.position))


async def show_review(visit: Visit, question: ReviewPlay, **more: Any) -> None:
    position = question.position
    keys = played_keys(position, question.passed, question.turned)
    steps = Steps(visit, keys, position.played, (), ())
    moments = [steps.after(count) or steps.whole("/") for count in range(len(position.played) + 1)]
    values = {"position": position, "players": visit.players, "steps": steps, "moments": moments}
    visit.show("reviewed.html", **{"walk": None, "review": None, **values, **more})
    visit.values["review"] = await reviewed(visit, question)


async def review(visit: Visit) -> None:
    await show_review(visit, fair_question(visit.options))


def record_keys(options: dict[str, Any]) -> Keys:
    """A record's deal or position, checked and in our own spelling."""
    if with_stated(options).keys() & {"trump", "turned", "play"}:
        return _keys_of(position_from(options), options)
    table = ChooseTrump.from_options(options)
    return deal_keys(table.deal) | {"leader": str(table.leader)}


async def save_deal(visit: Visit) -> Reply:
    record = filled_in(record_keys(visit.options))
    return Reply.download(json.dumps(record) + "\n", "deal.jsonl", "application/jsonl")


async def save_review(visit: Visit) -> Reply:
    question, players = fair_question(visit.options), visit.players
    page = review_page(
        question.position, await reviewed(visit, question), None, players, visit.words.language
    )
    return Reply.download(page, "review.html", "text/html; charset=utf-8")
