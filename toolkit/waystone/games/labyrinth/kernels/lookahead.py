"""Playing on for a few rounds from a move, as the advisor and training do."""

from waystone.contract.compiled.match import policy_at, write_result
from waystone.contract.compiled.network import Forecast
from waystone.games.labyrinth.kernels.turns import Playing, goes_on, note_scores, play_move, policy_move, think
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import assign


@inline
def write_final(playing: Playing, seat: int, forecast: Forecast) -> None:
    note_scores(playing)
    write_result(playing.match, seat, forecast)


@helper
def look_ahead(playing: Playing, me: int, rounds: int, forecast: Forecast) -> None:
    """The expert's forecast for its best move, so many turns of `me` from now; or the result, if that comes first."""
    state, expert = playing.state, playing.expert
    while goes_on(playing):
        if state.mover == me:
            think(playing, False)
            best, rounds = expert.choices[expert.best], rounds - 1
            if not rounds:
                assign(forecast, best.forecast)
                return
            place, taken = best.place, best.taken
        else:
            place, taken = policy_move(policy_at(playing.match, state.mover), playing)
        play_move(playing, place, taken)
    write_final(playing, me, forecast)
