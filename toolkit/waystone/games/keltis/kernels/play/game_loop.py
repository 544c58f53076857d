"""Whole games of Keltis."""

from waystone.games.compiled.columns import MAX_MOVES
from waystone.games.compiled.course import is_round_full, keep_round
from waystone.games.compiled.match import OUTSIDE, close_game, close_seat, policy_at, seat_row_index, start_move_row
from waystone.games.compiled.simulator import GameLoop
from waystone.games.keltis.cards import CLOVER, END, MAX_PLAYERS, PATHS
from waystone.games.keltis.kernels.core.layouts import DISCARD, DRAW, colour_of, kind_of, operand_of, value_of
from waystone.games.keltis.kernels.core.state import OVER, Seat, gap, next_mover, note_scores, score
from waystone.games.keltis.kernels.play.playing import Playing, deal, deal_pile
from waystone.games.keltis.kernels.play.rows import (
    DISCARDED,
    ENDINGS,
    GOAL_ENDING,
    NO_DRAW,
    OPENED,
    PILE_ENDING,
    PLAYED,
    STALLED,
    FateRow,
    MoveRow,
    SeatRow,
    describe_hand,
    describe_seat,
    note_board,
    note_hands,
)
from waystone.games.keltis.kernels.play.turns import POLICIES, given_turn, play_all_at_random, policy_turn
from waystone.jit.bits import has
from waystone.jit.declaring import helper, inline, kernel
from waystone.jit.structs import assign, clear, words_of

RANDOM = list(POLICIES).index("random")


@inline
def _count_tiles(playing: Playing, seat: Seat, ender: int) -> None:
    """Count the tiles that the move has used. `ender` is the colour whose arrival has ended the game, or -1."""
    state = playing.now.state
    for number in range(0 if playing.match.moves else MAX_PLAYERS * PATHS):
        clear(playing.collected[number])
    for colour in range(PATHS):
        collected = playing.collected[state.mover * PATHS + colour]
        for step in range(playing.before.steps[colour] + 1, seat.steps[colour] + (colour != ender)):
            collected.path_tile_points += max(state.tiles[colour][step], 0)
            collected.path_clovers += state.tiles[colour][step] == CLOVER
            collected.path_stones += has(state.stones_gone ^ playing.stones_gone_before, (END + 1) * colour + step)


@helper
def _keep_move(playing: Playing, seat: Seat, first_action: int, pile: int) -> None:
    """Write the move's row, from the seat before and after the move, and the move's actions in the log."""
    match, state, before = playing.match, playing.now.state, playing.before
    first, last = match.log[first_action], match.log[match.logged - 1]
    row, card, drew = playing.move_rows[match.moves_kept], operand_of(first), kind_of(last) == DRAW
    own, best_other = score(state, before), match.lowest_score if state.players > 1 else 0
    for other in range(state.players):
        if other != state.mover:
            best_other = max(best_other, score(state, state.seats[other]))
    start_move_row(match, row.start, state.mover, pile, own, score(state, seat), own - best_other)
    row.colour, row.value, row.gap = colour_of(card), value_of(card), gap(before, card)
    row.action = DISCARDED if kind_of(first) == DISCARD else OPENED if before.last[row.colour] < 0 else PLAYED
    row.in_hand = 0
    for slot in range(before.held):
        row.in_hand += colour_of(before.hand[slot]) == row.colour
    row.figure, row.step = seat.big == row.colour, seat.steps[row.colour]
    row.bonuses = match.logged - first_action - 1 - drew
    row.bonus_entries = seat.out - before.out - (row.action != DISCARDED and before.steps[row.colour] == 0)
    row.draw = operand_of(last) if drew else NO_DRAW
    _count_tiles(playing, seat, -1 if drew else operand_of(last) if row.bonuses else row.colour)


@helper
def _play_on(playing: Playing, given: int) -> bool:
    """Play until the game is over, which it then tells, or an outside seat is to move.

    `given` counts the actions of a move from outside that comes first.
    """
    state, match = playing.now.state, playing.match
    phase = state.phase
    while phase != OVER and match.moves < MAX_MOVES:
        seat, policy = state.seats[state.mover], policy_at(match, state.mover)
        first_action, pile = match.logged, state.pile_size - state.drawn
        if match.keeps_moves:
            assign(playing.before, seat)
            playing.stones_gone_before = state.stones_gone
        if given:
            phase, given = given_turn(playing, given), 0
        elif policy == OUTSIDE:
            return False
        else:
            phase = policy_turn(policy, playing)
        if match.keeps_moves:
            _keep_move(playing, seat, first_action, pile)
        match.moves += 1
        if is_round_full(match.course, state.players, match.moves):
            note_scores(state, match.scores)
            keep_round(match.course, state.players, match.scores)
        state.mover = next_mover(state, state.mover)
    state.phase = phase
    note_scores(state, match.scores)
    return True


@helper
def _close(playing: Playing) -> None:
    state, match = playing.now.state, playing.match
    for number in range(state.players):
        seat_row = playing.seat_rows[seat_row_index(match, number)]
        describe_seat(seat_row, state, state.seats[number], match.head_start[number])
        close_seat(match, number, seat_row.outcome, words_of(seat_row.points))
    for index in range(match.moves_kept - match.moves * match.keeps_moves, match.moves_kept):
        row = playing.move_rows[index]
        seat = state.seats[row.start.seat - 1]
        row.path_points = state.step_points[seat.steps[row.colour]] * (2 if row.colour == seat.big else 1)
        assign(row.collected, playing.collected[(row.start.seat - 1) * PATHS + row.colour])
    if match.keeps_fates:
        note_board(playing.fate_rows[match.games_kept], state)
    ending = GOAL_ENDING if state.in_goal >= state.figures_to_end else PILE_ENDING
    close_game(match, ending if state.phase == OVER else STALLED)


@helper
def _keep_hands(playing: Playing) -> None:
    state = playing.now.state
    for number in range(state.players):
        describe_hand(playing.seat_rows[seat_row_index(playing.match, number)].hand, state.seats[number])
    if playing.match.keeps_fates:
        note_hands(playing.fate_rows[playing.match.games_kept], state)


@kernel
def play_games(playing: Playing, first: int, count: int) -> None:
    all_random = playing.start.state.phase != OVER and playing.start.state.mover == 0 and not playing.match.keeps_moves
    for place in range(playing.match.players):
        all_random &= playing.match.lineup[place] == RANDOM and playing.start.state.seats[place].held > 0
    for index in range(first, first + count):
        deal(playing, index)
        if playing.match.keeps_games:
            _keep_hands(playing)
        if all_random:
            play_all_at_random(playing)
        _play_on(playing, 0)
        _close(playing)


@kernel
def begin_game(playing: Playing, index: int) -> None:
    deal(playing, index)
    _keep_hands(playing)
    deal_pile(playing)


@kernel
def resume_game(playing: Playing, given: int) -> bool:
    over = _play_on(playing, given)
    if over:
        _close(playing)
    return over


LOOP = GameLoop(list(POLICIES), ENDINGS, SeatRow, MoveRow, FateRow, play_games, begin_game, resume_game)
