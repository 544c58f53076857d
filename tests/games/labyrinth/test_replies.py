"""The rival's replies that the expert tries in the maze."""

from dataclasses import replace

from helpers import played_game
from waystone.games.labyrinth.engines import simulation
from waystone.games.labyrinth.kernels.core.state import next_mover
from waystone.games.labyrinth.kernels.eval.exposure import find_exposure, find_holding_cards
from waystone.games.labyrinth.kernels.eval.replies import AfterReply, try_replies
from waystone.games.labyrinth.kernels.play.playing import Playing
from waystone.games.labyrinth.kernels.play.turns import look_around
from waystone.jit.bits import lowest
from waystone.jit.declaring import kernel
from waystone.jit.machine_code import load


@kernel
def replies_to_a_pass(playing: Playing, inputs: AfterReply) -> None:
    state, expert = playing.state, playing.expert
    look_around(playing)
    find_holding_cards(expert.exposure, state.maze)
    find_exposure(expert.exposure, state.maze)
    expert.trial.kept = lowest(state.hands[state.mover])
    expert.trial.rivals = lowest(state.hands[next_mover(state, state.mover)])
    try_replies(inputs, expert.trial, expert.knowledge, expert.exposure, state.maze)


def largest_take(position):
    return max((len(move.take) for move in position.iter_candidates()), default=0)


def test_they_foresee_what_the_kept_card_takes_after_a_real_move():
    simulation.load()
    load(replies_to_a_pass)
    errors, errors_without = [], []
    for seed in range(12):
        record = played_game("labyrinth", seed, "heuristic")  # whose games never change
        for number in range(5, 40):
            before, after = record.at(number), record.at(number + 1)
            me = after.mover
            holding = tuple(
                replace(player, hand=player.hand[:1]) if seat == me else player
                for seat, player in enumerate(before.players)
            )
            passed = replace(before, players=holding, turn=me)
            games, inputs = simulation.games_from(passed).seat([None, None], 1), AfterReply()
            games.begin(0)
            state = games.struct.state.maze.twins.copy(), games.struct.state.maze.grid.copy()
            replies_to_a_pass(games.struct, inputs)
            assert (games.struct.state.maze.twins == state[0]).all()
            assert (games.struct.state.maze.grid == state[1]).all()
            assert inputs.now == largest_take(passed)
            real = largest_take(replace(after, players=holding, pile=()))
            errors.append(real - inputs.now - (inputs.takes + inputs.takes_more) / 3)
            errors_without.append(real - inputs.now)
    # Most of the error is the luck of the rival's cards, which no input can foresee.
    assert sum(error**2 for error in errors) < 0.9 * sum(error**2 for error in errors_without)
