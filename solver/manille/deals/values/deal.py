"""Four hands, and what is known before any of their cards is played."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Unpack

from ...checks import instance, sequence, whole_number
from ...errors import AmbiguousError, DealError, OptionError
from ...game.bidding import missing_trump
from ...game.card_sets import ALL_SUITS_LED, cards_in, set_of
from ...game.cards import SEAT_NUMBERS, SEATS, Card, Seat, Sides, Suit
from ...game.illegal_cards import after_legal
from ...game.rules import VARIANTS, Rules, points_in
from ...game.scoring import Outcome, Stakes, points_and_score, tie_count
from ...game.state import State
from ...messages import worded
from ...notation.four_hands import write_deal
from ...notation.notebook import hands_html
from ...notation.options import SEAT_KEYS, read_sides
from ...notation.words import read_seat
from ...values import Value, assembled, when_asked
from .options import DEAL_KEYS, Options, keywords
from .reader import NO_PAST, Past, Reader
from .tricks import Hands


@dataclass(frozen=True, repr=False, init=False)
class Deal(Value):
    """The hands of North, East, South and West: a whole deal, or else it `is_ending`.

    An ending has a score only if `taken` gives the points that each side already has. `ties`
    counts the tied deals in a row before this one, and `after_tie` is a way to say one.
    """

    hands: tuple[tuple[Card, ...], ...] = when_asked(
        lambda deal: tuple([cards_in(hand, deal.rules.pack) for hand in deal.sets])
    )
    rules: Rules = VARIANTS["manille"]
    taken: Sides | None = None
    tricks: Sides | None = None
    led: frozenset[Suit] | None = None
    ties: int = 0
    sets: Hands = field(init=False, compare=False)
    is_ending: bool = field(init=False, compare=False)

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
        past = Past(
            None if taken is None else read_sides(taken, "taken"),
            None if tricks is None else read_sides(tricks, "tricks"),
            None if led is None else frozenset(sequence(led, Suit, "led")),
        )
        sets = tuple([set_of(hand, pack, "deal") for hand in given])
        vars(self).update(vars(Deal.of(sets, rules, tie_count(rules, ties, after_tie), past)))

    @staticmethod
    def of(sets: Hands, rules: Rules, ties: int = 0, past: Past = NO_PAST) -> "Deal":
        """From each hand's set of cards."""
        _check_hands(sets, rules)
        taken, tricks, led = past
        if past != NO_PAST:
            _check_past(sets, rules, past)
        return assembled(
            Deal,
            sets=sets,
            rules=rules,
            taken=taken,
            tricks=tricks,
            led=led,
            ties=ties,
            is_ending=sets[0].bit_count() < len(rules.pack.ranks),
        )

    @staticmethod
    def read(reader: Reader) -> "Deal":
        """The play counts only where the hands cannot be told without it."""
        hands = reader.hands
        if not reader.has_play or (hands and len({*map(int.bit_count, hands)}) == 1):
            return Deal.of(hands, reader.rules, reader.ties(), reader.past())
        bidding = reader.bidding
        deal = Deal.of(reader.hands_as_dealt(), reader.rules, bidding.ties, reader.past())
        if bidding.trump is None:
            raise missing_trump()
        after_legal(deal.opening(bidding.suit, bidding.leader), reader.played)
        return deal

    @staticmethod
    def parse(text: str, **options: Unpack[Options]) -> "Deal":
        """Read a deal in PBN or any other common form, with the card letters of `lang`.

        The other keywords are `variant` and `set` for the rules, `ties` or `after_tie`, and an
        ending's `taken`, `tricks` and `led`.
        """
        return Deal.read(Reader({"deal": text, **keywords(options, DEAL_KEYS)}))

    @property
    def size(self) -> int:
        """The cards in each hand."""
        return self.sets[0].bit_count()

    @property
    def after_tie(self) -> bool:
        """Whether there are any `ties`."""
        return self.ties > 0

    @property
    def past(self) -> Past:
        """Its `taken`, `tricks` and `led`."""
        return Past(self.taken, self.tricks, self.led)

    @when_asked
    def in_play(self) -> int:
        """The points in the hands, and those known to be taken."""
        return self.opening(-1, Seat.NORTH).in_play if self.is_ending else self.rules.total_points

    def hand(self, seat: Seat | str) -> tuple[Card, ...]:
        """The cards dealt to a seat, by suit and from high to low."""
        return cards_in(self.sets[SEAT_NUMBERS[read_seat(seat, "en", "seat")]], self.rules.pack)

    def opening(self, trump: int, leader: Seat) -> State:
        """Before the first lead, with the suit in that place of the pack as trump."""
        if not self.is_ending:
            return State(self.rules, trump, self.sets, SEAT_NUMBERS[leader])
        led, points = suits_led(self.led, self.rules), self.taken or (0, 0)
        # Only having a trick or none matters, and points show that wherever tricks is left out.
        tricks = self.tricks or (min(points[0], 1), min(points[1], 1))
        return State(self.rules, trump, self.sets, SEAT_NUMBERS[leader], led, points, tricks)

    def result(self, stakes: Stakes, outcome: Outcome) -> tuple[Sides, Sides | None]:
        """The points and the score at the end. An ending whose past is unknown has no score."""
        has_score = self.taken is not None or not self.is_ending
        return points_and_score(outcome, self.in_play, stakes if has_score else None)

    def under(self, rules: Rules, ties: int) -> "Deal":
        """The same cards in another game, or after other ties."""
        if rules.pack is not self.rules.pack:
            past: dict[str, Any] = self.past._asdict()
            return Deal(self.hands, rules, ties=ties, **past)
        return Deal.of(self.sets, rules, ties, self.past)

    def __str__(self) -> str:
        return write_deal(self.sets, self.rules.pack)

    def __repr__(self) -> str:
        return f"<Deal {self.rules.variant} {self}>"

    def _repr_html_(self) -> str:
        return hands_html(self.hands, self.rules.pack, self.rules.variant)


