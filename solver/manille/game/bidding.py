"""All that is settled before the first lead, whose turn it is, and what they may say."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import lru_cache
from typing import Any

from ..checks import instance, sequence, whole_number
from ..errors import IllegalPlayError, OptionError, RulesError
from ..messages import quoted
from ..values import Value, when_asked
from .card_sets import NO_HANDS, number_of
from .cards import SEAT_NUMBERS, Action, Call, Card, Doubling, Seat, Sides, Suit, Trump
from .rules import Chooser, Rules, trump_number
from .scoring import Stakes, check_doubles, check_ties
from .state import MOST_PLAYED, State


def choosing_seat(rules: Rules, leader: Seat, passed: bool = False) -> Seat:
    """Who names trump, or whose turned card does."""
    chooser = leader if rules.chooser is Chooser.LEADER else leader.after(-1)
    return chooser.partner if passed else chooser


def doubling_seats(rules: Rules, leader: Seat, doubles: int) -> tuple[Seat, Seat]:
    """Who are asked after so many doubles, in order. A pass does not change that order."""
    first = choosing_seat(rules, leader).after(0 if doubles % 2 else 1)
    return first, first.partner


@dataclass(frozen=True)
class Bidding(Value):
    """Every fact of a deal before its first lead, as far as it has come. It is always possible.

    `ties` counts the tied deals in a row before this one, and `start` is the match score then.
    `passed` says that the choice of trump went to the chooser's partner, and a `turned` card names
    trump itself. `doubled_by` has the seats that doubled; `doubles` alone means that nobody wrote
    down who. `declined` is how many players have let the next double go, if that is known.
    """

    rules: Rules
    leader: Seat = Seat.NORTH
    _: KW_ONLY
    ties: int = 0
    start: Sides | None = None
    passed: bool = False
    turned: Card | None = None
    trump: Trump | None = None
    doubles: int = 0
    doubled_by: tuple[Seat, ...] = ()
    declined: int | None = None
    # The trump suit's place in the pack: -1 for no-trump, or while none is named.
    suit: int = field(init=False, compare=False, repr=False)
    stakes: Stakes = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        rules = instance(self.rules, Rules, "variant")
        instance(self.leader, Seat, "leader")
        if self.turned is not None:
            self._take_turned(self.turned)
        if self.doubled_by != ():
            self._take_doubled_by()
        suit = -1 if self.trump is None else trump_number(rules, self.trump)
        check_ties(rules, self.ties)
        check_doubles(rules, self.doubles)
        if self.declined is not None:
            whole_number(self.declined, "declined", 0, 2)
        if self.start is not None:
            for score in instance(self.start, Sides, "start"):
                whole_number(score, "start", 0, rules.target - 1)
        if instance(self.passed, bool, "passed") and not self._may_pass:
            raise RulesError.of("no_pass", "passed", variant=rules.variant)
        stakes = Stakes.of(rules, self.trump is Call.NO_TRUMP, self.doubles, self.ties)
        vars(self).update(suit=suit, stakes=stakes)

    def _take_turned(self, card: Card) -> None:
        if self.rules.chooser is not Chooser.TURNED:
            raise RulesError.of("nothing_turned", "turned", variant=self.rules.variant)
        number_of(card, self.rules.pack, "turned")
        if self.trump not in (None, card.suit):
            raise OptionError.of("trump_not_turned", "turned", trump=str(self.trump), card=card)
        vars(self).update(trump=card.suit)

    def _take_doubled_by(self) -> None:
        seats = sequence(self.doubled_by, Seat, "doubled_by")
        if seats and self.doubles not in (0, len(seats)):
            raise OptionError.of(
                "doubles_disagree", "doubled_by", doubles=quoted(self.doubles), count=len(seats)
            )
        for before, seat in enumerate(seats):
            one, other = doubling_seats(self.rules, self.leader, before)
            if seat not in (one, other):
                raise IllegalPlayError.of(
                    "double_out_of_turn",
                    "doubled_by",
                    number=before + 1,
                    seat=one,
                    other_seat=other,
                )
        vars(self).update(doubled_by=seats, doubles=len(seats) or self.doubles)

    @property
    def _may_pass(self) -> bool:
        return self.rules.may_pass and self.rules.chooser is not Chooser.TURNED

    @property
    def dealer(self) -> Seat:
        """The seat before the leader."""
        return self.leader.after(-1)

    @property
    def namer(self) -> Seat:
        """Who names trump, or turns it."""
        return choosing_seat(self.rules, self.leader, self.passed)

    @property
    def calls(self) -> tuple[Suit | Call, ...]:
        """What the namer may say, while there is a trump to name."""
        rules = self.rules
        if self.trump is not None or rules.chooser is Chooser.TURNED:
            return ()
        return (*rules.trumps, Call.PASS) if self._may_pass and not self.passed else rules.trumps

    @property
    def may_double(self) -> bool:
        """Whether the rules have a double left."""
        if self.trump is None or self.doubles >= len(self.rules.double_multipliers):
            return False
        try:
            check_doubles(self.rules, self.doubles + 1)
            Stakes.of(self.rules, self.trump is Call.NO_TRUMP, self.doubles + 1, self.ties)
        except RulesError:  # the score would outgrow its limit
            return False
        return True

    @when_asked
    def doublers(self) -> tuple[Seat, ...]:
        """Who are still to be asked for the next double."""
        if self.declined == 2 or not self.may_double:
            return ()
        return doubling_seats(self.rules, self.leader, self.doubles)[self.declined :]

    @when_asked
    def to_act(self) -> Seat | None:
        """None once the play can begin."""
        return self.namer if self.trump is None else next(iter(self.doublers), None)

    def with_facts(self, **facts: Any) -> "Bidding":
        """The same with some facts changed."""
        own = {name: getattr(self, name) for name in _FACTS}
        if own.items() >= facts.items():
            return self
        if any(facts.get(name, own[name]) != own[name] for name in ("trump", "leader")):
            own["turned"] = None  # it named the old trump, from the old dealer's hand
        return bidding_of(**own | facts)

    def after_cards(self, played: Sequence[int]) -> State:
        """Whether they are legal or not. Past the size of a pack, one has come twice already."""
        start = State(self.rules, self.suit, NO_HANDS, SEAT_NUMBERS[self.leader])
        return start.after_all(played[:MOST_PLAYED])

    def after(self, action: Action) -> "Bidding":
        """After a call, a turned card, or an answer to a double, which must be allowed."""
        if action is Doubling.DOUBLE:
            doubled_by = (*self.doubled_by, self.doublers[0])
            return self.with_facts(doubles=len(doubled_by), doubled_by=doubled_by, declined=0)
        if action is Doubling.DECLINE:
            return self.with_facts(declined=(self.declined or 0) + 1)
        if action is Call.PASS:
            return self.with_facts(passed=True)
        if isinstance(action, Card):
            return self.with_facts(turned=action)
        assert isinstance(action, Suit) or action is Call.NO_TRUMP
        return self.with_facts(trump=action)

    def with_doubles(self, count: int) -> "Bidding":
        """As it stood after so many doubles, or as it would stand after one more."""
        doubled_by = self.doubled_by[:count] if count <= self.doubles else ()
        return self.with_facts(doubles=count, doubled_by=doubled_by)


_FACTS = [each.name for each in fields(Bidding) if each.init]
bidding_of = lru_cache(maxsize=1024, typed=True)(Bidding)  # a run has few that differ


def missing_trump() -> OptionError:
    return OptionError.of("trump_missing", "trump")
