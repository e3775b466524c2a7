"""Why a card cost points with all hands open, from the best lines after it and after a best one."""

from collections.abc import Sequence

from .._engine.oracle import Oracle
from ..deals.values.deal import points_in_play
from ..deals.values.position import Position, state_of
from ..game.card_sets import CARDS, number_of, numbers_in, numbers_of
from ..game.cards import Card, side_of
from ..game.scoring import Outcome
from ..game.state import OpenPlay, State
from ..hints.card_motifs import motifs_of
from ..hints.compare_lines import Comparison, Line, reason_from
from ..hints.facts import Facts
from ..hints.reasons import Motif, Reason


def reason_of_slip(before: Position, rest: Sequence[Card], best: Card, oracle: Oracle) -> Reason:
    """`rest` is the card that was played, and those after it."""
    rules, bidding, state = before.rules, before.bidding, state_of(before)
    played, better = numbers_of(rest, rules.pack, "play"), number_of(best, rules.pack, "play")
    # The more alike the two lines are, the more their difference tells.
    bad = _best_line(before, played[0], played, oracle)
    good = _best_line(before, better, bad.cards, oracle)
    hand = state.hands[state.seat]
    facts = Facts(rules, bidding.suit, state.seat, hand, state.trick, state.hands, is_open=True)
    comparison = Comparison(bidding, len(state.trick), [(good, bad)], is_sure=True)
    found, gained = comparison.borne_out([*motifs_of(facts, better, played[0])])
    if found is None:
        return Reason(Motif.ON_BALANCE, best, rest[0], is_sure=True)
    return reason_from(found, better, played[0], CARDS[rules.pack], gained, is_sure=True)


def _best_line(position: Position, card: int, preferred: Sequence[int], oracle: Oracle) -> Line:
    rules, trump, start = position.rules, position.bidding.suit, state_of(position)
    in_play, places = points_in_play(position.deal), {each: at for at, each in enumerate(preferred)}
    cards, state = [*start.trick, card], start.after(card, rules, trump)
    end = oracle.outcome(state, in_play)

    def keeps_value(after: State, side: int) -> bool:
        if end.ns_points in (0, in_play):  # where the all-tricks double may count
            return oracle.outcome(after, in_play, Outcome(end.ns_points)) == end
        return oracle.ns_reach(after, in_play, end.ns_points + side) != side

    while state.hands[state.seat]:
        *others, card = sorted(
            numbers_in(state.legal(rules, trump)), key=lambda at: places.get(at, 99)
        )
        side = side_of(state.seat)
        card = next((at for at in others if keeps_value(state.after(at, rules, trump), side)), card)
        cards.append(card)
        state = state.after(card, rules, trump)
    return Line(*OpenPlay.of(tuple(cards), start.leader, trump))
