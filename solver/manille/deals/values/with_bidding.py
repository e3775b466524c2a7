"""What a position and a view have in common: a bidding, and the cards played since."""

from ...game.bidding import Bidding
from ...game.card_sets import CARDS
from ...game.cards import Card, Seat, Sides, Trump
from ...game.rules import Rules
from ...game.state import State
from ...values import Value


class WithBidding(Value):
    """It offers the facts of its `Bidding` as its own."""

    bidding: Bidding
    state: State
    played: tuple[Card, ...]

    @property
    def rules(self) -> Rules:
        return self.bidding.rules

    @property
    def leader(self) -> Seat:
        return self.bidding.leader

    @property
    def trump(self) -> Trump | None:
        return self.bidding.trump

    @property
    def passed(self) -> bool:
        return self.bidding.passed

    @property
    def turned(self) -> Card | None:
        return self.bidding.turned

    @property
    def doubles(self) -> int:
        return self.bidding.doubles

    @property
    def doubled_by(self) -> tuple[Seat, ...]:
        return self.bidding.doubled_by

    @property
    def declined(self) -> int | None:
        return self.bidding.declined

    @property
    def ties(self) -> int:
        return self.bidding.ties

    @property
    def after_tie(self) -> bool:
        return self.bidding.ties > 0

    @property
    def start(self) -> Sides | None:
        return self.bidding.start


def cards_played(subject: WithBidding) -> tuple[Card, ...]:
    return tuple(map(CARDS[subject.rules.pack].__getitem__, subject.state.played))
