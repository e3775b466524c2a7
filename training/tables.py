"""Deals that the network plays against itself, and what can be learnt from each decision."""

from random import Random

import numpy as np
import torch
from manille.hints.self_play import FACTS, Games
from torch import Tensor

from manille import Call, Rules, list_variants
from manille._engine.builds import Searcher
from manille._engine.inputs import Breadth
from manille._engine.oracle import ordering_name, ordering_weights
from manille.hints.naming import rule_of_thumb
from manille.hints.network_rules import NetworkRules, margin_to_double

from .network import AT, Network, by_slot, calls, outlook

Decisions = dict[str, Tensor]  # a row for each

TEMPERATURE = 0.3  # in points
MEMORY = 0.7  # how much of a later surprise is laid to a card, for each own decision between
MOST_DOUBLES = 3
# The model must not count on the others being like itself.
HOUSE_NAMING = 0.15  # of the deals: trump is named and doubled otherwise than in their variant
SIMPLE_NAMING = 0.3  # of the deals: the rule of thumb names trump, and nobody passes or doubles
BEGINNERS = 0.06  # of the players
BEGINNER_TEMPERATURE = 3.0

_TEACHER = Breadth(2, 1, 3)
_TABLE_BYTES = 1 << 17
# Each pack gets about a third of the decisions.
_SHARES = {"manillen": 4, "manille": 4, "manille-68": 2, "malilla": 5, "botifarra": 3}


def _draw_rules(random: Random, variants: tuple[Rules, ...]) -> Rules:
    rules = random.choices(variants, [_SHARES.get(each.variant, 1.5) for each in variants])[0]
    if random.random() >= HOUSE_NAMING:
        return rules
    return Rules.of(
        rules,
        chooser=random.choice(("leader", "dealer", "turned")),
        may_pass=random.random() < 0.5,
        no_trump=random.random() < 0.5,
        double_multipliers=random.choice(((), (2, 4, 8))),
    )


def _draw(logits: Tensor) -> Tensor:
    return (logits - torch.empty_like(logits).exponential_().log()).argmax(1)


class Round:
    """So many deals, played to the end."""

    def __init__(self, network: Network, deals: int, random: Random, is_taught: bool) -> None:
        variants = list_variants()
        self.rules = [_draw_rules(random, variants) for _ in range(deals)]
        self.settings = [NetworkRules.of(rules) for rules in self.rules]
        self.games = Games(self.settings, random.getrandbits(64))
        self.is_simple = torch.rand(deals) < SIMPLE_NAMING
        self.is_beginner = torch.rand(deals, 4) < BEGINNERS
        self.no_trump = torch.tensor([rules.no_trump for rules in self.rules])
        self.may_pass = torch.tensor([setting.may_pass for setting in self.settings])
        self.teacher = Searcher(_TABLE_BYTES) if is_taught else None
        self.steps: list[Decisions] = []
        with torch.no_grad():
            while step := self._observe():
                self._decide(step, network(step["rows"]))
                self.steps.append(step)

    def _observe(self) -> Decisions:
        rows, facts, holders = self.games.observe()
        if not rows:
            return {}
        columns = torch.frombuffer(facts, dtype=torch.int32).view(-1, len(FACTS)).long().T
        return dict(zip(FACTS, columns, strict=True)) | {
            "rows": torch.frombuffer(rows, dtype=torch.float32).view(-1, 4, AT.inputs),
            "holders": torch.frombuffer(holders, dtype=torch.int8).view(-1, 4 * AT.slots),
        }

    def _decide(self, step: Decisions, outputs: Tensor) -> None:
        step["beginner"] = self.is_beginner[step["game"], step["seat"]]
        step["expected"] = step["taken"] + step["left"] / 2 + outlook(outputs)
        temperature = torch.where(step["beginner"], BEGINNER_TEMPERATURE, TEMPERATURE)[:, None]
        legal = by_slot(step["rows"], AT.legal) > 0
        logits = (by_slot(outputs, AT.merit) / temperature).masked_fill(~legal, -1e4)
        choice = _draw(logits)
        step["log_chance"] = logits.log_softmax(1).gather(1, choice[:, None])[:, 0]
        if (step["phase"] != AT.playing).any():
            choice = torch.where(step["phase"] == AT.naming, self._call(step, outputs), choice)
            choice = torch.where(step["phase"] == AT.doubling, self._double(step, outputs), choice)
        if self.teacher:
            step["taught"] = self._open_values(step, self.teacher)
        step["choice"] = choice
        self.games.act(choice.tolist())

    def _call(self, step: Decisions, outputs: Tensor) -> Tensor:
        game = step["game"]
        scores = AT.point_unit * calls(outputs)[:, :, 0]
        scores /= torch.where(torch.rand(len(game)) < 0.15, 10.0, 0.8)[:, None]
        scores[~self.no_trump[game], 4] = -1e4
        scores[~self.may_pass[game] | (step["passed"] > 0), 5] = -1e4
        choice = _draw(scores)
        held = (by_slot(step["rows"], AT.mine).long() << _CARD_IN_SLOT).sum(1).tolist()
        for row in (self.is_simple[game] & (step["phase"] == AT.naming)).nonzero()[:, 0].tolist():
            rules = self.rules[game[row]]
            trump = rule_of_thumb(held[row], rules)
            choice[row] = 4 if trump is Call.NO_TRUMP else rules.pack.suits.index(trump)
        return choice

    def _double(self, step: Decisions, outputs: Tensor) -> Tensor:
        margins = torch.tensor([*map(margin_to_double, range(MOST_DOUBLES)), torch.inf])
        needed = margins[step["doubles"]] + 1.5 * torch.randn(len(outputs))
        return ((outlook(outputs) > needed) & ~self.is_simple[step["game"]]).long()

    def _open_values(self, step: Decisions, searcher: Searcher) -> Tensor:
        """What each card is roughly worth with all hands open."""
        values = np.zeros((len(step["game"]), 4 * AT.slots), np.float32)
        for row in (step["phase"] == AT.playing).nonzero()[:, 0].tolist():
            game = int(step["game"][row])
            trump, state, hands, cards = self.games.open_cards(game)
            weights = ordering_weights(ordering_name(self.rules[game], trump))
            searcher.start(self.settings[game].rules, trump, weights, _TABLE_BYTES, None)
            values[row] = np.frombuffer(searcher.rough_values(state, hands, _TEACHER, True), "h")[
                cards
            ]
        return torch.from_numpy(values)

    def decisions(self) -> Decisions:
        """With how each turned out: a blend of the player's later expectations and the end."""
        results = torch.tensor(self.games.results())
        points, winners, no_trump = results[:, :2].float(), results[:, 2], results[:, 3]
        later = points[:, [0, 1, 0, 1]]
        for step in reversed(self.steps):
            game, seat = step["game"], step["seat"]
            step["outcome"] = later[game, seat]
            blend = MEMORY * step["outcome"] + (1 - MEMORY) * step["expected"]
            later[game, seat] = torch.where(step["phase"] == AT.playing, blend, step["outcome"])
        all_steps = {key: torch.cat([step[key] for step in self.steps]) for key in self.steps[0]}
        game, side = all_steps["game"], all_steps["seat"] & 1
        return all_steps | {
            "half": points[game].sum(1) / 2,
            "won": (points[game, side] > points[game, 1 - side]).float(),
            "took_trick": (winners[game] >> all_steps["trick"] & 1 == side).float(),
            "stakes": 1.0 + no_trump[game],
        }


_CARD_IN_SLOT = torch.tensor([16 * suit + rank for suit in range(4) for rank in range(AT.slots)])
