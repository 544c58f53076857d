"""Games of self-play, which leave their lessons in a school."""

from waystone.contract.compiled.learning import MAX_LESSONS, Lesson, School, learn_from_game, pick_rival
from waystone.games.keltis.cards import PATHS, SWING
from waystone.games.keltis.kernels.dealing import Playing, deal
from waystone.games.keltis.kernels.expert import describe_choice, spell_choice
from waystone.games.keltis.kernels.lookahead import look_ahead, play_given, write_final
from waystone.games.keltis.kernels.state import OVER
from waystone.games.keltis.kernels.turns import think
from waystone.jit.chance import below
from waystone.jit.declaring import helper, kernel
from waystone.jit.structs import assign


@helper
def _try_rival(playing: Playing, lesson: Lesson, rival: int) -> None:
    """Play a round on from another of the listed moves, and go back."""
    expert, match = playing.expert, playing.match
    lesson.is_paired = describe_choice(expert, expert.choices[rival], lesson.rival_sight)
    if lesson.is_paired:
        assign(lesson.rival_forecast, expert.choices[rival].forecast)
        assign(playing.saved, playing.now)
        shuffle, moves = match.shuffle.state, match.moves
        play_given(playing, spell_choice(expert, expert.choices[rival], playing.given))
        look_ahead(playing, lesson.seat, 1, lesson.rival_later)
        assign(playing.now, playing.saved)
        match.shuffle.state, match.moves = shuffle, moves


@kernel
def practise(playing: Playing, school: School, first: int, count: int) -> None:
    state, expert, match = playing.now.state, playing.expert, playing.match
    expert.eagerness = school.eagerness
    for index in range(first, first + count):
        deal(playing, index)
        school.count = 0
        while state.phase != OVER and school.count < MAX_LESSONS:
            think(playing)
            lesson, best = school.lessons[school.count], expert.choices[expert.best]
            school.count += 1
            lesson.seat, lesson.is_paired = state.mover, False
            lesson.ends_game = not describe_choice(expert, best, lesson.sight)
            assign(lesson.forecast, best.forecast)
            length = spell_choice(expert, best, school.spelling)
            if expert.choice_count > 1 and below(match.dice, 100) < school.paired_percent:
                for number in range(expert.choice_count):
                    school.merits[number] = expert.choices[number].merit
                _try_rival(playing, lesson, pick_rival(school, match.dice, expert.choice_count, expert.best))
            for word in range(length):
                playing.given[word] = school.spelling[word]
            play_given(playing, length)
        for seat in range(state.players):
            write_final(playing, seat, school.later[seat])
        learn_from_game(match.networks[0], school, PATHS, SWING)
