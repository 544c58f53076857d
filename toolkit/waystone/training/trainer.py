"""An evaluator in training. Each step plays a few games of self-play, and moves the weights along their gradient."""

import dataclasses
import itertools
import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from waystone.games.base.parts import Equipment
from waystone.games.compiled.compiled_game import CompiledGame
from waystone.games.compiled.loading import load_simulation
from waystone.games.compiled.network.model import blank_networks
from waystone.games.compiled.network.shape import HEADS, array_shapes, layers, weight_count
from waystone.games.compiled.network.td_learning import Learner
from waystone.games.compiled.policies import EXPERT, CompiledPolicy, Hyperparameters
from waystone.jit.loading import loading
from waystone.support.limits.limit import MAX_SEED
from waystone.support.limits.threads import Mapper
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
    width: int

    @property
    def hyperparameters(self) -> Hyperparameters:
        return self.game.distillation if self.start else self.game.hyperparameters

    def setups(self) -> Iterator[tuple[Equipment, int]]:
        """Five in eight are for the first of the player counts. Half have the equipment itself, if it is varied."""
        rng, (first, *others) = random.Random(self.seed), self.player_counts
        more = itertools.cycle(others or [first])
        for number in range(SETUPS):
            is_varied = self.varied and (number + number // GAMES_A_STEP) % 2
            equipment = self.game.varied(self.equipment, rng) if is_varied else self.equipment
            yield equipment, first if number % GAMES_A_STEP < 5 else next(more)


def _first_weights(config: TrainingConfig) -> Iterator[np.ndarray]:
    """Random, array by array. The biases start at zero."""
    rng = np.random.default_rng(config.seed)
    for name, shape in array_shapes(config.width).items():
        size = math.prod(shape)
        yield rng.normal(0, FIRST_SPREADS[name], size) if name in FIRST_SPREADS else np.zeros(size)


class Trainer:
    def __init__(self, config: TrainingConfig) -> None:
        self.config, self.step = config, 0
        self.networks = blank_networks([config.width])
        self.weights = self.networks["weights"][0, : weight_count(config.width)]
        # The optimiser takes a layer's bias for one more row, and the heads for one layer.
        rows = {name: size.inputs + 1 for name, size in layers(config.width).items()} | {"heads": len(HEADS)}
        self.optimisers = {name: LayerOptimiser(count, config.width) for name, count in rows.items()}
        self.cuts = np.cumsum(list(rows.values()))[:-1]
        if config.start:
            self.weights[:] = np.frombuffer(config.start, "<f4")
        else:
            self.weights[:] = np.concatenate(list(_first_weights(config)))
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
        self.gradients = [blank_networks([config.width]) for _ in self.learners]
        for learner, gradient in zip(self.learners, self.gradients, strict=True):
            learner.gradient = gradient
            for name, value in dataclasses.asdict(config.hyperparameters).items():
                setattr(learner, name, value)

    @property
    def games(self) -> int:
        return min(self.step * GAMES_A_STEP, self.config.games)

    def learned_weights(self) -> bytes:
        return self.weights.astype("<f4").tobytes()

    def _self_play(self, number: int) -> np.ndarray:
        learner, first = self.learners[number], self.games + number * GAMES_A_LEARNER
        gradient = self.gradients[number]["weights"][0, : self.weights.size]
        gradient[:] = 0
        learner.eagerness = self.config.hyperparameters.eagerness * max(0, 1 - self.step / EAGER_STEPS)
        for index in range(first, min(first + GAMES_A_LEARNER, self.config.games)):
            self.self_play(self.setups[index % SETUPS].struct, learner, index, 1)
        return gradient

    def take_step(self, mapper: Mapper) -> None:
        gradient = np.sum(list(mapper(self._self_play, range(LEARNERS))), axis=0)
        rate = RATE_FROM_A_START if self.config.start else RATE
        rate *= min(1, (self.step + 1) / WARM_UP_STEPS) * (1 - self.games / self.config.games)
        by_layer = zip(self.optimisers.values(), self._by_layer(self.weights), self._by_layer(gradient), strict=True)
        for optimiser, weights, own_gradient in by_layer:
            weights -= rate * (optimiser.direction(own_gradient, self.step) + DECAY * weights)
        self.step += 1

    def _by_layer(self, flat: np.ndarray) -> list[np.ndarray]:
        return np.split(flat.reshape(-1, self.config.width), self.cuts)

    def arrays(self) -> dict[str, np.ndarray]:
        """All that a checkpoint keeps, by name."""
        arrays = {"step": np.array(self.step)}
        for layer, optimiser in self.optimisers.items():
            arrays |= {f"{layer}.{name}": array for name, array in vars(optimiser).items()}
        return arrays | {"weights": self.weights.reshape(-1, self.config.width)}

    def restore(self, saved: Mapping[str, np.ndarray]) -> None:
        for name, array in self.arrays().items():
            array[...] = saved[name]
        self.step = int(saved["step"])
