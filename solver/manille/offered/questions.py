"""Every question."""

from ..questions.any_hint import Hint, hint_from
from ..questions.card_hint import SuggestCard
from ..questions.deal_cards import DealCards
from ..questions.describe import DescribePosition
from ..questions.double_hint import SuggestDouble
from ..questions.evening import Decision, decisions_of, player_totals
from ..questions.hint import read_level
from ..questions.match import MatchDeal, ScoreMatch, in_row
from ..questions.reach import Reach
from ..questions.review import ReviewPlay
from ..questions.solve import Solve
from ..questions.trump_hint import SuggestTrump
from ..questions.trump_table import ChooseTrump
from ..questions.variants import ListVariants
from ..records.sheets import Match

__all__ = [
    "ChooseTrump",
    "DealCards",
    "Decision",
    "DescribePosition",
    "Hint",
    "ListVariants",
    "Match",
    "MatchDeal",
    "Reach",
    "ReviewPlay",
    "ScoreMatch",
    "Solve",
    "SuggestCard",
    "SuggestDouble",
    "SuggestTrump",
    "decisions_of",
    "hint_from",
    "in_row",
    "player_totals",
    "read_level",
]
