"""An exact double-dummy solver for Manille, Manillen, Manilla, Botifarra and Malilla.

The names in `__all__` are the whole public interface; the modules behind them are not.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from .deals.deal import Deal
from .deals.position import Position
from .deals.view import View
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
from .game.cards import Action, Call, Card, Doubling, Pack, Seat, Sides, Suit, Trump
from .game.rules import Chooser, Rules, list_variants
from .messages import Message
from .questions.solve import CardValue, Detail, Solution, solve
from .values import answer_to_former_modules

if TYPE_CHECKING:
    from .deals.dealing import random_deals
    from .deals.game import Game
    from .deals.sheet import ScoreSheet, SheetLine
    from .hints.advice import Level
    from .hints.beliefs import TrumpFilter
    from .hints.knowledge import HiddenHand
    from .hints.reasons import Motif, Reason
    from .questions.any_hint import suggest
    from .questions.card_hint import CardEstimate, CardHint, suggest_card
    from .questions.deal_cards import deal_cards
    from .questions.describe import Description, describe
    from .questions.double_hint import DoubleHint, suggest_double
    from .questions.evening import MatchReview, PlayerTotal
    from .questions.fairness import ReviewedCall, ReviewedDouble, Verdict
    from .questions.many import solve_deals
    from .questions.reach import Reachability, reach
    from .questions.review import Par, Review, ReviewedPlay, SeatLoss, review
    from .questions.trump_hint import TrumpEstimate, TrumpHint, suggest_trump
    from .questions.trump_table import TrumpChoice, TrumpResult, TrumpTable, choose_trump
    from .records.batch import run_batch
    from .records.files import read_records
    from .records.matches import review_match, score_match
    from .records.record import Record
    from .records.results import to_record

# Imported on first use, so that a process which only solves starts quickly.
_LATER = {
    "deals.dealing": "random_deals",
    "deals.game": "Game",
    "deals.sheet": "ScoreSheet SheetLine",
    "hints.advice": "Level",
    "hints.beliefs": "TrumpFilter",
    "hints.knowledge": "HiddenHand",
    "hints.reasons": "Motif Reason",
    "questions.any_hint": "suggest",
    "questions.card_hint": "CardEstimate CardHint suggest_card",
    "questions.double_hint": "DoubleHint suggest_double",
    "questions.deal_cards": "deal_cards",
    "questions.describe": "Description describe",
    "questions.evening": "MatchReview PlayerTotal",
    "questions.fairness": "ReviewedCall ReviewedDouble Verdict",
    "questions.many": "solve_deals",
    "questions.reach": "Reachability reach",
    "questions.review": "Par Review ReviewedPlay SeatLoss review",
    "questions.trump_hint": "TrumpEstimate TrumpHint suggest_trump",
    "questions.trump_table": "TrumpChoice TrumpResult TrumpTable choose_trump",
    "records.batch": "run_batch",
    "records.files": "read_records",
    "records.record": "Record",
    "records.results": "to_record",
    "records.matches": "review_match score_match",
}

__all__ = [
    "Action",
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
    "Description",
    "Detail",
    "DoubleHint",
    "Doubling",
    "Game",
    "HiddenHand",
    "IllegalPlayError",
    "InputError",
    "Level",
    "MatchReview",
    "Message",
    "Motif",
    "NotationError",
    "OptionError",
    "Pack",
    "Par",
    "PlayerTotal",
    "Position",
    "Reachability",
    "Reason",
    "Record",
    "Review",
    "ReviewedCall",
    "ReviewedDouble",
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
    "Verdict",
    "View",
    "choose_trump",
    "deal_cards",
    "describe",
    "list_variants",
    "random_deals",
    "reach",
    "read_records",
    "review",
    "review_match",
    "run_batch",
    "score_match",
    "solve",
    "solve_deals",
    "suggest",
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


answer_to_former_modules(sys.modules[__name__])
