"""What a legal card, or a condition, tells of the hands as they were dealt."""

from functools import partial

from ...game.bidding import Bidding
from ...game.card_sets import (
    WHOLE_PACK,
    has,
    higher_than,
    number_of,
    numbers_in,
    suit_bits,
    suit_of,
)
from ...game.legality import best_place, legal_cards
from ...game.rules import Rules, points_in
from ...game.state import OpenPlay
from ...notation.conditions import UNBOUNDED, Condition
from .layouts import Quota, count_among


def quota_of(condition: Condition, rules: Rules) -> Quota:
    if condition.card:
        measure = count_among(1 << number_of(condition.card, rules.pack, "where"))
    elif condition.suit is not None:
        measure = count_among(suit_bits(condition.suit))
    else:
        measure = partial(points_in, rules=rules)
    return Quota(condition.seats, measure, condition.low, condition.high)


def ruled_out(bidding: Bidding, play: OpenPlay, index: int, led: int) -> int:
    """The cards beside which that card of the play would have been illegal.

    `led` has a bit for each suit that was led before the play.
    """
    rules, card = bidding.rules, play.cards[index]
    if _may_hide_winner(rules):
        rules = Rules.of(rules, must_undertrump=False)
    before = play.before(index)
    state, barred = before.state(rules), 0
    for other in numbers_in(WHOLE_PACK[rules.pack] & ~sum(before.played_by())):
        pair = 1 << card | 1 << other
        if not has(legal_cards(rules, bidding.suit, led | state.led, state.trick, pair), card):
            barred |= 1 << other
    return barred


def discard_quotas(bidding: Bidding, play: OpenPlay) -> dict[int, Quota]:
    """By the place of a card in the play: what it tells that rules out no single card.

    Under `must_undertrump` without `must_win`, a player who throws a card on an opponent's trump
    has no trump at all, or one that could have won.
    """
    trump, found = bidding.suit, dict[int, Quota]()
    for index, card in enumerate(play.cards if _may_hide_winner(bidding.rules) else ()):
        trick = play.cards[index - index % 4 : index]
        if not trick or suit_of(card) in (trump, suit_of(trick[0])):
            continue
        place = best_place(trick, trump)
        if suit_of(trick[place]) == trump and place != len(trick) - 2:
            trumps = suit_bits(trump) & ~sum(play.before(index).played_by())
            measure = partial(_winner_outweighs_losers, trumps, higher_than(trick[place]))
            found[index] = Quota((play.seats[index],), measure, 0, UNBOUNDED)
    return found


def _may_hide_winner(rules: Rules) -> bool:
    return rules.must_undertrump and not rules.must_win


def _winner_outweighs_losers(trumps: int, winners: int, held: int) -> int:
    """Below zero just if the cards have a trump, but none that wins."""
    winning, losing = held & trumps & winners, held & trumps & ~winners
    return trumps.bit_count() * winning.bit_count() - losing.bit_count()
