"""Endings in which exactly one card is best, and the obvious one is not."""

from dataclasses import replace
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from ..checks import whole_number
from ..deals.dealing.dealer import random_deals
from ..deals.dealing.shuffling import MAX_SEED
from ..deals.values.position import Position
from ..errors import RulesError
from ..game.cards import SEAT_NUMBERS, Card, Seat, Sides
from ..game.rules import Rules
from ..hints.advice import Level
from ..hints.naming import rule_of_thumb
from ..limits import Limits
from .hint import SuggestCard
from .question import Question, Work, frozen_question
from .solve import Solve

_MOST_DEALS = 1000
_FEWEST_CARDS = 3  # to choose from


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


_TRICKS = {Grade.EASY: 3, Grade.MEDIUM: 4, Grade.HARD: 6}


class Puzzle(NamedTuple):
    """South leads. `obvious` is what the network leads there, seeing only its own hand."""

    position: Position
    best: Card
    obvious: Card


@frozen_question
class PosePuzzle(Question[Puzzle]):
    rules: Rules
    seed: int
    grade: Grade

    def __post_init__(self) -> None:
        whole_number(self.seed, "seed", 0, MAX_SEED)
        if not self.rules.total_points:
            raise RulesError.of("no_puzzle", "set")

    def work(self) -> Work:
        return Work(_TRICKS[self.grade])

    def answer(self, limits: Limits) -> Puzzle:
        for deal in islice(random_deals(self.rules, seed=self.seed), _MOST_DEALS):
            limits.check()
            position = Position(deal, rule_of_thumb(deal.sets[0], self.rules))
            for _ in range(4 * (len(self.rules.pack.ranks) - _TRICKS[self.grade])):
                position = position.play(_obvious(position, limits))
            if len(position.legal_cards()) < _FEWEST_CARDS:
                continue
            ending, obvious = _with_south_on_lead(position.ending()), _obvious(position, limits)
            best, second, *_ = Solve(ending).answer(limits).cards
            if second.loss > 1 and best.card != obvious:
                return Puzzle(ending, best.card, obvious)
        raise RulesError.of("no_puzzle", "set")


def _obvious(position: Position, limits: Limits) -> Card:
    only, *others = position.legal_cards()
    return SuggestCard(position.view(), level=Level.QUICK).answer(limits).best if others else only


def _with_south_on_lead(ending: Position) -> Position:
    deal, turn = ending.deal, (SEAT_NUMBERS[ending.leader] + 2) % 4
    hands, taken, tricks = deal.hands[turn:] + deal.hands[:turn], deal.taken, deal.tricks
    if turn % 2 and taken and tricks:
        taken, tricks = Sides(taken.ew, taken.ns), Sides(tricks.ew, tricks.ns)
    return Position(
        replace(deal, hands=hands, taken=taken, tricks=tricks), ending.trump, Seat.SOUTH
    )
