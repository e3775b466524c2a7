"""What a legal card, or a condition, tells of the hands as they were dealt."""

from functools import partial

from ...game.card_sets import (
    NO_HANDS,
    WHOLE_PACK,
    has,
    higher_than,
    number_of,
    numbers_in,
    suit_bits,
    suit_of,
)
from ...game.cards import are_opponents
from ...game.rules import Rules, points_in
from ...game.state import State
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


def ruled_out(play: State, index: int, led: int) -> int:
    """The cards beside which that card of the play would have been illegal.

    `led` has a bit for each suit that was led before the play.
    """
    rules, card = play.rules, play.played[index]
    if _may_hide_winner(rules):
        rules = Rules.of(rules, must_undertrump=False)
    state = State(rules, play.trump, NO_HANDS, play.seats[0], led).after_all(play.played[:index])
    unplayed = numbers_in(WHOLE_PACK[rules.pack] & ~sum(state.played_by()))
    return sum(
        1 << other for other in unplayed if not has(state.allowed(1 << card | 1 << other), card)
    )


def discard_quotas(play: State) -> dict[int, Quota]:
    """By the place of a card in the play: what it tells that rules out no single card.

    Under `must_undertrump` without `must_win`, a player who throws a card on an opponent's trump
    has no trump at all, or one that could have won.
    """
    trump, found = play.trump, dict[int, Quota]()
    for index, card in enumerate(play.played if _may_hide_winner(play.rules) else ()):
        before = play.before(index)
        if not before.trick or suit_of(card) in (trump, suit_of(before.trick[0])):
            continue
        best = before.trick[(before.holder - before.leader) % 4]
        if suit_of(best) == trump and are_opponents(before.holder, before.seat):
            trumps = suit_bits(trump) & ~sum(before.played_by())
            measure = partial(_winner_outweighs_losers, trumps, higher_than(best))
            found[index] = Quota((before.seat,), measure, 0, UNBOUNDED)
    return found


def _may_hide_winner(rules: Rules) -> bool:
    return rules.must_undertrump and not rules.must_win


def _winner_outweighs_losers(trumps: int, winners: int, held: int) -> int:
    """Below zero just if the cards have a trump, but none that wins."""
    winning, losing = held & trumps & winners, held & trumps & ~winners
    return trumps.bit_count() * winning.bit_count() - losing.bit_count()
