"""The letter x, for some card that counts no points."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from ..errors import AmbiguousError, IllegalPlayError
from ..game.bidding import Bidding
from ..game.card_sets import NUMBERS, WHOLE_PACK, number_of, numbers_in, numbers_of, suit_bits
from ..game.cards import Card
from ..game.rules import Rules, small_cards
from .words import SMALL, Vocabulary

X_AS_A_RANK = "(?<![IiUu]){}"  # and not the end of six, dix or deux


def with_tens_as_numbers(written: object, vocabulary: Vocabulary, field: str) -> object:
    """In French a capital X is the ten, so here alone the case of a letter counts."""
    if vocabulary.lang != "fr" or isinstance(written, Card):
        return written
    if isinstance(written, Mapping):
        return {key: with_tens_as_numbers(each, vocabulary, field) for key, each in written.items()}
    if isinstance(written, list | tuple):
        return tuple([with_tens_as_numbers(each, vocabulary, field) for each in written])
    if not isinstance(written, str):
        return written
    is_all_small = written.islower() and re.search(
        "[a-wyz]" if field != "deal" else "[ardv]", written
    )
    if is_all_small and re.search(X_AS_A_RANK.format("x"), written):
        raise AmbiguousError.of("ten_or_small", field)
    return re.sub(X_AS_A_RANK.format("X"), "10", written)


def meanings_of(cards: Sequence[Card], rules: Rules) -> list[int]:
    """For each card of a play, the set of cards that it may be."""
    pack = rules.pack
    named = {number_of(card, pack, "play") for card in cards if card.rank != SMALL}
    unnamed = WHOLE_PACK[pack] & small_cards(rules) & ~sum(1 << card for card in named)
    found = []
    for card in cards:
        if card.rank != SMALL:
            found.append(1 << NUMBERS[pack][card])
            continue
        is_in_pack = card.suit in pack.suits
        found.append(unnamed & suit_bits(pack.suits.index(card.suit) if is_in_pack else -1))
        if cards.count(card) > found[-1].bit_count():
            raise IllegalPlayError.of("too_many_small", "play", suit=card.suit)
    return found


def fillings(meanings: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Each way to take a different card from each set."""
    ways = product(*map(numbers_in, meanings))
    return (way for way in ways if len({*way}) == len(way))


def stand_ins(cards: Sequence[Card], bidding: Bidding) -> Sequence[int]:
    """The numbers of a play, with some card for each x. Who takes a trick may not hang on which."""
    if all(card.rank != SMALL for card in cards):
        return numbers_of(cards, bidding.rules.pack, "play")
    meanings, numbers = meanings_of(cards, bidding.rules), list[int]()
    for lead in range(0, len(cards) - 3, 4):
        if len({bidding.after_cards(way).seat for way in fillings(meanings[lead : lead + 4])}) > 1:
            raise AmbiguousError.of("small_card_wins", "play", in_trick=lead // 4 + 1)
    for each in meanings:
        numbers.append(min(numbers_in(each), key=numbers.count))
    return numbers
