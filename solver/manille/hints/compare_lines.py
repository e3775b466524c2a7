"""What differs between the play after one card and after another, and which motif that bears out.

The gap in card points is the sum, over the counting cards, of each one's worth times the change in
how often the side takes it. A motif is borne out if its card has a large term in that sum.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from math import sqrt
from typing import NamedTuple

from ..game.bidding import Bidding
from ..game.card_sets import rank_of, suit_of
from ..game.cards import SEATS, Card, are_opponents, side_of
from .card_motifs import Found
from .reasons import Motif, Reason

# In play-outs, a card must change hands so often, and by so many standard errors, to stand out.
_LEAST_CHANGE = 0.1
_CLEAR_ERRORS = 2


class PlayedTrick(NamedTuple):
    number: int  # from 0, the present one
    cards: Sequence[int]
    place: int  # of the card that wins it
    winner: int

    @property
    def is_ruffed(self) -> bool:
        return suit_of(self.cards[self.place]) != suit_of(self.cards[0])


class Line(NamedTuple):
    """The play of a deal, from the lead of the present trick to the end."""

    cards: Sequence[int]
    seats: Sequence[int]  # who played each card, and last who took the last trick

    def taken_by(self, side: int) -> set[int]:
        taken: set[int] = set()
        for lead in range(0, len(self.cards), 4):
            if side_of(self.seats[lead + 4]) == side:
                taken.update(self.cards[lead : lead + 4])
        return taken

    def trick_with(self, card: int) -> PlayedTrick:
        start = self.cards.index(card) // 4 * 4
        winner = self.seats[start + 4]
        place = (winner - self.seats[start]) % 4
        return PlayedTrick(start // 4, self.cards[start : start + 4], place, winner)

    def held_by(self, seat: int) -> list[int]:
        return [card for card, its in zip(self.cards, self.seats, strict=False) if its == seat]


def reason_from(
    found: Found,
    card: int,
    other: int,
    names: Mapping[int, Card],
    gained: int | None,
    is_sure: bool = False,
) -> Reason:
    return Reason(
        found.motif,
        names[card],
        names[other],
        tuple([names[each] for each in found.cards]),
        None if found.seat is None else SEATS[found.seat],
        is_sure,
        found.way,
        found.number,
        gained=None if gained is None else names[gained],
    )


class Comparison(NamedTuple):
    """Lines of the same deals that part at the card in place `turn`: the better, and the worse."""

    bidding: Bidding
    turn: int
    pairs: Sequence[tuple[Line, Line]]
    is_sure: bool  # there is one deal, and its lines are best play

    def borne_out(self, true: Sequence[Found]) -> tuple[Found | None, int | None]:
        """The motif to give, of those that are `true`, and any card that is clearly won by it.

        Where the lines bear out none, they may show one of their own.
        """
        terms = self._terms()
        key = max(terms, key=terms.__getitem__, default=0)
        gained = key if terms.get(key, 0) > 0 else None
        seen = None if gained is None else self._usual_way(gained)
        is_telling = seen is not None and seen.motif is not Motif.WINS_CARD
        fitting = [each for each in true if not self._belies(each, terms)]
        fitting = [each for each in fitting if not (is_telling and each.is_slight)]
        if fitting and fitting[0].comes_first:
            return fitting[0], gained
        if confirmed := [each for each in fitting if terms.get(each.cards[0], 0) > 0]:
            found = max(confirmed, key=lambda each: terms[each.cards[0]])
            return found, found.cards[0]
        if fitting and not is_telling:
            return fitting[0], gained
        return seen, gained if is_telling and seen and seen.motif is not Motif.AVOIDS_RUFF else None

    @staticmethod
    def _belies(found: Found, terms: Mapping[int, float]) -> bool:
        """The card that a motif would save or bring home is in fact lost more often."""
        is_kept_to_win = found.motif is Motif.KEEPS_CARD and found.way in ("master", "trump")
        return terms.get(found.cards[0], 0) < 0 and not is_kept_to_win

    def _terms(self) -> dict[int, float]:
        """By counting card, where it clearly changes hands: what the better card gains on it."""
        worths, terms = self.bidding.rules.card_points, {}
        side = side_of(self.pairs[0][0].seats[self.turn])
        takings = [(good.taken_by(side), bad.taken_by(side)) for good, bad in self.pairs]
        won = Counter(chain.from_iterable([good - bad for good, bad in takings]))
        lost = Counter(chain.from_iterable([bad - good for good, bad in takings]))
        for card in self.pairs[0][0].cards:
            if rank_of(card) >= len(worths) or not (card in won or card in lost):
                continue
            change, changed = won[card] - lost[card], won[card] + lost[card]
            terms[card] = float(worths[rank_of(card)] * change)
            if self.is_sure:  # of two lines out of many, what differs at once says most
                terms[card] *= 1 + any(card in line.cards[:4] for line in self.pairs[0])
            elif abs(change) < max(_LEAST_CHANGE * len(self.pairs), _CLEAR_ERRORS * sqrt(changed)):
                del terms[card]
        return terms

    def _usual_way(self, key: int) -> Found:
        """Only open hands show how the card is won. In play-outs that is no fact of the deal."""
        return (
            self._way(key, *self.pairs[0]) if self.is_sure else Found(Motif.WINS_CARD, "", (key,))
        )

    def _way(self, key: int, good: Line, bad: Line) -> Found:
        """How the key card is won in the one line, or lost in the other."""
        turn, trump = self.turn, self.bidding.suit
        me, card, other = good.seats[turn], good.cards[turn], bad.cards[turn]
        now, won, lost = good.trick_with(card), good.trick_with(key), bad.trick_with(key)
        suit, hand = suit_of(card), good.held_by(me)
        if lost.is_ruffed and lost.number == 0 and lost.place > turn:
            return Found(Motif.AVOIDS_RUFF, "", (key,), seat=lost.winner)
        draws = turn == 0 and suit == trump != suit_of(other) and trump in _suits(now.cards[1::2])
        if draws and lost.is_ruffed and suit_of(key) != trump:
            return Found(Motif.DRAWS_TRUMPS, "", (key,))
        if won.number == 0 and won.winner == me:
            is_master = all(
                each in hand for each in good.cards if suit_of(each) == suit and each < card
            )
            cashes = key == card and is_master and not won.is_ruffed
            return Found(Motif.CASHES_MASTER if cashes else Motif.TAKES_TRICK, "", (key,))
        if won.number == 0 and turn == 0 and won.is_ruffed:
            return Found(Motif.PARTNER_TRUMPS, "", (key,), seat=won.winner)
        if won.number == 0:
            return Found(Motif.GIVES_POINTS if key == card else Motif.WINS_CARD, "", (key,))
        if key == other:
            return Found(Motif.KEEPS_CARD, "", (key,))
        high = now.cards[now.place]
        is_forced = (
            are_opponents(now.winner, me)
            and now.place > turn
            and suit_of(high) == suit == suit_of(key)
        )
        if is_forced and high < key == won.cards[won.place]:
            return Found(Motif.FORCES_OUT, "", (key, high))
        is_last = _suits(hand).count(suit) == 1
        if is_last and won.winner == me and won.is_ruffed and suit_of(won.cards[0]) == suit:
            return Found(Motif.MAKES_VOID, "", (key,))
        return Found(Motif.WINS_CARD, "", (key,))


def _suits(cards: Sequence[int]) -> list[int]:
    return [suit_of(card) for card in cards]
