"""Every place where a plan could leave the mover's figures, with its score, best first."""

import functools
from typing import Any

import numpy as np
import numpy.typing as npt

from waystone.games.keltis.cards import CLOVER, COLOURS, END, GOAL, MOST_STONES, STONE
from waystone.games.keltis.house_rules import MOST_POINTS
from waystone.games.keltis.kernels.core.layouts import STEP_BITS, figures_of
from waystone.games.keltis.rules import Position

Words = npt.NDArray[np.int64]


def _path_options(position: Position, colour: int, plays: int) -> Words:
    """A row for each step in reach: the step, and the cards, points, stones and goal arrivals up to it."""
    player = position.players[position.mover]
    start, factor = player.figures[colour], 2 if colour == player.big else 1
    options = []
    for step in range(start, END + 1):
        tiles = position.tiles[colour][start + 1 : step + 1]
        points = sum(max(tile, 0) for tile in tiles) + factor * position.points_by_step[step]
        options.append((step, len(tiles) - tiles.count(CLOVER), points, tiles.count(STONE), start < GOAL <= step))
    return np.array([option for option in options if option[1] <= plays], np.int64)


def list_goals(position: Position, plays: int, above: int) -> tuple[Words, Words]:
    """The goals that score more than `above` and that `plays` cards might reach, and their scores.

    The choice of the big figure never changes what can be reached, so each goal takes the best one.
    """
    player = position.players[position.mover]
    paths = [_path_options(position, colour, plays) for colour in COLOURS]
    chosen = np.nonzero(functools.reduce(np.add.outer, [path[:, 1] for path in paths]) <= plays)
    parts = np.stack([path[index] for path, index in zip(paths, chosen, strict=True)])
    steps, (points, stones, arrivals) = parts[:, :, 0], parts[:, :, 2:].sum(axis=0).T
    big: Any = -1 if player.big is None else player.big
    if player.big is None:
        entering = (np.array(player.figures)[:, None] == 0) & (steps > 0)
        extra = np.where(entering, np.take(position.points_by_step, steps), -MOST_POINTS - 1)
        used = (extra.max(axis=0) > 0) | (steps > 0).all(axis=0)
        big, points = np.where(used, extra.argmax(axis=0), -1), points + np.where(used, extra.max(axis=0), 0)
    words: Any = figures_of(0, big + 1, (steps << STEP_BITS * np.arange(len(COLOURS))[:, None]).sum(axis=0))
    in_goal = position.in_goal + arrivals
    goals, scores = [], []
    for ender in range(-1, len(COLOURS)):
        if ender < 0:
            kept, unused = in_goal < position.figures_to_end, 0
        else:
            kept = (in_goal == position.figures_to_end) & (steps[ender] == GOAL) & (player.figures[ender] < GOAL)
            unused = position.tiles[ender][GOAL]
        collected = np.minimum(player.stones + stones[kept] - (unused == STONE), MOST_STONES)
        score = player.points + points[kept] - max(unused, 0) + np.take(position.stone_points, collected)
        goals.append((words[kept] | figures_of(ender + 1, 0, 0))[score > above])
        scores.append(score[score > above])
    order = np.argsort(-np.concatenate(scores), kind="stable")
    return np.concatenate(goals)[order], np.concatenate(scores)[order]
