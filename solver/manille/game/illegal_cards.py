"""Playing cards that may be illegal, and saying what is wrong with one."""

from collections.abc import Sequence

from ..errors import IllegalPlayError
from ..messages import Message, worded
from .card_sets import CARDS, has, in_choice_order
from .cards import SEATS
from .state import State

# In the order of `Duty` in `state.pyx`.
_DUTIES = ("must_follow", "must_win", "must_undertrump", "undertrump_ban", "seven_rule", "obligada")


def after_legal(state: State, cards: Sequence[int]) -> State:
    """Raises at the first card that may not be played."""
    reached = state.while_legal(cards)
    if (count := len(reached.played) - len(state.played)) < len(cards):
        raise IllegalPlayError(card_refusal(reached, cards[count]), "play")
    return reached


def card_refusal(state: State, card: int) -> Message:
    names = CARDS[state.rules.pack]
    if not state.hand:
        return worded("card_after_end", card=names[card])
    fault = why_illegal(state, state.hand, card)
    if card in state.played:
        fault = worded("card_gone", seat=SEATS[state.seat], card=names[card])
    legal = " ".join(str(names[each]) for each in in_choice_order(state.legal))
    return worded("illegal_card", in_trick=len(state.played) // 4 + 1, fault=fault, legal=legal)


def broken_duty(state: State, hand: int, card: int) -> Message | None:
    """The clause that says what the rule asks, if one bars a card of that hand."""
    duty = state.broken_duty(hand, card)
    return None if duty is None else worded(_DUTIES[duty])


def why_illegal(state: State, hand: int, card: int) -> Message:
    """What is wrong with a card, if the player on turn has that hand."""
    seat, name = SEATS[state.seat], CARDS[state.rules.pack][card]
    duty = broken_duty(state, hand, card)
    if duty is None or not has(hand, card):
        return worded("card_not_held", seat=seat, card=name)
    return worded("duty_broken", seat=seat, duty=duty, card=name)
