"""A deal, its bidding, and the cards played since."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Unpack

from ...checks import instance, sequence
from ...errors import DealError, IllegalPlayError, OptionError
from ...game.bidding import Bidding, missing_trump
from ...game.card_sets import (
    CARDS,
    NO_CARD,
    NUMBERS,
    cards_in,
    choice_order,
    has,
    number_of,
    numbers_in,
)
from ...game.cards import SEAT_NAMES, SEAT_NUMBERS, SEATS, Card, Seat, Sides, Trump
from ...game.scoring import Outcome
from ...game.state import State, why_illegal
from ...messages import Message, worded
from ...notation.hands import read_card
from ...notation.notebook import card_html, hands_html, suit_html
from ...notation.options import RawOptions
from ...notation.words import Vocabulary, read_seat
from .deal import Deal, opening_state, result_of
from .moment import Moment, amended
from .options import POSITION_KEYS, Options, keywords
from .reader import Reader, before_play
from .view import View


@dataclass(frozen=True, repr=False, init=False)
class Position(Moment):
    """Any moment of a deal, its end included: the `deal` as dealt, and the cards `played` since.

    Every position is legal. Each fact of its `bidding` may be given as a keyword, and read as an
    attribute. Trump and seats may be given as text.

    >>> position = Position(Deal.parse("N:K...7 9.A.. .98.. 8..9."), "S", "W").play("D9")
    >>> position.to_play, position.legal_cards()
    (<Seat.NORTH: 'N'>, (<Card SK>,))
    """

    deal: Deal
    bidding: Bidding
    played: tuple[Card, ...]
    _state: State = field(init=False, compare=False)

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
        # The deal has the last word on the rules and the ties, and the doubling is over.
        settled = (deal.rules, deal.ties, None)
        if bidding is None or (bidding.rules, bidding.ties, bidding.declined) != settled:
            facts.update(rules=deal.rules, ties=deal.ties, declined=None)
        bidding = amended(bidding, facts)
        if bidding.trump is None:
            raise missing_trump()
        if bidding.turned is not None:
            _check_turned(deal, bidding.turned, bidding.dealer)
        cards, state = sequence(played, Card, "play"), opening_state(deal, bidding.leader)
        vars(self).update(deal=deal, bidding=bidding, played=(), _state=state)
        for card in cards:
            self._advance(card)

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
        return position_from(given if text == "" and "play" in given else {"deal": text, **given})

    @property
    def to_play(self) -> Seat | None:
        """Who is on turn; None once the deal is over."""
        seat = self._state.seat
        return SEATS[seat] if self._state.hands[seat] else None

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table."""
        return self.played[len(self.played) - len(self._state.trick) :]

    @property
    def points(self) -> Sides:
        """The points taken so far."""
        return Sides(*self._state.points)

    def hand(self, seat: Seat | str) -> tuple[Card, ...]:
        """The cards that a seat still holds."""
        number = SEAT_NUMBERS[read_seat(seat, "en", "seat")]
        return cards_in(self._state.hands[number], self.rules.pack)

    def legal_cards(self) -> tuple[Card, ...]:
        """In the written order of suits, lowest rank first."""
        legal = numbers_in(self._state.legal(self.rules, self.bidding.suit))
        return tuple(CARDS[self.rules.pack][card] for card in sorted(legal, key=choice_order))

    def play(self, card: Card | str) -> "Position":
        """The position after the player on turn plays a card."""
        following = object.__new__(Position)  # the cards so far need no second check
        vars(following).update(vars(self))
        following._advance(read_card(card, Vocabulary.of(self.rules.pack, "en"), "play"))
        return following

    def view(self, seat: Seat | str | None = None, **facts: Any) -> View:
        """What a seat can see; by default the player on turn. The deal must be a whole one.

        Keywords add to the bidding, as `passed=True` does.
        """
        if self.deal.is_ending:
            raise OptionError.of("view_of_ending", "deal")
        whose = SEATS[self._state.seat] if seat is None else read_seat(seat, "en", "seat")
        hand = self.deal.hands[SEAT_NUMBERS[whose]]
        return View(hand, bidding=self.bidding, played=self.played, seat=whose, **facts)

    def result(self, outcome: Outcome) -> tuple[Sides, Sides | None]:
        """The points and the score, should the deal end so."""
        return result_of(self.deal, self.bidding.stakes, outcome)

    def ending(self) -> "Position":
        """The same moment, as a deal of the cards that were left when this trick began."""
        if self.to_play is None:
            raise IllegalPlayError.of("deal_over", "play")
        before = replace(self, played=self.played[: len(self.played) - len(self.trick)])
        deal, state = self.deal, state_of(before)
        led = frozenset(
            suit for at, suit in enumerate(deal.rules.pack.suits) if state.led >> at & 1
        )
        left = replace(
            deal,
            hands=tuple(map(before.hand, SEATS)),
            taken=None if deal.is_ending and deal.taken is None else Sides(*state.points),
            tricks=None if deal.is_ending and deal.tricks is None else Sides(*state.tricks),
            led=None if deal.is_ending and deal.led is None else led,
        )
        # It has another leader, so the seats of the bidding would not fit.
        return Position(left, self.trump, SEATS[state.leader], self.trick, doubles=self.doubles)

    def _advance(self, card: Card) -> None:
        rules, suit, state = self.bidding.rules, self.bidding.suit, self._state
        number = number_of(card, rules.pack, "play")
        if not has(state.legal(rules, suit), number):
            raise IllegalPlayError(self._why_illegal(card, number), "play")
        vars(self).update(played=(*self.played, card), _state=state.after(number, rules, suit))

    def _why_illegal(self, card: Card, number: int) -> Message:
        if self.to_play is None:
            return worded("card_after_end", card=card)
        fault = why_illegal(self.rules, self.bidding.suit, self._state, number)
        if card in self.played:
            fault = worded("card_gone", seat=self.to_play, card=card)
        legal = " ".join(map(str, self.legal_cards()))
        return worded("illegal_card", in_trick=len(self.played) // 4 + 1, fault=fault, legal=legal)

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


def state_of(position: Position) -> State:
    return position._state


def is_legal(position: Position, card: Card) -> bool:
    rules = position.bidding.rules
    legal = position._state.legal(rules, position.bidding.suit)
    return has(legal, NUMBERS[rules.pack].get(card, NO_CARD))


def position_from(options: RawOptions) -> Position:
    reader = Reader(options)
    hands, bidding = reader.hands(), reader.bidding()
    played = reader.play(bidding)
    deal = Deal(before_play(hands, played, bidding), reader.rules, **reader.past())
    return Position(deal, played=played, bidding=bidding)


def _check_turned(deal: Deal, turned: Card, dealer: Seat) -> None:
    is_held = any(turned in hand for hand in deal.hands)
    if is_held and turned not in deal.hand(dealer):
        raise DealError.of("turned_not_dealers", "turned", card=turned, seat=dealer)
