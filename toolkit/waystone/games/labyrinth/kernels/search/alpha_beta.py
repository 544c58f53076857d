"""Null-window alpha-beta: can one player force a given lead? A plan is the same question with one player."""

from waystone.games.base.searching import UNLIMITED_PLIES
from waystone.games.compiled.transposition import (
    BUSY,
    FAILS,
    HOLDS,
    NO_ENTRY,
    OPEN,
    STOPPED,
    TT_MOVE_BITS,
    is_busy,
    mark_busy,
    must_stop,
    probe,
    store,
    tt_move_of,
    verdict_of,
)
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_PLAYERS
from waystone.games.labyrinth.kernels.core.layouts import PLACE, ROTATION_BITS, WILD, card_of
from waystone.games.labyrinth.kernels.core.maze import has_exit, layout_hash, sides_at
from waystone.games.labyrinth.kernels.core.state import lead_of, make_move_with, unmake_move
from waystone.games.labyrinth.kernels.search.bounds import most_cards_winnable
from waystone.games.labyrinth.kernels.search.move_picker import WILD_SLOTS, history_slot, start_picking
from waystone.games.labyrinth.kernels.search.node import (
    SearchThread,
    history_hash_after,
    is_overworked,
    settled_after,
    show_maze_to_mover,
)
from waystone.games.labyrinth.kernels.search.selection import LOOK_AHEAD_FROM, can_take, choose_cards, next_move
from waystone.games.labyrinth.kernels.search.wild import has_other_rotations, may_be_closed
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import STIR, fold, scramble
from waystone.jit.declaring import CHECKED, helper, inline, kernel

# With fewer moves left than these, the table, sharing and wild cards cost more than they save.
TABLE_FROM, SHARE_FROM, WILD_FROM = 3, 5, 2
TAKES_FIRST_FROM = 3  # from here on a take is tried before an idle hint, as its proof is smaller
TRIES_AGAINST_WILD = 6  # moves; if none of them wins, the real rotations are the cheaper way to an answer

PLY_BITS = 10
horizon_of = Layout(
    depth=Bits(PLY_BITS, UNLIMITED_PLIES),
    hopeful=Bits(1),
    left=Bits(PLY_BITS, UNLIMITED_PLIES),
    mover=Bits(3, MAX_PLAYERS),
    drawn=Bits(8, MAX_CARDS),
).packer()
assert PLACE.width <= TT_MOVE_BITS


@inline
def _situation(thread: SearchThread, ply: int) -> int:
    state, left, depth = thread.state, thread.plies - ply, thread.depth - ply
    word = scramble(horizon_of(depth, depth < left and thread.at_depth == HOLDS, left, state.mover, state.drawn))
    for seat in range(state.players):
        word = scramble(word ^ state.hands[seat]) ^ state.won[seat] - state.won[thread.bounds.me]
    return scramble(word)


@inline
def _search_move(
    thread: SearchThread, ply: int, layout_key: int, layout_tag: int, may_defer: bool, as_wild: bool
) -> int:
    """The verdict after the move in the picker's hand."""
    state, maze, wild, picker = thread.state, thread.state.maze, thread.wild, thread.pickers[ply]
    place, taken, card = picker.place, picker.taken, card_of(picker.place)
    wild_cards, is_mine = wild.cards, wild.is_mine
    wild.cards &= ~taken
    thread.line_length = ply + 1
    if as_wild:
        wild.cards, wild.is_mine = wild.cards | 1 << card, state.mover == thread.bounds.me
    make_move_with(state, place, WILD if as_wild else sides_at(maze, place), taken)
    changed = 1 << card | taken if thread.plies - ply > TABLE_FROM else 0
    next_key, next_tag = layout_hash(maze, changed, layout_key, layout_tag)
    thread.pickers[ply + 1].history_hash = history_hash_after(picker.history_hash, card, taken)
    verdict = _search(thread, ply + 1, next_key, next_tag, may_defer)
    unmake_move(state, place, taken)
    wild.cards, wild.is_mine = wild_cards, is_mine
    show_maze_to_mover(thread)
    return verdict


@helper
def _search_wild(thread: SearchThread, ply: int, layout_key: int, layout_tag: int, may_defer: bool) -> int:
    """The verdict after the move in hand with its card laid wild, which is searched once for all its rotations."""
    picker = thread.pickers[ply]
    place = picker.place & ~ROTATION_BITS
    known = picker.tried_wild[fold(place ^ picker.taken, STIR) & (WILD_SLOTS - 1)]
    if known.visit != picker.visit or known.place != place or known.taken != picker.taken:
        known.visit, known.place, known.taken, known.verdict = picker.visit, place, picker.taken, OPEN
        if has_other_rotations(thread.state.maze, place):
            known.verdict = _search_move(thread, ply, layout_key, layout_tag, may_defer, True)
    return known.verdict


