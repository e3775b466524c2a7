"""An exact double-dummy solver for Manille, Manillen, Manilla, Botifarra and Malilla.

The names in `__all__` are the whole public interface; the modules behind them are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .cards import Call, Card, Pack, Seat, Sides, Suit, Trump
from .deal import Deal
from .errors import (
    AmbiguousError,
    CancelledError,
    DealError,
    IllegalPlayError,
    InputError,
    NotationError,
    OptionError,
    RulesError,
    TimedOutError,
)
from .position import Position
from .questions.solve import CardValue, Detail, Solution, solve
from .rules import Chooser, Rules, list_variants

if TYPE_CHECKING:
    from .dealing import random_deals
    from .hints.card import CardEstimate, CardHint, suggest_card
    from .hints.double import DoubleHint, TrumpFilter, suggest_double
    from .hints.knowledge import HiddenHand
    from .hints.trump import TrumpEstimate, TrumpHint, suggest_trump
    from .hints.view import View
    from .notation.files import read_records
    from .notation.records import Record, to_record
    from .questions.batch import run_batch
    from .questions.match import ScoreSheet, SheetLine, score_match
    from .questions.review import Par, Review, ReviewedPlay, SeatLoss, review
    from .questions.trump import TrumpChoice, TrumpResult, TrumpTable, choose_trump

# Imported on first use, so that a process which only solves starts quickly.
_LATER = {
    "dealing": "random_deals",
    "hints.card": "CardEstimate CardHint suggest_card",
    "hints.double": "DoubleHint TrumpFilter suggest_double",
    "hints.knowledge": "HiddenHand",
    "hints.trump": "TrumpEstimate TrumpHint suggest_trump",
    "hints.view": "View",
    "notation.files": "read_records",
    "notation.records": "Record to_record",
    "questions.batch": "run_batch",
    "questions.match": "ScoreSheet SheetLine score_match",
    "questions.review": "Par Review ReviewedPlay SeatLoss review",
    "questions.trump": "TrumpChoice TrumpResult TrumpTable choose_trump",
}

__all__ = [
    "AmbiguousError",
    "Call",
    "CancelledError",
    "Card",
    "CardEstimate",
    "CardHint",
    "CardValue",
    "Chooser",
    "Deal",
    "DealError",
    "Detail",
    "DoubleHint",
    "HiddenHand",
    "IllegalPlayError",
    "InputError",
    "NotationError",
    "OptionError",
    "Pack",
    "Par",
    "Position",
    "Record",
    "Review",
    "ReviewedPlay",
    "Rules",
    "RulesError",
    "ScoreSheet",
    "Seat",
    "SeatLoss",
    "SheetLine",
    "Sides",
    "Solution",
    "Suit",
    "TimedOutError",
    "Trump",
    "TrumpChoice",
    "TrumpEstimate",
    "TrumpFilter",
    "TrumpHint",
    "TrumpResult",
    "TrumpTable",
    "View",
    "choose_trump",
    "list_variants",
    "random_deals",
    "read_records",
    "review",
    "run_batch",
    "score_match",
    "solve",
    "suggest_card",
    "suggest_double",
    "suggest_trump",
    "to_record",
]

if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f".{module}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
