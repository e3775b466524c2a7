"""Whether N/S can take so many points: one search, where a value takes several."""

from dataclasses import dataclass, field
from threading import Event
from typing import Self

from .._engine.oracle import Oracle
from ..checks import instance, whole_number
from ..deals.values.position import Position
from ..deals.values.reader import Reader
from ..limits import Limits
from ..values import Value
from .question import Question, Work, ask, frozen_question
from .solve import tricks_left


@dataclass(frozen=True)
class Reachability(Value):
    """The answer of `reach`. In a condition it is true if `reached` is."""

    reached: bool
    nodes: int = field(default=0, compare=False)

    def __bool__(self) -> bool:
        return self.reached


@frozen_question
class Reach(Question[Reachability]):
    position: Position
    points: int | None = None

    def __post_init__(self) -> None:
        instance(self.position, Position, "position")
        if self.points is not None:
            whole_number(self.points, "points", 0, 10**6)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(Position.read(reader), **reader.typed("points"))

    @property
    def goal(self) -> int:
        return self.position.deal.in_play // 2 + 1 if self.points is None else self.points

    def work(self) -> Work:
        return Work(tricks_left(self.position), is_bounded_by_nodes=True)

    def answer(self, limits: Limits) -> Reachability:
        limits.check()
        with Oracle(self.position.state, limits) as oracle:
            reached = oracle.reaches(self.position.state, 0, self.goal)
            return Reachability(reached, oracle.nodes)


def reach(
    position: Position,
    points: int | None = None,
    *,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Reachability:
    """Whether N/S end with at least so many points under best play; by default, over half.

    It is several times quicker than `solve`, whose `timeout` and `cancel` it has.
    """
    return ask(Reach(position, points), timeout, cancel)
