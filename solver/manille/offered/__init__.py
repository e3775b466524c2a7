"""What the library offers the server, beyond its public names. None of this is public.

The modules beside this one hold what is too slow to import for a plain solve.
"""

from ..checks import whole_number
from ..deals.from_options import position_from, rules_from, trump_and_turned, with_stated
from ..deals.known import Known
from ..deals.tricks import hands_of_play
from ..errors import bounds_of, quoted, rename_fields, timed_out
from ..game.cards import SEAT_NUMBERS
from ..game.rules import SWITCHES, choosing_seat
from ..limits import MAX_THREADS, Limits, available_cores, check_timeout
from ..notation.four_hands import read_deal
from ..notation.hands import read_cards, read_hand
from ..notation.lexicon import MAX_TEXT
from ..notation.options import SEAT_KEYS, Options, read_flag, read_number, read_switches
from ..notation.play import read_play
from ..notation.words import (
    COURT_LETTERS,
    SEAT_LETTERS,
    SPANISH_NUMBERS,
    SUIT_LETTERS,
    SYMBOLS,
    Vocabulary,
    read_language,
    read_seat,
    read_trump,
)
from ..questions.question import LocalSolver, Question, Solver, Work
from ..questions.solve import Solve, read_detail

__all__ = [
    "COURT_LETTERS",
    "MAX_TEXT",
    "MAX_THREADS",
    "SEAT_KEYS",
    "SEAT_LETTERS",
    "SEAT_NUMBERS",
    "SPANISH_NUMBERS",
    "SUIT_LETTERS",
    "SWITCHES",
    "SYMBOLS",
    "Known",
    "Limits",
    "LocalSolver",
    "Options",
    "Question",
    "Solve",
    "Solver",
    "Vocabulary",
    "Work",
    "available_cores",
    "bounds_of",
    "check_timeout",
    "choosing_seat",
    "hands_of_play",
    "position_from",
    "quoted",
    "read_cards",
    "read_deal",
    "read_detail",
    "read_flag",
    "read_hand",
    "read_language",
    "read_number",
    "read_play",
    "read_seat",
    "read_switches",
    "read_trump",
    "rename_fields",
    "rules_from",
    "timed_out",
    "trump_and_turned",
    "whole_number",
    "with_stated",
]
