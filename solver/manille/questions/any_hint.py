"""Whichever of the three hints a view calls for, or a record's options ask for."""

from dataclasses import replace
from threading import Event
from typing import Any

from ..checks import instance
from ..deals.view import View, bidding_of
from ..errors import OptionError
from ..hints.advice import Level
from ..notation.options import Options
from .card_hint import CardHint, SuggestCard
from .double_hint import DoubleHint, SuggestDouble
from .hint import HintQuestion, read_level
from .question import ask
from .trump_hint import SuggestTrump, TrumpHint

Hint = CardHint | TrumpHint | DoubleHint

_KINDS: dict[str, type[HintQuestion[Any]]] = {
    "card": SuggestCard,
    "trump": SuggestTrump,
    "double": SuggestDouble,
}


def hint_kind(options: Options) -> type[HintQuestion[Hint]]:
    """Unless the options say: the card if there is a trump, else the trump."""
    usual = "card" if options.keys() & {"trump", "turned"} else "trump"
    asked = str(options.get("ask", usual)).strip().lower()
    if asked not in _KINDS:
        raise OptionError.of(
            "not_a_choice", "ask", name="ask", choices=", ".join(_KINDS), given=asked
        )
    return _KINDS[asked]


def hint_from(options: Options) -> HintQuestion[Hint]:
    return hint_kind(options).from_options(options)


def hint_for(view: View, samples: int, seed: int, level: Level) -> HintQuestion[Hint]:
    kind: type[HintQuestion[Any]] = SuggestCard
    if instance(view, View, "view").trump is None:
        kind = SuggestTrump
    elif not view.played and (asked := bidding_of(view).to_act):
        if view.declined is None:  # the view does not say how far the doubling has come
            kind = SuggestCard if view.seat in (None, view.leader) else SuggestDouble
        elif view.seat in (None, asked):
            kind, view = SuggestDouble, replace(view, seat=asked)
        else:
            raise OptionError.of("not_to_double", "seat", seat=asked, other_seat=view.seat)
    return kind(view, samples, seed, level)


def suggest(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Hint:
    """Whichever hint the view calls for: a `TrumpHint`, a `DoubleHint` or a `CardHint`.

    Each has an `action` that `Game.act` takes. The arguments are those of `suggest_card`. A view
    that has no `declined` is asked for the lead, unless its `seat` is another than the leader's.

    >>> game = Game.start(seed=1)
    >>> game = game.act(suggest(game.view()).action)
    >>> game.history
    ((<Seat.NORTH: 'N'>, <Call.PASS: 'PASS'>),)
    """
    return ask(hint_for(view, samples, seed, read_level(level)), timeout, cancel, threads)
