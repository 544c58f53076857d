"""What comes of candidate moves, on deals of the hidden cards that fit what the other players did."""

from waystone.contract.compiled.match import Samples, give, network_at, start_game
from waystone.contract.compiled.network import Forecast
from waystone.games.keltis.kernels.dealing import Playing, take_from_pool
from waystone.games.keltis.kernels.expert import forecast_actions, take_stock
from waystone.games.keltis.kernels.layouts import UNKNOWN
from waystone.games.keltis.kernels.lookahead import look_ahead, play_given
from waystone.jit.chance import below, evenly_below, start_sample
from waystone.jit.declaring import helper, inline, kernel
from waystone.jit.structs import assign


@helper
def _likely_card(playing: Playing, seat: int) -> int:
    """Takes one from the pool, by the chance that this player holds such a card."""
    now, weights, total = playing.now, playing.hunches[seat], 0
    for pick in range(now.pool_size):
        total += weights[now.pool[pick]]
    throw, pick = evenly_below(playing.even, playing.match.shuffle, total), 0
    while throw >= weights[now.pool[pick]]:
        throw, pick = throw - weights[now.pool[pick]], pick + 1
    return take_from_pool(now, pick)


@helper
def deal_by_hunches(playing: Playing, index: int) -> None:
    start_game(playing.match, index)
    start_sample(playing.even, playing.match.seed, index)
    assign(playing.now, playing.start)
    for number in range(playing.now.state.players):
        seat = playing.now.state.seats[number]
        for slot in range(seat.held):
            if seat.hand[slot] == UNKNOWN:
                seat.hand[slot] = _likely_card(playing, number)


@inline
def _redraw(playing: Playing) -> None:
    now = playing.now
    pick = below(playing.match.dice, now.pool_size + 1)
    if pick < now.pool_size:
        now.pile[0], now.pool[pick] = now.pool[pick], now.pile[0]


@inline
def _judge_at_once(playing: Playing, length: int, forecast: Forecast) -> None:
    now, match = playing.now, playing.match
    take_stock(playing.expert, now.state, now.face_up, now.shown)
    network = network_at(match, now.state.mover)
    forecast_actions(playing.expert, network, match, now.state, playing.given, length, forecast)


@kernel
def sample_moves(playing: Playing, samples: Samples, first: int, count: int) -> None:
    for sample in range(count):
        for candidate in range(samples.count):
            deal_by_hunches(playing, first + sample)
            if samples.redraws:
                _redraw(playing)
            length = give(samples, candidate, playing.given)
            forecast = samples.forecasts[sample * samples.count + candidate]
            if samples.rounds:
                play_given(playing, length)
                look_ahead(playing, playing.start.state.mover, samples.rounds, forecast)
            else:
                _judge_at_once(playing, length, forecast)
