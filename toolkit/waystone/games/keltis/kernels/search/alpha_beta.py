"""Proves or refutes that one player can force a given lead against all the others."""

from typing import Annotated

from waystone.engine.transposition import (
    BUSY,
    FAILS,
    HINT_BITS,
    HOLDS,
    NO_ENTRY,
    OPEN,
    STOPPED,
    Table,
    hint_of,
    is_busy,
    mark_busy,
    must_stop,
    must_stop_after,
    recall,
    remember,
    verdict_of,
)
from waystone.game.searching import UNLIMITED_PLIES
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
PLY_BITS = UNLIMITED_PLIES.bit_length()
POINT_BITS = 10  # only these are kept of a difference in tile points. Within one search that tells them all apart.
assert 2 * PATHS * END * MAX_TILE_POINTS < 1 << POINT_BITS and PLY_BITS + MAX_PLAYERS * POINT_BITS < 64
assert ACTION_COUNT <= 1 << HINT_BITS


class Prunings(Struct):
    """How often each rule has cut the search short. They are counted only in the tests."""

    climb_fails: int
    climb_holds: int
    table: int
    last_round_draw: int
    last_round_discard: int
    dead_card: int


class Proof(Struct):
    target: int
    plies: int
    depth: int
    at_depth: int
    line_length: int  # how many frames hold the move that got the mover their way
    me: int
    active: int  # players who have cards
    table: Table
    pruned: Prunings
    pile: Annotated[Bytes, MAX_PILE]
    history: Annotated[Ints, MAX_PLAYERS, ACTION_COUNT]
    cut_short: int  # counts the verdicts that the claim's depth has given
    scratch: State
    bounds: Bounds
    frames: Annotated[list[Frame], MAX_FRAMES]


@helper
def _settled(proof: Proof, state: State, lead: int, left: int) -> int:
    """The verdict if one side gets its way by discarding from now on, whatever the other side gains."""
    if lead < proof.target:
        if lead + most_gain(proof.bounds, state, proof.pile, proof.me, proof.me, left) >= proof.target:
            return OPEN
        proof.pruned.climb_fails += CHECKED
        return FAILS
    spare = score(state, state.seats[proof.me]) - proof.target
    for seat in range(state.players):
        if (
            seat != proof.me
            and score(state, state.seats[seat]) + most_gain(proof.bounds, state, proof.pile, seat, proof.me, left)
            > spare
        ):
            return OPEN
    proof.pruned.climb_holds += CHECKED
    return HOLDS


@inline
def _key(proof: Proof, state: State, left: int) -> tuple[int, int]:
    """Dead cards of one colour are alike. To the game's true end, it does not matter how many moves were made."""
    plain, situation = proof.scratch, UNLIMITED_PLIES if proof.plies == UNLIMITED_PLIES else left
    assign(plain, state)
    for index in range(state.players):
        seat, difference = plain.seats[index], state.seats[index].points - state.seats[proof.me].points
        situation = situation << POINT_BITS | difference & (1 << POINT_BITS) - 1
        for slot in range(seat.held):
            seat.hand[slot] = kind_of_card(state, seat.hand[slot])
    for colour in range(PATHS):
        for level in range(state.height[colour]):
            plain.discards[colour][level] = kind_of_card(state, state.discards[colour][level])
    return fingerprint(plain, situation, True)


@inline
def _key_at_depth(proof: Proof, key: int, ply: int) -> int:
    """For a verdict that rests on lines which the claim's depth cut short."""
    return scramble(key ^ (proof.depth - ply) * 2 + (proof.at_depth == HOLDS))


@inline
def _rank_actions(proof: Proof, frame: Frame, count: int, left: int, hint: int) -> None:
    state, seat = frame.state, frame.state.seats[frame.state.mover]
    # In the last round no drawn card is ever played. Unless the pile can still run out, all draws are then
    # alike, and so are all discards.
    last_round = left == 1 or (left <= proof.active and state.pile_size - state.drawn >= left)
    discarded, dead_colours = False, 0
    for index in range(count):
        action = frame.actions[index]
        kind, operand = kind_of(action), operand_of(action)
        rank = proof.history[state.mover][action]
        if kind == PLAY or kind == BONUS:
            rank += STEP_RANK
        elif kind == DRAW and operand != PILE:
            useful = fits(seat, state.discards[operand][state.height[operand] - 1])
            rank = SKIP if last_round else rank + USEFUL_RANK * useful
            proof.pruned.last_round_draw += CHECKED * last_round
        elif kind == DISCARD:
            rank = SKIP if last_round and discarded else rank + USEFUL_RANK * (not fits(seat, operand))
            proof.pruned.last_round_discard += CHECKED * (last_round and discarded)
            discarded = True
            if rank != SKIP and is_dead(state, operand):  # one dead card of a colour stands for all
                rank = SKIP if has(dead_colours, colour_of(operand)) else rank
                proof.pruned.dead_card += CHECKED * (rank == SKIP)
                dead_colours |= 1 << colour_of(operand)
        frame.ranks[index] = HINT_RANK if action == hint and rank != SKIP else rank


