"""A sensible player who looks only one move ahead. A puzzle is as hard as they are unlikely to solve it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from waystone.games.base.conditions import Demands
from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position
from waystone.games.compiled.compiled_game import compiled

OPEN_DRAW = 1 / 4  # a draw of a card that lies open is so much less likely than the face-down draw
MOST_LINES = 40  # that are followed at once; the others are the least likely
Allowed = Callable[[Position, Sequence[Move]], list[Move]]  # the moves in a position, given those that led to it


def choices(position: Position, moves: Sequence[Move]) -> list[tuple[Move, float]]:
    """Each move with its chance. The player picks a gain, and then any of the moves that make it.

    The second largest gain is a quarter as likely as the largest, the third a ninth, and so on (Zipf's law).
    """
    by_action = {move.action: move for move in moves}
    gains = {action: position.score_after(move) for action, move in by_action.items()}
    weights = {gain: 1 / rank**2 for rank, gain in enumerate(sorted(set(gains.values()), reverse=True), 1)}
    own, sharing = [1 if move.draws_face_down else OPEN_DRAW for move in moves], defaultdict[int, float](float)
    for move, weight in zip(moves, own, strict=True):
        sharing[gains[move.action]] += weight
    whole = sum(weights.values())
    return [
        (move, weights[gains[move.action]] / whole * weight / sharing[gains[move.action]])
        for move, weight in zip(moves, own, strict=True)
    ]


class Line(NamedTuple):
    chance: float
    moves: tuple[Move, ...]
    parts: Counter[Hashable]


def chance_of_a_plan(
    start: Position,
    turns: int,
    demands: Demands,
    solutions: Sequence[Counter[Hashable]],
    known: Sequence[Move],
    allowed: Allowed,
) -> float:
    """The chance that the player meets the demands, in any order and by any of the `solutions`.

    Turn by turn, it follows the likeliest lines that can still become a solution (a beam search), and the `known` one.
    """
    duals, solved = compiled(game_of(start), "a puzzle").duals(), 0.0
    lines, known_end = {start: Line(1.0, (), Counter())}, start
    for turn in range(turns):
        reached: dict[Position, Line] = {}
        for position, line in lines.items():
            for move, share in choices(position, allowed(position, line.moves)):
                parts = line.parts + Counter(duals.parts_of(position, move))
                if not any(parts <= solution for solution in solutions):
                    continue
                after, moves = position.play(move, solo=True), (*line.moves, move)
                if demands.after(*moves).are_met(after):
                    solved += line.chance * share
                elif not after.is_over and after.mover == start.mover:
                    so_far = reached[after].chance if after in reached else 0
                    reached[after] = Line(so_far + line.chance * share, moves, parts)
        known_end = known_end.play(known[turn], solo=True) if turn < len(known) else known_end
        likeliest = sorted(reached, key=lambda position: (position != known_end, -reached[position].chance))
        lines = {position: reached[position] for position in likeliest[:MOST_LINES]}
    return solved
