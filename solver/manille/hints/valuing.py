"""The ways to value a drawn deal. A new way is a `Valuer`, and a line in `advice.py`."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import ClassVar, NamedTuple

from .._engine.inputs import Breadth
from .._engine.oracle import Oracle
from .._network.network_rules import NetworkRules, call_number
from ..errors import RulesError
from ..game.cards import SEAT_NUMBERS, Call, Doubling, are_opponents, side_of
from ..game.scoring import Outcome, Stakes
from ..game.state import State
from ..limits import Limits
from .compare_lines import Line
from .knowledge import Choice, Knowledge
from .naming import rule_of_thumb

_ROUGH_TABLE_BYTES = 1 << 18


class Result(NamedTuple):
    """How a deal ends for the asking side. Its score is its own less the other side's."""

    score: int
    points: int
    takes_trick: bool = False
    line: Line | None = None
    searched: "Result | None" = None  # beside a play-out: the same with all cards open


class Valuer(ABC):
    """For one hint, on any thread."""

    drops_choices: ClassVar[bool]  # that are clearly behind

    def __init__(self, knowledge: Knowledge, limits: Limits) -> None:
        self.knowledge, self.limits = knowledge, limits
        self.seat = SEAT_NUMBERS[knowledge.seat]
        self.nodes: list[int] = []

    @abstractmethod
    def results(self, choices: Sequence[Choice], deal: bytes) -> list[Result]:
        """Of each choice in one deal, which is its four hands as 64-bit sets."""

    def _at_each_stake(self, choices: Sequence[Choice], own: Outcome) -> list[Result]:
        """A double changes the score alone."""
        stakes = [self.knowledge.bidding_after(choice).stakes for choice in choices]
        return [Result(each.ns_margin(own), own.ns_points) for each in stakes]


class ExactValuer(Valuer):
    """Best play with all cards open. After a pass, partner names by the rule of thumb."""

    drops_choices = False

    def results(self, choices: Sequence[Choice], deal: bytes) -> list[Result]:
        state = self.knowledge.state.with_hands(array("Q", deal))
        if cards := [each for each in choices if isinstance(each, int)]:
            return self._after_cards(cards, state)
        if isinstance(choices[0], Doubling):
            return self._at_each_stake(choices, self._from_the_lead(Doubling.DECLINE, state))
        named = rule_of_thumb(state.hands[self.seat ^ 2], self.knowledge.view.rules)
        trumps = [named if each is Call.PASS else each for each in choices]
        outcomes = {trump: self._from_the_lead(trump, state) for trump in dict.fromkeys(trumps)}
        return [self._at_each_stake([trump], outcomes[trump])[0] for trump in trumps]

    def _after_cards(self, cards: Sequence[int], state: State) -> list[Result]:
        stakes = self.knowledge.bidding.stakes
        with Oracle(state, self.limits) as oracle:
            outcomes = oracle.card_outcomes(state)
            takers = oracle.trick_takers(state)
            self.nodes.append(oracle.nodes)
        own = [self._own(outcomes[card]) for card in cards]
        return [
            Result(stakes.ns_margin(outcome), outcome.ns_points, card in takers)
            for card, outcome in zip(cards, own, strict=True)
        ]

    def _from_the_lead(self, choice: Choice, state: State) -> Outcome:
        trump = self.knowledge.bidding_after(choice).suit
        state = State(state.rules, trump, state.hands, state.leader)
        with Oracle(state, self.limits) as oracle:
            outcome = oracle.outcome(state)
            self.nodes.append(oracle.nodes)
        return self._own(outcome)

    def _own(self, outcome: Outcome) -> Outcome:
        """As if the asking side were N/S."""
        total = self.knowledge.view.rules.total_points
        if side_of(self.seat):
            return outcome._replace(ns_points=total - outcome.ns_points)
        return outcome


class PlayOutValuer(Valuer):
    """The network plays every seat to the end, each from its own view, and bids for them too.

    A card gets a rough search as well, which sees tactics that the network misses.
    """

    drops_choices = True

    def __init__(self, knowledge: Knowledge, limits: Limits) -> None:
        super().__init__(knowledge, limits)
        rules, ties = knowledge.view.rules, knowledge.view.bidding.ties
        self._stakes: tuple[list[Stakes], list[Stakes]] = [], []  # by no-trump, then by doubles
        for is_no_trump, by_doubles in enumerate(self._stakes):
            with suppress(RulesError):  # the score would outgrow its limit
                for doubles in range(NetworkRules.of(rules).most_doubles + 1):
                    by_doubles.append(Stakes.of(rules, bool(is_no_trump), doubles, ties))

    def results(self, choices: Sequence[Choice], deal: bytes) -> list[Result]:
        if isinstance(choices[0], Doubling):
            points, is_swept, *_ = self._played(deal, 0)
            return self._at_each_stake(choices, Outcome(points, is_swept))
        cards = [each for each in choices if isinstance(each, int)]
        searched = self._searched(cards, deal) if cards else ()
        return [self.after(choice, deal, each) for choice, each in zip_longest(choices, searched)]

    def _searched(self, cards: list[int], deal: bytes) -> list[Result]:
        """It takes all the points for all the tricks, where that can still be."""
        state = self.knowledge.state.with_hands(array("Q", deal))
        bidding, side = self.knowledge.bidding, side_of(self.seat)
        rules, stakes = bidding.rules, bidding.stakes
        tricks = self.knowledge.hand.bit_count()
        breadth = Breadth(3, 2, 5) if tricks <= 8 else Breadth(2, 2 if tricks <= 10 else 1, 3)
        with Oracle(state, self.limits, _ROUGH_TABLE_BYTES) as oracle:
            ends = [
                state.points[side] + each for each in oracle.rough_points(state, cards, breadth)
            ]
            self.nodes.append(oracle.nodes)
        sweeps = {0: not state.tricks[side], rules.total_points: not state.tricks[1 - side]}
        return [Result(stakes.ns_margin(Outcome(end, sweeps.get(end, False))), end) for end in ends]

    def after(self, choice: Choice, deal: bytes, searched: Result | None = None) -> Result:
        rules, stakes = self.knowledge.bidding.rules, self.knowledge.bidding.stakes
        number = choice if isinstance(choice, int) else call_number(rules, choice)
        points, is_swept, doubles, is_no_trump, cards, seats = self._played(deal, number)
        if not isinstance(choice, int):
            stakes = (self._stakes[is_no_trump] or [stakes])[: doubles + 1][-1]
        score = stakes.ns_margin(Outcome(points, is_swept))
        takes_trick = not are_opponents(seats[4], self.seat)
        return Result(score, points, takes_trick, Line(cards, seats), searched)

    def _played(self, deal: bytes, choice: int) -> tuple[int, bool, int, bool, bytes, bytes]:
        ending = self.knowledge.player.play_out(deal, choice)
        self.nodes.append(len(ending[4]))
        return ending
