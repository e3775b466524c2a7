"""Reading cards, lists of cards and single hands."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from ..checks import sequence
from ..errors import AmbiguousError, InputError, NotationError
from ..game.card_sets import number_of
from ..game.cards import Card, Pack, Seat, Suit, card_from
from ..game.rules import Rules
from ..messages import either
from .card_words import readings_of
from .lexicon import meanings, plain, words_for
from .words import SMALL, SYMBOLS, Vocabulary, read_suit

_SYMBOLS = "".join(SYMBOLS.values())
_MAY_NAME_A_VOID = re.compile("[ILNU]|CAP")  # so that letters do without the tables of words
_TOKEN = re.compile(r"""-|[^-\s,;:/|\[\](){}"']+""")


def one_card(token: str, vocabulary: Vocabulary) -> Card | None:
    """With its suit first, or else last."""
    return vocabulary.cards.get(token) or vocabulary.cards.get(token[-1:] + token[:-1])


def _spellings(text: str, ranks: dict[str, str], used: str = "") -> Iterator[tuple[str, ...]]:
    """Each way to cut text into distinct ranks."""
    if not text:
        yield ()
    for head in dict.fromkeys((text[:1], text[:2])):
        if head in ranks and (ranks[head] == SMALL or ranks[head] not in used):
            for rest in _spellings(text[len(head) :], ranks, used + ranks[head]):
                yield (head, *rest)


def _run_of_ranks(text: str, ranks: dict[str, str], field: str) -> list[str] | None:
    """Ranks written without spaces, or None if the text is something else."""
    spelling: Iterable[str] = text
    if "1" in text:
        found = list(islice(_spellings(text, ranks), 3))
        if len(found) > 1:
            readings = either(*map(" ".join, found))
            raise AmbiguousError.of("ambiguous_ranks", field, given=text, readings=readings)
        # With no clean spelling a rank is there twice, which the caller's check names.
        spelling = found[0] if found else re.findall(r"10|.", text)
    try:
        return [ranks[each] for each in spelling]
    except KeyError:
        return None


def _holding(text: str, vocabulary: Vocabulary, field: str) -> list[str]:
    pieces = [text] if text.isalnum() else re.findall(r"[^\s,-]+", text)
    ranks = []
    for piece in pieces:
        if len(pieces) > 1 and piece in vocabulary.ranks:
            ranks.append(vocabulary.ranks[piece])
        elif (run := _run_of_ranks(piece, vocabulary.dotted_ranks, field)) is not None:
            ranks += run
        else:
            raise vocabulary.unreadable(piece, field)
    return ranks


def _tokens(text: str) -> list[str]:
    """A suit's symbol parts a word too."""
    words = _TOKEN.findall(text)
    return words if text.isascii() else [token for word in words for token in _by_symbol(word)]


def _by_symbol(word: str) -> list[str]:
    if word[0] in _SYMBOLS:
        return re.findall(rf"[{_SYMBOLS}][^{_SYMBOLS}]*", word)
    return re.findall(rf"[^{_SYMBOLS}]*[{_SYMBOLS}]|[^{_SYMBOLS}]+", word)


