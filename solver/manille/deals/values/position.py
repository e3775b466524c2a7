"""A deal, its bidding, and the cards played since."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Unpack

from ...checks import instance, sequence
from ...errors import DealError, IllegalPlayError, OptionError
from ...game.bidding import Bidding, bidding_of, missing_trump
from ...game.card_sets import CARDS, cards_in, has, in_choice_order, number_of, numbers_of
from ...game.cards import SEAT_NAMES, SEAT_NUMBERS, SEATS, Card, Seat, Sides, Trump
from ...game.illegal_cards import after_legal
from ...game.rules import VARIANTS
from ...game.scoring import Outcome
from ...game.state import State
from ...notation.hands import read_card
from ...notation.notebook import card_html, hands_html, suit_html
from ...notation.words import Vocabulary, read_seat
from ...values import assembled, when_asked
from .deal import Deal
from .options import POSITION_KEYS, Options, keywords
from .reader import Past, Reader, read_facts
from .view import View
from .with_bidding import WithBidding, cards_played


@dataclass(frozen=True, repr=False, init=False)
class Position(WithBidding):
    """Any moment of a deal, its end included: the `deal` as dealt, and the cards `played` since.

    Every position is legal. Each fact of its `bidding` may be given as a keyword, and read as an
    attribute. Trump and seats may be given as text. The rules and the ties may come with the deal
    or with the bidding, and are then those of both.

    >>> position = Position(Deal.parse("N:K...7 9.A.. .98.. 8..9."), "S", "W").play("D9")
    >>> position.to_play, position.legal_cards()
    (<Seat.NORTH: 'N'>, (<Card SK>,))
    """

    deal: Deal
    bidding: Bidding
    played: tuple[Card, ...] = when_asked(cards_played)
    state: State = field(init=False, compare=False)

    if TYPE_CHECKING:

        @property
        def trump(self) -> Trump: ...

    def __init__(
        self,
        deal: Deal,
        trump: Trump | str | None = None,
        leader: Seat | str | None = None,
        played: Iterable[Card] = (),
        *,
        bidding: Bidding | None = None,
        **facts: Any,
    ) -> None:
        instance(deal, Deal, "deal")
        if trump is not None:
            facts["trump"] = trump
        if leader is not None:
            facts["leader"] = leader
        if bidding is None:
            facts = {"rules": deal.rules, "ties": deal.ties} | read_facts(facts, deal.rules)
            bidding = bidding_of(**facts)
            _require_agreement(deal, bidding)
        else:  # as `replace` calls it, so that a keyword overrules them both
            if not instance(bidding, Bidding, "bidding").ties:
                facts.setdefault("ties", deal.ties)
            bidding = bidding.with_facts(**read_facts(facts, bidding.rules))
            _require_agreement(deal, bidding, overruled=facts)
        numbers = numbers_of(sequence(played, Card, "play"), bidding.rules.pack, "play")
        vars(self).update(vars(Position.of(deal, bidding, numbers)))

    @staticmethod
    def of(deal: Deal, bidding: Bidding, played: Sequence[int] = ()) -> "Position":
        """With the numbers of the cards played. The rules and the ties are the bidding's."""
        if deal.ties != bidding.ties or deal.rules is not bidding.rules:
            deal = deal.under(bidding.rules, bidding.ties)
        if bidding.declined is not None:  # the doubling is over
            bidding = bidding.with_facts(declined=None)
        if bidding.trump is None:
            raise missing_trump()
        if bidding.turned is not None:
            _check_turned(deal, bidding.turned, bidding.dealer)
        state = deal.opening(bidding.suit, bidding.leader)
        state = after_legal(state, played) if played else state
        return assembled(Position, deal=deal, bidding=bidding, state=state)

    @staticmethod
    def read(reader: Reader) -> "Position":
        """From all that a reader has."""
        hands, bidding = reader.hands_as_dealt(), reader.bidding
        deal = Deal.of(hands, bidding.rules, bidding.ties, reader.past())
        return Position.of(deal, bidding, reader.played)

    @staticmethod
    def parse(text: str = "", **options: Unpack[Options]) -> "Position":
        """Read a position. It needs `trump`, or the `turned` card that names it.

        The keywords are those of `Deal.parse`, and `leader` or `dealer`, `passed`, `doubles`,
        `doubled_by`, `start` and `play`. The hands may be as they were before the play, or as they
        are after it. With the whole play they may be left out.
        """
        given = keywords(options, POSITION_KEYS)
        if not given.get("play"):
            given.pop("play", None)
        if text != "" or "play" not in given:
            given["deal"] = text
        return Position.read(Reader(given))

    @property
    def to_play(self) -> Seat | None:
        """Who is on turn; None once the deal is over."""
        return SEATS[self.state.seat] if self.state.hand else None

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table."""
        return tuple(map(CARDS[self.rules.pack].__getitem__, self.state.trick))

    @property
    def points(self) -> Sides:
        """The points taken so far."""
        return Sides(*self.state.points)

    def hand(self, seat: Seat | str) -> tuple[Card, ...]:
        """The cards that a seat still holds."""
        number = SEAT_NUMBERS[read_seat(seat, "en", "seat")]
        return cards_in(self.state.hands[number], self.rules.pack)

    def legal_cards(self) -> tuple[Card, ...]:
        """In the written order of suits, lowest rank first."""
        return tuple(map(CARDS[self.rules.pack].__getitem__, in_choice_order(self.state.legal)))

    def play(self, card: Card | str) -> "Position":
        """The position after the player on turn plays a card."""
        pack = self.bidding.rules.pack
        number = number_of(read_card(card, Vocabulary.of(pack, "en"), "play"), pack, "play")
        return self.at(after_legal(self.state, (number,)))

    def before(self, count: int) -> "Position":
        """As it was when only so many cards had been played."""
        return self.at(self.state.before(count))

    def with_doubles(self, count: int) -> "Position":
        """The same play, after so many doubles."""
        bidding = self.bidding.with_doubles(count)
        return assembled(Position, deal=self.deal, bidding=bidding, state=self.state)

    def at(self, state: State) -> "Position":
        """Another moment of the same deal."""
        return assembled(Position, deal=self.deal, bidding=self.bidding, state=state)

    def view(self, seat: Seat | str | None = None, **facts: Any) -> View:
        """What a seat can see; by default the player on turn. The deal must be a whole one.

        Keywords add to the bidding, as `passed=True` does.
        """
        if self.deal.is_ending:
            raise OptionError.of("view_of_ending", "deal")
        whose = SEATS[self.state.seat] if seat is None else read_seat(seat, "en", "seat")
        if facts:
            hand = self.deal.hand(whose)
            return View(hand, bidding=self.bidding, played=self.played, seat=whose, **facts)
        return View.of(self.deal.sets[SEAT_NUMBERS[whose]], self.bidding, self.state.played, whose)

    def result(self, outcome: Outcome) -> tuple[Sides, Sides | None]:
        """The points and the score, should the deal end so."""
        return self.deal.result(self.bidding.stakes, outcome)

    def ending(self) -> "Position":
        """The same moment, as a deal of the cards that were left when this trick began."""
        if self.to_play is None:
            raise IllegalPlayError.of("deal_over", "play")
        deal, trick = self.deal, self.state.trick
        state = self.state.before(len(self.played) - len(trick))
        led = frozenset(suit for at, suit in enumerate(deal.rules.pack.suits) if has(state.led, at))
        past = Past(
            None if deal.is_ending and deal.taken is None else Sides(*state.points),
            None if deal.is_ending and deal.tricks is None else Sides(*state.tricks),
            None if deal.is_ending and deal.led is None else led,
        )
        # It has another leader, so the seats of the bidding would not fit.
        bidding = bidding_of(
            deal.rules, SEATS[state.leader], ties=deal.ties, trump=self.trump, doubles=self.doubles
        )
        return Position.of(Deal.of(state.hands, deal.rules, deal.ties, past), bidding, trick)

    def __repr__(self) -> str:
        played = "".join(f" {card}" for card in self.played)
        return (
            f"<Position {self.rules.variant} {self.deal}, trump {self.trump}, "
            f"{self.leader} leads{played}>"
        )

    def _repr_html_(self) -> str:
        turn = f"{SEAT_NAMES[self.to_play]} to play" if self.to_play else "over"
        caption = f"{self.rules.variant}, trump {suit_html(self.trump)}, {turn}"
        on_table = "<br>".join(map(card_html, self.trick))
        return hands_html([*map(self.hand, SEATS)], self.rules.pack, caption, on_table)


def _require_agreement(deal: Deal, bidding: Bidding, overruled: Container[str] = ()) -> None:
    """A deal says nothing by its defaults, nor by a plain variant against its house rules."""
    fitting = (bidding.rules, VARIANTS["manille"], VARIANTS[bidding.rules.variant])
    if deal.rules not in fitting and "rules" not in overruled:
        raise OptionError.of("deal_disagrees", "variant", name="rules")
    if deal.ties not in (0, bidding.ties) and "ties" not in overruled:
        raise OptionError.of("deal_disagrees", "ties", name="ties")


def _check_turned(deal: Deal, turned: Card, dealer: Seat) -> None:
    number = number_of(turned, deal.rules.pack, "turned")
    if has(sum(deal.sets), number) and not has(deal.sets[SEAT_NUMBERS[dealer]], number):
        raise DealError.of("turned_not_dealers", "turned", card=turned, seat=dealer)
