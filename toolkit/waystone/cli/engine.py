"""The built-in players as a program that `run:` can start, or anybody's own match runner."""

import json
import random
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from waystone.games.base.position import Position, Record
from waystone.games.players.policies import evaluator_file, offered
from waystone.games.registry import GAMES
from waystone.positions.loading import read_record
from waystone.simulation.choose import choose
from waystone.support.declaring.command import Flag, command
from waystone.support.declaring.shared import Seed, about
from waystone.support.limits.limit import seed_or_fresh
from waystone.support.messages.errors import InputError, one_of


def _question_in(line: bytes, place: str) -> Mapping[str, Any]:
    try:
        question = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place}: this is no JSON: {error}.") from None
    if not isinstance(question, dict) or not isinstance(question.get("position"), dict):
        raise InputError(f'{place}: it has no position. Write {{"position": {{...}}}}.')
    return question


def _position_in(question: Mapping[str, Any], place: str) -> Position:
    """Read the position, with its history if the question has its `start`, since the experts read the others' hands
    from their moves.
    """
    position = read_record(question["position"], place, Path()).at()
    if not isinstance(start := question.get("start"), dict):
        return position
    history: Record = read_record(start | {"moves": question.get("history", [])}, place, Path())
    return replace(position, notes=replace(position.notes, record=history))


@command(example="waystone engine --policy heuristic < questions.jsonl")
def engine(
    policy: Annotated[str, about("Any built-in policy of `simulate`."), Flag("POLICY")] = "expert",
    seed: Annotated[Seed, about("For lines that bring no luck of their own.")] = None,
) -> None:
    """Answer each line of JSON on standard input with a move."""
    if evaluator_file(policy) is None:
        one_of("policy", policy, dict.fromkeys(name for game in GAMES.values() for name in offered(game)))
    own = random.Random(seed_or_fresh(seed))
    for number, line in enumerate(sys.stdin.buffer, 1):
        if line.strip():
            place = f"standard input, line {number}"
            question = _question_in(line, place)
            rng = random.Random(luck) if isinstance(luck := question.get("luck"), int) else own
            print(choose(_position_in(question, place), policy, rng), flush=True)
