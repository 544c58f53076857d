"""Null-window alpha-beta: can one player force a given lead against all the others? (A paranoid search.)"""

from typing import Annotated

from waystone.games.base.searching import UNLIMITED_PLIES
from waystone.games.compiled.transposition import (
    BUSY,
    FAILS,
    HOLDS,
    NO_ENTRY,
    OPEN,
    STOPPED,
    TT_MOVE_BITS,
    TranspositionTable,
    is_busy,
    mark_busy,
    must_stop,
    must_stop_after,
    probe,
    store,
    tt_move_of,
    verdict_of,
)
from waystone.games.keltis.cards import END, MAX_PLAYERS, MAX_TILE_POINTS, PATHS
from waystone.games.keltis.kernels.core.frames import MAX_FRAMES, Frame, best_next, fingerprint
from waystone.games.keltis.kernels.core.layouts import (
    ACTION_COUNT,
    BONUS,
    DECLINE,
    DISCARD,
    DRAW,
    PILE,
    PLAY,
    action_of,
    colour_of,
    kind_of,
    operand_of,
)
from waystone.games.keltis.kernels.core.state import (
    BONUS_DUE,
    CARD_DUE,
    DRAW_DUE,
    MAX_PILE,
    OVER,
    State,
    act,
    ends_move,
    fits,
    lead_of,
    list_actions,
    make_child,
    score,
)
from waystone.games.keltis.kernels.search.bounds import Bounds, most_gain
from waystone.games.keltis.kernels.search.reach import is_dead, kind_of_card
from waystone.jit.bits import has, scramble
from waystone.jit.declaring import CHECKED, helper, inline, kernel
from waystone.jit.structs import Bytes, Ints, Struct, assign

SKIP = -1  # the rank of an action that need not be tried
HINT_RANK, STEP_RANK, USEFUL_RANK = 1 << 60, 1 << 40, 1 << 8  # each is added to the action's history
SHARE_FROM = 4  # moves left
MERGES_FROM = 5  # with fewer, giving dead cards one key costs more than it saves
PLY_BITS = UNLIMITED_PLIES.bit_length()
POINT_BITS = 10  # only these are kept of a difference in tile points. Within one search that tells them all apart.
assert 2 * PATHS * END * MAX_TILE_POINTS < 1 << POINT_BITS and PLY_BITS + MAX_PLAYERS * POINT_BITS < 64
assert ACTION_COUNT <= 1 << TT_MOVE_BITS


class Prunings(Struct):
    """How often each rule has cut the search short. They are counted only in the tests."""

    climb_fails: int
    climb_holds: int
    table: int
    last_round_draw: int
    last_round_discard: int
    dead_card: int


class SearchThread(Struct):
    target: int
    plies: int
    depth: int
    at_depth: int
    line_length: int  # how many frames hold the move that got the mover their way
    me: int
    active: int  # players who have cards
    table: TranspositionTable
    pruned: Prunings
    pile: Annotated[Bytes, MAX_PILE]
    history: Annotated[Ints, MAX_PLAYERS, ACTION_COUNT]
    cut_short: int  # counts the verdicts that the depth limit has given
    scratch: State
    bounds: Bounds
    frames: Annotated[list[Frame], MAX_FRAMES]


@helper
def _settled(thread: SearchThread, state: State, lead: int, left: int) -> int:
    """The verdict if one side gets its way by discarding from now on, whatever the other side gains."""
    if lead < thread.target:
        if lead + most_gain(thread.bounds, state, thread.pile, thread.me, thread.me, left) >= thread.target:
            return OPEN
        thread.pruned.climb_fails += CHECKED
        return FAILS
    spare = score(state, state.seats[thread.me]) - thread.target
    for seat in range(state.players):
        if (
            seat != thread.me
            and score(state, state.seats[seat]) + most_gain(thread.bounds, state, thread.pile, seat, thread.me, left)
            > spare
        ):
            return OPEN
    thread.pruned.climb_holds += CHECKED
    return HOLDS


