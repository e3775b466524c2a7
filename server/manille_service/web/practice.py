"""A match played as South, with the other hands hidden, against three hint players."""

import json
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from manille import Card, Level, Seat, Sides, describe
from manille.deals.match.sheet import Standing
from manille.deals.values.options import rules_from
from manille.deals.values.to_options import filled_in, game_keys
from manille.questions.hint import HintQuestion, Suggest

from ..render.names import LEVELS, PACES
from .forms import show_form
from .pick_deal import fresh_seed
from .sitting import YOU, Sitting
from .visit import Chore, Reply, Visit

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


def _again(visit: Visit, sitting: Sitting) -> str | None:
    """The same deal from its start. In a match that is won, that makes a copy."""
    if not sitting.game.to_act:
        keys = sitting.keys(sitting.starts[sitting.number])
        return visit.link("/practise", keys, copy=fresh_seed(), tried=None)
    return visit.within(do="again") if sitting.own_turns else None


def _show(visit: Visit, sitting: Sitting, known: int, is_ready: bool) -> None:
    """`known` is how many of the deal's cards the player has seen."""
    game, view = sitting.game, sitting.view
    now, count = describe(view), len(view.played)
    first = max(known - visit.change.startswith("act"), 0) // 4 * 4
    shown, before = _on_the_table(first, known, count), replace(view, played=view.played[:first])
    if sitting.how["pace"] == "instant":  # then a finished trick stays until the next lead
        shown = [_Shown(place, 0) for place in range(max(count - 1, 0) // 4 * 4, count)]
        before = view
    elif not is_ready:
        shown = [each._replace(goes=None) for each in shown]
    backs = {seat: [None] * (len(view.hand) - now.players.count(seat)) for seat in Seat}
    visit.keep(sitting.document(visit), visit.carried("hint", "against"))
    choices = game.actions if is_ready and not sitting.has_ended else ()
    links = {action: visit.within(do=f"act {action}") for action in choices}
    is_card = any(isinstance(action, Card) for action in choices)
    visit.show(
        "practise.html",
        sitting=sitting,
        is_ready=is_ready,
        total=Standing(game.rules, view.leader, total=view.start or Sides(0, 0))
        .with_turned(view.bidding)
        .total,
        hands={**backs, YOU: [*now.hand]},
        players=visit.players,
        view=view,
        now=now,
        before=describe(before),
        shown=shown,
        links=links if is_card else {},
        calls={} if is_card else links,
        may_claim=is_card and len(now.hand) > 1 and game.is_settled,
        again=_again(visit, sitting),
        new_match=visit.link(
            "/practise", game_keys(game.rules) | sitting.how, copy=None, tried=None
        ),
        hint=None,
        LEVELS=LEVELS,
        PACES=PACES,
    )


async def _hint(visit: Visit, sitting: Sitting, level: Level, against: str = "") -> Any:
    view, seed = sitting.game.view(), sitting.game.seed
    return await visit.ask(Suggest(view, HintQuestion.samples, seed, level, against))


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
    _show(visit, sitting, known, is_ready=False)
    while sitting.game.to_act != YOU and not sitting.has_ended:
        sitting.act((await _hint(visit, sitting, Level(sitting.how["level"]))).action)
    _show(visit, sitting, known, is_ready=True)
    if "hint" in visit.typed and not sitting.has_ended:
        visit.values["hint"] = await _hint(
            visit, sitting, Level.STRONG, visit.typed.get("against", "")
        )
    return None


async def save_played(visit: Visit) -> Reply:
    sitting = await _sitting(visit)
    saved = json.loads(sitting.game.save()) | {"board": filled_in(sitting.how | {"copy": None})}
    return Reply.download(json.dumps(saved) + "\n", "match.json", "application/json")
