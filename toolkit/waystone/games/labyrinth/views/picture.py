"""Labyrinth drawn with matplotlib. A cell's centre is at (column, row), and rows run downwards."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon, Rectangle

from waystone.games.base import wording
from waystone.games.base.position_files import card_texts
from waystone.games.base.searching import Plan
from waystone.games.labyrinth.cards import Card, Cell
from waystone.games.labyrinth.deck import unseen
from waystone.games.labyrinth.maze import Match, Maze, frontier, matches
from waystone.games.labyrinth.notation import parse_cell
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.treasures import ICONS
from waystone.games.labyrinth.views import look
from waystone.games.labyrinth.views.look import COLOURS, Point
from waystone.games.labyrinth.words import treasure_name
from waystone.support.charts.drawing import GREY, INK, VERMILION, bare_panels, literal, panels
from waystone.support.charts.icons import draw_icon
from waystone.support.charts.settings import in_own_style
from waystone.support.messages.language import _, chance_words

Turns = Sequence[tuple[Position, Move, str]]
CELL_INCHES, MAX_PANEL_INCHES = 0.95, 14.0
CARD = 0.95  # of a cell, so that paper shows between two cards
PITCH, GROUP = 1.08, 1.55  # of cards in a hand, and of the labelled hands beside the maze
MOST_DRAWS, KEY_COLUMNS = 3, 13
PRINTED_CELL, PRINTED_SMALL_CELL, PAGE_INCHES, PRINTED_POINTS = 0.58, 0.36, 7.4, 9
CROSSING = Card.of([(range(4), ())])  # a maze of these has every cell in view that any turn of a card opens


class Canvas:
    """A panel that shows a block of cells, with room for hands `beside` or `below` it."""

    def __init__(self, cells: Iterable[Cell], beside: Point = (0, 0), below: float = 0) -> None:
        self.rows, self.columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
        self.wide = max(len(self.columns) + beside[0], 4.5 if below else 0)
        self.high = max(len(self.rows), beside[1]) + below
        self.inches = min(CELL_INCHES, MAX_PANEL_INCHES / max(self.wide, self.high))
        self.size = max(4.2, self.inches * (self.wide + 0.7)), self.inches * (self.high + 0.7)
        self.font = 15 * self.inches
        self.pictured: dict[str, str] = {}  # the treasure of each icon so far

    def frame(self, axes: Axes, caption: str, fontsize: float = 10) -> None:
        self.axes = axes
        left, top = self.columns[0] - 0.5, self.rows[0] - 0.5
        axes.set(xlim=(left - 0.45, left + self.wide + 0.1), ylim=(top + self.high + 0.1, top - 0.45), aspect="equal")
        axes.set_title(literal(caption, int(self.size[0] * 110 / fontsize)), fontsize=fontsize)
        for column in self.columns:
            self.text((column, top - 0.2), column, color="#555555")
        for row in self.rows:
            self.text((left - 0.24, row), row, color="#555555")

    def text(self, at: Point, text: object, **style: Any) -> None:
        usual: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": self.font, "zorder": 9}
        self.axes.text(*at, literal(text), **usual | style)

    def square(self, at: Point, size: float = CARD, **style: Any) -> None:
        self.axes.add_patch(Rectangle((at[0] - size / 2, at[1] - size / 2), size, size, **style))

    def treasure(self, name: str, at: Point, size: float) -> None:
        # One picture is one treasure, so a second name for it gets a badge.
        if name in ICONS and self.pictured.setdefault(ICONS[name], name) == name:
            draw_icon(self.axes, ICONS[name], *at, size)
            return
        lines = look.badge_lines(name)
        self.axes.add_patch(Circle(at, size / 2, facecolor="white", edgecolor=INK, linewidth=0.7, zorder=6))
        fontsize = 72 * self.inches * size / max(2, 0.72 * len(lines[0]), 1.5 * len(lines))
        self.text(at, "\n".join(lines), fontsize=fontsize, fontweight="bold", linespacing=0.9)

    def card(self, at: Point, card: Card | None) -> None:
        def placed(point: Sequence[float]) -> Point:
            return at[0] + CARD * (point[0] / 100 - 0.5), at[1] + CARD * (point[1] / 100 - 0.5)

        self.square(at, facecolor=COLOURS["wall"])
        for corridor, floor in zip(card.corridors if card else (), ("floor", "second-floor"), strict=False):
            outline = look.layout(corridor.sides, bool(card and card.corridors[1:])).outline
            style: dict[str, Any] = {"facecolor": COLOURS[floor], "edgecolor": COLOURS["edge"]}
            self.axes.add_patch(Polygon(list(map(placed, outline)), linewidth=0.9 * self.inches, **style))
        self.square(at, fill=False, edgecolor=COLOURS["edge"], linewidth=1.1 * self.inches)
        if card is None:
            self.text(at, "?", fontsize=2 * self.font, color="white")
        for name, spot in look.treasure_spots(card).items() if card else ():
            self.treasure(name, placed(spot), CARD * spot.size / 100)

    def maze(self, maze: Maze) -> None:
        for (row, column), card in maze.items():
            self.card((column, row), card)

    def hand(self, at: Point, cards: Sequence[Card | None]) -> None:
        for offset, card in enumerate(cards):
            self.card((at[0] + PITCH * offset, at[1]), card)

    def hand_below(self, position: Position, label: str) -> None:
        cards, at = position.players[position.mover].hand, (self.columns[0], self.rows[-1] + 1.25)
        self.hand(at, cards)
        self.text((at[0] + PITCH * max(2, len(cards)) - 0.45, at[1]), label, ha="left", fontsize=0.7 * self.font)

    def path(self, maze: Maze, match: Match) -> None:
        """It runs under the icons, and the two that it joins get a ring."""
        points = [(x / 100 - 0.5, y / 100 - 0.5) for x, y in look.path_points(maze, match)]
        style: dict[str, Any] = {"color": COLOURS["path"], "solid_joinstyle": "round"}
        self.axes.plot(*zip(*points, strict=True), linewidth=5 * self.inches, zorder=4, **style)
        for end in points[0], points[-1]:
            ring: dict[str, Any] = {"facecolor": "white", "edgecolor": COLOURS["path"], "linewidth": 2 * self.inches}
            self.axes.add_patch(Circle(end, 0.235, zorder=5, **ring))

    def move(self, position: Position, move: Move) -> None:
        maze, frame = {**position.maze, move.cell: move.card}, {"fill": False, "linewidth": 4.5 * self.inches}
        self.maze(maze)
        self.square(move.cell[::-1], edgecolor=COLOURS["laid"], zorder=3.1, **frame)
        for cell in move.take:
            self.square(cell[::-1], edgecolor="white", zorder=3, **frame)
            self.square(cell[::-1], edgecolor=COLOURS["won"], linestyle=(0, (2, 1)), zorder=3, **frame)
            self.path(maze, matches(maze, move.cell)[cell])


Groups = list[tuple[Sequence[Card | None], str]]  # cards that lie beside the maze, with their labels


def _label(position: Position, seat: int) -> str:
    return _("player {player}, score {score}", player=seat + 1, score=position.scores()[seat])


def _groups(position: Position, seats: Iterable[int]) -> Groups:
    groups: Groups = [
        (position.players[seat].hand, _label(position, seat)) for seat in seats if position.has_known_card(seat)
    ]
    if coming := tuple(itertools.takewhile(bool, position.pile[:MOST_DRAWS])):
        groups.append((coming, wording.draws_label(len(coming))))
    return groups


def _canvas_for(position: Position, groups: Groups) -> Canvas:
    widest = max([2, *(len(cards) for cards, _label in groups)])
    return Canvas(
        [*position.maze, *frontier(position.maze)], (0.35 + PITCH * widest if groups else 0, GROUP * len(groups) - 0.1)
    )


def _draw_position(canvas: Canvas, position: Position, groups: Groups) -> None:
    canvas.maze(position.maze)
    for row, column in frontier(position.maze):
        canvas.square((column, row), 0.86, fill=False, edgecolor=GREY, linestyle=":")
    for number, (cards, label) in enumerate(groups):
        x, y = canvas.columns[-1] + 1.4, canvas.rows[0] + 0.35 + GROUP * number
        canvas.text((x - CARD / 2, y - 0.68), label, ha="left", fontsize=min(0.95 * canvas.font, 15 * canvas.inches))
        canvas.hand((x, y), cards)


@in_own_style
def position_figure(position: Position) -> Figure:
    """A hand of unknown cards is only counted."""
    groups = _groups(position, range(len(position.players)))
    canvas = _canvas_for(position, groups)
    lines = [wording.picture_heading(position)] + [
        f"{_label(position, seat)}, {wording.unknown_cards(len(player.hand))}"
        for seat, player in enumerate(position.players)
        if not any(player.hand)
    ]
    figure, (axes,) = panels(1, canvas.size[0], canvas.size[1] + 0.2 * len(lines))
    canvas.frame(axes, "\n".join(lines))
    _draw_position(canvas, position, groups)
    return figure


@in_own_style
def edit_figure(before: Position, after: Position, title: str) -> Figure:
    groups = _groups(before, [before.mover])
    canvas = _canvas_for(replace(before, laid=tuple((cell, CROSSING) for cell in before.maze)), groups)
    figure, axes = panels(2, canvas.size[0], canvas.size[1] + 0.5, title)
    for panel, position, caption in zip(axes, (before, after), (_("before"), _("after")), strict=True):
        canvas.frame(panel, caption, 12)
        _draw_position(canvas, position, groups)
        for cell in (cell for cell, card in before.laid if after.maze.get(cell) != card):
            canvas.square(cell[::-1], fill=False, edgecolor=VERMILION, linewidth=4.5 * canvas.inches, zorder=8)
    return figure


def _printed(
    canvas: Canvas, count: int, inches: float, columns: int = 1, above: float = 0
) -> tuple[Figure, list[Axes]]:
    """Panels in which a cell has so many inches, with room `above` for a caption."""
    canvas.inches, canvas.font = inches, PRINTED_POINTS
    return bare_panels(count, inches * (canvas.wide + 0.55), inches * (canvas.high + 0.55 + above), columns)


@in_own_style
def task_diagram(position: Position, is_solo: bool) -> Figure:
    groups = _groups(position, [position.mover] if is_solo else range(len(position.players)))
    canvas = _canvas_for(position, groups)
    figure, (axes,) = _printed(canvas, 1, PRINTED_CELL)
    canvas.frame(axes, "")
    _draw_position(canvas, position, groups)
    return figure


@in_own_style
def solution_diagram(line: Sequence[tuple[Position, Move]]) -> Figure:
    """A panel a move, in as few rows as fit a page."""
    canvas = Canvas(_cells_of([(*step, "") for step in line]))
    rows = math.ceil(len(line) / max(1, int(PAGE_INCHES / PRINTED_SMALL_CELL / (canvas.wide + 0.55))))
    figure, axes = _printed(canvas, len(line), PRINTED_SMALL_CELL, math.ceil(len(line) / rows), above=0.6)
    for number, (panel, (position, move)) in enumerate(zip(axes, line, strict=True), 1):
        canvas.frame(panel, "")
        bottom, top = panel.get_ylim()
        panel.set_ylim(bottom, top - 0.6)
        caption = _("Move {number}", number=number)
        canvas.text((canvas.columns[0] - 0.45, top - 0.25), caption, ha="left", fontweight="bold")
        canvas.move(position, move)
    return figure


@in_own_style
def key_figure(positions: Sequence[Position]) -> Figure:
    names = sorted({name for position in positions for card in position.known_cards() for name in card.treasures})
    canvas = Canvas([Cell(0, 0), Cell(max(len(names) - 1, 0) // KEY_COLUMNS, KEY_COLUMNS - 1)])
    canvas.inches = 0.54
    figure, (canvas.axes,) = bare_panels(1, canvas.inches * KEY_COLUMNS, canvas.inches * (canvas.high + 0.1))
    canvas.axes.set(xlim=(-0.5, KEY_COLUMNS - 0.5), ylim=(canvas.high - 0.4, -0.5), aspect="equal")
    for number, name in enumerate(names):
        row, column = divmod(number, KEY_COLUMNS)
        canvas.treasure(name, (column, row - 0.1), 0.55)
        canvas.text((column, row + 0.33), shown := treasure_name(name), fontsize=min(8.5, 62 / len(shown)))
    return figure


def _shade_cells(canvas: Canvas, choices: Sequence[Plan[Move]]) -> None:
    scale = Normalize(choices[-1].value - 0.5, choices[0].value + 0.5)
    for cell in dict.fromkeys(plan.moves[0].cell for plan in choices):
        here = [plan for plan in choices if plan.moves[0].cell == cell]
        value, bound = max(plan.value for plan in here), max(plan.bound for plan in here)
        canvas.square(cell[::-1], facecolor=matplotlib.colormaps["Blues"](scale(value)), edgecolor=GREY, linewidth=0.5)
        style = {"color": "white" if scale(value) > 0.6 else INK, "fontsize": 1.2 * canvas.font}
        canvas.text(cell[::-1], value if value == bound else f"≥{value}", **style)


def _cells_of(turns: Turns) -> list[Cell]:
    return [cell for position, move, _ in turns for cell in (*position.maze, move.cell)]


@in_own_style
def moves_figure(
    turns: Turns, title: str, choices: Sequence[Plan[Move]] = (), boards: Sequence[Mapping[str, Any]] = ()
) -> Figure:
    if boards:
        title += "\n" + _("On a card: the chance that an opponent takes it next.")
    first = turns[0][0]
    canvas = Canvas(_cells_of(turns) + (frontier(first.maze) if choices else []), below=1.25)
    figure, axes = panels(len(turns) + bool(choices), canvas.size[0], canvas.size[1] + 0.6, title)
    if choices:
        canvas.frame(axes.pop(0), _("The best final score\nby the first card's cell"))
        canvas.maze(first.maze)
        canvas.hand_below(first, _("the hand"))
        _shade_cells(canvas, choices)
    for panel, (position, move, caption) in zip(axes, turns, strict=False):
        canvas.frame(panel, caption)
        canvas.move(position, move)
        canvas.hand_below(position, _("the hand before\nsolid frame: laid\ndashed frame: taken"))
    for panel, board in zip(axes, boards, strict=False):
        canvas.axes = panel
        for text, chance in (item for item in board["given_away"].items() if item[1] >= 0.01):
            row, column = parse_cell(text)
            style = {"color": "white", "bbox": {"color": INK, "pad": 1.5}, "fontsize": 0.62 * canvas.font}
            canvas.text((column - 0.45, row + 0.45), chance_words(chance), ha="left", va="bottom", **style)
    return figure


@in_own_style
def plan_figure(turns: Turns, title: str, choices: Sequence[Plan[Move]] = ()) -> Figure:
    """A panel a turn, for the maze changes."""
    return moves_figure(turns, title, choices)


def unshown_facts(position: Position, turns: int, counts_cards: bool) -> list[str]:
    facts = []
    if later := card_texts(position.pile[MOST_DRAWS : turns - 1]):
        facts.append(_("The further draws: {cards}.", cards=", ".join(later)))
    if counts_cards:
        copies = unseen(position).copies()
        names = sorted({name for card in position.cards_in_play() if card for name in card.treasures})
        facts.append(
            _(
                "Unseen treasures: {counts}.",
                counts=", ".join(f"{treasure_name(name)} {copies[name]}" for name in names),
            )
        )
    if not position.pile:
        facts.append(_("The pile is empty."))
    return facts
