"""A whole game of Labyrinth in progress, whose moves can be taken back."""

from typing import Annotated

from waystone.games.compiled.match import Match
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_PLAYERS
from waystone.games.labyrinth.kernels.core.dealing import MAX_NAMES, Dealer, conceal, reveal
from waystone.games.labyrinth.kernels.core.layouts import card_of
from waystone.games.labyrinth.kernels.core.maze import has_exit
from waystone.games.labyrinth.kernels.core.places import Places
from waystone.games.labyrinth.kernels.core.state import State, make_move, unmake_move
from waystone.games.labyrinth.kernels.eval.expert import Expert
from waystone.games.labyrinth.kernels.eval.inference import Beliefs, watch
from waystone.games.labyrinth.kernels.play.determinization import Determinizer
from waystone.games.labyrinth.kernels.play.heuristic import Weights
from waystone.games.labyrinth.kernels.play.rows import Ending, FateRow, MoveRow, SeatRow
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct, assign

MOVE_WORDS = 2  # a move is spelled as its place and the cards taken


class Playing(Struct):
    pile_size: int
    given: Annotated[Ints, MOVE_WORDS]  # a move from outside
    hidden: Annotated[Ints, MAX_NAMES]  # by treasure: copies that have not been on the table
    heuristic: Annotated[list[Weights], MAX_PLAYERS]  # by place in the line-up
    first_beliefs: Beliefs
    beliefs: Beliefs
    determinizer: Determinizer
    expert: Expert
    made: Annotated[Ints, MAX_CARDS, MOVE_WORDS]  # the moves so far, for going back
    saved_moves: int
    saved_beliefs: Beliefs
    state: State
    dealer: Dealer
    places: Places
    seat_rows: list[SeatRow]
    move_rows: list[MoveRow]
    fate_rows: list[FateRow]
    endings: list[Ending]
    match: Match


@inline
def goes_on(playing: Playing) -> bool:
    return playing.state.hands[playing.state.mover] != 0 and has_exit(playing.state.maze)


@inline
def note_scores(playing: Playing) -> None:
    for seat in range(playing.state.players):
        playing.match.scores[seat] = playing.state.won[seat]


@inline
def play_move(playing: Playing, place: int, taken: int) -> None:
    state, dealer = playing.state, playing.dealer
    reveal(dealer, playing.hidden, card_of(place))
    playing.made[state.drawn][0], playing.made[state.drawn][1] = place, taken
    if playing.match.watches:
        watch(playing.beliefs, playing.expert.exposure, state, dealer, playing.hidden, card_of(place), taken)
    make_move(state, place, taken)
    playing.match.moves += 1


@inline
def save_position(playing: Playing) -> None:
    playing.saved_moves = playing.state.drawn
    assign(playing.saved_beliefs, playing.beliefs)


@helper
def rewind(playing: Playing) -> None:
    """Go back to where `save_position` was last called."""
    state = playing.state
    while state.drawn > playing.saved_moves:
        place, taken = playing.made[state.drawn - 1][0], playing.made[state.drawn - 1][1]
        unmake_move(state, place, taken)
        conceal(playing.dealer, playing.hidden, card_of(place))
        playing.match.moves -= 1
    assign(playing.beliefs, playing.saved_beliefs)
