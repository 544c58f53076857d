"""The names and meanings of the per-game and per-move columns."""

from waystone.contract.game import Game
from waystone.contract.policies import Column

SEAT_COLUMNS = (
    Column("policy", "the seat's policy"),
    Column("score", "its final score"),
    Column("win", "its share of the win, from 0 to 1"),
    Column("lead", "its final score less the best opponent's"),
)


def game_columns(game: Game) -> tuple[Column, ...]:
    """Those that a game has once. It has the `seat_columns` once a seat."""
    endings = game.columns.endings
    return Column("game", "its number"), Column("moves", "its length"), Column("ending", "how it ended", endings)


def seat_columns(game: Game) -> tuple[Column, ...]:
    return SEAT_COLUMNS + game.columns.seat


def move_columns(game: Game) -> tuple[Column, ...]:
    return (
        Column("game", "the game's number"),
        Column("move", "the move's number in it"),
        Column("seat", "who moved"),
        Column("pile", "face-down cards before the move"),
        Column("score_before", "the mover's score before it"),
        Column("gain", "what it added"),
        *game.columns.move,
        *SEAT_COLUMNS,
        Column("forecast", "the advisor's estimate of its winning chance; empty for other policies"),
    )
