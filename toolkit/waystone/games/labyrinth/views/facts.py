"""What can be said of a Labyrinth move or position. Players count from 1. Cards are taken; only games are won."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from waystone.games.base.explanations import Fact
from waystone.games.labyrinth.cards import Card, Cell
from waystone.games.labyrinth.maze import is_joined, matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.words import the_treasure, treasure_name
from waystone.support.messages.language import N_, _, all_of, chance_words, ngettext
from waystone.support.messages.words import sentence

MOST_NAMED = 3
_LEFT = {
    "choice": N_("{treasure} at {cell} could be taken, but is left there by choice"),
    "split": N_("{treasure} at {cell} cannot be taken: the maze would fall apart"),
    "either": N_("{treasure} at {cell} cannot be taken as well: the maze would fall apart"),
    "limit": N_("{treasure} at {cell} cannot be taken as well: the house rule allows no more"),
}


def _treasures(names: tuple[str, ...]) -> str:
    return all_of(map(the_treasure, dict.fromkeys(names)))


@dataclass(frozen=True)
class Takes(Fact):
    treasures: tuple[str, ...]  # one for each cell
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        if not self.cells:
            return _("It takes nothing.")
        treasures = _treasures(self.treasures)
        return ngettext(
            "It takes {treasures}.", "It takes {n} cards, by {treasures}.", len(self.cells), treasures=treasures
        )


@dataclass(frozen=True)
class LeavesMatch(Fact):
    """`cause` is `choice` if the card could be taken beside the others, and `either` if only in their place."""

    treasure: str
    cell: Cell
    cause: Literal["choice", "split", "either", "limit"]

    @property
    def clause(self) -> str:
        return _(_LEFT[self.cause], treasure=the_treasure(self.treasure), cell=self.cell)

    def __str__(self) -> str:
        return sentence(self.clause)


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
        if not (count := len(self.treasures)):
            return _("It leaves no single card for player {player} to take.", player=self.player)
        named = _treasures(self.treasures) if count <= MOST_NAMED else _("{count} treasures", count=count)
        values = {"treasures": named, "player": self.player, "chance": chance_words(self.chance)}
        if self.is_threat and self.chance < 1:
            return ngettext(
                "As the maze lies, {treasures} is open, and player {player} holds a match with a chance of {chance}.",
                "As the maze lies, {treasures} are open, and player {player} holds a match with a chance of {chance}.",
                count,
                **values,
            )
        if self.is_threat:
            return ngettext(
                "As the maze lies, {treasures} is open, and player {player} holds a match.",
                "As the maze lies, {treasures} are open, and player {player} holds a match.",
                count,
                **values,
            )
        if self.chance < 1:
            return _(
                "It leaves {treasures} open, and player {player} holds a match with a chance of {chance}.", **values
            )
        return _("It leaves {treasures} open, and player {player} holds a match.", **values)


@dataclass(frozen=True)
class Keeps(Fact):
    card: Card
    could_take: int  # in the maze as this move leaves it

    def __str__(self) -> str:
        return ngettext(
            "You keep {card}, which could take {n} card if the maze stays so.",
            "You keep {card}, which could take {n} cards if the maze stays so.",
            self.could_take,
            card=self.card,
        )


@dataclass(frozen=True)
class OpenTwice(Fact):
    player: int
    treasure: str
    cells: tuple[Cell, ...]
    chance: float

    def __str__(self) -> str:
        if self.chance < 1:
            text = N_("The {treasure} is open on {count} cards, and player {player} has it with a chance of {chance}.")
        else:
            text = N_("The {treasure} is open on {count} cards, and player {player} has it.")
        return _(
            text,
            treasure=treasure_name(self.treasure),
            count=len(self.cells),
            player=self.player,
            chance=chance_words(self.chance),
        )


@dataclass(frozen=True)
class MovesLeft(Fact):
    moves: int

    def __str__(self) -> str:
        return ngettext("This is your last move.", "You have {n} moves left, counting this one.", self.moves)
