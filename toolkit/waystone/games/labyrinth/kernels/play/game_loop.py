"""Whole games of Labyrinth."""

from waystone.games.compiled.course import is_round_full, keep_round
from waystone.games.compiled.match import (
    OUTSIDE,
    close_game,
    close_seat,
    hands_passed,
    log,
    policy_at,
    seat_row_index,
    start_game,
    start_move_row,
)
from waystone.games.compiled.simulator import GameLoop
from waystone.games.labyrinth.kernels.core.dealing import Dealer, deal, lay_out
from waystone.games.labyrinth.kernels.core.layouts import (
    card_of,
    cell_of,
    column_of,
    first_sides,
    open_sides,
    row_of,
    second_sides,
)
from waystone.games.labyrinth.kernels.core.maze import count_exits, matches_at, sides_at
from waystone.games.labyrinth.kernels.core.state import lead_of
from waystone.games.labyrinth.kernels.play.playing import Playing, goes_on, note_scores, play_move
from waystone.games.labyrinth.kernels.play.rows import (
    BRIDGE,
    CARDS_ENDING,
    CLOSED_ENDING,
    EAST_WEST,
    ENDINGS,
    NORTH_SOUTH,
    STRAIGHT,
    TWO_CORRIDORS,
    FateRow,
    MoveRow,
    SeatRow,
    laid_card,
)
from waystone.games.labyrinth.kernels.play.turns import POLICIES, policy_move
from waystone.jit.bits import members, size
from waystone.jit.declaring import helper, inline, kernel
from waystone.jit.structs import assign, clear, words_of


@kernel
def begin_game(playing: Playing, index: int) -> None:
    start_game(playing.match, index)
    playing.dealer.passed = hands_passed(playing.match) * size(playing.dealer.hands[0])
    deal(playing.dealer, playing.state, playing.match.shuffle)
    lay_out(playing.dealer, playing.state, playing.hidden)
    if playing.match.watches:
        assign(playing.beliefs, playing.first_beliefs)
        for depth in range(playing.pile_size):  # sampling changes its order
            playing.state.pile[depth] = 1 << playing.dealer.cards - playing.pile_size + depth
    for seat in range(playing.state.players):
        row = playing.seat_rows[seat_row_index(playing.match, seat)]
        clear(row)
        row.points.head_start = playing.match.head_start[seat]
        row.points.won_before = playing.state.won[seat] - row.points.head_start
        maze, twins = playing.state.maze, 0
        for card in members(playing.state.hands[seat] if playing.match.keeps_games else 0):
            twins |= maze.partners[card] & maze.cards
            row.hand_openings += size(open_sides(maze.turned[card][0]))
        row.hand_twins = size(twins)


@inline
def _as_it_lies(dealer: Dealer, card: int, sides: int) -> int:
    treasures, corridors = dealer.treasures[card], dealer.designs[dealer.design_of[card]].corridors
    return laid_card(sides, treasures[0], treasures[1], corridors[0], corridors[1])


@helper
def _keep_move(playing: Playing, place: int, taken: int) -> None:
    """Write the move's row, before the move is made."""
    state, maze, match = playing.state, playing.state.maze, playing.match
    log(match, place)
    log(match, taken)
    row, sides, won = playing.move_rows[match.moves_kept], sides_at(maze, place), state.won[state.mover]
    pile, dealer = max(0, playing.pile_size - state.drawn), playing.dealer
    start_move_row(match, row.start, state.mover, pile, won, won + size(taken), lead_of(state, state.mover))
    row.openings, row.corridors = size(open_sides(sides)), 2 if second_sides(sides) else 1
    row.partners, row.matches = size(maze.partners[card_of(place)] & maze.cards), size(matches_at(maze, place))
    row.maze_size, row.row, row.column = size(maze.cards), row_of(cell_of(place)), column_of(cell_of(place))
    is_straight = first_sides(sides) == NORTH_SOUTH or first_sides(sides) == EAST_WEST
    row.shape = STRAIGHT if is_straight else row.openings - 1
    if second_sides(sides):
        row.shape = BRIDGE if is_straight and row.openings == 4 else TWO_CORRIDORS
    row.card = _as_it_lies(dealer, card_of(place), sides)


@helper
def _keep_fates(playing: Playing) -> None:
    state, row = playing.state, playing.fate_rows[playing.match.games_kept]
    for card in range(playing.dealer.cards):
        row.faces[card] = _as_it_lies(playing.dealer, card, state.maze.turned[card][0])
    for move in range(playing.match.moves):
        row.laid_in[card_of(playing.made[move][0])] = move + 1
        for card in members(playing.made[move][1]):
            row.taken_in[card] = move + 1


@inline
def _count_take(row: SeatRow, cards: int) -> None:
    row.points.won_singly += cards == 1
    row.points.won_together += cards if cards > 1 else 0
    row.takes += 1
    row.best_take = max(row.best_take, cards)


@inline
def _play(playing: Playing, place: int, taken: int) -> None:
    state, match = playing.state, playing.match
    if match.keeps_moves:
        _keep_move(playing, place, taken)
    if taken:
        _count_take(playing.seat_rows[seat_row_index(match, state.mover)], size(taken))
    play_move(playing, place, taken)
    if is_round_full(match.course, state.players, match.moves):
        note_scores(playing)
        keep_round(match.course, state.players, match.scores)
    if match.keeps_moves:
        playing.move_rows[match.moves_kept - 1].exits = count_exits(state.maze)


@helper
def _play_on(playing: Playing, given: bool) -> bool:
    """Play until the game is over, which it then tells, or an outside seat is to move."""
    state, match = playing.state, playing.match
    while goes_on(playing):
        policy = policy_at(match, state.mover)
        if given:
            place, taken, given = playing.given[0], playing.given[1], False
        elif policy == OUTSIDE:
            return False
        else:
            place, taken = policy_move(policy, playing)
        _play(playing, place, taken)
    note_scores(playing)
    return True


@kernel
def resume_game(playing: Playing, given: int) -> bool:
    state, match = playing.state, playing.match
    if not _play_on(playing, given > 0):
        return False
    for seat in range(state.players):
        row = playing.seat_rows[seat_row_index(match, seat)]
        close_seat(match, seat, row.outcome, words_of(row.points))
    if match.keeps_fates:
        _keep_fates(playing)
    close_game(match, CLOSED_ENDING if state.hands[state.mover] else CARDS_ENDING)
    return True


@kernel
def play_games(playing: Playing, first: int, count: int) -> None:
    for index in range(first, first + count):
        begin_game(playing, index)
        resume_game(playing, 0)


LOOP = GameLoop(list(POLICIES), ENDINGS, SeatRow, MoveRow, FateRow, play_games, begin_game, resume_game)
