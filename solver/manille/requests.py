"""From a record's options to the things that questions are asked about."""

from typing import Any

from .cards import SEAT_NAMES, SEATS, Seat
from .checks import instance
from .deal import Deal
from .errors import AmbiguousError, OptionError
from .notation.options import read_flag, read_leader, read_number, read_switches
from .notation.records import SEAT_KEYS, Options
from .position import Position
from .rules import Rules

_DEAL_KEYS = ("lang", "after_tie", "taken", "tricks", "led")
_PLAY_KEYS = ("trump", "turned", "leader", "dealer", "play", "doubles")
_READERS = {
    "after_tie": read_flag,
    "passed": read_flag,
    "doubles": read_number,
    "samples": read_number,
    "seed": read_number,
}


def arguments(options: Options, *keys: str) -> dict[str, Any]:
    """Those of the keys that are given, with flags and numbers read from text."""
    return {
        key: _READERS[key](options[key], key) if key in _READERS else options[key]
        for key in keys
        if key in options
    }


def rules_from(options: Options) -> Rules:
    switches = read_switches(options["set"]) if "set" in options else {}
    return Rules.of(options.get("variant", "manille"), **switches)


def _deal_text(options: Options) -> Any:
    hands = [
        f"{SEAT_NAMES[seat]}: {instance(options[key], str, key)}"
        for seat, key in zip(SEATS, SEAT_KEYS, strict=True)
        if key in options
    ]
    if hands and "deal" in options and not str(options["deal"]).isdigit():  # a deal's number
        raise AmbiguousError("give either deal or a hand for each seat, not both", "deal")
    if len(hands) == 1:
        raise OptionError("only one seat's hand is given", "deal")
    if not hands and "deal" not in options:
        raise OptionError("deal is missing", "deal")
    return "\n".join(hands) or options["deal"]


def deal_from(options: Options) -> Deal:
    return Deal.parse(
        _deal_text(options), variant=rules_from(options), **arguments(options, *_DEAL_KEYS)
    )


def leader_from(options: Options) -> Seat:
    return read_leader(options.get("leader"), options.get("dealer"), options.get("lang", "en"))


def position_from(options: Options) -> Position:
    return Position.parse(
        _deal_text(options),
        variant=rules_from(options),
        **arguments(options, *_DEAL_KEYS, *_PLAY_KEYS),
    )
