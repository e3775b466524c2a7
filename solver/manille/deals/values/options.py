"""The options that say what a deal is. Keywords, flags, records, addresses and messages all have
these keys, and `Reader` reads them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import lru_cache
from typing import Any, TypedDict

from ...checks import instance
from ...game.bidding import Bidding
from ...game.cards import Card, Seat, Suit, Trump
from ...game.rules import Rules
from ...notation.diagrams import stated_in
from ...notation.options import (
    RawOptions,
    read_switches,
)
from .known import Known


class Options(TypedDict, total=False):
    """Each value may be given as text too."""

    variant: str | Rules
    set: str | Iterable[str] | Mapping[str, object]
    lang: str
    # The bidding. `after_tie` is a way to say one tie, and `dealer` to name the leader.
    ties: int
    after_tie: bool
    start: str | tuple[int, int] | None
    leader: Seat | str | None
    dealer: Seat | str | None
    passed: bool
    turned: Card | str | None
    trump: Trump | str | None
    doubles: int
    doubled_by: str | Iterable[Seat | str]
    play: str | Iterable[Card | str]
    # The past of an ending.
    taken: str | tuple[int, int] | None
    tricks: str | tuple[int, int] | None
    led: str | Iterable[Suit | str] | None
    # What only a view has.
    seat: Seat | str | None
    known: Known
    where: str | Iterable[str]
    declined: int | None


_ENDING_KEYS = frozenset({"taken", "tricks", "led"})
VIEW_KEYS = frozenset(Options.__annotations__) - _ENDING_KEYS
POSITION_KEYS = frozenset(Options.__annotations__) - {"seat", "known", "where", "declined"}
FACT_KEYS = frozenset({*(each.name for each in fields(Bidding) if each.init), "after_tie"})
DEAL_KEYS = _ENDING_KEYS | {"variant", "set", "lang", "ties", "after_tie"}

# Giving one of a pair overrules a default for the other.
_PAIRS = {"leader": "dealer", "trump": "turned", "doubles": "doubled_by", "ties": "after_tie"}
_RIVALS = _PAIRS | {other: one for one, other in _PAIRS.items()}


def keywords(given: RawOptions, allowed: frozenset[str]) -> dict[str, Any]:
    """A function's keywords as options. None is the same as leaving one out."""
    if not given.keys() <= allowed:
        raise TypeError(f"unexpected keyword argument {min(given.keys() - allowed)!r}")
    return {key: value for key, value in given.items() if value is not None}


def overlaid(defaults: RawOptions, own: RawOptions) -> dict[str, Any]:
    merged = {key: value for key, value in defaults.items() if _RIVALS.get(key) not in own}
    merged |= own
    if "set" in own and "set" in defaults:
        merged["set"] = read_switches(defaults["set"]) | read_switches(own["set"])
    return merged


def with_stated(options: RawOptions) -> RawOptions:
    """With what the deal's own text says, such as its dealer, wherever no option overrules it."""
    stated = stated_in(options.get("deal"))
    return overlaid(stated, options) if stated else options


def rules_from(options: RawOptions) -> Rules:
    variant = options.get("variant", "manille")
    if not isinstance(variant, Rules):
        instance(variant, str, "variant")
    if "set" not in options:
        return _remembered_rules(variant)
    return _remembered_rules(variant, **read_switches(options["set"]))


_remembered_rules = lru_cache(maxsize=64)(Rules.of)  # a run has few, and checking them is slow


def has_deal_text(options: RawOptions) -> bool:
    """Beside the whole play or the hands, a `deal` column may hold the deal's number."""
    deal = options.get("deal", 0)
    return not (isinstance(deal, (str, int)) and str(deal).isdigit())
