"""Composing puzzles: positions from legal play with exactly one best first move."""

import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from waystone.analysis.endgame import DEFAULT_SECONDS
from waystone.analysis.engines import Engines
from waystone.analysis.simulate import prepare
from waystone.contract.game import Variant
from waystone.contract.position import Move, Notes, Position
from waystone.contract.results import Result, unlisted
from waystone.errors import Interrupted, in_range
from waystone.runtime.clock import Clock, OnCount
from waystone.runtime.limit import Limit, seed_or_fresh

MAX_PUZZLE_TURNS, MAX_PUZZLES = 12, 1000
LEAST_FIRST_MOVES = 10
MOST_MOVES = 2000  # with more, proving the others wrong takes too long
TRIES_A_GAME = 8
GRADES = ((9, "easy"), (14, "medium"), (math.inf, "hard"))
MEASURE = (
    "Difficulty is log2(first moves) + (turns - 1) * log2(1 + decoys), where a decoy is a wrong first move that "
    "scores at least as much at once as the right one. Below 9 is easy, and from 14 hard."
)


@dataclass(frozen=True)
class Puzzle(Result):
    position: str | None  # the file's path, once it is written
    turns: int
    value: int
    gain: int
    solution: tuple[Move, ...]
    first_moves: int
    decoys: int
    difficulty: float
    grade: str
    start: Position = unlisted()


@dataclass(frozen=True)
class Puzzles(Result):
    puzzles: tuple[Puzzle, ...]
    wanted: int
    complete: bool
    measure: str
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    files: tuple[str, ...] = ()


def _as_shown(position: Position, turns: int) -> Position:
    """The player's own view, with the cards that the plan will draw."""
    seen = position.view()
    return replace(seen, pile=position.pile[: turns - 1] + seen.pile[turns - 1 :], notes=Notes(turns=turns))


def as_puzzle(position: Position, turns: int, engines: Engines) -> Puzzle | None:
    """The puzzle, if it is proven that one first move alone reaches the optimum, and that it is not greedy's."""
    me, moves = position.mover, list(itertools.islice(position.iter_moves(), MOST_MOVES + 1))
    first_moves, score = len({move.action for move in moves}), position.scores()[position.mover]
    if first_moves < LEAST_FIRST_MOVES or len(moves) > MOST_MOVES or engines.clock.expired:
        return None
    best = engines.plan(position, turns)
    if best.value < best.bound or best.value <= score or len(best.moves) < turns:
        return None
    key = best.moves[0]
    if turns > 1 and any(move.action == key.action for move in position.game.greedy_moves(position)):
        return None
    at_once = {}
    for move in sorted(
        moves, key=lambda move: (move.choice != key.choice, move.card != key.card)
    ):  # likely rivals first
        if engines.clock.expired:
            return None
        after = position.play(move, solo=True)
        at_once[move.action] = after.scores()[me]
        if move.action != key.action and engines.plan(after, turns - 1, best.value - 1).bound >= best.value:
            return None
    decoys = sum(value >= at_once[key.action] for value in at_once.values()) - 1
    difficulty = round(math.log2(first_moves) + (turns - 1) * math.log2(1 + decoys), 1)
    grade = next(name for below, name in GRADES if difficulty < below)
    return Puzzle(
        None, turns, best.value, best.value - score, best.moves, first_moves, decoys, difficulty, grade, position
    )


def _candidates(setup: Any, index: int, turns: int) -> Iterator[Position]:
    from waystone.analysis.chunks import play_chunk

    (record,) = play_chunk(setup, range(index, index + 1)).records
    positions = list(itertools.accumulate(record.moves[:-1], lambda at, move: at.play(move), initial=record.start))
    for position in random.Random(f"{setup.seed} {index}").sample(positions, min(TRIES_A_GAME, len(positions))):
        yield _as_shown(position, turns)


def compose(
    game: str,
    turns: int,
    count: int,
    players: int,
    variant: Variant,
    seed: int | None,
    limit: Limit | None,
    progress: OnCount,
) -> Puzzles:
    """At most one puzzle a game, so that no two look alike. The searches use one thread, to be repeatable."""
    in_range("--turns", turns, 1, MAX_PUZZLE_TURNS)
    in_range("--count", count, 1, MAX_PUZZLES)
    in_range("--players", players, 2, 100)
    seed = seed_or_fresh(seed)
    setup, notes = prepare(game, ["greedy"] * players, variant, None, False, seed)
    setup, clock = replace(setup, keeps_records=True), Clock(replace(limit or Limit(), threads=1), DEFAULT_SECONDS)
    with clock.paused():
        from waystone.analysis.chunks import games_of

        games_of(setup)
    engines = Engines("search", False, clock)
    found: list[Puzzle] = []
    with clock.catching_ctrl_c():
        for index in itertools.count():
            if len(found) == count or clock.expired:
                break
            tried = (as_puzzle(position, turns, engines) for position in _candidates(setup, index, turns))
            for puzzle in itertools.islice(filter(None, tried), 1):
                info = {"grade": puzzle.grade, "difficulty": puzzle.difficulty, "seed": seed, "game": index + 1}
                info |= {"stand_in": " ".join(notes)} if notes else {}
                found.append(replace(puzzle, start=replace(puzzle.start, notes=Notes(turns=turns, info=info))))
                if progress:
                    progress(len(found), count)
    found.sort(key=lambda puzzle: puzzle.difficulty)
    result = Puzzles(tuple(found), count, len(found) == count, MEASURE, seed, clock.elapsed, tuple(notes))
    if clock.interrupted:
        raise Interrupted(result)
    return result
