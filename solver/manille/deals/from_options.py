"""Rules, deals and positions from the options of a command, an address or a record."""

from collections.abc import Callable
from typing import Any

from ..errors import AmbiguousError, OptionError
from ..game.cards import SEAT_NAMES, SEATS, Card, Seat, Trump
from ..game.rules import Rules
from ..notation.diagrams import stated_in
from ..notation.options import (
    SEAT_KEYS,
    Options,
    read_doubles,
    read_flag,
    read_leader,
    read_number,
    read_switches,
    read_trump_or_turned,
)
from ..notation.words import Vocabulary
from .deal import Deal
from .position import Position

# The keys of a record that each `parse` takes as keywords, beside the rules.
DEAL_KEYS = ("lang", "after_tie", "ties", "taken", "tricks", "led")
_OPEN_KEYS = ("trump", "turned", "leader", "dealer", "play", "doubles", "doubled_by")
POSITION_KEYS = (*DEAL_KEYS, *_OPEN_KEYS)
VIEW_KEYS = ("lang", "after_tie", "ties", *_OPEN_KEYS, "known", "seat", "passed", "start")

_READERS: dict[str, Callable[[object, str], object]] = {
    "doubles": read_doubles,
    **dict.fromkeys(("after_tie", "passed", "fair", "all_tricks"), read_flag),
    **dict.fromkeys(("ties", "samples", "seed", "points"), read_number),
}
# Giving one of a pair overrules a default for the other.
_PAIRS = {"leader": "dealer", "trump": "turned", "doubles": "doubled_by"}
_RIVALS = _PAIRS | {other: one for one, other in _PAIRS.items()}


def arguments(options: Options, *keys: str) -> dict[str, Any]:
    """Those of the keys that the options have, with flags and numbers read from text."""
    return {
        key: _READERS[key](value, key) if key in _READERS else value
        for key, value in options.items()
        if key in keys
    }


def overlaid(defaults: Options, own: Options) -> dict[str, Any]:
    merged = {key: value for key, value in defaults.items() if _RIVALS.get(key) not in own}
    merged.update(own)
    if "set" in own and "set" in defaults:
        merged["set"] = read_switches(defaults["set"]) | read_switches(own["set"])
    return merged


def with_stated(options: Options) -> Options:
    """With what the deal's own text says, such as its dealer, wherever no option overrules it."""
    stated = stated_in(options.get("deal"))
    return overlaid(stated, options) if stated else options


def rules_from(options: Options) -> Rules:
    switches = read_switches(options["set"]) if "set" in options else {}
    return Rules.of(options.get("variant", "manille"), **switches)


def has_deal(options: Options) -> bool:
    """Beside the whole play, a `deal` column may hold the deal's number."""
    has_text = "deal" in options and not str(options["deal"]).isdigit()
    return has_text or not options.keys().isdisjoint(SEAT_KEYS)


def _deal_text(options: Options) -> Any:
    hands = {
        seat: options[key] for seat, key in zip(SEATS, SEAT_KEYS, strict=True) if key in options
    }
    if hands and "deal" in options and not str(options["deal"]).isdigit():  # a deal's number
        raise AmbiguousError.of("deal_and_hands", "deal")
    if len(hands) == 1:
        raise OptionError.of("only_one_hand", "deal")
    if not hands and "deal" not in options:
        raise OptionError.of("deal_missing", "deal")
    if not all(isinstance(hand, str) for hand in hands.values()):
        return hands
    return (
        "\n".join(f"{SEAT_NAMES[seat]}: {hand}" for seat, hand in hands.items()) or options["deal"]
    )


def deal_from(options: Options) -> Deal:
    options = with_stated(options)
    if "play" in options and not has_deal(options):
        return position_from(options).deal
    return Deal.parse(
        _deal_text(options), variant=rules_from(options), **arguments(options, *DEAL_KEYS)
    )


def trump_and_turned(options: Options, rules: Rules) -> tuple[Trump | None, Card | None]:
    written = options.get("deal", options.get("play", ""))
    vocabulary = Vocabulary.of(rules.pack, options.get("lang", "en"), written)
    return read_trump_or_turned(options.get("trump"), options.get("turned"), rules, vocabulary)


def leader_from(options: Options) -> Seat:
    options = with_stated(options)
    return read_leader(options.get("leader"), options.get("dealer"), options.get("lang", "en"))


def position_from(options: Options) -> Position:
    options = with_stated(options)
    is_from_play = "play" in options and not has_deal(options)
    text = "" if is_from_play else _deal_text(options)
    return Position.parse(text, variant=rules_from(options), **arguments(options, *POSITION_KEYS))
