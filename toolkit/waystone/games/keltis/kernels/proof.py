"""Proves or refutes that one player can force a given lead against all the others."""

from typing import Annotated

from waystone.games.keltis.kernels.bounds import Bounds, most_gain
from waystone.games.keltis.kernels.frames import MAX_FRAMES, Frame, best_next, fingerprint
from waystone.games.keltis.kernels.packing import MAX_PILE
from waystone.games.keltis.kernels.state import (
    BONUS,
    BONUS_DUE,
    CARD_DUE,
    DECLINE,
    DISCARD,
    DRAW,
    DRAW_DUE,
    KIND,
    OPERAND,
    OVER,
    PILE,
    PLAY,
    State,
    act,
    fits,
    lead_of,
    list_actions,
    score,
)
from waystone.jit.compiling import helper, inline, kernel
from waystone.jit.structs import Bytes, Ints, Struct, assign
from waystone.jit.table import (
    BUSY,
    FAILS,
    HOLDS,
    OPEN,
    STOPPED,
    UNKNOWN,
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

SKIP = -1  # the rank of an action that need not be tried
SHARE_FROM = 4  # moves left


class Proof(Struct):
    target: int
    plies: int
    depth: int
    at_depth: int
    line_length: int  # how many frames hold the move that got the mover their way
    me: int
    active: int  # players who have cards
    table: Table
    pile: Annotated[Bytes, MAX_PILE]
    history: Annotated[Ints, 4, 5 << 8]
    bounds: Bounds
    frames: Annotated[list[Frame], MAX_FRAMES]


@helper
def _settled(proof: Proof, state: State, lead: int, left: int) -> int:
    """The verdict if one side gets its way by discarding from now on, whatever the other side gains."""
    if lead < proof.target:
        return FAILS if lead + most_gain(proof.bounds, state, proof.me, proof.me, left) < proof.target else OPEN
    spare = score(state.seats[proof.me]) - proof.target
    for seat in range(state.players):
        if seat != proof.me and score(state.seats[seat]) + most_gain(proof.bounds, state, seat, proof.me, left) > spare:
            return OPEN
    return HOLDS


@inline
def _rank_actions(proof: Proof, frame: Frame, count: int, left: int, hint: int) -> None:
    state, seat = frame.state, frame.state.seats[frame.state.mover]
    # In the last round no drawn card is ever played. Unless the pile can still run out, all draws are then
    # alike, and so are all discards.
    last_round = left == 1 or (left <= proof.active and state.pile_size - state.drawn >= left)
    discarded = False
    for index in range(count):
        action = frame.actions[index]
        kind, operand = action & KIND, action & OPERAND
        rank = proof.history[state.mover][action]
        if kind == PLAY or kind == BONUS:
            rank += 1 << 40
        elif kind == DRAW and operand != PILE:
            useful = fits(seat, state.discards[operand][state.height[operand] - 1])
            rank = SKIP if last_round else rank + (useful << 8)
        elif kind == DISCARD:
            rank = SKIP if last_round and discarded else rank + ((not fits(seat, operand)) << 8)
            discarded = True
        frame.ranks[index] = 1 << 60 if action == hint and rank != SKIP else rank


@helper
def _search(proof: Proof, level: int, ply: int, may_defer: bool) -> int:
    """The claim's verdict here; or STOPPED; or BUSY, if `may_defer` and another thread is in this position."""
    frame, table, left = proof.frames[level], proof.table, proof.plies - ply
    state, first_node = frame.state, table.nodes
    if must_stop(table):
        return STOPPED
    key, tag, margin, hint = 0, 0, 0, -1
    tabled = state.phase == BONUS_DUE or (state.phase == CARD_DUE and left > 1)
    shared = state.phase == CARD_DUE and left >= SHARE_FROM and table.threads > 1
    if state.phase != DRAW_DUE:
        lead = lead_of(state, proof.me)
        margin = proof.target - lead
        if state.phase == OVER or left == 0:
            return HOLDS if margin <= 0 else FAILS
        if state.phase == CARD_DUE and ply:
            proof.bounds.effort = 0
            verdict = _settled(proof, state, lead, left)
            if must_stop_after(table, proof.bounds.effort):
                return STOPPED
            if verdict != OPEN or ply >= proof.depth:
                return proof.at_depth if verdict == OPEN else verdict
    if tabled:
        situation = ((proof.depth - ply) << 1 | (proof.at_depth if proof.depth < proof.plies else 0)) << 10 | left
        for seat in range(state.players):
            situation = situation << 10 | (state.seats[seat].points - state.seats[proof.me].points) & 1023
        key, tag = fingerprint(state, situation, True)
        entry = recall(table, key, tag)
        if ply and verdict_of(entry, margin) != OPEN:  # the first move is searched, so that it can be told
            return verdict_of(entry, margin)
        if not ply and verdict_of(entry, margin) == (FAILS if state.mover == proof.me else HOLDS):
            return verdict_of(entry, margin)
        hint = -1 if entry == UNKNOWN else hint_of(entry)
        if shared:
            if may_defer and is_busy(table, key):
                return BUSY
            mark_busy(table, key, True)

    won, lost = (HOLDS, FAILS) if state.mover == proof.me else (FAILS, HOLDS)
    count, child = list_actions(state, frame.actions), proof.frames[level + 1].state
    _rank_actions(proof, frame, count, left, hint)
    verdict, deferred = lost, False
    for second_pass in range(2):
        for index in range(count):
            action = best_next(frame, index, count)
            if frame.ranks[index] == SKIP:
                break
            assign(child, state)
            act(child, proof.pile, action)
            ended = child.phase == CARD_DUE or child.phase == OVER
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

    if shared:
        mark_busy(table, key, False)
    if verdict == won:
        hint = frame.action
        proof.history[state.mover][hint] += 1 << min(proof.depth - ply, 12)
    if tabled and verdict != STOPPED:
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
    if state.phase == BONUS_DUE and action & KIND == DRAW:
        act(state, proof.pile, DECLINE)
    act(state, proof.pile, action)


@kernel
def score_range(proof: Proof, seat: int, plies: int) -> tuple[int, int]:
    state = proof.frames[0].state
    now = score(state.seats[seat])
    return now, now if state.phase == OVER else now + most_gain(proof.bounds, state, seat, proof.me, plies)
