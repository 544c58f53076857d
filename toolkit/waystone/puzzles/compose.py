"""Composing puzzles: positions from well-played games with exactly one best first move."""

import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from waystone.engine.compiled_game import compiled
from waystone.engine.policies import EXPERT
from waystone.errors import Interrupted, in_range, one_of
from waystone.game.game import game_of
from waystone.game.options import Options
from waystone.game.position import Move, Notes, Position, Record
from waystone.game.results import Result, unlisted
from waystone.game.searching import Plan
from waystone.games.options import equipment_notes, settled
from waystone.games.registry import game_named
from waystone.runtime.clock import Clock, OnCount
from waystone.runtime.limit import Limit, seed_or_fresh
from waystone.search.endgame import DEFAULT_SECONDS
from waystone.search.engines import Engines, load_engine
from waystone.simulation.dealing import stand_in_info
from waystone.simulation.setup import prepare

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


def _is_dull(position: Position, best: Plan, engines: Engines) -> bool:
    """Whether the plan is the first that anyone would try, or needs no thought beyond each turn."""
    game, key = game_of(position), best.moves[0]
    if game.is_obvious(best.moves):
        return True
    if len(best.moves) == 1:
        return False
    return any(move.action == key.action for move in (*game.greedy_moves(position), *engines.plan(position, 1).moves))


def as_puzzle(position: Position, turns: int, engines: Engines) -> Puzzle | None:
    """The puzzle, if it is proven that one first move alone reaches the optimum, and if it is not dull."""
    me, moves = position.mover, list(itertools.islice(position.iter_moves(), MOST_MOVES + 1))
    first_moves, score = len({move.action for move in moves}), position.scores()[position.mover]
    if first_moves < LEAST_FIRST_MOVES or len(moves) > MOST_MOVES or engines.clock.expired:
        return None
    best = engines.plan(position, turns)
    if best.value < best.bound or best.value <= score or len(best.moves) < turns:
        return None
    key = best.moves[0]
    if _is_dull(position, best, engines):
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


def _positions_to_try(record: Record, turns: int, rng: random.Random) -> Iterator[Position]:
    positions = list(itertools.accumulate(record.moves[:-1], lambda at, move: at.play(move), initial=record.start))
    for position in rng.sample(positions, min(TRIES_A_GAME, len(positions))):
        yield _as_shown(position, turns)


def compose(
    game: str,
    turns: int,
    count: int,
    grade: str | None,
    players: int,
    options: Options,
    seed: int | None,
    limit: Limit | None,
    progress: OnCount,
) -> Puzzles:
    """At most one puzzle a game, so that no two look alike. The searches use one thread, to be repeatable."""
    rules, seed = compiled(game_named(game), "a puzzle"), seed_or_fresh(seed)
    in_range("turns", turns, 1, MAX_PUZZLE_TURNS)
    in_range("count", count, 1, MAX_PUZZLES)
    grades = [name for _, name in GRADES]
    grades = grades if grade is None else [one_of("grade", grade, grades)]
    in_range("players", players, 2, rules.max_players)
    setup = prepare(rules, [EXPERT] * players, options, seed)
    from waystone.simulation.chunks import records_of

    records = records_of(setup)
    load_engine(rules, "search")
    clock = Clock(replace(limit or Limit(), threads=1), DEFAULT_SECONDS)
    engines = Engines("search", settled(rules, "plan_options", {}), clock)
    found: list[Puzzle] = []
    with clock.catching_ctrl_c():
        for index, record in enumerate(records):
            if len(found) == count or clock.expired:
                break
            positions = _positions_to_try(record, turns, random.Random(f"{seed} {index}"))
            puzzles = (as_puzzle(position, turns, engines) for position in positions)
            if puzzle := next((puzzle for puzzle in puzzles if puzzle and puzzle.grade in grades), None):
                info = {"grade": puzzle.grade, "difficulty": puzzle.difficulty, "seed": seed, "game": index + 1}
                notes = Notes(turns=turns, info=info | stand_in_info(setup))
                found.append(replace(puzzle, start=replace(puzzle.start, notes=notes)))
                if progress:
                    progress(len(found), count)
    found.sort(key=lambda puzzle: puzzle.difficulty)
    notes_on_all = tuple(equipment_notes(rules, setup.equipment))
    result = Puzzles(tuple(found), count, len(found) == count, MEASURE, seed, clock.elapsed, notes_on_all)
    if clock.interrupted:
        raise Interrupted(result)
    return result
