"""A position or a view in the place of a record."""

from ...game.card_sets import cards_in
from ...notation.options import SEAT_KEYS, RawOptions
from ...notation.part_hands import PartHand
from .known import Placed
from .options import Options
from .position import Position
from .reader import Past, Reader
from .view import View

_OF_THE_DEAL = {*Options.__annotations__, "deal", "hand", *SEAT_KEYS} - {"lang"}


class ValueReader(Reader):
    """It has its facts already, so the `defaults` add only what is asked of it."""

    def __init__(self, value: Position | View, defaults: RawOptions) -> None:
        asked = {key: defaults[key] for key in defaults.keys() - _OF_THE_DEAL}
        seat = value.seat if isinstance(value, View) else defaults.get("seat")
        super().__init__(asked | {"variant": value.rules, "leader": value.leader, "seat": seat})
        self._value, self.bidding, self.played = value, value.bidding, value.state.played
        if isinstance(value, Position):
            self.hands = value.deal.sets

    def ties(self) -> int:
        return self.bidding.ties

    def past(self) -> Past:
        return self._value.deal.past if isinstance(self._value, Position) else Past()

    def part_hands(self) -> tuple[PartHand, ...]:
        pack = self.rules.pack
        return tuple(PartHand(cards_in(hand, pack), has_more=False) for hand in self.hands)

    def hand(self) -> int | None:
        return self._value.held if isinstance(self._value, View) else None

    def known(self) -> Placed:
        return self._value.known if isinstance(self._value, View) else ()
