"""Hands that are half remembered: x is a card that counts no points, and ? is all the rest."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import NotationError
from ..game.cards import SEATS, Card, Pack, Seat, Suit
from .four_hands import written_hands
from .hands import read_hand, read_plain_hand, write_hand
from .lexicon import MAX_TEXT, plain
from .small_cards import X_AS_A_RANK, with_tens_as_numbers
from .words import SMALL, Vocabulary

REST = "?"


class PartHand(NamedTuple):
    cards: tuple[Card, ...] = ()
    small: tuple[Suit, ...] = ()  # the suit of each x
    has_more: bool = True

    @property
    def size(self) -> int:
        """Without the rest."""
        return len(self.cards) + len(self.small)

    def with_cards(self, more: Sequence[Card]) -> "PartHand":
        named = [card for card in more if card.rank != SMALL]
        small = [card.suit for card in more if card.rank == SMALL]
        return PartHand((*self.cards, *named), (*self.small, *small), self.has_more)

    def with_small_cards(self) -> list[Card]:
        """From high to low."""
        return [*sorted(self.cards, reverse=True), *(Card(suit, SMALL) for suit in self.small)]

    def written(self, pack: Pack) -> str:
        if not self.size:
            return REST
        return write_hand(self.with_small_cards(), pack) + (REST if self.has_more else "")


def write_part_hands(hands: tuple[PartHand, ...], pack: Pack) -> str:
    return "N:" + " ".join(hand.written(pack) for hand in hands)


def may_be_in_part(deal: object) -> bool:
    return bool(re.search(r"\?|" + X_AS_A_RANK.format("[xX]"), str(deal)[:MAX_TEXT]))


def read_part_hands(deal: object, vocabulary: Vocabulary) -> tuple[PartHand, ...]:
    """From North. A hand that is left out is unknown."""
    deal = with_tens_as_numbers(deal, vocabulary, "deal")
    given, vocabulary = written_hands(deal, vocabulary.lang), vocabulary.with_small_cards()
    return tuple(
        _part_hand(given[seat], vocabulary, seat) if seat in given else PartHand() for seat in SEATS
    )


def _part_hand(hand: object, vocabulary: Vocabulary, seat: Seat) -> PartHand:
    if isinstance(hand, str):
        has_more, text = REST in hand, _without_rest(plain(hand, "deal"), vocabulary)
        cards = read_plain_hand(text, vocabulary, "deal", seat)
    else:
        has_more = isinstance(hand, list | tuple) and REST in hand
        listed = [each for each in hand if each != REST] if isinstance(hand, list | tuple) else hand
        cards = [*read_hand(listed, vocabulary, "deal")]
    found = PartHand(has_more=has_more).with_cards(cards)
    for suit in found.small:
        if suit not in vocabulary.pack.suits:
            raise NotationError.of("suit_not_in_pack", "deal", suit=suit, pack=vocabulary.pack)
    return found


def _without_rest(text: str, vocabulary: Vocabulary) -> str:
    if REST not in text:
        return text
    if "." in text:  # which may stop at the question mark
        return text.replace(REST, "") + "." * (3 - text.count("."))
    words = text.split()
    is_spaced = all(re.fullmatch(r"[-?]|[0-9AKQJTX]+\??", word) for word in words)
    if len(words) == 4 and is_spaced:
        return ".".join(words).replace(REST, "")  # spaces for dots
    suits = re.escape("".join(vocabulary.suits))
    return re.sub(rf"(?<!\S)[{suits}]\?|\?", " ", text).strip()
