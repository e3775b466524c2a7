"""Finding a card's reason, in what differs between the play after it and after another.

The gap in card points is the sum, over the counting cards, of each one's worth times the change in
how often the side takes it. The largest term is the reason, and the lines show how it comes about.
"""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from ..game.bidding import Bidding
from ..game.card_sets import CARDS, rank_of, suit_of
from ..game.cards import SEATS, are_opponents, side_of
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

    def taker(self, card: int) -> int:
        return self.seats[self.cards.index(card) // 4 * 4 + 4]

    def trick_with(self, card: int) -> PlayedTrick:
        start = self.cards.index(card) // 4 * 4
        winner = self.seats[start + 4]
        place = (winner - self.seats[start]) % 4
        return PlayedTrick(start // 4, self.cards[start : start + 4], place, winner)

    def held_by(self, seat: int) -> list[int]:
        return [card for card, its in zip(self.cards, self.seats, strict=False) if its == seat]


class Found(NamedTuple):
    motif: Motif
    forced_out: int | None = None
    seat: int | None = None


class Comparison(NamedTuple):
    """Lines of the same deals that part at the card in place `turn`: the better, and the worse."""

    bidding: Bidding
    turn: int
    pairs: Sequence[tuple[Line, Line]]
    is_sure: bool  # there is one deal, and its lines are best play

    def reason(self) -> Reason | None:
        """None if no counting card stands out."""
        key, pairs = self._key_card()
        if not pairs:
            return None
        ways = Counter(self._way(key, *pair) for pair in pairs)
        motifs = Counter(way.motif for way in ways.elements())
        motif, count = motifs.most_common(1)[0]
        found = next(way for way, _ in ways.most_common() if way.motif is motif)
        if 2 * count < len(pairs):
            found = Found(Motif.WINS_CARD)
        names, (good, bad) = CARDS[self.bidding.rules.pack], pairs[0]
        return Reason(
            found.motif,
            names[good.cards[self.turn]],
            names[bad.cards[self.turn]],
            tuple(names[card] for card in (key, found.forced_out) if card is not None),
            None if found.seat is None else SEATS[found.seat],
            self.is_sure,
        )

    def _key_card(self) -> tuple[int, list[tuple[Line, Line]]]:
        """With the deals in which the better card wins it, and the worse does not."""
        first, worths = self.pairs[0][0], self.bidding.rules.card_points
        side, most, key, deals = side_of(first.seats[self.turn]), 0.0, 0, []
        for card in first.cards:
            if rank_of(card) >= len(worths):
                continue
            changed = [
                pair
                for pair in self.pairs
                if are_opponents(pair[0].taker(card), pair[1].taker(card))
            ]
            gained = [pair for pair in changed if side_of(pair[0].taker(card)) == side]
            change = 2 * len(gained) - len(changed)
            term = worths[rank_of(card)] * change
            if self.is_sure:  # of two lines out of many, what differs at once says most
                term *= 1 + any(card in line.cards[:4] for line in self.pairs[0])
            elif change < max(_LEAST_CHANGE * len(self.pairs), _CLEAR_ERRORS * sqrt(len(changed))):
                continue
            if term > most:
                most, key, deals = term, card, gained
        return key, deals

    def _way(self, key: int, good: Line, bad: Line) -> Found:
        """How the key card is won in the one line, or lost in the other."""
        turn, trump = self.turn, self.bidding.suit
        me, card, other = good.seats[turn], good.cards[turn], bad.cards[turn]
        now, won, lost = good.trick_with(card), good.trick_with(key), bad.trick_with(key)
        suit, hand = suit_of(card), good.held_by(me)
        if lost.is_ruffed and lost.number == 0 and lost.place > turn:
            return Found(Motif.AVOIDS_RUFF, seat=lost.winner)
        draws = turn == 0 and suit == trump != suit_of(other) and trump in _suits(now.cards[1::2])
        if draws and lost.is_ruffed and suit_of(key) != trump:
            return Found(Motif.DRAWS_TRUMPS)
        if won.number == 0 and won.winner == me:
            is_master = all(
                each in hand for each in good.cards if suit_of(each) == suit and each < card
            )
            cashes = key == card and is_master and not won.is_ruffed
            return Found(Motif.CASHES_MASTER if cashes else Motif.TAKES_TRICK)
        if won.number == 0 and turn == 0 and won.is_ruffed:
            return Found(Motif.PARTNER_TRUMPS, seat=won.winner)
        if won.number == 0:
            return Found(Motif.GIVES_POINTS if key == card else Motif.WINS_CARD)
        if key == other:
            return Found(Motif.KEEPS_CARD)
        high = now.cards[now.place]
        is_forced = (
            are_opponents(now.winner, me)
            and now.place > turn
            and suit_of(high) == suit == suit_of(key)
        )
        if is_forced and high < key == won.cards[won.place]:
            return Found(Motif.FORCES_OUT, forced_out=high)
        is_last = _suits(hand).count(suit) == 1
        if is_last and won.winner == me and won.is_ruffed and suit_of(won.cards[0]) == suit:
            return Found(Motif.MAKES_VOID)
        return Found(Motif.WINS_CARD)


def _suits(cards: Sequence[int]) -> list[int]:
    return [suit_of(card) for card in cards]
