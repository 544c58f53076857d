"""What comes of candidate moves, on deals of the hidden cards that fit what the other players did."""

from waystone.contract.compiled.match import Samples, give, network_at
from waystone.games.labyrinth.kernels.expert import forecast_move
from waystone.games.labyrinth.kernels.exposure import find_exposure, find_holding_cards, note_treasures
from waystone.games.labyrinth.kernels.game_loop import begin_game
from waystone.games.labyrinth.kernels.guessing import fill_urns, guess_cards, kept_cards
from waystone.games.labyrinth.kernels.lookahead import look_ahead
from waystone.games.labyrinth.kernels.turns import Playing, go_back, look_around, play_move, remember
from waystone.jit.bits import lowest, size
from waystone.jit.chance import any_member, start_sample
from waystone.jit.declaring import helper, inline, kernel


@inline
def _swap_places(playing: Playing, card: int, other: int) -> None:
    """Of two cards in hands or in the pile."""
    state, both = playing.state, 1 << card | 1 << other
    for seat in range(state.players):
        state.hands[seat] ^= both if size(state.hands[seat] & both) == 1 else 0
    for depth in range(playing.pile_size):
        state.pile[depth] ^= both if state.pile[depth] & both else 0


@helper
def prepare_guesses(playing: Playing) -> None:
    state, dealer, exposure = playing.state, playing.dealer, playing.expert.exposure
    begin_game(playing, 0)
    note_treasures(exposure, dealer, state.maze.cards | state.hands[state.mover])
    find_holding_cards(exposure, state.maze)
    find_exposure(exposure, state.maze)
    fill_urns(playing.guesser, dealer, state, exposure, playing.first_hunches)


@helper
def deal_by_hunches(playing: Playing, index: int) -> None:
    """After `prepare_guesses`."""
    begin_game(playing, index)
    start_sample(playing.guesser.even, playing.match.seed, index)
    guess_cards(playing.guesser, playing.dealer, playing.state, playing.match.shuffle)


@inline
def _redraw(playing: Playing) -> None:
    top, dealer = playing.state.pile[0], playing.dealer
    other = any_member(playing.match.dice, dealer.unknown & ~kept_cards(dealer) | top)
    if other != lowest(top):
        _swap_places(playing, lowest(top), other)


@kernel
def sample_moves(playing: Playing, samples: Samples, first: int, count: int) -> None:
    state, match, me = playing.state, playing.match, playing.dealer.mover
    prepare_guesses(playing)
    for sample in range(count):
        deal_by_hunches(playing, first + sample)
        if samples.redraws:
            _redraw(playing)
        remember(playing)
        look_around(playing)
        for candidate in range(samples.count):
            give(samples, candidate, playing.given)
            place, taken = playing.given[0], playing.given[1]
            forecast = samples.forecasts[sample * samples.count + candidate]
            if samples.rounds:
                play_move(playing, place, taken)
                look_ahead(playing, me, samples.rounds, forecast)
                go_back(playing)
            else:
                forecast_move(playing.expert, network_at(match, me), match, state, place, taken, forecast)


@kernel
def watch_given(playing: Playing) -> None:
    """Leave in `hunches` what the given move from the start adds to the `first_hunches`."""
    begin_game(playing, 0)
    play_move(playing, playing.given[0], playing.given[1])
