"""Proves or refutes that one player can force a given lead. A plan is the same question with one player."""

from typing import Annotated

from waystone.core.compiled.bits import fold, members, scramble, size
from waystone.core.compiled.jit import helper, inline, kernel
from waystone.core.compiled.structs import Ints, Struct
from waystone.core.compiled.table import (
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
    recall,
    remember,
    verdict_of,
)
from waystone.labyrinth.kernels.bounds import Bounds, haul
from waystone.labyrinth.kernels.maze import (
    CELL_MASK,
    Maze,
    add_matching_places,
    distinct,
    has_exit,
    largest_take,
    lay,
    remove,
    sides_at,
    take_back,
)
from waystone.labyrinth.kernels.ordering import HISTORY_SLOTS, Picker, history_slot, pick, start_picking
from waystone.labyrinth.kernels.state import State, lead_of, pass_card, unpass_card

TABLE_FROM, SHARE_FROM = 3, 4  # moves left; below these, the table and sharing cost more than they save


class Proof(Struct):
    target: int
    plies: int
    depth: int
    at_depth: int
    line_length: int  # how many pickers hold the moves that got the mover their way
    table: Table
    bounds: Bounds
    state: State
    history: Annotated[Ints, HISTORY_SLOTS]
    pickers: Annotated[list[Picker], 66]


@helper
def _settled_after(proof: Proof, card: int, taken: int, left: int) -> int:
    """A move's verdict if the bounds give one: no count ever falls, and nobody wins more than their haul."""
    state, me, mover = proof.state, proof.bounds.me, proof.state.mover
    cards, verdict = state.maze.cards ^ taken | 1 << card, HOLDS
    state.won[mover] += size(taken)
    pass_card(state, card)
    lead = lead_of(state, me)
    if lead < proof.target:
        verdict = FAILS if lead + haul(proof.bounds, state, me, cards, left - 1) < proof.target else OPEN
    else:
        for seat in range(state.players):
            margin = state.won[me] - state.won[seat] - proof.target
            if seat != me and haul(proof.bounds, state, seat, cards, left - 1) > margin:
                verdict = OPEN
    unpass_card(state, card, mover)
    state.won[mover] -= size(taken)
    return verdict


@helper
def _can_take(maze: Maze, picker: Picker, hand: int, need: int) -> bool:
    places = picker.places
    for card in members(hand):
        if size(maze.partners[card] & maze.cards) >= need:
            places.count = 0
            add_matching_places(maze, card, need, places)
            for index in range(places.count):
                picker.place = places.place[index]
                picker.taken = largest_take(maze, picker.place & CELL_MASK, places.matches[index], need)
                if picker.taken:
                    return True
    return False


@inline
def _layout(maze: Maze, cards: int, key: int, tag: int) -> tuple[int, int]:
    """The maze's fingerprint with these cards added or removed."""
    for card in members(cards):
        word = scramble(card << 22 | maze.sides[card] << 14 | maze.cell[card])
        key, tag = key ^ word, tag ^ fold(word, 0x2D358DCCAA6C78A5)
    return key, tag


@inline
def _situation(proof: Proof, ply: int) -> int:
    state, left, depth = proof.state, proof.plies - ply, proof.depth - ply
    word = scramble(((depth << 1 | (proof.at_depth if depth < left else 0)) << 12 | left) << 3 | state.mover)
    for seat in range(state.players):
        word = scramble(word ^ state.hands[seat]) ^ state.won[seat] - state.won[proof.bounds.me]
    return scramble(word ^ state.drawn << 32)


@helper
def _choose_cards(proof: Proof, picker: Picker, left: int, lost: int) -> None:
    """Skip a card if the bounds refute it both with no take and with all its partners: every take lies between."""
    maze = proof.state.maze
    picker.taking, picker.idle = 0, 0
    for card in members(distinct(maze, proof.state.hands[proof.state.mover] & proof.state.known)):
        partners = maze.partners[card] & maze.cards
        if _settled_after(proof, card, 0, left) != lost:
            picker.idle |= 1 << card
            picker.taking |= 1 << card
        elif partners and _settled_after(proof, card, partners, left) != lost:
            picker.taking |= 1 << card


