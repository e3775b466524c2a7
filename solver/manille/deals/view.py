"""What one player can see."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from ..checks import instance, sequence, whole_number
from ..errors import OptionError, RulesError
from ..game.card_sets import cards_in, numbers_of, set_of
from ..game.cards import SEAT_NUMBERS, SEATS, Card, Seat, Sides, Trump
from ..game.rules import VARIANTS, Chooser, Rules
from ..game.state import OpenPlay
from ..game.turns import Bidding, choosing_seat
from ..notation.hands import read_hand
from ..notation.options import read_known, read_sides
from ..notation.words import Vocabulary, read_seat
from .contract import OpenFacts, read_facts
from .deal import Deal
from .known import Known, place_known


@dataclass(frozen=True)
class View(OpenFacts):
    """One hand, as dealt or what is left of it, and all that has happened in the open.

    `seat` is needed only to ask about a double: otherwise the hand is that of the player whose
    turn it is. `passed` says that the choice of trump went to the chooser's partner. `doubled_by`
    has the seats that doubled, and `declined` how many players have let the next double go.
    `known` has cards whose seat is known, and `start` is the match score before this deal.
    """

    hand: tuple[Card, ...]
    rules: Rules = VARIANTS["manille"]
    _: KW_ONLY
    trump: Trump | None = None
    leader: Seat = Seat.NORTH
    played: tuple[Card, ...] = ()
    known: tuple[tuple[Seat, Card], ...] = ()
    seat: Seat | None = None
    passed: bool = False
    doubles: int = 0
    after_tie: bool = False
    ties: int = 0
    doubled_by: tuple[Seat, ...] = ()
    declined: int | None = None
    start: Sides | None = None
    _play: ClassVar[OpenPlay]  # of each view, but no field of it

    @classmethod
    def parse(
        cls,
        hand: str | Iterable[Card | str],
        *,
        variant: str | Rules = "manille",
        trump: Trump | str | None = None,
        leader: Seat | str | None = None,
        dealer: Seat | str | None = None,
        play: str | Iterable[Card | str] = (),
        known: Known = (),
        turned: Card | str | None = None,
        seat: Seat | str | None = None,
        passed: bool = False,
        doubles: int = 0,
        after_tie: bool = False,
        lang: str = "en",
        ties: int = 0,
        doubled_by: str | Iterable[Seat | str] = (),
        start: str | tuple[int, int] | None = None,
    ) -> "View":
        """Read a view. `known` places cards, as in `"W: HK"`; a `turned` card is the dealer's."""
        rules = Rules.of(variant)
        vocabulary = Vocabulary.of(rules.pack, lang, hand)
        facts, shown = read_facts(
            rules, vocabulary, trump, turned, leader, dealer, doubled_by, play
        )
        placed = read_known(known, vocabulary)
        whose = None if seat is None else read_seat(seat, lang, "seat")
        if whose and facts["trump"] is None and leader is None and dealer is None:
            # This seat is to name trump, which settles who leads.
            turns = SEAT_NUMBERS[choosing_seat(rules, Seat.NORTH, passed is True)]
            facts["leader"] = whose.after(-turns)
        if shown:
            placed.append((facts["leader"].after(-1), shown))
        return cls(
            read_hand(hand, vocabulary, "hand"),
            rules,
            **facts,
            known=tuple(placed),
            seat=whose,
            passed=passed,
            doubles=doubles,
            after_tie=after_tie,
            ties=ties,
            start=None if start is None else read_sides(start, "start"),
        )

    def __post_init__(self) -> None:
        rules = instance(self.rules, Rules, "variant")
        hand = set_of(sequence(self.hand, Card, "hand"), rules.pack, "hand")
        self._settle(rules, self.after_tie, self.ties)
        cards = numbers_of(self.played, rules.pack, "play")
        play = OpenPlay.of(cards, SEAT_NUMBERS[self.leader], self._contract.trump)
        known = () if self.known == () else _in_order(self.known, rules)
        vars(self).update(hand=cards_in(hand, rules.pack), known=known, _play=play)
        if self.seat is not None:
            instance(self.seat, Seat, "seat")
        if self.declined is not None:
            whole_number(self.declined, "declined", 0, 2)
        if self.start is not None:
            vars(self).update(start=read_sides(self.start, "start"))
            for score in self.start:
                whole_number(score, "start", 0, rules.target - 1)
        may_pass = rules.may_pass and rules.chooser is not Chooser.TURNED
        if instance(self.passed, bool, "passed") and not may_pass:
            raise RulesError.of("no_pass", "passed", variant=rules.variant)


def _in_order(known: object, rules: Rules) -> tuple[tuple[Seat, Card], ...]:
    seats = place_known(map(_placement, sequence(known, tuple, "known")), rules)
    cards = cards_in(set_of(seats, rules.pack, "known"), rules.pack)
    return tuple([(seats[card], card) for card in cards])


def _placement(pair: tuple[object, ...]) -> tuple[Seat, Card]:
    if len(pair) != 2:
        raise OptionError.of("bad_known_pair", "known")
    return instance(pair[0], Seat, "known"), instance(pair[1], Card, "known")


def play_of(view: View) -> OpenPlay:
    return view._play


def seat_on_turn(view: View) -> Seat:
    return SEATS[view._play.seats[-1]]


def bidding_of(view: View) -> Bidding:
    said = (view.trump, view.passed, view.doubles, view.doubled_by, view.declined or 0)
    return Bidding(view.rules, view.leader, view.ties or view.after_tie, *said)


def seen_by(seat: Seat, deal: Deal, bidding: Bidding, turned: Card | None, **more: Any) -> View:
    """One seat's part of a whole deal. `more` has any further fields of the view."""
    return View(
        deal.hand(seat),
        deal.rules,
        trump=bidding.trump,
        leader=bidding.leader,
        known=() if turned is None else ((bidding.leader.after(-1), turned),),
        seat=seat,
        passed=bidding.passed,
        doubles=bidding.doubles,
        after_tie=deal.after_tie,
        ties=deal.ties,
        doubled_by=bidding.doubled_by,
        **more,
    )
