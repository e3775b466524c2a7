"""A wide teacher learns from the play of a small pupil, which in turn copies the teacher."""

from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor

from .hall import DEVICE, IS_GPU, Hall, Match, seeds
from .losses import from_teacher, from_trials
from .network import Network
from .optimiser import Learner

F = TypeVar("F", bound=Callable[..., object])

PUPIL, TEACHER = (96, 3), (192, 4)  # the width and the blocks
_LOSS_SCALE = 1024  # keeps small slopes within 16-bit floats; the optimiser does not see scale
_FIRST_PLAYS = 300  # so that there are decisions to learn from
_WARM_UP_ROUNDS = 300
_MATCHES = {"cards": Match(True, False), "whole": Match(False, False), "alone": Match(True, True)}


class Plan(NamedTuple):
    seconds: float = 1400.0
    rate: float = 8e-4  # of learning, at the start; it falls to 0
    head_start: float = 0.05  # of a new teacher, as a share of the time
    desks: int = 1 << 17 if IS_GPU else 1 << 10
    batch: int = 1 << 14 if IS_GPU else 1 << 8
    plays: int = 2  # turns at every table, for each step of learning
    checkpoints: int = 14


class Start(NamedTuple):
    rules: Tensor
    measured: tuple[str, ...]  # the names of the first rules
    pupil: bytes  # it also stays as it is, and fills some seats as a stranger
    teacher: bytes | None


class Checkpoint(NamedTuple):
    pupil: bytes
    teacher: bytes


def _compiled(function: F) -> F:
    return torch.compile(function, dynamic=False) if IS_GPU else function


def _replayed(function: Callable[[], None]) -> Callable[[], None]:
    """As one CUDA graph, since a round is hundreds of small kernels."""
    if not IS_GPU:
        return function
    with torch.cuda.stream(stream := torch.cuda.Stream()):
        torch.cuda.synchronize()
        function()
        function()
        torch.cuda.synchronize()
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph(), stream=stream):
        function()
    return graph.replay


class School:
    def __init__(self, start: Start, plan: Plan) -> None:
        self._start, self._plan, self._mixed = start, plan, plan.desks // 4
        self._stranger = Network(*PUPIL).loaded(start.pupil).to(DEVICE).requires_grad_(False)
        teacher = Network(*TEACHER)
        self.teacher = Learner(teacher.loaded(start.teacher) if start.teacher else teacher)
        self.pupil = Learner(Network(*PUPIL).loaded(start.pupil))
        self.hall = Hall(start.rules, plan.desks, self._mixed, 32 * plan.desks)
        self.hall.call("open_hall", seeds(plan.desks))
        self._mean_losses = torch.zeros(2, 6, device=DEVICE)
        self._look, self._losses = _compiled(self._outputs), _compiled(self._both_losses)

    def _outputs(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        return self.pupil.mean(rows), self._stranger(rows[: self._mixed])

    def _both_losses(self, rows: Tensor, facts: Tensor) -> Tensor:
        taught, copied = self.teacher.network(rows).float(), self.pupil.network(rows).float()
        of_pupil = from_teacher(copied, taught.detach(), rows, facts)
        return torch.stack([from_trials(taught, rows, facts), of_pupil])

    @torch.no_grad()
    def play(self, turns: int) -> None:
        for _ in range(turns):
            self.hall.call("step_hall", *self._look(self.hall.shown()))

    def one_round(self) -> None:
        self.play(self._plan.plays)
        losses = self._losses(*self.hall.batch(self._plan.batch))
        (losses.sum() * _LOSS_SCALE).backward()
        self.teacher.step()
        self.pupil.step()
        self._mean_losses.lerp_(losses.detach().nan_to_num(), 0.01)

    def checkpoint(self, *matches: str) -> Checkpoint:
        """It prints the losses, and what each network gains against the stranger."""
        print(self._mean_losses.cpu().numpy().round(4))
        measured = [*zip(self._start.measured, self._start.rules, strict=False)]
        for name, learner in (("teacher", self.teacher), ("pupil", self.pupil)):
            for match in matches:
                gain = partial(_MATCHES[match].gain, learner.mean, self._stranger)
                gains = [
                    f"{variant} {gain(rules, self._mixed // 2)}" for variant, rules in measured
                ]
                print(name, match, *gains, flush=True)
        return Checkpoint(self.pupil.mean.as_bytes(), self.teacher.mean.as_bytes())


def train(start: Start, plan: Plan) -> Iterator[Checkpoint]:
    end, school = monotonic() + plan.seconds, School(start, plan)
    school.play(_FIRST_PLAYS)
    one_round, rounds, begun = _replayed(school.one_round), 0, monotonic()
    for number in range(1, plan.checkpoints + 1):
        while (done := (monotonic() - begun) / (end - begun)) < number / plan.checkpoints:
            rate = plan.rate * min((rounds + 1) / _WARM_UP_ROUNDS, 1) * (1 - done)
            is_teacher_ready = start.teacher is not None or done >= plan.head_start
            school.teacher.rate.fill_(rate)
            school.pupil.rate.fill_(rate if is_teacher_ready else 0)
            for _ in range(20):
                one_round()
            rounds += 20
            school.hall.decisions.item()  # waits for the GPU
        decisions = school.hall.decisions.item()
        print(f"{monotonic() - begun:.0f} s, {rounds} rounds, {decisions:,} decisions")
        yield school.checkpoint(*(_MATCHES if number == plan.checkpoints else ["cards"]))
