"""A whole match, from its seed and the actions so far."""

from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from ..checks import instance, sequence
from ..errors import IllegalPlayError, OptionError
from ..game.cards import Action, Card, Seat, Sides
from ..game.rules import Chooser, Rules
from ..game.turns import Bidding
from ..limits import Limits
from ..messages import worded
from ..notation.play import read_action
from ..notation.words import Vocabulary, read_seat
from ..values import Value
from .deal import Deal
from .dealing import Dealer
from .position import Position, state_of
from .sheet import ScoreSheet, SheetLine, Standing
from .shuffling import below, seeded
from .to_options import Keys, filled_in, played_keys
from .view import View, seen_by


class Round(NamedTuple):
    """One deal of a game, at any moment."""

    deal: Deal
    turned: Card | None
    start: Sides  # the match score before it
    bidding: Bidding
    position: Position | None = None

    def having_heard(self, bidding: Bidding) -> "Round":
        trump, seats = bidding.trump, bidding.doubled_by
        position = Position(self.deal, trump, bidding.leader, doubled_by=seats) if trump else None
        return self._replace(bidding=bidding, position=position)

    def view(self, seat: Seat) -> View:
        played = self.position.played if self.position else ()
        more = {"played": played, "declined": self.bidding.declined, "start": self.start}
        return seen_by(seat, self.deal, self.bidding, self.turned, **more)


