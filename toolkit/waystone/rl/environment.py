"""PettingZoo's AEC interface on a game's `Steps`. `step` and `last` are short, since they outweigh the kernels."""

import copy
import io
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from waystone.games.base.parts import Equipment
from waystone.games.base.position import Notes, Position, Record
from waystone.games.compiled.compiled_game import CompiledGame, compiled
from waystone.games.compiled.loading import load_simulation
from waystone.games.compiled.simulator import REFUSED, STALLED
from waystone.games.registry import game_named
from waystone.jit.units import bound
from waystone.support.limits.limit import seed_or_fresh
from waystone.support.messages.errors import IllegalMove, InputError, one_of, quoted

LARGEST_NUMBER = 10_000.0  # in an observation: no house rule brings a score near it
RENDER_MODES = ["ansi", "human", "rgb_array"]
FRAME = 1024, 768  # pixels. Video recorders need one size for all frames, and their codecs a multiple of 16.
_AEC_STATE = (
    *("agents", "agent_selection", "_skip_agent_selection", "rewards", "_cumulative_rewards", "terminations"),
    *("truncations", "infos", "action_spaces", "observation_spaces"),  # a space has its own random numbers
)
Observation = dict[str, Any]


class Environment(AECEnv):
    """Rewards come at the end and add up to 0: 1 for a lone winner, and the loss shared among the others.

    `action_names` says what each action does. `observation.view(layout)[0]` gives an observation's parts their names.
    """

    def __init__(
        self, game: CompiledGame[Any, Any], equipment: Equipment, players: int, render_mode: str | None
    ) -> None:
        self._arguments = game.name, equipment, players, render_mode
        self.metadata = {
            "name": f"{game.name}_v0",
            "render_modes": RENDER_MODES,
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        simulation = load_simulation(game)
        self._steps = simulation.load_steps()
        self._dealer = simulation.new_games(equipment, game.deal(equipment, players, random.Random(0)))
        self._table = self._dealer.seat([None] * players, 0)
        self._table.keep_rows(1, with_moves=True)
        self._table.match.watches = False  # no expert plays here
        struct: Any = self._steps.struct()
        struct.playing = self._table.struct.record.reshape(1)
        self._begin, self._step, self._observe = (bound(kernel, struct) for kernel in self._steps.kernels)
        self._seen, self._mask = struct.seen.record.reshape(1).view(np.float32), struct.mask
        self.layout, self.action_names = struct.seen.dtype, self._steps.actions
        self.action_spaces = {agent: spaces.Discrete(len(self._mask)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self.agents: list[str] = []
        self._actions: list[int] = []  # of this game
        self._game_number, self._seat = -1, REFUSED  # the seat that acts, or less than 0 if none does

    def _observation_space(self) -> spaces.Dict:
        numbers = spaces.Box(-LARGEST_NUMBER, LARGEST_NUMBER, self._seen.shape, np.float32)
        return spaces.Dict({"observation": numbers, "action_mask": spaces.Box(0, 1, self._mask.shape, np.int8)})

    def __reduce__(self) -> tuple[Any, ...]:
        """The kernels' state holds addresses, so a copy deals the same game again and repeats its actions."""
        own = {name: getattr(self, name) for name in _AEC_STATE if hasattr(self, name)}
        return _made_again, self._arguments, (int(self._table.match.seed), self._game_number, self._actions, own)

    def __setstate__(self, state: tuple[int, int, list[int], dict[str, Any]]) -> None:
        self._table.match.seed, self._game_number, actions, own = state
        if self._game_number >= 0:
            self._seat, self._actions = self._begin(self._game_number), list(actions)
            for action in actions:
                self._seat = self._step(action)
        for name, value in copy.deepcopy(own).items():
            setattr(self, name, value)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, this game and those that follow have the deals that `simulate` has with that seed."""
        if seed is not None or self._game_number < 0:
            self._table.match.seed, self._game_number = seed_or_fresh(None if seed is None else int(seed)), -1
        self._game_number += 1
        agents = self.agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = dict.fromkeys(agents, 0.0), dict.fromkeys(agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(agents, False), dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._skip_agent_selection = None
        self._seat, self._actions = self._begin(self._game_number), []
        self.agent_selection = agents[max(self._seat, 0)]
        if self._seat < 0:
            self._end()

    def _require_a_game(self) -> None:
        if self._game_number < 0:
            raise InputError("no game has been dealt. Call reset() first.")

    def observe(self, agent: str) -> Observation:
        self._require_a_game()
        seat = self.possible_agents.index(one_of("agent", agent, self.possible_agents))
        self._observe(seat)
        observation = {"observation": self._seen.copy(), "action_mask": self._mask * (seat == self._seat)}
        self._observe(max(self._seat, 0))  # `last` counts on it
        return observation

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        if self._seat < 0 or not observe:
            self._require_a_game()
            return super().last(observe)
        observation = {"observation": self._seen.copy(), "action_mask": self._mask.copy()}
        return observation, 0.0, False, False, self.infos[self.agent_selection]

    def agent_iter(self, max_iter: int = 2**62) -> Iterator[str]:
        self._require_a_game()
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def step(self, action: Any) -> None:
        if self._seat < 0:
            return self._step_after_the_end(action)
        try:
            seat = self._step(action)
        except TypeError:
            seat = REFUSED
        if seat == REFUSED:
            raise IllegalMove(f"{self.agent_selection} cannot take action {quoted(action)} now. See its action_mask.")
        self._seat = seat
        self._actions.append(int(action))
        if seat < 0:
            self._end()
        else:
            self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()
        return None

    def _step_after_the_end(self, action: Any) -> None:
        self._require_a_game()
        if action is not None or not self.agents:
            raise IllegalMove("the game is over. Each agent steps once more with None, and then comes reset().")
        self._was_dead_step(None)

    def _end(self) -> None:
        scores = self._table.match.scores[: len(self.agents)].tolist()
        players, best = len(scores), max(scores)
        for agent, score in zip(self.agents, scores, strict=True):
            share = (score == best) / scores.count(best)
            self.rewards[agent] = self._cumulative_rewards[agent] = (players * share - 1) / (players - 1)
            (self.truncations if self._seat == STALLED else self.terminations)[agent] = True
            self.infos[agent] = {"score": score}

    def record(self) -> Record:
        """The game so far, in whole moves and with all its cards, for `waystone.save` or `waystone.review`."""
        self._require_a_game()
        match = self._table.match
        info = {"seed": match.seed, "game": self._game_number + 1}
        twin = self._dealer.seat([None] * match.players, match.seed)
        start, moves = twin.begin(self._game_number), twin.logged_moves(match.log[: match.logged].tolist())
        return Record(replace(start, notes=Notes(info=info)), tuple(moves))

    def position(self) -> Position:
        """The position as the player to move sees it, before the move that is under way."""
        return self.record().at().view()

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            from PIL import Image, ImageOps

            position = self.position()
            picture = Image.open(io.BytesIO(position.game.position_png(position) or b"")).convert("RGB")
            return np.array(ImageOps.pad(picture, FRAME, color="white"))
        if self.render_mode == "human":
            return print(self.position())
        return str(self.position())

    def close(self) -> None:
        """It holds nothing that needs it."""


def _made_again(name: str, *arguments: Any) -> Environment:
    return Environment(compiled(game_named(name), "a learning environment"), *arguments)
