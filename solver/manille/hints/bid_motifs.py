"""Why a trump is named or a deal is doubled, in the terms of the hand and the score."""

from typing import Any

from ..game.bidding import choosing_seat
from ..game.card_sets import CARDS, cards_in, higher_than, highest_in, numbers_in, suit_bits
from ..game.cards import SEAT_NUMBERS, Call, Doubling, Suit, side_of
from ..game.rules import points_in
from ..game.scoring import Outcome
from .estimating import ChoiceEstimate
from .knowledge import Choice, Knowledge
from .reasons import Motif, Reason


def of_call(knowledge: Knowledge, best: Suit | Call, other: Suit | Call) -> Reason | None:
    rules, hand = knowledge.view.rules, knowledge.hand
    holdings = {suit: hand & suit_bits(at) for at, suit in enumerate(rules.pack.suits)}
    if best is Call.PASS:
        longest = max(map(int.bit_count, holdings.values()))
        return Reason(Motif.LEAVES_TO_PARTNER, best, other, way="longest", number=longest)
    void = next((suit for suit, cards in holdings.items() if not cards and suit != best), None)
    if not isinstance(best, Suit):
        masters = _masters(hand)
        cards = cards_in(masters, rules.pack)
        if cards:
            return Reason(Motif.HIGH_CARDS, best, other, cards, number=len(cards), void_suit=void)
        return None
    own = holdings.pop(best)
    rival = (
        holdings[other] if isinstance(other, Suit) else max(holdings.values(), key=int.bit_count)
    )
    facts: dict[str, Any] = {"cards": cards_in(own, rules.pack), "void_suit": void}
    if own.bit_count() > rival.bit_count() or (own and not isinstance(other, Suit)):
        return Reason(Motif.LONG_SUIT, best, other, way="headed", number=own.bit_count(), **facts)
    if (points := points_in(own, rules)) > points_in(rival, rules):
        return Reason(Motif.STRONG_SUIT, best, other, way="headed", number=points, **facts)
    if own and (masters := _masters(rival)):
        master = CARDS[rules.pack][highest_in(masters)]
        return Reason(Motif.SIDE_WINNERS, best, other, (master,), void_suit=void)
    return None


def _masters(hand: int) -> int:
    """The cards that no other hand can beat in their suit."""
    return sum(1 << card for card in numbers_in(hand) if not higher_than(card) & ~hand)


def for_the_match(knowledge: Knowledge, best: Choice, other: Choice) -> Reason:
    """What in the score makes a choice right that expects less."""
    bidding, seat = knowledge.bidding, knowledge.seat
    rules, stakes = bidding.rules, bidding.stakes
    choices = knowledge.action(best), knowledge.action(other)
    assert bidding.start
    needs, state = {}, knowledge.view.state
    for way, each in (("to_win", seat), ("to_hold", seat.after())):
        others = 1 - side_of(SEAT_NUMBERS[each])
        most = Outcome(rules.total_points - state.points[others], not state.tricks[others])
        if (need := rules.target - bidding.start.of(each)) <= stakes.ns_margin(most):
            needs[way] = need
    if needs:
        way = min(needs, key=needs.__getitem__)
        return Reason(Motif.FOR_THE_MATCH, *choices, way=way, number=needs[way])
    way = ""
    if rules.tie_doubles_next and isinstance(best, int) and max(state.points) <= stakes.tie:
        is_ours = choosing_seat(rules, bidding.leader.after()).side == seat.side
        way = "seeks_tie" if is_ours else "avoids_tie"
    return Reason(Motif.FOR_THE_MATCH, *choices, way=way)


def of_double(knowledge: Knowledge, declined: ChoiceEstimate, doubles: bool) -> Reason:
    bidding, lead = knowledge.bidding, declined.mean_score
    least = bidding.stakes.multiplier
    match, is_plain = knowledge.prospects, lead > knowledge.player.margin_to_double * least
    choices = (Doubling.DOUBLE, Doubling.DECLINE)
    choice, other = choices if doubles else choices[::-1]
    if doubles and match and not match.after(-least):
        return Reason(Motif.NOTHING_TO_LOSE, choice, other)
    if not doubles and match and match.after(least) == 1:
        return Reason(Motif.ENOUGH_ALREADY, choice, other)
    if doubles:
        motif = Motif.EXPECTS_TO_WIN if lead > 0 else Motif.MATCH_NEEDS_IT
    elif match and is_plain:
        motif = Motif.MATCH_AT_RISK
    else:
        motif = Motif.TOO_CLOSE if lead > 0 else Motif.EXPECTS_TO_LOSE
    hand, rules = knowledge.hand, bidding.rules
    is_no_trump = bidding.suit < 0
    cards = cards_in(_masters(hand) if is_no_trump else hand & suit_bits(bidding.suit), rules.pack)
    way = "masters" if is_no_trump else "trumps"
    return Reason(motif, choice, other, cards, way=way, number=points_in(hand, rules))
