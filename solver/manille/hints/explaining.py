"""The reason that a hint gives. It uses the view, the estimates and the play-outs alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..game.card_sets import CARDS, has, suit_of
from ..game.cards import Call, Suit
from ..values import when_asked
from .bid_motifs import for_the_match, of_call
from .card_motifs import is_alike, motifs_of, tempting, why_equal
from .compare_lines import Comparison, Line, reason_from
from .estimating import ChoiceEstimate
from .facts import Facts
from .knowledge import Choice, Knowledge
from .reasons import Motif, Reason

# In points. The network has an error of its own, which no number of samples lessens.
ABOUT_EQUAL = 0.75
_EMPTY = (Motif.ON_BALANCE, Motif.WINS_CARD)  # these say that a choice is better, and not why
_MOST_RIVALS = 3  # that are tried, for a reason that says something

# By card: one that is provably as good, and whether they are equals.
Dominated = dict[int, tuple[int, bool]]


class Explainer:
    """`estimates` has the best choice first, and `lines` gives a card's play-outs."""

    def __init__(
        self,
        knowledge: Knowledge,
        estimates: dict[Choice, ChoiceEstimate],
        dominated: Dominated,
        lines: Callable[[Choice], list[Line]],
    ) -> None:
        self._knowledge, self._estimates = knowledge, estimates
        self._dominated, self._lines = dominated, lines
        self._is_asked = False
        self._names = CARDS[knowledge.bidding.rules.pack]

    @when_asked
    def _facts(self) -> Facts:
        return Facts(
            self._knowledge.state, self._knowledge.player.may_hold(), self._knowledge.bidding
        )

    def _plain(self, motif: Motif, choice: Choice, other: Choice, way: str = "") -> Reason:
        action = self._knowledge.action
        return Reason(motif, action(choice), action(other), way=way)

    def of_best(self, against: Choice | None) -> Reason:
        """Against that choice, or else against a worse one that a player might be tempted by."""
        knowledge, (best, *others) = self._knowledge, self._estimates
        small = ABOUT_EQUAL * knowledge.player.unit * knowledge.bidding.stakes.multiplier
        most = self._estimates[best].mean_score
        gaps = {other: most - self._estimates[other].mean_score for other in others}
        self._is_asked = against not in (None, best)
        rivals = [against] if against is not None and self._is_asked else others
        if gaps[richest := min(rivals, key=gaps.__getitem__)] < -small:
            return for_the_match(knowledge, best, richest)
        worse = [other for other in rivals if gaps[other] > small]
        if not isinstance(best, int):
            return self._of_call(best, (worse or rivals)[0], bool(worse))
        if not worse:
            return self._of_equals(best, rivals)
        if len(worse) > 1:
            natural = tempting(self._facts, sum(1 << card for card in self._cards(self._estimates)))
            natural |= {card for card in self._cards(worse) if suit_of(card) == suit_of(best)}
            worse.sort(key=lambda card: card not in natural)
        close = self._cards([other for other in others if gaps[other] <= small])
        first = None
        for other in self._cards(worse[:_MOST_RIVALS]):
            reason = self._of_dominated(best, other) or self._of_card(best, other, close)
            if reason.motif not in _EMPTY:
                return reason
            first = first or reason
        assert first
        return first

    @staticmethod
    def _cards(choices: Sequence[Choice] | dict[Choice, ChoiceEstimate]) -> list[int]:
        return [each for each in choices if isinstance(each, int)]

    def _of_call(self, best: Choice, other: Choice, is_better: bool) -> Reason:
        """Of two trumps that are about equal, the hand may still tell why one is named."""
        assert isinstance(best, Suit | Call) and isinstance(other, Suit | Call)
        found = of_call(self._knowledge, best, other) if is_better else None
        return found or self._plain(
            Motif.ON_BALANCE if is_better else Motif.ABOUT_EQUAL, best, other
        )

    def _of_equals(self, best: int, rivals: Sequence[Choice]) -> Reason:
        """Cards are called equal only if nothing at the table speaks for the best."""
        facts, cards = self._facts, self._cards(rivals)
        if proved := next(filter(None, (self._of_dominated(best, other) for other in cards)), None):
            return proved
        unlike = [card for card in cards if self._power(card) != self._power(best)]
        if not unlike:
            return self._plain(Motif.ABOUT_EQUAL, best, cards[0], "power")
        for other in reversed(unlike):
            if found := next(motifs_of(facts, best, other, self._is_asked), None):
                reason = reason_from(found, best, other, self._names, None)
                return replace(reason, is_close=True)
        way, apart = why_equal(facts, best, unlike[0])
        return replace(self._plain(Motif.ABOUT_EQUAL, best, unlike[0], way), number=apart)

    def _power(self, card: int) -> int:
        """The one card that stands for a run of equals."""
        while self._dominated.get(card, (0, False))[1]:
            card = self._dominated[card][0]
        return card

    def _of_dominated(self, best: int, other: int) -> Reason | None:
        card, is_same = other, True
        while card != best and card in self._dominated:
            card, is_equal = self._dominated[card]
            is_same &= is_equal
        if card != best or is_same:
            return None
        motif = Motif.RICHER_FOR_US if best < other else Motif.POORER_FOR_THEM
        return self._plain(motif, best, other)

    def _of_card(self, best: int, other: int, close: Sequence[int]) -> Reason:
        """`close` are the cards that are about as good as the best."""
        facts, true = self._facts, motifs_of(self._facts, best, other, self._is_asked)
        pairs = [*zip(self._lines(best), self._lines(other), strict=False)]
        if pairs:
            comparison = Comparison(self._knowledge.bidding, len(facts.trick), pairs, is_sure=False)
            found, gained = comparison.borne_out([*true])
        else:
            found, gained = next(true, None), None
        if found is None:
            return self._plain(Motif.ON_BALANCE, best, other)
        if gained is not None and not (has(facts.hand, gained) or gained in facts.trick):
            gained = None  # where a hidden card ends up is no more than a figure to a player
        alike = [
            self._names[card]
            for card in close
            if any(
                is_alike(found, best, each, card)
                for each in motifs_of(facts, card, other, self._is_asked)
            )
        ]
        reason = reason_from(found, best, other, self._names, gained)
        return replace(reason, equals=(*alike,)) if alike else reason
