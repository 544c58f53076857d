"""Keltis position files."""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from waystone.games.base import position_files as common
from waystone.games.base.position import Record
from waystone.games.keltis.board import Board
from waystone.games.keltis.cards import (
    CLOVER,
    COLOURS,
    COPIES,
    DECK_SIZE,
    END,
    GOAL,
    MAX_PLAYERS,
    NO_TILE,
    STONE,
    VALUES,
    Row,
    Tile,
    tile_name,
)
from waystone.games.keltis.house_rules import Rules
from waystone.games.keltis.notation import parse_card, parse_colour, parse_tile
from waystone.games.keltis.rules import Player, Position
from waystone.support.files.fields import Fields, as_text, open_fields, whole_number
from waystone.support.messages.errors import Problem
from waystone.support.messages.language import _
from waystone.support.messages.notes import Note
from waystone.support.messages.remedies import IN_THE_FILE


def warnings_about(position: Position) -> list[str]:
    found, box, players = [], Board().tiles, position.players
    on_board = [tile for path in position.tiles for tile in path]
    held = sum(player.stones for player in players)
    if held + on_board.count(STONE) > box.count(STONE):
        found.append(
            f"the players hold {held} wishing stones and {on_board.count(STONE)} lie on the board, "
            f"but the box has only {box.count(STONE)}."
        )
    if on_board.count(CLOVER) > box.count(CLOVER):
        found.append(f"{on_board.count(CLOVER)} clovers lie on the board, but the box has only {box.count(CLOVER)}.")
    dealt = sum(map(len, position.discards)) + sum(len(p.hand) + sum(map(len, p.rows)) for p in players)
    aside = position.cards_set_aside(len(players))
    if aside and position.pile and len(position.pile) > (left := DECK_SIZE - aside - dealt):
        cause = (
            f"the pile has {len(position.pile)} cards, but with {aside} set aside the deck leaves only {max(0, left)}."
        )
        found.append(Problem(cause=cause, remedy="Check draw_pile_size.", kind=IN_THE_FILE))
    return found


MAX_COUNT = 1500  # of stones or points
COMMENTS = {
    "bonus_enters": "Whether a bonus may bring a new figure onto a path.",
    "tiles": 'The tiles as they lie now, by path and step: "clover", "stone" or points. A taken stone is gone.',
    "discards": "The face-up piles, bottom first: blue = [7, 2].",
    "rows": "The values played, in order: { red = [1, 4] }. Colours are red, yellow, pink, green and blue.",
    "figures": (
        "Each figure's step: { red = 3 }. By default its row's length, at most 9.\n"
        'Name the big figure\'s path with big = "red".'
    ),
    "stones": "Wishing stones collected.",
    "points": "Points from tiles so far.",
}


def _read_rows(fields: Fields, key: str) -> tuple[Row, ...]:
    table = fields.table(key, parse_colour)
    return tuple(
        tuple(table.items(colour, lambda value: whole_number(value, 0, VALUES - 1), DECK_SIZE, separators=r",;\s"))
        for colour in COLOURS
    )


def _read_tiles(fields: Fields) -> tuple[tuple[Tile, ...], ...]:
    table = fields.table("tiles", parse_colour)
    paths = (table.table(colour, lambda step: whole_number(step, 1, END)) for colour in COLOURS)
    return tuple(tuple(path.get(step, parse_tile, NO_TILE) for step in range(END + 1)) for path in paths)


def _read_player(seat: Fields, rules: Rules, guessed: list[Fields]) -> Player:
    rows, given = _read_rows(seat, "rows"), seat.table("figures", parse_colour)
    figures = tuple(given.number(colour, 0, END, default=min(END, len(rows[colour]))) for colour in COLOURS)
    for colour, row, step in zip(COLOURS, rows, figures, strict=True):
        turns = list(dict.fromkeys("rises" if a < b else "falls" for a, b in pairwise(row) if a != b))
        if len(turns) > 1 or (rules.rows == "rising" and "falls" in turns):
            cause = f"{', '.join(map(str, row))} {' and then '.join(turns)}. {rules.row_rule}"
            seat.complain(f"rows.{colour}", cause)
        if step < min(END, len(row)):
            given.complain(colour, f"step {step} is below the row's {len(row)} cards. Each card moves the figure on.")
        if step and not row and not rules.bonus_enters:
            given.complain(colour, "this figure has no row.", "Add its row, or set [rules] bonus_enters = true.")
    if any(rows[colour] and colour not in given for colour in COLOURS):
        guessed.append(seat)
    problems_before = len(seat.problems.found)
    big = seat.get("big", lambda name: parse_colour(as_text(name)), None)
    if big is not None and not figures[big]:
        seat.complain("big", f"there is no figure on the {big} path.", "Name a path that has one, or leave `big` out.")
    if big is None and all(figures) and len(seat.problems.found) == problems_before:
        seat.complain("big", "five figures are out, so one is the big one.", 'Name its path: big = "red".')
    hand, seen = common.read_hand(seat, parse_card, rules.hand_size)
    return Player(
        hand, seen, rows, figures, big, seat.number("stones", 0, MAX_COUNT), seat.number("points", 0, MAX_COUNT)
    )