@helper
def _search(thread: SearchThread, ply: int, layout_key: int, layout_tag: int, may_defer: bool) -> int:
    """The verdict here; or STOPPED; or BUSY, if `may_defer` and another thread is in this position."""
    state, maze, table, picker = thread.state, thread.state.maze, thread.table, thread.pickers[ply]
    me, mover, left = thread.bounds.me, state.mover, thread.plies - ply
    won, lost = (HOLDS, FAILS) if mover == me else (FAILS, HOLDS)
    margin = thread.target - lead_of(state, me)

    # Step 1. Stop if the budget is spent or the search is called off.
    if must_stop(table):
        return STOPPED

    # Step 2. A closed maze ends the game, and the depth limit ends the line.
    if not has_exit(maze) and not thread.wild.cards:
        return HOLDS if margin <= 0 else FAILS
    if may_be_closed(maze, thread.wild):
        return HOLDS if thread.wild.is_mine else FAILS  # which shows nothing
    if ply >= thread.depth:
        return thread.at_depth

    show_maze_to_mover(thread)
    against_wild = maze.hidden != 0
    plays_wild = thread.wild.cards != 0 and not against_wild

    # Step 3. The last move only has to count. If it needed no card, the bounds would have settled it in step 7.
    if left == 1 and ply:
        need = margin if mover == me else state.won[me] - state.won[mover] - thread.target + 1
        thread.line_length = ply + 1
        thread.pruned.last_move += CHECKED
        return won if can_take(state, picker, state.hands[mover], need) else lost

    key, tag, first_node = 0, 0, table.nodes
    tabled, shared = left >= TABLE_FROM, left >= SHARE_FROM and table.threads > 1
    if tabled:
        # Step 4. The table. The root is searched, so that its move can be told.
        situation = _situation(thread, ply)
        key, tag = layout_key ^ situation, layout_tag ^ scramble(situation)
        entry = probe(table, key, tag)
        if ply and verdict_of(entry, margin) != OPEN:
            thread.pruned.table += CHECKED
            return verdict_of(entry, margin)
        if entry != NO_ENTRY:
            picker.tt_move = tt_move_of(entry)
        elif state.players > 1 and left >= LOOK_AHEAD_FROM:  # the ranking is better than what worked in a sibling
            picker.tt_move = 0

        # Step 5. Put off a position that another thread is searching.
        if shared:
            if may_defer and is_busy(table, key):
                return BUSY
            mark_busy(table, key, True)

    # Step 6. Skip the cards that the bounds refute, wherever they are laid.
    choose_cards(thread, picker, left, lost)

    # Step 7. Try moves until one wins: the hint, the takes, then the idle moves that no threat refutes. A move is
    # made only if the bounds leave it open. A second pass takes up those that were put off.
    verdict, deferred, tried = lost, False, 0
    for second_pass in range(2):
        start_picking(picker, maze, left < TAKES_FIRST_FROM, not plays_wild)
        picker.visit += 1
        while verdict == lost and next_move(thread, picker, left, lost, state.players > 1 and not plays_wild):
            thread.line_length = ply + 1
            verdict = settled_after(thread, picker.history_hash, maze.cards, card_of(picker.place), picker.taken, left)
            if is_overworked(thread):
                verdict = STOPPED
            elif verdict == OPEN and against_wild and tried >= TRIES_AGAINST_WILD:
                verdict = lost
                break
            elif verdict == OPEN:
                may_wait = tried > 0 and not second_pass
                # Once one move has failed, all are likely to. Only a loss with a wild card says anything of a real one.
                if left >= WILD_FROM and (plays_wild or (tried > 0 and not against_wild)):
                    verdict = _search_wild(thread, ply, layout_key, layout_tag, may_wait)
                    thread.pruned.wild_card += CHECKED * (verdict == lost)
                if verdict == OPEN or (verdict == won and not plays_wild):
                    verdict = _search_move(thread, ply, layout_key, layout_tag, may_wait, False)
                tried += 1
                if verdict == BUSY:
                    verdict, deferred = lost, True
                if shared and ply and verdict == lost and verdict_of(probe(table, key, tag), margin) != OPEN:
                    return verdict_of(probe(table, key, tag), margin)  # another thread has finished this position
        if verdict != lost or not deferred:
            break

    # Step 8. Remember the verdict and the move that won. Not a plan's success, which must come with its line.
    if shared:
        mark_busy(table, key, False)
    if verdict == won:
        picker.tt_move = picker.place
        thread.history[history_slot(picker.place)] += 1 << min(left, 20)
    if tabled and verdict != STOPPED and (verdict == FAILS or state.players > 1):
        store(table, key, tag, margin, verdict, picker.tt_move, table.nodes - first_node)
    return verdict


@kernel
def null_window_search(thread: SearchThread) -> int:
    key, tag = layout_hash(thread.state.maze, thread.state.maze.cards, 0, 0)
    root = thread.pickers[0]
    root.history_hash = scramble(root.history_hash)  # a new question: nothing settled so far applies
    state, verdict = thread.state, _search(thread, 0, key, tag, False)
    mover_won = verdict == (HOLDS if state.mover == thread.bounds.me else FAILS)
    if not (mover_won and has_exit(state.maze)):
        thread.line_length = 0
    elif state.players > 1:
        thread.line_length = 1
    return verdict


@kernel
def most_cards(thread: SearchThread, seat: int, plies: int) -> int:
    return most_cards_winnable(thread.bounds, thread.state, seat, thread.state.maze.cards, plies)
