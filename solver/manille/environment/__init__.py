"""A PettingZoo environment over `Game`, for agents that learn. It needs the extra `rl`."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ..checks import whole_number
from ..deals.dealing.shuffling import below, seeded
from ..deals.match.game import Game
from ..deals.values.view import View
from ..errors import OptionError
from ..game.cards import SEAT_NUMBERS, SEATS, Action, Call, Doubling, Seat
from ..game.rules import Rules
from ..hints.advice import Level
from ..notation.words import read_seat
from ..questions.hint import read_level, suggest
from .observations import Observer

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError('the environment needs: pip install "manille-solver[rl]"') from error

Observation = dict[str, NDArray[Any]]


def env(
    variant: str | Rules = "manille",
    *,
    match: bool = False,
    levels: Mapping[Seat | str, Level | str] | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """An episode is one deal, or with `match` a whole match. `levels` gives seats to the hints.

    The agents are the other seats, as `"N"`, `"E"`, `"S"` and `"W"`. After each deal an agent is
    rewarded with what its side added to the match score, less what the other side did.
    """
    players = {
        read_seat(seat, "en", "levels"): read_level(its) for seat, its in (levels or {}).items()
    }
    if len(players) == len(SEATS):
        raise OptionError.of("no_agent", "levels")
    return Environment(Rules.of(variant), match, players, render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """An action is a place in `actions`, which begin with `Rules.cards`.

    `parts` has the slice of each part of an observation. `game` is the present `Game`, which shows
    every hand.
    """

    metadata: ClassVar = {
        "name": "manille_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: Rules, is_match: bool, levels: Mapping[Seat, Level], render_mode: str | None
    ) -> None:
        super().__init__()
        self.rules, self.render_mode = rules, render_mode
        self._is_match, self._levels, self._random = is_match, levels, Random()
        self.actions: tuple[Action, ...] = (*rules.cards, *rules.pack.suits, *Call, *Doubling)
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._observer = Observer(rules)
        self.parts = self._observer.parts
        self.possible_agents = [str(seat) for seat in SEATS if seat not in levels]
        self.action_spaces = {
            each: spaces.Discrete(len(self.actions)) for each in self.possible_agents
        }
        self.observation_spaces = {
            each: spaces.Dict(
                observation=spaces.Box(0, 1, (self._observer.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for each in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """A seed decides the cards, the dealer and the hints, in later episodes too."""
        self._random = random = self._random if seed is None else seeded(seed)
        self.game = Game.start(
            self.rules, seed=random.getrandbits(64), leader=SEATS[below(4, random)]
        )
        self._observer.begin(self.game.progress)
        self.agents, self._is_over = [*self.possible_agents], False
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._on_to_an_agent()

    def observe(self, agent: str) -> Observation:
        mask = np.zeros(len(self.actions), np.int8)
        if agent == self.game.to_act and not self._is_over:
            for action in self.game.actions:
                mask[self._numbers[action]] = 1
        return {"observation": self._observer.seen_by(SEAT_NUMBERS[agent]), "action_mask": mask}  # type: ignore[index]

    def step(self, action: int | None) -> None:
        """An action that the mask does not have raises `IllegalPlayError`, and changes nothing."""
        if self._is_over:
            self._was_dead_step(action)
            return
        agent = self.agent_selection
        number = int(action) if isinstance(action, np.integer | np.ndarray) else action
        chosen = self.actions[whole_number(number, "action", 0, len(self.actions) - 1)]
        after = self.game.act(chosen)
        self.rewards, self._cumulative_rewards[agent] = dict.fromkeys(self.agents, 0), 0
        self._take(after, chosen)
        self._on_to_an_agent()

    def _on_to_an_agent(self) -> None:
        while not self._is_over and (level := self._levels.get(self.game.to_act)):  # type: ignore[arg-type]
            action, *others = self.game.actions
            if others:
                action = suggest(self._view(), level=level, seed=self.game.seed, threads=1).action
            self._take(self.game.act(action), action)
        self.agent_selection = self.agents[0] if self._is_over else str(self.game.to_act)

    def _view(self) -> View:
        """In a single deal the levels play for its score, and not for a match."""
        view = self.game.view()
        if self._is_match:
            return view
        return replace(view, bidding=view.bidding.with_facts(start=None))

    def _take(self, after: Game, action: Action) -> None:
        before, now = self.game.progress, after.progress
        self.game = after
        self._observer.follow(before, action, now)
        if now.finished is before.finished:
            return
        for agent in self.agents:
            seat = Seat(agent)
            gain = now.standing.total.margin(seat) - before.standing.total.margin(seat)
            self.rewards[agent] += gain
            self._cumulative_rewards[agent] += gain
        self._is_over = not (self._is_match and now.to_act)
        if self._is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self._observer.begin(now)

    def render(self) -> str:
        """The whole game, as `Game.save` gives it."""
        return self.game.save()

    def close(self) -> None:
        pass
