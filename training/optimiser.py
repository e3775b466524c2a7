"""A network that learns: by Muon for the hidden matrices, and by Adam for the rest."""

from collections import defaultdict
from copy import deepcopy
from typing import NamedTuple

import torch
from torch import Tensor

from .hall import DEVICE, IS_GPU
from .network import LARGEST_WEIGHT, Network

_DECAY = 0.05
_MEAN_SHARE = 0.005  # of each step, in the running mean of the weights


class _Group(NamedTuple):
    """Parameters of one shape, which take their step together."""

    parameters: list[Tensor]
    is_hidden: bool
    momentum: Tensor
    square: Tensor

    def change(self) -> Tensor:
        slopes = torch.stack([each.grad for each in self.parameters]).nan_to_num_(0, 0, 0)
        self.momentum.lerp_(slopes, 0.05)
        if not self.is_hidden:
            return self.momentum / (self.square.lerp_(slopes.square(), 0.01).sqrt() + 1e-6)
        as_large_as_adams = 0.2 * max(slopes.shape[1:]) ** 0.5
        direction = _orthogonal(slopes.lerp(self.momentum, 0.95))
        return as_large_as_adams * direction + _DECAY * torch.stack(self.parameters)


def _orthogonal(matrices: Tensor) -> Tensor:
    """Nearly so, after five Newton-Schulz steps."""
    found = matrices / (matrices.square().sum((1, 2), True).sqrt() + 1e-12)
    found = found.bfloat16() if IS_GPU else found
    for _ in range(5):
        gram = found @ found.mT
        terms = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        found = torch.baddbmm(found, terms, found, beta=3.4445)
    return found.float()


class Learner:
    """`mean` is the network that plays and is kept. `rate` may be set between replayed steps."""

    def __init__(self, network: Network) -> None:
        self.network = network.to(DEVICE)
        self.mean = deepcopy(network).requires_grad_(False)
        self.rate = torch.zeros((), device=DEVICE)
        alike = defaultdict(list)
        for name, each in network.named_parameters():
            alike[each.shape, each.ndim == 2 and not name.startswith("exit")].append(each)
        self._groups = [
            _Group(group, is_hidden, *torch.zeros(2, len(group), *shape, device=DEVICE))
            for (shape, is_hidden), group in alike.items()
        ]

    @torch.no_grad()
    def step(self) -> None:
        for group in self._groups:
            torch._foreach_sub_(group.parameters, [*(group.change() * self.rate).unbind()])
        parameters = [*self.network.parameters()]
        torch._foreach_clamp_min_(parameters, -LARGEST_WEIGHT)
        torch._foreach_clamp_max_(parameters, LARGEST_WEIGHT)
        torch._foreach_lerp_([*self.mean.parameters()], parameters, _MEAN_SHARE)
        self.network.zero_grad()
