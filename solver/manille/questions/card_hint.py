"""Which card to play."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Event

from ..deals.contract import contract_of, missing_trump
from ..deals.view import View, public_states, seat_on_turn
from ..errors import DealError, IllegalPlayError, InputError, OptionError, TimedOutError
from ..game.cards import (
    CARDS,
    SEAT_NAMES,
    SEATS,
    Card,
    Seat,
    Trump,
    choice_order,
    numbers_in,
)
from ..guessing.estimating import CARD_SHARE, averages
from ..guessing.hidden import HiddenHand
from ..guessing.knowledge import Knowledge
from ..guessing.solving import RoughSolver
from ..guessing.weighing import Reading
from ..limits import Limits
from ..values import public
from .hint import HintQuestion, Level, best_first, read_level


@public
@dataclass(frozen=True)
class CardEstimate:
    """Averages for the asking side. Fewer than two samples give no standard error.

    `trick_chance` is the chance that the side wins the present trick.
    """

    card: Card
    mean_score: float
    mean_points: float
    standard_error: float | None
    win_chance: float
    trick_chance: float | None = field(default=None, compare=False)


@public
@dataclass(frozen=True)
class CardHint:
    """`cards` has the best first. A forced card has no samples and no estimates."""

    seat: Seat
    best: Card
    samples: int
    exact: bool
    hidden: tuple[HiddenHand, ...]
    cards: tuple[CardEstimate, ...]
    nodes: int = field(default=0, compare=False)


_SWEEP_TRICKS = 5


class SuggestCard(HintQuestion[CardHint]):
    def answer(self, limits: Limits) -> CardHint:
        view, seat = self.view, seat_on_turn(self.view)
        if view.trump is None:
            raise missing_trump()
        if len(view.played) >= 4 * len(view.rules.pack.ranks):
            raise IllegalPlayError("the deal is over, so there is no card to play", "play")
        if view.seat not in (None, seat):
            raise OptionError(f"{SEAT_NAMES[seat]} is to play, and not seat {view.seat}", "seat")
        try:
            if self.uses_model:
                return self._by_model(seat, view.trump, limits)
            return self._by_exact_samples(seat, view.trump, limits)
        except (DealError, IllegalPlayError):
            _refuse_another_seats_hand(view, seat)
            raise

    def _by_model(self, seat: Seat, trump: Trump, limits: Limits) -> CardHint:
        limits.check_cancel()
        reading, (rules, suit, stakes) = Reading(self.view, seat), contract_of(self.view)
        state, judged = reading.state, reading.player.cards()
        cards = sorted(judged, key=choice_order)
        if len(cards) == 1:
            return CardHint(seat, CARDS[rules.pack][cards[0]], 0, False, reading.hidden, ())
        may_sweep = rules.all_tricks_double and 0 in state.tricks
        if may_sweep and self.level is Level.STRONG and self.work().tricks <= _SWEEP_TRICKS:
            with suppress(TimedOutError):  # only an exact search knows the all-tricks double
                return self._by_exact_samples(seat, trump, limits)
        solver = RoughSolver(rules, reading, state.seat, limits)
        solved = self.solved(solver, partial(solver.after_each, cards, suit))
        points, spread = reading.player.outlook()
        points -= max(merit for merit, _ in judged.values())
        estimates = [
            CardEstimate(
                CARDS[rules.pack][card],
                *averages(
                    points + judged[card][0] + error,
                    spread,
                    solved.sample(card, CARD_SHARE),
                    stakes,
                    state,
                    state.seat & 1,
                ),
                judged[card][1],
            )
            for card, error in zip(cards, self.misjudged(len(cards)), strict=True)
        ]
        ranked, samples = best_first(estimates), len(solved.weights)
        return CardHint(
            seat, ranked[0].card, samples, solved.exact, reading.hidden, ranked, solved.nodes
        )

    def _by_exact_samples(self, seat: Seat, trump: Trump, limits: Limits) -> CardHint:
        rules, suit, _ = contract_of(self.view)
        knowledge, sampler = Knowledge(self.view, seat), self.sampler(limits)
        names, hidden = CARDS[rules.pack], knowledge.hidden_hands()
        cards = sorted(numbers_in(knowledge.own_state.legal(rules, suit)), key=choice_order)
        if len(cards) == 1:
            return CardHint(seat, names[cards[0]], 0, False, hidden, ())
        solved = sampler.run(
            lambda state: sampler.card_results(state, trump, seat),
            knowledge.shuffled_states(sampler.random),
            knowledge.layouts.count,
        )
        estimates = []
        for card, error in zip(cards, self.misjudged(len(cards)), strict=True):
            results = [each[card] for each in solved.results]
            trick_chance = sum(result.takes_trick for result in results) / len(results)
            estimates.append(
                CardEstimate(names[card], *solved.averages(results).off_by(error), trick_chance)
            )
        ranked, samples = best_first(estimates), len(solved.results)
        return CardHint(seat, ranked[0].card, samples, solved.exact, hidden, ranked, solved.nodes)


def _refuse_another_seats_hand(view: View, on_turn: Seat) -> None:
    """The likeliest slip: the hand has cards that one other seat played, and fits that seat."""
    turns = zip(public_states(view), view.played, strict=False)
    players = {SEATS[state.seat] for state, card in turns if card in view.hand}
    if len(players) == 1 and (owner := players.pop()) != on_turn:
        try:
            Knowledge(view, owner)
        except InputError:
            return
        raise IllegalPlayError(
            f"it is {SEAT_NAMES[on_turn]}'s turn, but this hand is {SEAT_NAMES[owner]}'s: "
            "give the hand of the player on turn",
            "play",
        ) from None


def suggest_card(
    view: View,
    *,
    samples: int = 100,
    seed: int = 0,
    level: Level | str = "strong",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> CardHint:
    """Rank the legal cards of the player on turn by their mean score over deals that fit."""
    return SuggestCard(view, samples, seed, read_level(level)).answer(
        Limits(timeout, cancel, threads)
    )
