"""One way to play a deal out, among all that are best for both sides."""

from collections.abc import Iterable

from .._engine.oracle import Oracle
from ..deals.values.position import Position
from ..game.card_sets import numbers_in
from ..game.cards import side_of
from ..game.scoring import Outcome
from ..game.state import State
from .merits import Merit

_BY_NUMBER = bytes(range(64, 128))


def order_of(wanted: Iterable[int]) -> bytearray:
    """Each card's place among these. The others come after them, the lowest number first."""
    order = bytearray(_BY_NUMBER)
    for place, card in enumerate(wanted):
        order[card] = place
    return order


def played_out(
    position: Position, card: int, outcome: Outcome, order: bytearray, oracle: Oracle
) -> State:
    """The end of the deal, whose `outcome` after `card` is known. `order` chooses among equals."""
    state = position.state.after(card)
    may_be_swept = oracle.may_be_swept(outcome)
    while legal := state.legal:
        if legal.bit_count() == 1:
            card = legal.bit_length() - 1
        elif may_be_swept:  # where cards with the same points can differ in score
            card = _first_by_merit(position, state, order, oracle.card_outcomes(state, outcome))
        else:
            card = oracle.first_best_card(state, outcome, order)
        state = state.after(card)
    return state


def _first_by_merit(
    position: Position, state: State, order: bytearray, outcomes: dict[int, Outcome]
) -> int:
    cards, side = sorted(numbers_in(state.legal), key=order.__getitem__), side_of(state.seat)
    return max(cards, key=lambda card: Merit.of(*position.result(outcomes[card]), side))
