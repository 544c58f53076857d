"""docs/columns.md, from the structs in which the kernels record games."""

from collections.abc import Sequence

from waystone.games.compiled.columns import Column
from waystone.games.compiled.compiled_game import CompiledGame
from waystone.games.registry import GAMES
from waystone.simulation.rows import columns_of_game

OPENING = """# Columns

These are the columns of [simulated games](simulation.md): in the files of `--per-game` and `--per-move`, in
[Python's arrays](python.md#arrays), and in [studies](studies.md). `make generated` writes this page from the code."""
SECTIONS = {
    "game": "## Once a game\n\n`--per-game` writes a row a game.",
    "seat": "## For each seat\n\nThe same row has these for each seat, as `score_1`, `score_2` and so on.",
    "move": "## For each move\n\n`--per-move` writes a row a move. The seat's columns in it are the mover's.",
}


def row_for(column: Column, game: str) -> str:
    words = ": " + ", ".join(f"`{label}`" for label in column.labels) if column.labels else ""
    return f"| `{column.name}` | {game} | {column.meaning}{words} |"


def table_for(by_game: dict[str, Sequence[Column]]) -> str:
    shared = [column for column in next(iter(by_game.values())) if all(column in own for own in by_game.values())]
    rows = [row_for(column, "both") for column in shared]
    rows += [row_for(column, game) for game, own in by_game.items() for column in own if column not in shared]
    return "\n".join(["| column | game | meaning |", "|---|---|---|", *rows])


def columns_page() -> str:
    columns = {game.title: columns_of_game(game) for game in GAMES.values() if isinstance(game, CompiledGame)}
    parts = [OPENING]
    for kind, heading in SECTIONS.items():
        parts += [heading, table_for({title: getattr(own, kind) for title, own in columns.items()})]
    return "\n\n".join(parts) + "\n"
