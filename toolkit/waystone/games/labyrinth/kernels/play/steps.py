"""Labyrinth for a learner. A move is a card and its rotation, then a cell, then a yes or no for each match.

A match is only asked about if both answers can lead to a legal take. The learner knows cards by their places in the
hand and the maze, and never by the kernels' numbers, which tell where a card lay in the pile.
"""

from typing import Annotated

from waystone.games.compiled.match import log, start_game
from waystone.games.compiled.simulator import ENDED, REFUSED, Steps
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_HAND, MAX_PLAYERS, MAX_TREASURES
from waystone.games.labyrinth.kernels.core.dealing import NO_TREASURE, deal, lay_out
from waystone.games.labyrinth.kernels.core.layouts import (
    WIDTH,
    beside,
    card_of,
    cell_of,
    column_of,
    first_sides,
    open_sides,
    opposite,
    place_of,
    rotation_of,
    row_of,
    second_sides,
)
from waystone.games.labyrinth.kernels.core.maze import doors, matches_at, may_take, neighbours, sides_at
from waystone.games.labyrinth.kernels.play.playing import Playing, goes_on, note_scores, play_move
from waystone.jit.bits import has, lowest, members, next_subset, size
from waystone.jit.declaring import helper, inline, kernel
from waystone.jit.structs import Bytes, Floats, Ints, Single, Struct, clear

CARD_DUE, CELL_DUE, TAKE_DUE = range(3)
FIRST_CELL = 4 * MAX_HAND
TAKE = FIRST_CELL + 4 * MAX_CARDS
LEAVE = TAKE + 1
ACTIONS = (
    *(f"card {slot} turned {quarters}" for slot in range(MAX_HAND) for quarters in range(4)),
    *(f"{side} of {index}" for index in range(MAX_CARDS) for side in ("north", "east", "south", "west")),
    "take",
    "leave",
)
ACTION_COUNT = len(ACTIONS)


class SeenCard(Struct):
    """All 0 if there is none."""

    corridors: Annotated[Floats, 2]  # the sides of each, added up: north 1, east 2, south 4, west 8
    treasures: Annotated[Floats, 2]  # numbered from 1
    on_second: Annotated[Floats, 2]  # 1 for a treasure in the second corridor


class SeenLaid(Struct):
    card: SeenCard
    row: Single  # from 1, at the maze's top and left edges
    column: Single
    partners: Single  # the observer's cards that share a treasure with it, added up: the first 1, then 2 and 4
    mark: Single  # 1 for a match that is still to be decided, 2 for the one in question, and 3 for one that is taken


class Seen(Struct):
    phase: Annotated[Floats, 3]  # a 1 for what is due: a card, a cell or a take
    to_act: Single  # counted on from the observer, as are the next two
    won: Annotated[Floats, MAX_PLAYERS]
    held: Annotated[Floats, MAX_PLAYERS]
    pile: Single
    hand: Annotated[list[SeenCard], MAX_HAND]
    chosen: SeenLaid  # the card of the observer's move so far, as it is turned
    unplayed: Annotated[Floats, MAX_TREASURES]  # the copies of each treasure that have not been on the table
    maze: Annotated[list[SeenLaid], MAX_CARDS]  # in reading order


class Stepping(Struct):
    seen: Seen
    mask: Annotated[Bytes, ACTION_COUNT]
    phase: int
    place: int  # of the move so far
    matches: int
    undecided: int
    asked: int  # a set of one card
    taken: int
    in_order: Annotated[Ints, MAX_CARDS]  # the maze's cards in reading order
    top: int  # the row and the column before the maze's first
    left: int
    playing: list[Playing]


@inline
def _see_card(seen: SeenCard, playing: Playing, card: int, sides: int) -> None:
    dealer = playing.dealer
    seen.corridors[0], seen.corridors[1] = first_sides(sides), second_sides(sides)
    for index in range(2):
        if dealer.treasures[card][index] != NO_TREASURE:
            seen.treasures[index] = dealer.treasures[card][index] + 1
            seen.on_second[index] = dealer.designs[dealer.design_of[card]].corridors[index]


@inline
def _see_cell(seen: SeenLaid, stepping: Stepping, cell: int) -> None:
    seen.row, seen.column = row_of(cell) - stepping.top, column_of(cell) - stepping.left


@helper
def _see_maze(stepping: Stepping, hand: int, is_deciding: bool) -> None:
    playing = stepping.playing[0]
    maze = playing.state.maze
    for index in range(size(maze.cards)):
        card, seen, partners = stepping.in_order[index], stepping.seen.maze[index], 0
        _see_card(seen.card, playing, card, maze.sides[card])
        _see_cell(seen, stepping, maze.cell[card])
        for own in members(hand & maze.partners[card]):
            partners |= 1 << size(hand & ~(-1 << own))
        seen.partners = partners
        if is_deciding:
            seen.mark = has(stepping.undecided, card) + 2 * has(stepping.asked, card) + 3 * has(stepping.taken, card)


