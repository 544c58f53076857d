"""Labyrinth drawn with matplotlib. A cell's centre is at (column, row), and rows run downwards."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path

from waystone.game.searching import Plan
from waystone.games.labyrinth.cards import SIDES, Card, Cell, Corridor
from waystone.games.labyrinth.maze import Match, Maze, frontier, matches
from waystone.games.labyrinth.notation import parse_cell
from waystone.games.labyrinth.rules import Move, Position
from waystone.plotting.drawing import BLUE, GREY, INK, VERMILION, literal, panels
from waystone.plotting.settings import in_own_style
from waystone.words import chance_words, plural

Point = tuple[float, float]
WALL, EDGE, NEW_WALL, WON_WALL = "#d3cab9", "#6b6252", "#b3d9ef", "#f7cfae"
FLOORS = "#fffdf7", "#ffe680"  # of a card's first corridor, and its second
CELL_INCHES, MAX_PANEL_INCHES = 1.05, 14.0
CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
CORNER_AT, LETTERS_A_LINE = 0.295, 8


def _towards(cell: Cell, side: int, share: float) -> Point:
    other = cell.beside(side)
    return cell.column + (other.column - cell.column) * share, cell.row + (other.row - cell.row) * share


def _hub(cell: Cell, card: Card, corridor: Corridor) -> Point:
    """Where a corridor's arms meet: off centre if it must keep clear of another."""
    if len(card.corridors) == 1:
        return cell.column, cell.row
    ends = [_towards(cell, side, 0.36 if len(corridor.sides) > 1 else 0.25) for side in corridor.sides]
    return sum(x for x, _ in ends) / len(ends), sum(y for _, y in ends) / len(ends)


def _free_corners(cell: Cell, card: Card) -> list[Point]:
    """The middles of the corners that no corridor cuts through. Names stand there, clear of every junction."""
    hubs = [_hub(cell, card, corridor) for corridor in card.corridors]
    corners = [(cell.column + CORNER_AT * x, cell.row + CORNER_AT * y) for x, y in CORNERS]
    return [corner for corner in corners if all(math.dist(corner, hub) > 0.2 for hub in hubs)]


