"""What one player can see."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from ..cards import Card, Seat, Trump, cards_in, number_of, set_of
from ..checks import instance, sequence
from ..dealing import Known, place_known
from ..errors import OptionError, RulesError
from ..notation.hands import read_hand, read_play
from ..notation.options import read_known, read_leader, read_trump_or_turned
from ..notation.words import Vocabulary, read_seat
from ..rules import VARIANTS, Chooser, Rules, trump_lane
from ..scoring import check_after_tie, check_doubles


@dataclass(frozen=True)
class View:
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
    ) -> "View":
        """Read a view. `known` places cards, as in `"W: HK"`; a `turned` card is the dealer's."""
        rules = Rules.of(variant)
        vocabulary = Vocabulary.of(rules.pack, lang)
        first = read_leader(leader, dealer, lang)
        named, shown = read_trump_or_turned(trump, turned, rules, vocabulary)
        placed = read_known(known, vocabulary) + ([(first.after(-1), shown)] if shown else [])
        return cls(
            read_hand(hand, vocabulary, "hand"),
            rules,
            trump=named,
            leader=first,
            played=read_play(play, vocabulary),
            known=tuple(placed),
            seat=None if seat is None else read_seat(seat, lang, "seat"),
            passed=passed,
            doubles=doubles,
            after_tie=after_tie,
        )

    def __post_init__(self) -> None:
        rules = instance(self.rules, Rules, "variant")
        hand = set_of(sequence(self.hand, Card, "hand"), rules.pack, "hand")
        played = sequence(self.played, Card, "play")
        for card in played:
            number_of(card, rules.pack, "play")
        seats = place_known(map(_placement, sequence(self.known, tuple, "known")), rules)
        known = tuple(
            (seats[card], card) for card in cards_in(set_of(seats, rules.pack, "known"), rules.pack)
        )
        vars(self).update(hand=cards_in(hand, rules.pack), played=played, known=known)
        instance(self.leader, Seat, "leader")
        if self.seat is not None:
            instance(self.seat, Seat, "seat")
        if self.trump is not None:
            trump_lane(rules, self.trump)
        elif played:
            raise OptionError("trump is missing, though cards have been played", "trump")
        may_pass = rules.may_pass and rules.chooser is not Chooser.TURNED
        if instance(self.passed, bool, "passed") and not may_pass:
            raise RulesError(
                f"the choice of trump cannot be passed in {rules.variant}: "
                "that takes the switch may_pass=true, and a chooser",
                "passed",
            )
        check_doubles(rules, self.doubles)
        check_after_tie(rules, self.after_tie)


def _placement(pair: tuple[object, ...]) -> tuple[Seat, Card]:
    if len(pair) != 2:
        raise OptionError("known must hold pairs of a seat and a card", "known")
    return instance(pair[0], Seat, "known"), instance(pair[1], Card, "known")
