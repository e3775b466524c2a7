"""From a record's options to a hint."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..errors import OptionError, quoted
from ..notation.records import SEAT_KEYS, Options
from ..requests import arguments, deal_from, rules_from
from .card import CardHint, seat_on_turn
from .double import DoubleHint
from .trump import TrumpHint, naming_seat
from .view import View

Hint = CardHint | TrumpHint | DoubleHint

QUESTIONS = ("card", "trump", "double")
_VIEW_KEYS = "lang trump turned leader dealer play known seat passed doubles after_tie".split()


def question_from(options: Options) -> str:
    """What is asked: unless the options say, the card if there is a trump, else the trump."""
    usual = "card" if options.keys() & {"trump", "turned"} else "trump"
    question = str(options.get("ask", usual)).strip().lower()
    if question not in QUESTIONS:
        raise OptionError(f"ask must be card, trump or double, not {quoted(question)}", "ask")
    return question


def view_from(options: Options) -> View:
    """With a whole deal in place of a hand, only the asking player's hand is looked at."""
    view = View.parse(
        options.get("hand", ()), variant=rules_from(options), **arguments(options, *_VIEW_KEYS)
    )
    if "hand" in options:
        return view
    if not options.keys() & {"deal", *SEAT_KEYS}:
        raise OptionError("hand is missing", "hand")
    seat = view.seat or (naming_seat(view) if view.trump is None else seat_on_turn(view))
    return replace(view, hand=deal_from(options).hand(seat))


def hint_from(solver: Any, view: View, options: Options, **limits: Any) -> Hint:
    """Ask `solver`: the library itself, or a client with the same calls."""
    suggest: Callable[..., Hint] = getattr(solver, f"suggest_{question_from(options)}")
    return suggest(view, **arguments(options, "samples", "seed"), **limits)
