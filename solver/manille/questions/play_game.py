"""The computer's turns in a match, for an app that keeps only the actions so far."""

from dataclasses import dataclass

from ..deals.game import Game, refusal
from ..deals.sheet import ScoreSheet
from ..deals.view import View
from ..errors import InputError, OptionError
from ..game.cards import SEATS, Action, Seat
from ..game.rules import VARIANTS, Rules
from ..hints.advice import METHODS, Level
from ..limits import Limits
from ..messages import extended
from ..notation.play import read_action
from ..notation.words import Vocabulary
from .any_hint import hint_for
from .hint import HintQuestion
from .question import Question, Work, frozen_question

MAX_ACTIONS = 5000  # about a hundred deals, and as JSON they still fit in one request
_LIGHT_ACTIONS = 1000


@dataclass(frozen=True)
class PlayedGame:
    history: tuple[tuple[Seat, Action], ...]
    to_act: Seat | None
    view: View | None  # once the match is won, that of the first seat that a person has
    actions: tuple[Action, ...]
    sheet: ScoreSheet
    nodes: int


@frozen_question
class PlayGame(Question[PlayedGame]):
    leader: Seat
    rules: Rules = VARIANTS["manille"]
    seed: int = 0
    actions: tuple[str, ...] = ()
    computers: tuple[Seat, ...] = ()
    level: Level = Level.STRONG

    def __post_init__(self) -> None:
        _check_length(len(self.actions))

    def work(self) -> Work:
        is_long = len(self.actions) > _LIGHT_ACTIONS or {*SEATS} <= {*self.computers}
        if self.computers and METHODS[self.level].valuer:
            return Work(len(self.rules.pack.ranks), HintQuestion.samples, is_long)
        return Work(is_long=is_long)

    def answer(self, limits: Limits) -> PlayedGame:
        game, nodes = Game(self.rules, self.seed, self.leader), 0
        for number, text in enumerate(self.actions, 1):
            limits.check()
            try:
                game = self._after(game, text)
            except InputError as error:
                raise type(error)(extended(error.message, in_action=number), "actions") from None
        while game.to_act in self.computers:
            _check_length(len(game.history) + 1)
            hint = hint_for(game.view(), HintQuestion.samples, self.seed, self.level)
            advice = hint.answer(limits.for_one_thread())
            limits.check()  # at the deadline a hint answers from fewer deals
            game, nodes = game.act(advice.action), nodes + advice.nodes
        person = game.to_act or next((seat for seat in SEATS if seat not in self.computers), None)
        view = game.view(person) if person else None
        return PlayedGame(game.history, game.to_act, view, game.actions, game.sheet, nodes)

    def _after(self, game: Game, text: str) -> Game:
        action = read_action(text, Vocabulary.of(self.rules.pack, "en"))
        if game.to_act in self.computers and action not in game.actions:
            raise refusal(game, action, asker=None)  # whoever asks may not see that hand
        return game.act(action)


def _check_length(actions: int) -> None:
    if actions > MAX_ACTIONS:
        raise OptionError.of("history_too_long", "actions", most=MAX_ACTIONS)
