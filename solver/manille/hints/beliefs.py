"""What a hint takes the hidden hands to be: how it draws deals, and what it expects without any."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import chain, count, islice
from typing import ClassVar, NamedTuple, cast

from .._network.network_rules import call_number
from ..deals.dealing.shuffling import seeded
from ..game.cards import SEAT_NUMBERS, Call, Doubling
from ..game.rules import Chooser
from ..game.scoring import Stakes
from ..game.state import State
from ..limits import Limits
from ..values import Value
from .draws import Draws
from .estimating import (
    Estimate,
    Evidence,
    Outlook,
    Sample,
    blended,
)
from .knowledge import Choice, HiddenHand, Knowledge
from .naming import rule_of_thumb

# A partner may be a stranger, so no choice of theirs may rule a deal out.
_DOUBT = 0.03
# The filter by the trump named is used if it keeps one deal in 200. The trial does not depend on
# the number of samples, so that a shorter run is always the start of a longer one.
_TRIAL_DEALS = 2000
_TRIAL_KEPT = 10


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

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.view, self.prospects = knowledge, knowledge.view, knowledge.prospects
        self.trump_filter = TrumpFilter.NOT_NEEDED
        is_named = knowledge.doubles is not None and self.view.rules.chooser is not Chooser.TURNED
        if is_named and knowledge.seat != self.view.bidding.namer:
            self.trump_filter = TrumpFilter.APPLIED

    @abstractmethod
    def hidden(self) -> tuple[HiddenHand, ...]: ...

    @abstractmethod
    def draw(self, samples: int, seed: int, limits: Limits) -> Draw: ...

    @abstractmethod
    def estimates(
        self, samples: Mapping[Choice, Sample], misjudged: Mapping[Choice, float]
    ) -> dict[Choice, Estimate]: ...

    @abstractmethod
    def would_double(self, now: Estimate, doubled: Estimate) -> bool: ...


class EvenBeliefs(Beliefs):
    """Every deal that fits is as likely as any other, and others name by the rule of thumb."""

    needs_deals = True

    def hidden(self) -> tuple[HiddenHand, ...]:
        return self.knowledge.hidden_hands()

    def draw(self, samples: int, seed: int, limits: Limits) -> Draw:
        states = self.knowledge.shuffled_states(seeded(seed))
        population = self.knowledge.layouts.count
        if self.trump_filter is TrumpFilter.APPLIED:
            view, namer = self.view, SEAT_NUMBERS[self.view.bidding.namer]
            self.trump_filter, states, population = _filtered(
                lambda state: rule_of_thumb(state.hands[namer], view.rules) == view.trump,
                states,
                population,
                limits,
            )
        return Draw(map(_packed, states), population)

    def estimates(
        self, samples: Mapping[Choice, Sample], misjudged: Mapping[Choice, float]
    ) -> dict[Choice, Estimate]:
        return {choice: sample.averages(self.prospects) for choice, sample in samples.items()}

    def would_double(self, now: Estimate, doubled: Estimate) -> bool:
        return doubled.worth[0] > now.worth[0] if self.prospects else now.mean_score > 0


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
        player.look()
        self._outlook = Outlook(*player.outlook())

    def _weighed(self) -> Draws:
        draws = self.knowledge.weighed(self._player.holders(_DOUBT / 3))
        draws.correct()
        return draws

    def hidden(self) -> tuple[HiddenHand, ...]:
        return self.knowledge.hidden_hands(self._weighed())

    def draw(self, samples: int, seed: int, limits: Limits) -> Draw:
        draws = self._weighed()
        # Drawn deals may repeat, so where there are few it is better to take each once.
        if (population := self.knowledge.layouts.count) <= samples:
            states = list(self.knowledge.shuffled_states(seeded(0)))
            weights = [draws.weight_of(state.hands) for state in states]
            return Draw(map(_packed, states), len(states), weights)
        return Draw(self._drawn(draws, seed, limits), population)

    def _drawn(self, draws: Draws, seed: int, limits: Limits) -> Iterator[bytes]:
        for number in count():
            deal = draws.drawn(seed, number, 1)
            if not self.knowledge.discards or self.knowledge.fits(array("Q", deal)):
                yield deal
            else:
                limits.check()

    def estimates(
        self, samples: Mapping[Choice, Sample], misjudged: Mapping[Choice, float]
    ) -> dict[Choice, Estimate]:
        guesses = self.guesses([*samples], misjudged)
        if not any(sample.results for sample in samples.values()):
            return guesses
        evidence = {choice: Evidence(guess, samples[choice]) for choice, guess in guesses.items()}
        return blended(evidence, self.prospects)

    def would_double(self, now: Estimate, doubled: Estimate) -> bool:
        """If that would still pay with some points fewer: the other side may double again."""
        margin, stakes = self._player.margin_to_double, self.knowledge.bidding.stakes
        if not self.prospects:
            return now.mean_score > margin * stakes.multiplier
        outlook = self._outlook._replace(points=now.mean_points - margin)
        raised = self.knowledge.bidding_after(Doubling.DOUBLE).stakes
        return self.prospects.expected(outlook, raised) > self.prospects.expected(outlook, stakes)

    def guesses(
        self, choices: Sequence[Choice], misjudged: Mapping[Choice, float]
    ) -> dict[Choice, Estimate]:
        """The network's own estimates."""
        if not isinstance(choices[0], int):
            return {each: self._of_bid(each, misjudged.get(each, 0)) for each in choices}
        cards, found = self._player.cards(), dict[Choice, Estimate]()
        best, stakes = max(cards.values())[0], self.knowledge.bidding.stakes
        for card in cast(Sequence[int], choices):
            merit, trick_chance = cards[card]
            gain = merit - best + misjudged.get(card, 0)
            found[card] = self._outlook.estimate(stakes, self.prospects, trick_chance, gain)
        return found

    def _of_bid(self, choice: Choice, misjudged: float) -> Estimate:
        stakes = self.knowledge.bidding_after(choice).stakes
        if isinstance(choice, Doubling):
            return self._outlook.estimate(stakes, self.prospects, gain=misjudged)
        return self._of_call(choice, stakes, misjudged)

    def _of_call(self, call: Choice, stakes: Stakes, misjudged: float) -> Estimate:
        """The network's score has no-trump and the doubles to come in it, and no tie."""
        score, (points, spread) = self._player.call(call_number(self.view.rules, call))
        lead = (score + misjudged) / (2 if call is Call.NO_TRUMP else 1)
        outlook = self._outlook._replace(points=points, spread=spread)
        by_score = outlook._replace(points=stakes.tie + lead).estimate(stakes, self.prospects)
        return outlook.estimate(stakes, None)._replace(
            mean_score=lead * stakes.multiplier, match_chance=by_score.match_chance
        )
