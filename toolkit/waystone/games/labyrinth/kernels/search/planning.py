"""A depth-first search for a plan that meets conditions, which can also list all such plans.

Plans without conditions go to `alpha_beta.py`, whose pruning assumes that only the score matters. The rules here hold
for any condition on cards, cells and takes. The wild card's does too: however the real card is turned, the same cards
can afterwards be laid on the same cells with the same takes if it is wild.
"""

from typing import Annotated

from waystone.games.compiled.transposition import (
    FAILS,
    HOLDS,
    OPEN,
    STOPPED,
    TranspositionTable,
    must_stop_after,
    probe,
    store,
    verdict_of,
)
from waystone.games.labyrinth.cards import MAX_CARDS
from waystone.games.labyrinth.kernels.core.layouts import ROTATION_BITS, WILD, card_of, cell_of, place_of
from waystone.games.labyrinth.kernels.core.maze import distinct, has_exit, layout_hash, sides_at
from waystone.games.labyrinth.kernels.core.state import State, make_move_with, unmake_move
from waystone.games.labyrinth.kernels.search.move_picker import (
    HINT,
    HISTORY_SLOTS,
    NO_TAKES,
    WILD_SLOTS,
    Picker,
    history_slot,
    list_idle_moves,
    list_takes,
    pick,
    start_picking,
)
from waystone.games.labyrinth.kernels.search.terms import Terms, cards_are_done, most_after, most_within_terms
from waystone.jit.bits import STIR, fold, members, scramble, size, wrapping_add
from waystone.jit.declaring import CHECKED, helper, inline, kernel
from waystone.jit.structs import Ints, Struct

KEPT_LONG = 1 << 40  # nodes, by which the table values an entry


class Prunings(Struct):
    """Counted only in the tests."""

    order: int
    too_many: int
    table: int
    wild_card: int
    counted: int


class Planning(Struct):
    turns: int
    is_counting: int
    solution: int  # a hash of the cards laid and their cells, in any order
    line_length: int
    table: TranspositionTable
    pruned: Prunings
    terms: Terms
    state: State
    history: Annotated[Ints, HISTORY_SLOTS]
    pickers: Annotated[list[Picker], MAX_CARDS + 1]


@inline
def _may_succeed(planning: Planning, card: int, taken: int, left: int) -> bool:
    state = planning.state
    most = min(
        most_after(planning.terms, state, state.maze.cards, card, taken, left - 1),
        size(taken) + (left - 1) * state.maze.max_take,
    )
    is_open = most >= max(planning.terms.least - state.won[0], 0)
    planning.pruned.order += CHECKED * (not is_open and left > 1)
    return is_open


@inline
def _next_move(planning: Planning, picker: Picker) -> bool:
    while not pick(picker, planning.state.maze):
        if picker.stage == NO_TAKES or (picker.stage != HINT and not picker.idle):
            return False
        if picker.stage == HINT:
            list_takes(picker, planning.state, planning.history)
        else:
            list_idle_moves(picker, planning.state.maze, planning.history)
    return True


@helper
def _search_move(planning: Planning, ply: int, key: int, tag: int, solution: int, is_wild: bool) -> int:
    state, maze, picker = planning.state, planning.state.maze, planning.pickers[ply]
    place, taken, card = picker.place, picker.taken, card_of(picker.place)
    make_move_with(state, place, WILD if is_wild else sides_at(maze, place), taken)
    planning.terms.laid ^= 1 << card
    key, tag = layout_hash(maze, 1 << card | taken, key, tag)
    solution = wrapping_add(solution, scramble(place_of(maze.face[card], 1, cell_of(place))))
    verdict = _search(planning, ply + 1, key, tag, solution, is_wild)
    planning.terms.laid ^= 1 << card
    unmake_move(state, place, taken)
    return verdict


@inline
def _search_wild(planning: Planning, ply: int, key: int, tag: int, solution: int) -> int:
    """Search once for all rotations of the move in hand."""
    picker = planning.pickers[ply]
    place = picker.place & ~ROTATION_BITS
    known = picker.tried_wild[fold(place ^ picker.taken, STIR) & (WILD_SLOTS - 1)]
    if known.visit != picker.visit or known.place != place or known.taken != picker.taken:
        known.visit, known.place, known.taken = picker.visit, place, picker.taken
        known.verdict = _search_move(planning, ply, key, tag, solution, True)
    return known.verdict


