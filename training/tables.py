"""The tables at which the network plays itself: their rules, their deals and their players."""

from random import Random

import numpy as np
import torch
from torch import Tensor

from manille import Call, Rules, list_variants
from manille.game.card_sets import CARDS
from manille.hints.naming import rule_of_thumb
from manille.hints.network_rules import NetworkRules

from .network import AT, self_play

Decisions = dict[str, Tensor]  # a row for each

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

# The network must not count on the others being like itself, or on a variant's own rules.
# These are shares of the deals, or of the players.
_HOUSE_PLAY = 0.22
_HOUSE_NAMING = 0.15
_SIMPLE_NAMING = 0.25  # the rule of thumb names trump, and nobody passes or doubles
_DOUBLERS_UNKNOWN = 0.25
_BEGINNERS = 0.06
_SWITCHES_OF_PLAY = (
    "must_win beat_partner must_undertrump undertrump_ban seven_rule obligada second_hand_counts"
)
# Each pack gets about a third of the decisions.
_SHARES = {"manillen": 4, "manille": 4, "manille-68": 2, "malilla": 6, "botifarra": 4}


def _with_house_play(rules: Rules, random: Random) -> Rules:
    changed = random.sample([*_SWITCHES_OF_PLAY.split(), "points"], random.choice((1, 1, 2, 3)))
    switches: dict[str, object] = {
        name: not getattr(rules, name) for name in changed if name != "points"
    }
    if switches.get("must_undertrump"):
        switches["undertrump_ban"] = False
    if "points" in changed:
        most = random.choice((0, 2, 5, 11, 11))
        points = sorted(random.choices(range(most + 1), k=5), reverse=True)
        of_trick = random.choice((0, 1, 1, 2)) if any(points) else 1
        switches |= {"card_points": points, "trick_points": of_trick}
    return Rules.of(rules, **switches)


def _draw_rules(random: Random) -> Rules:
    variants = list_variants()
    rules = random.choices(variants, [_SHARES.get(each.variant, 1.5) for each in variants])[0]
    if random.random() < _HOUSE_PLAY:
        rules = _with_house_play(rules, random)
    if random.random() < _HOUSE_NAMING:
        rules = Rules.of(
            rules,
            chooser=random.choice(("leader", "dealer", "turned")),
            may_pass=random.random() < 0.5,
            no_trump=random.random() < 0.5,
            double_multipliers=random.choice(((), (2, 4, 8))),
            all_tricks_double=random.random() < 0.3,
        )
    return rules


def dealt(rules: Rules, random: Random, is_simple: bool) -> self_play.Rehearsal:
    cards = random.sample([*CARDS[rules.pack]], len(CARDS[rules.pack]))
    hands = [sum(1 << card for card in cards[seat::4]) for seat in range(4)]
    settings = NetworkRules.of(rules)
    deal = self_play.Rehearsal(settings, hands, cards[3])
    if is_simple and settings.chooser >= 0:
        trump = rule_of_thumb(hands[settings.chooser], rules)
        deal.act(4 if trump is Call.NO_TRUMP else rules.pack.suits.index(trump))
    for _ in range(2 * (is_simple and settings.most_doubles > 0)):
        deal.act(0)
    return deal


def _whims(random: Random) -> list[list[float]]:
    """For naming, doubling and playing: by how many points each seat may misjudge a choice."""
    naming = [random.choice((0.6,) * 9 + (6,)) for _ in range(4)]
    return [naming, [0.8] * 4, [3 if random.random() < _BEGINNERS else 0.1 for _ in range(4)]]


def played(weights: bytes, deals: int, random: Random) -> Decisions:
    found = bytearray()
    for _ in range(deals):
        deal = dealt(_draw_rules(random), random, random.random() < _SIMPLE_NAMING)
        seed, hides_doublers = random.getrandbits(64), random.random() < _DOUBLERS_UNKNOWN
        found += deal.finish((weights, weights), _whims(random), seed, hides_doublers, _OTHER_CARDS)
    decisions = np.frombuffer(found, _DECISION)
    columns = {name: decisions[name] for name in ("rows", "holders", "phase", "ahead")}
    columns |= {name: np.nan_to_num(decisions["trials"][name]) for name in _TRIAL.names or ()}
    return {name: torch.from_numpy(column.copy()) for name, column in columns.items()}
