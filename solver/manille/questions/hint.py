"""What the three hints have in common."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from ..checks import instance, member, whole_number
from ..deals.from_options import VIEW_KEYS, arguments, deal_from, rules_from
from ..deals.shuffling import MAX_SEED
from ..deals.view import View, bidding_of, seat_on_turn
from ..errors import OptionError
from ..game.rules import VARIANTS
from ..hints.advice import METHODS, Advice, Level
from ..hints.knowledge import Choice, Knowledge
from ..limits import Limits
from ..notation.options import SEAT_KEYS, Options
from .question import A, Question, Work, frozen_question

MAX_SAMPLES = 1_000_000


def read_level(level: object) -> Level:
    return member(Level, level, "level")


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
        numbers = arguments(options, "samples", "seed")
        return cls(view_from(options), level=read_level(options.get("level", "strong")), **numbers)

    def work(self) -> Work:
        if METHODS[self.level].valuer is None:
            # Under rules that are new to this process, the match has to be worked out first.
            rules = self.view.rules
            return Work(is_instant=self.view.start is None or rules == VARIANTS[rules.variant])
        return Work(len(self.view.rules.pack.ranks) - len(self.view.played) // 4, self.samples)

    def advice(self, knowledge: Knowledge, choices: Sequence[Choice], limits: Limits) -> Advice:
        return Advice(knowledge, choices, self.level, self.samples, self.seed, limits)


def view_from(options: Options) -> View:
    """With a whole deal in place of a hand, only the asking player's hand is looked at."""
    given = arguments(options, *VIEW_KEYS)
    view = View.parse(options.get("hand", ()), variant=rules_from(options), **given)
    if "hand" in options:
        return view
    if not options.keys() & {"deal", *SEAT_KEYS}:
        raise OptionError.of("hand_missing", "hand")
    seat = view.seat or (bidding_of(view).namer if view.trump is None else seat_on_turn(view))
    return replace(view, hand=deal_from(options).hand(seat))
