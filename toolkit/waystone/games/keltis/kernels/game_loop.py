"""Whole games of Keltis. Unknown cards are dealt only when they are drawn."""

from typing import Annotated

from waystone.contract.compiled.match import (
    MOVE_WIDTH,
    Match,
    Samples,
    close_game,
    keep_outcome,
    log,
    new_move_row,
    start_game,
)
from waystone.contract.policies import HEURISTIC, MAX_MOVES, OUTSIDE, RANDOM
from waystone.games.keltis.cards import END, FIGURES_TO_END, GOAL, MAX_PLAYERS
from waystone.games.keltis.kernels.heuristic import (
    Outlook,
    choose_bonus,
    choose_card,
    choose_draw,
    look,
    with_copy,
    without_copy,
)
from waystone.games.keltis.kernels.packing import MAX_PILE, ROWS
from waystone.games.keltis.kernels.policies import any_colour, gap, greedy_slot, random_size
from waystone.games.keltis.kernels.state import (
    BIG,
    BONUS,
    BONUS_DUE,
    CARD_DUE,
    DISCARD,
    DRAW,
    KIND,
    OPERAND,
    OVER,
    PILE,
    PLAY,
    UNKNOWN,
    Seat,
    State,
    bonus_colours,
    card_out,
    figure_points,
    fits,
    next_mover,
    pick_up,
    score,
    step_on,
    step_points,
    stone_points,
)
from waystone.jit.chance import below, roll
from waystone.jit.compiling import helper, inline, kernel
from waystone.jit.structs import Bytes, Ints, Struct, assign

PILE_ENDING, GOAL_ENDING, STALLED = range(3)


class Deal(Struct):
    state: State
    rows: Annotated[Bytes, MAX_PLAYERS, 8]  # as indices of ROWS, for all-random games
    face_up: Annotated[Ints, 5]  # by colour: the cards in rows and discard piles, as heuristic.py keeps sets
    pool_size: int
    pool: Annotated[Bytes, MAX_PILE]  # the cards that an unknown one can be
    pile: Annotated[Bytes, MAX_PILE]
    tiles: Annotated[Bytes, 48]  # still to be dealt onto `fields`


class Playing(Struct):
    now: Deal
    start: Deal
    before: Seat  # scratch, for a move's row
    next_row: Annotated[Bytes, len(ROWS), 16]  # by row and value: the row after it << 1 | whether it fits
    ahead: Annotated[Bytes, 5, 16]  # by step: the points of the next one, or less than 0 if it needs more care
    field_count: int
    fields: Annotated[Bytes, 48]  # colour << 4 | step
    given: Annotated[Ints, 50]  # a move from outside, as actions
    outlooks: Annotated[list[Outlook], MAX_PLAYERS]  # by seat, so that weights can be played against each other
    match: Match


@inline
def _unseen_card(playing: Playing) -> int:
    now = playing.now
    index = below(playing.match.deck, now.pool_size)
    card = now.pool[index]
    now.pool_size -= 1
    now.pool[index] = now.pool[now.pool_size]
    return card


@inline
def _deal_pile(playing: Playing) -> None:
    """Gives the same cards as `_unseen_card` would, one by one."""
    now, dice, left = playing.now, playing.match.deck.state, playing.now.pool_size
    for depth in range(now.state.pile_size):
        if now.pile[depth] == UNKNOWN:
            dice, index = roll(dice, left)
            left -= 1
            now.pile[depth], now.pool[index] = now.pool[index], now.pool[left]


@helper
def _deal(playing: Playing, index: int) -> None:
    start_game(playing.match, index)
    assign(playing.now, playing.start)
    state, tiles = playing.now.state, playing.now.tiles
    for left in range(playing.field_count, 0, -1):
        field, pick = playing.fields[left - 1], below(playing.match.deck, left)
        state.tiles[field >> 4][field & 15] = tiles[pick]
        tiles[pick] = tiles[left - 1]
    for number in range(state.players):
        seat = state.seats[number]
        for slot in range(seat.held):
            if seat.hand[slot] == UNKNOWN:
                seat.hand[slot] = _unseen_card(playing)


@inline
def _card_out(playing: Playing, seat: Seat, card: int, played: bool, big: bool) -> int:
    playing.now.face_up[card >> 4] = with_copy(playing.now.face_up[card >> 4], card)
    return card_out(playing.now.state, seat, card, played, big)


