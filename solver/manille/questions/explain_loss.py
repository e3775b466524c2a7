"""Why a card cost points with all hands open, from the best lines after it and after a best one."""

from collections.abc import Sequence

from .._engine.oracle import Oracle
from ..deals.values.position import Position
from ..game.card_sets import CARDS
from ..game.scoring import Outcome
from ..hints.card_motifs import motifs_of
from ..hints.compare_lines import Comparison, Line, reason_from
from ..hints.facts import Facts
from ..hints.reasons import Motif, Reason
from .best_lines import order_of, played_out


def lines_to_compare(
    before: Position, rest: Sequence[int], better: int, outcomes: dict[int, Outcome], oracle: Oracle
) -> tuple[Line, Line]:
    """`rest` is the card that was played, and those after it. `outcomes` has both cards'."""
    lead = len(before.state.played) - len(before.state.trick)

    def line_after(card: int, wanted: Sequence[int]) -> Line:
        end = played_out(before, card, outcomes[card], order_of(wanted), oracle)
        return Line(end.played[lead:], end.seats[lead:])

    # The more alike the two lines are, the more their difference tells.
    bad = line_after(rest[0], rest)
    return line_after(better, bad.cards), bad


def explain_loss(before: Position, played: int, better: int, lines: tuple[Line, Line]) -> Reason:
    state, names = before.state, CARDS[before.rules.pack]
    facts = Facts(state, state.hands, before.bidding, is_open=True)
    comparison = Comparison(before.bidding, len(state.trick), [lines], is_sure=True)
    found, gained = comparison.borne_out([*motifs_of(facts, better, played, is_asked=True)])
    if found is None:
        return Reason(Motif.ON_BALANCE, names[better], names[played], is_sure=True)
    return reason_from(found, better, played, names, gained, is_sure=True)
