"""The rule by which an unseen player is taken to name trump, from that player's cards alone."""

from ..game.card_sets import SUIT_BITS, numbers_in
from ..game.cards import Call, Trump
from ..game.rules import Rules

LENGTH_STRENGTH = 3
NO_TRUMP_HONOURS = 22  # of the 60 in the pack


def rule_of_thumb(hand: int, rules: Rules) -> Trump:
    """The suit with most strength: 3 a card, and 5, 4, 3, 2, 1 for the top five ranks.

    No-trump, where allowed, with 22 of those honours and no suit more than a card too long.
    """
    holdings = [hand >> 16 * suit & SUIT_BITS for suit in range(4)]
    lengths = [holding.bit_count() for holding in holdings]
    honours = [sum(5 - rank for rank in numbers_in(holding & 31)) for holding in holdings]
    is_balanced = max(lengths) <= sum(lengths) / 4 + 1
    if rules.no_trump and is_balanced and sum(honours) >= NO_TRUMP_HONOURS:
        return Call.NO_TRUMP
    best = max(range(4), key=lambda suit: LENGTH_STRENGTH * lengths[suit] + honours[suit])
    return rules.pack.suits[best]
