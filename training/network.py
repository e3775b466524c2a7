"""The network of `manille/_network/layers.pxd`, in PyTorch."""

import torch
from torch import Tensor, nn

from .tables import AT


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.context = nn.Linear(3 * AT.width, AT.width)
        self.inner = nn.Linear(AT.width, AT.width)
        self.outer = nn.Linear(AT.width, AT.width)

    def forward(self, state: Tensor, picks: Tensor) -> Tensor:
        active = state.relu()
        context = self.context((picks @ active).flatten(1))
        return state + self.outer((self.inner(active) + context[:, None]).relu_())


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(AT.inputs, AT.width)
        self.blocks = nn.ModuleList(Block() for _ in range(AT.blocks))
        self.exit = nn.Linear(AT.width, AT.outputs)

    def forward(self, rows: Tensor) -> Tensor:
        trump, led = rows[:, :, AT.is_trump], rows[:, :, AT.is_led]
        picks = torch.stack([torch.full_like(trump, 0.25), trump, led], 1)
        state = self.entry(rows)
        for block in self.blocks:
            state = block(state, picks)
        return self.exit(state.relu())

    def _stored(self) -> list[Tensor]:
        """Views of the weights, in the order of their file."""
        layers = [layer for layer in self.modules() if isinstance(layer, nn.Linear)]
        return [part.detach() for each in layers for part in (_by_pairs(each.weight), each.bias)]

    def as_bytes(self) -> bytes:
        numbers = torch.cat([part.flatten() for part in self._stored()]) * 2**AT.weight_bits
        return numbers.round().clamp(-32767, 32767).numpy().astype("<i2").tobytes()


def _by_pairs(weights: Tensor) -> Tensor:
    """For each pair of inputs, the pair of weights of each output."""
    return weights.unflatten(1, (-1, 2)).transpose(0, 1)


def by_slot(rows: Tensor, start: int) -> Tensor:
    """One kind of input or output, for the 48 slots."""
    return rows[:, :, start : start + AT.slots].flatten(1)


def by_holder(rows: Tensor, start: int) -> Tensor:
    """The same for each of the other three seats."""
    return torch.stack([by_slot(rows, start + AT.slots * seat) for seat in range(3)], 1)


def calls(outputs: Tensor) -> Tensor:
    """The three outputs of each suit, of no-trump and of a pass."""
    others = outputs[:, :, AT.no_trump_call : AT.no_trump_call + 6].mean(1).view(-1, 2, 3)
    return torch.cat([outputs[:, :, AT.suit_call : AT.suit_call + 3], others], 1)
