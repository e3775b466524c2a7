"""How far a match has come, and the step from each action to the next."""

from typing import NamedTuple

from ...errors import IllegalPlayError, OptionError
from ...game.bidding import Bidding
from ...game.card_sets import NUMBERS, has
from ...game.cards import Action, Card, Doubling, Seat
from ...game.illegal_cards import card_refusal
from ...game.rules import Chooser
from ...game.scoring import Outcome
from ...messages import worded
from ...notation.play import read_action
from ...notation.words import Vocabulary
from ..values.deal import Deal
from ..values.position import Position
from ..values.to_options import written_sides
from .sheet import SheetLine, Standing
from .supply import Seeded, Supplied, turned_place

Turn = tuple[Seat, Action]

_CLAIM = "CLAIM"


class FinishedDeal(NamedTuple):
    """A link in a chain that games share, so that a step copies none."""

    earlier: "FinishedDeal | None"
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
    finished_count: int  # a game that was taken up in mid-match has fewer links
    bidding: Bidding
    deal: Deal | None = None
    position: Position | None = None
    turns: tuple[Turn, ...] = ()
    to_act: Seat | None = None

    @staticmethod
    def opening(standing: Standing, supply: Seeded | Supplied) -> "Progress":
        return Progress(standing, supply, None, 0, standing.bidding()).with_next_deal()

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

    @property
    def is_settled(self) -> bool:
        if self.deal is None or self.position is None or self.bidding.doublers:
            return False
        return self.position.state.is_settled

    def past(self) -> list[FinishedDeal]:
        past, link = [], self.finished
        while link:
            past.append(link)
            link = link.earlier
        return past[::-1]

    def acted(
        self, given: object, asker: Seat | None, must_be_on_turn: bool, tells_why: bool = False
    ) -> "Progress":
        """After an action, its text, or a claim. An error shows no cards but the `asker`'s."""
        action = None
        if not (isinstance(given, str) and given.strip().upper() == _CLAIM):
            action = read_action(given, Vocabulary.of(self.standing.rules.pack, "en"))
        if self.to_act is None or (must_be_on_turn and asker is not self.to_act):
            raise self._refusal(action or _CLAIM, asker)
        return self._after(action, asker, tells_why) if action else self._played_out()

    def _played_out(self) -> "Progress":
        if not self.is_settled:
            raise IllegalPlayError.of("not_settled", "action")
        later = self
        while later.finished is self.finished:
            later = later._after(later.actions[0], None)
        return later

    def _after(self, action: Action, asker: Seat | None, tells_why: bool = False) -> "Progress":
        standing, supply, finished, count, bidding, deal, position, turns, seat = self
        assert seat
        turns = (*turns, (seat, action))
        if position is None or bidding.doublers:
            if action not in self.actions:
                raise self._refusal(action, asker)
            return self._replace(turns=turns).with_bidding(bidding.after(action))
        card = NUMBERS[standing.rules.pack].get(action) if isinstance(action, Card) else None
        if card is None or not has(position.state.legal, card):
            if card is not None and tells_why:
                raise IllegalPlayError(card_refusal(position.state, card), "action")
            raise self._refusal(action, asker)
        position = position.at(position.state.after(card))
        if seat := position.to_play:
            return Progress(standing, supply, finished, count, bidding, deal, position, turns, seat)
        count += 1
        standing, line = standing.scored(str(count), position.bidding, Outcome.of(position.state))
        finished = FinishedDeal(finished, position, turns, line)
        return Progress(standing, supply, finished, count, bidding, None, position).with_next_deal()

    def with_more_deals(self, deals: tuple[Deal, ...]) -> "Progress":
        if isinstance(self.supply, Seeded):
            raise OptionError.of("no_deal_needed", "deals")
        supplied = self._replace(supply=Supplied(self.supply.waiting + deals))
        return supplied.with_next_deal() if self.needs_deal else supplied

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

    def _refusal(self, action: Action | str, asker: Seat | None) -> IllegalPlayError:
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
