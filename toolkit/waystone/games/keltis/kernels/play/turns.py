"""One turn of each policy, and of a move from outside. Each gives the next phase."""

from waystone.games.compiled.match import log, network_at
from waystone.games.compiled.random_numbers import next_random, random_below
from waystone.games.keltis.cards import END, GOAL, PATHS
from waystone.games.keltis.kernels.core.layouts import (
    BONUS,
    DECLINE,
    DISCARD,
    DRAW,
    PILE,
    PLAY,
    UNKNOWN,
    action_of,
    colour_of,
    has_fitted,
    is_big,
    kind_of,
    operand_of,
    row_after,
    value_of,
    without_copy,
)
from waystone.games.keltis.kernels.core.state import (
    BONUS_DUE,
    CARD_DUE,
    DRAW_DUE,
    OVER,
    Seat,
    bonus_colours,
    fits,
    score,
    step_on,
)
from waystone.games.keltis.kernels.eval.expert import Choice, encode_choice, prepare_evaluation, score_moves
from waystone.games.keltis.kernels.play.heuristic import choose_bonus, choose_card, choose_draw, look
from waystone.games.keltis.kernels.play.playing import Playing, deal_pile, put_card_out, take_card_in
from waystone.games.keltis.kernels.play.reference import any_colour, greedy_slot, random_size
from waystone.jit.declaring import helper, inline, switch

MOST_IDLE_DRAWS = 12  # then the expert draws face down, lest players who all like to wait never end the game


@inline
def _random_bonuses(playing: Playing, seat: Seat, phase: int) -> int:
    state, match = playing.now.state, playing.match
    while phase == BONUS_DUE and bonus_colours(state, seat):
        colour = any_colour(match.rng, bonus_colours(state, seat))
        big = random_size(seat, match.rng, colour)
        log(match, action_of(BONUS, big, colour))
        phase = step_on(state, seat, colour, big)
    return phase


@helper
def play_all_at_random(playing: Playing) -> None:
    """The very game that `random_turn` plays in every seat, but faster.

    The first seat must be to move, and all must have cards. Nobody will draw a discard, so none is kept. A row is
    one byte that a table updates, and an ordinary step takes no branch, for whether a card fits cannot be predicted.
    """
    state, match, rows, pile = playing.now.state, playing.match, playing.now.rows, playing.now.pile
    deal_pile(playing)
    for colour in range(PATHS):
        for step in range(END):
            playing.ahead[colour][step] = state.tiles[colour][step + 1]
        playing.ahead[colour][GOAL - 1], playing.ahead[colour][END] = -1, -1
    mover, rng, scores, players = 0, match.rng.state, match.course.scores, state.players
    for drawn in range(state.pile_size):
        seat = state.seats[mover]
        rng, slot = next_random(rng, seat.held)
        card, seat.hand[slot] = seat.hand[slot], pile[drawn]
        colour = colour_of(card)
        row, step = playing.next_row[rows[mover][colour]][value_of(card)], seat.steps[colour]
        rows[mover][colour], played = row_after(row), has_fitted(row)
        tile, big = playing.ahead[colour][step] & -played, False
        if seat.big < 0:
            rng, lot = next_random(rng, PATHS - seat.out)
            big = lot | step == 0
        if (tile < 0) | big:
            match.rng.state = rng
            phase = _random_bonuses(playing, seat, BONUS_DUE if step == END else step_on(state, seat, colour, big))
            scores[drawn + players] = score(state, seat)
            if phase == OVER:
                match.moves, match.course.rounds, state.phase = drawn + 1, (drawn + 1) // players, OVER
                return
            rng = match.rng.state
        else:
            seat.steps[colour], seat.out, seat.points = step + played, seat.out + (step < played), seat.points + tile
            gain = state.step_points[step + played] - state.step_points[step] << (colour == seat.big)
            scores[drawn + players] = scores[drawn] + gain + tile
        mover = mover + 1 if mover + 1 < players else 0
    match.moves, match.course.rounds, state.phase = state.pile_size, state.pile_size // players, OVER


