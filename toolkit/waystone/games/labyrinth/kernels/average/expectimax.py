"""Expectimax with Star1 pruning, for one player. `games/compiled/expectimax.py` says what a value is."""

from waystone.games.compiled.expectimax import NO_FLOOR, floor_for_draw, floor_for_share
from waystone.games.labyrinth.kernels.average.bounds import relaxed_after, relaxed_on_turn
from waystone.games.labyrinth.kernels.average.node import Averaging, count_node, is_chance, last_draw, worth
from waystone.games.labyrinth.kernels.core.layouts import card_of
from waystone.games.labyrinth.kernels.core.maze import distinct, has_exit
from waystone.games.labyrinth.kernels.core.state import make_move, unmake_move
from waystone.games.labyrinth.kernels.search.move_picker import (
    HINT,
    NO_TAKES,
    Picker,
    history_slot,
    list_idle_moves,
    list_takes,
    pick,
    start_picking,
)
from waystone.jit.bits import members, size
from waystone.jit.declaring import CHECKED, helper, inline


@inline
def hold(search: Averaging, card: int) -> None:
    """Draw an unseen card, or put it back."""
    search.state.hands[0] ^= 1 << card
    search.unseen ^= 1 << card


@helper
def before_draw_value(search: Averaging, turns: int, alpha: int) -> int:
    """A chance node: just after a move, with so many turns to follow."""
    maze, unseen = search.state.maze, search.unseen

    # Step 1. The plan or the game is over.
    if turns == 0 or not has_exit(maze) or not count_node(search):
        return worth(search, 0)

    # Step 2. The last draw has a closed form, and a named card leaves nothing to chance.
    if turns == 1:
        return last_draw(search, alpha)
    if not is_chance(search):
        return on_turn_value(search, turns, alpha)

    # Step 3. Start with every draw at its bound.
    total, needed, ceilings = 0, (alpha + 1) * size(unseen), search.ceilings[turns]
    for card in members(unseen):
        hold(search, card)
        ceilings[card] = relaxed_on_turn(search, maze.cards, turns)
        hold(search, card)
        total += ceilings[card]

    # Step 4. Search them until the sum is too low to matter: first each for its share of that, and then for all of it.
    inexact = unseen
    for attempt in range(2):
        for card in members(inexact):
            if total < needed or search.is_stopped:
                search.pruned.star1 += CHECKED
                return total // size(unseen)
            if attempt == 0:
                floor = floor_for_share(total, needed, size(unseen & -(1 << card)), ceilings[card], 1)
            else:
                floor = floor_for_draw(total, needed, 1, ceilings[card])
            hold(search, card)
            value = min(ceilings[card], on_turn_value(search, turns, floor))
            hold(search, card)
            total, ceilings[card] = total - ceilings[card] + value, value
            inexact ^= (value > floor) << card
    return total // size(unseen)


@inline
def _next_move(search: Averaging, picker: Picker, turns: int, floor: int) -> bool:
    """The takes first, and then the idle moves of the cards whose bound is above the floor."""
    maze = search.state.maze
    while not pick(picker, maze):
        if picker.stage == NO_TAKES:
            return False
        if picker.stage == HINT:
            list_takes(picker, search.state, search.history)
            continue
        for card in members(picker.taking):
            picker.idle |= (relaxed_after(search, maze.cards, card, 0, turns - 1) > floor) << card
        list_idle_moves(picker, maze, search.history)
    return True


@helper
def on_turn_value(search: Averaging, turns: int, alpha: int) -> int:
    """A decision node. If a move beats `alpha`, the best one is left in `pickers[turns]`."""
    state, maze, picker = search.state, search.state.maze, search.pickers[turns]
    picker.taking, picker.idle = distinct(maze, state.hands[0]), 0
    if not picker.taking:
        return worth(search, 0)
    start_picking(picker, maze, False, True)
    best, best_place, best_taken, tries = NO_FLOOR, 0, 0, search.width or -1
    while tries and _next_move(search, picker, turns, max(best, alpha)) and not search.is_stopped:
        place, taken, floor = picker.place, picker.taken, max(best, alpha)
        value = relaxed_after(search, maze.cards, card_of(place), taken, turns - 1)
        search.pruned.relaxation += CHECKED * (value <= floor)
        if value > floor:
            tries -= 1
            make_move(state, place, taken)
            value = min(value, before_draw_value(search, turns - 1, floor))
            unmake_move(state, place, taken)
        if value > best:
            best, best_place, best_taken = value, place, taken
    for card in members(
        picker.taking & ~picker.idle if tries else 0
    ):  # they were left out, so only their bound is known
        best = max(best, relaxed_after(search, maze.cards, card, 0, turns - 1))
    picker.place, picker.taken = best_place, best_taken
    search.history[history_slot(best_place)] += best > alpha
    return best
