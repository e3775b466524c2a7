"""The network of the package's `network.pxd`, in PyTorch and at any size."""

from typing import Self

import torch
from torch import Tensor, nn
from torch.nn.functional import linear, pad

INPUTS, OUTPUTS = 226, 72
IS_TRUMP, IS_LED = 168, 169
WEIGHT_BITS = 12
# What the package's 16-bit numbers can hold.
LARGEST_WEIGHT = 7.9
LARGEST_VALUE = 127.9


def _rectified(values: Tensor) -> Tensor:
    return values.clamp(0, LARGEST_VALUE)


class Layer(nn.Linear):
    """Its input may be padded, and have fewer bits than its weights."""

    def forward(self, values: Tensor) -> Tensor:
        weight = pad(self.weight, (0, values.shape[-1] - self.in_features))
        return linear(values, weight.to(values.dtype), self.bias.to(values.dtype))


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.context = Layer(3 * width, width)
        self.inner = Layer(width, width)
        self.outer = Layer(width, width)

    def forward(self, state: Tensor, is_trump: Tensor, is_led: Tensor) -> Tensor:
        active = _rectified(state)
        suits, led = active.unbind(1), (active * is_led).unbind(1)
        context = torch.cat([sum(suits) / 4, suits[0] * is_trump, sum(led)], 1)
        return state + self.outer(_rectified(self.inner(active) + self.context(context)[:, None]))


class Network(nn.Module):
    def __init__(self, width: int, blocks: int) -> None:
        super().__init__()
        self.entry = Layer(INPUTS, width)
        self.blocks = nn.ModuleList(Block(width) for _ in range(blocks))
        self.exit = Layer(width, OUTPUTS)

    def forward(self, rows: Tensor) -> Tensor:
        state = self.entry(rows)
        for block in self.blocks:
            state = block(state, rows[:, 0, IS_TRUMP, None], rows[:, :, IS_LED, None])
        return self.exit(_rectified(state))

    def _stored(self) -> list[Tensor]:
        """Views of the weights, in the order of their file."""
        layers = [layer for layer in self.modules() if isinstance(layer, Layer)]
        return [part.detach() for each in layers for part in (_by_pairs(each.weight), each.bias)]

    def as_bytes(self) -> bytes:
        numbers = torch.cat([part.flatten() for part in self._stored()]).cpu() * 2**WEIGHT_BITS
        return numbers.round().clamp(-32767, 32767).numpy().astype("<i2").tobytes()

    def loaded(self, weights: bytes) -> Self:
        numbers = torch.frombuffer(bytearray(weights), dtype=torch.int16) / 2**WEIGHT_BITS
        parts = self._stored()
        for part, its in zip(parts, numbers.split([*map(torch.numel, parts)]), strict=True):
            part.copy_(its.view(part.shape))
        return self


def _by_pairs(weights: Tensor) -> Tensor:
    """For each pair of inputs, the pair of weights of each output."""
    return weights.unflatten(1, (-1, 2)).transpose(0, 1)
