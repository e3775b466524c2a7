"""Rules, deals and positions as the keys of a record. A key that does not apply is empty."""

from collections.abc import Iterable
from typing import Any

from ..game.cards import Action, Card, Seat
from ..game.rules import SWITCHES, Rules
from .contract import OpenFacts
from .deal import Deal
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


def deal_keys(deal: Deal) -> Keys:
    keys = {
        "deal": str(deal),
        **game_keys(deal.rules),
        "after_tie": deal.after_tie,
        "ties": deal.ties,
    }
    for name, sides in (("taken", deal.taken), ("tricks", deal.tricks)):
        keys[name] = sides and f"{sides.ns}-{sides.ew}"
    if deal.led is not None:
        keys["led"] = ",".join(sorted(map(str, deal.led))) or "none"
    return keys


def _open_keys(subject: OpenFacts) -> Keys:
    return {
        "trump": subject.trump and str(subject.trump),
        "leader": str(subject.leader),
        "doubles": subject.doubles,
        "doubled_by": written(subject.doubled_by),
        "play": written(subject.played),
    }


def position_keys(position: Position) -> Keys:
    return deal_keys(position.deal) | _open_keys(position)


def view_keys(view: View) -> Keys:
    return (
        game_keys(view.rules)
        | _open_keys(view)
        | {
            "hand": written(view.hand),
            "seat": view.seat and str(view.seat),
            "known": [f"{seat}:{card}" for seat, card in view.known],
            "passed": view.passed,
            "ties": view.ties or int(view.after_tie),
            "start": view.start and any(view.start) and f"{view.start.ns}-{view.start.ew}",
        }
    )


def played_keys(position: Position, passed: bool, turned: Card | None) -> Keys:
    """With what a fair review needs, and a position does not keep."""
    return position_keys(position) | {"passed": passed, "turned": turned and str(turned)}


def filled_in(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value}
