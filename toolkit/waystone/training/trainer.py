"""An evaluator in training. Each step plays a few games of self-play, and moves the weights along their gradient."""

import dataclasses
import io
import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from waystone.engine.compiled_game import CompiledGame
from waystone.engine.network.model import LAYER_ROWS, UNITS, blank_networks
from waystone.engine.network.td_learning import Learner
from waystone.engine.policies import EXPERT, CompiledPolicy
from waystone.game.parts import Equipment
from waystone.games.parts import load_simulation
from waystone.jit.loading import loading
from waystone.runtime.limit import MAX_SEED
from waystone.runtime.threads import Mapper
from waystone.training.soap import LayerOptimiser

LEARNERS, GAMES_A_LEARNER = 4, 2  # fixed, so that the sums do not depend on the threads
GAMES_A_STEP = LEARNERS * GAMES_A_LEARNER
SETUPS = 64  # each with its own equipment and number of players
RATE, RATE_FROM_A_START = 3e-3, 1e-3  # at first. It falls to nothing, and much of the gain comes then.
WARM_UP_STEPS, EAGER_STEPS = 50, 400
DECAY = 0.01  # of the weights, times the rate
FIRST_SPREADS = {"first": 0.2, "second": 0.17, "share": 0.06, "whole": 0.1, "win": 0.02, "lead": 0.02}


@dataclass(frozen=True)
class TrainingConfig:
    """All that decides what is learned."""

    game: CompiledGame[Any, Any]
    equipment: Equipment
    player_counts: tuple[int, ...]
    varied: bool
    games: int
    seed: int
    start: bytes | None  # weights

    def setups(self) -> Iterator[tuple[Equipment, int]]:
        """Five in eight are for the first of the player counts. Half have the equipment itself, if it is varied."""
        rng, (first, *others) = random.Random(self.seed), self.player_counts
        more = itertools.cycle(others or [first])
        for number in range(SETUPS):
            is_varied = self.varied and (number + number // GAMES_A_STEP) % 2
            equipment = self.game.varied(self.equipment, rng) if is_varied else self.equipment
            yield equipment, first if number % GAMES_A_STEP < 5 else next(more)


class Trainer:
    def __init__(self, config: TrainingConfig) -> None:
        self.config, self.step = config, 0
        self.networks = blank_networks(1)
        self.weights = self.networks.view(np.float32).reshape(-1, UNITS)
        self.optimisers = [LayerOptimiser(rows, UNITS) for rows in LAYER_ROWS]
        if config.start:
            self.weights[:] = np.frombuffer(config.start, "<f4").reshape(-1, UNITS)
        else:
            rng = np.random.default_rng(config.seed)
            for name, spread in FIRST_SPREADS.items():
                self.networks[name] = rng.normal(0, spread, self.networks[name].shape)
        game, seeds = config.game, random.Random(f"tables {config.seed}")
        simulation = load_simulation(game)
        with loading():
            self.self_play = simulation.load_self_play()
        self.setups = []
        for equipment, players in config.setups():
            games = simulation.new_games(equipment, game.deal(equipment, players, random.Random(0)))
            simulator = games.seat([CompiledPolicy(EXPERT)] * players, seeds.randrange(MAX_SEED))
            simulator.match.watches, simulator.match.networks = True, self.networks
            self.setups.append(simulator)
        self.learners = [Learner() for _ in range(LEARNERS)]
        self.gradients = [blank_networks(1) for _ in self.learners]
        for learner, gradient in zip(self.learners, self.gradients, strict=True):
            learner.gradient = gradient
            for name, value in dataclasses.asdict(game.hyperparameters).items():
                setattr(learner, name, value)

    @property
    def games(self) -> int:
        return min(self.step * GAMES_A_STEP, self.config.games)

    def learned_weights(self) -> bytes:
        return self.weights.astype("<f4").tobytes()

    def _self_play(self, number: int) -> np.ndarray:
        learner, first = self.learners[number], self.games + number * GAMES_A_LEARNER
        gradient = self.gradients[number].view(np.float32).reshape(self.weights.shape)
        gradient[:] = 0
        is_new = self.config.start is None
        learner.eagerness = self.config.game.hyperparameters.eagerness * max(0, 1 - self.step / EAGER_STEPS) * is_new
        for index in range(first, min(first + GAMES_A_LEARNER, self.config.games)):
            self.self_play(self.setups[index % SETUPS].struct, learner, index, 1)
        return gradient

    def take_step(self, mapper: Mapper) -> None:
        gradient = np.sum(list(mapper(self._self_play, range(LEARNERS))), axis=0)
        rate = RATE_FROM_A_START if self.config.start else RATE
        rate *= min(1, (self.step + 1) / WARM_UP_STEPS) * (1 - self.games / self.config.games)
        cuts = np.cumsum(LAYER_ROWS)[:-1]
        layers = zip(self.optimisers, np.split(self.weights, cuts), np.split(gradient, cuts), strict=True)
        for optimiser, weights, own_gradient in layers:
            weights -= rate * (optimiser.direction(own_gradient, self.step) + DECAY * weights)
        self.step += 1

    def _arrays(self) -> dict[str, np.ndarray]:
        layers = enumerate(map(vars, self.optimisers))
        return {f"{name} {n}": array for n, own in layers for name, array in own.items()} | {"weights": self.weights}

    def checkpoint(self) -> bytes:
        file = io.BytesIO()
        for array in np.array(self.step), *self._arrays().values():
            np.save(file, array, allow_pickle=False)
        return file.getvalue()

    def restore(self, checkpoint: bytes) -> None:
        file = io.BytesIO(checkpoint)
        self.step = int(np.load(file, allow_pickle=False))
        for array in self._arrays().values():
            array[...] = np.load(file, allow_pickle=False)
