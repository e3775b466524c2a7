"""Why a card cost points with all hands open, from the best lines after it and after a best one."""

from collections.abc import Sequence

from .._engine.oracle import Oracle
from ..deals.values.position import Position
from ..game.card_sets import CARDS, number_of, numbers_in, numbers_of
from ..game.cards import Card, side_of
from ..game.scoring import Outcome
from ..game.state import State
from ..hints.card_motifs import motifs_of
from ..hints.compare_lines import Comparison, Line, reason_from
from ..hints.facts import Facts
from ..hints.reasons import Motif, Reason


def reason_of_slip(before: Position, rest: Sequence[Card], best: Card, oracle: Oracle) -> Reason:
    """`rest` is the card that was played, and those after it."""
    rules, bidding, state = before.rules, before.bidding, before.state
    played, better = numbers_of(rest, rules.pack, "play"), number_of(best, rules.pack, "play")
    # The more alike the two lines are, the more their difference tells.
    bad = _best_line(state, played[0], played, oracle)
    good = _best_line(state, better, bad.cards, oracle)
    facts = Facts(state, state.hands, is_open=True)
    comparison = Comparison(bidding, len(state.trick), [(good, bad)], is_sure=True)
    found, gained = comparison.borne_out([*motifs_of(facts, better, played[0])])
    if found is None:
        return Reason(Motif.ON_BALANCE, best, rest[0], is_sure=True)
    return reason_from(found, better, played[0], CARDS[rules.pack], gained, is_sure=True)


def _best_line(start: State, card: int, preferred: Sequence[int], oracle: Oracle) -> Line:
    places, state = {each: at for at, each in enumerate(preferred)}, start.after(card)
    end = oracle.outcome(state)

    def keeps_value(after: State, side: int) -> bool:
        if end.ns_points in (0, start.in_play):  # where the all-tricks double may count
            return oracle.outcome(after, Outcome(end.ns_points)) == end
        return oracle.ns_reach(after, end.ns_points + side) != side

    while state.hand:
        *others, card = sorted(numbers_in(state.legal), key=lambda at: places.get(at, 99))
        side = side_of(state.seat)
        state = state.after(next((at for at in others if keeps_value(state.after(at), side)), card))
    lead = len(start.played) - len(start.trick)
    return Line(state.played[lead:], state.seats[lead:])
