"""What can be said of a Labyrinth move or position. Players count from 1. Cards are taken; only games are won."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from waystone.games.base.explanations import Fact
from waystone.games.labyrinth.cards import Card, Cell
from waystone.games.labyrinth.maze import is_joined, matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.support.messages.words import chance_words, listing, plural

MOST_NAMED = 3


def _treasures(names: tuple[str, ...], last: str = "and") -> str:
    return listing((f"the {name}" for name in names), last)


@dataclass(frozen=True)
class Takes(Fact):
    treasures: tuple[str, ...]  # one for each cell
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        names = tuple(dict.fromkeys(self.treasures))
        if len(self.cells) < 2:
            return f"It takes {_treasures(names)}." if names else "It takes nothing."
        return f"It takes {len(self.cells)} cards, by {_treasures(names)}."


@dataclass(frozen=True)
class LeavesMatch(Fact):
    """`cause` is `choice` if the card could be taken beside the others, and `either` if only in their place."""

    treasure: str
    cell: Cell
    cause: Literal["choice", "split", "either", "limit"]

    @property
    def clause(self) -> str:
        card = f"the {self.treasure} at {self.cell}"
        return {
            "choice": f"{card} could be taken, but is left there by choice",
            "split": f"{card} cannot be taken: the maze would fall apart",
            "either": f"{card} cannot be taken as well: the maze would fall apart",
            "limit": f"{card} cannot be taken as well: the house rule allows no more",
        }[self.cause]

    def __str__(self) -> str:
        return f"T{self.clause[1:]}."


def matches_left(position: Position, move: Move) -> Iterator[LeavesMatch]:
    maze = {**position.maze, move.cell: move.card}
    found = matches(maze, move.cell)
    if not (left := sorted(found.keys() - set(move.take))):
        return
    takes = [set(take) for take in position.take_finder().takes(move.cell, tuple(sorted(found)))]
    for cell in left:
        with_it, treasure = [take for take in takes if cell in take], found[cell].treasure
        if any(take >= set(move.take) for take in with_it):
            yield LeavesMatch(treasure, cell, "choice")
        elif is_joined(maze.keys() - {cell, *move.take}):
            yield LeavesMatch(treasure, cell, "limit")
        else:
            yield LeavesMatch(treasure, cell, "either" if with_it else "split")


@dataclass(frozen=True)
class Exposes(Fact):
    """The treasures by which the next player could take a single card, and the chance that they hold one."""

    player: int
    treasures: tuple[str, ...]
    cells: tuple[Cell, ...]
    chance: float
    is_threat: bool = False  # before any move

    def __str__(self) -> str:
        if not self.treasures:
            return f"It leaves no single card for player {self.player} to take."
        count = len(self.treasures)
        named = _treasures(self.treasures) if count <= MOST_NAMED else f"{count} treasures"
        opening = (
            f"As the maze lies, {named} {'is' if count == 1 else 'are'}" if self.is_threat else f"It leaves {named}"
        )
        odds = f" with a chance of {chance_words(self.chance)}" * (self.chance < 1)
        return f"{opening} open, and player {self.player} holds a match{odds}."


@dataclass(frozen=True)
class Keeps(Fact):
    card: Card
    could_take: int  # in the maze as this move leaves it

    def __str__(self) -> str:
        return f"You keep {self.card}, which could take {plural(self.could_take, 'card')} if the maze stays so."


@dataclass(frozen=True)
class OpenTwice(Fact):
    player: int
    treasure: str
    cells: tuple[Cell, ...]
    chance: float

    def __str__(self) -> str:
        odds = f" with a chance of {chance_words(self.chance)}" * (self.chance < 1)
        return f"The {self.treasure} is open on {len(self.cells)} cards, and player {self.player} has it{odds}."


@dataclass(frozen=True)
class MovesLeft(Fact):
    moves: int

    def __str__(self) -> str:
        return "This is your last move." if self.moves == 1 else f"You have {self.moves} moves left, counting this one."
