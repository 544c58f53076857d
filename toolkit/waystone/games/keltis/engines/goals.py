"""Every place where a plan could leave the mover's figures, with its score, best first."""

import functools
from typing import Any

import numpy as np
import numpy.typing as npt

from waystone.games.base.conditions import NO_DEMANDS, NO_LIMIT, Demands, Limits
from waystone.games.keltis.cards import CLOVER, COLOURS, END, GOAL, MOST_STONES, STONE
from waystone.games.keltis.house_rules import MOST_POINTS
from waystone.games.keltis.kernels.core.layouts import STEP_BITS, figures_of
from waystone.games.keltis.rules import Position

Words = npt.NDArray[np.int64]


def _path_options(position: Position, colour: int, plays: int) -> Words:
    """A row for each step in reach: the step, and the cards, points, stones and goal arrivals up to it."""
    player, tiles, points_by_step = position.players[position.mover], position.tiles[colour], position.points_by_step
    start, factor = player.figures[colour], 2 if colour == player.big else 1
    options, cards, points, stones = [(start, 0, factor * points_by_step[start], 0, 0)], 0, 0, 0
    for step in range(start + 1, END + 1):
        cards, points, stones = (
            cards + (tiles[step] != CLOVER),
            points + max(tiles[step], 0),
            stones + (tiles[step] == STONE),
        )
        if cards > plays:
            break
        options.append((step, cards, points + factor * points_by_step[step], stones, start < GOAL <= step))
    return np.array(options, np.int64)


def _big_choices(position: Position, steps: Words, every: bool) -> list[tuple[Any, Any, Any]]:
    """For each choice of the big figure: the goals that allow it, its colour or -1, and the points that it adds.

    The choice never changes what can be reached. So unless `every` one is wanted, each goal takes its best.
    """
    player, allowed = position.players[position.mover], np.ones(steps.shape[1], bool)
    if player.big is not None:
        return [(allowed, player.big, 0)]
    entering = (np.array(player.figures)[:, None] == 0) & (steps > 0)
    extra, is_forced = (
        np.where(entering, np.take(position.points_by_step, steps), -MOST_POINTS - 1),
        (steps > 0).all(axis=0),
    )
    if every:
        return [(~is_forced, -1, 0), *((entering[colour], colour, extra[colour]) for colour in COLOURS)]
    used = (extra.max(axis=0) > 0) | is_forced
    return [(allowed, np.where(used, extra.argmax(axis=0), -1), np.where(used, extra.max(axis=0), 0))]


def _within(numbers: Any, limits: Limits) -> Any:
    return (limits.low <= numbers) & (numbers <= limits.high)


def list_goals(
    position: Position, plays: int, above: int, demands: Demands = NO_DEMANDS, *, every: bool = False
) -> tuple[Words, Words]:
    """The goals that score more than `above`, keep the demands, and that `plays` cards might reach; and their scores.

    With `every`, it includes those that another beats by its big figure alone.
    """
    player, score_limits = position.players[position.mover], demands.on("score")
    paths = [_path_options(position, colour, plays) for colour in COLOURS]
    if demands:
        paths = [
            path[_within(path[:, 0], demands.on(str(colour)))] for colour, path in zip(COLOURS, paths, strict=True)
        ]
    chosen = np.nonzero(functools.reduce(np.add.outer, [path[:, 1] for path in paths]) <= plays)
    parts = np.stack([path[index] for path, index in zip(paths, chosen, strict=True)])
    steps, (points, stones, arrivals) = parts[:, :, 0], parts[:, :, 2:].sum(axis=0).T
    all_steps, in_goal = (
        (steps << STEP_BITS * np.arange(len(COLOURS))[:, None]).sum(axis=0),
        position.in_goal + arrivals,
    )
    goals, scores, may_end = [], [], bool((in_goal == position.figures_to_end).any())
    for allowed, big, extra in _big_choices(position, steps, every or score_limits.high < NO_LIMIT):
        words: Any = figures_of(0, big + 1, all_steps)
        with_big = player.points + position.head_start_of(position.mover) + points + extra
        for ender in range(-1, len(COLOURS) if may_end else 0):
            if ender < 0:
                kept, unused = allowed & (in_goal < position.figures_to_end), 0
            else:
                kept = (
                    allowed
                    & (in_goal == position.figures_to_end)
                    & (steps[ender] == GOAL)
                    & (player.figures[ender] < GOAL)
                )
                unused = position.tiles[ender][GOAL]
            held = player.stones + stones[kept] - (unused == STONE)
            score = with_big[kept] - max(unused, 0) + np.take(position.stone_points, np.minimum(held, MOST_STONES))
            is_wanted = score > above
            if demands:
                is_wanted &= _within(score, score_limits) & _within(held, demands.on("stones"))
            goals.append((words[kept] | figures_of(ender + 1, 0, 0))[is_wanted])
            scores.append(score[is_wanted])
    order = np.argsort(-np.concatenate(scores), kind="stable")
    return np.concatenate(goals)[order], np.concatenate(scores)[order]
