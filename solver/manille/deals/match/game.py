"""A whole match, from its deals and the actions so far."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ...checks import sequence
from ...errors import IllegalPlayError, InputError, OptionError
from ...game.bidding import Bidding
from ...game.cards import Action, Card, Doubling, Seat, Sides
from ...game.rules import Chooser, Rules
from ...messages import extended, worded
from ...notation.options import read_sides
from ...notation.play import read_action
from ...notation.words import Vocabulary, read_seat
from ...values import Value
from ..values.deal import Deal
from ..values.position import Position, is_legal, state_of
from ..values.to_options import Keys, filled_in, position_keys, written_sides
from ..values.view import View
from .saved_games import damaged, read_saved, write_saved
from .sheet import ScoreSheet, SheetLine, Standing
from .supply import Seeded, Supplied, checked_deal, turned_place

Turn = tuple[Seat, Action]


class _Finished(NamedTuple):
    """A link in the chain of finished deals, which games share, so that a step copies none."""

    earlier: "_Finished | None"
    number: int
    position: Position
    turns: tuple[Turn, ...]
    line: SheetLine


@dataclass(frozen=True, init=False, repr=False)
class Game(Value):
    """A whole match: its rules, its deals or their seed, and each seat and action so far.

    All else follows from those. Begin one with `Game.start`. It is frozen, so `act` gives a new
    game, and an earlier one is all that it takes to go back.

    >>> game = Game.start("manillen", seed=1).act("H").act("DOUBLE")
    >>> game.position.doubled_by, game.to_act
    ((<Seat.NORTH: 'N'>,), <Seat.WEST: 'W'>)
    >>> [str(action) for action in game.actions]
    ['DOUBLE', 'DECLINE']
    """

    rules: Rules
    seed: int
    leader: Seat
    ties: int
    start_score: Sides
    if not TYPE_CHECKING:  # these are worked out when asked for, so that a step copies neither
        history: tuple[Turn, ...]
        deals: tuple[Deal, ...] | None
    _standing: Standing = field(init=False, compare=False)
    _supply: Seeded | Supplied = field(init=False, compare=False)
    _finished: _Finished | None = field(init=False, compare=False)
    # Of the present deal. Once the match is won, or while it needs a deal, there is no `_deal`,
    # and the bidding and the position are those of the last.
    _deal: Deal | None = field(init=False, compare=False)
    _bidding: Bidding = field(init=False, compare=False)
    _position: Position | None = field(init=False, compare=False)
    _turns: tuple[Turn, ...] = field(init=False, compare=False)

    def __init__(
        self,
        rules: Rules,
        seed: int = 0,
        leader: Seat = Seat.NORTH,
        history: Iterable[Turn] = (),
        deals: Iterable[Deal | str] | None = None,
        start_score: str | tuple[int, int] = (0, 0),
        ties: int = 0,
    ) -> None:
        score = read_sides(start_score, "start")
        vars(self).update(rules=rules, seed=seed, leader=leader, ties=ties, start_score=score)
        standing = opening_of(self)
        vars(self).update(_standing=standing, _bidding=standing.bidding())
        seeded = Seeded.of(seed)
        vars(self).update(_supply=seeded if deals is None else Supplied.of(deals, rules))
        vars(self).update(_finished=None, _deal=None, _position=None, _turns=())
        self._deal_next()
        for seat, action in sequence(history, tuple, "history"):
            self._advance(action, seat)

    @staticmethod
    def start(
        variant: str | Rules = "manille",
        *,
        seed: int = 0,
        leader: Seat | str = "N",
        deals: Iterable[Deal | str] | None = None,
        start: str | tuple[int, int] = (0, 0),
        ties: int = 0,
    ) -> "Game":
        """A new match, on your own `deals` or else on those of `random_deals` with that seed.

        Only a deal's hands count, and more can follow by `deal`. `leader` leads to the first, which
        the seat before has dealt. `start` is the score before it, and `ties` the ties in a row.
        """
        first = read_seat(leader, "en", "leader")
        return Game(Rules.of(variant), seed, first, deals=deals, start_score=start, ties=ties)

    @staticmethod
    def load(text: str | bytes) -> "Game":
        """The game that `save` wrote. A damaged one, or a later release's, raises `InputError`."""
        setup, actions = read_saved(text)
        try:
            return replayed(Game.start(**setup), actions)
        except InputError as error:
            raise damaged(error.message) from None

    def save(self) -> str:
        """The whole game as one line of JSON. It gives away all the hands."""
        actions = [action for _, action in self.history]
        return write_saved(opening_of(self), self.seed, self.deals, actions)

    @property
    def to_act(self) -> Seat | None:
        """The seat that has to act; None once the match is won, or while it needs a deal."""
        if self._deal is None:
            return None
        return self._bidding.to_act or (self._position.to_play if self._position else None)

    @property
    def actions(self) -> tuple[Action, ...]:
        """What that seat may do: name or turn a trump, pass, double or decline, or play a card."""
        if self._deal is None:
            return ()
        if self._position is None:
            return self._bidding.calls or self._deal.hand(self._bidding.dealer)
        return tuple(Doubling) if self._bidding.doublers else self._position.legal_cards()

    @property
    def needs_deal(self) -> bool:
        """Whether the supplied deals have run out, and the match is not won."""
        return self._deal is None and not self._standing.winner

    @property
    def position(self) -> Position | None:
        """The present deal with all its hands, or the last; None until it has a trump."""
        return self._position

    @property
    def played(self) -> tuple[Position, ...]:
        """The finished deals, each with its whole bidding, as `review` takes them."""
        return tuple([each.position for each in self._past()])

    @property
    def history(self) -> tuple[Turn, ...]:
        """Each seat and its action."""
        return (*chain.from_iterable([each.turns for each in self._past()]), *self._turns)

    @property
    def deals(self) -> tuple[Deal, ...] | None:
        """All that have been supplied; None where the seed deals."""
        if isinstance(self._supply, Seeded):
            return None
        begun = [*(each.deal for each in self.played), *filter(None, [self._deal])]
        return (*(replace(each, ties=0) for each in begun), *self._supply.waiting)

    @property
    def sheet(self) -> ScoreSheet:
        """The finished deals. It takes no search, so its lines have no `best_play` or `par`."""
        return self._standing.sheet([each.line for each in self._past()])

    def view(self, seat: Seat | str | None = None) -> View:
        """What a seat sees of the present deal, or of the last; by default, the seat to act."""
        whose = self.to_act if seat is None else read_seat(seat, "en", "seat")
        deal = self._position.deal if self._position else self._deal
        if deal is None or (whose is None and self.needs_deal):
            raise OptionError.of("deal_needed", "deals")
        if whose is None:
            raise OptionError.of("seat_missing", "seat")
        played = self._position.played if self._position else ()
        return View(deal.hand(whose), bidding=self._bidding, played=played, seat=whose)

    def records(self) -> list[Keys]:
        """A record of each finished deal, for `score_match`, `review_match` or `json.dumps`."""
        records = [
            {"id": each.line.id, **position_keys(each.position), "start": None}
            for each in self._past()
        ]
        if records and any(self.start_score):
            records[0]["start"] = written_sides(self.start_score)
        return [*map(filled_in, records)]

    def act(self, action: Action | str, seat: Seat | str | None = None) -> "Game":
        """The game after an action, or after its text. The last card of a deal brings the next.

        An action that is not allowed raises `IllegalPlayError`, which lists what is. Where
        several people play, give the `seat` that asks: out of turn, it is then shown no card.
        """
        following = self._copy()
        following._advance(action, seat)
        return following

    def deal(self, hands: Deal | str) -> "Game":
        """The game after the deal that it needs. Where trump is turned, the dealer acts first."""
        if not self.needs_deal:
            raise OptionError.of("no_deal_needed", "deal")
        following = self._copy()
        following._begin(checked_deal(hands, self.rules))
        return following

    def _copy(self) -> "Game":
        copy = object.__new__(Game)  # the actions so far need no second check
        vars(copy).update(vars(self))
        return copy

    def _past(self) -> list[_Finished]:
        past, link = [], self._finished
        while link:
            past.append(link)
            link = link.earlier
        return past[::-1]

    def _advance(self, given: object, asker: Seat | str | None) -> None:
        action, seat = read_action(given, Vocabulary.of(self.rules.pack, "en")), self.to_act
        asker = seat if asker is None else read_seat(asker, "en", "seat")
        if seat is None or asker != seat or not self._allows(action):
            raise refusal(self, action, asker)
        vars(self).update(_turns=(*self._turns, (seat, action)))
        if not (self._position and isinstance(action, Card)):
            self._hear(self._bidding.after(action))
            return
        position = self._position.play(action)
        vars(self).update(_position=position)
        if position.to_play is None:
            self._score(position)

    def _allows(self, action: Action) -> bool:
        if self._position and isinstance(action, Card) and not self._bidding.doublers:
            return is_legal(self._position, action)  # quicker than a list of them all
        return action in self.actions

    def _hear(self, bidding: Bidding) -> None:
        assert self._deal
        position = Position(self._deal, bidding=bidding) if bidding.trump else None
        vars(self).update(_bidding=bidding, _position=position)

    def _score(self, position: Position) -> None:
        number, outcome = finished_count(self) + 1, state_of(position).outcome
        standing, line = self._standing.scored(str(number), position.bidding, outcome)
        finished = _Finished(self._finished, number, position, self._turns, line)
        vars(self).update(_standing=standing, _finished=finished, _deal=None, _turns=())
        if not standing.winner:
            self._deal_next()

    def _deal_next(self) -> None:
        deal, supply = self._supply.next(self.rules)
        vars(self).update(_supply=supply)
        if deal:
            self._begin(deal)

    def _begin(self, deal: Deal) -> None:
        standing, turned = self._standing, None
        if self.rules.chooser is Chooser.TURNED and isinstance(self._supply, Seeded):
            turned = turned_by_seed(self, deal.hand(standing.leader.after(-1)))
        vars(self).update(_deal=replace(deal, ties=standing.ties) if standing.ties else deal)
        self._hear(standing.bidding(turned=turned, declined=0))

    def __repr__(self) -> str:
        source = f"seed {self.seed}" if isinstance(self._supply, Seeded) else "own deals"
        number = finished_count(self) + (self._deal is not None)
        score = written_sides(self._standing.total)
        return f"<Game {self.rules.variant}, {source}, deal {number}, {score}>"