@inline
def _is_new(planning: Planning, solution: int, is_wild: bool) -> bool:
    """When counting, the table holds the solutions that have been found, and those count as failures."""
    if not planning.is_counting:
        return True
    if verdict_of(probe(planning.table, solution, scramble(solution)), 0) == FAILS:
        planning.pruned.counted += CHECKED
        return False
    if not is_wild:
        store(planning.table, solution, scramble(solution), 0, FAILS, 0, KEPT_LONG)
    return True


@helper
def _search(planning: Planning, ply: int, layout_key: int, layout_tag: int, solution: int, is_wild: bool) -> int:
    """HOLDS, FAILS or STOPPED."""
    state, maze, terms, table = planning.state, planning.state.maze, planning.terms, planning.table
    picker, left, margin = planning.pickers[ply], planning.turns - ply, planning.terms.least - planning.state.won[0]

    # Step 1. A plan ends as soon as it meets the conditions.
    if ply and margin <= 0 and cards_are_done(terms, maze.cards):
        planning.line_length, planning.solution = ply, solution
        return HOLDS if _is_new(planning, solution, is_wild) else FAILS
    if left == 0 or not has_exit(maze):
        return FAILS

    # Step 2. Stop if the budget is spent or the search is called off.
    effort, maze.effort = maze.effort, 0
    table.nodes += 1
    if must_stop_after(table, effort):
        return STOPPED

    # Step 3. The table. The hand and the turn tell which cards have been laid, and the layout which have been won.
    situation = scramble(scramble(state.hands[0] ^ solution * planning.is_counting) ^ ply + 1)
    key, tag, first_node = layout_key ^ situation, layout_tag ^ scramble(situation), table.nodes
    if left > 1 and verdict_of(probe(table, key, tag), margin) == FAILS:
        planning.pruned.table += CHECKED
        return FAILS

    # Step 4. Skip the cards after which no order of the others meets the conditions.
    picker.taking, picker.idle, picker.visit = 0, 0, picker.visit + 1
    for card in members(distinct(maze, state.hands[0] & state.known)):
        picker.taking |= _may_succeed(planning, card, maze.partners[card] & maze.cards, left) << card
        picker.idle |= _may_succeed(planning, card, 0, left) << card

    # Step 5. Try the moves. Once one has failed, all are likely to, and a wild card refutes several at a time.
    start_picking(picker, maze, False, not is_wild)
    has_failed = False
    while _next_move(planning, picker):
        is_too_many = state.won[0] + size(picker.taken) > terms.most  # cards that are won stay won
        planning.pruned.too_many += CHECKED * is_too_many
        if (
            is_too_many
            or terms.avoided[cell_of(picker.place)]
            or not _may_succeed(planning, card_of(picker.place), picker.taken, left)
        ):
            continue
        verdict = OPEN
        if is_wild or (has_failed and left > 1):
            verdict = _search_wild(planning, ply, layout_key, layout_tag, solution)
            planning.pruned.wild_card += CHECKED * (verdict == FAILS and not is_wild)
        if verdict == OPEN or (verdict == HOLDS and not is_wild):
            verdict = _search_move(planning, ply, layout_key, layout_tag, solution, False)
        if verdict != FAILS:
            planning.history[history_slot(picker.place)] += verdict == HOLDS
            return verdict
        has_failed = True

    # Step 6. Remember the failure.
    if left > 1:
        store(table, key, tag, margin, FAILS, 0, table.nodes - first_node)
    return FAILS


@kernel
def find_plan(planning: Planning) -> int:
    """HOLDS, with the moves in the pickers; or FAILS, or STOPPED. When counting, each call finds another plan."""
    key, tag = layout_hash(planning.state.maze, planning.state.maze.cards, 0, 0)
    return _search(planning, 0, key, tag, 0, False)


@kernel
def most_cards_within_terms(planning: Planning) -> int:
    return most_within_terms(planning.terms, planning.state, planning.state.maze.cards, planning.turns)
