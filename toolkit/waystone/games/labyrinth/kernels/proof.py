"""Proves or refutes that one player can force a given lead. A plan is the same question with one player."""

from typing import Annotated

from waystone.contract.claims import UNLIMITED_PLIES
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_PLAYERS
from waystone.games.labyrinth.kernels.bounds import Bounds, most_cards_winnable
from waystone.games.labyrinth.kernels.layouts import CELL, PLACE, SIDES, card_of, cell_of
from waystone.games.labyrinth.kernels.maze import Maze, count_exits, distinct, has_exit
from waystone.games.labyrinth.kernels.ordering import (
    HINT,
    HISTORY_SLOTS,
    MAX_THREATS,
    NO_TAKES,
    Picker,
    history_slot,
    list_idle_moves,
    list_takes,
    pick,
    start_picking,
)
from waystone.games.labyrinth.kernels.places import add_taking_places
from waystone.games.labyrinth.kernels.state import State, lead_of, make_move, pass_card, unmake_move, unpass_card
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import STIR, bit_length, fold, members, scramble, size
from waystone.jit.declaring import CHECKED, helper, inline, kernel
from waystone.jit.structs import Ints, Struct
from waystone.jit.table import (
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

SETTLED_SLOTS = 1 << 11
EFFORT_BETWEEN_LOOKS = 1 << 12
# With fewer moves left than these, the table, sharing and looking ahead cost more than they save.
TABLE_FROM, SHARE_FROM, LOOK_AHEAD_FROM = 3, 5, 6

SCRATCH_PICKER = MAX_CARDS + 1
PLY_BITS = 10
horizon_of = Layout(
    depth=Bits(PLY_BITS, UNLIMITED_PLIES),
    hopeful=Bits(1),
    left=Bits(PLY_BITS, UNLIMITED_PLIES),
    mover=Bits(3, MAX_PLAYERS),
    drawn=Bits(8, MAX_CARDS),
).packer()
lying_of = Layout(card=Bits(6, MAX_CARDS - 1), sides=Bits(SIDES.width), cell=Bits(CELL.width)).packer()
assert PLACE.width <= HINT_BITS


class Prunings(Struct):
    """How often each rule has cut the search short. They are counted only in the tests."""

    bound_fails: int
    bound_holds: int
    whole_card: int
    idle_moves: int
    last_move: int
    table: int


class Settled(Struct):
    """A remembered answer of `_bound_verdict`."""

    history_hash: int
    verdict: int


class Proof(Struct):
    target: int
    plies: int
    depth: int
    at_depth: int
    line_length: int  # how many pickers hold the moves that got the mover their way
    table: Table
    pruned: Prunings
    bounds: Bounds
    state: State
    settled: Annotated[list[Settled], SETTLED_SLOTS]
    history: Annotated[Ints, HISTORY_SLOTS]
    pickers: Annotated[list[Picker], SCRATCH_PICKER + 1]


@helper
def _bound_verdict(proof: Proof, cards: int, card: int, taken: int, left: int) -> int:
    """A move's verdict if the bounds give one: no count ever falls, and nobody wins more than the bound."""
    state, me, mover = proof.state, proof.bounds.me, proof.state.mover
    cards, verdict = cards ^ taken | 1 << card, HOLDS
    state.won[mover] += size(taken)
    pass_card(state, card)
    lead = lead_of(state, me)
    if lead < proof.target:
        verdict = FAILS if lead + most_cards_winnable(proof.bounds, state, me, cards, left - 1) < proof.target else OPEN
    else:
        for seat in range(state.players):
            margin = state.won[me] - state.won[seat] - proof.target
            if seat != me and most_cards_winnable(proof.bounds, state, seat, cards, left - 1) > margin:
                verdict = OPEN
    unpass_card(state, card, mover)
    state.won[mover] -= size(taken)
    proof.pruned.bound_fails += CHECKED * (verdict == FAILS and left > 1)
    proof.pruned.bound_holds += CHECKED * (verdict == HOLDS and left > 1)
    return verdict


@inline
def _history_hash_after(history_hash: int, card: int, taken: int) -> int:
    """A hash of the cards laid and taken since the root: all that the bounds depend on."""
    return scramble(scramble(history_hash ^ taken) ^ card)


@inline
def _settled_after(proof: Proof, history_hash: int, cards: int, card: int, taken: int, left: int) -> int:
    history_hash = _history_hash_after(history_hash, card, taken)
    entry = proof.settled[history_hash & (SETTLED_SLOTS - 1)]
    if entry.history_hash != history_hash:
        entry.history_hash, entry.verdict = history_hash, _bound_verdict(proof, cards, card, taken, left)
    return entry.verdict


@helper
def _can_take(state: State, picker: Picker, hand: int, need: int) -> bool:
    maze, places = state.maze, picker.places
    places.count = 0
    for card in members(hand):
        if size(maze.partners[card] & maze.cards) >= need:
            add_taking_places(maze, state.spots, card, need, 1, places)
            if places.count:
                picker.place, picker.taken = places.place[0], places.largest[0]
                return True
    return False


@inline
def _layout(maze: Maze, cards: int, key: int, tag: int) -> tuple[int, int]:
    """The maze's fingerprint with these cards added or removed."""
    for card in members(cards):
        word = scramble(lying_of(card, maze.sides[card], maze.cell[card]))
        key, tag = key ^ word, tag ^ fold(word, STIR)
    return key, tag


@inline
def _situation(proof: Proof, ply: int) -> int:
    state, left, depth = proof.state, proof.plies - ply, proof.depth - ply
    word = scramble(horizon_of(depth, depth < left and proof.at_depth == HOLDS, left, state.mover, state.drawn))
    for seat in range(state.players):
        word = scramble(word ^ state.hands[seat]) ^ state.won[seat] - state.won[proof.bounds.me]
    return scramble(word)


@helper
def _choose_cards(proof: Proof, picker: Picker, left: int, lost: int) -> None:
    """Skip a card if the bounds refute it both with no take and with all its partners: every take lies between."""
    maze = proof.state.maze
    picker.taking, picker.idle = 0, 0
    for card in members(distinct(maze, proof.state.hands[proof.state.mover] & proof.state.known)):
        partners = maze.partners[card] & maze.cards
        if _settled_after(proof, picker.history_hash, maze.cards, card, 0, left) != lost:
            picker.idle |= 1 << card
            picker.taking |= 1 << card
        elif partners and _settled_after(proof, picker.history_hash, maze.cards, card, partners, left) != lost:
            picker.taking |= 1 << card
            proof.pruned.idle_moves += CHECKED
        else:
            proof.pruned.whole_card += CHECKED


@helper
def _find_threats(proof: Proof, picker: Picker, left: int, lost: int) -> None:
    """Takes that the other side could make next on the maze as it is, and that the bounds say would win."""
    state, maze, places, mover = proof.state, proof.state.maze, picker.places, proof.state.mover
    picker.threat_count = 0
    for card in members(picker.idle if left > 1 else 0):
        pass_card(state, card)
        history_hash = _history_hash_after(picker.history_hash, card, 0)
        cards, opposed = maze.cards | 1 << card, (state.mover == proof.bounds.me) != (mover == proof.bounds.me)
        for reply in members(state.hands[state.mover] if opposed else 0):
            partners = maze.partners[reply] & maze.cards
            if not partners or _settled_after(proof, history_hash, cards, reply, partners, left - 1) != lost:
                continue
            places.count, last_cell = 0, -1
            add_taking_places(maze, state.spots, reply, 1, 4 * MAX_THREATS, places)
            for index in range(places.count):
                cell, taken = cell_of(places.place[index]), places.largest[index]
                wins = cell != last_cell and _settled_after(proof, history_hash, cards, reply, taken, left - 1) == lost
                if wins and picker.threat_count < MAX_THREATS:
                    threat, last_cell = picker.threats[picker.threat_count], cell
                    threat.cell, threat.taken, threat.against = cell, taken, 1 << card
                    picker.threat_count += 1
        unpass_card(state, card, mover)


@inline
def _is_overworked(proof: Proof) -> bool:
    """Whether to stop in the middle of a node. On an extreme maze, one node can take seconds."""
    maze = proof.state.maze
    if maze.effort < EFFORT_BETWEEN_LOOKS:
        return False
    effort, maze.effort = maze.effort, 0
    return must_stop_after(proof.table, effort)


@helper
def _rank_by_replies(proof: Proof, picker: Picker, left: int) -> None:
    """Far from the end it pays to look at each move: the best leave few ways to reply, and poor ones."""
    state, maze, mover, scratch = proof.state, proof.state.maze, proof.state.mover, proof.pickers[SCRATCH_PICKER]
    for index in range(picker.places.count):
        if _is_overworked(proof):
            return
        place, taken = picker.places.place[index], picker.places.largest[index]
        make_move(state, place, taken)
        reply = 0
        while _can_take(state, scratch, state.hands[state.mover], reply + 1):
            reply = size(scratch.taken)
        prospects = most_cards_winnable(proof.bounds, state, mover, maze.cards, left - 1)
        prospects -= most_cards_winnable(proof.bounds, state, state.mover, maze.cards, left - 1)
        successes = bit_length(proof.history[history_slot(place)])
        picker.rank[index] = 8 * (2 * size(taken) - reply + prospects) - count_exits(maze) + successes
        unmake_move(state, place, taken)


@inline
def _next_move(proof: Proof, picker: Picker, left: int, lost: int) -> bool:
    maze = proof.state.maze
    while not pick(picker, maze):
        if picker.stage == HINT:
            list_takes(picker, proof.state, proof.history)
        elif picker.stage == NO_TAKES or not picker.idle:
            return False
        else:
            _find_threats(proof, picker, left, lost)
            list_idle_moves(picker, maze, proof.history)
        if proof.state.players > 1 and left >= LOOK_AHEAD_FROM + (picker.stage == NO_TAKES) and picker.places.count > 1:
            _rank_by_replies(proof, picker, left)
    return True


@helper
def _search(proof: Proof, ply: int, layout_key: int, layout_tag: int, may_defer: bool) -> int:
    """The claim's verdict here; or STOPPED; or BUSY, if `may_defer` and another thread is in this position."""
    state, maze, table, picker = proof.state, proof.state.maze, proof.table, proof.pickers[ply]
    me, mover, left = proof.bounds.me, state.mover, proof.plies - ply
    won, lost = (HOLDS, FAILS) if mover == me else (FAILS, HOLDS)
    margin = proof.target - lead_of(state, me)

    # Step 1. Stop if the budget is spent or the search is called off.
    if must_stop(table):
        return STOPPED

    # Step 2. A closed maze ends the game, and the claim's own depth ends the line.
    if not has_exit(maze):
        return HOLDS if margin <= 0 else FAILS
    if ply >= proof.depth:
        return proof.at_depth

    # Step 3. The last move only has to count. If it needed no card, the bounds would have settled it in step 7.
    if left == 1 and ply:
        need = margin if mover == me else state.won[me] - state.won[mover] - proof.target + 1
        proof.line_length = ply + 1
        proof.pruned.last_move += CHECKED
        return won if _can_take(state, picker, state.hands[mover], need) else lost

    key, tag, first_node = 0, 0, table.nodes
    tabled, shared = left >= TABLE_FROM, left >= SHARE_FROM and table.threads > 1
    if tabled:
        # Step 4. The table. The root is searched, so that its move can be told.
        situation = _situation(proof, ply)
        key, tag = layout_key ^ situation, layout_tag ^ scramble(situation)
        entry = recall(table, key, tag)
        if ply and verdict_of(entry, margin) != OPEN:
            proof.pruned.table += CHECKED
            return verdict_of(entry, margin)
        if entry != NO_ENTRY:
            picker.hint = hint_of(entry)
        elif state.players > 1 and left >= LOOK_AHEAD_FROM:  # the ranking is better than what worked in a sibling
            picker.hint = 0

        # Step 5. Put off a position that another thread is searching.
        if shared:
            if may_defer and is_busy(table, key):
                return BUSY
            mark_busy(table, key, True)

    # Step 6. Skip the cards that the bounds refute, wherever they are laid.
    _choose_cards(proof, picker, left, lost)

    # Step 7. Try moves until one wins: the hint, the takes, then the idle moves that no threat refutes. A move is
    # made only if the bounds leave it open. A second pass takes up those that were put off.
    verdict, deferred, tried = lost, False, 0
    for second_pass in range(2):
        start_picking(picker, maze)
        while verdict == lost and _next_move(proof, picker, left, lost):
            place, taken, card = picker.place, picker.taken, card_of(picker.place)
            proof.line_length = ply + 1
            verdict = _settled_after(proof, picker.history_hash, maze.cards, card, taken, left)
            if _is_overworked(proof):
                verdict = STOPPED
            elif verdict == OPEN:
                make_move(state, place, taken)
                changed = 1 << card | taken if left > TABLE_FROM else 0
                next_key, next_tag = _layout(maze, changed, layout_key, layout_tag)
                proof.pickers[ply + 1].history_hash = _history_hash_after(picker.history_hash, card, taken)
                verdict = _search(proof, ply + 1, next_key, next_tag, tried > 0 and not second_pass)
                unmake_move(state, place, taken)
                tried += 1
                if verdict == BUSY:
                    verdict, deferred = lost, True
                if shared and ply and verdict == lost and verdict_of(recall(table, key, tag), margin) != OPEN:
                    return verdict_of(recall(table, key, tag), margin)  # another thread has finished this position
        if verdict != lost or not deferred:
            break

    # Step 8. Remember the verdict and the move that won. Not a plan's success, which must come with its line.
    if shared:
        mark_busy(table, key, False)
    if verdict == won:
        picker.hint = picker.place
        proof.history[history_slot(picker.place)] += 1 << min(left, 20)
    if tabled and verdict != STOPPED and (verdict == FAILS or state.players > 1):
        remember(table, key, tag, margin, verdict, picker.hint, table.nodes - first_node)
    return verdict


@kernel
def prove(proof: Proof) -> int:
    key, tag = _layout(proof.state.maze, proof.state.maze.cards, 0, 0)
    root = proof.pickers[0]
    root.history_hash = scramble(root.history_hash)  # a new question: nothing settled so far applies
    state, verdict = proof.state, _search(proof, 0, key, tag, False)
    mover_won = verdict == (HOLDS if state.mover == proof.bounds.me else FAILS)
    if not (mover_won and has_exit(state.maze)):
        proof.line_length = 0
    elif state.players > 1:
        proof.line_length = 1
    return verdict


@kernel
def most_cards(proof: Proof, seat: int, plies: int) -> int:
    return most_cards_winnable(proof.bounds, proof.state, seat, proof.state.maze.cards, plies)
