"""Playing on for a few rounds from a move, as the advisor and training do, on cards that rival moves share."""

from waystone.contract.columns import MAX_MOVES
from waystone.contract.compiled.match import policy_at, write_result
from waystone.contract.compiled.network import Forecast
from waystone.games.keltis.kernels.dealing import Playing, take_from_pool
from waystone.games.keltis.kernels.layouts import UNKNOWN
from waystone.games.keltis.kernels.state import OVER, next_mover, note_scores
from waystone.games.keltis.kernels.turns import chosen_turn, given_turn, policy_turn, think
from waystone.jit.chance import evenly_below
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import assign


@helper
def offer_card(playing: Playing) -> int:
    """Put an unseen card on top of the pile, unless its top is known. Gives where, or -1.

    Each turn is offered a card of its own, which is put by if the player takes a discard. So two lines of play get
    the same cards in the same turns, though one of them drew face down more often.
    """
    now, depth = playing.now, playing.now.state.drawn
    if now.pile[depth] != UNKNOWN:
        return -1
    if not now.pool_size:
        now.pool_size, now.skipped = now.skipped, 0
    now.pile[depth] = take_from_pool(now, evenly_below(playing.even, playing.match.shuffle, now.pool_size))
    now.pool[now.pool_size] = now.pool[now.pool_size + now.skipped]
    return depth


@helper
def end_turn(playing: Playing, phase: int, offered: int) -> None:
    now, state = playing.now, playing.now.state
    if offered == state.drawn:
        now.pool[now.pool_size + now.skipped], now.pile[offered] = now.pile[offered], UNKNOWN
        now.skipped += 1
    playing.match.moves += 1
    state.mover, state.phase = next_mover(state, state.mover), phase


@helper
def play_given(playing: Playing, length: int) -> None:
    offered, state = offer_card(playing), playing.now.state
    end_turn(playing, given_turn(playing, state.seats[state.mover], length), offered)


@inline
def write_final(playing: Playing, seat: int, forecast: Forecast) -> None:
    note_scores(playing.now.state, playing.match.scores)
    write_result(playing.match, seat, forecast)


@helper
def look_ahead(playing: Playing, me: int, rounds: int, forecast: Forecast) -> None:
    """The expert's forecast for its best move, so many turns of `me` from now; or the result, if that comes first."""
    state, expert, match = playing.now.state, playing.expert, playing.match
    while state.phase != OVER and match.moves < MAX_MOVES:
        offered = offer_card(playing)
        if state.mover == me:
            think(playing)
            rounds -= 1
            if not rounds:
                assign(forecast, expert.choices[expert.best].forecast)
                return
            end_turn(playing, chosen_turn(playing, expert.choices[expert.best]), offered)
        else:
            end_turn(playing, policy_turn(policy_at(match, state.mover), playing), offered)
    write_final(playing, me, forecast)
