"""What the page may post."""

from typing import Any

from pydantic import BaseModel, Field

from waystone.games.base.conditions import MAX_CONDITIONS
from waystone.games.base.position import Record
from waystone.games.compiled.columns import MAX_SEATS
from waystone.web.scenes import posted_record
from waystone.web.searches import MOST_SECONDS

MOST_TURNS = 40


class Timed(BaseModel):
    seconds: float = Field(1, gt=0, le=MOST_SECONDS)


class Posted(Timed):
    position: dict[str, Any]  # as its file would have it

    def record(self) -> Record:
        return posted_record(self.position)


class CardOf(Posted):
    card: str


class MoveIn(Posted):
    move: str
    solo: bool = False  # whether the others pass


class Asking(Posted):
    explain: bool = False
    top: int = Field(5, ge=1, le=5)


class PlanOf(Posted):
    turns: int | None = Field(None, ge=1, le=MOST_TURNS)
    where: list[str] = Field([], max_length=MAX_CONDITIONS)
    target: int | None = None
    all: bool = False
    why: bool = False


class Attempt(Posted):
    moves: list[str] = Field([], max_length=MOST_TURNS)
    in_full: bool = False  # of a hint


class Deal(BaseModel):
    game: str
    players: int = 2
    rules: dict[str, Any] = {}


class NewGame(Deal):
    seat: int = 1
    against: str | None = None  # none at a real table
    position: dict[str, Any] | None = None  # otherwise a new deal
    names: list[str] = Field([], max_length=MAX_SEATS)  # by seat


class Turn(BaseModel):
    after: int  # moves, as the page knows the game. Another tab may have gone on.
    version: str | None = None  # from the game's state
    text: str = ""  # a move or a card
    number: int | None = None  # of an earlier move that it is about


class Reviewing(Timed):
    finishes: bool = False  # whether to work on a saved review that was stopped


class Named(BaseModel):
    name: str
