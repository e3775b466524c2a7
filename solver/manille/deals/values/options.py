"""The options that say what a deal is. Keywords, flags, records, addresses and messages all have
these keys, and `Reader` reads them.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypedDict

from ...game.cards import Card, Seat, Suit, Trump
from ...game.rules import Rules
from ...notation.diagrams import stated_in
from ...notation.options import (
    SEAT_KEYS,
    RawOptions,
    read_doubles,
    read_flag,
    read_number,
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
    declined: int | None


_ENDING_KEYS = frozenset({"taken", "tricks", "led"})
VIEW_KEYS = frozenset(Options.__annotations__) - _ENDING_KEYS
POSITION_KEYS = frozenset(Options.__annotations__) - {"seat", "known", "declined"}
DEAL_KEYS = _ENDING_KEYS | {"variant", "set", "lang", "ties", "after_tie"}

_READERS: dict[str, Callable[[object, str], object]] = {
    "doubles": read_doubles,
    **dict.fromkeys(("after_tie", "passed", "fair", "all_tricks"), read_flag),
    **dict.fromkeys(("ties", "declined", "samples", "seed", "points"), read_number),
}
# Giving one of a pair overrules a default for the other.
_PAIRS = {"leader": "dealer", "trump": "turned", "doubles": "doubled_by", "ties": "after_tie"}
_RIVALS = _PAIRS | {other: one for one, other in _PAIRS.items()}


def keywords(given: RawOptions, allowed: frozenset[str]) -> dict[str, Any]:
    """A function's keywords as options. None is the same as leaving one out."""
    if not given.keys() <= allowed:
        raise TypeError(f"unexpected keyword argument {min(given.keys() - allowed)!r}")
    return {key: value for key, value in given.items() if value is not None}


def arguments(options: RawOptions, *keys: str) -> dict[str, Any]:
    """Those of the keys that the options have, with flags and numbers read from text."""
    return {
        key: _READERS[key](value, key) if key in _READERS else value
        for key, value in options.items()
        if key in keys
    }


def overlaid(defaults: RawOptions, own: RawOptions) -> dict[str, Any]:
    merged = {key: value for key, value in defaults.items() if _RIVALS.get(key) not in own}
    merged.update(own)
    if "set" in own and "set" in defaults:
        merged["set"] = read_switches(defaults["set"]) | read_switches(own["set"])
    return merged


def with_stated(options: RawOptions) -> RawOptions:
    """With what the deal's own text says, such as its dealer, wherever no option overrules it."""
    stated = stated_in(options.get("deal"))
    return overlaid(stated, options) if stated else options


def rules_from(options: RawOptions) -> Rules:
    switches = read_switches(options["set"]) if "set" in options else {}
    return Rules.of(options.get("variant", "manille"), **switches)


def has_deal_text(options: RawOptions) -> bool:
    """Beside the whole play or the hands, a `deal` column may hold the deal's number."""
    deal = options.get("deal", 0)
    return not (isinstance(deal, str | int) and str(deal).isdigit())


def has_deal(options: RawOptions) -> bool:
    return has_deal_text(options) or not options.keys().isdisjoint(SEAT_KEYS)
