"""From a file to a position of the right game."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from waystone.games.base.position import Position, Record
from waystone.games.registry import GAMES, game_named
from waystone.support.declaring.checking import checked
from waystone.support.files.fields import Problems, find_key
from waystone.support.files.formats.documents import parse_document
from waystone.support.files.reading import FilePath, read_text, source_name
from waystone.support.files.revisions import Revision
from waystone.support.messages.errors import InvalidPosition

Source = FilePath | Mapping[str, Any]


def read_record(data: Mapping[str, Any], source: str, folder: Path) -> Record:
    problems, name = Problems(source), find_key(data, "game")
    if name is None:
        problems.add("game", f'this key is missing. Add game = "NAME", with one of: {", ".join(GAMES)}.')
    else:
        with problems.at(""):
            game_named(name)
    problems.raise_any(InvalidPosition)
    return game_named(name).read(data, source, folder)


@checked
def load_record(source: Source) -> Record:
    """A position file with its moves kept apart. `source` is a path, or the table that such a file holds.

    >>> table = {"game": "keltis", "players": [{"hand": ["red1"]}], "moves": ["play red1 draw pile"]}
    >>> len(waystone.load_record(table).moves)
    1
    """
    if isinstance(source, Mapping):
        return read_record(source, "position", Path())
    text, name = read_text(source), source_name(source)
    record = read_record(parse_document(text, name), name, Path(source).parent)
    return record.with_notes(revision=Revision.of(source, text))


@checked
def load(source: Source, *, at_move: int | None = None) -> Position:
    """The position in a TOML or JSON file. Of a record: after all its moves, or after the first `at_move`.

    >>> _ = waystone.save(waystone.new("keltis", seed=7), "game.toml")
    >>> waystone.load("game.toml").to_move
    1
    """
    return load_record(source).at(at_move)


@checked
def loads(text: str) -> Position:
    """The position in TOML or JSON text.

    >>> waystone.loads('{"game": "keltis", "players": [{"hand": ["red1"]}]}').scores()
    (-4,)
    """
    return read_record(parse_document(text, "position"), "position", Path()).at()
