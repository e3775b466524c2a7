"""Which trump to name."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from threading import Event

from ..deals.contract import contract_of
from ..deals.view import View, naming_seat
from ..errors import OptionError, RulesError
from ..game.cards import SEAT_NAMES, SEAT_NUMBERS, Call, Seat, Suit
from ..game.rules import Chooser
from ..game.scoring import Outcome
from ..game.state import State
from ..guessing.estimating import CALL_SHARE
from ..guessing.hidden import HiddenHand
from ..guessing.knowledge import Knowledge
from ..guessing.naming import rule_of_thumb
from ..guessing.sampling import Result
from ..guessing.solving import RoughSolver
from ..guessing.weighing import Reading
from ..limits import Limits
from ..values import public
from .hint import HintQuestion, Level, best_first, read_level


@public
@dataclass(frozen=True)
class TrumpEstimate:
    """Averages for the asking side. Fewer than two samples give no standard error."""

    trump: Suit | Call
    mean_score: float
    mean_points: float
    standard_error: float | None
    win_chance: float


@public
@dataclass(frozen=True)
class TrumpHint:
    """`trumps` has the best first, and includes `Call.PASS` where a pass is allowed."""

    seat: Seat
    best: Suit | Call
    samples: int
    exact: bool
    hidden: tuple[HiddenHand, ...]
    trumps: tuple[TrumpEstimate, ...]
    nodes: int = field(default=0, compare=False)


class SuggestTrump(HintQuestion[TrumpHint]):
    def answer(self, limits: Limits) -> TrumpHint:
        view, rules, seat = self.view, self.view.rules, naming_seat(self.view)
        if rules.chooser is Chooser.TURNED:
            raise RulesError(
                f"nobody names trump in {rules.variant}: give the turned card or the trump", "trump"
            )
        if view.trump is not None:
            raise OptionError("trump has been named already: leave it out to ask for one", "trump")
        if view.seat not in (None, seat):
            raise OptionError(f"{SEAT_NAMES[seat]} names trump, and not seat {view.seat}", "seat")
        if self.uses_model:
            return self._by_model(seat, limits)
        return self._by_exact_samples(seat, limits)

    def _by_model(self, seat: Seat, limits: Limits) -> TrumpHint:
        limits.check_cancel()
        view, rules = self.view, self.view.rules
        reading = Reading(view, seat)
        solver = RoughSolver(rules, reading, SEAT_NUMBERS[seat], limits)
        contracts = {trump: contract_of(replace(view, trump=trump)) for trump in rules.trumps}
        calls: list[Suit | Call] = [*rules.trumps]
        if rules.may_pass and not view.passed:
            calls.append(Call.PASS)

        def try_each_call(deals: bytes) -> dict[tuple[Suit | Call, str], Sequence[int]]:
            found: dict[tuple[Suit | Call, str], Sequence[int]] = {}
            for trump, (_, suit, stakes) in contracts.items():
                points = found[trump, "points"] = solver.under(suit, deals)
                found[trump, "score"] = [stakes.ns_margin(Outcome(each)) for each in points]
            if Call.PASS in calls:
                named = reading.player.partners_calls(deals, rules.no_trump)
                for kind in ("points", "score"):
                    found[Call.PASS, kind] = [
                        found[calls[call], kind][deal] for deal, call in enumerate(named)
                    ]
            return found

        solved, trumps = self.solved(solver, try_each_call), []
        model_order = (*rules.pack.suits, Call.NO_TRUMP, Call.PASS)
        expected = dict(zip(model_order, reading.player.calls(), strict=True))
        for call, error in zip(calls, self.misjudged(len(calls)), strict=True):
            score, points, win_chance = expected[call]
            # The model's score has the double of no-trump in it, and no other.
            stakes = contracts[rules.trumps[0] if call is Call.PASS else call].stakes
            score = (score + error) * stakes.multiplier / (2 if call is Call.NO_TRUMP else 1)
            scores, taken = (
                solved.sample((call, kind), CALL_SHARE) for kind in ("score", "points")
            )
            if scores and taken:
                score, points = scores.blended(score), taken.blended(points)
            trumps.append(TrumpEstimate(call, score, points, scores and scores.error(), win_chance))
        ranked, samples = best_first(trumps), len(solved.weights)
        return TrumpHint(
            seat, ranked[0].trump, samples, solved.exact, reading.hidden, ranked, solved.nodes
        )

    def _by_exact_samples(self, seat: Seat, limits: Limits) -> TrumpHint:
        view, rules, sampler = self.view, self.view.rules, self.sampler(limits)
        knowledge = Knowledge(view, seat)

        def try_each_call(state: State) -> dict[Suit | Call, Result]:
            results: dict[Suit | Call, Result] = {
                trump: sampler.result(state, trump, seat) for trump in rules.trumps
            }
            if rules.may_pass and not view.passed:
                partners = state.hands[SEAT_NUMBERS[seat.partner]]
                results[Call.PASS] = results[rule_of_thumb(partners, rules)]
            return results

        solved = sampler.run(
            try_each_call, knowledge.shuffled_states(sampler.random), knowledge.layouts.count
        )
        trumps = [
            TrumpEstimate(
                call, *solved.averages([each[call] for each in solved.results]).off_by(error)
            )
            for call, error in zip(
                solved.results[0], self.misjudged(len(solved.results[0])), strict=True
            )
        ]
        hidden, ranked, samples = knowledge.hidden_hands(), best_first(trumps), len(solved.results)
        return TrumpHint(seat, ranked[0].trump, samples, solved.exact, hidden, ranked, solved.nodes)


def suggest_trump(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> TrumpHint:
    """Rank the trumps, and a pass, by their mean score for the player who has to choose."""
    return SuggestTrump(view, samples, seed, read_level(level)).answer(
        Limits(timeout, cancel, threads)
    )
