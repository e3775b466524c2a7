"""A game as one JSON document. `docs/library.md` describes it."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ...checks import instance, sequence
from ...errors import InputError, NotationError
from ...game.cards import Action
from ...messages import Message, worded
from ...notation.options import read_number
from ...notation.words import read_seat
from ..values.deal import Deal
from ..values.options import rules_from
from ..values.to_options import game_keys
from .sheet import Standing

_FORMAT, _VERSION = "manille-game", 1
_KEYS = {*"format format_version variant set leader start ties seed deals actions".split()}


def is_saved_game(document: object) -> bool:
    return isinstance(document, Mapping) and document.get("format") == _FORMAT


def setup_keys(
    opening: Standing, seed: int, deals: Iterable[Deal] | None, actions: Iterable[Action]
) -> dict[str, Any]:
    return {
        **game_keys(opening.rules),
        "leader": str(opening.leader),
        "start": opening.total._asdict(),
        "ties": opening.ties,
        "seed": str(seed),  # JavaScript would round a large number
        "deals": None if deals is None else [*map(str, deals)],
        "actions": [*map(str, actions)],
    }


def read_setup(keys: Mapping[str, Any]) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The keywords of `Game`, and the actions."""
    setup = {
        "rules": rules_from(keys),
        "seed": read_number(keys["seed"], "seed"),
        "leader": read_seat(keys["leader"], "en", "leader"),
        "start_score": keys["start"],
        "ties": keys["ties"],
        "deals": keys["deals"],
    }
    return setup, sequence(instance(keys["actions"], list, "actions"), str, "actions")


def write_saved(keys: Mapping[str, Any]) -> str:
    return json.dumps({"format": _FORMAT, "format_version": _VERSION, **keys})


def damaged(fault: Message) -> NotationError:
    return NotationError.of("saved_game_damaged", "game", fault=fault)


def read_saved(text: str | bytes) -> tuple[dict[str, Any], tuple[str, ...]]:
    try:
        document = json.loads(text)
    except (ValueError, TypeError, RecursionError):
        document = None
    if not is_saved_game(document):
        raise NotationError.of("not_a_saved_game", "game")
    version = document.get("format_version")
    if isinstance(version, int) and version > _VERSION:
        raise NotationError.of("saved_game_too_new", "game", given=version)
    odd_keys = _KEYS ^ (document.keys() - {"board"}) if version == _VERSION else {"format_version"}
    if odd_keys:
        raise damaged(worded("saved_game_key", given=min(odd_keys)))
    try:
        return read_setup(document)
    except InputError as error:
        raise damaged(error.message) from None
