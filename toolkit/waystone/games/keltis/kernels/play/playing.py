"""A whole game of Keltis in progress. Unknown cards are dealt only when they are drawn."""

from typing import Annotated

from waystone.games.compiled.match import Match, hands_passed, start_game
from waystone.games.compiled.random_numbers import StratifiedRng, next_random, random_below
from waystone.games.keltis.cards import END, MAX_PLAYERS, NO_TILE, PATHS, STONE
from waystone.games.keltis.kernels.core.layouts import PILE, ROWS, UNKNOWN, colour_of, value_of, with_copy, without_copy
from waystone.games.keltis.kernels.core.state import (
    CARD_DUE,
    COLOUR_SLOTS,
    MAX_PILE,
    OVER,
    Seat,
    State,
    card_out,
    pick_up,
)
from waystone.games.keltis.kernels.eval.expert import Expert
from waystone.games.keltis.kernels.play.heuristic import HeuristicContext
from waystone.games.keltis.kernels.play.rows import Collected, Ending, FateRow, MoveRow, SeatRow
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes, Ints, Struct, assign

MAX_TILES = PATHS * END
SURE = 100
MAX_MOVE_ACTIONS = MAX_TILES + 3  # a card, a bonus for every step, and a draw


class Deal(Struct):
    state: State
    rows: Annotated[Bytes, MAX_PLAYERS, COLOUR_SLOTS]  # as indices of ROWS, for all-random games
    face_up: Annotated[Ints, PATHS]  # card sets, by colour: the cards in rows and discard piles
    shown: Annotated[Ints, MAX_PLAYERS * PATHS]  # by seat, then colour: the hand cards that all have seen
    idle: int  # draws from the discards since the last face-down one
    pool_size: int
    skipped: int  # cards that `lookahead` has put by, after the pool's
    pool: Annotated[Bytes, MAX_PILE]  # the cards that an unknown one can be
    pile: Annotated[Bytes, MAX_PILE]
    tiles: Annotated[Bytes, MAX_TILES]  # still to be dealt onto `fields`


class Playing(Struct):
    now: Deal
    start: Deal
    before: Seat  # these three are for the moves' rows
    stones_gone_before: int
    collected: Annotated[list[Collected], MAX_PLAYERS * PATHS]
    next_row: Annotated[Bytes, len(ROWS), 16]  # by row and value: a ROW_STEP
    ahead: Annotated[Bytes, PATHS, 16]  # by step: the points of the next one, or less than 0 if it needs more care
    has_figures_out: int  # at the start
    field_count: int
    fields: Annotated[Bytes, MAX_TILES]  # packed like a card, with the step for its value
    given: Annotated[Ints, MAX_MOVE_ACTIONS]  # a move from outside
    contexts: Annotated[list[HeuristicContext], MAX_PLAYERS]  # the heuristic's, by place in the line-up
    beliefs: Annotated[Bytes, MAX_PLAYERS, UNKNOWN]  # by seat and card: how likely it is in that hand, up to SURE
    expert: Expert
    saved: Deal
    stratified: StratifiedRng  # for samples; in training it has no throws
    seat_rows: list[SeatRow]
    move_rows: list[MoveRow]
    fate_rows: list[FateRow]
    endings: list[Ending]
    match: Match


@inline
def take_from_pool(now: Deal, index: int) -> int:
    card = now.pool[index]
    now.pool_size -= 1
    now.pool[index] = now.pool[now.pool_size]
    return card


@inline
def _unseen_card(playing: Playing) -> int:
    return take_from_pool(playing.now, random_below(playing.match.shuffle, playing.now.pool_size))


@inline
def deal_pile(playing: Playing) -> None:
    """Gives the same cards as `_unseen_card` would, one by one."""
    now, rng, left = playing.now, playing.match.shuffle.state, playing.now.pool_size
    for depth in range(now.state.pile_size):
        if now.pile[depth] == UNKNOWN:
            rng, index = next_random(rng, left)
            left -= 1
            now.pile[depth], now.pool[index] = now.pool[index], now.pool[left]


@helper
def _remove_passed_stones(state: State) -> None:
    for number in range(state.players):
        for colour in range(PATHS):
            for step in range(state.seats[number].steps[colour] + 1):
                if state.tiles[colour][step] == STONE:
                    state.tiles[colour][step] = NO_TILE


@helper
def deal(playing: Playing, index: int) -> None:
    start_game(playing.match, index)
    assign(playing.now, playing.start)
    state, tiles = playing.now.state, playing.now.tiles
    for left in range(playing.field_count, 0, -1):
        field, pick = playing.fields[left - 1], random_below(playing.match.shuffle, left)
        state.tiles[colour_of(field)][value_of(field)] = tiles[pick]
        tiles[pick] = tiles[left - 1]
    if playing.has_figures_out:
        _remove_passed_stones(state)
    passed = hands_passed(playing.match)
    for number in range(passed, passed + state.players):
        seat = state.seats[number if number < state.players else number - state.players]
        for slot in range(seat.held):
            if seat.hand[slot] == UNKNOWN:
                seat.hand[slot] = _unseen_card(playing)


@inline
def put_card_out(playing: Playing, seat: Seat, card: int, played: bool, big: bool) -> int:
    now, own = playing.now, playing.now.state.mover * PATHS + colour_of(card)
    now.face_up[colour_of(card)] = with_copy(now.face_up[colour_of(card)], card)
    now.shown[own] = without_copy(now.shown[own], card)
    return card_out(now.state, seat, card, played, big)


@inline
def take_card_in(playing: Playing, seat: Seat, slot: int, source: int) -> int:
    now, state = playing.now, playing.now.state
    if source == PILE:
        card = now.pile[state.drawn]
        seat.hand[slot] = _unseen_card(playing) if card == UNKNOWN else card
        state.drawn += 1
        now.idle = 0
    else:
        card = seat.hand[slot] = pick_up(state, source)
        now.face_up[source] = without_copy(now.face_up[source], card)
        now.shown[state.mover * PATHS + source] = with_copy(now.shown[state.mover * PATHS + source], card)
        now.idle += 1
    return OVER if state.drawn == state.pile_size else CARD_DUE
