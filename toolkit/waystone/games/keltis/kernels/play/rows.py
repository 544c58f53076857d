"""What simulated games of Keltis record."""

from typing import Annotated

from waystone.games.compiled.columns import Column
from waystone.games.compiled.match import HEAD_START, MoveStart, Outcome
from waystone.games.keltis.cards import COLOURS, END, MAX_HAND, MAX_PLAYERS, PATHS, STONE, VALUES
from waystone.games.keltis.kernels.core.layouts import colour_of, value_of
from waystone.games.keltis.kernels.core.state import NO_BIG_SLOT, Seat, State, figure_points, stone_points
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes, Struct, clear

ENDINGS = ("pile", "goal", "stalled")
PILE_ENDING, GOAL_ENDING, STALLED = range(len(ENDINGS))
ACTIONS = ("discard", "play", "open")
DISCARDED, PLAYED, OPENED = range(len(ACTIONS))
_COLOURS = tuple(map(str, COLOURS))
SOURCES = (*_COLOURS, "pile", "none")
NO_DRAW = SOURCES.index("none")


class Points(Struct):
    small_points: Annotated[int, Column("points from the small figures", noun="score of the small figures")]
    big_points: Annotated[int, Column("points from the big figure, doubled", noun="score of the big figure")]
    tile_points: Annotated[int, Column("points from tiles", noun="score from tiles")]
    stone_points: Annotated[int, Column("points from wishing stones", noun="score from stones")]
    head_start: Annotated[int, HEAD_START]


class Hand(Struct):
    """A seat's hand at the start."""

    hand_longest: Annotated[
        int,
        Column(
            "cards of the starting hand's largest colour", noun="size of the largest colour", phrase="{} of a colour"
        ),
    ]
    hand_colours: Annotated[int, Column("colours in that hand", noun="number of colours held", phrase="{} colour(s)")]
    hand_ends: Annotated[
        int, Column("its cards of 0, 1, 9 or 10", noun="number of cards near an end", phrase="{} card(s) near an end")
    ]


class SeatRow(Struct):
    outcome: Outcome
    points: Points
    stones: Annotated[int, Column("wishing stones collected", noun="number of stones", phrase="{} stone(s)")]
    figures: Annotated[int, Column("figures on the board", noun="number of figures", phrase="{} figure(s)")]
    big_step: Annotated[
        int, Column("the big figure's step, or 0", noun="step of the big figure", phrase="the big figure on step {}")
    ]
    big_colour: Annotated[
        int, Column("the big figure's path", ("none", *_COLOURS), noun="path of the big figure", phrase="{}")
    ]
    hand: Hand


class Collected(Struct):
    """What one figure collects over the whole game."""

    path_tile_points: Annotated[
        int, Column("the points from tiles that it collects in the game", noun="path's score from tiles")
    ]
    path_stones: Annotated[
        int, Column("the wishing stones that it collects", noun="number of stones", phrase="{} stone(s)")
    ]
    path_clovers: Annotated[int, Column("the clovers that it reaches", noun="number of clovers", phrase="{} clover(s)")]


class MoveRow(Struct):
    start: MoveStart
    action: Annotated[int, Column("what was done with the card; to open is to start a row", ACTIONS, phrase="“{}”")]
    colour: Annotated[int, Column("the card's colour", _COLOURS, phrase="{}")]
    value: Annotated[int, Column("the card's value", phrase="value {}")]
    gap: Annotated[int, Column("its distance from its row's end, or for a new row from 0 or 10")]
    in_hand: Annotated[
        int,
        Column(
            "cards of that colour in the hand, this one included",
            noun="number of that colour held",
            phrase="{} in hand",
        ),
    ]
    figure: Annotated[int, Column("that path's figure after the move", ("small", "big"), phrase="the {} figure")]
    bonuses: Annotated[int, Column("bonuses used", noun="number of bonuses", phrase="{} bonus step(s)")]
    draw: Annotated[int, Column("where the next card was drawn", SOURCES, phrase="drawing “{}”")]
    step: Annotated[int, Column("the step of that path's figure after the move", phrase="step {}")]
    path_points: Annotated[
        int, Column("what that path's figure scores at the end of the game", noun="path's final score")
    ]
    collected: Collected
    bonus_entries: Annotated[
        int,
        Column(
            "figures that the move's bonuses brought in", noun="number of figures brought in", phrase="{} brought in"
        ),
    ]


@inline
def describe_hand(hand: Hand, seat: Seat) -> None:
    clear(hand)
    for colour in range(PATHS):
        held = 0
        for slot in range(seat.held):
            value, is_own = value_of(seat.hand[slot]), colour_of(seat.hand[slot]) == colour
            held += is_own
            hand.hand_ends += is_own and min(value, VALUES - 1 - value) <= 1
        hand.hand_longest = max(hand.hand_longest, held)
        hand.hand_colours += held > 0


@inline
def describe_seat(row: SeatRow, state: State, seat: Seat, head_start: int) -> None:
    row.big_step, row.big_colour = seat.steps[seat.big & NO_BIG_SLOT], seat.big + 1
    row.stones, row.figures = seat.stones, seat.out
    points = row.points
    points.big_points = 2 * state.step_points[row.big_step]
    points.small_points = figure_points(state, seat) - points.big_points
    points.tile_points, points.stone_points = seat.points - head_start, stone_points(state, seat.stones)
    points.head_start = head_start


class FateRow(Struct):
    hands: Annotated[Bytes, MAX_PLAYERS, MAX_HAND]  # at the start
    steps: Annotated[Bytes, MAX_PLAYERS, PATHS]  # at the end
    stones_left: int  # these two are sets, as `State.stones_gone` is
    stones_gone: int


@helper
def note_hands(row: FateRow, state: State) -> None:
    for number in range(state.players):
        seat = state.seats[number]
        for slot in range(MAX_HAND):
            row.hands[number][slot] = seat.hand[slot] if slot < seat.held else -1


@helper
def note_board(row: FateRow, state: State) -> None:
    row.stones_gone = state.stones_gone
    for colour in range(PATHS):
        for number in range(state.players):
            row.steps[number][colour] = state.seats[number].steps[colour]
        for step in range(END + 1):
            row.stones_left |= (state.tiles[colour][step] == STONE) << (END + 1) * colour + step


class SeatEnding(Struct):
    seat: Seat
    stones_taken: int  # as in `State.stones_gone`
    moves: int


class Ending(Struct):
    """The end of a playout, for explaining the move that it starts with."""

    seats: Annotated[list[SeatEnding], MAX_PLAYERS]
