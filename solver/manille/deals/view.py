"""What one player can see."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from ..checks import instance, sequence
from ..errors import OptionError, RulesError
from ..game.cards import SEAT_NUMBERS, SEATS, Card, Seat, Trump, cards_in, number_of, set_of
from ..game.rules import VARIANTS, Chooser, Rules, choosing_seat
from ..game.state import State
from ..notation.hands import read_hand
from ..notation.options import read_known
from ..notation.words import Vocabulary, read_seat
from ..values import public
from .contract import OpenFacts, contract_of, read_facts
from .known import Known, place_known


@public
@dataclass(frozen=True)
class View(OpenFacts):
    """One hand, as dealt or what is left of it, and all that has happened in the open.

    `seat` is needed only to ask about a double: otherwise the hand is that of the player
    whose turn it is. `passed` says that the choice of trump went to the chooser's partner.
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
    ) -> "View":
        """Read a view. `known` places cards, as in `"W: HK"`; a `turned` card is the dealer's."""
        rules = Rules.of(variant)
        vocabulary = Vocabulary.of(rules.pack, lang, hand)
        facts, shown = read_facts(rules, vocabulary, trump, turned, leader, dealer, play)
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
        )

    def __post_init__(self) -> None:
        rules = instance(self.rules, Rules, "variant")
        hand = set_of(sequence(self.hand, Card, "hand"), rules.pack, "hand")
        self._settle(rules, self.after_tie, self.ties)
        for card in self.played:
            number_of(card, rules.pack, "play")
        seats = place_known(map(_placement, sequence(self.known, tuple, "known")), rules)
        known = tuple(
            (seats[card], card) for card in cards_in(set_of(seats, rules.pack, "known"), rules.pack)
        )
        vars(self).update(hand=cards_in(hand, rules.pack), known=known)
        if self.seat is not None:
            instance(self.seat, Seat, "seat")
        may_pass = rules.may_pass and rules.chooser is not Chooser.TURNED
        if instance(self.passed, bool, "passed") and not may_pass:
            raise RulesError(
                f"the choice of trump cannot be passed in {rules.variant}: "
                "that takes the switch may_pass=true, and a chooser",
                "passed",
            )


def _placement(pair: tuple[object, ...]) -> tuple[Seat, Card]:
    if len(pair) != 2:
        raise OptionError("known must hold pairs of a seat and a card", "known")
    return instance(pair[0], Seat, "known"), instance(pair[1], Card, "known")


def public_states(view: View) -> list[State]:
    """The state before each card played, and the present one, all without hands."""
    rules, trump, _ = contract_of(view)
    states = [State((0, 0, 0, 0), SEAT_NUMBERS[view.leader])]
    for card in view.played:
        states.append(states[-1].after(number_of(card, rules.pack, "play"), rules, trump))
    return states


def seat_on_turn(view: View) -> Seat:
    return SEATS[public_states(view)[-1].seat]


def naming_seat(view: View) -> Seat:
    return choosing_seat(view.rules, view.leader, view.passed)
