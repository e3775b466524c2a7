"""Rules and states, in the forms that the search takes."""

from enum import IntEnum
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ..game.card_sets import ALL_SUITS_LED
from ..game.rules import Rules, counting_ranks
from ..game.state import State

EngineState = tuple[tuple[int, ...], tuple[int, ...], int, int]


class EngineRules(NamedTuple):
    card_points: tuple[int, ...]
    trick_points: int
    counting_ranks: int  # as the rules have it, whatever is scored: obligada depends on it
    must_win: bool
    beat_partner: bool
    must_undertrump: bool
    undertrump_ban: bool
    seven_rule: bool
    obligada: bool
    second_hand_counts: bool

    def for_tricks_alone(self) -> "EngineRules":
        counting_ranks = self.counting_ranks if self.obligada else 0
        return self._replace(card_points=(0,) * 5, trick_points=1, counting_ranks=counting_ranks)


class RowField(IntEnum):
    """Those of `StateRow` that NumPy reads or writes, and last their number."""

    TRUMP, LEADER, TRICKS_LEFT, IS_SAME_DEAL, COUNT = 4, 5, 11, 14, 15


class Breadth(NamedTuple):
    """How many cards a rough search tries, while more than `exact_tricks` are left."""

    leads: int
    replies: int
    exact_tricks: int


_RULES_OF_PLAY = attrgetter(*EngineRules._fields[3:])


@lru_cache(maxsize=64)
def engine_rules(rules: Rules) -> EngineRules:
    points = (rules.card_points, rules.trick_points, counting_ranks(rules))
    return EngineRules._make(points + _RULES_OF_PLAY(rules))


def engine_state(state: State) -> EngineState:
    leader, trick = state.leader, state.trick
    hands = (state.before(len(state.played) - len(trick)) if trick else state).hands
    barred_suits = ALL_SUITS_LED & ~state.led if state.rules.seven_rule else 0
    return hands[leader:] + hands[:leader], trick, barred_suits, leader