def suits_led(led: frozenset[Suit] | None, rules: Rules) -> int:
    """Before an ending, as bits."""
    return ALL_SUITS_LED if led is None else sum(1 << rules.pack.suits.index(suit) for suit in led)


def _check_hands(sets: Hands, rules: Rules) -> None:
    north, east, south, west = sets
    sizes = [*map(int.bit_count, sets)]
    if (north | east | south | west).bit_count() < sum(sizes):
        one, other = next(at for at in combinations(range(4), 2) if sets[at[0]] & sets[at[1]])
        card = cards_in(sets[one] & sets[other], rules.pack)[0]
        seats = {"seat": SEATS[one], "other_seat": SEATS[other]}
        raise DealError.of("card_dealt_twice", "deal", card=card, **seats)
    if len(set(sizes)) > 1:
        usual, how_many = Counter(sizes).most_common(1)[0]
        said = worded("uneven_hands", **dict(zip(SEAT_KEYS, sizes, strict=True)))
        if how_many == 3:
            seat, size = next(each for each in zip(SEATS, sizes, strict=True) if each[1] != usual)
            said = worded("uneven_hand", seat=seat, count=size, usual=usual)
        raise DealError(said, "deal")
    if not north:
        raise DealError.of("no_cards", "deal")


def _check_past(sets: Hands, rules: Rules, past: Past) -> None:
    (taken, tricks, led), size = past, sets[0].bit_count()
    tricks_gone = len(rules.pack.ranks) - size
    if led is not None and (not led <= set(rules.pack.suits) or len(led) > tricks_gone):
        raise DealError.of("bad_suits_led", "led", pack=rules.pack, tricks=tricks_gone)
    if taken is None:
        if tricks is not None:
            raise OptionError.of("tricks_need_points", "tricks")
        return
    points_left = rules.trick_points * size + points_in(sum(sets), rules)
    _check_shares(taken, "taken", rules.total_points - points_left)
    if tricks is not None:
        _check_shares(tricks, "tricks", tricks_gone)
        for points, won in zip(taken, tricks, strict=True):
            if points < won * rules.trick_points or (points and not won):
                raise DealError.of("tricks_and_points", "tricks", tricks=won, points=points)
    elif rules.all_tricks_double and not rules.trick_points and tricks_gone and 0 in taken:
        raise AmbiguousError.of("tricks_missing", "tricks")


def _check_shares(sides: Sides, name: str, gone: int) -> None:
    for count in sides:
        whole_number(count, name, 0, 10**6)
    if sum(sides) != gone:
        raise DealError.of("past_does_not_add_up", name, name=name, total=sum(sides), gone=gone)
