"""A whole game of Labyrinth in progress, and one move of each policy."""

from typing import Annotated

from waystone.contract.compiled.match import (
    Match,
    network_at,
)
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_PLAYERS
from waystone.games.labyrinth.kernels.dealing import MAX_NAMES, Dealer, conceal, reveal, without_repeats
from waystone.games.labyrinth.kernels.expert import Expert, take_stock, weigh_moves
from waystone.games.labyrinth.kernels.guessing import Guesser
from waystone.games.labyrinth.kernels.heuristic import Weights, heuristic_move
from waystone.games.labyrinth.kernels.hunches import Hunches, watch
from waystone.games.labyrinth.kernels.layouts import card_of
from waystone.games.labyrinth.kernels.maze import has_exit
from waystone.games.labyrinth.kernels.places import Places
from waystone.games.labyrinth.kernels.policies import greedy_move, random_move
from waystone.games.labyrinth.kernels.rows import MoveRow, SeatRow
from waystone.games.labyrinth.kernels.state import State, make_move, unmake_move
from waystone.jit.bits import size
from waystone.jit.declaring import helper, inline, switch
from waystone.jit.structs import Ints, Struct, assign

MOVE_WORDS = 2  # a move is spelled as its place and the cards taken


class Playing(Struct):
    pile_size: int
    given: Annotated[Ints, MOVE_WORDS]  # a move from outside
    hidden: Annotated[Ints, MAX_NAMES]  # by treasure: copies that have not been on the table
    heuristic: Annotated[list[Weights], MAX_PLAYERS]  # by place in the line-up
    first_hunches: Hunches
    hunches: Hunches
    guesser: Guesser
    expert: Expert
    made: Annotated[Ints, MAX_CARDS, MOVE_WORDS]  # the moves so far, for going back
    remembered_moves: int
    remembered_hunches: Hunches
    state: State
    dealer: Dealer
    places: Places
    seat_rows: list[SeatRow]
    move_rows: list[MoveRow]
    match: Match


@inline
def goes_on(playing: Playing) -> bool:
    return playing.state.hands[playing.state.mover] != 0 and has_exit(playing.state.maze)


@inline
def note_scores(playing: Playing) -> None:
    for seat in range(playing.state.players):
        playing.match.scores[seat] = playing.state.won[seat]


@inline
def _evenly(playing: Playing) -> int:
    """The mover's hand, for a choice that must be even among distinct moves. In a hand of two it is anyway."""
    hand = playing.state.hands[playing.state.mover]
    return without_repeats(playing.dealer, playing.state.maze, hand) if size(hand) > 2 else hand


@inline
def _random(playing: Playing) -> tuple[int, int]:
    return random_move(playing.state, _evenly(playing), playing.places, playing.match.dice)


@inline
def _greedy(playing: Playing) -> tuple[int, int]:
    return greedy_move(playing.state, _evenly(playing), playing.places, playing.match.dice)


@inline
def _heuristic(playing: Playing) -> tuple[int, int]:
    weights = playing.heuristic[playing.match.place[playing.state.mover]]
    return heuristic_move(weights, playing.state, playing.dealer, playing.hidden, playing.places)


@inline
def look_around(playing: Playing) -> None:
    pile = max(0, playing.pile_size - playing.state.drawn)
    take_stock(playing.expert, playing.state, playing.dealer, playing.hidden, playing.hunches, pile)


@helper
def think(playing: Playing, with_idle: bool) -> None:
    """Have the expert weigh the mover's moves."""
    state, match = playing.state, playing.match
    look_around(playing)
    weigh_moves(playing.expert, network_at(match, state.mover), match, state, playing.places, with_idle)


@inline
def _expert(playing: Playing) -> tuple[int, int]:
    think(playing, False)
    best = playing.expert.choices[playing.expert.best]
    return best.place, best.taken


POLICIES = {"random": _random, "greedy": _greedy, "heuristic": _heuristic, "expert": _expert}
policy_move = switch(list(POLICIES.values()))


@inline
def play_move(playing: Playing, place: int, taken: int) -> None:
    state, dealer = playing.state, playing.dealer
    reveal(dealer, playing.hidden, card_of(place))
    playing.made[state.drawn][0], playing.made[state.drawn][1] = place, taken
    if playing.match.watches:
        watch(playing.hunches, playing.expert.exposure, state, dealer, playing.hidden, card_of(place), taken)
    make_move(state, place, taken)
    playing.match.moves += 1


@inline
def remember(playing: Playing) -> None:
    playing.remembered_moves = playing.state.drawn
    assign(playing.remembered_hunches, playing.hunches)


@helper
def go_back(playing: Playing) -> None:
    """To the position that was last remembered."""
    state = playing.state
    while state.drawn > playing.remembered_moves:
        place, taken = playing.made[state.drawn - 1][0], playing.made[state.drawn - 1][1]
        unmake_move(state, place, taken)
        conceal(playing.dealer, playing.hidden, card_of(place))
        playing.match.moves -= 1
    assign(playing.hunches, playing.remembered_hunches)
