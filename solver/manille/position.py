"""A deal, a trump, a first leader and the cards played since."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field

from .cards import (
    CARDS,
    SEAT_NAMES,
    SEAT_NUMBERS,
    SEATS,
    Card,
    Seat,
    Sides,
    Suit,
    Trump,
    card_name,
    cards_in,
    choice_order,
    number_of,
    numbers_in,
)
from .checks import instance, sequence
from .deal import Deal
from .errors import DealError, IllegalPlayError, OptionError
from .notation.hands import read_card, read_play
from .notation.options import read_leader, read_trump_or_turned
from .notation.words import Vocabulary, read_seat
from .rules import Rules, trump_lane
from .scoring import Outcome, Stakes, check_doubles, points_and_score
from .state import State, why_illegal


@dataclass(frozen=True, repr=False)
class Position:
    """Any moment of a deal, its end included. Every position is legal."""

    deal: Deal
    trump: Trump
    leader: Seat = Seat.NORTH
    played: tuple[Card, ...] = ()
    _: KW_ONLY
    doubles: int = 0
    _lane: int = field(init=False, compare=False)
    _state: State = field(init=False, compare=False)
    _stakes: Stakes | None = field(init=False, compare=False)  # None where there is no score

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        variant: str | Rules = "manille",
        trump: Trump | str | None = None,
        leader: Seat | str | None = None,
        dealer: Seat | str | None = None,
        play: str | Iterable[Card | str] = (),
        turned: Card | str | None = None,
        doubles: int = 0,
        after_tie: bool = False,
        taken: str | tuple[int, int] | None = None,
        tricks: str | tuple[int, int] | None = None,
        led: str | Iterable[Suit | str] | None = None,
        lang: str = "en",
    ) -> "Position":
        """Read a position. It needs `trump`, or the `turned` card that names it."""
        deal = Deal.parse(
            text,
            variant=variant,
            lang=lang,
            after_tie=after_tie,
            taken=taken,
            tricks=tricks,
            led=led,
        )
        vocabulary = Vocabulary.of(deal.rules.pack, lang)
        first = read_leader(leader, dealer, lang)
        named, shown = read_trump_or_turned(trump, turned, deal.rules, vocabulary)
        if named is None:
            raise OptionError("trump is missing: name a suit, or NT for no-trump", "trump")
        if shown is not None:
            _check_turned(deal, shown, first.after(-1))
        return cls(deal, named, first, read_play(play, vocabulary), doubles=doubles)

    def __post_init__(self) -> None:
        deal = instance(self.deal, Deal, "deal")
        lane = trump_lane(deal.rules, self.trump)
        check_doubles(deal.rules, self.doubles)
        played = sequence(self.played, Card, "play")
        vars(self).update(
            played=(),
            _lane=lane,
            _state=deal._start(instance(self.leader, Seat, "leader")),
            _stakes=deal._stakes(self.trump, self.doubles),
        )
        for card in played:
            self._advance(card)

    @property
    def rules(self) -> Rules:
        return self.deal.rules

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
        legal = numbers_in(self._state.legal(self.rules, self._lane))
        return tuple(CARDS[self.rules.pack][card] for card in sorted(legal, key=choice_order))

    def play(self, card: Card | str) -> "Position":
        """The position after the player on turn plays a card."""
        following = object.__new__(Position)  # the cards so far need no second check
        vars(following).update(vars(self))
        following._advance(read_card(card, Vocabulary.of(self.rules.pack, "en"), "play"))
        return following

    def _advance(self, card: Card) -> None:
        rules, state = self.rules, self._state
        number = number_of(card, rules.pack, "play")
        if not state.legal(rules, self._lane) >> number & 1:
            raise IllegalPlayError(self._why_illegal(card, number), "play")
        vars(self).update(
            played=(*self.played, card), _state=state.after(number, rules, self._lane)
        )

    def _why_illegal(self, card: Card, number: int) -> str:
        if self.to_play is None:
            return f"the deal is over, so {card_name(card)} cannot be played"
        state = self._state
        if card in self.played:
            fault = f"is to play, but {card_name(card)} has already been played"
        else:
            fault = why_illegal(self.rules, self._lane, state, number)
        legal = " ".join(map(str, self.legal_cards()))
        player = SEAT_NAMES[self.to_play]
        return f"trick {len(self.played) // 4 + 1}: {player} {fault}; legal cards: {legal}"

    def _at_first_lead(self) -> "Position":
        return Position(self.deal, self.trump, self.leader, doubles=self.doubles)

    def _result(self, outcome: Outcome) -> tuple[Sides, Sides | None]:
        """The points and the score at the end."""
        return points_and_score(outcome, self.deal._points, self._stakes)

    def __repr__(self) -> str:
        played = "".join(f" {card}" for card in self.played)
        return (
            f"<Position {self.rules.variant} {self.deal}, trump {self.trump}, "
            f"{self.leader} leads{played}>"
        )


def _check_turned(deal: Deal, turned: Card, dealer: Seat) -> None:
    held = any(turned in hand for hand in deal.hands)
    if turned not in deal.hand(dealer) and held:
        raise DealError(
            f"{card_name(turned)} was turned, but the dealer, {SEAT_NAMES[dealer]}, "
            "does not hold it",
            "turned",
        )