@inline
def _key(thread: SearchThread, state: State, left: int) -> tuple[int, int]:
    """Dead cards of one colour are alike. To the game's true end, it does not matter how many moves were made."""
    plain, situation = thread.scratch, UNLIMITED_PLIES if thread.plies == UNLIMITED_PLIES else left
    for index in range(state.players):
        difference = state.seats[index].points - state.seats[thread.me].points
        situation = situation << POINT_BITS | difference & (1 << POINT_BITS) - 1
    if left < MERGES_FROM:
        return fingerprint(state, situation, True)
    assign(plain, state)
    for index in range(state.players):
        seat = plain.seats[index]
        for slot in range(seat.held):
            seat.hand[slot] = kind_of_card(state, seat.hand[slot])
    for colour in range(PATHS):
        for level in range(state.height[colour]):
            plain.discards[colour][level] = kind_of_card(state, state.discards[colour][level])
    return fingerprint(plain, situation, True)


@inline
def _key_at_depth(thread: SearchThread, key: int, ply: int) -> int:
    """The key for a verdict that rests on lines which the depth limit cut short."""
    return scramble(key ^ (thread.depth - ply) * 2 + (thread.at_depth == HOLDS))


@inline
def _rank_actions(thread: SearchThread, frame: Frame, count: int, left: int, tt_move: int) -> None:
    state, seat = frame.state, frame.state.seats[frame.state.mover]
    # In the last round no drawn card is ever played. Unless the pile can still run out, all draws are then
    # alike, and so are all discards.
    last_round = left == 1 or (left <= thread.active and state.pile_size - state.drawn >= left)
    discarded, dead_colours = False, 0
    for index in range(count):
        action = frame.actions[index]
        kind, operand = kind_of(action), operand_of(action)
        rank = thread.history[state.mover][action]
        if kind == PLAY or kind == BONUS:
            rank += STEP_RANK
        elif kind == DRAW and operand != PILE:
            useful = fits(seat, state.discards[operand][state.height[operand] - 1])
            rank = SKIP if last_round else rank + USEFUL_RANK * useful
            thread.pruned.last_round_draw += CHECKED * last_round
        elif kind == DISCARD:
            rank = SKIP if last_round and discarded else rank + USEFUL_RANK * (not fits(seat, operand))
            thread.pruned.last_round_discard += CHECKED * (last_round and discarded)
            discarded = True
            if rank != SKIP and is_dead(state, operand):  # one dead card of a colour stands for all
                rank = SKIP if has(dead_colours, colour_of(operand)) else rank
                thread.pruned.dead_card += CHECKED * (rank == SKIP)
                dead_colours |= 1 << colour_of(operand)
        frame.ranks[index] = HINT_RANK if action == tt_move and rank != SKIP else rank


