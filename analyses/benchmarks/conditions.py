"""Conditions such as a puzzle's editor would set: they spoil the best plan, or force what it leaves."""

import random
from typing import Any

import waystone


def some_conditions(position: Any, turns: int, rng: random.Random) -> list[str]:
    plan: Any = waystone.solve(position, turns=turns, limit=waystone.Limit(1, 1)).plan
    player = position.players[position.mover]
    cards = [card for card in (*player.hand, *position.pile[: turns - 1]) if card]
    choices = [f"use {rng.choice(cards)}", f"keep {rng.choice(cards)}"]
    if position.game.name == "labyrinth":
        taken = [cell for move in plan for cell in move.take if cell in position.maze]
        choices += [f"avoid {rng.choice(plan).cell}", f"win {rng.choice(list(position.maze))}"]
        choices += [f"leave {rng.choice(taken or list(position.maze))}"]
    else:
        colour = rng.choice(cards).colour
        choices += [f"{colour} {rng.choice(['>=', '<=', '=='])} {player.figures[colour] + rng.randrange(3)}"]
        choices += [f"discards <= {rng.randrange(3)}", f"stones >= {player.stones + 1}"]
    return rng.sample(choices, rng.choice([1, 2, 2, 3]))