def _check_board(fields: Fields, position: Position) -> None:
    if position.in_goal > position.figures_to_end:
        cause = f"{position.in_goal} figures are in the goal area, but the {position.last_figure} ends the game."
        fields.complain("players", cause)
    may_have_ended = position.in_goal == position.figures_to_end
    for colour in COLOURS:
        steps = sorted(player.figures[colour] for player in position.players)
        for step in range(1, max(steps, default=0) + 1):
            if position.tiles[colour][step] != STONE:
                continue
            if may_have_ended and step == GOAL and [reached for reached in steps if reached >= GOAL] == [GOAL]:
                may_have_ended = False  # only one figure was the last
            else:
                fields.complain(f"tiles.{colour}.{step}", "a figure has reached this stone and so taken it. Remove it.")


def read(data: Mapping[str, Any], source: str, folder: Path) -> Record:
    fields = open_fields(data, [*common.KEYS, "tiles", "discards"], source)
    rules = Rules(**common.read_rules(fields, Rules))
    guessed: list[Fields] = []
    seats = common.read_seats(fields, ["rows", "figures", "big", "stones", "points"], MAX_PLAYERS)
    players = tuple(_read_player(seat, rules, guessed) for seat in seats)
    if cause := rules.misfit_of_seats(len(players)):
        fields.complain("rules.head_start", cause)
    if cause := rules.lack_of_a_pile(len(players)):
        fields.complain("rules.set_aside", cause)
    tiles, discards = _read_tiles(fields), _read_rows(fields, "discards")
    assumed: list[str] = []
    if "tiles" not in fields:
        assumed.append(Note("bare board", _("No tiles are given: the board is taken to be bare.")))
    if guessed:
        numbers = ", ".join(str(seats.index(seat) + 1) for seat in guessed)
        note = _("Figures that are not given are taken from their rows' lengths (player {players}).", players=numbers)
        assumed.append(Note("figures from rows", note))
    left = DECK_SIZE - sum(map(len, discards)) - sum(len(p.hand) + sum(map(len, p.rows)) for p in players)
    pile = common.read_pile(fields, parse_card, left - rules.cards_set_aside(len(players)), assumed)
    if len(pile) > left:
        fields.complain("draw_pile_size", f"a pile of {len(pile)} is larger than the {left} cards left. Lower it.")
    position = Position(players=players, pile=pile, tiles=tiles, discards=discards, **rules.house_rules)
    for card, count in sorted(position.known_cards().items()):
        if count > COPIES:
            cause = f"there are {count} copies of {card}, but the deck has two. Remove the third copy."
            fields.problems.add("hands, rows, discards and draw_pile", cause, about=str(card))
    _check_board(fields, position)
    return common.finish_record(fields, position, assumed, seats)


def _by_colour(values: Any) -> dict[str, Any]:
    return {str(colour): value for colour, value in zip(COLOURS, values, strict=True) if value}


def table(position: Position) -> dict[str, Any]:
    paths = ({str(step): tile_name(tile) for step, tile in enumerate(path) if tile} for path in position.tiles)
    seats = [
        {"rows": _by_colour(map(list, player.rows)), "figures": _by_colour(player.figures)}
        | ({} if player.big is None else {"big": str(player.big)})
        | {"stones": player.stones, "points": player.points}
        for player in position.players
    ]
    return {
        "rules": {"bonus_enters": position.bonus_enters},
        "tiles": _by_colour(paths),
        "discards": _by_colour(map(list, position.discards)),
        "players": seats,
    }
