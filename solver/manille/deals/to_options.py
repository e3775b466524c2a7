"""Rules, deals and positions as the keys of a record. A key that does not apply is empty."""

from collections.abc import Iterable
from typing import Any

from ..game.cards import Action, Seat, Sides
from ..game.rules import SWITCHES, Rules
from .deal import Deal
from .moment import Moment
from .position import Position
from .view import View

Keys = dict[str, Any]


def written(values: Iterable[Action | Seat]) -> str:
    return ",".join(map(str, values))


def _setting(name: str, value: object) -> str:
    if isinstance(value, tuple):
        value = ",".join(map(str, value)) or None
    return f"{name}={value}".lower()


def game_keys(rules: Rules) -> Keys:
    usual = Rules.of(rules.variant)
    changed = [name for name in SWITCHES if getattr(rules, name) != getattr(usual, name)]
    return {
        "variant": rules.variant,
        "set": [_setting(name, getattr(rules, name)) for name in changed],
    }


def written_sides(sides: Sides | None) -> str | None:
    return sides and f"{sides.ns}-{sides.ew}"


def deal_keys(deal: Deal) -> Keys:
    keys = {
        "deal": str(deal),
        **game_keys(deal.rules),
        "ties": deal.ties,
        "taken": written_sides(deal.taken),
        "tricks": written_sides(deal.tricks),
    }
    if deal.led is not None:
        keys["led"] = ",".join(sorted(map(str, deal.led))) or "none"
    return keys


def _moment_keys(moment: Moment) -> Keys:
    return {
        "trump": moment.trump and str(moment.trump),
        "leader": str(moment.leader),
        "doubles": moment.doubles,
        "doubled_by": written(moment.doubled_by),
        "play": written(moment.played),
        "passed": moment.passed,
        "turned": moment.turned and str(moment.turned),
        "ties": moment.ties,
        "start": written_sides(moment.start),
    }


def position_keys(position: Position) -> Keys:
    return deal_keys(position.deal) | _moment_keys(position)


def view_keys(view: View) -> Keys:
    own = {
        "hand": written(view.hand),
        "seat": view.seat and str(view.seat),
        "known": [f"{seat}:{card}" for seat, card in view.known if card != view.turned],
    }
    return game_keys(view.rules) | _moment_keys(view) | own


def filled_in(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value}
