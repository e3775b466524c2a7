"""Rules, deals and positions as the keys of a record. A key that does not apply is empty."""

from collections.abc import Iterable
from typing import Any

from ...game.bidding import Bidding
from ...game.cards import Action, Card, Seat, Sides
from ...game.rules import SWITCHES, Rules
from .deal import Deal
from .position import Position
from .reader import Past

Keys = dict[str, Any]


def written(values: Iterable[Action | Seat]) -> str:
    return ",".join(map(str, values))


def written_switch(value: object) -> str:
    if isinstance(value, tuple):
        value = ",".join(map(str, value)) or None
    return str(value).lower()


def game_keys(rules: Rules) -> Keys:
    usual = Rules.of(rules.variant)
    changed = [name for name in SWITCHES if getattr(rules, name) != getattr(usual, name)]
    return {
        "variant": rules.variant,
        "set": [f"{name}={written_switch(getattr(rules, name))}" for name in changed],
    }


def written_sides(sides: Sides | None) -> str | None:
    return sides and f"{sides.ns}-{sides.ew}"


def deal_keys(deal: Deal) -> Keys:
    return hands_keys(str(deal), deal.rules, deal.ties, deal.past)


def hands_keys(text: str, rules: Rules, ties: int, past: Past) -> Keys:
    keys = {
        "deal": text,
        **game_keys(rules),
        "ties": ties,
        "taken": written_sides(past.taken),
        "tricks": written_sides(past.tricks),
    }
    if past.led is not None:
        keys["led"] = ",".join(sorted(map(str, past.led))) or "none"
    return keys


def played_keys(bidding: Bidding, played: Iterable[Card]) -> Keys:
    return {
        "trump": bidding.trump and str(bidding.trump),
        "leader": str(bidding.leader),
        "doubles": bidding.doubles,
        "doubled_by": written(bidding.doubled_by),
        "play": written(played),
        "passed": bidding.passed,
        "turned": bidding.turned and str(bidding.turned),
        "ties": bidding.ties,
        "start": written_sides(bidding.start),
    }


def position_keys(position: Position) -> Keys:
    return deal_keys(position.deal) | played_keys(position.bidding, position.played)


def filled_in(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value}
