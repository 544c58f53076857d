"""Games of self-play, which leave their lessons in a school."""

from waystone.contract.compiled.learning import Lesson, School, learn_from_game, pick_rival
from waystone.games.labyrinth.cards import SWING
from waystone.games.labyrinth.kernels.expert import describe_move, forecast_move
from waystone.games.labyrinth.kernels.game_loop import begin_game
from waystone.games.labyrinth.kernels.lookahead import look_ahead, write_final
from waystone.games.labyrinth.kernels.turns import Playing, go_back, goes_on, play_move, remember, think
from waystone.jit.chance import below
from waystone.jit.declaring import helper, kernel
from waystone.jit.structs import assign

IDLE_PERCENT = 10  # of turns in which moves that pass up a take are weighed too, since advice must judge those as well
LATE_MOVES = 10  # are all paired: they decide close games, and no two are alike


@helper
def _try_rival(playing: Playing, lesson: Lesson, number: int) -> None:
    """Play a round on from another of the listed moves, and go back."""
    rival = playing.expert.choices[number]
    lesson.is_paired = describe_move(playing.expert, playing.state, rival.place, rival.taken, lesson.rival_sight)
    if lesson.is_paired:
        network = playing.match.networks[0]
        forecast_move(
            playing.expert, network, playing.match, playing.state, rival.place, rival.taken, lesson.rival_forecast
        )
        remember(playing)
        play_move(playing, rival.place, rival.taken)
        look_ahead(playing, lesson.seat, 1, lesson.rival_later)
        go_back(playing)


@kernel
def practise(playing: Playing, school: School, first: int, count: int) -> None:
    state, expert, match = playing.state, playing.expert, playing.match
    for index in range(first, first + count):
        begin_game(playing, index)
        school.count = 0
        while goes_on(playing):
            think(playing, below(match.dice, 100) < IDLE_PERCENT)
            lesson, best = school.lessons[school.count], expert.choices[expert.best]
            place, taken = best.place, best.taken
            school.count += 1
            lesson.seat, lesson.is_paired = state.mover, False
            lesson.ends_game = not describe_move(expert, state, place, taken, lesson.sight)
            assign(lesson.forecast, best.forecast)
            is_late = expert.knowledge.moves_left <= LATE_MOVES
            if expert.choice_count > 1 and (is_late or below(match.dice, 100) < school.paired_percent):
                for number in range(expert.choice_count):
                    school.merits[number] = expert.choices[number].merit
                _try_rival(playing, lesson, pick_rival(school, match.dice, expert.choice_count, expert.best))
            play_move(playing, place, taken)
        for seat in range(state.players):
            write_final(playing, seat, school.later[seat])
        learn_from_game(match.networks[0], school, 1, SWING)
