"""Between the page's JSON and the library's positions and moves."""

import itertools
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from waystone.games.base.game import game_of
from waystone.games.base.parts import Browser
from waystone.games.base.position import Move, Position, Record, updated, with_item
from waystone.games.registry import GAMES
from waystone.playing.prompt_loop import told
from waystone.positions.loading import read_record
from waystone.positions.replay import without_got
from waystone.support.files.fields import key_name
from waystone.support.files.formats.documents import parse_document, read_document
from waystone.support.files.reading import supplying
from waystone.support.messages.errors import InputError
from waystone.web import replies
from waystone.web.replies import Json

SOURCE = "position"
MOST_CHOICES = 3000  # moves of one card. Only a composed position has more.
FILE_KEYS = {key for game in GAMES.values() for key in game.file_keys}


def browser_of(position: Position) -> Browser[Any, Any]:
    if browser := game_of(position).browser():
        return browser
    raise game_of(position).lacks("board for the browser")


def record_in(table: Mapping[str, Any]) -> Record:
    """Whatever the table names, no file is read."""
    for key, value in table.items():
        if key_name(key) in FILE_KEYS and isinstance(value, str):
            cause = "the page may not name a file. List its cards here, or start with `waystone serve FILE`."
            raise InputError.at(SOURCE, key_name(key), cause)
    with supplying({}):
        record = read_record(table, SOURCE, Path())
    browser_of(record.start)
    return record


def posted_record(table: Mapping[str, Any]) -> Record:
    """The JSON of a request is held to the limits of a file."""
    return record_in(parse_document(json.dumps(table), SOURCE))


def whole_table(record: Record) -> Json:
    """Put in the contents of the files that the record names, so that the page can post it back."""
    table = record.to_json()
    return table | {key: read_document(table[key]) for key in FILE_KEYS if isinstance(table.get(key), str)}


def equipment_of(position: Position) -> Json:
    """The keys of its table that a scene leaves out."""
    return {key: value for key, value in whole_table(Record(position)).items() if key in FILE_KEYS}


def scene(position: Position) -> replies.Scene:
    table = {key: value for key, value in position.to_json().items() if key not in {*FILE_KEYS, "info"}}
    return {
        "table": table,
        "to_move": position.to_move,
        "scores": position.scores(),
        "items": [position.score_items(seat) for seat in range(len(position.players))],
        "ending": position.ending,
        "is_open": position.is_open,
        "facts": browser_of(position).facts(position),
    }


def move_json(position: Position, move: Move) -> replies.Move:
    facts = browser_of(position).move_facts(position.with_mover_on_turn(), move)
    return cast(replies.Move, {"text": str(without_got(move)), **facts})


def choices(position: Position, card_text: str) -> list[replies.Move]:
    """The legal moves with one card, which the mover holds or may hold."""
    card = game_of(position).parse_card(card_text)
    holding = position.with_mover_on_turn().holding(card)
    with_it_alone = updated(holding.players[holding.mover], hand=(card,), seen=())
    moves = updated(holding, players=with_item(holding.players, holding.mover, with_it_alone)).iter_moves()
    return [move_json(holding, move) for move in itertools.islice(moves, MOST_CHOICES)]


def steps(start: Position, moves: Sequence[Move], *, solo: bool = False) -> list[replies.Step]:
    """The scene before each move with that move, and then the last scene."""
    found, position = list[replies.Step](), start.with_mover_on_turn()
    for move in moves:
        found.append({"scene": scene(position), "move": move_json(position, move), "told": told(position, move)})
        position = position.play(move, solo=solo)
    return [*found, {"scene": scene(position), "move": None, "told": []}]
