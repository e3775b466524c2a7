"""The reason that a hint gives. It uses the view, the estimates and the play-outs alone."""

from collections.abc import Callable
from typing import NamedTuple

from ..game.card_sets import CARDS, numbers_in, suit_bits
from ..game.cards import Call, Doubling, Suit
from ..game.rules import points_in
from .compare_lines import Comparison, Line
from .estimating import Estimate
from .knowledge import Choice, Knowledge
from .reasons import Motif, Reason

_ABOUT_EQUAL = 0.75  # in points


class Explainer(NamedTuple):
    knowledge: Knowledge
    estimates: dict[Choice, Estimate]  # the best first
    lines: Callable[[Choice], list[Line]]

    def _reason(self, motif: Motif, choice: Choice, other: Choice, *cards: int) -> Reason:
        action, names = self.knowledge.action, CARDS[self.knowledge.view.rules.pack]
        return Reason(motif, action(choice), action(other), tuple(names[card] for card in cards))

    def of_best(self, against: Choice | None) -> Reason:
        knowledge, (best, *others) = self.knowledge, self.estimates
        small = _ABOUT_EQUAL * knowledge.player.unit * knowledge.bidding.stakes.multiplier
        gaps = {
            other: self.estimates[best].mean_score - self.estimates[other].mean_score
            for other in (others if against is None else [against])
        }
        if gaps[richest := min(gaps, key=gaps.__getitem__)] < -small:
            return self._reason(Motif.FOR_THE_MATCH, best, richest)
        other = next((other for other, gap in gaps.items() if gap > small), next(iter(gaps)))
        if isinstance(best, int) and isinstance(other, int):
            found = self._of_waste(best, other) or (
                gaps[other] > small and self._of_card(best, other)
            )
        else:
            found = gaps[other] > small and self._of_call(best, other)
        plain = Motif.ON_BALANCE if gaps[other] > small else Motif.ABOUT_EQUAL
        return found or self._reason(plain, best, other)

    def _of_waste(self, best: int, other: int) -> Reason | None:
        waste, card, is_same = self.knowledge.player.waste(), other, True
        while card != best and card in waste:
            card, is_equal = waste[card]
            is_same &= is_equal
        if card != best or is_same:
            return None
        motif = Motif.RICHER_FOR_US if best < other else Motif.POORER_FOR_THEM
        return self._reason(motif, best, other)

    def _of_card(self, best: int, other: int) -> Reason | None:
        bidding, turn = self.knowledge.bidding, len(self.knowledge.view.played) % 4
        pairs = [*zip(self.lines(best), self.lines(other), strict=False)]
        return Comparison(bidding, turn, pairs, is_sure=False).reason() if pairs else None

    def _of_call(self, best: Choice, other: Choice) -> Reason | None:
        rules, hand = self.knowledge.view.rules, self.knowledge.hand
        if best is Call.PASS:
            return self._reason(Motif.LEAVES_TO_PARTNER, best, other)
        if not isinstance(best, Suit):
            return None
        holdings = {suit: hand & suit_bits(at) for at, suit in enumerate(rules.pack.suits)}
        own = holdings.pop(best)
        rivals = [holdings[other]] if isinstance(other, Suit) else holdings.values()
        for motif, size in (
            (Motif.LONG_SUIT, int.bit_count),
            (Motif.STRONG_SUIT, lambda cards: points_in(cards, rules)),
        ):
            if size(own) > max(map(size, rivals)):
                rival = max(holdings, key=lambda suit: size(holdings[suit]))
                return self._reason(
                    motif, best, other if isinstance(other, Suit) else rival, *numbers_in(own)
                )
        return None

    def of_double(self, doubles: bool) -> Reason:
        knowledge, lead = self.knowledge, self.estimates[Doubling.DECLINE].mean_score
        least = knowledge.bidding.stakes.multiplier
        match, is_plain = knowledge.prospects, lead > knowledge.player.margin_to_double * least
        if doubles and match and not match.after(-least):
            motif = Motif.NOTHING_TO_LOSE
        elif doubles:
            motif = Motif.EXPECTS_TO_WIN if lead > 0 else Motif.MATCH_NEEDS_IT
        elif match and match.after(least) == 1:
            motif = Motif.ENOUGH_ALREADY
        elif match and is_plain:
            motif = Motif.MATCH_AT_RISK
        else:
            motif = Motif.TOO_CLOSE if lead > 0 else Motif.EXPECTS_TO_LOSE
        choices = (Doubling.DOUBLE, Doubling.DECLINE)
        return self._reason(motif, *(choices if doubles else reversed(choices)))
