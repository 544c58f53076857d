"""Keltis drawn with matplotlib. A field's centre is at (step, colour), and colours run downwards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Rectangle

from waystone.games.base import wording
from waystone.games.base.position_files import card_texts
from waystone.games.base.searching import Plan
from waystone.games.keltis.cards import CLOVER, COLOURS, END, GOAL, STONE, Card, Colour, tile_name
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.views.display import row_text, stone_table
from waystone.games.keltis.views.look import HUES, ICONS, TINTS
from waystone.games.keltis.words import colour_name, stones_in_words
from waystone.support.charts.drawing import INK, VERMILION, bare_panels, literal, panels
from waystone.support.charts.icons import draw_icon
from waystone.support.charts.settings import in_own_style
from waystone.support.messages.language import _, ngettext

Turns = Sequence[tuple[Position, Move, str]]
Point = tuple[float, float]
SOFT = "#555555"
INCHES_A_FIELD, PRINTED_FIELD, PRINTED_SMALL_FIELD = 0.54, 0.47, 0.41
LEFT, TOP, BELOW_THE_BOARD = -0.9, -1.4, 4.7
COLUMN_WIDTH, LETTERS_A_LINE = 1.95, 12  # of the rows and discards beside the board
LINE, STRIP = 0.42, 1.2  # the heights of a line of text and of a hand
SMALL_RADIUS, BIG_RADIUS = 0.17, 0.26
FIRST_DRAW, MOST_DRAWS = 8.6, 5  # where the known draws stand beside the first hand


def _text(axes: Axes, x: float, y: float, text: object, **style: Any) -> None:
    axes.text(x, y, str(text), **{"ha": "center", "va": "center", "fontsize": 9, "color": INK, **style})


def _extent(position: Position, hands: int) -> tuple[float, float]:
    """The right and the lower edge."""
    players = len(position.players)
    return END + 0.8 + COLUMN_WIDTH * (max(players, 2) + 1), BELOW_THE_BOARD + LINE * (players + 1) + STRIP * hands


def _inches(position: Position, hands: int) -> tuple[float, float]:
    right, bottom = _extent(position, hands)
    return INCHES_A_FIELD * (right - LEFT), INCHES_A_FIELD * (bottom - TOP) + 0.3


def _discs(position: Position, colour: int, step: int) -> dict[int, float]:
    """Where each seat's figure on a field is drawn. The mover's comes last, so its arrow crosses no other."""
    seats = sorted(range(len(position.players)), key=lambda seat: seat == position.mover)
    here = [seat for seat in seats if position.players[seat].figures[colour] == step > 0]
    return {seat: step + (index - (len(here) - 1) / 2) * min(0.42, 0.9 / len(here)) for index, seat in enumerate(here)}


def _paint(colour: Colour) -> dict[str, Any]:
    return {"facecolor": TINTS[str(colour)], "edgecolor": HUES[str(colour)], "linewidth": 1.2}


def _draw_field(axes: Axes, position: Position, colour: Colour, step: int) -> None:
    axes.add_patch(FancyBboxPatch((step - 0.38, colour - 0.38), 0.76, 0.76, "round,pad=0.07", **_paint(colour)))
    if (tile := position.tiles[colour][step]) in (STONE, CLOVER):
        draw_icon(axes, ICONS[tile_name(tile)], step, colour - 0.2, 0.42, zorder=2)
    elif tile:
        _text(axes, step, colour - 0.2, tile_name(tile), fontsize=11, fontweight="bold")
    for seat, x in _discs(position, colour, step).items():
        is_own, radius = seat == position.mover, BIG_RADIUS if position.players[seat].big == colour else SMALL_RADIUS
        axes.add_patch(Circle((x, colour + 0.2), radius, facecolor=INK if is_own else "white", edgecolor=INK, zorder=3))
        _text(axes, x, colour + 0.22, seat + 1, color="white" if is_own else INK, fontsize=9, zorder=4)


def _draw_columns(axes: Axes, position: Position, seats: Sequence[int]) -> None:
    """Those players' rows, and the discard piles, in line with their paths."""
    columns = [
        (_("player {player}'s\nrows", player=seat + 1), [row_text(row) for row in position.players[seat].rows])
        for seat in seats
    ]
    columns.append((_("discards,\ntop last"), [" ".join(map(str, pile)) for pile in position.discards]))
    for number, (heading, texts) in enumerate(columns):
        x = END + 0.8 + COLUMN_WIDTH * number
        axes.plot([x - 0.12] * 2, [-1.25, 4.45], color="#cccccc", linewidth=0.7)
        _text(axes, x, -0.92, heading, ha="left", color=SOFT)
        for colour, text in enumerate(texts):
            weight = "bold" if number == seats.index(position.mover) else "normal"
            _text(axes, x, colour, literal(text, LETTERS_A_LINE), ha="left", fontweight=weight, linespacing=1.05)


