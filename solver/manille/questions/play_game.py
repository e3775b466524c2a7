"""The computer's turns in a match, for an app that keeps only the deals and the actions so far."""

from dataclasses import dataclass

from ..deals.match.game import Game, replayed
from ..deals.match.progress import Turn
from ..deals.match.sheet import ScoreSheet
from ..deals.match.supply import turned_place
from ..deals.values.deal import Deal
from ..deals.values.position import Position
from ..deals.values.view import View
from ..errors import OptionError
from ..game.cards import SEATS, Action, Seat, Sides
from ..game.rules import VARIANTS, Chooser, Rules
from ..hints.advice import METHODS, Level
from ..limits import Limits
from .hint import HintQuestion, Suggest
from .question import Question, Work, frozen_question

MAX_ACTIONS = 5000  # about a hundred deals, and as JSON they still fit in one request
_LIGHT_ACTIONS = 1000


@dataclass(frozen=True)
class PlayedGame:
    history: tuple[Turn, ...]
    to_act: Seat | None
    view: View | None  # while nobody is to act, that of the first seat that a person has
    actions: tuple[Action, ...]
    sheet: ScoreSheet
    nodes: int
    needs_deal: bool
    views: tuple[View, ...]
    played: tuple[Position, ...]


@frozen_question
class PlayGame(Question[PlayedGame]):
    leader: Seat
    rules: Rules = VARIANTS["manille"]
    seed: int = 0
    actions: tuple[str, ...] = ()
    computers: tuple[Seat, ...] = ()
    level: Level = Level.STRONG
    deals: tuple[Deal, ...] = ()
    start: Sides = Sides(0, 0)
    ties: int = 0
    levels: tuple[tuple[Seat, Level], ...] = ()

    def __post_init__(self) -> None:
        _check_length(len(self.actions))

    def _levels(self) -> dict[Seat, Level]:
        """Of each seat that the computer plays."""
        return dict.fromkeys(self.computers, self.level) | dict(self.levels)

    def work(self) -> Work:
        levels = self._levels()
        is_long = len(self.actions) > _LIGHT_ACTIONS or len(levels) == len(SEATS)
        if any(METHODS[level].valuer for level in levels.values()):
            return Work(len(self.rules.pack.ranks), HintQuestion.samples, is_long)
        return Work(is_long=is_long)

    def answer(self, limits: Limits) -> PlayedGame:
        levels, nodes = self._levels(), 0
        persons = [seat for seat in SEATS if seat not in levels]
        game = Game(
            self.rules, self.seed, self.leader, (), self.deals or None, self.start, self.ties
        )
        # Of several persons any may be the one who asks, so an error then shows no card at all.
        game = replayed(game, self.actions, persons[0] if len(persons) == 1 else None, limits.check)
        actions = len(self.actions)
        while game.to_act in levels:
            actions += 1
            _check_length(actions)
            action, used = self._choice(game, levels[game.to_act], limits)
            game, nodes = game.act(action), nodes + used
        views = {seat: game.view(seat) for seat in persons}
        return PlayedGame(
            history=game.history,
            to_act=game.to_act,
            view=views[game.to_act or persons[0]] if persons else None,
            actions=game.actions,
            sheet=game.sheet,
            nodes=nodes,
            needs_deal=game.needs_deal,
            views=tuple(views.values()),
            played=game.played,
        )

    def _choice(self, game: Game, level: Level, limits: Limits) -> tuple[Action, int]:
        """With the nodes that it took."""
        view = game.view()
        if view.trump is None and self.rules.chooser is Chooser.TURNED:  # which is chance
            place = turned_place(self.seed, game.progress.finished_count)
            return view.hand[place % len(view.hand)], 0
        hint = Suggest(view, HintQuestion.samples, self.seed, level).answer(limits.for_one_thread())
        limits.check()  # at the deadline a hint answers from fewer deals
        return hint.action, hint.nodes


def _check_length(actions: int) -> None:
    if actions > MAX_ACTIONS:
        raise OptionError.of("history_too_long", "actions", most=MAX_ACTIONS)
