"""Whether to double."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain, islice
from threading import Event

from ..deals.contract import contract_of
from ..deals.view import View, naming_seat
from ..errors import OptionError
from ..game.cards import SEAT_NUMBERS, Seat, Trump
from ..game.rules import Chooser
from ..game.state import State
from ..guessing.estimating import CALL_SHARE, averages
from ..guessing.hidden import HiddenHand
from ..guessing.knowledge import Knowledge
from ..guessing.naming import rule_of_thumb
from ..guessing.setting import margin_to_double
from ..guessing.solving import RoughSolver
from ..guessing.weighing import Reading
from ..limits import Limits
from ..values import public
from .hint import HintQuestion, Level, read_level

# The filter is used if it keeps one deal in 200. The trial does not depend on the number
# of samples, so that a shorter run is always the start of a longer one.
TRIAL_DEALS = 2000
TRIAL_KEPT = 10


@public
class TrumpFilter(StrEnum):
    """Whether the deals were drawn by what the naming of that trump reveals."""

    APPLIED = "applied"
    TOO_FEW = "too_few"  # hardly any deal passed, so all were used
    NOT_NEEDED = "not_needed"  # trump was turned, or named by the asking player


@public
@dataclass(frozen=True)
class DoubleHint:
    """Averages for the asking side, at the present stakes.

    `double` is true if the rules have a double left and the side expects to win by enough.
    """

    seat: Seat
    double: bool
    samples: int
    exact: bool
    hidden: tuple[HiddenHand, ...]
    trump_filter: TrumpFilter
    mean_score: float
    mean_points: float
    standard_error: float | None
    win_chance: float
    nodes: int = field(default=0, compare=False)


class SuggestDouble(HintQuestion[DoubleHint]):
    def answer(self, limits: Limits) -> DoubleHint:
        view, trump, seat = self.view, self.view.trump, self.view.seat
        if trump is None:
            raise OptionError("trump is missing: a double is of a named trump", "trump")
        if seat is None:
            raise OptionError("seat is missing: say whose hand this is", "seat")
        if view.played:
            raise OptionError("doubles come before the first lead: leave the play out", "play")
        has_named = seat.side == naming_seat(view).side
        # Out of turn, the question is whether to double again should the other side double.
        doubles = view.doubles + (has_named != view.doubles % 2)
        if self.uses_model:
            hint = self._by_model(seat, doubles, limits)
        else:
            hint = self._by_exact_samples(seat, trump, limits)
        needed = 0.0
        if self.level is not Level.EXACT:
            needed = margin_to_double(doubles) * contract_of(view).stakes.multiplier
        is_allowed = view.doubles < len(view.rules.double_multipliers)
        return replace(hint, double=is_allowed and hint.mean_score > needed)

    def _tells_of_trump(self, seat: Seat) -> bool:
        return self.view.rules.chooser is not Chooser.TURNED and seat != naming_seat(self.view)

    def _by_model(self, seat: Seat, doubles: int, limits: Limits) -> DoubleHint:
        limits.check_cancel()
        reading, (rules, suit, stakes) = Reading(self.view, seat, doubles), contract_of(self.view)
        solver = RoughSolver(rules, reading, SEAT_NUMBERS[seat], limits)
        solved = self.solved(solver, lambda deals: {suit: solver.under(suit, deals)})
        points, spread = reading.player.outlook()
        points += self.misjudged(1)[0]
        stated = averages(points, spread, solved.sample(suit, CALL_SHARE), stakes, reading.state, 0)
        verdict = TrumpFilter.APPLIED if self._tells_of_trump(seat) else TrumpFilter.NOT_NEEDED
        samples = len(solved.weights)
        return DoubleHint(
            seat, False, samples, solved.exact, reading.hidden, verdict, *stated, solved.nodes
        )

    def _by_exact_samples(self, seat: Seat, trump: Trump, limits: Limits) -> DoubleHint:
        rules, namer = self.view.rules, SEAT_NUMBERS[naming_seat(self.view)]
        knowledge, sampler = Knowledge(self.view, seat), self.sampler(limits)
        states, population = knowledge.shuffled_states(sampler.random), knowledge.layouts.count
        verdict = TrumpFilter.NOT_NEEDED
        if self._tells_of_trump(seat):
            verdict, states, population = _filtered(
                lambda state: rule_of_thumb(state.hands[namer], rules) == trump,
                states,
                population,
                limits,
            )
        solved = sampler.run(lambda state: sampler.result(state, trump, seat), states, population)
        stated = solved.averages(solved.results).off_by(*self.misjudged(1))
        samples, hidden = len(solved.results), knowledge.hidden_hands()
        return DoubleHint(
            seat, False, samples, solved.exact, hidden, verdict, *stated, solved.nodes
        )


def suggest_double(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> DoubleHint:
    """Whether `view.seat` should double the named trump, or double again."""
    return SuggestDouble(view, samples, seed, read_level(level)).answer(
        Limits(timeout, cancel, threads)
    )


def _filtered(
    fits: Callable[[State], bool], states: Iterator[State], population: int, limits: Limits
) -> tuple[TrumpFilter, Iterator[State], int]:
    tried, kept = [], []
    for state in islice(states, TRIAL_DEALS):
        limits.check()
        tried.append(state)
        if fits(state):
            kept.append(state)
        if len(kept) == TRIAL_KEPT and population > TRIAL_DEALS:
            break
    if len(kept) * TRIAL_DEALS < len(tried) * TRIAL_KEPT:
        return TrumpFilter.TOO_FEW, chain(tried, states), population
    if len(tried) == population:
        population = len(kept)
    return TrumpFilter.APPLIED, chain(kept, filter(fits, states)), population
