"""Rules, deals and positions as the keys of a record. A key that does not apply is empty."""

from collections.abc import Iterable
from typing import Any

from ...game.cards import Action, Seat, Sides, Suit
from ...game.rules import SWITCHES, Rules
from ..dealing.remembered import Remembered
from .deal import Deal
from .moment import Moment
from .position import Position
from .view import View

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
    return _hands_keys(str(deal), deal.rules, deal.ties, deal.taken, deal.tricks, deal.led)


def _hands_keys(
    text: str,
    rules: Rules,
    ties: int,
    taken: Sides | None = None,
    tricks: Sides | None = None,
    led: frozenset[Suit] | None = None,
) -> Keys:
    keys = {
        "deal": text,
        **game_keys(rules),
        "ties": ties,
        "taken": written_sides(taken),
        "tricks": written_sides(tricks),
    }
    if led is not None:
        keys["led"] = ",".join(sorted(map(str, led))) or "none"
    return keys


def _moment_keys(moment: Moment | Remembered) -> Keys:
    bidding = moment.bidding
    return {
        "trump": bidding.trump and str(bidding.trump),
        "leader": str(bidding.leader),
        "doubles": bidding.doubles,
        "doubled_by": written(bidding.doubled_by),
        "play": written(moment.played),
        "passed": bidding.passed,
        "turned": bidding.turned and str(bidding.turned),
        "ties": bidding.ties,
        "start": written_sides(bidding.start),
    }


def position_keys(position: Position) -> Keys:
    return deal_keys(position.deal) | _moment_keys(position)


def remembered_keys(told: Remembered) -> Keys:
    hands = _hands_keys(told.text, told.bidding.rules, **told.past)
    return hands | _moment_keys(told) | {"where": told.where}


def view_keys(view: View) -> Keys:
    own = {
        "hand": written(view.hand),
        "seat": view.seat and str(view.seat),
        "known": [f"{seat}:{card}" for seat, card in view.known if card != view.turned],
    }
    return game_keys(view.rules) | _moment_keys(view) | own


def filled_in(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value}
