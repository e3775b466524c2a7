"""How far a match has come, and the step from each action to the next."""

from typing import NamedTuple

from ...errors import IllegalPlayError
from ...game.bidding import Bidding
from ...game.card_sets import NUMBERS, has
from ...game.cards import Action, Card, Doubling, Seat
from ...game.rules import Chooser
from ...game.scoring import Outcome
from ...messages import worded
from ..values.deal import Deal
from ..values.position import Position
from ..values.to_options import written_sides
from .sheet import SheetLine, Standing
from .supply import Seeded, Supplied, turned_place

Turn = tuple[Seat, Action]


class FinishedDeal(NamedTuple):
    """A link in a chain that games share, so that a step copies none."""

    earlier: "FinishedDeal | None"
    number: int
    position: Position
    turns: tuple[Turn, ...]
    line: SheetLine


class Progress(NamedTuple):
    """Once the match is won, or while it needs a deal, it has no `deal` and nobody `to_act`.

    The bidding and the position are then those of the last deal.
    """

    standing: Standing
    supply: Seeded | Supplied
    finished: FinishedDeal | None
    bidding: Bidding
    deal: Deal | None = None
    position: Position | None = None
    turns: tuple[Turn, ...] = ()
    to_act: Seat | None = None

    @staticmethod
    def opening(standing: Standing, supply: Seeded | Supplied) -> "Progress":
        return Progress(standing, supply, None, standing.bidding()).with_next_deal()

    @property
    def finished_count(self) -> int:
        return self.finished.number if self.finished else 0

    @property
    def needs_deal(self) -> bool:
        return self.deal is None and not self.standing.winner

    @property
    def actions(self) -> tuple[Action, ...]:
        if self.deal is None:
            return ()
        if self.position is None:
            return self.bidding.calls or self.deal.hand(self.bidding.dealer)
        return tuple(Doubling) if self.bidding.doublers else self.position.legal_cards()

    def past(self) -> list[FinishedDeal]:
        past, link = [], self.finished
        while link:
            past.append(link)
            link = link.earlier
        return past[::-1]

    def after(self, action: Action, asker: Seat | None) -> "Progress":
        """An error shows no cards but the `asker`'s."""
        standing, supply, finished, bidding, deal, position, turns, seat = self
        if seat is None:
            raise self.refusal(action, asker)
        turns = (*turns, (seat, action))
        if position is None or bidding.doublers:
            if action not in self.actions:
                raise self.refusal(action, asker)
            return self._replace(turns=turns).with_bidding(bidding.after(action))
        card = NUMBERS[standing.rules.pack].get(action) if isinstance(action, Card) else None
        if card is None or not has(position.state.legal, card):
            raise self.refusal(action, asker)
        position = position.at(position.state.after(card))
        if seat := position.to_play:
            return Progress(standing, supply, finished, bidding, deal, position, turns, seat)
        number = self.finished_count + 1
        standing, line = standing.scored(str(number), position.bidding, Outcome.of(position.state))
        finished = FinishedDeal(finished, number, position, turns, line)
        return Progress(standing, supply, finished, bidding, None, position).with_next_deal()

    def with_next_deal(self) -> "Progress":
        if self.standing.winner:
            return self
        deal, supply = self.supply.next(self.standing.rules)
        return self._replace(supply=supply).with_deal(deal) if deal else self

    def with_deal(self, deal: Deal) -> "Progress":
        standing, turned = self.standing, None
        if standing.rules.chooser is Chooser.TURNED and isinstance(self.supply, Seeded):
            hand = deal.hand(standing.leader.after(-1))
            turned = hand[turned_place(self.supply.seed, self.finished_count) % len(hand)]
        return self._replace(deal=deal).with_bidding(standing.bidding(turned=turned, declined=0))

    def with_bidding(self, bidding: Bidding) -> "Progress":
        assert self.deal
        position = Position.of(self.deal, bidding) if bidding.trump else None
        to_act = bidding.to_act or bidding.leader
        return self._replace(bidding=bidding, position=position, to_act=to_act)

    def refusal(self, action: Action, asker: Seat | None) -> IllegalPlayError:
        """Says whose turn it is and what they may do, but shows their cards to that seat alone."""
        seat, allowed = self.to_act, " ".join(map(str, self.actions))
        if self.needs_deal:
            said = worded("deal_needed")
        elif seat is None:
            said = worded("match_over", score=written_sides(self.standing.total))
        elif asker != seat and isinstance(self.actions[0], Card):
            turn = "turn_to_play" if self.position else "turn_to_turn"
            said = worded(turn, action=str(action), seat=seat)
        else:
            said = worded("turn_to_act", action=str(action), seat=seat, allowed=allowed)
        return IllegalPlayError(said, "action")
