"""What the three hints have in common."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from operator import attrgetter
from random import Random
from typing import Self, TypeVar

from ..checks import instance, whole_number
from ..deals.chance import MAX_SEED
from ..deals.from_options import arguments, deal_from, parse_arguments
from ..deals.view import View, naming_seat, seat_on_turn
from ..errors import OptionError, quoted
from ..guessing.sampling import Sampler
from ..guessing.setting import is_trained_for
from ..guessing.solving import K, RoughSolver, Solved
from ..limits import Limits
from ..notation.options import SEAT_KEYS, Options
from ..values import public
from .question import A, Question, Work, frozen_question

E = TypeVar("E")

MAX_SAMPLES = 1_000_000
_EASY_ERROR = 7.0  # points: the standard deviation of what `easy` misjudges a choice by


@public
class Level(StrEnum):
    """How a hint is worked out."""

    EASY = "easy"
    QUICK = "quick"
    STRONG = "strong"
    EXACT = "exact"


def read_level(level: object) -> Level:
    if isinstance(level, str) and level.strip().lower() in tuple(Level):
        return Level(level.strip().lower())
    raise OptionError(f"level must be easy, quick, strong or exact, not {quoted(level)}", "level")


@frozen_question
class HintQuestion(Question[A]):
    view: View
    samples: int = 100
    seed: int = 0
    level: Level = Level.STRONG

    def __post_init__(self) -> None:
        instance(self.view, View, "view")
        whole_number(self.seed, "seed", 0, MAX_SEED)
        whole_number(self.samples, "samples", 1, MAX_SAMPLES)

    @classmethod
    def from_options(cls, options: Options) -> Self:
        numbers = arguments(options, {"samples": 0, "seed": 0})
        return cls(view_from(options), level=read_level(options.get("level", "strong")), **numbers)

    def work(self) -> Work:
        if self.uses_model and self.level is not Level.STRONG:
            return Work()
        return Work(len(self.view.rules.pack.ranks) - len(self.view.played) // 4, self.samples)

    @property
    def uses_model(self) -> bool:
        """Under rules that the model was not trained for, every level solves exact samples."""
        return self.level is not Level.EXACT and is_trained_for(self.view.rules)

    def misjudged(self, count: int) -> list[float]:
        """The points by which to misjudge each of so many choices."""
        if self.level is not Level.EASY:
            return [0.0] * count
        random = Random(f"{self.seed} {self.view.hand} {self.view.played}")
        return [random.gauss(0, _EASY_ERROR) for _ in range(count)]

    def solved(
        self, solver: RoughSolver, work: Callable[[bytes], dict[K, Sequence[int]]]
    ) -> Solved[K]:
        """No deal at all below `strong`, or if none was finished in time."""
        found = solver.run(work, self.samples, self.seed) if self.level is Level.STRONG else None
        return found or Solved({}, (), False, 0)

    def sampler(self, limits: Limits) -> Sampler:
        return Sampler(self.view, self.samples, self.seed, limits)


def best_first(estimates: list[E]) -> tuple[E, ...]:
    return tuple(sorted(estimates, key=attrgetter("mean_score", "mean_points"), reverse=True))


def view_from(options: Options) -> View:
    """With a whole deal in place of a hand, only the asking player's hand is looked at."""
    view = View.parse(options.get("hand", ()), **parse_arguments(options, View.parse))
    if "hand" in options:
        return view
    if not options.keys() & {"deal", *SEAT_KEYS}:
        raise OptionError("hand is missing", "hand")
    seat = view.seat or (naming_seat(view) if view.trump is None else seat_on_turn(view))
    return replace(view, hand=deal_from(options).hand(seat))
