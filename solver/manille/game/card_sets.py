"""Cards as numbers, and sets of them as bits, as the rules and the engine take them.

A card's number is 16 times its suit plus its rank, with 0 the highest.
"""

from collections.abc import Collection, Iterator

from ..errors import DealError
from .cards import Card, Pack

SUIT_BITS = 0xFFF
NO_HANDS = (0, 0, 0, 0)
ALL_SUITS_LED = 0b1111
SUIT_TOPS = 0x0001_0001_0001_0001
CARDS = {
    pack: {
        16 * number + place: Card(suit, rank)
        for number, suit in enumerate(pack.suits)
        for place, rank in enumerate(pack.ranks)
    }
    for pack in Pack
}
NUMBERS = {pack: {card: number for number, card in CARDS[pack].items()} for pack in Pack}
WHOLE_PACK = {pack: SUIT_TOPS * ((1 << len(pack.ranks)) - 1) for pack in Pack}


def has(cards: int, number: int) -> bool:
    return cards >> number & 1 == 1


def suit_of(number: int) -> int:
    return number >> 4


def rank_of(number: int) -> int:
    return number & 15


def top_of(suit: int) -> int:
    """The number of a suit's highest card."""
    return 16 * suit


def suit_bits(suit: int) -> int:
    """All the cards of a suit; none for no-trump, which is suit -1."""
    return SUIT_BITS << top_of(suit) if suit >= 0 else 0


def higher_than(number: int) -> int:
    """The higher cards of its suit."""
    return (1 << number) - (1 << top_of(suit_of(number)))


def top_ranks(count: int) -> int:
    """So many of the highest cards of every suit."""
    return SUIT_TOPS * ((1 << count) - 1)


def highest_in(cards: int) -> int:
    """The number of the highest card, of cards that are all of one suit."""
    return (cards & -cards).bit_length() - 1


def lowest_in(cards: int) -> int:
    """The number of the lowest card, of cards that are all of one suit."""
    return cards.bit_length() - 1


def number_of(card: Card, pack: Pack, field: str) -> int:
    try:
        return NUMBERS[pack][card]
    except (KeyError, TypeError):
        raise DealError.of("card_not_in_pack", field, card=card, pack=pack) from None


def numbers_of(cards: Collection[Card], pack: Pack, field: str) -> tuple[int, ...]:
    try:
        return tuple(map(NUMBERS[pack].__getitem__, cards))
    except (KeyError, TypeError):  # again, to name the card
        return tuple([number_of(card, pack, field) for card in cards])


def set_of(cards: Collection[Card], pack: Pack, field: str) -> int:
    found = 0
    for number in numbers_of(cards, pack, field):
        if found & 1 << number:
            raise DealError.of("card_given_twice", field, card=CARDS[pack][number])
        found |= 1 << number
    return found


def numbers_in(cards: int) -> Iterator[int]:
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


def cards_in(cards: int, pack: Pack) -> tuple[Card, ...]:
    """By suit, highest first: the order of a hand."""
    return tuple(map(CARDS[pack].__getitem__, numbers_in(cards)))


def choice_order(number: int) -> int:
    """Sorts equally good cards: in the written order of suits, lowest rank first."""
    return number ^ 15


def in_choice_order(cards: int) -> list[int]:
    return sorted(numbers_in(cards), key=choice_order)
