"""What a position and a view have in common: all that the whole table knows."""

from typing import NamedTuple, TypedDict

from ..checks import instance, sequence
from ..errors import OptionError
from ..game.cards import Call, Card, Seat, Trump
from ..game.rules import Rules, trump_number
from ..game.scoring import Stakes, check_doubles, ties_before
from ..notation.options import read_leader, read_trump_or_turned
from ..notation.play import WhenShort, read_play
from ..notation.words import Vocabulary, read_seat, read_trump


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


class OpenFacts:
    """The base of `Position` and `View`."""

    trump: Trump | None
    leader: Seat
    played: tuple[Card, ...]
    doubles: int
    _contract: Contract

    def _settle(self, rules: Rules, after_tie: bool, ties: int) -> None:
        if type(self.trump) is str:
            vars(self).update(trump=read_trump(self.trump, Vocabulary.of(rules.pack, "en")))
        if type(self.leader) is not Seat:
            vars(self).update(
                leader=read_seat(instance(self.leader, str, "leader"), "en", "leader")
            )
        contract = Contract.of(rules, self.trump, self.doubles, ties_before(rules, after_tie, ties))
        vars(self).update(_contract=contract, played=sequence(self.played, Card, "play"))
        if self.played and self.trump is None:
            raise OptionError("trump is missing, though cards have been played", "trump")


def contract_of(subject: OpenFacts) -> Contract:
    return subject._contract


def missing_trump() -> OptionError:
    return OptionError("trump is missing: name a suit, or NT for no-trump", "trump")


class Facts(TypedDict):
    trump: Trump | None
    leader: Seat
    played: tuple[Card, ...]


def read_facts(
    rules: Rules,
    vocabulary: Vocabulary,
    trump: object,
    turned: object,
    leader: object,
    dealer: object,
    play: object,
    when_short: WhenShort | None = None,
) -> tuple[Facts, Card | None]:
    """The fields of `OpenFacts` that may be given as text, and the turned card."""
    first = read_leader(leader, dealer, vocabulary.lang)
    named, shown = read_trump_or_turned(trump, turned, rules, vocabulary)
    played = read_play(play, vocabulary, first, named, when_short)
    return Facts(trump=named, leader=first, played=played), shown
