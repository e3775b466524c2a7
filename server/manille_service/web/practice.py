"""A match played as South, with the other hands hidden, against three hint players."""

import json
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from manille import Card, Level, Seat, describe
from manille.deals.values.options import rules_from
from manille.deals.values.to_options import game_keys, written_sides
from manille.questions.hint import HintQuestion, Suggest

from ..render.links import query_of
from ..render.names import LEVELS
from .forms import show_form
from .pick_deal import fresh_seed
from .request import Chore, Reply, Visit
from .sitting import YOU, Sitting

_BEATS_TO_LOOK = 2  # at a finished trick


class _Shown(NamedTuple):
    place: int  # in the play
    comes: int  # at this beat
    goes: int | None = None


def _on_the_table(first: int, known: int, count: int) -> list[_Shown]:
    """The cards from the `first` on. Those after the `known` ones come one a beat."""
    beat, shown = 0, list[_Shown]()
    for place in range(first, count):
        beat += place >= known
        shown.append(_Shown(place, beat))
        if place % 4 == 3:
            beat += _BEATS_TO_LOOK
            shown = [each._replace(goes=beat) for each in shown]
    return shown


def _again(sitting: Sitting) -> str | None:
    """The same deal from its start. In a match that is won, that makes a copy."""
    start = sitting.starts[sitting.number]
    if not sitting.game.to_act:
        return sitting.link(start, copy=fresh_seed())
    return sitting.taking_back() and sitting.link(start)


def _show(sitting: Sitting, known: int, is_ready: bool) -> None:
    """`known` is how many of the deal's cards the player has seen."""
    visit, game, view = sitting.visit, sitting.game, sitting.view
    now, count = describe(view), len(view.played)
    first = max(known - ("moved" in visit.typed), 0) // 4 * 4
    shown, before = _on_the_table(first, known, count), replace(view, played=view.played[:first])
    if visit.typed.get("pace") == "instant":  # then a finished trick stays until the next lead
        shown = [_Shown(place, 0) for place in range(max(count - 1, 0) // 4 * 4, count)]
        before = view
    elif not is_ready:
        shown = [each._replace(goes=None) for each in shown]
    backs = {seat: [None] * (len(view.hand) - now.players.count(seat)) for seat in Seat}
    choices = game.actions if is_ready and not sitting.has_ended else ()
    links = {action: sitting.link(None, action, moved=True) for action in choices}
    is_card = any(isinstance(action, Card) for action in choices)
    kept = {
        "title": visit.words.game(game.rules),
        "score": written_sides(game.sheet.total),
        "query": query_of(sitting.keys()),
        "deals": len(game.sheet.deals),
        "isOver": not game.to_act,
    }
    visit.show(
        "practise.html",
        address=sitting.link(None, **visit.carried("hint", "against")) if is_ready else None,
        kept=json.dumps(kept),
        sitting=sitting,
        is_ready=is_ready,
        hands={**backs, YOU: [*now.hand]},
        players=visit.players,
        view=view,
        now=now,
        before=describe(before),
        shown=shown,
        links=links if is_card else {},
        calls={} if is_card else links,
        again=_again(sitting),
        new_match=visit.link("/practise", game_keys(game.rules), **visit.carried("level", "pace")),
        hint=None,
        LEVELS=LEVELS,
    )


async def _hint(sitting: Sitting, level: Level, against: str = "") -> Any:
    view, seed = sitting.game.view(), sitting.game.seed
    return await sitting.visit.ask(Suggest(view, HintQuestion.samples, seed, level, against))


async def _sitting(visit: Visit) -> Sitting:
    return await visit.ask(Chore(partial(Sitting.of, visit)))


async def practise(visit: Visit) -> Reply | None:
    visit.forget("names")  # they are those of a file's players
    if "begin" in visit.typed:
        keys = visit.carried("level", "pace") | game_keys(rules_from(visit.options))
        return Reply.redirect(visit.link("/practise", keys, seed=fresh_seed()))
    if "seed" not in visit.typed:
        show_form(visit)
        return None
    sitting = await _sitting(visit)
    known = len(sitting.view.played)
    _show(sitting, known, is_ready=False)
    while sitting.game.to_act != YOU and not sitting.has_ended:
        sitting.act((await _hint(sitting, sitting.level)).action)
    _show(sitting, known, is_ready=True)
    if "hint" in visit.typed and not sitting.has_ended:
        visit.values["hint"] = await _hint(sitting, Level.STRONG, visit.typed.get("against", ""))
    return None


async def save_played(visit: Visit) -> Reply:
    game = (await _sitting(visit)).game
    return Reply.download(game.save() + "\n", "match.json", "application/json")
