"""Reading and writing the four hands of a deal."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ..errors import DealError, NotationError
from ..game.card_sets import CARDS, cards_in, set_of
from ..game.cards import SEATS, Card, Pack, Seat
from .diagrams import diagram_hands
from .hands import read_hand, read_plain_hand, write_hand
from .lexicon import meanings, plain
from .pbn import first_game
from .titles import split_titles
from .words import Vocabulary, read_seat

Listed = Mapping[object, object] | Sequence[object]

_LEFT_OUT = ("-", "?", "*")
_PADDING = " \t\r\n,;/|\"'"


def split_by_seat(text: str, lang: str, field: str) -> list[tuple[Seat, str]]:
    """The parts of plain text that follow each seat's label; none if it has no labels."""
    words = "|".join(meanings("seats"))
    before, *parts = re.split(rf"(?<![A-Z0-9.])(?:([NESWOZ])\s?[:=]|({words})\b\s?[:=]?)", text)
    if parts and before.strip(_PADDING):
        raise NotationError.of("cards_before_seat", field)
    return [
        (read_seat(letter or word, lang, field), hand.strip(_PADDING))
        for letter, word, hand in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def _four_parts(text: str) -> list[str]:
    if len(words := text.split()) == 4 and not re.search(r"[,;/|]", text):
        return words
    for separator in (r"[\r\n]", r"[/|;]", r"\t", r",", r"\s", r"[\s,;/|]"):
        parts = [part for piece in re.split(separator, text) if (part := piece.strip(_PADDING))]
        if len(parts) == 4:
            return parts
    if len(words) == 16 and "." not in text:  # spaces for dots
        return [" ".join(words[start : start + 4]) for start in range(0, 16, 4)]
    fault = "not_four_hands" if "." in text and len(words) > 1 else "no_four_hands"
    raise NotationError.of(fault, "deal", count=len(words))


def _hand_texts(text: str, lang: str) -> dict[Seat, str]:
    if game := first_game(text):
        text = game.tags.get("deal", "")
    if text.count("\n") >= 11 and (drawn := diagram_hands(text)):
        return drawn
    text = re.sub(r"\s#.*", "", split_titles(text)[1])
    if "\n" in text and ":" not in text:  # a line a seat, each after a bare letter
        labelled_lines, count = re.subn(r"(?m)^[ \t]*([NESWOZ])[ \t]", r"\1:", text)
        if count == 4 and len(set(re.findall(r"(.):", labelled_lines))) == 4:
            text = labelled_lines
    words = text.split()
    if len(words) == 8 and len({*words[::2]} & {*"NESWOZ"}) == 4:  # each hand after a bare letter
        text = " ".join(map(":".join, zip(words[::2], words[1::2], strict=True)))
    labelled = split_by_seat(text, lang, "deal") or [(Seat.NORTH, text.strip(_PADDING))]
    if len(labelled) == 1:
        first, hands = labelled[0]
        return {first.after(turn): hand for turn, hand in enumerate(_four_parts(hands))}
    texts: dict[Seat, str] = {}
    for seat, hand in labelled:
        if seat in texts:
            raise DealError.of("hand_given_twice", "deal", seat=seat)
        texts[seat] = hand
    return texts


def _as_we_write(text: str, vocabulary: Vocabulary) -> tuple[int, ...] | None:
    """Our own form needs none of the five languages' tables, which are slow to load."""
    hands, sets = text[2:].split(" "), []
    if not text.startswith("N:") or len(hands) != 4 or "..." in hands:
        return None
    first, second, third, fourth = vocabulary.own_holdings
    try:
        for hand in hands:
            one, two, three, four = hand.split(".")
            sets.append(first(one) | second(two) | third(three) | fourth(four))
    except (KeyError, ValueError):
        return None
    return tuple(sets)


def read_deal(text: object, vocabulary: Vocabulary) -> tuple[int, ...]:
    """The hands from North, as sets. One may be left out of a whole deal: it gets the rest."""
    if not isinstance(text, str) and isinstance(text, Mapping | list | tuple):
        return _completed(_listed_hands(text, vocabulary), vocabulary.pack)
    text = plain(text, "deal")
    if ours := _as_we_write(text, vocabulary):
        return ours
    hands = {
        seat: tuple(read_plain_hand(hand, vocabulary, "deal", seat))
        for seat, hand in _hand_texts(text, vocabulary.lang).items()
        if hand and hand not in _LEFT_OUT
    }
    return _completed(hands, vocabulary.pack)


def _listed_hands(hands: Listed, vocabulary: Vocabulary) -> dict[Seat, tuple[Card, ...]]:
    by_seat = _by_seat(hands, vocabulary.lang)
    found = {seat: read_hand(hand, vocabulary, "deal") for seat, hand in by_seat.items()}
    return {seat: hand for seat, hand in found.items() if hand}


def _by_seat(hands: Listed, lang: str) -> dict[Seat, object]:
    if not isinstance(hands, Mapping):
        if len(hands) != 4:
            raise DealError.of("hand_count", "deal", count=len(hands))
        return dict(zip(SEATS, hands, strict=True))
    found = {read_seat(seat, lang, "deal"): hand for seat, hand in hands.items()}
    if len(found) < len(hands):
        raise DealError.of("a_hand_given_twice", "deal")
    return found


def written_hands(deal: object, lang: str) -> dict[Seat, object]:
    """Each hand that is given, as plain text or as the deal lists it."""
    if isinstance(deal, Mapping | list | tuple):
        return {seat: hand for seat, hand in _by_seat(deal, lang).items() if hand}
    texts = _hand_texts(plain(deal, "deal"), lang)
    return {seat: hand for seat, hand in texts.items() if hand and hand not in _LEFT_OUT}


def _completed(hands: dict[Seat, tuple[Card, ...]], pack: Pack) -> tuple[int, ...]:
    if missing := [seat for seat in SEATS if seat not in hands]:
        size = len(pack.ranks)
        if len(missing) > 1 or any(len(hand) != size for hand in hands.values()):
            raise DealError.of("hand_not_given", "deal", seat=missing[0], size=size)
        dealt = {card for hand in hands.values() for card in hand}
        hands[missing[0]] = tuple(c for c in CARDS[pack].values() if c not in dealt)
    return tuple([set_of(hands[seat], pack, "deal") for seat in SEATS])


def write_deal(hands: Iterable[int], pack: Pack) -> str:
    return "N:" + " ".join(write_hand(cards_in(hand, pack), pack) for hand in hands)
