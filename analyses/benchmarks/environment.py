"""Moves a second through `waystone.env`, against a plain loop over `legal_moves` and `play`. Both choose at random.

python analyses/benchmarks/environment.py
"""

import random
import statistics
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import waystone
from waystone.rl.environment import Environment

ROUNDS, PLAIN_GAMES, ENVIRONMENT_GAMES = 7, 10, 200


def plain_rate(game: str, rng: random.Random) -> float:
    moves, started = 0, time.process_time()
    for _ in range(PLAIN_GAMES):
        position = waystone.new(game, seed=rng.randrange(10**6))
        while not position.is_over:
            position, moves = position.play(rng.choice(position.legal_moves())), moves + 1
    return moves / (time.process_time() - started)


def _play(table: Environment, seed: int, choose: Callable[[Any], int]) -> float:
    """Play a game, with an observation for each action. Gives the seconds."""
    started = time.process_time()
    table.reset(seed=seed)
    for _ in table.agent_iter():
        observation, _, ended, cut_off, _ = table.last()
        table.step(None if ended or cut_off else choose(observation))
    return time.process_time() - started


def environment_rates(game: str, rng: random.Random) -> tuple[float, float]:
    """The rates with the agent's own time for choosing from the mask, and without: then it repeats the same actions."""
    table, moves, with_agent, alone = waystone.env(game), 0, 0.0, 0.0
    actions: deque[int] = deque()

    def at_random(observation: Any) -> int:
        legal = observation["action_mask"].view(bool).nonzero()[0]
        actions.append(action := legal.item(int(rng.random() * len(legal))))
        return action

    for seed in rng.sample(range(10**6), ENVIRONMENT_GAMES):
        with_agent += _play(table, seed, at_random)
        alone += _play(table, seed, lambda _: actions.popleft())
        moves += len(table.record().moves)
    return moves / with_agent, moves / alone


def main() -> None:
    rng = random.Random(1)
    for game in "labyrinth", "keltis":
        rounds = [(plain_rate(game, rng), *environment_rates(game, rng)) for _ in range(ROUNDS)]
        print(f"{game}, plain loop: {statistics.median(rates[0] for rates in rounds):,.0f} moves a second")
        for place, name in enumerate(("with the agent's choice", "environment alone"), 1):
            rate = statistics.median(rates[place] for rates in rounds)
            print(f"  {name}: {rate:,.0f}, or {statistics.median(it[place] / it[0] for it in rounds):.1f} times")


if __name__ == "__main__":
    main()
