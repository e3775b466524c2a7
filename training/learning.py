"""Rounds of self-play and of learning from it. A seed gives the same weights again."""

from collections import Counter
from concurrent.futures import Executor
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch

from .losses import losses
from .network import Network
from .tables import played

_WARM_UP_ROUNDS = 20
_STEEPEST_SLOPE = 2.0
_LARGEST_WEIGHT = 7.9  # that the package's 16-bit numbers can hold


class Plan(NamedTuple):
    seed: int = 1
    rounds: int = 17_000
    deals: int = 256  # in a round
    steps: int = 8  # of learning, in a round
    rate: float = 1e-3  # of learning, at its highest


class Learner:
    def __init__(self, plan: Plan) -> None:
        torch.manual_seed(plan.seed)
        self.plan, self.network, self.rounds = plan, Network(), 0
        hidden, others = [], []
        for name, each in self.network.named_parameters():
            (hidden if each.ndim == 2 and not name.startswith("exit") else others).append(each)
        self._optimisers = (
            torch.optim.Muon(hidden, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
            torch.optim.Adam(others, fused=True),
        )

    def save(self, checkpoint: Path) -> None:
        states = [each.state_dict() for each in (self.network, *self._optimisers)]
        torch.save((tuple(self.plan), self.rounds, states), unfinished := f"{checkpoint}.part")
        Path(unfinished).replace(checkpoint)

    def resume(self, checkpoint: Path) -> None:
        plan, self.rounds, states = torch.load(checkpoint)
        if plan != self.plan:
            raise SystemExit(f"{checkpoint} is of another run: {Plan(*plan)}")
        for each, state in zip((self.network, *self._optimisers), states, strict=True):
            each.load_state_dict(state)

    def one_round(self, pool: Executor) -> Counter[str]:
        """Gives each kind of loss."""
        plan, random = self.plan, Random(f"{self.plan.seed} {self.rounds}")
        columns = played(self.network.as_bytes(), plan.deals, random, pool)
        seen = {name: torch.from_numpy(column) for name, column in columns.items()}
        rate = plan.rate * min(
            (self.rounds + 1) / _WARM_UP_ROUNDS, 1.01 - self.rounds / plan.rounds
        )
        torch.manual_seed(random.getrandbits(63))
        means: Counter[str] = Counter()
        for rows in torch.randperm(len(seen["phase"])).tensor_split(plan.steps):
            batch = {name: column[rows] for name, column in seen.items()}
            parts = losses(self.network(batch["rows"]), batch)
            self._step(sum(parts.values()), rate)
            means.update({name: part.item() / plan.steps for name, part in parts.items()})
        self.rounds += 1
        return means

    def _step(self, loss: torch.Tensor, rate: float) -> None:
        self.network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), _STEEPEST_SLOPE)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        for parameter in self.network.parameters():
            parameter.detach().clamp_(-_LARGEST_WEIGHT, _LARGEST_WEIGHT)
