"""Counting move sequences, which pins the kernels' move generation to the rules'."""

from typing import Annotated

from waystone.games.compiled.transposition import TranspositionTable, must_stop
from waystone.games.keltis.kernels.core.frames import MAX_FRAMES, Frame
from waystone.games.keltis.kernels.core.state import DRAW_DUE, MAX_PILE, ends_move, list_actions, make_child
from waystone.jit.declaring import kernel
from waystone.jit.structs import Bytes, Struct


class Counting(Struct):
    table: TranspositionTable
    pile: Annotated[Bytes, MAX_PILE]
    frames: Annotated[list[Frame], MAX_FRAMES]


@kernel
def count_lines(counting: Counting, level: int, depth: int) -> int:
    if must_stop(counting.table):
        return 0
    frame, child, total = counting.frames[level], counting.frames[level + 1].state, 0
    count = list_actions(frame.state, frame.actions)
    if depth == 1 and frame.state.phase == DRAW_DUE:
        return count
    for index in range(count):
        make_child(child, frame.state, counting.pile, frame.actions[index])
        left = depth - ends_move(child)
        total += count_lines(counting, level + 1, left) if left else 1
    return total
