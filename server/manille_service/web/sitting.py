"""A match on the board: the keys of a saved game, and how it is being played."""

from collections.abc import Sequence
from dataclasses import dataclass

from manille import Action, Call, Doubling, Game, OptionError, Seat, View
from manille.deals.values.options import rules_from
from manille.deals.values.reader import Reader
from manille.deals.values.to_options import Keys, game_keys, written, written_sides
from manille.limits import Limits
from manille.notation.hands import read_cards
from manille.notation.options import read_number
from manille.notation.words import Vocabulary
from manille.questions.hint import read_level
from manille.questions.play_game import MAX_ACTIONS

from ..render.words import pair
from .visit import Document, Visit

YOU = Seat.SOUTH
# A move can be taken back, so there is nothing to undo until something has been removed.
_PASTS = {"act": "follow", "level": "follow", "pace": "follow", "next": "clear"}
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
    number of actions before each deal. `how` has the level, the pace, and the lines of its reviews.
    """

    first: Game
    game: Game
    how: Keys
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
        how: Keys = {
            "level": str(read_level(typed.get("level", "strong"))),
            "pace": typed.get("pace"),
        }
        sitting = Sitting(game, game, how | visit.carried("copy", "tried"), seen, [0])
        released = _after_first_keys(game, {key: typed[key] for key in _FIRST_KEYS if key in typed})
        texts = [*filter(None, typed.get("actions", "").split(","))]
        if len(texts) > MAX_ACTIONS:
            raise OptionError.of("history_too_long", "actions", most=MAX_ACTIONS)
        sitting._replay([*(action for _, action in released.history), *texts], limits)
        if visit.change and visit.path == "/practise":
            sitting._change(*visit.change.partition(" ")[::2], limits)
        return sitting

    def _replay(self, actions: Sequence[Action | str], limits: Limits) -> None:
        self.game, self.starts = self.first, [0]
        for action in actions:
            limits.check()
            self.act(action)

    def _change(self, verb: str, given: str, limits: Limits) -> None:
        if verb == "act" and self.game.to_act is YOU:
            self.act(given)
        elif verb in ("back", "again") and (own := self.own_turns):
            self.seen = self.number
            self._replay(
                self.actions[: own[-1] if verb == "back" else self.starts[self.number]], limits
            )
        elif verb == "next":
            self.seen = self.number + self.has_ended
        elif verb in ("level", "pace"):
            self.how[verb] = str(read_level(given)) if verb == "level" else given

    def act(self, action: Action | str) -> None:
        self.game = self.game.act(action)
        if self.game.progress.finished_count == len(self.starts):
            self.starts.append(len(self.game.history))

    @property
    def actions(self) -> list[Action]:
        return [action for _, action in self.game.history]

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

    @property
    def own_turns(self) -> list[int]:
        """Those of this deal that can be taken back. A match that is won stays won."""
        history = self.game.history if self.game.to_act else ()
        return [at for at in range(self.starts[self.number], len(history)) if history[at][0] is YOU]

    def keys(self, count: int | None = None) -> Keys:
        """Of the match after so many of its actions."""
        return self.how | {"seen": self.number} | keys_of_game(self.game, self.actions[:count])

    def document(self, visit: Visit) -> Document:
        game, words = self.game, visit.words
        score = f"{pair(game.sheet.total)} · {words.gettext(self.how['level'])}"
        past = _PASTS.get(visit.change.partition(" ")[0], "add")
        past = past if game.to_act or visit.path != "/practise" else "clear"
        facts = {"is_open": bool(game.to_act), "has_review": bool(game.sheet.deals)}
        return Document("match", self.keys(), words.game(game.rules), score, **facts, past=past)
