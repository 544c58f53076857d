"""Whole games of Labyrinth."""

from typing import Annotated

from waystone.contract.compiled.match import (
    ITEMS,
    Match,
    Samples,
    close_game,
    keep_outcome,
    log,
    new_move_row,
    start_game,
)
from waystone.contract.policies import GREEDY, HEURISTIC, RANDOM
from waystone.games.labyrinth.kernels.dealing import MAX_NAMES, Dealer, deal, lay_out, reveal
from waystone.games.labyrinth.kernels.maze import CELL_MASK, has_exit, lay, matches_at, open_sides, remove, sides_at
from waystone.games.labyrinth.kernels.places import Places
from waystone.games.labyrinth.kernels.policies import greedy_move, heuristic_move, random_move
from waystone.games.labyrinth.kernels.state import State, pass_card
from waystone.jit.bits import size
from waystone.jit.compiling import helper, inline, kernel
from waystone.jit.structs import Ints, Struct

CARDS_ENDING, CLOSED_ENDING = range(2)


class Playing(Struct):
    pile_size: int
    given: Annotated[Ints, 2]  # a move from outside: place, taken
    hidden: Annotated[Ints, MAX_NAMES]  # by treasure: copies that have not been on the table
    state: State
    dealer: Dealer
    places: Places
    match: Match


@helper
def _restart(playing: Playing, index: int) -> None:
    start_game(playing.match, index)
    lay_out(playing.dealer, playing.state, playing.hidden)
    for seat in range(playing.state.players):
        for item in range(ITEMS):
            playing.match.items[seat][item] = playing.state.won[seat] if item == 2 else 0


@inline
def _make(playing: Playing, place: int, taken: int) -> None:
    """Make the move, and book it in the order of columns.COLUMNS."""
    state, maze, match, card = playing.state, playing.state.maze, playing.match, place >> 16
    sides, count, items, rows, at = sides_at(maze, place), size(taken), match.items[state.mover], match.move_rows, 0
    if match.keeps_moves:
        log(match, place)
        log(match, taken)
        at = new_move_row(match, state.mover, max(0, playing.pile_size - state.drawn), state.won[state.mover], count)
        rows[at], rows[at + 1], rows[at + 2] = (
            size(open_sides(sides)),
            1 + (sides > 15),
            size(maze.partners[card] & maze.cards),
        )
        rows[at + 3], rows[at + 4] = size(matches_at(maze, place)), size(maze.cards)
    lay(maze, card, sides, place & CELL_MASK)
    if taken:
        remove(maze, taken)
        state.won[state.mover] += count
        items[int(count > 1)] += count
        items[3], items[4] = items[3] + 1, max(items[4], count)
    if match.keeps_moves:
        rows[at + 5] = size(maze.exits[0]) + size(maze.exits[1]) + size(maze.exits[2]) + size(maze.exits[3])
    reveal(playing.dealer, playing.hidden, card)
    pass_card(state, card)
    match.moves += 1


@helper
def _play_on(playing: Playing, given: bool) -> bool:
    """Play until the game is over, which it then tells, or an outside seat is to move."""
    state, match = playing.state, playing.match
    while state.hands[state.mover] and has_exit(state.maze):
        policy = match.policy[state.mover]
        if given:
            place, taken, given = playing.given[0], playing.given[1], False
        elif policy == RANDOM:
            place, taken = random_move(state, playing.places, match.dice)
        elif policy == GREEDY:
            place, taken = greedy_move(state, playing.places, match.dice)
        elif policy == HEURISTIC:
            place, taken = heuristic_move(state, playing.dealer, playing.hidden, playing.places)
        else:
            return False
        _make(playing, place, taken)
    for seat in range(state.players):
        match.scores[seat] = state.won[seat]
    return True


@kernel
def begin_game(playing: Playing, index: int) -> None:
    start_game(playing.match, index)
    deal(playing.dealer, playing.state, playing.match.deck)
    _restart(playing, index)


@kernel
def resume_game(playing: Playing, given: int) -> bool:
    over = _play_on(playing, given > 0)
    if over:
        close_game(playing.match, CLOSED_ENDING if playing.state.hands[playing.state.mover] else CARDS_ENDING)
    return over


@kernel
def play_games(playing: Playing, first: int, count: int) -> None:
    for index in range(first, first + count):
        begin_game(playing, index)
        resume_game(playing, 0)


@kernel
def play_out(playing: Playing, samples: Samples, first: int, count: int) -> None:
    for sample in range(count):
        begin_game(playing, first + sample)
        for candidate in range(samples.count):
            if candidate:
                _restart(playing, first + sample)
            playing.given[0], playing.given[1] = samples.moves[2 * candidate], samples.moves[2 * candidate + 1]
            _play_on(playing, True)
            keep_outcome(playing.match, samples, sample * samples.count + candidate, playing.dealer.mover)
