"""What one player can see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Unpack

from ...checks import instance, sequence
from ...errors import IllegalPlayError, OptionError
from ...game.bidding import Bidding, bidding_of, missing_trump
from ...game.card_sets import CARDS, cards_in, numbers_of, set_of
from ...game.cards import SEAT_NUMBERS, SEATS, Card, Seat
from ...game.rules import VARIANTS, Chooser, Rules
from ...game.state import State
from ...notation.conditions import Condition, write_conditions
from ...values import ON_REQUEST, assembled, when_asked
from .deal import Deal
from .known import Placed, place_known
from .options import VIEW_KEYS, Options, keywords
from .reader import Reader, read_facts
from .with_bidding import WithBidding, cards_played


@dataclass(frozen=True, init=False)
class View(WithBidding):
    """One hand, as dealt or what is left of it, with the `bidding` and the cards `played`.

    `seat` is needed only to ask about a double: otherwise the hand is that of the player whose
    turn it is. `known` has cards whose seat is known, a turned one too, and `where` has
    conditions on the hands as they were dealt, as in `"E: S=0"`. Each fact of a `Bidding` may be
    given as a keyword, and read as an attribute.
    """

    hand: tuple[Card, ...] = when_asked(lambda view: cards_in(view.held, view.rules.pack))
    bidding: Bidding = field(kw_only=True)
    played: tuple[Card, ...] = when_asked(cards_played)
    known: Placed = ()
    seat: Seat | None = None
    where: str = field(default="", metadata=ON_REQUEST)
    held: int = field(init=False, compare=False, repr=False)
    conditions: Sequence[Condition] = field(init=False, compare=False, repr=False)
    state: State = field(init=False, compare=False, repr=False)  # with no hands

    def __init__(
        self,
        hand: Iterable[Card],
        rules: Rules | None = None,
        *,
        bidding: Bidding | None = None,
        played: Iterable[Card] = (),
        known: Iterable[tuple[Seat, Card]] = (),
        seat: Seat | None = None,
        where: str | Iterable[str] = (),
        **facts: Any,
    ) -> None:
        if rules is not None:
            facts["rules"] = rules
        base = bidding_of(VARIANTS["manille"]) if bidding is None else bidding
        bidding = instance(base, Bidding, "bidding").with_facts(**read_facts(facts, base.rules))
        numbers = numbers_of(sequence(played, Card, "play"), bidding.rules.pack, "play")
        held = set_of(sequence(hand, Card, "hand"), bidding.rules.pack, "hand")
        if seat is not None:
            instance(seat, Seat, "seat")
        conditions = (
            Reader({"variant": bidding.rules, "where": where}).conditions() if where else ()
        )
        vars(self).update(vars(View.of(held, bidding, numbers, seat, known, conditions)))

    @staticmethod
    def of(
        held: int,
        bidding: Bidding,
        played: Sequence[int] = (),
        seat: Seat | None = None,
        known: Iterable[tuple[Seat, Card]] = (),
        conditions: Sequence[Condition] = (),
    ) -> "View":
        """With the hand as a set, and the numbers of the cards played."""
        state = open_play(played, bidding)
        if known != () or bidding.turned:
            known, bidding = _with_turned_card(sequence(known, tuple, "known"), bidding)
        where = write_conditions(conditions, bidding.rules.pack) if conditions else ""
        return assembled(
            View,
            held=held,
            bidding=bidding,
            state=state,
            known=known,
            seat=seat,
            where=where,
            conditions=conditions,
        )

    @staticmethod
    def read(reader: Reader) -> "View":
        """With a whole deal in place of a hand, only the asking player's hand is looked at."""
        bidding, played, seat, held = reader.bidding, reader.played, reader.seat(), reader.hand()
        if held is None:
            asking = seat or _to_act(bidding, open_play(played, bidding))
            held = Deal.read(reader).sets[SEAT_NUMBERS[asking]]
        return View.of(held, bidding, played, seat, reader.known(), reader.conditions())

    @staticmethod
    def parse(hand: str | Iterable[Card | str], **options: Unpack[Options]) -> "View":
        """Read a view. The keywords are those of `Position.parse` for a whole deal, with `seat`,
        `declined`, `where`, and `known`, which places cards as in `"W: HK Sx"`.
        """
        return View.read(Reader({"hand": hand, **keywords(options, VIEW_KEYS)}))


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
        bidding = bidding.with_facts(turned=trumps[0])
    return tuple([(seats[card], card) for card in cards]), bidding


def _placement(pair: tuple[object, ...]) -> tuple[Seat, Card]:
    if len(pair) != 2:
        raise OptionError.of("bad_known_pair", "known")
    return instance(pair[0], Seat, "known"), instance(pair[1], Card, "known")


def open_play(played: Sequence[int], bidding: Bidding) -> State:
    """As everyone at the table sees it, with no hands to tell whether it is legal."""
    if played and bidding.trump is None:
        raise missing_trump()
    if len({*played}) < len(played):
        index = next(index for index, card in enumerate(played) if card in played[:index])
        card = CARDS[bidding.rules.pack][played[index]]
        raise IllegalPlayError.of("card_repeated", "play", in_trick=index // 4 + 1, card=card)
    return bidding.after_cards(played)


def _to_act(bidding: Bidding, state: State) -> Seat:
    return bidding.namer if bidding.trump is None else SEATS[state.seat]


def seat_to_act(view: View) -> Seat:
    """Who is to name trump, or else to play."""
    return _to_act(view.bidding, view.state)
