"""The one path of every hint. A level only chooses the beliefs, and the way to value a deal."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from ..errors import TimedOutError
from ..game.cards import Call
from ..game.rules import Rules
from ..limits import Limits, run_in_order
from ..messages import worded
from ..values import Value
from .beliefs import Beliefs, Choice, EvenBeliefs, LearnedBeliefs, TrumpFilter
from .estimating import Estimate, Sample
from .knowledge import HiddenHand, Knowledge
from .network_rules import is_trained_for
from .valuing import ExactValuer, Result, RoughValuer, Valuer

_EASY_ERROR = 7.0  # points: the standard deviation of what `easy` misjudges a choice by
_SWEEP_TRICKS = 5


class Level(Value, StrEnum):
    """How a hint is worked out."""

    EASY = "easy"  # the network, misjudging each choice by an amount that the seed decides
    QUICK = "quick"  # the network alone
    STRONG = "strong"  # the network, and a rough search of the deals that it finds likely
    EXACT = "exact"  # uniform samples, each solved exactly


class Method(NamedTuple):
    beliefs: type[Beliefs]
    valuer: type[Valuer] | None


_METHODS = {
    Level.EASY: Method(LearnedBeliefs, None),
    Level.QUICK: Method(LearnedBeliefs, None),
    Level.STRONG: Method(LearnedBeliefs, RoughValuer),
    Level.EXACT: Method(EvenBeliefs, ExactValuer),
}


def method_for(level: Level, rules: Rules) -> Method:
    """Under rules that the network was not trained for, every level solves exact samples."""
    return _METHODS[level if is_trained_for(rules) else Level.EXACT]


class Advice(NamedTuple):
    estimates: dict[Choice, Estimate]  # the best first; none for a forced card
    samples: int
    exact: bool
    hidden: tuple[HiddenHand, ...]
    nodes: int
    trump_filter: TrumpFilter


class Adviser(NamedTuple):
    knowledge: Knowledge
    choices: Sequence[Choice]  # the legal cards; or what may be named; or the trump to double
    level: Level
    samples: int
    seed: int
    limits: Limits

    def advise(self) -> Advice:
        self.limits.check_cancel()
        method = method_for(self.level, self.knowledge.view.rules)
        if len(self.choices) == 1 and isinstance(self.choices[0], int):
            beliefs = method.beliefs(self.knowledge)
            return Advice({}, 0, False, beliefs.hidden, 0, beliefs.trump_filter)
        if method.valuer is RoughValuer and self._may_soon_take_every_trick():
            try:  # only an exact search knows the all-tricks double
                return self._by(_METHODS[Level.EXACT])
            except TimedOutError:
                method = _METHODS[Level.QUICK]
        return self._by(method)

    def _may_soon_take_every_trick(self) -> bool:
        knowledge = self.knowledge
        is_open = knowledge.view.rules.all_tricks_double and 0 in knowledge.state.tricks
        return is_open and knowledge.hand.bit_count() <= _SWEEP_TRICKS

    def _by(self, method: Method) -> Advice:
        beliefs = method.beliefs(self.knowledge)
        valuer = method.valuer(self.knowledge, self.limits) if method.valuer else None
        samples = self._sampled(beliefs, valuer) if valuer else [Sample((), 1)] * len(self.choices)
        estimates = map(beliefs.estimate, self.choices, samples, self._misjudged())
        pairs = zip(self.choices, estimates, strict=True)
        ranked = dict(sorted(pairs, key=lambda pair: pair[1][:2], reverse=True))
        size, nodes = len(samples[0].weights), sum(valuer.nodes) if valuer else 0
        return Advice(
            ranked, size, samples[0].is_whole, beliefs.hidden, nodes, beliefs.trump_filter
        )

    def _sampled(self, beliefs: Beliefs, valuer: Valuer) -> list[Sample]:
        """At the time limit it keeps the longest finished run from the first deal."""
        limits = self.limits
        deals, population, weights = beliefs.draw(self.samples, self.seed, limits)
        wanted, step = min(self.samples, population), valuer.deals_at_once
        drawn = islice(deals, wanted)
        chunks = iter(lambda: b"".join(islice(drawn, step)), b"")
        valued: list[list[list[Result]]] = []  # by chunk, choice and deal
        limits.progress = lambda: worded("deals_solved", done=step * len(valued), count=wanted)
        try:
            threads = min(limits.threads, -(-wanted // step))
            run_in_order(
                lambda each: self._valued(each, beliefs, valuer), chunks, threads, limits, valued
            )
            if (size := sum(len(chunk[0]) for chunk in valued)) < wanted:  # a filter kept no more
                population = size
        except TimedOutError:
            if beliefs.needs_deals and not valued:
                raise
            if weights or not valued:  # a part of a list is no fair sample
                return [Sample((), population)] * len(self.choices)
        results = [[*chain(*chunks)] for chunks in zip(*valued, strict=True)]
        weights = weights or [1.0] * len(results[0])
        return [Sample(weights, population, *zip(*each, strict=True)) for each in results]

    def _valued(self, deals: bytes, beliefs: Beliefs, valuer: Valuer) -> list[list[Result]]:
        if cards := [each for each in self.choices if isinstance(each, int)]:
            return [*valuer.after_each(cards, self.knowledge.contract, deals).values()]
        results: dict[Choice, list[Result]] = {
            trump: valuer.from_the_lead(beliefs.contract(trump), deals)
            for trump in self.knowledge.view.rules.trumps
            if trump in self.choices
        }
        if Call.PASS in self.choices:
            named = enumerate(beliefs.partners_trumps(deals))
            results[Call.PASS] = [results[trump][deal] for deal, trump in named]
        return [results[choice] for choice in self.choices]

    def _misjudged(self) -> list[float]:
        """The points by which to misjudge each choice."""
        if self.level is not Level.EASY:
            return [0.0] * len(self.choices)
        view = self.knowledge.view
        random = Random(f"{self.seed} {view.hand} {view.played}")
        return [random.gauss(0, _EASY_ERROR) for _ in self.choices]