def _in_lines(name: str) -> tuple[str, float]:
    """Broken into even lines, and how much smaller it must still be written."""
    count = min(-(-len(name) // LETTERS_A_LINE), 3)
    length = -(-len(name) // count)
    lines = (name[start : start + length] for start in range(0, len(name), length))
    return "-\n".join(lines), min(1, LETTERS_A_LINE / (length + (count > 1)))


class _Canvas:
    """A panel that shows a block of cells, with a strip below it for the hand."""

    def __init__(self, cells: Iterable[Cell], strip: int) -> None:
        self.rows, self.columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
        self.wide, self.high = max(len(self.columns), 4.5), len(self.rows) + 1.25 * strip
        self.inches = min(CELL_INCHES, MAX_PANEL_INCHES / max(self.wide, self.high))
        self.size = max(4.2, self.inches * (self.wide + 0.6)), self.inches * (self.high + 0.6) + 0.7
        self.font = 10 * self.inches

    def frame(self, axes: Axes, caption: str) -> None:
        self.axes = axes
        left, top = self.columns[0] - 0.5, self.rows[0] - 0.5
        axes.set(xlim=(left - 0.5, left + self.wide + 0.1), ylim=(top + self.high + 0.1, top - 0.5), aspect="equal")
        axes.set_title(literal(caption, int(self.size[0] * 11)), fontsize=10)
        for column in self.columns:
            self.text((column, top - 0.2), column, color=GREY)
        for row in self.rows:
            self.text((left - 0.25, row), row, color=GREY)

    def text(self, at: Point, text: object, **style: Any) -> None:
        self.axes.text(
            *at, literal(text), **{"ha": "center", "va": "center", "fontsize": self.font, "zorder": 9, **style}
        )

    def square(self, cell: Cell, **style: Any) -> None:
        self.axes.add_patch(Rectangle((cell.column - 0.49, cell.row - 0.49), 0.98, 0.98, **style))

    def card(self, cell: Cell, card: Card | None, wall: str = WALL) -> None:
        self.square(cell, facecolor=wall, edgecolor=INK, linewidth=0.5)
        if card is None:
            self.text((cell.column, cell.row), "?", fontsize=2 * self.font)
            return
        corners = iter(_free_corners(cell, card))
        for corridor, floor in zip(card.corridors, FLOORS, strict=False):
            hub = _hub(cell, card, corridor)
            arms = ((_towards(cell, side, 0.5), _towards(cell, side, 0.38), hub) for side in corridor.sides)
            path = Path([*itertools.chain(*arms)], [Path.MOVETO, Path.LINETO, Path.LINETO] * len(corridor.sides))
            for colour, width in (EDGE, 11.5), (floor, 9.5):  # the edge sets a bridge off
                style: dict[str, Any] = {"edgecolor": colour, "linewidth": width * self.inches, "joinstyle": "round"}
                self.axes.add_patch(PathPatch(path, fill=False, **style))
            self.axes.plot(*hub, "o", color=floor, markersize=9.5 * self.inches, markeredgewidth=0, zorder=2)
            box = {"boxstyle": "round,pad=0.1", "facecolor": floor, "linewidth": 0} if card.corridors[1:] else None
            for name, corner in zip(corridor.treasures, corners, strict=False):
                text, scale = _in_lines(name)
                self.text(corner, text, color=INK, bbox=box, fontsize=0.66 * scale * self.font, linespacing=0.95)

    def maze(self, maze: Maze) -> None:
        for cell, card in maze.items():
            self.card(cell, card)

    def hand(self, cards: Sequence[Card | None], strip: int, label: str) -> None:
        row: Any = self.rows[-1] + 1.25 * (strip + 1)
        for offset, card in enumerate(cards):
            column: Any = self.columns[0] + 1.1 * offset
            self.card(Cell(row, column), card)
        self.text(
            (self.columns[0] + 1.1 * max(2, len(cards)) - 0.45, row), label, ha="left", fontsize=max(self.font, 7)
        )

    def path(self, maze: Maze, match: Match) -> None:
        points: list[Point] = []
        for index, (cell, corridor) in enumerate(match.path):
            if index:
                before = match.path[index - 1][0]
                side = next(side for side in SIDES if before.beside(side) == cell)
                points += [_towards(before, side, 0.38), _towards(before, side, 0.62)]
            points.append(_hub(cell, maze[cell], corridor))
        self.axes.plot(*zip(*points, strict=True), color=VERMILION, linewidth=3.5 * self.inches, zorder=5)


@in_own_style
def position_figure(position: Position) -> Figure:
    """A hand of unknown cards gets a line of text, and no strip of its own."""
    coming = list(itertools.takewhile(bool, position.pile[:3]))
    labels = [f"player {seat}, won {player.won}" for seat, player in enumerate(position.players, 1)]
    strips = [(player.hand, label) for player, label in zip(position.players, labels, strict=True) if any(player.hand)]
    strips += [(tuple(coming), "next draws")] * bool(coming)
    canvas = _Canvas([*position.maze, *frontier(position.maze)], len(strips))
    state = f"game over: {position.ending}" if position.is_over else f"player {position.to_move} to move"
    others = [
        f"{label}, {plural(len(player.hand), 'unknown card')}"
        for player, label in zip(position.players, labels, strict=True)
        if not any(player.hand)
    ]
    figure, (axes,) = panels(1, canvas.size[0], canvas.size[1] + 0.17 * len(others))
    canvas.frame(axes, "\n".join([f"Labyrinth, {state}, {len(position.pile)} in the pile", *others]))
    canvas.maze(position.maze)
    for cell in frontier(position.maze):
        canvas.square(cell, fill=False, edgecolor=GREY, linestyle=":")
    for number, (cards, label) in enumerate(strips):
        canvas.hand(cards, number, label)
    return figure


def _shade_cells(canvas: _Canvas, choices: Sequence[Plan[Move]]) -> None:
    scale = Normalize(choices[-1].value - 0.5, choices[0].value + 0.5)
    for cell in dict.fromkeys(plan.moves[0].cell for plan in choices):
        here = [plan for plan in choices if plan.moves[0].cell == cell]
        value, bound = max(plan.value for plan in here), max(plan.bound for plan in here)
        canvas.square(cell, facecolor=matplotlib.colormaps["Blues"](scale(value)), edgecolor=GREY, linewidth=0.5)
        style = {"color": "white" if scale(value) > 0.6 else INK, "fontsize": 1.7 * canvas.font}
        canvas.text((cell.column, cell.row), value if value == bound else f"≥{value}", **style)


@in_own_style
def moves_figure(
    turns: Sequence[tuple[Position, Move, str]],
    title: str,
    choices: Sequence[Plan[Move]] = (),
    boards: Sequence[Mapping[str, Any]] = (),
) -> Figure:
    title += "\nOn a card: the chance that an opponent takes it next." * bool(boards)
    first = turns[0][0]
    cells = [cell for position, move, _ in turns for cell in (*position.maze, move.cell)]
    canvas = _Canvas(cells + (frontier(first.maze) if choices else []), 1)
    figure, axes = panels(len(turns) + bool(choices), *canvas.size, title)
    if choices:
        canvas.frame(axes.pop(0), "The best final score\nby the first card's cell")
        canvas.maze(first.maze)
        canvas.hand(first.players[first.mover].hand, 0, "the hand")
        _shade_cells(canvas, choices)
    for panel, (position, move, caption) in zip(axes, turns, strict=False):
        canvas.frame(panel, caption)
        maze = {**position.maze, move.cell: move.card}
        for cell, card in maze.items():
            canvas.card(cell, card, NEW_WALL if cell == move.cell else WON_WALL if cell in move.take else WALL)
        canvas.square(move.cell, fill=False, edgecolor=BLUE, linewidth=2.5, zorder=4)
        for cell in move.take:
            canvas.square(cell, fill=False, edgecolor=VERMILION, linewidth=2.5, linestyle="--", zorder=4)
            canvas.path(maze, matches(maze, move.cell)[cell])
        canvas.hand(position.players[position.mover].hand, 0, "the hand before\nsolid frame: laid\ndashed frame: won")
    for panel, board in zip(axes, boards, strict=False):
        canvas.axes = panel
        for text, chance in board["given_away"].items():
            row, column = parse_cell(text)
            canvas.text((column, row), chance_words(chance), color="white", bbox={"color": INK, "pad": 1.5})
    return figure