def _draw_paths(axes: Axes, position: Position) -> None:
    axes.add_patch(Rectangle((GOAL - 0.5, -1.35), END - GOAL + 1, 5.87, facecolor="#ececec"))
    _text(axes, -0.2, -0.92, _("step\npoints"), color=SOFT)
    for step in range(1, END + 1):
        _text(axes, step, -0.92, f"{step}\n{position.points_by_step[step]:+}", color=SOFT)
    for colour in COLOURS:
        _text(axes, -0.3, colour, colour_name(colour), fontsize=10)
        for step in range(1, END + 1):
            _draw_field(axes, position, colour, step)


def _draw_board(axes: Axes, position: Position, caption: str, hands: int) -> None:
    right, bottom = _extent(position, hands)
    axes.set(xlim=(LEFT, right), ylim=(bottom, TOP), aspect="equal")
    axes.set_title(literal(caption, 90), fontsize=10)
    _draw_paths(axes, position)
    _draw_columns(axes, position, range(len(position.players)))
    key = _("A large disc is a big figure. Wishing stones score {table}.", table=stone_table(position))
    _text(axes, LEFT + 0.1, bottom - 0.5 * LINE, key, ha="left", color=SOFT, fontsize=8.5)


def draw_card(axes: Axes, x: float, y: float, card: Card) -> None:
    axes.add_patch(FancyBboxPatch((x - 0.39, y - 0.43), 0.78, 0.86, "round,pad=0.06", **_paint(card.colour)))
    _text(axes, x, y - 0.12, card.value, fontsize=14, fontweight="bold")
    _text(axes, x, y + 0.29, colour_name(card.colour), fontsize=8)


def _draw_number(axes: Axes, x: float, y: float, number: int) -> None:
    """Draw a move's number. It is square, to differ from the figures."""
    box = {"boxstyle": "square,pad=0.18", "facecolor": "white", "edgecolor": INK, "linewidth": 1.3}
    _text(axes, x, y, number, bbox=box, fontweight="bold", fontsize=9.5, zorder=7)


def _draw_players(
    axes: Axes, position: Position, with_hands: Sequence[int], seats: Sequence[int] = ()
) -> dict[int, list[tuple[Card, Point]]]:
    """Draw those `seats`, or else all. Unknown cards are only counted. Gives where each seat's cards lie."""
    y, places = BELOW_THE_BOARD + LINE / 2, dict[int, list[tuple[Card, Point]]]()
    for seat in seats or range(len(position.players)):
        player = position.players[seat]
        line = _(
            "Player {player}: score {score}, with {stones} ({for_stones:+}) and {points} from tiles",
            player=seat + 1,
            score=position.scores()[seat],
            stones=stones_in_words(player.stones),
            for_stones=position.points_for_stones(player.stones),
            points=player.points,
        )
        if None in player.hand:
            line += f", {wording.unknown_cards(player.hand.count(None))}"
        _text(axes, LEFT + 0.1, y, line, ha="left", fontsize=9.5)
        cards = sorted(filter(None, player.hand)) if seat in with_hands else []
        places[seat] = [(card, (x, y + (LINE + STRIP) / 2)) for x, card in enumerate(cards, 1)]
        for card, at in places[seat]:
            draw_card(axes, *at, card)
        y += LINE + STRIP * (seat in with_hands)
    return places


def _draw_draws(axes: Axes, position: Position, first_hand: int, count: int) -> list[tuple[Card, Point]]:
    y, cards = BELOW_THE_BOARD + LINE * (first_hand + 0.5), list(takewhile(bool, position.pile[:count]))
    places = [(card, (FIRST_DRAW + x, y + (LINE + STRIP) / 2)) for x, card in enumerate(filter(None, cards), 1)]
    if places:
        _text(axes, FIRST_DRAW + 0.55, y, ngettext("next draw", "next draws, from the left", len(cards)), ha="left")
    for card, at in places:
        draw_card(axes, *at, card)
    return places


