"""What comes of candidate moves, on deals of the hidden cards that fit what the other players did."""

from waystone.contract.compiled.match import Samples, give, network_at
from waystone.games.labyrinth.kernels.expert import forecast_move
from waystone.games.labyrinth.kernels.game_loop import begin_game
from waystone.games.labyrinth.kernels.hunches import weight_of
from waystone.games.labyrinth.kernels.lookahead import look_ahead
from waystone.games.labyrinth.kernels.turns import Playing, go_back, look_around, play_move, remember
from waystone.jit.bits import lowest, size, without_lowest
from waystone.jit.chance import any_member, below
from waystone.jit.declaring import helper, inline, kernel

SWAPS_TRIED = 24


@inline
def _swap_places(playing: Playing, card: int, other: int) -> None:
    """Of two cards in hands or in the pile."""
    state, both = playing.state, 1 << card | 1 << other
    for seat in range(state.players):
        state.hands[seat] ^= both if size(state.hands[seat] & both) == 1 else 0
    for depth in range(playing.pile_size):
        state.pile[depth] ^= both if state.pile[depth] & both else 0


@inline
def _kept_card(playing: Playing, seat: int) -> int:
    """As a set: the unknown card that stands for the one that the seat kept, if it has any."""
    unknown = playing.state.hands[seat] & playing.dealer.unknown
    return unknown ^ without_lowest(unknown)


@inline
def _fresh_cards(playing: Playing) -> int:
    """The unknown cards that nobody has kept."""
    cards = playing.dealer.unknown
    for seat in range(playing.state.players):
        cards &= ~playing.kept[seat]
    return cards


@helper
def deal_by_hunches(playing: Playing, index: int) -> None:
    """A uniform deal, and then random swaps of the kept cards, each accepted by Metropolis's rule."""
    dealer, dice = playing.dealer, playing.match.shuffle
    begin_game(playing, index)
    for seat in range(playing.state.players):
        playing.kept[seat] = _kept_card(playing, seat)
    for seat in range(playing.state.players):
        for _ in range(SWAPS_TRIED if playing.kept[seat] else 0):
            card, other = lowest(playing.kept[seat]), any_member(dice, _fresh_cards(playing) | playing.kept[seat])
            weight = weight_of(playing.hunches, dealer, seat, card)
            if other != card and below(dice, weight) < weight_of(playing.hunches, dealer, seat, other):
                _swap_places(playing, card, other)
                playing.kept[seat] = 1 << other


@inline
def _redraw(playing: Playing) -> None:
    top = playing.state.pile[0]
    other = any_member(playing.match.dice, _fresh_cards(playing) | top)
    if other != lowest(top):
        _swap_places(playing, lowest(top), other)


@kernel
def sample_moves(playing: Playing, samples: Samples, first: int, count: int) -> None:
    state, match, me = playing.state, playing.match, playing.dealer.mover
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
