"""The computer's turns in a match, for an app that keeps its state, or all the actions so far."""

from dataclasses import dataclass
from math import inf
from random import Random

from ..deals.dealing.shuffling import below
from ..deals.match.game import Game, replayed
from ..deals.match.progress import Turn
from ..deals.match.sheet import ScoreSheet
from ..deals.match.supply import Supplied
from ..deals.values.deal import Deal
from ..deals.values.position import Position
from ..deals.values.view import View
from ..errors import OptionError
from ..game.card_sets import CARDS
from ..game.cards import SEATS, Action, Card, Seat, Sides
from ..game.rules import VARIANTS, Chooser, Rules
from ..hints.advice import METHODS, Level
from ..limits import Limits
from .game_state import GameState
from .hint import HintQuestion, Suggest
from .question import Question, Work, frozen_question

MAX_ACTIONS = 5000  # about a hundred deals, and as JSON they still fit in one request
_LIGHT_ACTIONS = 1000
_NOTHING = Sides(0, 0)
_FEW = 4  # actions, or deals

PlayedCard = tuple[Seat, Card]


@dataclass(frozen=True)
class Table:
    """What all can see of the play."""

    trick: tuple[PlayedCard, ...] = ()
    holder: Seat | None = None
    last_trick: tuple[PlayedCard, ...] = ()
    last_winner: Seat | None = None
    points: Sides = _NOTHING
    tricks: Sides = _NOTHING

    @staticmethod
    def of(position: Position) -> "Table":
        state, names = position.state, CARDS[position.rules.pack]
        played, seats = state.played, state.seats
        lead = len(played) - len(state.trick)

        def cards(first: int, end: int) -> tuple[PlayedCard, ...]:
            return tuple([(SEATS[seats[at]], names[played[at]]) for at in range(first, end)])

        return Table(
            trick=cards(lead, len(played)),
            holder=SEATS[state.holder] if state.trick else None,
            last_trick=cards(max(lead - 4, 0), lead),
            last_winner=SEATS[state.leader] if lead else None,
            points=Sides(*state.points),
            tricks=Sides(*state.tricks),
        )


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
    state: GameState
    table: Table
    is_settled: bool


@frozen_question
class PlayGame(Question[PlayedGame]):
    leader: Seat | None = None
    rules: Rules = VARIANTS["manille"]
    seed: int = 0
    actions: tuple[str, ...] = ()
    computers: tuple[Seat, ...] = ()
    level: Level = Level.STRONG
    deals: tuple[Deal, ...] = ()
    start: Sides = _NOTHING
    ties: int = 0
    levels: tuple[tuple[Seat, Level], ...] = ()
    state: GameState | None = None
    seat: Seat | None = None

    def __post_init__(self) -> None:
        if not (self.state or self.leader):
            raise OptionError.of("missing", "leader", name="leader")
        _check_length(len(self.actions))

    def _levels(self) -> dict[Seat, Level]:
        """Of each seat that the computer plays."""
        if self.state:
            return self.state.levels
        return dict.fromkeys(self.computers, self.level) | dict(self.levels)

    def work(self) -> Work:
        levels, rules = self._levels(), self.state.game.rules if self.state else self.rules
        is_long = len(self.actions) > _LIGHT_ACTIONS or len(levels) == len(SEATS)
        if any(METHODS[level].valuer for level in levels.values()):
            return Work(len(rules.pack.ranks), HintQuestion.samples, is_long)
        if self.state is None:
            return Work(is_long=is_long)
        supply = self.state.game.progress.supply
        deals = len(self.deals) + (len(supply.waiting) if isinstance(supply, Supplied) else 0)
        # Under rules that are new to this process, a hint has to work out the match first.
        is_brief = max(len(self.actions), deals) <= _FEW and rules == VARIANTS[rules.variant]
        return Work(is_long=is_long, is_bounded_by_nodes=is_brief)

    def answer(self, limits: Limits) -> PlayedGame:
        levels, nodes = self._levels(), 0
        persons = [seat for seat in SEATS if seat not in levels]
        before = self._taken_up()
        game, actions = self._after_actions(before, persons, limits), len(self.actions)
        while game.to_act in levels:
            actions += 1
            _check_length(actions)
            action, used = _choice(game, levels[game.to_act], limits)
            game, nodes = game.act(action), nodes + used
        has_cards = game.progress.deal or game.progress.finished
        views = {seat: game.view(seat) for seat in persons if has_cards}
        old_deals = len(before.played)
        return PlayedGame(
            history=game.history[len(before.history) :],
            to_act=game.to_act,
            view=views[game.to_act or persons[0]] if views else None,
            actions=game.actions,
            sheet=game.progress.standing.sheet(game.sheet.deals[old_deals:]),
            nodes=nodes,
            needs_deal=game.needs_deal,
            views=tuple(views.values()),
            played=game.played[old_deals:],
            state=GameState(game, levels),
            table=Table.of(game.position) if game.position else Table(),
            is_settled=game.is_settled,
        )

    def _taken_up(self) -> Game:
        """The game before this call's actions."""
        if self.state is None:
            assert self.leader
            deals = None if self.seed and not self.deals else self.deals
            return Game(self.rules, self.seed, self.leader, (), deals, self.start, self.ties)
        game = self.state.game
        if not self.deals:
            return game
        return game.at(game.progress.with_more_deals(Supplied.of(self.deals, game.rules).waiting))

    def _after_actions(self, game: Game, persons: list[Seat], limits: Limits) -> Game:
        # Of several persons any may be the one who asks, so an error then shows no card at all.
        asker = self.seat or (persons[0] if len(persons) == 1 else None)
        own_from = inf if self.seat is None else 1 if self.state else len(self.actions)
        return replayed(game, self.actions, asker, limits.check, own_from)


def _choice(game: Game, level: Level, limits: Limits) -> tuple[Action, int]:
    """With the nodes that it took."""
    now, actions = game.progress, game.actions
    if len(actions) == 1:
        return actions[0], 0
    if now.position is None and game.rules.chooser is Chooser.TURNED:
        chance = Random(f"{game.seed} {now.finished_count} {now.deal}")
        return actions[below(len(actions), chance)], 0
    question = Suggest(game.view(), seed=game.seed, level=level, has_reason=False)
    hint = question.answer(limits.for_one_thread())
    limits.check()  # at the deadline a hint answers from fewer deals
    return hint.action, hint.nodes


def _check_length(actions: int) -> None:
    if actions > MAX_ACTIONS:
        raise OptionError.of("history_too_long", "actions", most=MAX_ACTIONS)
