"""How cards look, for the pictures and the browser's board alike. A card is 100 units wide, with y downwards."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from waystone.games.labyrinth.cards import SIDE_LETTERS, SIDES, Card, Cell, Side, opposite
from waystone.games.labyrinth.maze import Match, Maze
from waystone.games.labyrinth.treasures import ICONS

Point = tuple[float, float]
# In grey, the edge, the walls, a second corridor, the floor and the paper are five distinct shades.
COLOURS = {
    "edge": "#2b2620",
    "wall": "#8b7d66",
    "floor": "#f8ebc6",
    "second-floor": "#bcd6cc",
    "laid": "#0072b2",
    "won": "#d55e00",
    "path": "#b3200e",
}
HALF_WIDTH = 19  # of a corridor
BADGE_LETTERS = 5  # in each of a badge's two lines


class Spot(NamedTuple):
    x: float
    y: float
    size: float


class Layout(NamedTuple):
    """How one corridor is drawn. Paths run through its `hub`. `spots` are for one treasure, and for two."""

    outline: list[Point]
    hub: Point
    spots: tuple[list[Spot], list[Spot]]


def _at(side: Side, out: float, across: float = 0) -> Point:
    """The point so far from the card's middle towards a side, and then clockwise along it."""
    x, y = across, -out
    for _ in range(side):
        x, y = -y, x
    return 50 + x, 50 + y


def layout(sides: Sequence[Side], is_one_of_two: bool) -> Layout:
    half, middle = HALF_WIDTH, (50.0, 50.0)
    straight = next((side for side in sides if opposite(side) in sides), None)
    first = next(side for side in sides if (side - 1) % 4 not in sides or len(sides) == 4)
    if is_one_of_two and len(sides) == 1:  # a stub
        outline = [_at(first, out, across) for out, across in ((50, -half), (50, half), (23, half), (23, -half))]
        pair = [Spot(*_at(first, 37, across), 18) for across in (-9, 9)]
        return Layout(outline, _at(first, 37), ([Spot(*_at(first, 37), 25)], pair))
    if is_one_of_two and straight is None:  # a corner that keeps clear of the middle
        corners = (50, -half), (50, half), (half, 50), (-half, 50), (-half, 33), (33, -half)
        pair = [Spot(*_at(first, out, across), 26) for out, across in ((33, 8), (8, 33))]
        hub = _at(first, 21, 21)
        return Layout([_at(first, *corner) for corner in corners], hub, ([Spot(*hub, 35)], pair))
    outline = []
    for side in SIDES:
        outline.append(_at(side, half, -half))
        if side in sides:
            outline += [_at(side, 50, -half), _at(side, 50, half)]
    if is_one_of_two and straight is not None:  # the middle may lie under a bridge
        pair = [Spot(*_at(side, 34), 30) for side in (straight, opposite(straight))]
        return Layout(outline, middle, (pair[:1], pair))
    arms = [(first, 29), (first + 1, 29)] if len(sides) == 2 else [(first, 31), (first, -2)]
    arms = arms if straight is None else [(straight, 24), (opposite(straight), 24)]
    size = 33 if len(sides) == 1 else 38
    return Layout(outline, middle, ([Spot(*middle, 38)], [Spot(*_at(side % 4, out), size) for side, out in arms]))


def treasure_spots(card: Card) -> dict[str, Spot]:
    spots: dict[str, Spot] = {}
    for sides, names in (corridor for corridor in card.corridors if corridor.treasures):
        spots.update(zip(names, layout(sides, len(card.corridors) > 1).spots[len(names) - 1], strict=True))
    return spots


def badge_lines(name: str) -> list[str]:
    """The lines of the badge for a name without an icon. Of a long one, the start and the end tell most."""
    half = min(BADGE_LETTERS, -(-len(name) // 2))
    return [name] if len(name) < BADGE_LETTERS else [name[:half], name[max(half, len(name) - half) :]]


def path_points(maze: Maze, match: Match) -> list[Point]:
    """The line from the treasure on the laid card to its twin. The card at 0,0 has its top left corner at 0, 0."""

    def placed(cell: Cell, point: Sequence[float]) -> Point:
        return 100 * cell.column + point[0], 100 * cell.row + point[1]

    hubs = [placed(cell, layout(way.sides, len(maze[cell].corridors) > 1).hub) for cell, way in match.path]
    cells = [cell for cell, _ in match.path]
    points = hubs[:1]
    for (before, cell), hub in zip(itertools.pairwise(cells), hubs[1:], strict=True):
        points += [(50 * (before.column + cell.column + 1), 50 * (before.row + cell.row + 1)), hub]
    for cell in cells[0], cells[-1]:
        spot, (hub_x, hub_y), (door_x, door_y) = placed(cell, treasure_spots(maze[cell])[match.treasure]), *points[:2]
        is_on_the_way = (spot[0] - hub_x) * (door_x - hub_x) + (spot[1] - hub_y) * (door_y - hub_y) > 0
        points = [spot, *points[is_on_the_way:]][::-1]
    return points


def as_json() -> dict[str, Any]:
    """The layouts are by a corridor's sides, with a / after those of one of two."""
    every = [sides for count in range(1, 5) for sides in itertools.combinations(SIDES, count)]
    layouts = {
        "".join(SIDE_LETTERS[side] for side in sides) + ("/" if is_paired else ""): layout(sides, is_paired)._asdict()
        for sides in every
        for is_paired in (False, True)
    }
    return {"colours": COLOURS, "icons": ICONS, "layouts": layouts, "badge_letters": BADGE_LETTERS}
