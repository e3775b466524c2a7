"""A deal or a position as the keys of a record, which are also the board's address."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlencode

from manille import Card, Deal, Position, Rules
from manille.offered import SWITCHES

Keys = dict[str, Any]


def address_of(keys: Mapping[str, Any], path: str = "/") -> str:
    """Keys with nothing in them are left out."""
    given = {key: "true" if value is True else value for key, value in keys.items() if value}
    return f"{path}?{urlencode(given, doseq=True, safe=':,')}" if given else path


def written(cards: Iterable[Card]) -> str:
    return ",".join(map(str, cards))


def setting(name: str, value: object) -> str:
    if isinstance(value, tuple):
        value = ",".join(map(str, value)) or None
    return f"{name}={value}".lower()


def game_keys(rules: Rules) -> Keys:
    usual = Rules.of(rules.variant)
    changed = [name for name in SWITCHES if getattr(rules, name) != getattr(usual, name)]
    return {
        "variant": rules.variant,
        "set": [setting(name, getattr(rules, name)) for name in changed],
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


def position_keys(position: Position) -> Keys:
    return deal_keys(position.deal) | {
        "trump": str(position.trump),
        "leader": str(position.leader),
        "doubles": position.doubles,
        "play": written(position.played),
    }


def played_keys(position: Position, passed: bool, turned: Card | None) -> Keys:
    """With what a fair review needs, and a position does not keep."""
    return position_keys(position) | {"passed": passed, "turned": turned and str(turned)}
