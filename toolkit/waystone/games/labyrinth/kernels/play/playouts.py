"""Playing on from a move on sampled cards: for the advisor, and in self-play."""

from waystone.games.compiled.match import Samples, give, network_at, policy_at, write_result
from waystone.games.compiled.network.model import Forecast
from waystone.games.compiled.network.td_learning import Learner, TrainingSample, learn_from_game, pick_rival
from waystone.games.compiled.random_numbers import any_member, random_below, start_sample
from waystone.games.labyrinth.cards import SWING
from waystone.games.labyrinth.kernels.core.layouts import card_of
from waystone.games.labyrinth.kernels.eval.expert import describe_move, forecast_move
from waystone.games.labyrinth.kernels.eval.exposure import find_exposure, find_holding_cards, note_treasures
from waystone.games.labyrinth.kernels.play.determinization import deal_hidden_cards, fill_urns, kept_cards
from waystone.games.labyrinth.kernels.play.game_loop import begin_game
from waystone.games.labyrinth.kernels.play.playing import (
    Playing,
    goes_on,
    note_scores,
    play_move,
    rewind,
    save_position,
)
from waystone.games.labyrinth.kernels.play.rows import STAGES, Ending
from waystone.games.labyrinth.kernels.play.turns import evaluate_moves, look_around, policy_move
from waystone.jit.bits import lowest, size
from waystone.jit.declaring import helper, inline, kernel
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
            evaluate_moves(playing, False)
            best, rounds = expert.choices[expert.best], rounds - 1
            if not rounds:
                assign(forecast, best.forecast)
                return
            place, taken = best.place, best.taken
        else:
            place, taken = policy_move(policy_at(playing.match, state.mover), playing)
        play_move(playing, place, taken)
    write_final(playing, me, forecast)


@inline
def _swap_places(playing: Playing, card: int, other: int) -> None:
    """Swap two cards in hands or in the pile."""
    state, both = playing.state, 1 << card | 1 << other
    for seat in range(state.players):
        state.hands[seat] ^= both if size(state.hands[seat] & both) == 1 else 0
    for depth in range(playing.pile_size):
        state.pile[depth] ^= both if state.pile[depth] & both else 0


@helper
def prepare_determinization(playing: Playing) -> None:
    state, dealer, exposure = playing.state, playing.dealer, playing.expert.exposure
    begin_game(playing, 0)
    note_treasures(exposure, dealer, state.maze.cards | state.hands[state.mover])
    find_holding_cards(exposure, state.maze)
    find_exposure(exposure, state.maze)
    fill_urns(playing.determinizer, dealer, state, exposure, playing.first_beliefs)


@helper
def determinize(playing: Playing, index: int) -> None:
    """Deal one sample of the hidden cards. Call `prepare_determinization` first."""
    begin_game(playing, index)
    start_sample(playing.determinizer.stratified, playing.match.seed, index)
    deal_hidden_cards(playing.determinizer, playing.dealer, playing.state, playing.match.shuffle)


@inline
def _redraw(playing: Playing) -> None:
    top, dealer = playing.state.pile[0], playing.dealer
    other = any_member(playing.match.rng, dealer.unknown & ~kept_cards(dealer) | top)
    if other != lowest(top):
        _swap_places(playing, lowest(top), other)


@helper
def _play_out(playing: Playing, place: int, taken: int, rounds: int, ending: Ending) -> None:
    """As far as `look_ahead` goes, with the move that it forecasts."""
    ending.laid, me = card_of(place), playing.state.mover
    while True:
        own = ending.seats[playing.state.mover]
        own.won[min(own.moves, STAGES - 1)] += size(taken)
        own.first_take |= 0 if own.moves else taken
        own.moves += 1
        play_move(playing, place, taken)
        if not goes_on(playing) or ending.seats[me].moves > rounds:
            return
        place, taken = policy_move(policy_at(playing.match, playing.state.mover), playing)


@kernel
def sample_moves(playing: Playing, samples: Samples, first: int, count: int) -> None:
    state, match, me = playing.state, playing.match, playing.dealer.mover
    prepare_determinization(playing)
    playing.expert.is_hasty = True  # more samples are worth more than better moves within them
    for sample in range(count):
        determinize(playing, first + sample)
        if samples.redraws:
            _redraw(playing)
        save_position(playing)
        look_around(playing)
        for candidate in range(samples.count):
            give(samples, candidate, playing.given)
            place, taken = playing.given[0], playing.given[1]
            if samples.keeps_endings:
                _play_out(playing, place, taken, samples.rounds, playing.endings[sample * samples.count + candidate])
                rewind(playing)
                continue
            forecast = samples.forecasts[sample * samples.count + candidate]
            if samples.rounds:
                play_move(playing, place, taken)
                look_ahead(playing, me, samples.rounds, forecast)
                rewind(playing)
            else:
                forecast_move(playing.expert, network_at(match, me), match, state, place, taken, True, forecast)


@kernel
def watch_given(playing: Playing) -> None:
    """Leave in `beliefs` what the given move from the start adds to the `first_beliefs`."""
    begin_game(playing, 0)
    play_move(playing, playing.given[0], playing.given[1])


IDLE_PERCENT = 10  # of turns in which moves that pass up a take are weighed too, since advice must judge those as well
HASTY_PERCENT = 25  # of games without the closer look, since the network must also pick the moves that get one
LATE_MOVES = 10  # are all paired: they decide close games, and no two are alike


@helper
def _try_rival(playing: Playing, sample: TrainingSample, number: int, rounds: int) -> None:
    """Play some rounds on from another of the listed moves, and go back."""
    rival = playing.expert.choices[number]
    closely = not playing.expert.is_hasty
    sample.is_paired = describe_move(
        playing.expert, playing.state, rival.place, rival.taken, closely, sample.rival_features
    )
    if sample.is_paired:
        network = playing.match.networks[0]
        forecast_move(
            playing.expert,
            network,
            playing.match,
            playing.state,
            rival.place,
            rival.taken,
            closely,
            sample.rival_forecast,
        )
        save_position(playing)
        play_move(playing, rival.place, rival.taken)
        look_ahead(playing, sample.seat, rounds, sample.rival_later)
        rewind(playing)


@kernel
def self_play(playing: Playing, learner: Learner, first: int, count: int) -> None:
    state, expert, match = playing.state, playing.expert, playing.match
    for index in range(first, first + count):
        begin_game(playing, index)
        learner.count, expert.is_hasty = 0, random_below(match.rng, 100) < HASTY_PERCENT
        while goes_on(playing):
            evaluate_moves(playing, random_below(match.rng, 100) < IDLE_PERCENT)
            sample, best = learner.samples[learner.count], expert.choices[expert.best]
            place, taken = best.place, best.taken
            learner.count += 1
            sample.seat, sample.is_paired = state.mover, False
            sample.ends_game = not describe_move(expert, state, place, taken, not expert.is_hasty, sample.features)
            assign(sample.forecast, best.forecast)
            is_late = expert.knowledge.moves_left <= LATE_MOVES
            if expert.choice_count > 1 and (is_late or random_below(match.rng, 100) < learner.paired_percent):
                for number in range(expert.choice_count):
                    learner.utilities[number] = expert.choices[number].utility
                rival = pick_rival(learner, match.rng, expert.choice_count, expert.best)
                _try_rival(playing, sample, rival, learner.pair_rounds)
            play_move(playing, place, taken)
        for seat in range(state.players):
            write_final(playing, seat, learner.results[seat])
        learn_from_game(match.networks[0], learner, state.players, 1, SWING)
