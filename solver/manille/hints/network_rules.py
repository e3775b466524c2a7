"""The rules, as the model of a player takes them."""

from functools import lru_cache
from typing import NamedTuple

from .._engine.inputs import EngineRules, engine_rules
from ..game.rules import VARIANTS, Chooser, Rules

_CHOOSERS = {Chooser.LEADER: 0, Chooser.DEALER: 3, Chooser.TURNED: -1}
_TRAINED = {(rules.pack, engine_rules(rules)) for rules in VARIANTS.values()}


class NetworkRules(NamedTuple):
    rules: EngineRules
    size: int  # of a hand
    chooser: int  # seats after the first leader; -1 where trump is turned
    may_pass: bool
    most_doubles: int

    @staticmethod
    @lru_cache(maxsize=64)
    def of(rules: Rules) -> "NetworkRules":
        may_pass = rules.may_pass and rules.chooser is not Chooser.TURNED
        size, doubles = len(rules.pack.ranks), len(rules.double_multipliers)
        return NetworkRules(engine_rules(rules), size, _CHOOSERS[rules.chooser], may_pass, doubles)


@lru_cache(maxsize=64)
def is_trained_for(rules: Rules) -> bool:
    """Whether the play and the points are those of a variant. Naming and scoring may differ."""
    return (rules.pack, engine_rules(rules)) in _TRAINED


def margin_to_double(doubles: int) -> float:
    """The points above half that a side must expect before it doubles once more.

    Each double makes the other side surer, by more than the few deals that go so far can teach.
    """
    return float(2**doubles)
