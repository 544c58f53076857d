"""Turning what the page kept by screens, up to `5e2de02`, into documents. The old files stay as they are."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from waystone.support.messages.errors import InputError
from waystone.web.kept.documents import SETTINGS, Documents, game_identity, puzzle_identity
from waystone.web.replies import Json
from waystone.web.saved_games import SavedGames

DAMAGE = OSError, ValueError, RecursionError, LookupError, TypeError, AttributeError
Moved = Iterator[tuple[str, Any, str, str]]  # documents: each one's identity, value, kind and title


def _settings(old: Json, games: SavedGames) -> Moved:
    yield SETTINGS, {key: value for key, value in old.items() if key != "postponed"}, "", ""
    for name, numbers in old.get("postponed", {}).items():
        with suppress(InputError):
            yield f"table-{game_identity(games.whole_record(name))}", {"postponed": numbers}, "", ""


def _setup(old: Json, games: SavedGames) -> Moved:
    yield "setup", {"work": old}, "", ""


def _lines(twig: Json, position: Json, line: tuple[str, ...] = ()) -> Iterator[tuple[Json, str]]:
    """Each position in a tree of moves, with the key that the page now has for it."""
    yield position, "\n".join(line)
    for move in twig["next"]:
        if "position" in move:
            yield from _lines(move, move["position"] | {"moves": []}, (*line, f"solo {move['text']}"))
        else:
            yield from _lines(move, position | {"moves": [*position["moves"], move["text"]]}, (*line, move["text"]))


def _with_keys(old: Json) -> Json:
    """An answer's key was its whole position."""
    lines = list(_lines(old["work"], old["work"]["start"] | {"moves": []}))
    answers = [
        answer | {"key": key}
        for answer in old.get("answers", [])
        for position, key in lines
        if position == {"moves": []} | json.loads(answer["key"])
    ]
    return old | {"answers": answers}


def _analysis(old: Json, games: SavedGames) -> Moved:
    if old["work"]:
        yield "earlier-analysis", _with_keys(old), "analysis", ""


def _review(old: Json, games: SavedGames) -> Moved:
    name, old = old["work"]["file"], _with_keys(old)
    try:
        yield f"game-{game_identity(games.whole_record(name))}", old, "", name
    except InputError:  # it has been renamed since
        yield "earlier-review", old, "analysis", name


def _own_puzzle(position: Json, moves: Any, back: Any = None) -> tuple[str, Any, str, str]:
    identity = puzzle_identity(hashlib.sha256(json.dumps(position).encode()).hexdigest()[:20], is_own=True)
    return (
        identity,
        {"position": position, "back": back, "moves": moves},
        "own puzzle",
        position.get("info", {}).get("title", ""),
    )


def _puzzles(old: Json, games: SavedGames) -> Moved:
    """They went by number. The table has the key of each that is still shipped as it was, or else its position."""
    earlier = json.loads(Path(__file__).with_name("earlier_puzzles.json").read_bytes())
    for number, moves in old["begun"].items():
        if isinstance(puzzle := earlier.get(number), str):
            yield puzzle_identity(puzzle), {"moves": moves}, "puzzle", ""
        elif puzzle:
            yield _own_puzzle(puzzle, moves)
    if own := old["own"]:
        yield _own_puzzle(own["position"], old["begun"].get("own", []), own.get("back"))


_PARTS = {"settings": _settings, "setup": _setup, "analyse": _analysis, "review": _review, "puzzles": _puzzles}


def migrate(documents: Documents, games: SavedGames) -> None:
    """Once there are documents, it has been done."""
    if documents.folder.exists():
        return
    for part, convert in _PARTS.items():
        with suppress(*DAMAGE):
            for identity, value, kind, title in convert(
                json.loads((games.folder / ".page" / f"{part}.json").read_bytes()), games
            ):
                documents.write(identity, 0, json.dumps(value), kind, str(title))
