"""A match played as South, with the other hands hidden, against three hint players.

The address has the seed, the `actions` so far, and how many finished deals have been `seen`.
"""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from manille import Action, Call, Card, Doubling, Game, Level, OptionError, Seat, View, describe
from manille.deals.game import finished_count
from manille.deals.options import arguments, rules_from
from manille.deals.to_options import Keys, game_keys, written, written_sides
from manille.notation.hands import read_cards
from manille.notation.options import read_number
from manille.notation.words import Vocabulary
from manille.questions.hint import HintQuestion, Suggest, read_level
from manille.questions.play_game import MAX_ACTIONS

from ..render.links import address_of
from ..render.names import LEVELS
from .forms import show_form
from .pick_deal import fresh_seed
from .request import Reply, Visit

YOU = Seat.SOUTH
_FIRST_KEYS = ("passed", "trump", "doubles", "declined", "play")


def _after_first_keys(game: Game, keys: Keys) -> Game:
    """The addresses of release 1.1.0 have no actions: they count the doubles and list the cards."""
    given = arguments(keys, "passed", "doubles")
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


@dataclass
class Sitting:
    """A match on the board. `starts` has the number of actions before each deal."""

    visit: Visit
    game: Game
    level: Level
    seen: int
    starts: list[int]

    @staticmethod
    def of(visit: Visit) -> "Sitting":
        typed = visit.typed
        seed, seen = (read_number(typed.get(key, 0), "seed") for key in ("seed", "seen"))
        game = Game(rules_from(visit.options), seed, Seat.NORTH.after(seed))
        sitting = Sitting(visit, game, read_level(typed.get("level", "strong")), seen, [0])
        released = _after_first_keys(game, {key: typed[key] for key in _FIRST_KEYS if key in typed})
        texts = [*filter(None, typed.get("actions", "").split(","))]
        if len(texts) > MAX_ACTIONS:
            raise OptionError.of("history_too_long", "actions", most=MAX_ACTIONS)
        for action in (*(action for _, action in released.history), *texts):
            sitting.act(action)
        return sitting

    def act(self, action: Action | str) -> None:
        self.game = self.game.act(action)
        if finished_count(self.game) == len(self.starts):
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

    def keys(self, count: int | None = None, *more: Action, seen: int | None = None) -> Keys:
        """Of the match after so many of its actions, and any more."""
        actions = [action for _, action in self.game.history[:count]]
        return game_keys(self.game.rules) | {
            "level": str(self.level),
            "pace": self.visit.typed.get("pace"),
            "seed": str(self.game.seed),
            "seen": self.number if seen is None else seen,
            "actions": written([*actions, *more]),
        }

    def link(self, *where: Any, **more: Any) -> str:
        return self.visit.link("/practise", self.keys(*where, **more))

    def taking_back(self) -> str | None:
        start, history = self.starts[self.number], self.game.history
        own = [place for place in range(start, len(history)) if history[place][0] is YOU]
        return self.link(own[-1]) if own else None

    async def hint(self, level: Level, against: str = "") -> Any:
        view, seed = self.game.view(), self.game.seed
        return await self.visit.ask(Suggest(view, HintQuestion.samples, seed, level, against))


class _Shown(NamedTuple):
    place: int  # in the play
    comes: int  # at this beat
    goes: int | None = None


def _on_the_table(count: int, known: int) -> list[_Shown]:
    """Those after the first `known` come one a beat, and a finished trick stays for two more."""
    start, beat, shown = (count - 1) // 4 * 4, 0, list[_Shown]()
    for place in range(start - 4 if start >= max(known, 4) else max(start, 0), count):
        if place == start and shown:
            beat += 2
            shown = [each._replace(goes=beat) for each in shown]
        beat += place >= known
        shown.append(_Shown(place, beat))
    return shown


def _show(sitting: Sitting, known: int, is_ready: bool) -> None:
    visit, game, view = sitting.visit, sitting.game, sitting.view
    now = describe(view)
    backs = {seat: [None] * (len(view.hand) - now.players.count(seat)) for seat in Seat}
    is_asked = is_ready and not sitting.has_ended
    links = {action: sitting.link(None, action) for action in game.actions if is_asked}
    is_card = is_asked and isinstance(game.actions[0], Card)
    kept = {
        "id": f"{game.rules.variant} {game.seed}",
        "title": visit.words.game(game.rules),
        "score": written_sides(game.sheet.total),
        "query": address_of(sitting.keys(), ""),
        "deals": len(game.sheet.deals),
        "isOver": not game.to_act,
    }
    visit.show(
        "practise.html",
        sitting=sitting,
        hands={**backs, YOU: [*now.hand]},
        players=visit.players,
        view=view,
        now=now,
        shown=_on_the_table(len(view.played), known),
        links=links if is_card else {},
        calls={} if is_card else links,
        kept=json.dumps(kept) if is_ready else None,
        hint=None,
        LEVELS=LEVELS,
    )


async def practise(visit: Visit) -> Reply | None:
    if "begin" in visit.typed:
        keys = visit.carried("level", "pace") | game_keys(rules_from(visit.options))
        return Reply.redirect(visit.link("/practise", keys, seed=fresh_seed()))
    if "seed" not in visit.typed:
        show_form(visit)
        return None
    sitting = Sitting.of(visit)
    known = len(sitting.view.played)
    _show(sitting, known, is_ready=False)
    while sitting.game.to_act != YOU and not sitting.has_ended:
        sitting.act((await sitting.hint(sitting.level)).action)
    _show(sitting, known, is_ready=True)
    if "hint" in visit.typed and not sitting.has_ended:
        visit.values["hint"] = await sitting.hint(Level.STRONG, visit.typed.get("against", ""))
    return None


async def save_played(visit: Visit) -> Reply:
    names = {"names": visit.typed["names"]} if "names" in visit.typed else {}
    records = [each | names | {"lang": "en"} for each in Sitting.of(visit).game.records()]
    lines = "".join(json.dumps(record) + "\n" for record in records)
    return Reply.download(lines, "match.jsonl", "application/jsonl")
