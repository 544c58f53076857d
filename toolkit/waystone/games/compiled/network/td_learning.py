"""What a game of self-play teaches: the gradient of the network's errors on its moves.

A move's forecast is fitted to its player's later forecasts and the result, by TD(lambda). That target holds far more
luck than moves differ by. So some moves are paired with a rival move, which is played on for some rounds with the same
cards. The luck cancels in the difference between the two, and that difference is fitted with a larger weight.

Such a pair is one sample of the advisor's look-ahead. So pairing every move, for several rounds, distils the advisor
into the network, which then makes a better advisor: expert iteration (Anthony, Tian and Barber, 2017).
"""

from typing import Annotated

from waystone.games.compiled.columns import MAX_SEATS
from waystone.games.compiled.network.layers import add_layer_gradient, add_scaled, apply_relu, backward
from waystone.games.compiled.network.model import (
    MAX_PARTS,
    Features,
    Forecast,
    Network,
    PartUnits,
    encode_part,
    value_head,
)
from waystone.games.compiled.network.shape import MAX_WIDTH
from waystone.games.compiled.random_numbers import Rng, random_below
from waystone.jit.declaring import helper
from waystone.jit.lanes import onward
from waystone.jit.structs import Floats, Ints, Struct, assign, clear

MAX_TRAINING_SAMPLES = 250  # a longer game has stalled
MAX_LISTED, MAX_ENCODING = 2048, 64
MOST_CONTENDERS = 12


class TrainingSample(Struct):
    """One move of a game."""

    seat: int
    ends_game: int  # then its forecast is the result, and there is nothing to learn
    forecast: Forecast
    features: Features
    is_paired: int
    rival_forecast: Forecast
    rival_later: Forecast  # the forecast so many of the player's moves after the rival, or the result
    rival_features: Features


class Activations(Struct):
    parts: Annotated[list[PartUnits], MAX_PARTS]
    share: Annotated[Floats, MAX_WIDTH]
    hidden: Annotated[Floats, MAX_WIDTH]
    hidden_grad: Annotated[Floats, MAX_WIDTH]


class Learner(Struct):
    td_lambda: float  # the lambda of TD(lambda)
    pair_weight: float
    paired_percent: int  # of the moves
    pair_rounds: int  # for which a pair's moves are played on
    eagerness: float  # utility added to moves that commit to something, which a new network would never dare
    gradient: list[Network]
    count: int
    samples: Annotated[list[TrainingSample], MAX_TRAINING_SAMPLES]
    results: Annotated[list[Forecast], MAX_SEATS]  # by seat. The game fills them in.
    target: Annotated[list[Forecast], MAX_SEATS]
    utilities: Annotated[Floats, MAX_LISTED]  # of the mover's moves, to pick a rival from
    encoding: Annotated[Ints, MAX_ENCODING]  # of the move to be played, while the rival is tried
    activations: Activations


@helper
def pick_rival(learner: Learner, rng: Rng, count: int, best: int) -> int:
    """The best of a few random moves but `best`. So it is mostly a good one, and now and then any."""
    rival = -1
    for _ in range(1 + random_below(rng, MOST_CONTENDERS)):
        contender = random_below(rng, count - 1)
        contender += contender >= best
        if rival < 0 or learner.utilities[contender] > learner.utilities[rival]:
            rival = contender
    return rival


@helper
def add_gradient(
    network: Network, learner: Learner, features: Features, parts: int, win_error: float, lead_error: float
) -> None:
    """Backpropagation, of errors in the logit of the winning chance and in the lead."""
    weights, gradient, activations = network.weights, learner.gradient[0].weights, learner.activations
    hidden, grad, width = activations.hidden, activations.hidden_grad, network.width
    clear(activations)
    for part in range(parts):
        encode_part(network, features.parts[part], activations.parts[part], activations.share)
        add_scaled(hidden, activations.share, 1.0, width)
    value_head(network, features.whole, hidden)

    for head in range(2):
        start, error = network.heads + head * width, lead_error if head else win_error
        add_scaled(onward(gradient, start), hidden, error, width)
        add_scaled(grad, onward(weights, start), error, width)
    apply_relu(grad, hidden, width)
    add_layer_gradient(gradient, network.whole, features.whole, grad)
    for part in range(parts):
        units = activations.parts[part]
        backward(weights, gradient, network.share, units.second, grad)
        backward(weights, gradient, network.second, units.first, units.second)
        add_layer_gradient(gradient, network.first, features.parts[part], units.first)


@helper
def learn_from_game(network: Network, learner: Learner, players: int, parts: int, swing: float) -> None:
    """Add the gradient of the game's training samples, from the last to the first."""
    for seat in range(MAX_SEATS):
        assign(learner.target[seat], learner.results[seat])
    for index in range(learner.count - 1, -1, -1):
        sample = learner.samples[index]
        forecast, target = sample.forecast, learner.target[sample.seat]
        win_error, lead_error = forecast.win - target.win, forecast.lead - target.lead
        if sample.is_paired and not sample.ends_game:
            rival, rival_later = sample.rival_forecast, sample.rival_later
            ahead = index + learner.pair_rounds * players
            later = learner.samples[ahead].forecast if ahead < learner.count else learner.results[sample.seat]
            win_gap = learner.pair_weight * (forecast.win - later.win - (rival.win - rival_later.win))
            lead_gap = learner.pair_weight * (forecast.lead - later.lead - (rival.lead - rival_later.lead))
            add_gradient(network, learner, sample.rival_features, parts, -win_gap, -lead_gap / swing)
            win_error, lead_error = win_error + win_gap, lead_error + lead_gap
        if not sample.ends_game:
            add_gradient(network, learner, sample.features, parts, win_error, lead_error / swing)
        target.win = learner.td_lambda * target.win + (1 - learner.td_lambda) * forecast.win
        target.lead = learner.td_lambda * target.lead + (1 - learner.td_lambda) * forecast.lead
