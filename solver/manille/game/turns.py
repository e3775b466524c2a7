"""The one definition of whose turn it is before the first lead, and of what they may say."""

from typing import NamedTuple

from ..errors import RulesError
from .cards import Action, Call, Doubling, Seat, Suit, Trump
from .rules import Chooser, Rules
from .scoring import Stakes, check_doubles


def choosing_seat(rules: Rules, leader: Seat, passed: bool = False) -> Seat:
    """Who names trump, or whose turned card does."""
    chooser = leader if rules.chooser is Chooser.LEADER else leader.after(-1)
    return chooser.partner if passed else chooser


def doubling_seats(rules: Rules, leader: Seat, doubles: int) -> tuple[Seat, Seat]:
    """Who are asked after so many doubles, in order. A pass does not change that order."""
    first = choosing_seat(rules, leader).after(0 if doubles % 2 else 1)
    return first, first.partner


class Bidding(NamedTuple):
    """All that has been said in a deal. A turned trump is there from the start."""

    rules: Rules
    leader: Seat
    ties: int = 0
    trump: Trump | None = None
    passed: bool = False
    doubles: int = 0
    doubled_by: tuple[Seat, ...] = ()
    declined: int = 0  # by so many players since the last double

    @property
    def namer(self) -> Seat:
        return choosing_seat(self.rules, self.leader, self.passed)

    @property
    def calls(self) -> tuple[Suit | Call, ...]:
        """What the namer may say, while there is a trump to name."""
        rules = self.rules
        if self.trump is not None or rules.chooser is Chooser.TURNED:
            return ()
        return (*rules.trumps, Call.PASS) if rules.may_pass and not self.passed else rules.trumps

    @property
    def doublers(self) -> tuple[Seat, ...]:
        """Who are still to be asked for the next double."""
        if self.trump is None or self.doubles >= len(self.rules.double_multipliers):
            return ()
        try:
            check_doubles(self.rules, self.doubles + 1)
            Stakes.of(self.rules, self.trump is Call.NO_TRUMP, self.doubles + 1, self.ties)
        except RulesError:  # the score would outgrow its limit
            return ()
        return doubling_seats(self.rules, self.leader, self.doubles)[self.declined :]

    @property
    def to_act(self) -> Seat | None:
        """None once the play can begin."""
        return self.namer if self.calls else next(iter(self.doublers), None)

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(Doubling) if self.doublers else self.calls

    def after(self, action: Action) -> "Bidding":
        """After one of `actions`."""
        if action is Doubling.DOUBLE:
            doubled_by = (*self.doubled_by, self.doublers[0])
            return self._replace(doubles=self.doubles + 1, doubled_by=doubled_by, declined=0)
        if action is Doubling.DECLINE:
            return self._replace(declined=self.declined + 1)
        if action is Call.PASS:
            return self._replace(passed=True)
        assert isinstance(action, Suit) or action is Call.NO_TRUMP
        return self._replace(trump=action)