@helper
def _search(proof: Proof, level: int, ply: int, may_defer: bool) -> int:
    """The claim's verdict here; or STOPPED; or BUSY, if `may_defer` and another thread is in this position.

    A node is one action. `level` counts actions from the root, and `ply` whole moves.
    """
    frame, table, left = proof.frames[level], proof.table, proof.plies - ply
    state, first_node = frame.state, table.nodes
    won, lost = (HOLDS, FAILS) if state.mover == proof.me else (FAILS, HOLDS)

    # Step 1. Stop if the budget is spent or the search is called off.
    if must_stop(table):
        return STOPPED

    margin = 0
    if state.phase != DRAW_DUE:
        # Step 2. At the end of the game or at the horizon, the score decides.
        lead = lead_of(state, proof.me)
        margin = proof.target - lead
        if state.phase == OVER or left == 0:
            return HOLDS if margin <= 0 else FAILS

        # Step 3. The climb bound, and the claim's own depth. The root is searched, so that its move can be told.
        if state.phase == CARD_DUE and ply:
            proof.bounds.effort = 0
            verdict = _settled(proof, state, lead, left)
            if must_stop_after(table, proof.bounds.effort):
                return STOPPED
            if verdict != OPEN or ply >= proof.depth:
                proof.cut_short += verdict == OPEN
                return proof.at_depth if verdict == OPEN else verdict

    key, tag, hint, cut_short = 0, 0, -1, proof.cut_short
    tabled = state.phase == BONUS_DUE or (state.phase == CARD_DUE and left > 1)
    shared = state.phase == CARD_DUE and left >= SHARE_FROM and table.threads > 1
    if tabled:
        # Step 4. The table. Within the first move only a loss is taken from it, since a win must name its move.
        key, tag = _key(proof, state, left)
        entry = recall(table, key, tag)
        verdict = verdict_of(entry, margin)
        if verdict == OPEN and proof.depth < proof.plies:
            shallow = recall(table, _key_at_depth(proof, key, ply), tag)
            entry, verdict = entry if shallow == NO_ENTRY else shallow, verdict_of(shallow, margin)
            proof.cut_short += verdict != OPEN
        if verdict == lost or (ply and verdict == won):
            proof.pruned.table += CHECKED
            return verdict
        hint = -1 if entry == NO_ENTRY else hint_of(entry)

        # Step 5. Put off a position that another thread is searching.
        if shared:
            if may_defer and is_busy(table, key):
                return BUSY
            mark_busy(table, key, True)

    # Step 6. Rank the actions, with the last round's draws and discards merged.
    count, child = list_actions(state, frame.actions), proof.frames[level + 1].state
    _rank_actions(proof, frame, count, left, hint)

    # Step 7. Try them until one wins. A second pass takes up those that were put off.
    verdict, deferred = lost, False
    for second_pass in range(2):
        for index in range(count):
            action = best_next(frame, index, count)
            if frame.ranks[index] == SKIP:
                break
            make_child(child, state, proof.pile, action)
            ended = ends_move(child)
            defer = not second_pass and (index > 0 or (may_defer and state.phase != CARD_DUE))
            verdict = _search(proof, level + 1, ply + ended, defer)
            if ended and not ply:
                proof.line_length = level + 1
            if verdict == BUSY:
                verdict, deferred = lost, True
            if shared and ply and verdict == lost and verdict_of(recall(table, key, tag), margin) != OPEN:
                return verdict_of(recall(table, key, tag), margin)  # another thread has finished this position
            if verdict != lost:
                break
        if verdict != lost or not deferred:
            break
        if may_defer and state.phase != CARD_DUE:
            return BUSY  # let the move's first action go on to its other choices

    # Step 8. Remember the verdict, and the action that won.
    if shared:
        mark_busy(table, key, False)
    if verdict != proof.at_depth:
        proof.cut_short = cut_short  # it stands, whatever the lines that were cut short hold
    if verdict == won:
        hint = frame.action
        proof.history[state.mover][hint] += 1 << min(proof.depth - ply, 12)
    if tabled and verdict != STOPPED:
        key = key if proof.cut_short == cut_short else _key_at_depth(proof, key, ply)
        remember(table, key, tag, margin, verdict, max(hint, 0), table.nodes - first_node)
    return verdict


@kernel
def prove(proof: Proof) -> int:
    proof.line_length = 0
    verdict = _search(proof, 0, 0, False)
    if verdict != (HOLDS if proof.frames[0].state.mover == proof.me else FAILS):
        proof.line_length = 0
    return verdict


@kernel
def make_action(proof: Proof, action: int) -> None:
    state = proof.frames[0].state
    if state.phase == BONUS_DUE and kind_of(action) == DRAW:
        act(state, proof.pile, action_of(DECLINE, False, 0))
    act(state, proof.pile, action)


@kernel
def score_bounds(proof: Proof, seat: int, plies: int) -> tuple[int, int]:
    state = proof.frames[0].state
    now = score(state, state.seats[seat])
    return now, now if state.phase == OVER else now + most_gain(proof.bounds, state, proof.pile, seat, proof.me, plies)
