"""What a hint takes the hidden hands to be: how it draws deals, and what it expects without any."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import chain, count, islice
from operator import truediv
from typing import ClassVar, NamedTuple, cast

from .._network.builds import Witness
from .._network.network_rules import call_number
from ..deals.dealing.shuffling import below, seeded
from ..game.cards import SEAT_NUMBERS, Call, Doubling
from ..game.rules import Chooser
from ..game.scoring import Stakes
from ..game.state import State
from ..limits import Limits
from ..values import Value, when_asked
from .draws import Draws, with_deals
from .estimating import (
    ChoiceEstimate,
    Evidence,
    Outlook,
    Sample,
    blended,
)
from .knowledge import Choice, HiddenHand, Knowledge
from .naming import rule_of_thumb
from .weighing import Pool, witness_of

# A partner may be a stranger, so no choice of theirs may rule a deal out.
_DOUBT = 0.03
# So many deals are drawn by the network's chances and weighed, and then so many taken from them.
_POOL, _TAKEN = 250, 100
_DEALS_A_CHECK = 64
_CHANCES_IN_DEALS = 20  # what the network's chances count for, beside those of the weighed deals
_TRUST_IF_BLIND = 0.05  # in the network's guess
_ENDLESS = 2**63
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
    repeats: float = 1  # so many of its deals tell as much as one that is drawn afresh


def _packed(hands: Sequence[int]) -> bytes:
    return array("Q", hands).tobytes()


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
    ) -> dict[Choice, ChoiceEstimate]: ...

    @abstractmethod
    def would_double(self, now: ChoiceEstimate, doubled: ChoiceEstimate) -> bool: ...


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
        return Draw((_packed(state.hands) for state in states), population)

    def estimates(
        self, samples: Mapping[Choice, Sample], misjudged: Mapping[Choice, float]
    ) -> dict[Choice, ChoiceEstimate]:
        return {choice: sample.averages(self.prospects) for choice, sample in samples.items()}

    def would_double(self, now: ChoiceEstimate, doubled: ChoiceEstimate) -> bool:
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
    """The network places each hidden card, and has its own guess at what each choice is worth.

    The deals that it draws are then weighed by what the others have said and played.
    """

    needs_deals = False

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge)
        self._player = player = knowledge.player
        player.look()
        self._outlook = Outlook(*player.outlook())
        self._first_pool: Pool | None = None

    @when_asked
    def _draws(self) -> Draws:
        draws = self.knowledge.weighed(self._player.holders(_DOUBT / 3))
        draws.correct()
        return draws

    def hidden(self) -> tuple[HiddenHand, ...]:
        knowledge, pool = self.knowledge, self._first_pool
        chances = knowledge.even_chances if knowledge.quotas else self._draws.chances()
        if pool:
            weight = sum(pool.weights) * _CHANCES_IN_DEALS / pool.effective_size
            weight *= not pool.is_whole
            chances = with_deals(chances, weight, SEAT_NUMBERS[knowledge.seat], *pool[:2])
        return knowledge.hidden_hands(chances)

    def draw(self, samples: int, seed: int, limits: Limits) -> Draw:
        layouts = self.knowledge.layouts
        if layouts.count <= samples:  # drawn deals may repeat, so take each of a few once
            listed = self._weighed(map(_packed, layouts.shuffled(seeded(0))), limits)
            self._first_pool = listed._replace(is_whole=True)
            return Draw(iter(listed.deals), layouts.count, listed.weights)
        pools, random = self._pools(seed, limits), seeded(seed)
        self._first_pool = pool = next(pools)
        taken = (each.taken(_TAKEN, random) for each in chain([pool], pools))
        return Draw(chain.from_iterable(taken), _ENDLESS, repeats=1 + _TAKEN / pool.effective_size)

    def _pools(self, seed: int, limits: Limits) -> Iterator[Pool]:
        """They do not depend on the samples, so that a short run is the start of a long one."""
        layouts, random = self.knowledge.layouts, seeded(seed)
        while self.knowledge.quotas:  # which only even draws can meet
            even = (layouts.layout(below(layouts.count, random)) for _ in range(2 * _POOL))
            yield self._weighed(map(_packed, even), limits)
        for start in count(0, _POOL):
            drawn = (self._draws.drawn(seed, start + number) for number in range(_POOL))
            deals, weights, _ = self._weighed(drawn, limits)
            yield Pool(deals, [*map(truediv, weights, map(self._draws.weight_of, deals))])

    def _weighed(self, deals: Iterable[bytes], limits: Limits) -> Pool:
        listed, weights = list[bytes](), list[float]()
        for deal in deals:
            if len(listed) % _DEALS_A_CHECK == 0:
                limits.check()
            listed.append(deal)
            weights.append(self._witness.likelihood(deal))
        return Pool(listed, weights)

    @when_asked
    def _witness(self) -> Witness:
        return witness_of(self.knowledge)

    def estimates(
        self, samples: Mapping[Choice, Sample], misjudged: Mapping[Choice, float]
    ) -> dict[Choice, ChoiceEstimate]:
        guesses = self.guesses([*samples], misjudged)
        if not any(sample.results for sample in samples.values()):
            return guesses
        evidence = {choice: Evidence(guess, samples[choice]) for choice, guess in guesses.items()}
        return blended(
            evidence, self.prospects, _TRUST_IF_BLIND if self.knowledge.has_open_conditions else 1
        )

    def would_double(self, now: ChoiceEstimate, doubled: ChoiceEstimate) -> bool:
        """If that would still pay with some points fewer: the other side may double again."""
        margin, stakes = self._player.margin_to_double, self.knowledge.bidding.stakes
        if not self.prospects:
            return now.mean_score > margin * stakes.multiplier
        outlook = self._outlook._replace(points=now.mean_points - margin)
        raised = self.knowledge.bidding_after(Doubling.DOUBLE).stakes
        return self.prospects.expected(outlook, raised) > self.prospects.expected(outlook, stakes)

    def guesses(
        self, choices: Sequence[Choice], misjudged: Mapping[Choice, float]
    ) -> dict[Choice, ChoiceEstimate]:
        """The network's own estimates."""
        if not isinstance(choices[0], int):
            return {each: self._of_bid(each, misjudged.get(each, 0)) for each in choices}
        cards, found = self._player.cards(), dict[Choice, ChoiceEstimate]()
        best, stakes = max(cards.values())[0], self.knowledge.bidding.stakes
        for card in cast(Sequence[int], choices):
            merit, trick_chance = cards[card]
            gain = merit - best + misjudged.get(card, 0)
            found[card] = self._outlook.estimate(stakes, self.prospects, trick_chance, gain)
        return found

    def _of_bid(self, choice: Choice, misjudged: float) -> ChoiceEstimate:
        stakes = self.knowledge.bidding_after(choice).stakes
        if isinstance(choice, Doubling):
            return self._outlook.estimate(stakes, self.prospects, gain=misjudged)
        return self._of_call(choice, stakes, misjudged)

    def _of_call(self, call: Choice, stakes: Stakes, misjudged: float) -> ChoiceEstimate:
        """The network's score has no-trump and the doubles to come in it, and no tie."""
        score, (points, spread) = self._player.call(call_number(self.view.rules, call))
        lead = (score + misjudged) / (2 if call is Call.NO_TRUMP else 1)
        outlook = self._outlook._replace(points=points, spread=spread)
        by_score = outlook._replace(points=stakes.tie + lead).estimate(stakes, self.prospects)
        return outlook.estimate(stakes, None)._replace(
            mean_score=lead * stakes.multiplier, match_chance=by_score.match_chance
        )
