"""What a question is, and what can answer one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, dataclass_transform

from ..errors import InputError, TimedOutError
from ..limits import Flag, Limits

A = TypeVar("A")


class Work(NamedTuple):
    """How much a question may cost."""

    tricks: int = 0  # to search
    samples: int = 0  # a question with samples answers by its deadline, from those that it has
    is_long: bool = False  # whatever those two say
    is_bounded_by_nodes: bool = False  # as it has one search or none, and little work beside it


class Question(ABC, Generic[A]):
    """A checked request for an answer of type `A`.

    Batch, the service, the client and the command line all go by this. If it has an RPC, it is
    frozen, and its class and its fields are named as that RPC and the fields of its request.
    """

    @abstractmethod
    def answer(self, limits: Limits) -> A: ...

    @abstractmethod
    def work(self) -> Work: ...


@dataclass_transform(frozen_default=True)
def frozen_question(kind: type[A]) -> type[A]:
    """Questions are never compared or shown, and those methods would slow the start."""
    return dataclass(frozen=True, eq=False, repr=False)(kind)


class Solver(Protocol):
    """This process, or a service."""

    def ask(self, question: Question[A], limits: Limits) -> A: ...

    def ask_all(
        self, questions: Sequence[Question[Any]], timeout: float | None, cancel: Flag | None
    ) -> list[Any]:
        """Each answer, or its `InputError` or `TimedOutError`. The `timeout` is for each."""


class LocalSolver:
    def ask(self, question: Question[A], limits: Limits) -> A:
        return question.answer(limits)

    def ask_all(
        self, questions: Sequence[Question[Any]], timeout: float | None, cancel: Flag | None
    ) -> list[Any]:
        answers = []
        for question in questions:
            try:
                answers.append(question.answer(Limits(timeout, cancel)))
            except (InputError, TimedOutError) as error:
                answers.append(error)
        return answers


_solver: ContextVar[Solver] = ContextVar("solver", default=LocalSolver())  # noqa: B039  (no state)


def ask(
    question: Question[A], timeout: float | None, cancel: Flag | None, threads: int | None = 1
) -> A:
    """How each public function gets its answer: in this process, unless a `Client` is asking."""
    return current_solver().ask(question, Limits(timeout, cancel, threads))


def current_solver() -> Solver:
    return _solver.get()


@contextmanager
def answered_by(solver: Solver) -> Iterator[None]:
    token = _solver.set(solver)
    try:
        yield
    finally:
        _solver.reset(token)
