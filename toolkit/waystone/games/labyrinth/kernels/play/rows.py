"""What simulated games of Labyrinth record."""

from typing import Annotated

from waystone.games.compiled.columns import Column
from waystone.games.compiled.match import HEAD_START, MoveStart, Outcome
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_PLAYERS
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.structs import Bytes, Ints, Struct

STAGES = 3
SHAPES = ("dead end", "corner", "junction", "crossing", "straight", "bridge", "two corridors")  # the first by openings
STRAIGHT, BRIDGE, TWO_CORRIDORS = map(SHAPES.index, SHAPES[-3:])
NORTH_SOUTH, EAST_WEST = 0b0101, 0b1010
LAID_CARD = Layout(sides=Bits(8), first=Bits(8), second=Bits(8), first_corridor=Bits(1), second_corridor=Bits(1))
laid_card = LAID_CARD.packer()
ENDINGS = ("cards", "closed")
CARDS_ENDING, CLOSED_ENDING = range(len(ENDINGS))


class Points(Struct):
    won_singly: Annotated[
        int, Column("cards won one at a time", noun="number of cards won singly", phrase="{} won singly")
    ]
    won_together: Annotated[
        int, Column("cards won two or more at a time", noun="number of cards won together", phrase="{} won together")
    ]
    won_before: Annotated[int, Column("cards already won in the starting position", noun="number of cards won before")]
    head_start: Annotated[int, HEAD_START]


class SeatRow(Struct):
    outcome: Outcome
    points: Points
    takes: Annotated[int, Column("turns that won a card", noun="number of takes", phrase="{} take(s)")]
    best_take: Annotated[int, Column("the most cards won in one turn")]
    hand_twins: Annotated[
        int,
        Column("maze cards that share a treasure with the starting hand", noun="number of twins", phrase="{} twin(s)"),
    ]
    hand_openings: Annotated[
        int, Column("open sides of that hand's cards", noun="number of open sides held", phrase="{} open side(s)")
    ]


class MoveRow(Struct):
    start: MoveStart
    openings: Annotated[
        int, Column("open sides of the laid card", noun="number of open sides", phrase="{} open side(s)")
    ]
    corridors: Annotated[int, Column("corridors on the laid card", noun="number of corridors", phrase="{} corridor(s)")]
    partners: Annotated[
        int, Column("maze cards that share a treasure with it", noun="number of partners", phrase="{} partner(s)")
    ]
    matches: Annotated[
        int, Column("of those, the ones that a path reaches", noun="number of matches", phrase="{} matched card(s)")
    ]
    maze_size: Annotated[
        int, Column("cards in the maze before the move", noun="size of the maze", phrase="a maze of {}")
    ]
    exits: Annotated[
        int,
        Column(
            "corridor ends that open onto an empty cell, after the move", noun="number of exits", phrase="{} exit(s)"
        ),
    ]
    card: Annotated[int, Column("the laid card, as it lies", is_text=True)]
    shape: Annotated[int, Column("its shape", SHAPES, phrase="a {}")]
    row: Annotated[int, Column("its cell's row", phrase="row {}")]
    column: Annotated[int, Column("its cell's column", phrase="column {}")]


class FateRow(Struct):
    """By card, as they are numbered in the game."""

    faces: Annotated[Ints, MAX_CARDS]  # each a LAID_CARD
    laid_in: Annotated[Bytes, MAX_CARDS]  # the number of the move, or 0; so is the next
    taken_in: Annotated[Bytes, MAX_CARDS]


class SeatEnding(Struct):
    moves: int
    won: Annotated[Ints, STAGES]  # by its first move, its second, and all later ones
    first_take: int


class Ending(Struct):
    """The end of a playout, for explaining the move that it starts with."""

    seats: Annotated[list[SeatEnding], MAX_PLAYERS]
    laid: int  # the card of that move
