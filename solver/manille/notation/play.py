"""Reading the cards played, with any numbers of tricks and names of seats, which are checked."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from ..errors import IllegalPlayError, InputError, NotationError
from ..game.bidding import Bidding
from ..game.cards import SEATS, Action, Call, Card, Doubling, Seat, Suit
from .hands import one_card, read_card, read_cards, read_plain_list
from .lexicon import meanings, plain, words_for
from .small_cards import stand_ins
from .words import Vocabulary, read_seat, read_trump

# Hears of all the cards and the first trick that is short of one, and may raise a better error.
WhenShort = Callable[[Sequence[Card], int], None]
_LABELLED_CARD = re.compile(r"[:=]\s*[^\s,;/]{2}")  # "S: K" is a card, "S: HK" a seat's card
_SAID: dict[str, Action] = {each.value: each for each in (*Call, *Doubling)}


def read_play(
    play: object, vocabulary: Vocabulary, bidding: Bidding, when_short: WhenShort
) -> tuple[Card, ...]:
    if not isinstance(play, str):
        return read_cards(play, vocabulary, "play")
    text = plain(play, "play")
    if not _LABELLED_CARD.search(text):
        with suppress(InputError):
            return read_cards(text, vocabulary, "play")
    cards: list[Card] = []
    named: dict[int, Seat] = {}
    short = 0  # the cards so far, when a trick first ended early
    for trick in _tricks(text):
        before = len(cards)
        short = short or (before if before % 4 else 0)
        for seat, part in _by_seat(trick, vocabulary):
            if seat:
                named[len(cards)] = seat
            cards += read_plain_list(part.replace(".", " "), vocabulary, "play")
        if len(cards) - before > 4 and trick.startswith("\n") and not short:
            raise NotationError.of(
                "trick_size", "play", trick=before // 4 + 1, count=len(cards) - before
            )
    if short:
        when_short(cards, short // 4)
        raise NotationError.of("trick_size", "play", trick=short // 4 + 1, count=short % 4)
    if len(cards) > 4 and [*named.values()] == [*SEATS] * (len(cards) // 4):
        return _in_order_of_play(cards, bidding)
    seats = bidding.after_cards(stand_ins(cards, bidding)).seats
    for index, seat in enumerate(SEATS[each] for each in seats[:-1]):
        if named.get(index, seat) != seat:
            facts = {"seat": seat, "card": cards[index], "other_seat": named[index]}
            fault = "card_of_another_seat" if index else "lead_of_another_seat"
            raise IllegalPlayError.of(fault, "play", in_trick=index // 4 + 1, **facts)
    return tuple(cards)


def _in_order_of_play(by_seat: Sequence[Card], bidding: Bidding) -> tuple[Card, ...]:
    """A table has each trick from North on, whoever led to it."""
    played: list[Card] = []
    for start in range(0, len(by_seat), 4):
        leader = bidding.after_cards(stand_ins(played, bidding)).seats[-1]
        played += [by_seat[start + (leader + turn) % 4] for turn in range(4)]
    return tuple(played)


def read_action(action: object, vocabulary: Vocabulary) -> Action:
    """A trump, `PASS`, `DOUBLE`, `DECLINE` or a card."""
    if isinstance(action, (Card, Suit, Call, Doubling)):
        return action
    word = plain(action, "action")
    if known := _SAID.get(word) or one_card(word, vocabulary):
        return known
    with suppress(InputError):
        return read_trump(word, vocabulary)
    return read_card(action, vocabulary, "action")


def _tricks(text: str) -> list[str]:
    """If they are numbered, each trick after a line break; else the whole text."""
    if not re.match(r"\d\d?[.):]\s*[^\d\s]|1[.):]|[A-Z]{3,} ?\d\d?\b", text):
        return [text]
    words = "|".join(words_for("trick"))
    before, *parts = re.split(
        rf"(?<!\w)(?:(?:{words}) ?(\d\d?)\b[.):]?|(\d\d?)[.):](?!\d\b))", text
    )
    if before or not parts or (len(parts) == 3 and parts[1] not in (None, "1")):
        return [text]
    numbers = [int(one or other) for one, other in zip(parts[::3], parts[1::3], strict=True)]
    for due, number in enumerate(numbers, numbers[0]):
        if number != due:
            raise NotationError.of("trick_out_of_order", "play", trick=number, due=due)
    return [f"\n{trick}" for trick in parts[2::3]]


def _by_seat(text: str, vocabulary: Vocabulary) -> list[tuple[Seat | None, str]]:
    words = "|".join(meanings("seats"))
    before, *parts = re.split(rf"(?<![A-Z0-9])(?:([NESWOZ]) ?[:=]|({words})\b ?[:=]?)", text)
    labels = [one or other for one, other in zip(parts[::3], parts[1::3], strict=True)]
    if {*labels} <= vocabulary.suits.keys():  # they are suits, unless a card follows each
        follows = [re.split(r"[\s,;/]+", part.strip())[0] for part in parts[2::3]]
        if not all(one_card(token, vocabulary) for token in follows):
            return [(None, text)]
    seats = [read_seat(label, vocabulary.lang, "play") for label in labels]
    return [(None, before), *zip(seats, parts[2::3], strict=True)]
