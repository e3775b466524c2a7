"""What a position and a view have in common: the trump, the doubles and the cards played."""

from typing import NamedTuple, TypedDict

from ..checks import instance, sequence
from ..errors import IllegalPlayError, OptionError
from ..game.cards import Call, Card, Seat, Trump
from ..game.rules import Rules, trump_number
from ..game.scoring import Stakes, check_doubles, ties_before
from ..game.turns import doubling_seats
from ..messages import quoted
from ..notation.options import read_leader, read_seats, read_trump_or_turned
from ..notation.play import WhenShort, read_play
from ..notation.words import Vocabulary, read_seat, read_trump
from ..values import Value


class Contract(NamedTuple):
    """What is settled before the first lead, checked and in numbers."""

    rules: Rules
    trump: int  # a suit's number; -1 for no-trump, or while none is named
    stakes: Stakes

    @staticmethod
    def of(rules: Rules, trump: Trump | None, doubles: int, ties: int) -> "Contract":
        number = -1 if trump is None else trump_number(rules, trump)
        check_doubles(rules, doubles)
        return Contract(rules, number, Stakes.of(rules, trump is Call.NO_TRUMP, doubles, ties))


class OpenFacts(Value):
    """The base of `Position` and `View`."""

    trump: Trump | None
    leader: Seat
    played: tuple[Card, ...]
    doubles: int
    doubled_by: tuple[Seat, ...]
    _contract: Contract

    def _settle(self, rules: Rules, after_tie: bool, ties: int) -> None:
        if type(self.trump) is str:
            vars(self).update(trump=read_trump(self.trump, Vocabulary.of(rules.pack, "en")))
        if type(self.leader) is not Seat:
            vars(self).update(
                leader=read_seat(instance(self.leader, str, "leader"), "en", "leader")
            )
        doubled_by: tuple[Seat, ...] = ()
        if self.doubled_by != ():
            doubled_by = read_doubled_by(self.doubled_by, self.doubles, rules, self.leader)
        vars(self).update(doubled_by=doubled_by, doubles=len(doubled_by) or self.doubles)
        contract = Contract.of(rules, self.trump, self.doubles, ties_before(rules, after_tie, ties))
        vars(self).update(_contract=contract, played=sequence(self.played, Card, "play"))
        if self.played and self.trump is None:
            raise missing_trump()


def read_doubled_by(seats: object, doubles: int, rules: Rules, leader: Seat) -> tuple[Seat, ...]:
    """The seats that doubled, once it is clear that they took turns and agree with any count."""
    doubled_by = read_seats(seats, "en", "doubled_by")
    if doubled_by and doubles not in (0, len(doubled_by)):
        raise OptionError.of(
            "doubles_disagree", "doubled_by", doubles=quoted(doubles), count=len(doubled_by)
        )
    for before, seat in enumerate(doubled_by):
        one, other = asked = doubling_seats(rules, leader, before)
        if seat not in asked:
            raise IllegalPlayError.of(
                "double_out_of_turn", "doubled_by", number=before + 1, seat=one, other_seat=other
            )
    return doubled_by


def contract_of(subject: OpenFacts) -> Contract:
    return subject._contract


def missing_trump() -> OptionError:
    return OptionError.of("trump_missing", "trump")


class Facts(TypedDict):
    trump: Trump | None
    leader: Seat
    played: tuple[Card, ...]
    doubled_by: tuple[Seat, ...]


def read_facts(
    rules: Rules,
    vocabulary: Vocabulary,
    trump: object,
    turned: object,
    leader: object,
    dealer: object,
    doubled_by: object,
    play: object,
    when_short: WhenShort | None = None,
) -> tuple[Facts, Card | None]:
    """The fields of `OpenFacts` that may be given as text, and the turned card."""
    first = read_leader(leader, dealer, vocabulary.lang)
    named, shown = read_trump_or_turned(trump, turned, rules, vocabulary)
    played = read_play(play, vocabulary, first, named, when_short)
    seats = () if doubled_by == () else read_seats(doubled_by, vocabulary.lang, "doubled_by")
    return Facts(trump=named, leader=first, played=played, doubled_by=seats), shown