def _draw_move(axes: Axes, position: Position, move: Move, start: Position, number: int | None = None) -> None:
    """Draw a move's steps on the board of the `start`."""
    after, steps = position.advance(move) if move.played else (position, [])
    for colour, step, _tile in steps:
        is_big, y = after.players[position.mover].big == colour, colour + 0.2
        arrow = {"arrowstyle": "-|>", "color": INK, "linewidth": 3 if is_big else 1.5, "shrinkA": 0, "shrinkB": 0}
        tail = max([step - 1.05 + 0.3 * (step == 1), *_discs(start, colour, step - 1).values()]) + 0.15
        head = min([step + 0.15, *_discs(start, colour, step).values()]) - 0.17  # short of figures that are there
        axes.annotate("", (head, y), (tail, y), arrowprops=arrow, zorder=2.5)
        if number:
            _draw_number(axes, step - 0.5, colour - 0.17 - 0.2 * (position.mover != start.mover), number)
        if step == 1:
            _text(axes, -0.3, colour + 0.33, _("big") if is_big else _("small"), fontweight="bold", fontsize=8)


def _seats_with_hands(position: Position) -> list[int]:
    return list(filter(position.has_known_card, range(len(position.players))))


def _draw_position(axes: Axes, position: Position, caption: str) -> dict[int, list[tuple[Card, Point]]]:
    with_hands = _seats_with_hands(position)
    _draw_board(axes, position, caption, len(with_hands))
    if with_hands:
        _draw_draws(axes, position, with_hands[0], MOST_DRAWS)
    return _draw_players(axes, position, with_hands)


@in_own_style
def position_figure(position: Position) -> Figure:
    figure, (axes,) = panels(1, *_inches(position, len(_seats_with_hands(position))))
    _draw_position(axes, position, wording.picture_heading(position))
    return figure


@in_own_style
def edit_figure(before: Position, after: Position, title: str) -> Figure:
    figure, (old, new) = panels(2, *_inches(before, len(_seats_with_hands(before))), title)
    hand = dict(_draw_position(old, before, _("before"))[before.mover])
    _draw_position(new, after, _("after"))
    gone = Counter(before.players[before.mover].hand) - Counter(after.players[before.mover].hand)
    marks = [hand[card] for card in gone if card]
    for colour in COLOURS:
        marks += [(step, colour) for step in range(END + 1) if before.tiles[colour][step] != after.tiles[colour][step]]
        if before.discards[colour] != after.discards[colour]:
            marks.append((END + 1.1 + COLUMN_WIDTH * len(before.players), colour))
    for x, y in marks:
        old.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fill=False, edgecolor=VERMILION, linewidth=3, zorder=8))
    return figure


@in_own_style
def task_diagram(position: Position, is_solo: bool) -> Figure:
    """While the others pass, only their figures matter."""
    seats = [position.mover] if is_solo else list(range(len(position.players)))
    with_hands = [seat for seat in seats if position.has_known_card(seat)]
    right = max(
        END + 0.7 + COLUMN_WIDTH * (len(seats) + 1),
        FIRST_DRAW + 0.6 + len(list(takewhile(bool, position.pile[:MOST_DRAWS]))),
    )
    bottom = BELOW_THE_BOARD + LINE * len(seats) + STRIP * len(with_hands)
    figure, (axes,) = bare_panels(1, PRINTED_FIELD * (right - LEFT), PRINTED_FIELD * (bottom - TOP))
    axes.set(xlim=(LEFT, right), ylim=(bottom, TOP))
    _draw_paths(axes, position)
    _draw_columns(axes, position, seats)
    _draw_players(axes, position, with_hands, seats)
    _draw_draws(axes, position, seats.index(with_hands[0]), MOST_DRAWS)
    return figure


@in_own_style
def solution_diagram(line: Sequence[tuple[Position, Move]]) -> Figure:
    """The board alone, with each move's number at its steps."""
    start, right, bottom = line[0][0], END + 0.55, BELOW_THE_BOARD - 0.15
    figure, (axes,) = bare_panels(1, PRINTED_SMALL_FIELD * (right - LEFT), PRINTED_SMALL_FIELD * (bottom - TOP))
    axes.set(xlim=(LEFT, right), ylim=(bottom, TOP))
    _draw_paths(axes, start)
    for number, (position, move) in enumerate(line, 1):
        _draw_move(axes, position, move, start, number)
    return figure


