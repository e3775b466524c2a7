"""A whole match, from its deals and the actions so far."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain, islice
from math import inf

from ...checks import sequence, whole_number
from ...errors import InputError, OptionError
from ...game.cards import SEAT_NUMBERS, Action, Seat, Sides
from ...game.rules import Rules
from ...game.scoring import check_ties
from ...messages import extended
from ...notation.options import read_sides
from ...notation.words import read_seat
from ...values import Value, assembled, when_asked
from ..dealing.shuffling import MAX_SEED
from ..values.deal import Deal
from ..values.position import Position
from ..values.to_options import Keys, filled_in, position_keys, written_sides
from ..values.view import View
from .progress import Progress, Turn
from .saved_games import damaged, read_saved, setup_keys, write_saved
from .sheet import ScoreSheet, Standing
from .supply import Seeded, Supplied, checked_deal

MOST_DEALS = 1000  # that a game may start with, so that an endless run of them is refused


def _history(game: "Game") -> tuple[Turn, ...]:
    earlier = chain.from_iterable([each.turns for each in game.progress.past()])
    return (*earlier, *game.progress.turns)


def _supplied_deals(game: "Game") -> tuple[Deal, ...] | None:
    progress = game.progress
    if isinstance(progress.supply, Seeded):
        return None
    finished = [each.deal.under(game.rules, 0) for each in game.played]
    return (*finished, *filter(None, [progress.deal]), *progress.supply.waiting)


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
    history: tuple[Turn, ...] = when_asked(_history)
    deals: tuple[Deal, ...] | None = when_asked(_supplied_deals)  # None where the seed deals
    progress: Progress = field(init=False, compare=False)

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
        score, seeded = (
            read_sides(start_score, "start"),
            Seeded(whole_number(seed, "seed", 0, MAX_SEED)),
        )
        check_ties(rules, ties)
        supply = seeded if deals is None else Supplied.of(deals, rules)
        progress = Progress.opening(Standing(rules, leader, ties, score), supply)
        for seat, action in sequence(history, tuple, "history"):
            progress = _after(progress, action, seat)
        vars(self).update(
            rules=rules, seed=seed, leader=leader, ties=ties, start_score=score, progress=progress
        )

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
        if isinstance(deals, Iterable) and not isinstance(deals, str):
            deals = [*islice(deals, MOST_DEALS + 1)]
            if len(deals) > MOST_DEALS:
                raise OptionError.of("too_many_supplied", "deals", most=f"{MOST_DEALS:,}")
        return Game(Rules.of(variant), seed, first, deals=deals, start_score=start, ties=ties)

    @staticmethod
    def load(text: str | bytes) -> "Game":
        """The game that `save` wrote. A damaged one, or a later release's, raises `InputError`."""
        setup, actions = read_saved(text)
        try:
            return replayed(Game(**setup), actions)
        except InputError as error:
            raise damaged(error.message) from None

    def save(self) -> str:
        """The whole game as one line of JSON. It gives away all the hands."""
        actions = [action for _, action in self.history]
        return write_saved(setup_keys(opening_of(self), self.seed, self.deals, actions))

    @property
    def to_act(self) -> Seat | None:
        """The seat that has to act; None once the match is won, or while it needs a deal."""
        return self.progress.to_act

    @property
    def actions(self) -> tuple[Action, ...]:
        """What that seat may do: name or turn a trump, pass, double or decline, or play a card."""
        return self.progress.actions

    @property
    def needs_deal(self) -> bool:
        """Whether the supplied deals have run out, and the match is not won."""
        return self.progress.needs_deal

    @property
    def is_settled(self) -> bool:
        """Whether every legal way to play on gives this deal the same result.

        `act("CLAIM")` then plays it out. With over three tricks left it may be False all the same.
        It tells something about the hidden cards.
        """
        return self.progress.is_settled

    @property
    def position(self) -> Position | None:
        """The present deal with all its hands, or the last; None until it has a trump."""
        return self.progress.position

    @property
    def played(self) -> tuple[Position, ...]:
        """The finished deals, each with its whole bidding, as `review` takes them."""
        return tuple([each.position for each in self.progress.past()])

    @property
    def sheet(self) -> ScoreSheet:
        """The finished deals. It takes no search, so its lines have no `best_play` or `par`."""
        return self.progress.standing.sheet([each.line for each in self.progress.past()])

    def view(self, seat: Seat | str | None = None) -> View:
        """What a seat sees of the present deal, or of the last; by default, the seat to act."""
        now = self.progress
        whose = now.to_act if seat is None else read_seat(seat, "en", "seat")
        deal = now.position.deal if now.position else now.deal
        if deal is None or (whose is None and now.needs_deal):
            raise OptionError.of("deal_needed", "deals")
        if whose is None:
            raise OptionError.of("seat_missing", "seat")
        played = now.position.state.played if now.position else ()
        return View.of(deal.sets[SEAT_NUMBERS[whose]], now.bidding, played, whose)

    def records(self) -> list[Keys]:
        """A record of each finished deal, for `score_match`, `review_match` or `json.dumps`."""
        records = [
            {"id": each.line.id, **position_keys(each.position), "start": None}
            for each in self.progress.past()
        ]
        if records and any(self.start_score):
            records[0]["start"] = written_sides(self.start_score)
        return [*map(filled_in, records)]

    def act(self, action: Action | str, seat: Seat | str | None = None) -> "Game":
        """The game after an action, or after its text. The last card of a deal brings the next.

        An action that is not allowed raises `IllegalPlayError`, which lists what is. Where
        several people play, give the `seat` that asks: out of turn, it is then shown no card.
        """
        return self.at(_after(self.progress, action, seat))

    def deal(self, hands: Deal | str) -> "Game":
        """The game after the deal that it needs. Where trump is turned, the dealer acts first."""
        if not self.needs_deal:
            raise OptionError.of("no_deal_needed", "deal")
        return self.at(self.progress.with_deal(checked_deal(hands, self.rules)))

    def at(self, progress: Progress) -> "Game":
        """Another moment of the same match."""
        return assembled(
            Game,
            rules=self.rules,
            seed=self.seed,
            leader=self.leader,
            ties=self.ties,
            start_score=self.start_score,
            progress=progress,
        )

    def __repr__(self) -> str:
        now = self.progress
        source = f"seed {self.seed}" if isinstance(now.supply, Seeded) else "own deals"
        number, score = now.finished_count + bool(now.deal), written_sides(now.standing.total)
        return f"<Game {self.rules.variant}, {source}, deal {number}, {score}>"


def opening_of(game: Game) -> Standing:
    return Standing(game.rules, game.leader, game.ties, game.start_score)


def _after(progress: Progress, given: object, seat: Seat | str | None) -> Progress:
    asker = progress.to_act if seat is None else read_seat(seat, "en", "seat")
    return progress.acted(given, asker, must_be_on_turn=True)


def replayed(
    game: Game,
    actions: Iterable[str],
    asker: Seat | None = None,
    check: Callable[[], None] | None = None,
    own_from: float = inf,
) -> Game:
    """After all these actions. An error shows no cards but the `asker`'s, and has its place.

    From the place `own_from`, counted from 1, they have to be the asker's own, who is told what is
    wrong with a bad card.
    """
    progress = game.progress
    for number, text in enumerate(actions, 1):
        if check:
            check()
        try:
            is_own = number >= own_from
            progress = progress.acted(text, asker, must_be_on_turn=is_own, tells_why=is_own)
        except InputError as error:
            raise type(error)(extended(error.message, in_action=number), "actions") from None
    return game.at(progress)