@kernel
def observe(stepping: Stepping, observer: int) -> int:
    playing, seen = stepping.playing[0], stepping.seen
    state, slot = playing.state, 0
    phase = stepping.phase if observer == state.mover else CARD_DUE  # the others see a move once it is made
    clear(seen)
    seen.phase[phase], seen.to_act = 1, (state.mover - observer) % state.players
    seen.pile = max(0, playing.pile_size - state.drawn)
    for turns in range(state.players):
        seat = (observer + turns) % state.players
        seen.won[turns], seen.held[turns] = state.won[seat], size(state.hands[seat])
    for card in members(state.hands[observer]):
        _see_card(seen.hand[slot], playing, card, state.maze.turned[card][0])
        slot += 1
    if phase != CARD_DUE:
        _see_card(seen.chosen.card, playing, card_of(stepping.place), sides_at(state.maze, stepping.place))
    if phase == TAKE_DUE:
        _see_cell(seen.chosen, stepping, cell_of(stepping.place))
    for name in range(playing.dealer.names):
        seen.unplayed[name] = playing.hidden[name]
    _see_maze(stepping, state.hands[observer], phase == TAKE_DUE)
    return observer


@helper
def _survey_maze(stepping: Stepping) -> None:
    maze, count, left = stepping.playing[0].state.maze, 0, WIDTH
    for card in members(maze.cards):
        index, left = count, min(left, column_of(maze.cell[card]))
        while index and maze.cell[stepping.in_order[index - 1]] > maze.cell[card]:
            stepping.in_order[index] = stepping.in_order[index - 1]
            index -= 1
        stepping.in_order[index] = card
        count += 1
    stepping.top, stepping.left = row_of(maze.cell[stepping.in_order[0]]) - 1, left - 1


@inline
def _enter(stepping: Stepping, phase: int) -> None:
    stepping.phase = phase
    for number in range(ACTION_COUNT):
        stepping.mask[number] = 0


@helper
def _offer_cards(stepping: Stepping) -> int:
    playing = stepping.playing[0]
    maze, slot, facing = playing.state.maze, 0, 0
    _enter(stepping, CARD_DUE)
    _survey_maze(stepping)
    if not goes_on(playing):
        note_scores(playing)
        return ENDED
    for side in range(4):
        facing |= (maze.exits[side] != 0) << opposite(side)
    for card in members(playing.state.hands[playing.state.mover]):
        for rotation in range(maze.rotations[card]):
            stepping.mask[4 * slot + rotation] = int(open_sides(maze.turned[card][rotation]) & facing != 0)
        slot += 1
    return observe(stepping, playing.state.mover)


@helper
def _offer_cells(stepping: Stepping) -> int:
    state = stepping.playing[0].state
    maze, openings = state.maze, open_sides(sides_at(state.maze, stepping.place))
    _enter(stepping, CELL_DUE)
    for index in range(size(maze.cards)):
        host = stepping.in_order[index]
        for side in range(4):
            if has(maze.exits[side], host):  # each cell once, through the first door that the card opens onto
                ways_in = doors(maze, beside(maze.cell[host], side)) & openings
                stepping.mask[FIRST_CELL + 4 * index + side] = int(ways_in != 0 and lowest(ways_in) == opposite(side))
    return observe(stepping, state.mover)


@helper
def _can_go_on(stepping: Stepping, taken: int) -> bool:
    """Whether a legal take has these cards, and otherwise only undecided ones."""
    maze, more = stepping.playing[0].state.maze, stepping.undecided
    around = neighbours(maze, cell_of(stepping.place))
    while more and not may_take(maze, around, stepping.matches, taken | more):
        more = next_subset(more, stepping.undecided)
    return more != 0 or taken == 0 or may_take(maze, around, stepping.matches, taken)


@helper
def _offer_takes(stepping: Stepping) -> int:
    """Ask about the next match that leaves a choice, or else make the move."""
    playing = stepping.playing[0]
    for index in range(size(playing.state.maze.cards) if stepping.undecided else 0):
        stepping.asked = stepping.undecided & 1 << stepping.in_order[index]
        stepping.undecided ^= stepping.asked
        if stepping.asked and _can_go_on(stepping, stepping.taken | stepping.asked):
            if _can_go_on(stepping, stepping.taken):
                _enter(stepping, TAKE_DUE)
                stepping.mask[TAKE], stepping.mask[LEAVE] = 1, 1
                return observe(stepping, playing.state.mover)
            stepping.taken |= stepping.asked
    log(playing.match, stepping.place)
    log(playing.match, stepping.taken)
    play_move(playing, stepping.place, stepping.taken)
    return _offer_cards(stepping)


@kernel
def begin(stepping: Stepping, index: int) -> int:
    playing = stepping.playing[0]
    start_game(playing.match, index)
    deal(playing.dealer, playing.state, playing.match.shuffle)
    lay_out(playing.dealer, playing.state, playing.hidden)
    return _offer_cards(stepping)


@kernel
def step(stepping: Stepping, number: int) -> int:
    if number < 0 or number >= ACTION_COUNT or not stepping.mask[number]:
        return REFUSED
    state = stepping.playing[0].state
    if stepping.phase == CARD_DUE:
        hand = state.hands[state.mover]
        for _ in range(number // 4):
            hand ^= 1 << lowest(hand)
        stepping.place = place_of(lowest(hand), number % 4, 0)
        return _offer_cells(stepping)
    if stepping.phase == CELL_DUE:
        cell = beside(state.maze.cell[stepping.in_order[(number - FIRST_CELL) // 4]], number % 4)
        stepping.place = place_of(card_of(stepping.place), rotation_of(stepping.place), cell)
        stepping.matches = matches_at(state.maze, stepping.place)
        stepping.undecided, stepping.taken = stepping.matches, 0
    elif number == TAKE:
        stepping.taken |= stepping.asked
    return _offer_takes(stepping)


STEPS = Steps(Stepping, ACTIONS, begin, step, observe)