class _ListReader:
    """Reads `SK HT`, `K♠ 10♥`, `♠K ♥10J8`, `♠ K ♥ 10 J` and `K ♠`, a token at a time."""

    def __init__(self, vocabulary: Vocabulary, field: str) -> None:
        self.vocabulary = vocabulary
        self.field = field
        self.cards: list[Card] = []
        self.open_suit = ""  # as written: the suit that bare ranks now belong to
        self.waiting: list[str] = []  # bare ranks whose suit is still to come
        self.suit_is_bare = False

    def read(self, text: str) -> list[Card]:
        suit_first = self.vocabulary.cards
        for token in _tokens(text):
            if token in suit_first and not (self.suit_is_bare or self.waiting):
                self.cards.append(suit_first[token])
                self.open_suit = token[0]
                continue
            after_bare_suit, self.suit_is_bare = self.suit_is_bare, False
            if token != "-" and not (after_bare_suit and self._take_ranks(token, True)):
                self._take(token)
        if self.waiting:
            raise self.vocabulary.unreadable(" ".join(self.waiting), self.field)
        if self.suit_is_bare and not self.cards:
            raise self.vocabulary.unreadable(text, self.field)
        return self.cards

    def _take(self, token: str) -> None:
        suits = self.vocabulary.suits
        if token in suits and token in self.vocabulary.holding_ranks and not self.waiting:
            if self.open_suit.isalpha():
                raise AmbiguousError.of("suit_or_rank", self.field, letter=token)
            if self.open_suit:
                self._take_ranks(token)
                return
        if token in suits:
            self.suit_is_bare = not self.waiting
            self.open_suit = token if self.suit_is_bare else ""
            self._add(suits[token], self.waiting)
            self.waiting = []
        elif not (self._take_suited(token) or self._take_ranks(token)):
            raise self.vocabulary.unreadable(token, self.field)

    def _take_suited(self, token: str) -> bool:
        vocabulary, suits = self.vocabulary, self.vocabulary.suits
        card = one_card(token, vocabulary)
        if self.waiting and card and token[-1] in _SYMBOLS:  # "A K of spades"
            self._add(card.suit, self.waiting)
            self.waiting = []
        if self.waiting:
            return False
        if card:
            self.cards.append(card)
            self.open_suit = token[0] if suits.get(token[0]) is card.suit else ""
            return True
        if len(token) == 2 and token.isalpha():
            return False  # in French, T is the ten only inside a holding
        for suit, rest in ((token[0], token[1:]), (token[-1], token[:-1])):
            if suit in suits and (
                ranks := _run_of_ranks(rest, vocabulary.holding_ranks, self.field)
            ):
                self._add(suits[suit], ranks)
                self.open_suit = suit if token.startswith(suit) else ""
                return True
        return False

    def _take_ranks(self, token: str, after_bare_suit: bool = False) -> bool:
        known = self.vocabulary.holding_ranks
        if after_bare_suit and token in self.vocabulary.suits and self.open_suit.isalpha():
            return False
        ranks = [known[token]] if token in known else _run_of_ranks(token, known, self.field)
        if ranks and self.open_suit:
            self._add(self.vocabulary.suits[self.open_suit], ranks)
        elif ranks:
            self.waiting += ranks
        return bool(ranks)

    def _add(self, suit: Suit, ranks: list[str]) -> None:
        self.cards += [Card(suit, rank) for rank in ranks]


def _lists(text: str, vocabulary: Vocabulary, field: str) -> list[list[Card]]:
    """Each way to read the text, by its words first."""
    found, failures = [], []
    for reading in readings_of(text, vocabulary):
        try:
            found.append(_ListReader(vocabulary, field).read(reading))
        except InputError as failure:
            failures.append(failure)
    if not found:
        raise failures[0]
    return found


def read_plain_list(text: str, vocabulary: Vocabulary, field: str) -> list[Card]:
    """Cards in order, in text that has been through `plain`."""
    return _lists(text, vocabulary, field)[0] if text else []


def _listed_hand(text: str, vocabulary: Vocabulary, field: str) -> list[Card]:
    """In "oros AS", the letters are an ace and a sota. Only the size of the hand can tell."""
    by_words, *others = _lists(text, vocabulary, field) if text else [[]]
    size = len(vocabulary.pack.ranks)
    if not others or len(by_words) in (size, len(others[0])):
        return by_words
    if len(others[0]) == size:
        return others[0]
    if text.split()[0] in meanings("suits"):
        readings = either(*(" ".join(map(str, each)) for each in (by_words, *others)))
        raise AmbiguousError.of("ambiguous_ranks", field, given=text, readings=readings)
    return by_words


