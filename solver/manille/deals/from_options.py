"""Deals and views from a record's options, which may hold more than is asked for."""

from dataclasses import replace

from ..errors import OptionError
from ..game.cards import Seat
from ..notation.options import RawOptions
from .values.deal import Deal
from .values.options import has_deal
from .values.position import position_from
from .values.reader import Reader
from .values.view import View, seat_to_act, view_of_hand


def deal_from(options: RawOptions) -> Deal:
    """The play counts only where the hands cannot be told without it."""
    reader = Reader(options)
    hands = reader.hands()
    if reader.is_from_play or (reader.has_play and len({*map(len, hands)}) > 1):
        return position_from(options).deal
    return Deal(hands, reader.rules, **reader.past())


def leader_from(options: RawOptions) -> Seat:
    return Reader(options).leader()


def view_from(options: RawOptions) -> View:
    """With a whole deal in place of a hand, only the asking player's hand is looked at."""
    view = view_of_hand(options)
    if "hand" in options:
        return view
    if "deal" not in options and not has_deal(options):
        raise OptionError.of("hand_missing", "hand")
    return replace(view, hand=deal_from(options).hand(view.seat or seat_to_act(view)))