@inline
def _card_in(playing: Playing, seat: Seat, slot: int, source: int) -> int:
    state = playing.now.state
    if source == PILE:
        card = playing.now.pile[state.drawn]
        seat.hand[slot] = _unseen_card(playing) if card == UNKNOWN else card
        state.drawn += 1
    else:
        seat.hand[slot] = pick_up(state, source)
        playing.now.face_up[source] = without_copy(playing.now.face_up[source], seat.hand[slot])
    return OVER if state.drawn == state.pile_size else CARD_DUE


@inline
def _random_bonuses(playing: Playing, seat: Seat, phase: int) -> int:
    state, match = playing.now.state, playing.match
    while phase == BONUS_DUE and bonus_colours(state, seat):
        colour = any_colour(match.dice, bonus_colours(state, seat))
        big = random_size(seat, match.dice, colour)
        log(match, BONUS | BIG * big | colour)
        phase = step_on(state, seat, colour, big)
    return phase


@helper
def _play_all_at_random(playing: Playing) -> None:
    """The very game that `_reference_turn` plays when every seat is `random`, but faster.

    Nobody will draw a discard, so none is kept. A row is one byte that a table updates, and an ordinary step
    takes no branch, for whether a random card fits cannot be predicted.
    """
    state, match, rows, pile = playing.now.state, playing.match, playing.now.rows, playing.now.pile
    _deal_pile(playing)
    for colour in range(5):
        for step in range(END):
            playing.ahead[colour][step] = state.tiles[colour][step + 1]
        playing.ahead[colour][GOAL - 1], playing.ahead[colour][END] = -1, -1
    mover, dice = state.mover, match.dice.state
    for drawn in range(state.pile_size):
        seat = state.seats[mover]
        dice, slot = roll(dice, seat.held)
        card, seat.hand[slot] = seat.hand[slot], pile[drawn]
        colour = card >> 4
        row, step = playing.next_row[rows[mover][colour]][card & 15], seat.steps[colour]
        rows[mover][colour], played = row >> 1, row & 1
        tile, big = playing.ahead[colour][step] & -played, False
        if seat.big < 0:
            dice, lot = roll(dice, 5 - seat.out)
            big = lot | step == 0
        if (tile < 0) | big:
            match.dice.state = dice
            if _random_bonuses(playing, seat, BONUS_DUE if step == END else step_on(state, seat, colour, big)) == OVER:
                match.moves, state.phase = drawn + 1, OVER
                return
            dice = match.dice.state
        else:
            seat.steps[colour], seat.out, seat.points = step + played, seat.out + (step < played), seat.points + tile
        mover = next_mover(state, mover)
    match.moves, state.phase = state.pile_size, OVER


@inline
def _reference_turn(playing: Playing, seat: Seat, policy: int) -> int:
    """A turn of `random` or `greedy`. Gives the next phase."""
    match = playing.match
    slot = below(match.dice, seat.held) if policy == RANDOM else greedy_slot(seat, match.dice)
    card = seat.hand[slot]
    played = fits(seat, card)
    big = random_size(seat, match.dice, card >> 4)  # a new figure's card always fits
    log(match, (PLAY if played else DISCARD) | BIG * big | card)
    phase = _card_out(playing, seat, card, played, big)
    if _random_bonuses(playing, seat, phase) == OVER:
        return OVER
    log(match, DRAW | PILE)
    return _card_in(playing, seat, slot, PILE)


@helper
def _heuristic_turn(playing: Playing, seat: Seat) -> int:
    state, match = playing.now.state, playing.match
    outlook = playing.outlooks[state.mover]
    look(outlook, state, playing.now.face_up)
    choice = choose_card(outlook, state, seat)
    slot, played = choice & OPERAND, choice & KIND == PLAY
    card = seat.hand[slot]
    log(match, choice ^ slot | card)
    state.barred = -1 if played else card >> 4
    phase = _card_out(playing, seat, card, played, choice & BIG != 0)
    outlook.held[card >> 4] = without_copy(outlook.held[card >> 4], card)
    while phase == BONUS_DUE:
        colour = choose_bonus(outlook, state, seat, bonus_colours(state, seat))
        if colour < 0:
            break
        log(match, BONUS | colour)
        phase = step_on(state, seat, colour, False)
    if phase == OVER:
        return OVER
    source = choose_draw(outlook, state, seat)
    log(match, DRAW | source)
    return _card_in(playing, seat, slot, source)


@helper
def _given_turn(playing: Playing, seat: Seat, length: int) -> int:
    state, slot, phase = playing.now.state, 0, CARD_DUE
    for index in range(length):
        action = playing.given[index]
        kind, operand = action & KIND, action & OPERAND
        log(playing.match, action)
        if kind == DRAW:
            phase = _card_in(playing, seat, slot, operand)
        elif kind == BONUS:
            phase = step_on(state, seat, operand, action & BIG != 0)
        else:
            while seat.hand[slot] != operand:
                slot += 1
            phase = _card_out(playing, seat, operand, kind == PLAY, action & BIG != 0)
    return phase


