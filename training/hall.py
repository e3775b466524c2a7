"""The tables of `self_play.cu`, on the GPU if there is one."""

import ctypes
from typing import NamedTuple

import torch
from torch import Tensor

from .compiling import FACTS, ROW, self_play
from .network import Network

IS_GPU = torch.cuda.is_available()
DEVICE, REAL = ("cuda", torch.half) if IS_GPU else ("cpu", torch.float)


def seeds(count: int) -> Tensor:
    return torch.randint(1 << 62, (count,), device=DEVICE)


def _memory(size: int) -> Tensor:
    return torch.zeros(size, dtype=torch.uint8, device=DEVICE)


class Hall:
    """`desks` tables, of which the first `mixed` seat strangers. The last `kept` decisions stay."""

    def __init__(self, rules: Tensor, desks: int, mixed: int = 0, kept: int = 1) -> None:
        self._library = library = self_play(IS_GPU)
        self._desks = _memory(desks * library.desk_bytes())
        self._ring = _memory(kept * library.decision_bytes())
        self._rules = rules.to(DEVICE, torch.int8)
        self._rows = torch.empty(desks, 4, ROW, dtype=REAL, device=DEVICE)
        self.decisions = torch.zeros(1, dtype=torch.long, device=DEVICE)
        arrays = [
            each.data_ptr() for each in (self._desks, self._rules, self._ring, self.decisions)
        ]
        self._struct = (ctypes.c_int64 * 8)(*arrays, desks, mixed, len(rules), kept)

    def call(self, name: str, *arguments: Tensor | int) -> None:
        stream = torch.cuda.current_stream().cuda_stream if IS_GPU else 0
        assert all(each.is_contiguous() for each in arguments if isinstance(each, Tensor))
        numbers = [each.data_ptr() if isinstance(each, Tensor) else each for each in arguments]
        getattr(self._library, name)(self._struct, *map(ctypes.c_int64, [*numbers, stream]))

    def shown(self) -> Tensor:
        """What the player on turn sees, at each table."""
        self.call("show_hall", self._rows)
        return self._rows

    def batch(self, size: int) -> tuple[Tensor, Tensor]:
        """Of decisions that were kept: what the player saw, and what came of each choice."""
        rows = torch.empty(size, 4, ROW, dtype=REAL, device=DEVICE)
        facts = torch.empty(size, FACTS, device=DEVICE)
        self.call("draw_batch", seeds(size), size, rows, facts)
        return rows, facts


class Match(NamedTuple):
    is_simple: bool  # the rule of thumb names trump, and nobody doubles
    is_alone: bool  # we have one seat among three of theirs, and compare with a table of theirs

    @torch.no_grad()
    def gain(self, ours: Network, theirs: Network, rules: Tensor, pairs: int) -> str:
        """Ours in a deal, with its 95% interval. Each deal is played twice."""
        hall, seat = Hall(rules[None], 2 * pairs), torch.arange(pairs, device=DEVICE) % 4
        if self.is_alone:
            strangers = [0b1111 ^ (1 << seat), torch.full_like(seat, 0b1111)]
            share = 1 - 2 * (seat % 2)
        else:
            strangers = [torch.full_like(seat, 0b1010), torch.full_like(seat, 0b0101)]
            share = 0.5
        scores = torch.full((2 * pairs,), torch.nan, device=DEVICE)
        hall.call("open_match", seeds(pairs).repeat(2), torch.cat(strangers), self.is_simple)
        for _ in range(4 * int(rules[0]) + 6):  # a turn for each card, and the calls
            rows = hall.shown()
            hall.call("step_match", ours(rows), theirs(rows), scores)
        gains = (scores[:pairs] - scores[pairs:]) * share
        return f"{gains.mean().item():+.2f}±{1.96 * gains.std().item() / pairs**0.5:.2f}"
