"""Labyrinth position files."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from waystone.games.base import position_files as common
from waystone.games.base.position import Record
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_PLAYERS, PRINTED_CARDS, Card, Cell
from waystone.games.labyrinth.deck import read_deck
from waystone.games.labyrinth.house_rules import Rules
from waystone.games.labyrinth.maze import is_joined, pieces
from waystone.games.labyrinth.notation import close_up, parse_card
from waystone.games.labyrinth.rules import Deck, Player, Position, broken_limits
from waystone.support.files.fields import Fields, as_text, open_fields, whole_number
from waystone.support.messages.errors import InputError, Problem
from waystone.support.messages.remedies import IN_THE_FILE
from waystone.support.messages.words import listing


def _one_letter_apart(a: str, b: str) -> bool:
    """Whether two names differ only by a letter that is changed, added or dropped, or by two that are swapped."""
    if abs(len(a) - len(b)) > 1 or a == b:
        return False
    at = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[at:], b[at:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or a[1::-1] + a[2:] == b


def _is_slip_for(name: str, other: str) -> bool:
    """Single characters, and numbered names such as t1 and t2, differ by one sign on purpose."""
    if min(len(name), len(other)) == 1 or re.sub(r"\d", "", name) == re.sub(r"\d", "", other):
        return False
    return _one_letter_apart(name, other)


def _likely_typos(position: Position) -> Iterator[str]:
    copies = Counter(name for card in position.known_cards() for name in card.treasures)
    in_deck = {name for card in position.deck.cards for name in card.treasures} if position.deck else set()
    suspects, named = [name for name, count in copies.items() if count == 1 and name not in in_deck], set()
    for name in sorted(suspects, key=lambda name: (-len(name), name)):
        near = next((other for other in copies if _is_slip_for(name, other)), None)
        if near and name not in named:
            named.add(near)
            yield f"the treasure {name} appears once and is one letter from {near}. Is it misspelt?"


def warnings_about(position: Position) -> list[str]:
    found = list(_likely_typos(position))
    cards = (*position.known_cards(), *(position.deck.cards if position.deck else ()))
    from waystone.games.labyrinth.treasures import alike_in_picture  # which no other game's file needs

    for names in alike_in_picture(name for card in cards for name in card.treasures):
        found.append(
            f"{listing(names)} have the same picture, but never match each other. One treasure needs one name."
        )
    in_play, won = len(position.cards_in_play()), sum(position.scores())
    deck_size = len(position.deck.cards) if position.deck else PRINTED_CARDS
    if in_play + won > deck_size:
        cause = f"the maze, hands and pile hold {in_play} cards and {won} are won, but the deck has only {deck_size}."
        found.append(Problem(cause=cause, remedy="Check draw_pile_size and `won`.", kind=IN_THE_FILE))
    return found


MAX_COORDINATE = 10**11
MAX_WON = 1500
COMMENTS = {
    "origin": "The row and column of the grid's first token.",
    "maze": (
        "The cards as they lie; a dot is an empty cell. A card is its open sides (N, E, S, W), a colon,\n"
        "and its treasures joined by +. A slash separates two corridors: NE:chest/SW:coins."
    ),
    "gone": "Won cards that were seen. They narrow down what the unknown cards can be.",
    "deck": "The deck file, relative to this one. Without it, unknown cards fit the printed deck's profile.",
    "deck example": 'deck = "my-deck.toml"',
    "won": "How many cards this player has won.",
}


def _read_maze(fields: Fields) -> dict[Cell, Card]:
    origin = fields.items("origin", lambda value: whole_number(value, -MAX_COORDINATE, MAX_COORDINATE), 2)
    if "origin" in fields and len(origin) != 2:
        fields.complain("origin", "it needs two numbers. Write [row, column].")
    top, left = origin if len(origin) == 2 else (1, 1)
    problems_before = len(fields.problems.found)
    lines = [line for line in fields.items("maze", as_text, 10_000, separators="\n") if line.strip()]
    tokens = {
        Cell(row, column): token
        for row, line in enumerate(lines, top)
        for column, token in enumerate(close_up(line).split(), left)
        if token != "."
    }
    if len(tokens) > MAX_CARDS:
        fields.complain("maze", f"it has {len(tokens):,} cards. The limit is {MAX_CARDS}.")
        return {}
    maze = {}
    for cell, token in tokens.items():
        with fields.problems.at(f"maze, cell {cell}"):
            if token == "?":
                raise InputError("a ? cannot lie in the maze, where all cards are face up. Write the card, or a dot.")
            maze[cell] = parse_card(token)
    if not tokens and len(fields.problems.found) == problems_before:
        fields.complain("maze", "the maze is empty. Lay at least one card in it.")
    if not is_joined(tokens):
        loose = sorted(itertools.chain(*sorted(map(sorted, pieces(tokens)), key=len)[:-1]))
        cause = "the maze is in two or more pieces. Cards must join edge to edge."
        fields.complain("maze", cause, f"Check the dots round {loose[0]}.", cells=list(map(str, loose)))
    return maze


def _read_deck(value: Any, folder: Path) -> Deck:
    if not isinstance(value, str | list | dict):
        raise InputError("this is neither a file's name nor a list of cards.")
    return read_deck(folder / value.strip().replace("\\", "/") if isinstance(value, str) else value)


def _check_cards(fields: Fields, position: Position) -> None:
    in_play = position.cards_in_play()
    if len(in_play) > MAX_CARDS:
        fields.problems.add("maze, hands and pile", f"they hold {len(in_play)} cards. The limit is {MAX_CARDS}.")
    for problem in broken_limits(filter(None, in_play)):
        fields.problems.add("maze, hands and pile", problem.cause, **problem.values)
    if position.deck:
        stock = Counter(card.face for card in position.deck.cards)
        for face in Counter(card.face for card in position.known_cards()) - stock:
            cause = "is here more often than in the deck" if stock[face] else "is not in the deck"
            remedy = "Check the card, or leave `deck` out."
            fields.complain("deck", f"{face}, in some rotation, {cause}.", remedy, about=str(face))


def read(data: Mapping[str, Any], source: str, folder: Path) -> Record:
    fields = open_fields(data, [*common.KEYS, "maze", "origin", "gone", "deck"], source)
    maze, rules = _read_maze(fields), Rules(**common.read_rules(fields, Rules))
    seats = common.read_seats(fields, ["won"], MAX_PLAYERS)
    players = tuple(
        Player(
            *common.read_hand(seat, parse_card, rules.hand_size, lambda card: card.face), seat.number("won", 0, MAX_WON)
        )
        for seat in seats
    )
    deck = fields.get("deck", lambda value: _read_deck(value, folder), None)
    size = len(deck.cards) if deck else PRINTED_CARDS
    for rule, cause in (
        ("head_start", rules.misfit_of_seats(len(players))),
        ("set_aside", rules.lack_of_cards(size, len(players))),
    ):
        if cause:
            fields.complain(f"rules.{rule}", cause)
    dealt = rules.set_aside + len(maze) + sum(len(player.hand) + player.won for player in players)
    assumed: list[str] = []
    pile = common.read_pile(fields, parse_card, size - dealt, assumed)
    gone = tuple(fields.items("gone", lambda text: parse_card(as_text(text)), common.MAX_CARD_LIST))
    position = Position(
        players=players, pile=pile, laid=tuple(sorted(maze.items())), gone=gone, deck=deck, **rules.house_rules
    )
    _check_cards(fields, position)
    return common.finish_record(fields, position, assumed, seats)


def table(position: Position) -> dict[str, Any]:
    maze = position.maze
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*maze, strict=True))
    grid = [[str(maze.get(Cell(row, column), ".")) for column in columns] for row in rows]
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    lines = ["  ".join(map(str.ljust, tokens, widths)).rstrip() + "\n" for tokens in grid]
    keys: dict[str, Any] = {"origin": [rows[0], columns[0]], "maze": "".join(lines)}
    keys["gone"] = common.card_texts(position.gone)
    if position.deck:
        keys["deck"] = position.deck.path or common.card_texts(position.deck.cards)
    return keys | {"players": [{"won": player.won} for player in position.players]}
