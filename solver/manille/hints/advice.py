"""The one path of every hint. A level only chooses the beliefs, and the way to value a deal."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from ..errors import TimedOutError
from ..game.cards import Doubling
from ..limits import Limits
from ..messages import Message, worded
from ..values import Value
from .beliefs import Beliefs, EvenBeliefs, LearnedBeliefs
from .bid_motifs import of_double
from .compare_lines import Line
from .estimating import ChoiceEstimate, Sample
from .explaining import Explainer
from .knowledge import Choice, Knowledge
from .reasons import Reason
from .sampler import Sampler
from .valuing import ExactValuer, PlayOutValuer, Valuer

_EASY_ERROR = 7.0  # points: the standard deviation of what `easy` misjudges a choice by
_MOST_OPEN_TRICKS = 8  # a longer deal can take seconds to solve
_LINES_OF_A_REASON = 40  # at least
# By so many standard errors a rival must pass the margin: to be tried on, to be clearly better in
# the end, and to need no more deals.
_HOPELESS_ERRORS, _CLEAR_ERRORS, _SURE_ERRORS = -1.0, 1.5, 3.0
_UNTRIED = Sample((), 1)


class Level(Value, StrEnum):
    """How a hint is worked out."""

    EASY = "easy"  # the network, misjudging each choice by an amount that the seed decides
    QUICK = "quick"  # the network alone
    STRONG = "strong"  # the network, which also plays out the deals that it finds likely
    EXACT = "exact"  # uniform samples, each solved exactly


class Method(NamedTuple):
    beliefs: type[Beliefs]
    valuer: type[Valuer] | None


METHODS = {
    Level.EASY: Method(LearnedBeliefs, None),
    Level.QUICK: Method(LearnedBeliefs, None),
    Level.STRONG: Method(LearnedBeliefs, PlayOutValuer),
    Level.EXACT: Method(EvenBeliefs, ExactValuer),
}


class Advice:
    """`choices` are the legal cards, or what may be named, or to decline and to double.

    `estimates` has the best first, and none for a forced card.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        choices: Sequence[Choice],
        level: Level,
        samples: int,
        seed: int,
        limits: Limits,
    ) -> None:
        limits.check_cancel()
        self._knowledge, self._level, self._limits = knowledge, level, limits
        self.beliefs = METHODS[level].beliefs(knowledge)
        self.estimates: dict[Choice, ChoiceEstimate] = {}
        self.samples, self.exact, self.nodes = 0, False, 0
        self.warnings: tuple[Message, ...] = ()
        self._deals: list[bytes] = []
        self._sampler: Sampler | None = None
        is_card = isinstance(choices[0], int)
        if is_card and len(choices) == 1:
            return
        self._dominated = (
            knowledge.player.dominated() if is_card and level is not Level.EASY else {}
        )
        self._neighbours = (
            knowledge.player.neighbours() if is_card and level is not Level.EASY else []
        )
        self._samples: dict[Choice, Sample] = dict.fromkeys(choices, _UNTRIED)
        valuer = self._valuer(is_card)
        if valuer:
            self._try(choices, valuer, samples, seed)
        elif knowledge.has_open_conditions:
            self.warnings = (worded("conditions_unused"),)
        estimates = self.beliefs.estimates(self._samples, self._misjudged(choices, seed))
        self.estimates = self._ranked(choices, estimates, isinstance(valuer, ExactValuer))

    def _valuer(self, is_card: bool) -> Valuer | None:
        knowledge, kind = self._knowledge, METHODS[self._level].valuer
        is_short = is_card and knowledge.hand.bit_count() <= _MOST_OPEN_TRICKS
        if kind and is_short and knowledge.layouts.count == 1:  # nothing is hidden
            kind = ExactValuer
        return kind(knowledge, self._limits) if kind else None

    def _try(self, choices: Sequence[Choice], valuer: Valuer, samples: int, seed: int) -> None:
        tried = [
            each for each in choices if each == self._stand_in(each) or not valuer.drops_choices
        ]
        try:
            draw = self.beliefs.draw(samples, seed, self._limits)
        except TimedOutError:
            if self.beliefs.needs_deals:
                raise
            self.warnings = (worded("hint_cut_short", done=0, count=samples),)
            return
        self._sampler = sampler = Sampler(tried, draw, valuer)
        try:
            sampler.run(samples, lambda: self.beliefs.estimates(sampler.samples(), {}))
        except TimedOutError:
            if self.beliefs.needs_deals and not sampler.deals:
                raise
            done = max(len(sample.results) for sample in sampler.samples().values())
            self.warnings = (worded("hint_cut_short", done=done, count=samples),)
        self._samples, self._deals, self.nodes = sampler.samples(), sampler.deals, sum(valuer.nodes)
        self.samples = max(len(sample.results) for sample in self._samples.values())
        self.exact = any(sample.is_whole for sample in self._samples.values())

    def _stand_in(self, choice: Choice) -> Choice:
        """The one card that is tried for a run of equals."""
        while isinstance(choice, int) and self._dominated.get(choice, (0, False))[1]:
            choice = self._dominated[choice][0]
        return choice

    def _ranked(
        self, choices: Sequence[Choice], estimates: dict[Choice, ChoiceEstimate], is_solved: bool
    ) -> dict[Choice, ChoiceEstimate]:
        """No card comes before one that is provably as good, whatever the noise in the figures."""

        def settled(choice: Choice) -> tuple[ChoiceEstimate, int]:
            """With the number of richer or poorer cards that are better."""
            if not isinstance(choice, int) or choice not in self._dominated:
                return estimates[choice], 0
            better, is_equal = self._dominated[choice]
            cap, depth = settled(better)
            if is_solved or (not is_equal and estimates[choice].worth < cap.worth):
                cap = estimates[choice]
            return cap, depth + (not is_equal)

        if not is_solved:
            estimates = self._with_neighbours_close(estimates)
        found = []
        for place, choice in enumerate(choices):
            estimate, depth = (
                settled(choice) if choice in self._dominated else (estimates[choice], 0)
            )
            found.append((estimate.worth, -depth, -place, choice, estimate))
        found.sort(reverse=True)
        return {choice: estimate for _, _, _, choice, estimate in found}

    def _with_neighbours_close(
        self, estimates: dict[Choice, ChoiceEstimate]
    ) -> dict[Choice, ChoiceEstimate]:
        """Cards of the same power can change places, and so differ by their points at most."""
        multiplier, found = self._knowledge.bidding.stakes.multiplier, dict(estimates)
        for high, low, apart in self._neighbours:
            for card, other in ((high, low), (low, high)) if high in found and low in found else ():
                own, its = found[card], estimates[other]
                if apart and own.mean_score < (least := its.mean_score - apart * multiplier):
                    points = max(own.mean_points, its.mean_points - apart)
                    found[card] = own._replace(mean_score=least, mean_points=points)
        return found

    def _misjudged(self, choices: Sequence[Choice], seed: int) -> dict[Choice, float]:
        """The points by which to misjudge each choice."""
        if self._level is not Level.EASY:
            return {}
        view, error = self._knowledge.view, _EASY_ERROR * self._knowledge.player.unit
        random = Random(f"{seed} {view.hand} {view.played}")
        return {choice: random.gauss(0, error) for choice in choices}

    def basis(self) -> dict[str, Any]:
        """The fields that every kind of hint has. Drawn deals are too large to keep for later."""
        hidden = self.beliefs.hidden
        return {
            "samples": self.samples,
            "exact": self.exact,
            **({"hidden": hidden()} if self._sampler else {"find_hidden": hidden}),
            "nodes": self.nodes,
            "warnings": self.warnings,
        }

    def would_double(self) -> bool:
        now, doubled = self.estimates[Doubling.DECLINE], self.estimates.get(Doubling.DOUBLE)
        return doubled is not None and self.beliefs.would_double(now, doubled)

    def reason(self, against: Choice | None = None) -> Reason | None:
        """Why the best choice is better than that one, or than a tempting one."""
        if len(self.estimates) < 2 or self._level is Level.EASY:
            return None
        if self._knowledge.doubles is not None:
            return of_double(self._knowledge, self.estimates[Doubling.DECLINE], self.would_double())
        return Explainer(self._knowledge, self.estimates, self._dominated, self._lines).of_best(
            against
        )

    def is_clearly_behind(self, choice: Choice, margin: float, most: int) -> bool:
        """Whether another gains more than `margin` on it, beyond what sampling could explain.

        While that is in doubt, those choices are tried in further deals, up to the `most`.
        """
        made, sampler = self._stand_in(choice), self._sampler
        if sampler is None or self.exact:
            return self.shortfall(choice) > margin
        while True:
            least = self.estimates[made].mean_score + margin
            errors = {
                rival: (self.estimates[rival].mean_score - least) / sampler.error(rival, made)
                for rival in self._samples
                if rival != made
            }
            rivals = [rival for rival, beyond in errors.items() if beyond > _HOPELESS_ERRORS]
            beyond = max(errors.values(), default=0)
            if not rivals or beyond > _SURE_ERRORS or not sampler.go_on([made, *rivals], most):
                return beyond > _CLEAR_ERRORS
            self._samples = sampler.samples()
            estimates = self.beliefs.estimates(self._samples, {})
            self.estimates = self._ranked([*self.estimates], estimates, False)

    def shortfall(self, choice: Choice) -> float:
        """The score that a choice gives up against the best."""
        best = next(iter(self.estimates.values()))
        return max(best.mean_score - self.estimates[choice].mean_score, 0.0)

    def _lines(self, card: Choice) -> list[Line]:
        """Its play-outs. A card that was dropped early, or was solved, gets some now."""
        if not self._deals:
            return []
        results = [*self._samples[card].results] if card in self._samples else []
        if not (results and results[0].line):
            results = []
        if not self.warnings and (more := self._deals[len(results) : _LINES_OF_A_REASON]):
            valuer = PlayOutValuer(self._knowledge, self._limits)
            with suppress(TimedOutError):
                for deal in more:
                    self._limits.check()
                    results.append(valuer.after(card, deal))
        return [result.line for result in results if result.line]
