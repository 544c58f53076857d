"""What Python asks of the expectimax: a move's value, the best move, and the chance of each final score."""

from typing import Annotated

from waystone.games.compiled.expectimax import MOST_GAIN, NO_FLOOR, Chance
from waystone.games.labyrinth.kernels.average.bounds import relaxed_after
from waystone.games.labyrinth.kernels.average.expectimax import before_draw_value, hold, on_turn_value
from waystone.games.labyrinth.kernels.average.node import Averaging, held_take, is_chance
from waystone.games.labyrinth.kernels.core.layouts import card_of
from waystone.games.labyrinth.kernels.core.maze import has_exit
from waystone.games.labyrinth.kernels.core.state import make_move, unmake_move
from waystone.jit.bits import members, size
from waystone.jit.declaring import helper, kernel
from waystone.jit.structs import Struct


class Outcomes(Struct):
    chances: Annotated[list[Chance], 2 * MOST_GAIN]  # by gain plus MOST_GAIN


@kernel
def bound_after_move(search: Averaging, place: int, taken: int, turns: int) -> int:
    return relaxed_after(search, search.state.maze.cards, card_of(place), taken, turns)


@kernel
def value_after_move(search: Averaging, place: int, taken: int, turns: int, alpha: int) -> int:
    """A move's value, with so many turns to follow."""
    make_move(search.state, place, taken)
    value = before_draw_value(search, turns, alpha)
    unmake_move(search.state, place, taken)
    return value


@kernel
def best_first_move(search: Averaging, turns: int) -> int:
    """Its value. The move is in `pickers[turns]`."""
    return on_turn_value(search, turns, NO_FLOOR)


@helper
def _follow(search: Averaging, outcomes: Outcomes, turns: int, chance: float) -> None:
    """Make the best move, if there is one."""
    state = search.state
    if turns > 1 and state.hands[0] and has_exit(state.maze):
        on_turn_value(search, turns, NO_FLOOR)
        if not search.is_stopped:
            _arrive(search, outcomes, search.pickers[turns].place, search.pickers[turns].taken, turns - 1, chance)
    else:
        gain = state.won[0] - search.utility.start + (held_take(search) if turns else 0)
        outcomes.chances[gain + MOST_GAIN].of_gain += chance


@helper
def _arrive(search: Averaging, outcomes: Outcomes, place: int, taken: int, turns: int, chance: float) -> None:
    make_move(search.state, place, taken)
    unseen = search.unseen if turns and is_chance(search) else 0
    for card in members(unseen):
        hold(search, card)
        _follow(search, outcomes, turns, chance / size(unseen))
        hold(search, card)
    if not unseen:
        _follow(search, outcomes, turns, chance)
    unmake_move(search.state, place, taken)


@kernel
def outcomes_after_move(search: Averaging, outcomes: Outcomes, place: int, taken: int, turns: int) -> None:
    """Adds to `chances`, under the best strategy from there on."""
    _arrive(search, outcomes, place, taken, turns, 1.0)