@dataclass(frozen=True, repr=False)
class Game(Value):
    """A whole match: its rules, a seed, the first leader, and each seat and action so far.

    All else follows from those. Begin one with `Game.start`. It is frozen, so `act` gives a new
    game, and an earlier one is all that it takes to go back.

    >>> game = Game.start("manillen", seed=1).act("H").act("DOUBLE")
    >>> game.position.doubled_by, game.to_act
    ((<Seat.NORTH: 'N'>,), <Seat.WEST: 'W'>)
    >>> [str(action) for action in game.actions]
    ['DOUBLE', 'DECLINE']
    """

    rules: Rules
    seed: int = 0
    leader: Seat = Seat.NORTH
    history: tuple[tuple[Seat, Action], ...] = ()
    _rounds: tuple[Round, ...] = field(init=False, compare=False)  # the present one is the last
    _lines: tuple[SheetLine, ...] = field(init=False, compare=False)
    _standing: Standing = field(init=False, compare=False)
    _shuffler: tuple[Any, ...] = field(init=False, compare=False)  # the state of its generator

    @classmethod
    def start(
        cls, variant: str | Rules = "manille", *, seed: int = 0, leader: Seat | str = "N"
    ) -> "Game":
        """A new match, whose deals are those of `random_deals` with that seed.

        `leader` leads to the first deal, which the seat before has dealt.
        """
        return cls(Rules.of(variant), seed, read_seat(leader, "en", "leader"))

    def __post_init__(self) -> None:
        rules, leader = (
            instance(self.rules, Rules, "variant"),
            instance(self.leader, Seat, "leader"),
        )
        history, shuffler = sequence(self.history, tuple, "history"), seeded(self.seed).getstate()
        standing = Standing(rules, leader)
        vars(self).update(history=(), _rounds=(), _lines=(), _standing=standing, _shuffler=shuffler)
        self._deal()
        for seat, action in history:
            self._advance(action, seat)

    @property
    def to_act(self) -> Seat | None:
        """The seat that has to act; None once the match is won."""
        return self._rounds[-1].bidding.to_act or (self.position.to_play if self.position else None)

    @property
    def actions(self) -> tuple[Action, ...]:
        """What that seat may do: name a trump or pass, double or decline, or play a card."""
        position = self.position
        return self._rounds[-1].bidding.actions or (position.legal_cards() if position else ())

    @property
    def position(self) -> Position | None:
        """The present deal with all its hands; None until it has a trump."""
        return self._rounds[-1].position

    @property
    def sheet(self) -> ScoreSheet:
        """The finished deals. It takes no search, so its lines have no `best_play` or `par`."""
        return self._standing.sheet(self._lines)

    def view(self, seat: Seat | str | None = None) -> View:
        """What a seat sees of the present deal; by default, the seat that has to act."""
        whose = self.to_act if seat is None else read_seat(seat, "en", "seat")
        if whose is None:
            raise OptionError.of("seat_missing", "seat")
        return self._rounds[-1].view(whose)

    def records(self) -> list[Keys]:
        """A record of each finished deal, for `score_match`, `review_match` or `json.dumps`."""
        return [
            filled_in(
                {"id": line.id, **played_keys(each.position, each.bidding.passed, each.turned)}
            )
            for line, each in zip(self._lines, self._rounds, strict=False)
            if each.position
        ]

    def act(self, action: Action | str, seat: Seat | str | None = None) -> "Game":
        """The game after an action, or after its text. The last card of a deal brings the next.

        An action that is not allowed raises `IllegalPlayError`, which lists what is. Where
        several people play, give the `seat` that asks: out of turn, it is then shown no card.
        """
        following = object.__new__(Game)  # the actions so far need no second check
        vars(following).update(vars(self))
        following._advance(action, seat)
        return following

    def _advance(self, given: object, asker: Seat | str | None) -> None:
        action = read_action(given, Vocabulary.of(self.rules.pack, "en"))
        seat, now = self.to_act, self._rounds[-1]
        asker = seat if asker is None else read_seat(asker, "en", "seat")
        if seat is None or asker != seat or action not in self.actions:
            raise refusal(self, action, asker)
        if now.position and isinstance(action, Card):
            now = now._replace(position=now.position.play(action))
        else:
            now = now.having_heard(now.bidding.after(action))
        vars(self).update(
            history=(*self.history, (seat, action)), _rounds=(*self._rounds[:-1], now)
        )
        if now.position and not now.position.to_play:
            name, outcome = str(len(self._rounds)), state_of(now.position).outcome
            standing, line = self._standing.scored(name, now.bidding, now.turned, outcome)
            vars(self).update(_standing=standing, _lines=(*self._lines, line))
            if not standing.winner:
                self._deal()

    def _deal(self) -> None:
        rules, leader, ties, total = self._standing
        shuffler = Random()
        shuffler.setstate(self._shuffler)
        hands = next(Dealer(rules, (), "", "en", None, Limits()).deals(shuffler)).hands
        deal, turned = Deal(hands, rules, after_tie=ties > 0, ties=ties), None
        if rules.chooser is Chooser.TURNED:
            dealers, number = deal.hand(leader.after(-1)), len(self._rounds)
            # The first deal turns the card that the board's addresses have always stood for.
            place = below(120, Random(f"{self.seed} {number}")) if number else self.seed // 4
            turned = dealers[place % len(dealers)]  # every size of hand divides 120
        bidding = Bidding(rules, leader, ties, turned.suit if turned else None)
        dealt = Round(deal, turned, total, bidding).having_heard(bidding)
        vars(self).update(_rounds=(*self._rounds, dealt), _shuffler=shuffler.getstate())

    def __repr__(self) -> str:
        ns, ew = self._standing.total
        return f"<Game {self.rules.variant}, seed {self.seed}, deal {len(self._rounds)}, {ns}-{ew}>"


def rounds_of(game: Game) -> tuple[Round, ...]:
    return game._rounds


def refusal(game: Game, action: Action, asker: Seat | None) -> IllegalPlayError:
    """Says whose turn it is and what they may do, but shows their cards to that seat alone."""
    seat, allowed = game.to_act, " ".join(map(str, game.actions))
    if seat is None:
        said = worded("match_over", score="-".join(map(str, game.sheet.total)))
    elif asker != seat and isinstance(game.actions[0], Card):
        said = worded("turn_to_play", action=str(action), seat=seat)
    else:
        said = worded("turn_to_act", action=str(action), seat=seat, allowed=allowed)
    return IllegalPlayError(said, "action")
