"""What a legal card tells of the hands as they were dealt."""

from collections.abc import Sequence
from functools import partial

from ...game.card_sets import (
    NO_HANDS,
    WHOLE_PACK,
    has,
    higher_than,
    numbers_in,
    suit_bits,
    suit_of,
)
from ...game.cards import are_opponents
from ...game.rules import Rules
from ...game.state import State
from ...notation.conditions import UNBOUNDED
from ...notation.small_cards import fillings
from .layouts import Quota


def ruled_out(before: State, meanings: Sequence[int]) -> int:
    """The cards beside which the last of these would have been illegal, whatever each x was.

    They are the cards of one trick so far, each as the set that it may be. `before` is its start.
    """
    rules, cards = before.rules, [*numbers_in(WHOLE_PACK[before.rules.pack])]
    if _may_hide_winner(rules):
        rules = Rules.of(rules, must_undertrump=False)
    start = State(rules, before.trump, NO_HANDS, before.seat, before.led)
    for *earlier, card in fillings(meanings):
        allowed = start.after_all(earlier).allowed
        cards = [
            each
            for each in cards
            if each in earlier or not has(allowed(1 << card | 1 << each), card)
        ]
    return sum(1 << card for card in cards)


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