@helper
def _keep_move(playing: Playing, seat: Seat, first_action: int, pile: int) -> None:
    """The columns are those of columns.COLUMNS.move. The last is filled in when the game is over."""
    match, before, rows = playing.match, playing.before, playing.match.move_rows
    action, last = match.log[first_action], match.log[match.logged - 1]
    card, colour, played, drew = action & OPERAND, action >> 4 & 7, action & KIND == PLAY, last & KIND == DRAW
    at = new_move_row(match, playing.now.state.mover, pile, score(before), score(seat) - score(before))
    rows[at], rows[at + 1], rows[at + 2] = played + (played and before.last[colour] < 0), colour, card & 15
    rows[at + 3], rows[at + 4], rows[at + 5] = gap(before, card), 0, seat.big == colour
    for slot in range(before.held):
        rows[at + 4] += before.hand[slot] >> 4 == colour
    rows[at + 6], rows[at + 7] = match.logged - first_action - 1 - drew, last & OPERAND if drew else PILE + 1
    rows[at + 8] = seat.steps[colour]


@helper
def _play_on(playing: Playing, given: int) -> bool:
    """Play until the game is over, which it then tells, or an outside seat is to move."""
    state, match = playing.now.state, playing.match
    phase = state.phase
    while phase != OVER and match.moves < MAX_MOVES:
        seat, policy = state.seats[state.mover], match.policy[state.mover]
        first_action, pile = match.logged, state.pile_size - state.drawn
        if match.keeps_moves:
            assign(playing.before, seat)
        if given:
            phase, given = _given_turn(playing, seat, given), 0
        elif policy < HEURISTIC:
            phase = _reference_turn(playing, seat, policy)
        elif policy == OUTSIDE:
            return False
        else:
            phase = _heuristic_turn(playing, seat)
        if match.keeps_moves:
            _keep_move(playing, seat, first_action, pile)
        match.moves += 1
        state.mover = next_mover(state, state.mover)
    state.phase = phase
    for number in range(state.players):
        match.scores[number] = score(state.seats[number])
    return True


@helper
def _close(playing: Playing) -> None:
    """The items are those of columns.COLUMNS.seat."""
    state, match = playing.now.state, playing.match
    for number in range(state.players):
        seat, items = state.seats[number], match.items[number]
        big_step = seat.steps[seat.big & 7]
        items[0], items[1] = figure_points(seat) - 2 * step_points(big_step), 2 * step_points(big_step)
        items[2], items[3], items[4] = seat.points, stone_points(seat.stones), seat.stones
        items[5], items[6], items[7] = seat.out, big_step, seat.big + 1
    for row in range(match.moves_kept - match.moves * match.keeps_moves, match.moves_kept):
        at = row * MOVE_WIDTH
        seat, colour = state.seats[match.move_rows[at + 2] - 1], match.move_rows[at + 7]
        match.move_rows[at + 15] = step_points(seat.steps[colour]) * (2 if colour == seat.big else 1)
    ending = GOAL_ENDING if state.in_goal >= FIGURES_TO_END else PILE_ENDING
    close_game(match, ending if state.phase == OVER else STALLED)


@kernel
def play_games(playing: Playing, first: int, count: int) -> None:
    all_random = playing.start.state.phase != OVER and not playing.match.keeps_moves
    for place in range(playing.match.players):
        all_random &= playing.match.lineup[place] == RANDOM
    for index in range(first, first + count):
        _deal(playing, index)
        if all_random:
            _play_all_at_random(playing)
        _play_on(playing, 0)
        _close(playing)


@kernel
def begin_game(playing: Playing, index: int) -> None:
    _deal(playing, index)
    _deal_pile(playing)


@kernel
def resume_game(playing: Playing, given: int) -> bool:
    over = _play_on(playing, given)
    if over:
        _close(playing)
    return over


@kernel
def play_out(playing: Playing, samples: Samples, first: int, count: int) -> None:
    for sample in range(count):
        for candidate in range(samples.count):
            _deal(playing, first + sample)
            start, end = samples.starts[candidate], samples.starts[candidate + 1]
            for index in range(start, end):
                playing.given[index - start] = samples.moves[index]
            _play_on(playing, end - start)
            keep_outcome(playing.match, samples, sample * samples.count + candidate, playing.start.state.mover)