@inline
def _reference_turn(playing: Playing, seat: Seat, slot: int) -> int:
    """What `random` and `greedy` do with the card that they have chosen."""
    match = playing.match
    card = seat.hand[slot]
    played = fits(seat, card)
    big = random_size(seat, match.rng, colour_of(card))  # a new figure's card always fits
    log(match, action_of(PLAY if played else DISCARD, big, card))
    phase = put_card_out(playing, seat, card, played, big)
    if _random_bonuses(playing, seat, phase) == OVER:
        return OVER
    log(match, action_of(DRAW, False, PILE))
    return take_card_in(playing, seat, slot, PILE)


@inline
def random_turn(playing: Playing) -> int:
    seat = playing.now.state.seats[playing.now.state.mover]
    return _reference_turn(playing, seat, random_below(playing.match.rng, seat.held))


@inline
def greedy_turn(playing: Playing) -> int:
    seat = playing.now.state.seats[playing.now.state.mover]
    return _reference_turn(playing, seat, greedy_slot(seat, playing.match.rng))


@helper
def heuristic_turn(playing: Playing) -> int:
    state, match = playing.now.state, playing.match
    seat, context = state.seats[state.mover], playing.contexts[match.place[state.mover]]
    look(context, state, playing.now.face_up)
    slot, played, big = choose_card(context, state, seat)
    card = seat.hand[slot]
    log(match, action_of(PLAY if played else DISCARD, big, card))
    state.barred = -1 if played else colour_of(card)
    phase = put_card_out(playing, seat, card, played, big)
    context.held[colour_of(card)] = without_copy(context.held[colour_of(card)], card)
    while phase == BONUS_DUE:
        colour = choose_bonus(context, state, seat, bonus_colours(state, seat))
        if colour < 0:
            break
        log(match, action_of(BONUS, False, colour))
        phase = step_on(state, seat, colour, False)
    if phase == OVER:
        return OVER
    source = choose_draw(context, state, seat)
    log(match, action_of(DRAW, False, source))
    return take_card_in(playing, seat, slot, source)


@inline
def play_action(playing: Playing, action: int) -> int:
    """Make an action as `state.act` does, and keep count of the cards that all have seen. Gives the next phase."""
    state, kind, operand = playing.now.state, kind_of(action), operand_of(action)
    seat = state.seats[state.mover]
    if kind == DRAW:
        return take_card_in(playing, seat, state.slot, operand)
    if kind == BONUS:
        return step_on(state, seat, operand, is_big(action) == 1)
    if kind == DECLINE:
        return DRAW_DUE
    state.slot, state.barred = 0, colour_of(operand) if kind == DISCARD else -1
    while seat.hand[state.slot] != operand:
        state.slot += 1
    seat.hand[state.slot] = UNKNOWN
    return put_card_out(playing, seat, operand, kind == PLAY, is_big(action) == 1)


@helper
def given_turn(playing: Playing, length: int) -> int:
    phase = CARD_DUE
    for index in range(length):
        log(playing.match, playing.given[index])
        phase = play_action(playing, playing.given[index])
    return phase


@inline
def evaluate_moves(playing: Playing) -> None:
    """Have the expert weigh the mover's moves."""
    now, expert, match = playing.now, playing.expert, playing.match
    prepare_evaluation(expert, now.state, now.face_up, now.shown)
    score_moves(expert, network_at(match, now.state.mover), match, now.state, now.idle < MOST_IDLE_DRAWS)


@helper
def chosen_turn(playing: Playing, choice: Choice) -> int:
    return given_turn(playing, encode_choice(playing.expert, choice, playing.given))


@helper
def expert_turn(playing: Playing) -> int:
    evaluate_moves(playing)
    return chosen_turn(playing, playing.expert.choices[playing.expert.best])


POLICIES = {"random": random_turn, "greedy": greedy_turn, "heuristic": heuristic_turn, "expert": expert_turn}
policy_turn = switch(list(POLICIES.values()))
