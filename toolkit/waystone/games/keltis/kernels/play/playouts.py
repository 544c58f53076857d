"""Playing on from a move on sampled cards: for the advisor, and in self-play."""

from waystone.games.compiled.columns import MAX_MOVES
from waystone.games.compiled.match import Samples, give, network_at, policy_at, start_game, write_result
from waystone.games.compiled.network.model import Forecast
from waystone.games.compiled.network.td_learning import (
    MAX_TRAINING_SAMPLES,
    Learner,
    TrainingSample,
    learn_from_game,
    pick_rival,
)
from waystone.games.compiled.random_numbers import random_below, start_sample, stratified_below
from waystone.games.keltis.cards import PATHS, SWING
from waystone.games.keltis.kernels.core.layouts import UNKNOWN
from waystone.games.keltis.kernels.core.state import OVER, next_mover, note_scores
from waystone.games.keltis.kernels.eval.expert import (
    describe_choice,
    encode_choice,
    forecast_actions,
    prepare_evaluation,
)
from waystone.games.keltis.kernels.play.playing import Playing, deal, take_from_pool
from waystone.games.keltis.kernels.play.rows import Ending
from waystone.games.keltis.kernels.play.turns import chosen_turn, evaluate_moves, given_turn, policy_turn
from waystone.jit.declaring import helper, inline, kernel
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
    now.pile[depth] = take_from_pool(now, stratified_below(playing.stratified, playing.match.shuffle, now.pool_size))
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
    offered = offer_card(playing)
    end_turn(playing, given_turn(playing, length), offered)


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
            evaluate_moves(playing)
            rounds -= 1
            if not rounds:
                assign(forecast, expert.choices[expert.best].forecast)
                return
            end_turn(playing, chosen_turn(playing, expert.choices[expert.best]), offered)
        else:
            end_turn(playing, policy_turn(policy_at(match, state.mover), playing), offered)
    write_final(playing, me, forecast)


@helper
def _likely_card(playing: Playing, seat: int) -> int:
    """Takes one from the pool, by the chance that this player holds such a card."""
    now, weights, total = playing.now, playing.beliefs[seat], 0
    for pick in range(now.pool_size):
        total += weights[now.pool[pick]]
    throw, pick = stratified_below(playing.stratified, playing.match.shuffle, total), 0
    while throw >= weights[now.pool[pick]]:
        throw, pick = throw - weights[now.pool[pick]], pick + 1
    return take_from_pool(now, pick)


@helper
def determinize(playing: Playing, index: int) -> None:
    start_game(playing.match, index)
    start_sample(playing.stratified, playing.match.seed, index)
    assign(playing.now, playing.start)
    for number in range(playing.now.state.players):
        seat = playing.now.state.seats[number]
        for slot in range(seat.held):
            if seat.hand[slot] == UNKNOWN:
                seat.hand[slot] = _likely_card(playing, number)


@inline
def _redraw(playing: Playing) -> None:
    now = playing.now
    pick = random_below(playing.match.rng, now.pool_size + 1)
    if pick < now.pool_size:
        now.pile[0], now.pool[pick] = now.pool[pick], now.pile[0]


@inline
def _judge_at_once(playing: Playing, length: int, forecast: Forecast) -> None:
    now, match = playing.now, playing.match
    prepare_evaluation(playing.expert, now.state, now.face_up, now.shown)
    network = network_at(match, now.state.mover)
    forecast_actions(playing.expert, network, match, now.state, playing.given, length, forecast)


@helper
def _play_out(playing: Playing, length: int, rounds: int, ending: Ending) -> None:
    """As far as `look_ahead` goes, with the move that it forecasts."""
    state, match, me = playing.now.state, playing.match, playing.now.state.mover
    while state.phase != OVER and match.moves < MAX_MOVES and ending.seats[me].moves <= rounds:
        own, gone = ending.seats[state.mover], state.stones_gone
        if match.moves:
            offered = offer_card(playing)
            end_turn(playing, policy_turn(policy_at(match, state.mover), playing), offered)
        else:
            play_given(playing, length)
        own.stones_taken |= state.stones_gone ^ gone
        own.moves += 1
    for number in range(state.players):
        assign(ending.seats[number].seat, state.seats[number])


@kernel
def sample_moves(playing: Playing, samples: Samples, first: int, count: int) -> None:
    for sample in range(count):
        for candidate in range(samples.count):
            determinize(playing, first + sample)
            if samples.redraws:
                _redraw(playing)
            length = give(samples, candidate, playing.given)
            if samples.keeps_endings:
                _play_out(playing, length, samples.rounds, playing.endings[sample * samples.count + candidate])
                continue
            forecast = samples.forecasts[sample * samples.count + candidate]
            if samples.rounds:
                play_given(playing, length)
                look_ahead(playing, playing.start.state.mover, samples.rounds, forecast)
            else:
                _judge_at_once(playing, length, forecast)


@helper
def _try_rival(playing: Playing, sample: TrainingSample, rival: int, rounds: int) -> None:
    """Play some rounds on from another of the listed moves, and go back."""
    expert, match = playing.expert, playing.match
    sample.is_paired = describe_choice(expert, expert.choices[rival], sample.rival_features)
    if sample.is_paired:
        assign(sample.rival_forecast, expert.choices[rival].forecast)
        assign(playing.saved, playing.now)
        shuffle, moves = match.shuffle.state, match.moves
        play_given(playing, encode_choice(expert, expert.choices[rival], playing.given))
        look_ahead(playing, sample.seat, rounds, sample.rival_later)
        assign(playing.now, playing.saved)
        match.shuffle.state, match.moves = shuffle, moves


@kernel
def self_play(playing: Playing, learner: Learner, first: int, count: int) -> None:
    state, expert, match = playing.now.state, playing.expert, playing.match
    expert.eagerness = learner.eagerness
    for index in range(first, first + count):
        deal(playing, index)
        learner.count = 0
        while state.phase != OVER and learner.count < MAX_TRAINING_SAMPLES:
            evaluate_moves(playing)
            sample, best = learner.samples[learner.count], expert.choices[expert.best]
            learner.count += 1
            sample.seat, sample.is_paired = state.mover, False
            sample.ends_game = not describe_choice(expert, best, sample.features)
            assign(sample.forecast, best.forecast)
            length = encode_choice(expert, best, learner.encoding)
            if expert.choice_count > 1 and random_below(match.rng, 100) < learner.paired_percent:
                for number in range(expert.choice_count):
                    learner.utilities[number] = expert.choices[number].utility
                rival = pick_rival(learner, match.rng, expert.choice_count, expert.best)
                _try_rival(playing, sample, rival, learner.pair_rounds)
            for word in range(length):
                playing.given[word] = learner.encoding[word]
            play_given(playing, length)
        for seat in range(state.players):
            write_final(playing, seat, learner.results[seat])
        learn_from_game(match.networks[0], learner, state.players, PATHS, SWING)
