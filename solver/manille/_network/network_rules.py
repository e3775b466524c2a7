"""The rules and the calls, as the network takes them."""

from functools import lru_cache
from typing import NamedTuple

from .._engine.inputs import EngineRules, engine_rules
from ..game.cards import Call
from ..game.rules import Chooser, Rules

_CHOOSERS = {Chooser.LEADER: 0, Chooser.DEALER: 3, Chooser.TURNED: -1}
_MOST_DOUBLES = 3  # in a deal that is played out


class NetworkRules(NamedTuple):
    rules: EngineRules
    size: int  # of a hand
    chooser: int  # seats after the first leader; -1 where trump is turned
    may_pass: bool
    no_trump: bool
    most_doubles: int
    all_tricks_double: bool

    @staticmethod
    @lru_cache(maxsize=64)
    def of(rules: Rules) -> "NetworkRules":
        is_named = rules.chooser is not Chooser.TURNED
        return NetworkRules(
            engine_rules(rules),
            len(rules.pack.ranks),
            _CHOOSERS[rules.chooser],
            rules.may_pass and is_named,
            rules.no_trump and is_named,
            min(len(rules.double_multipliers), _MOST_DOUBLES),
            rules.all_tricks_double,
        )


def call_number(rules: Rules, call: object) -> int:
    return (*rules.pack.suits, Call.NO_TRUMP, Call.PASS).index(call)
