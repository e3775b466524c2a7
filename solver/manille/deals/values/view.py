"""What one player can see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Unpack

from ...checks import instance, sequence
from ...errors import OptionError
from ...game.bidding import Bidding, missing_trump
from ...game.card_sets import cards_in, numbers_of, set_of
from ...game.cards import SEAT_NUMBERS, SEATS, Card, Seat
from ...game.rules import VARIANTS, Chooser, Rules
from ...game.scoring import tie_count
from ...game.state import OpenPlay
from ...notation.options import RawOptions
from .known import place_known
from .moment import Moment, amended
from .options import VIEW_KEYS, Options, keywords
from .reader import Reader

Placed = tuple[tuple[Seat, Card], ...]


@dataclass(frozen=True, init=False)
class View(Moment):
    """One hand, as dealt or what is left of it, with the `bidding` and the cards `played`.

    `seat` is needed only to ask about a double: otherwise the hand is that of the player whose
    turn it is. `known` has cards whose seat is known, a turned one too. Each fact of a `Bidding`
    may be given as a keyword, and read as an attribute.
    """

    hand: tuple[Card, ...]
    bidding: Bidding
    played: tuple[Card, ...]
    known: Placed
    seat: Seat | None
    _play: ClassVar[OpenPlay]  # these are of each view, but no fields of it
    _held: ClassVar[int]

    def __init__(
        self,
        hand: Iterable[Card],
        rules: Rules | None = None,
        *,
        bidding: Bidding | None = None,
        played: Iterable[Card] = (),
        known: Iterable[tuple[Seat, Card]] = (),
        seat: Seat | None = None,
        after_tie: bool = False,
        **facts: Any,
    ) -> None:
        if rules is not None or bidding is None:
            facts["rules"] = VARIANTS["manille"] if rules is None else rules
        bidding = amended(bidding, facts)
        if after_tie is not False:
            bidding = replace(bidding, ties=tie_count(bidding.rules, bidding.ties, after_tie))
        pack, cards = bidding.rules.pack, sequence(played, Card, "play")
        held = set_of(sequence(hand, Card, "hand"), pack, "hand")
        if cards and bidding.trump is None:
            raise missing_trump()
        play = open_play(cards, bidding)
        placed: Placed = ()
        if known != () or bidding.turned:
            placed, bidding = _with_turned_card(sequence(known, tuple, "known"), bidding)
        if seat is not None:
            instance(seat, Seat, "seat")
        vars(self).update(
            hand=cards_in(held, pack),
            bidding=bidding,
            played=cards,
            known=placed,
            seat=seat,
            _play=play,
            _held=held,
        )

    @staticmethod
    def parse(hand: str | Iterable[Card | str], **options: Unpack[Options]) -> "View":
        """Read a view. The keywords are those of `Position.parse` for a whole deal, with `seat`,
        `declined` and `known`, which places cards as in `"W: HK"`.
        """
        return view_of_hand({"hand": hand, **keywords(options, VIEW_KEYS)})


def view_of_hand(options: RawOptions) -> View:
    reader = Reader(options, "hand")
    bidding = reader.bidding()
    played, known = reader.play(bidding), reader.known()
    return View(reader.hand(), bidding=bidding, played=played, known=known, seat=reader.seat())


def _with_turned_card(
    known: Iterable[tuple[object, ...]], bidding: Bidding
) -> tuple[Placed, Bidding]:
    """A turned card is known to be the dealer's, and the dealer's one known trump was turned."""
    rules, dealer = bidding.rules, bidding.dealer
    pairs = [*map(_placement, known), *([(dealer, bidding.turned)] if bidding.turned else [])]
    seats = place_known(pairs, rules)
    cards = cards_in(set_of(seats, rules.pack, "known"), rules.pack)
    trumps = [card for card in cards if seats[card] == dealer and card.suit == bidding.trump]
    if rules.chooser is Chooser.TURNED and not bidding.turned and len(trumps) == 1:
        bidding = replace(bidding, turned=trumps[0])
    return tuple([(seats[card], card) for card in cards]), bidding


def _placement(pair: tuple[object, ...]) -> tuple[Seat, Card]:
    if len(pair) != 2:
        raise OptionError.of("bad_known_pair", "known")
    return instance(pair[0], Seat, "known"), instance(pair[1], Card, "known")


def open_play(played: Sequence[Card], bidding: Bidding) -> OpenPlay:
    numbers = numbers_of(played, bidding.rules.pack, "play")
    return OpenPlay.of(numbers, SEAT_NUMBERS[bidding.leader], bidding.suit)


def play_of(view: View) -> OpenPlay:
    return view._play


def hand_set(view: View) -> int:
    return view._held


def seat_to_act(view: View) -> Seat:
    """Who is to name trump, or else to play."""
    return view.bidding.namer if view.bidding.trump is None else SEATS[view._play.seats[-1]]