@helper
def _search(thread: SearchThread, level: int, ply: int, may_defer: bool) -> int:
    """The verdict here; or STOPPED; or BUSY, if `may_defer` and another thread is in this position.

    A node is one action. `level` counts actions from the root, and `ply` whole moves.
    """
    frame, table, left = thread.frames[level], thread.table, thread.plies - ply
    state, first_node = frame.state, table.nodes
    won, lost = (HOLDS, FAILS) if state.mover == thread.me else (FAILS, HOLDS)

    # Step 1. Stop if the budget is spent or the search is called off.
    if must_stop(table):
        return STOPPED

    margin = 0
    if state.phase != DRAW_DUE:
        # Step 2. At the end of the game or at the horizon, the score decides.
        lead = lead_of(state, thread.me)
        margin = thread.target - lead
        if state.phase == OVER or left == 0:
            return HOLDS if margin <= 0 else FAILS

        # Step 3. The climb bound, and the depth limit. The root is searched, so that its move can be told.
        if state.phase == CARD_DUE and ply:
            thread.bounds.effort = 0
            verdict = _settled(thread, state, lead, left)
            if must_stop_after(table, thread.bounds.effort):
                return STOPPED
            if verdict != OPEN or ply >= thread.depth:
                thread.cut_short += verdict == OPEN
                return thread.at_depth if verdict == OPEN else verdict

    key, tag, tt_move, cut_short = 0, 0, -1, thread.cut_short
    tabled = state.phase == BONUS_DUE or (state.phase == CARD_DUE and left > 1)
    shared = state.phase == CARD_DUE and left >= SHARE_FROM and table.threads > 1
    if tabled:
        # Step 4. The table. Within the first move only a loss is taken from it, since a win must name its move.
        key, tag = _key(thread, state, left)
        entry = probe(table, key, tag)
        verdict = verdict_of(entry, margin)
        if verdict == OPEN and thread.depth < thread.plies:
            shallow = probe(table, _key_at_depth(thread, key, ply), tag)
            entry, verdict = entry if shallow == NO_ENTRY else shallow, verdict_of(shallow, margin)
            thread.cut_short += verdict != OPEN
        if verdict == lost or (ply and verdict == won):
            thread.pruned.table += CHECKED
            return verdict
        tt_move = -1 if entry == NO_ENTRY else tt_move_of(entry)

        # Step 5. Put off a position that another thread is searching.
        if shared:
            if may_defer and is_busy(table, key):
                return BUSY
            mark_busy(table, key, True)

    # Step 6. Rank the actions, with the last round's draws and discards merged.
    count, child = list_actions(state, frame.actions), thread.frames[level + 1].state
    _rank_actions(thread, frame, count, left, tt_move)

    # Step 7. Try them until one wins. A second pass takes up those that were put off.
    verdict, deferred = lost, False
    for second_pass in range(2):
        for index in range(count):
            action = best_next(frame, index, count)
            if frame.ranks[index] == SKIP:
                break
            make_child(child, state, thread.pile, action)
            ended = ends_move(child)
            defer = not second_pass and (index > 0 or (may_defer and state.phase != CARD_DUE))
            verdict = _search(thread, level + 1, ply + ended, defer)
            if ended and not ply:
                thread.line_length = level + 1
            if verdict == BUSY:
                verdict, deferred = lost, True
            if shared and ply and verdict == lost and verdict_of(probe(table, key, tag), margin) != OPEN:
                return verdict_of(probe(table, key, tag), margin)  # another thread has finished this position
            if verdict != lost:
                break
        if verdict != lost or not deferred:
            break
        if may_defer and state.phase != CARD_DUE:
            return BUSY  # let the move's first action go on to its other choices

    # Step 8. Remember the verdict, and the action that won.
    if shared:
        mark_busy(table, key, False)
    if verdict != thread.at_depth:
        thread.cut_short = cut_short  # it stands, whatever the lines that were cut short hold
    if verdict == won:
        tt_move = frame.action
        thread.history[state.mover][tt_move] += 1 << min(thread.depth - ply, 12)
    if tabled and verdict != STOPPED:
        key = key if thread.cut_short == cut_short else _key_at_depth(thread, key, ply)
        store(table, key, tag, margin, verdict, max(tt_move, 0), table.nodes - first_node)
    return verdict


@kernel
def null_window_search(thread: SearchThread) -> int:
    thread.line_length = 0
    verdict = _search(thread, 0, 0, False)
    if verdict != (HOLDS if thread.frames[0].state.mover == thread.me else FAILS):
        thread.line_length = 0
    return verdict


@kernel
def make_action(thread: SearchThread, action: int) -> None:
    state = thread.frames[0].state
    if state.phase == BONUS_DUE and kind_of(action) == DRAW:
        act(state, thread.pile, action_of(DECLINE, False, 0))
    act(state, thread.pile, action)


@kernel
def score_bounds(thread: SearchThread, seat: int, plies: int) -> tuple[int, int]:
    state = thread.frames[0].state
    now = score(state, state.seats[seat])
    return now, now if state.phase == OVER else now + most_gain(
        thread.bounds, state, thread.pile, seat, thread.me, plies
    )
