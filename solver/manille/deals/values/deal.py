"""Four hands, and what is known before any of their cards is played."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Unpack

from ...checks import instance, sequence, whole_number
from ...errors import AmbiguousError, DealError, OptionError
from ...game.card_sets import cards_in, set_of
from ...game.cards import SEAT_NUMBERS, SEATS, Card, Seat, Sides, Suit
from ...game.rules import VARIANTS, Rules, points_in
from ...game.scoring import Outcome, Stakes, points_and_score, tie_count
from ...game.state import ALL_SUITS_LED, State
from ...messages import worded
from ...notation.four_hands import write_deal
from ...notation.notebook import hands_html
from ...notation.options import SEAT_KEYS, read_sides
from ...notation.words import read_seat
from ...values import Value
from .options import DEAL_KEYS, Options, keywords
from .reader import Reader


@dataclass(frozen=True, repr=False, init=False)
class Deal(Value):
    """The hands of North, East, South and West: a whole deal, or an ending.

    An ending has a score only if `taken` gives the points that each side already has. `ties`
    counts the tied deals in a row before this one, and `after_tie` is a way to say one.
    """

    hands: tuple[tuple[Card, ...], ...]
    rules: Rules
    taken: Sides | None
    tricks: Sides | None
    led: frozenset[Suit] | None
    ties: int
    _sets: tuple[int, ...] = field(init=False, compare=False)
    _points: int = field(init=False, compare=False)  # in the hands and taken

    def __init__(
        self,
        hands: Iterable[Iterable[Card]],
        rules: Rules = VARIANTS["manille"],
        *,
        taken: Sides | None = None,
        tricks: Sides | None = None,
        led: frozenset[Suit] | None = None,
        ties: int = 0,
        after_tie: bool = False,
    ) -> None:
        pack = instance(rules, Rules, "variant").pack
        given = [sequence(hand, Card, "deal") for hand in sequence(hands, object, "deal")]
        if len(given) != 4:
            raise DealError.of("hand_count", "deal", count=len(given))
        sets = tuple([set_of(hand, pack, "deal") for hand in given])
        hands = tuple([cards_in(cards, pack) for cards in sets])
        vars(self).update(hands=hands, rules=rules, taken=taken, tricks=tricks, led=led, _sets=sets)
        self._check_hands()
        self._set("ties", tie_count(rules, ties, after_tie))
        points = rules.total_points
        if self.is_ending:
            points = rules.trick_points * len(given[0]) + points_in(sum(sets), rules)
        self._check_past(rules.total_points - points)
        self._set("_points", points if taken is None else rules.total_points)

    @staticmethod
    def parse(text: str, **options: Unpack[Options]) -> "Deal":
        """Read a deal in PBN or any other common form, with the card letters of `lang`.

        The other keywords are `variant` and `set` for the rules, `ties` or `after_tie`, and an
        ending's `taken`, `tricks` and `led`.
        """
        reader = Reader({"deal": text, **keywords(options, DEAL_KEYS)})
        return Deal(reader.hands(), reader.rules, **reader.past())

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _check_hands(self) -> None:
        for one, other in combinations(range(4), 2):
            if shared := self._sets[one] & self._sets[other]:
                raise DealError.of(
                    "card_dealt_twice",
                    "deal",
                    card=cards_in(shared, self.rules.pack)[0],
                    seat=SEATS[one],
                    other_seat=SEATS[other],
                )
        sizes = [len(hand) for hand in self.hands]
        if len(set(sizes)) > 1:
            usual, how_many = Counter(sizes).most_common(1)[0]
            said = worded("uneven_hands", **dict(zip(SEAT_KEYS, sizes, strict=True)))
            if how_many == 3:
                seat, size = next(
                    each for each in zip(SEATS, sizes, strict=True) if each[1] != usual
                )
                said = worded("uneven_hand", seat=seat, count=size, usual=usual)
            raise DealError(said, "deal")
        if not sizes[0]:
            raise DealError.of("no_cards", "deal")

    def _check_past(self, points_gone: int) -> None:
        rules = self.rules
        tricks_gone = len(rules.pack.ranks) - len(self.hands[0])
        if self.led is not None:
            self._set("led", frozenset(sequence(self.led, Suit, "led")))
            if not self.led <= set(rules.pack.suits) or len(self.led) > tricks_gone:
                raise DealError.of("bad_suits_led", "led", pack=rules.pack, tricks=tricks_gone)
        if self.taken is None:
            if self.tricks is not None:
                raise OptionError.of("tricks_need_points", "tricks")
            return
        taken = self._shared_out("taken", points_gone)
        if self.tricks is not None:
            tricks = self._shared_out("tricks", tricks_gone)
            for points, won in zip(taken, tricks, strict=True):
                if points < won * rules.trick_points or (points and not won):
                    raise DealError.of("tricks_and_points", "tricks", tricks=won, points=points)
        elif rules.all_tricks_double and not rules.trick_points and tricks_gone and 0 in taken:
            raise AmbiguousError.of("tricks_missing", "tricks")

    def _shared_out(self, name: str, gone: int) -> Sides:
        sides = read_sides(getattr(self, name), name)
        for count in sides:
            whole_number(count, name, 0, 10**6)
        if sum(sides) != gone:
            raise DealError.of("past_does_not_add_up", name, name=name, total=sum(sides), gone=gone)
        self._set(name, sides)
        return sides

    @property
    def is_ending(self) -> bool:
        """Whether the hands are only the last few tricks of a deal."""
        return len(self.hands[0]) < len(self.rules.pack.ranks)

    @property
    def after_tie(self) -> bool:
        """Whether there are any `ties`."""
        return self.ties > 0

    def hand(self, seat: Seat | str) -> tuple[Card, ...]:
        """The cards dealt to a seat, by suit and from high to low."""
        return self.hands[SEAT_NUMBERS[read_seat(seat, "en", "seat")]]

    def __str__(self) -> str:
        return write_deal(self.hands, self.rules.pack)

    def __repr__(self) -> str:
        return f"<Deal {self.rules.variant} {self}>"

    def _repr_html_(self) -> str:
        return hands_html(self.hands, self.rules.pack, self.rules.variant)


def opening_state(deal: Deal, leader: Seat) -> State:
    led = ALL_SUITS_LED if deal.is_ending else 0
    if deal.led is not None:
        led = sum(1 << deal.rules.pack.suits.index(suit) for suit in deal.led)
    points = deal.taken or (0, 0)
    # Only having a trick or none matters, and points show that wherever tricks is left out.
    tricks = deal.tricks or (min(points[0], 1), min(points[1], 1))
    return State(deal._sets, SEAT_NUMBERS[leader], (), led, points, tricks)


def hand_sets(deal: Deal) -> tuple[int, ...]:
    return deal._sets


def points_in_play(deal: Deal) -> int:
    """Those in the hands, and those known to be taken."""
    return deal._points


def result_of(deal: Deal, stakes: Stakes, outcome: Outcome) -> tuple[Sides, Sides | None]:
    """The points and the score at the end. An ending whose past is unknown has no score."""
    has_score = deal.taken is not None or not deal.is_ending
    return points_and_score(outcome, deal._points, stakes if has_score else None)