@helper
def _search(proof: Proof, ply: int, layout_key: int, layout_tag: int, may_defer: bool) -> int:
    """The claim's verdict here; or STOPPED; or BUSY, if `may_defer` and another thread is in this position."""
    state, maze, table, picker = proof.state, proof.state.maze, proof.table, proof.pickers[ply]
    me, mover, left = proof.bounds.me, state.mover, proof.plies - ply
    won, lost = (HOLDS, FAILS) if mover == me else (FAILS, HOLDS)
    margin = proof.target - lead_of(state, me)
    if must_stop(table):
        return STOPPED
    if not has_exit(maze):
        return HOLDS if margin <= 0 else FAILS
    if ply >= proof.depth:
        return proof.at_depth
    if left == 1 and ply:  # the last move only has to count; the bounds have settled it if it needs no card
        need = margin if mover == me else state.won[me] - state.won[mover] - proof.target + 1
        proof.line_length = ply + 1
        return won if _can_take(maze, picker, state.hands[mover], need) else lost

    key, tag, first_node = 0, 0, table.nodes
    tabled, shared = left >= TABLE_FROM, left >= SHARE_FROM and table.threads > 1
    if tabled:
        situation = _situation(proof, ply)
        key, tag = layout_key ^ situation, layout_tag ^ scramble(situation)
        entry = recall(table, key, tag)
        if ply and verdict_of(entry, margin) != OPEN:
            return verdict_of(entry, margin)
        if entry != UNKNOWN:
            picker.hint = hint_of(entry)
        if shared:
            if may_defer and is_busy(table, key):
                return BUSY
            mark_busy(table, key, True)

    _choose_cards(proof, picker, left, lost)
    exits = maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3]
    verdict, deferred, tried = lost, False, 0
    last_card, last_taken, settled = -1, 0, OPEN
    for second_pass in range(2):
        start_picking(picker, maze)
        while verdict == lost and pick(picker, maze, proof.history):
            place, taken = picker.place, picker.taken
            card = place >> 16
            if card != last_card or taken != last_taken:
                last_card, last_taken, settled = card, taken, _settled_after(proof, card, taken, left)
            verdict, proof.line_length = settled, ply + 1
            if verdict == OPEN:
                lay(maze, card, sides_at(maze, place), place & CELL_MASK)
                if taken:
                    remove(maze, taken)
                state.won[mover] += size(taken)
                pass_card(state, card)
                next_key, next_tag = _layout(maze, 1 << card | taken if left > TABLE_FROM else 0, layout_key, layout_tag)
                verdict = _search(proof, ply + 1, next_key, next_tag, tried > 0 and not second_pass)
                unpass_card(state, card, mover)
                state.won[mover] -= size(taken)
                take_back(maze, card, taken)
                maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3] = exits
                tried += 1
                if verdict == BUSY:
                    verdict, deferred = lost, True
                if shared and ply and verdict == lost and verdict_of(recall(table, key, tag), margin) != OPEN:
                    return verdict_of(recall(table, key, tag), margin)  # another thread has finished this position
        if verdict != lost or not deferred:
            break

    if shared:
        mark_busy(table, key, False)
    if verdict == won:
        picker.hint = picker.place
        proof.history[history_slot(picker.place)] += 1 << min(left, 20)
    # A plan's success is not stored, so that every success comes with its line.
    if tabled and verdict != STOPPED and (verdict == FAILS or state.players > 1):
        remember(table, key, tag, margin, verdict, picker.hint, table.nodes - first_node)
    return verdict


@kernel
def prove(proof: Proof) -> int:
    key, tag = _layout(proof.state.maze, proof.state.maze.cards, 0, 0)
    state, verdict = proof.state, _search(proof, 0, key, tag, False)
    mover_won = verdict == (HOLDS if state.mover == proof.bounds.me else FAILS)
    if not (mover_won and has_exit(state.maze)):
        proof.line_length = 0
    elif state.players > 1:
        proof.line_length = 1
    return verdict


@kernel
def most_cards(proof: Proof, seat: int, plies: int) -> int:
    return haul(proof.bounds, proof.state, seat, proof.state.maze.cards, plies)
