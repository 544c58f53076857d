"""One move of each policy."""

from waystone.games.compiled.match import network_at
from waystone.games.labyrinth.kernels.core.dealing import without_repeats
from waystone.games.labyrinth.kernels.eval.expert import prepare_evaluation, score_moves
from waystone.games.labyrinth.kernels.play.heuristic import heuristic_move
from waystone.games.labyrinth.kernels.play.playing import Playing
from waystone.games.labyrinth.kernels.play.reference import greedy_move, random_move
from waystone.jit.bits import size
from waystone.jit.declaring import helper, inline, switch


@inline
def _evenly(playing: Playing) -> int:
    """The mover's hand, for a choice that must be even among distinct moves. In a hand of two it is anyway."""
    hand = playing.state.hands[playing.state.mover]
    return without_repeats(playing.dealer, playing.state.maze, hand) if size(hand) > 2 else hand


@inline
def _random(playing: Playing) -> tuple[int, int]:
    return random_move(playing.state, _evenly(playing), playing.places, playing.match.rng)


@inline
def _greedy(playing: Playing) -> tuple[int, int]:
    return greedy_move(playing.state, _evenly(playing), playing.places, playing.match.rng)


@inline
def _heuristic(playing: Playing) -> tuple[int, int]:
    weights = playing.heuristic[playing.match.place[playing.state.mover]]
    return heuristic_move(weights, playing.state, playing.dealer, playing.hidden, playing.places)


@inline
def look_around(playing: Playing) -> None:
    pile = max(0, playing.pile_size - playing.state.drawn)
    prepare_evaluation(playing.expert, playing.state, playing.dealer, playing.hidden, playing.beliefs, pile)


@helper
def evaluate_moves(playing: Playing, with_idle: bool) -> None:
    """Have the expert weigh the mover's moves."""
    state, match = playing.state, playing.match
    look_around(playing)
    score_moves(playing.expert, network_at(match, state.mover), match, state, playing.places, with_idle)


@inline
def _expert(playing: Playing) -> tuple[int, int]:
    evaluate_moves(playing, False)
    best = playing.expert.choices[playing.expert.best]
    return best.place, best.taken


POLICIES = {"random": _random, "greedy": _greedy, "heuristic": _heuristic, "expert": _expert}
policy_move = switch(list(POLICIES.values()))
