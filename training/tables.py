"""The tables at which the network plays itself: their deals and their players."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.compiling import beside_the_network
from manille import Rules
from manille._network.network_rules import NetworkRules, call_number
from manille.game.card_sets import CARDS
from manille.hints.naming import rule_of_thumb

from .rules import drawn_rules

self_play = beside_the_network(Path(__file__).with_name("self_play.pyx"))
AT = SimpleNamespace(**self_play.LAYOUT)

# These are the structures of `self_play.pyx`.
_TRIAL = np.dtype([("choice", "i4"), ("lead", "f4"), ("score", "f4"), ("took_trick", "f4")])
_DECISION = np.dtype(
    [
        ("rows", "f4", (4, AT.inputs)),
        ("holders", "i1", 4 * AT.slots),
        ("phase", "i4"),
        ("ahead", "f4"),
        ("trials", _TRIAL, AT.trials),
    ]
)
_OTHER_CARDS = 2  # that are tried beside each one played

# The network must not count on the others being like itself. These are shares of the deals.
_SIMPLE_NAMING = 0.25  # the rule of thumb names trump, and nobody passes or doubles
_DOUBLERS_UNKNOWN = 0.25
_BEGINNERS = 0.06  # of the players
_NO_ERRORS = [[0] * 4] * 3


def _dealt(rules: Rules, random: Random, is_simple: bool) -> Any:
    cards = random.sample([*CARDS[rules.pack]], len(CARDS[rules.pack]))
    hands = [sum(1 << card for card in cards[seat::4]) for seat in range(4)]
    settings = NetworkRules.of(rules)
    deal = self_play.Rehearsal(settings, hands, cards[3])
    if is_simple and settings.chooser >= 0:
        deal.act(call_number(rules, rule_of_thumb(hands[settings.chooser], rules)))
    for _ in range(2 * (is_simple and settings.most_doubles > 0)):
        deal.act(0)
    return deal


def _errors(random: Random) -> list[list[float]]:
    """For naming, doubling and playing: by how many points each seat may misjudge a choice."""
    naming = [random.choice((0.6,) * 9 + (6,)) for _ in range(4)]
    return [naming, [0.8] * 4, [3 if random.random() < _BEGINNERS else 0.1 for _ in range(4)]]


def _table(team: object, random: Random) -> Callable[[], bytearray]:
    deal = _dealt(drawn_rules(random), random, random.random() < _SIMPLE_NAMING)
    seed, hides_doublers = random.getrandbits(64), random.random() < _DOUBLERS_UNKNOWN
    return partial(deal.finish, team, team, _errors(random), seed, hides_doublers, _OTHER_CARDS)


def played(weights: bytes, deals: int, random: Random, pool: Executor) -> dict[str, NDArray[Any]]:
    """Columns, with a row for each decision."""
    team = self_play.Team(weights)
    tables = [_table(team, random) for _ in range(deals)]
    decisions = np.frombuffer(b"".join(pool.map(lambda finish: finish(), tables)), _DECISION)
    columns = {name: decisions[name].copy() for name in ("rows", "holders", "phase", "ahead")}
    return columns | {name: np.nan_to_num(decisions["trials"][name]) for name in _TRIAL.names or ()}


def gain(weights: bytes, rival: bytes, rules: Rules, deals: int) -> tuple[float, float]:
    """The points a deal that one network makes on another in card play, and their 95% margin."""
    teams, gains = [self_play.Team(weights), self_play.Team(rival)], []
    for number in range(deals):
        one, other = (_dealt(rules, Random(f"match {number}"), True) for _ in range(2))
        one.finish(*teams, _NO_ERRORS, 0, False, 0)
        other.finish(*teams[::-1], _NO_ERRORS, 0, False, 0)
        gains.append((one.points[0] - other.points[0]) / 2)
    return fmean(gains), 1.96 * stdev(gains) / deals**0.5