def finished_count(game: Game) -> int:
    return game._finished.number if game._finished else 0


def opening_of(game: Game) -> Standing:
    return Standing(game.rules, game.leader, game.ties, game.start_score)


def turned_by_seed(game: Game, hand: tuple[Card, ...]) -> Card:
    """Which of the dealer's cards is turned in the present deal."""
    return hand[turned_place(game.seed, finished_count(game)) % len(hand)]


def refusal(game: Game, action: Action, asker: Seat | None) -> IllegalPlayError:
    """Says whose turn it is and what they may do, but shows their cards to that seat alone."""
    seat, allowed = game.to_act, " ".join(map(str, game.actions))
    if game.needs_deal:
        said = worded("deal_needed")
    elif seat is None:
        said = worded("match_over", score=written_sides(game._standing.total))
    elif asker != seat and isinstance(game.actions[0], Card):
        turn = "turn_to_play" if game.position else "turn_to_turn"
        said = worded(turn, action=str(action), seat=seat)
    else:
        said = worded("turn_to_act", action=str(action), seat=seat, allowed=allowed)
    return IllegalPlayError(said, "action")


def replayed(
    game: Game,
    actions: Iterable[str],
    asker: Seat | None = None,
    check: Callable[[], None] | None = None,
) -> Game:
    """After all these actions. An error shows no cards but the `asker`'s, and has its place."""
    game, vocabulary = game._copy(), Vocabulary.of(game.rules.pack, "en")
    for number, text in enumerate(actions, 1):
        if check:
            check()
        try:
            action = read_action(text, vocabulary)
            try:
                game._advance(action, None)
            except IllegalPlayError:
                raise refusal(game, action, asker) from None
        except InputError as error:
            raise type(error)(extended(error.message, in_action=number), "actions") from None
    return game
