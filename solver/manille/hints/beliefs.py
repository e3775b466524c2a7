"""What a hint takes the hidden hands to be: how it draws deals, and what it expects without any."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import chain, count, islice
from typing import ClassVar, NamedTuple, TypeAlias

from .._engine.weight_files import read_weights
from ..deals.contract import Contract
from ..deals.shuffling import seeded
from ..deals.view import bidding_of
from ..game.cards import SEAT_NUMBERS, Call, Suit, Trump
from ..game.rules import Chooser
from ..game.state import State
from ..limits import Limits
from ..values import Value
from .estimating import CALL_SHARE, CARD_SHARE, Estimate, Outlook, Sample
from .knowledge import HiddenHand, Knowledge
from .naming import rule_of_thumb

Choice: TypeAlias = int | Suit | Call  # a card's number, or what may be named

# A partner may be a stranger, so no choice of theirs may rule a deal out.
_DOUBT = 0.03
# The filter by the trump named is used if it keeps one deal in 200. The trial does not depend on
# the number of samples, so that a shorter run is always the start of a longer one.
_TRIAL_DEALS = 2000
_TRIAL_KEPT = 10

_weights = cache(read_weights)


class TrumpFilter(Value, StrEnum):
    """Whether the deals behind a `DoubleHint` were drawn by what naming that trump reveals."""

    APPLIED = "applied"
    TOO_FEW = "too_few"  # hardly any deal passed, so all were used
    NOT_NEEDED = "not_needed"  # trump was turned, or named by the asking player


class Draw(NamedTuple):
    deals: Iterator[bytes]  # each is the four hands, as 64-bit sets
    population: int  # how many there are to draw from
    weights: Sequence[float] = ()  # only where every deal comes once, and some are likelier


def _packed(state: State) -> bytes:
    return array("Q", state.hands).tobytes()


class Beliefs(ABC):
    """For one hint."""

    needs_deals: ClassVar[bool]  # or it can estimate without any
    hidden: tuple[HiddenHand, ...]

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.view = knowledge, knowledge.view
        self.trump_filter = TrumpFilter.NOT_NEEDED
        is_named = knowledge.doubles is not None and self.view.rules.chooser is not Chooser.TURNED
        if is_named and knowledge.seat != bidding_of(self.view).namer:
            self.trump_filter = TrumpFilter.APPLIED

    def contract(self, trump: Trump) -> Contract:
        view = self.view
        return Contract.of(view.rules, trump, view.doubles, view.ties or view.after_tie)

    @abstractmethod
    def draw(self, samples: int, seed: int, limits: Limits) -> Draw: ...

    @abstractmethod
    def partners_trumps(self, deals: bytes) -> list[Trump]:
        """What partner would name after a pass, in each deal."""

    @abstractmethod
    def estimate(self, choice: Choice, sample: Sample, misjudged: float) -> Estimate: ...


class EvenBeliefs(Beliefs):
    """Every deal that fits is as likely as any other, and others name by the rule of thumb."""

    needs_deals = True

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge)
        self.hidden = knowledge.hidden_hands()

    def draw(self, samples: int, seed: int, limits: Limits) -> Draw:
        states = self.knowledge.shuffled_states(seeded(seed))
        population = self.knowledge.layouts.count
        if self.trump_filter is TrumpFilter.APPLIED:
            view, namer = self.view, SEAT_NUMBERS[bidding_of(self.view).namer]
            self.trump_filter, states, population = _filtered(
                lambda state: rule_of_thumb(state.hands[namer], view.rules) == view.trump,
                states,
                population,
                limits,
            )
        return Draw(map(_packed, states), population)

    def partners_trumps(self, deals: bytes) -> list[Trump]:
        hands = array("Q", deals)[SEAT_NUMBERS[self.knowledge.seat.partner] :: 4]
        return [rule_of_thumb(hand, self.view.rules) for hand in hands]

    def estimate(self, choice: Choice, sample: Sample, misjudged: float) -> Estimate:
        averages = sample.averages()
        return averages._replace(mean_score=averages.mean_score + misjudged)


def _filtered(
    fits: Callable[[State], bool], states: Iterator[State], population: int, limits: Limits
) -> tuple[TrumpFilter, Iterator[State], int]:
    tried, kept = [], []
    for state in islice(states, _TRIAL_DEALS):
        limits.check()
        tried.append(state)
        if fits(state):
            kept.append(state)
        if len(kept) == _TRIAL_KEPT and population > _TRIAL_DEALS:
            break
    if len(kept) * _TRIAL_DEALS < len(tried) * _TRIAL_KEPT:
        return TrumpFilter.TOO_FEW, chain(tried, states), population
    if len(tried) == population:
        population = len(kept)
    return TrumpFilter.APPLIED, chain(kept, filter(fits, states)), population


class LearnedBeliefs(Beliefs):
    """The network places each hidden card, and has its own guess at what each choice is worth."""

    needs_deals = False

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge)
        self._player = player = knowledge.player
        player.look(_weights("player"))
        self._draws = knowledge.weighed(player.holders(_DOUBT / 3))
        self._draws.correct()
        self.hidden = knowledge.hidden_hands(self._draws)
        self._cards = player.cards()
        self._best_merit = max(self._cards.values(), default=(0.0,))[0]
        taken, side = knowledge.state.points, SEAT_NUMBERS[knowledge.seat] & 1
        most = self.view.rules.total_points - taken[1 - side]
        self._outlook = Outlook(*player.outlook(), taken[side], most)

    def draw(self, samples: int, seed: int, limits: Limits) -> Draw:
        # Drawn deals may repeat, so where there are few it is better to take each once.
        if (population := self.knowledge.layouts.count) <= samples:
            states = list(self.knowledge.shuffled_states(seeded(0)))
            weights = [self._draws.weight_of(state.hands) for state in states]
            return Draw(map(_packed, states), population, weights)
        return Draw((self._draws.drawn(seed, number, 1) for number in count()), population)

    def partners_trumps(self, deals: bytes) -> list[Trump]:
        rules = self.view.rules
        return [rules.trumps[call] for call in self._player.partners_calls(deals, rules.no_trump)]

    def estimate(self, choice: Choice, sample: Sample, misjudged: float) -> Estimate:
        if self.view.trump is None:
            return self._of_call(choice, sample, misjudged)
        outlook, stakes = self._outlook, self.knowledge.contract.stakes
        if not isinstance(choice, int):
            return outlook.estimate(misjudged, sample, CALL_SHARE, stakes)
        merit, trick_chance = self._cards[choice]
        gain = merit - self._best_merit + misjudged
        return outlook.estimate(gain, sample, CARD_SHARE, stakes, trick_chance)

    def _of_call(self, call: Choice, sample: Sample, misjudged: float) -> Estimate:
        suits, is_no_trump = self.view.rules.pack.suits, call is Call.NO_TRUMP
        place = (*suits, Call.NO_TRUMP, Call.PASS).index(call)
        score, points, win_chance = self._player.calls()[place]
        # The network's score has the double of no-trump in it, and no other.
        stakes = self.contract(Call.NO_TRUMP if is_no_trump else suits[0]).stakes
        score = (score + misjudged) * stakes.multiplier / (2 if is_no_trump else 1)
        return Estimate(
            sample.blended(sample.scores, score, CALL_SHARE),
            sample.blended(sample.points, points, CALL_SHARE),
            sample.error(CALL_SHARE),
            win_chance,
        )