@in_own_style
def key_figure(positions: Sequence[Position]) -> Figure:
    figure, (axes,) = bare_panels(1, 6.4, 0.4)
    axes.set(xlim=(0, 16), ylim=(1, 0), aspect="equal")
    for x, icon, words in (0.5, "stone", _("a wishing stone")), (5.5, "clover", _("a clover")):
        draw_icon(axes, ICONS[icon], x, 0.5, 0.8)
        _text(axes, x + 0.7, 0.5, words, ha="left", fontsize=10)
    _text(axes, 9.5, 0.5, "+2", fontsize=14, fontweight="bold")
    _text(axes, 10.2, 0.5, _("a tile of two points"), ha="left", fontsize=10)
    return figure


def _draw_outlook(axes: Axes, position: Position, board: Mapping[str, Any]) -> None:
    """Draw, below each path, a bar as thick as the chance that the mover's figure gets so far.

    On each stone, its chance.
    """
    me = position.mover
    for colour in COLOURS:
        chances = board["steps"][me][str(colour)]
        for step in range(position.players[me].figures[colour] + 1, END + 1):
            height = 0.4 * sum(chances[step:])
            axes.add_patch(Rectangle((step - 0.44, colour + 0.44 - height), 0.88, height, color=INK, alpha=0.3, lw=0))
    for stone in board["stones"]:
        at = stone["step"], Colour[stone["colour"].upper()] + 0.2
        _text(axes, *at, f"{stone['taken_by'][me]:.0%}", fontsize=8, fontweight="bold", zorder=5)


@in_own_style
def moves_figure(
    turns: Turns,
    title: str,
    choices: Sequence[Plan[Move]] = (),
    boards: Sequence[Mapping[str, Any]] = (),
) -> Figure:
    if boards:
        title += "\n" + _("Grey: how likely your figure is to get so far. On a stone: your chance of taking it.")
    figure, axes = panels(len(turns), *_inches(turns[0][0], 1), title)
    for panel, (position, move, caption) in zip(axes, turns, strict=False):
        _draw_board(panel, position, caption, 1)
        for x, y in [
            at for card, at in _draw_players(panel, position, [position.mover])[position.mover] if card == move.card
        ][:1]:
            panel.add_patch(Rectangle((x - 0.47, y - 0.51), 0.94, 1.02, fill=False, edgecolor=INK, linewidth=2.6))
        _draw_move(panel, position, move, position)
    for panel, board in zip(axes, boards, strict=False):
        _draw_outlook(panel, turns[0][0], board)
    return figure


@in_own_style
def plan_figure(turns: Turns, title: str, choices: Sequence[Plan[Move]] = ()) -> Figure:
    """One board, on which each move's number stands at its card and at its steps."""
    start, movers = turns[0][0], sorted({position.mover for position, _move, _caption in turns})
    captions = [literal(caption.replace("\n", ", "), 110) for _at, _move, caption in turns]
    width, height = _inches(start, len(movers))
    figure, (axes,) = panels(1, width, height + 0.19 * "\n".join(["", *captions]).count("\n"), title)
    _draw_board(axes, start, "", len(movers))
    hands = _draw_players(axes, start, movers)
    draws = _draw_draws(axes, start, movers[0], min(len(turns) - 1, MOST_DRAWS))
    for number, (position, move, _caption) in enumerate(turns, 1):
        _draw_move(axes, position, move, start, number)
        hand = hands[position.mover]
        if held := next((it for it in hand if it[0] == move.card), None):
            hand.remove(held)
            _draw_number(axes, held[1][0] + 0.36, held[1][1] - 0.4, number)
        if move.draw == "pile" and draws:
            hand.append(draws.pop(0))
    figure.supxlabel("\n".join([*captions, " "]), x=0.02, ha="left", fontsize=10)  # above the icons' credit
    return figure


def unshown_facts(position: Position, turns: int, counts_cards: bool) -> list[str]:
    facts = []
    if later := card_texts(position.pile[MOST_DRAWS : turns - 1]):
        facts.append(_("The further draws: {cards}.", cards=", ".join(later)))
    if len(position.pile) <= turns:
        facts.append(_("The pile has {cards}.", cards=wording.cards(len(position.pile))))
    return facts
