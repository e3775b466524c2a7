"""A match on the board, and its address: the keys of a saved game, and how it is being played."""

from dataclasses import dataclass
from typing import Any

from manille import Action, Call, Doubling, Game, Level, OptionError, Seat, View
from manille.deals.values.options import rules_from
from manille.deals.values.reader import Reader
from manille.deals.values.to_options import Keys, game_keys, written, written_sides
from manille.limits import Limits
from manille.notation.hands import read_cards
from manille.notation.options import read_number
from manille.notation.words import Vocabulary
from manille.questions.hint import read_level
from manille.questions.play_game import MAX_ACTIONS

from .request import Visit

YOU = Seat.SOUTH
_FIRST_KEYS = ("passed", "trump", "doubles", "declined", "play")


def _after_first_keys(game: Game, keys: Keys) -> Game:
    """The addresses of release 1.1.0 have no actions: they count the doubles and list the cards."""
    given = Reader(keys).typed("passed", "doubles")
    if given.get("passed"):
        game = game.act(Call.PASS)
    if "trump" in keys and not game.position:
        game = game.act(keys["trump"])
    for _ in range(doubles := given.get("doubles", 0)):
        game = game.act(Doubling.DOUBLE)
    has_declined = read_number(keys.get("declined", 0), "doubles") == doubles + 1
    while (asked := game.view(YOU).bidding.doublers) and (
        "play" in keys or (has_declined and YOU in asked)
    ):
        game = game.act(Doubling.DECLINE)
    for card in read_cards(keys.get("play", ""), Vocabulary.of(game.rules.pack, "en"), "play"):
        game = game.act(card)
    return game


def keys_of_game(game: Game, actions: list[Action]) -> Keys:
    """Of a seeded game, after these actions. Unless the address says, the seed picks the leader."""
    return game_keys(game.rules) | {
        "seed": str(game.seed),
        "leader": game.leader is not Seat.NORTH.after(game.seed) and str(game.leader),
        "start": any(game.start_score) and written_sides(game.start_score),
        "ties": game.ties,
        "actions": written(actions),
    }


@dataclass
class Sitting:
    """`seen` counts the finished deals that the player has left behind, and `starts` has the
    number of actions before each deal.
    """

    visit: Visit
    game: Game
    level: Level
    seen: int
    starts: list[int]

    @staticmethod
    def of(visit: Visit, limits: Limits) -> "Sitting":
        typed = visit.typed
        seed, seen, ties = (read_number(typed.get(key, 0), key) for key in ("seed", "seen", "ties"))
        game = Game.start(
            rules_from(visit.options),
            seed=seed,
            leader=typed.get("leader", Seat.NORTH.after(seed)),
            start=typed.get("start", "0-0"),
            ties=ties,
        )
        sitting = Sitting(visit, game, read_level(typed.get("level", "strong")), seen, [0])
        released = _after_first_keys(game, {key: typed[key] for key in _FIRST_KEYS if key in typed})
        texts = [*filter(None, typed.get("actions", "").split(","))]
        if len(texts) > MAX_ACTIONS:
            raise OptionError.of("history_too_long", "actions", most=MAX_ACTIONS)
        for action in (*(action for _, action in released.history), *texts):
            limits.check()
            sitting.act(action)
        return sitting

    def act(self, action: Action | str) -> None:
        self.game = self.game.act(action)
        if self.game.progress.finished_count == len(self.starts):
            self.starts.append(len(self.game.history))

    @property
    def has_ended(self) -> bool:
        """Whether the end of a deal is on show."""
        is_fresh = len(self.starts) - 1 > self.seen or not self.game.to_act
        return self.starts[-1] == len(self.game.history) and is_fresh

    @property
    def number(self) -> int:
        """Of the deal on show, from 0."""
        return len(self.starts) - 1 - self.has_ended

    @property
    def view(self) -> View:
        """Of the deal on show."""
        return self.game.played[-1].view(YOU) if self.has_ended else self.game.view(YOU)

    def keys(self, count: int | None = None, *more: Action) -> Keys:
        """Of the match after so many of its actions, and any more."""
        actions = [action for _, action in self.game.history[:count]]
        how = self.visit.carried("pace", "copy") | {"level": str(self.level), "seen": self.number}
        return how | keys_of_game(self.game, [*actions, *more])

    def link(self, count: int | None = None, *more: Action, **keys: Any) -> str:
        return self.visit.link("/practise", self.keys(count, *more), **keys)

    def taking_back(self) -> str | None:
        """A match that is won stays won."""
        start, history = self.starts[self.number], self.game.history
        own = [place for place in range(start, len(history)) if history[place][0] is YOU]
        return self.link(own[-1]) if own and self.game.to_act else None