def _by_suit(holdings: list[str], vocabulary: Vocabulary, field: str) -> list[Card]:
    """Four holdings in the written order, or in any order if each has its suit in front."""
    suits = [vocabulary.suits.get(holding.strip()[:1]) for holding in holdings]
    order: Iterable[Suit] = vocabulary.order
    if {*suits} == {*order}:
        order, holdings = filter(None, suits), [each.strip()[1:].lstrip(":") for each in holdings]
    return [
        Card(suit, rank)
        for suit, holding in zip(order, holdings, strict=True)
        for rank in _holding(holding, vocabulary, field)
    ]


def read_plain_hand(
    text: str, vocabulary: Vocabulary, field: str, seat: Seat | None = None
) -> list[Card]:
    """A hand in text that has been through `plain`."""
    if _MAY_NAME_A_VOID.search(text):
        text = re.sub(rf"\b(?:{'|'.join(words_for('void'))})\b", "-", text)
    if "." in text:
        if len(holdings := text.split(".")) != 4:
            facts = {"given": text, "count": len(holdings)}
            if seat:
                raise NotationError.of("seat_not_four_suits", field, seat=seat, **facts)
            raise NotationError.of("not_four_suits", field, **facts)
        return _by_suit(holdings, vocabulary, field)
    spaced = None
    if len(holdings := text.split()) == 4 and "," not in text:
        with suppress(InputError):
            spaced = _by_suit(holdings, vocabulary, field)
    size = len(vocabulary.pack.ranks)
    try:
        listed = _listed_hand(text, vocabulary, field)
    except InputError:
        if spaced is None:
            raise
        return spaced
    # Where both readings hold, only a whole hand tells that the spaces stand for dots.
    is_spaced = spaced and _distinct(spaced) == size != len(listed) and len(listed) != 4
    return spaced if spaced and is_spaced else listed


def _distinct(cards: list[Card]) -> int:
    named = [card for card in cards if card.rank != SMALL]
    return len({*named}) + len(cards) - len(named)


def read_hand(hand: object, vocabulary: Vocabulary, field: str) -> tuple[Card, ...]:
    if isinstance(hand, str):
        return tuple(read_plain_hand(plain(hand, field), vocabulary, field))
    return read_cards(hand, vocabulary, field)


def read_card(card: object, vocabulary: Vocabulary, field: str) -> Card:
    if isinstance(card, Card):
        return card
    if isinstance(card, Mapping):
        parts = {str(key).lower(): value for key, value in card.items()}
        if "value" in parts:
            parts.setdefault("rank", parts["value"])
        if not parts.keys() >= {"suit", "rank"}:
            raise NotationError.of("bad_card_object", field)
        suit, rank = read_suit(parts["suit"], vocabulary, field), plain(str(parts["rank"]), field)
        card = f"{rank} of {suit.value}"
    cards = read_plain_list(plain(card, field), vocabulary, field)
    if len(cards) != 1:
        raise NotationError.of("not_one_card", field, given=card)
    return cards[0]


@card_from.register
def _parse_card(text: str, variant: str | None, lang: str) -> Card:
    failures = []
    for pack in [Pack.FRENCH_32, Pack.SPANISH_48] if variant is None else [Rules.of(variant).pack]:
        try:
            card = read_card(text, Vocabulary.of(pack, lang, text), "card")
            number_of(card, pack, "card")
            return card
        except InputError as failure:
            failures.append(failure)
    raise failures[0]


def read_cards(cards: object, vocabulary: Vocabulary, field: str) -> tuple[Card, ...]:
    """In order, from one text or from a sequence of cards, texts and objects."""
    if isinstance(cards, str):
        return tuple(read_plain_list(plain(cards, field).replace(".", " "), vocabulary, field))
    if type(cards) is tuple and {*map(type, cards)} == {Card}:
        return cards
    return tuple(read_card(card, vocabulary, field) for card in sequence(cards, object, field))


def write_hand(hand: Iterable[Card], pack: Pack) -> str:
    holdings = dict.fromkeys(pack.suits, "")
    for card in hand:
        holdings[card.suit] += card.rank
    return ".".join(holdings.values())
