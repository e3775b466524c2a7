"""A deal, a trump, a first leader and the cards played since."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING

from ..checks import instance
from ..errors import DealError, IllegalPlayError, OptionError
from ..game.card_sets import CARDS, cards_in, choice_order, number_of, numbers_in
from ..game.cards import SEAT_NAMES, SEAT_NUMBERS, SEATS, Card, Seat, Sides, Suit, Trump
from ..game.rules import Rules
from ..game.state import State, why_illegal
from ..game.turns import Bidding
from ..messages import Message, worded
from ..notation.diagrams import stated_in
from ..notation.four_hands import read_deal
from ..notation.hands import read_card
from ..notation.notebook import card_html, hands_html, suit_html
from ..notation.play import players_of
from ..notation.words import Vocabulary, read_seat
from .contract import Facts, OpenFacts, missing_trump, read_facts
from .deal import Deal, opening_state, read_past
from .tricks import Hands, hands_of_play, held_by_players, name_missing_card
from .view import View, seen_by


@dataclass(frozen=True, repr=False)
class Position(OpenFacts):
    """Any moment of a deal, its end included: the `deal` as dealt, and the cards `played` since.

    Every position is legal. `leader` led the first card. `doubled_by` has the seats that doubled,
    and `doubles` alone means that nobody wrote down who. Trump and seats may be given as text.

    >>> position = Position(Deal.parse("N:K...7 9.A.. .98.. 8..9."), "S", "W").play("D9")
    >>> position.to_play, position.legal_cards()
    (<Seat.NORTH: 'N'>, (<Card SK>,))
    """

    deal: Deal
    trump: Trump
    leader: Seat = Seat.NORTH
    played: tuple[Card, ...] = ()
    _: KW_ONLY
    doubles: int = 0
    doubled_by: tuple[Seat, ...] = ()
    _state: State = field(init=False, compare=False)

    if TYPE_CHECKING:

        def __init__(
            self,
            deal: Deal,
            trump: Trump | str,
            leader: Seat | str = Seat.NORTH,
            played: Iterable[Card] = (),
            *,
            doubles: int = 0,
            doubled_by: str | Iterable[Seat | str] = (),
        ) -> None: ...

    @classmethod
    def parse(
        cls,
        text: str = "",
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
        ties: int = 0,
        doubled_by: str | Iterable[Seat | str] = (),
    ) -> "Position":
        """Read a position. It needs `trump`, or the `turned` card that names it.

        The hands may be as they were before `play`, or as they are after it. With the whole
        play they may be left out.
        """
        rules, stated = Rules.of(variant), stated_in(text)
        is_from_play = text == "" and bool(play)
        vocabulary = Vocabulary.of(rules.pack, lang, play if is_from_play else text)
        hands = () if is_from_play else read_deal(text, vocabulary)
        seats = (
            (leader, dealer)
            if leader or dealer
            else (stated.get("leader", leader), stated.get("dealer", dealer))
        )
        given = (rules, vocabulary, trump, turned, *seats, doubled_by)

        def when_short(cards: Sequence[Card], trick: int) -> None:
            opening = read_facts(*given, ())[0]
            if is_from_play and opening["trump"]:
                name_missing_card(cards, opening["leader"], opening["trump"], rules, trick)

        facts, shown = read_facts(*given, play or stated.get("play", ()), when_short)
        past = read_past(taken, tricks, led, vocabulary)
        deal = Deal(
            _before_play(hands, facts, rules), rules, after_tie=after_tie, ties=ties, **past
        )
        if facts["trump"] is None:
            raise missing_trump()
        if shown is not None:
            check_turned(deal, shown, facts["leader"].after(-1))
        return cls(deal, doubles=doubles, **facts)  # type: ignore[arg-type]  # it has a trump

    def __post_init__(self) -> None:
        deal = instance(self.deal, Deal, "deal")
        if self.trump is None:
            raise missing_trump()
        self._settle(deal.rules, deal.after_tie, deal.ties)
        played = self.played
        vars(self).update(played=(), _state=opening_state(deal, self.leader))
        for card in played:
            self._advance(card)

    @property
    def rules(self) -> Rules:
        """Those of the deal."""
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
        legal = numbers_in(self._state.legal(self.rules, self._contract.trump))
        return tuple(CARDS[self.rules.pack][card] for card in sorted(legal, key=choice_order))

    def play(self, card: Card | str) -> "Position":
        """The position after the player on turn plays a card."""
        following = object.__new__(Position)  # the cards so far need no second check
        vars(following).update(vars(self))
        following._advance(read_card(card, Vocabulary.of(self.rules.pack, "en"), "play"))
        return following

    def view(
        self, seat: Seat | str | None = None, *, passed: bool = False, turned: Card | None = None
    ) -> View:
        """What a seat can see; by default the player on turn. The deal must be a whole one."""
        if self.deal.is_ending:
            raise OptionError.of("view_of_ending", "deal")
        whose = SEATS[self._state.seat] if seat is None else read_seat(seat, "en", "seat")
        return seen_by(whose, self.deal, bidding_in(self, passed), turned, played=self.played)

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
        # It has another leader, so the seats that doubled could not be checked.
        return Position(left, self.trump, SEATS[state.leader], self.trick, doubles=self.doubles)

    def _advance(self, card: Card) -> None:
        rules, state = self.rules, self._state
        number = number_of(card, rules.pack, "play")
        if not state.legal(rules, self._contract.trump) >> number & 1:
            raise IllegalPlayError(self._why_illegal(card, number), "play")
        vars(self).update(
            played=(*self.played, card), _state=state.after(number, rules, self._contract.trump)
        )

    def _why_illegal(self, card: Card, number: int) -> Message:
        if self.to_play is None:
            return worded("card_after_end", card=card)
        fault = why_illegal(self.rules, self._contract.trump, self._state, number)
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


def bidding_in(position: Position, passed: bool = False) -> Bidding:
    said = (position.trump, passed, position.doubles, position.doubled_by)
    ties = position.deal.ties or position.deal.after_tie
    return Bidding(position.rules, position.leader, ties, *said)


def _before_play(hands: Hands, facts: Facts, rules: Rules) -> Hands:
    """Hands that have none of the cards played get them back, if that makes them even."""
    played = facts["played"]
    if not hands:
        if facts["trump"] is None:
            raise missing_trump()
        return hands_of_play(played, facts["leader"], facts["trump"], rules)
    if (
        not played
        or len({*played}) < len(played)
        or any(card in hand for hand in hands for card in played)
    ):
        return hands
    players = players_of(played, facts["leader"], facts["trump"], rules.pack)
    gone = held_by_players(played, players)
    restored = tuple(hand + more for hand, more in zip(hands, gone, strict=True))
    return restored if len({len(hand) for hand in restored}) == 1 else hands


def check_turned(deal: Deal, turned: Card, dealer: Seat) -> None:
    held = any(turned in hand for hand in deal.hands)
    if turned not in deal.hand(dealer) and held:
        raise DealError.of("turned_not_dealers", "turned", card=turned, seat=dealer)
