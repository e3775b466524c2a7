"""A player who follows rules of thumb, and sees only their own hand."""

from random import Random

from manille import Card, Game, Pack, Position, Seat, Suit
from manille.game.card_sets import CARDS

RANKS = Pack.FRENCH_32.ranks


def by_rules(game: Game, _: Random) -> Card:
    """With the French pack: cash sure winners, load partner's sure tricks, or play cheaply."""
    position = game.position
    assert position
    seen, legal, trick = _Seen(position), position.legal_cards(), position.trick
    cheapest = min(legal, key=lambda card: (card.suit == position.trump, _height(card)))
    if not trick:
        return seen.lead(legal)
    if seen.holder(trick) == len(trick) - 2 and seen.is_safe(trick):
        return max(legal, key=lambda card: (card.suit != position.trump, _height(card)))
    sure = [
        card
        for card in legal
        if seen.holder((*trick, card)) == len(trick) and seen.is_safe((*trick, card))
    ]
    return min(sure, key=_height) if sure else cheapest


def _height(card: Card) -> int:
    return -RANKS.index(card.rank)


class _Seen:
    """What a careful player remembers: the cards gone, and the suits that opponents lack."""

    def __init__(self, position: Position) -> None:
        self._trump = position.trump
        self._hand = position.hand(position.to_play or Seat.NORTH)
        self._unseen = {*CARDS[Pack.FRENCH_32].values()} - {*self._hand, *position.played}
        self._ruffed: set[Suit] = set()
        replay = Position(position.deal, position.trump, position.leader)
        for card in position.played:
            assert replay.to_play and position.to_play
            is_opponent = replay.to_play.side != position.to_play.side
            if is_opponent and replay.trick and card.suit != replay.trick[0].suit:
                self._ruffed.add(replay.trick[0].suit)
            replay = replay.play(card)

    def _out(self, suit: object) -> list[Card]:
        return [card for card in self._unseen if card.suit == suit]

    def holder(self, trick: tuple[Card, ...]) -> int:
        best = max(
            trick, key=lambda c: (c.suit == self._trump, c.suit == trick[0].suit, _height(c))
        )
        return trick.index(best)

    def is_safe(self, trick: tuple[Card, ...]) -> bool:
        """Whether the card that holds the trick is likely to keep it."""
        best, led = trick[self.holder(trick)], trick[0].suit
        is_short = led in self._ruffed or len(self._out(led)) < 2
        may_be_ruffed = is_short and led != self._trump and self._out(self._trump)
        if len(trick) == 4 or (best.suit != led and not may_be_ruffed):
            return True
        is_master = all(_height(card) < _height(best) for card in self._out(best.suit))
        return is_master and not (may_be_ruffed and best.suit == led)

    def lead(self, legal: tuple[Card, ...]) -> Card:
        """A master, trumps first while any are out; or else low from a short side suit."""
        draws_trumps = bool(self._out(self._trump))
        if masters := [card for card in legal if self.is_safe((card,))]:
            return max(masters, key=lambda c: ((c.suit == self._trump) == draws_trumps, _height(c)))
        suits = [card.suit for card in self._hand]
        return min(legal, key=lambda c: (c.suit == self._trump, _height(c), suits.count(c.suit)))
