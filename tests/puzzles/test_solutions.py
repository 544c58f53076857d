"""Grades and solutions are true to the puzzle."""

import math
import random
from collections import Counter
from dataclasses import replace

import pytest
from proofreading import proofread
from scipy.stats import spearmanr

import waystone
from helpers import AWKWARD, GAMES, small_keltis, small_labyrinth
from waystone.games.base.position import Notes
from waystone.puzzles.compose import is_unfair
from waystone.puzzles.folders import puzzles_in, shipped_puzzles
from waystone.puzzles.grading import checked_puzzle
from waystone.puzzles.kinds import question_of
from waystone.puzzles.printing.sheets import comment_lines, move_lines
from waystone.puzzles.short_sighted import choices
from waystone.puzzles.solved import are_solved, remember
from waystone.support.limits.clock import Clock


def question(position):
    return question_of(position, Clock(waystone.Limit(threads=1, memory=1 << 22), 600))


def checked(position):
    return checked_puzzle(question(position))


def seeded_puzzles(game, seeds):
    for seed in seeds:
        position = small_labyrinth(seed, cards=3) if game == "labyrinth" else small_keltis(seed, hand=3)
        position = replace(position, notes=Notes(turns=1 + seed % 3 if game == "keltis" else 1 + (seed % 4 > 0)))
        cards = [card.treasures for card in position.cards_to_come()] if game == "labyrinth" else []
        if (
            not position.is_over
            and len(set(cards)) == len(cards)
            and all(len(it) == 2 for it in cards)
            and waystone.solve(position).gain
        ):
            yield checked(position)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seeds", [range(60), pytest.param(range(60, 2200), marks=pytest.mark.exhaustive)], ids=str)
def test_the_rules_bear_out_every_sentence(game, seeds):
    seen = Counter()
    for puzzle in seeded_puzzles(game, seeds):
        proofread(puzzle, seen)
        seen["puzzles"] += 1
    print(seen)
    assert seen["tempting"] > 10 and len(seen) > 6


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_shipped_puzzles_are_fair_and_truly_told(game):
    puzzles = puzzles_in(shipped_puzzles(game))
    for position in puzzles:
        proofread(checked_puzzle(asked := question(position)), Counter())
        assert not is_unfair(asked) and asked.game.puzzling().for_sheet(position, asked.answer.moves) == position
    titles = {position.notes.info["title"] for position in puzzles}
    assert len(titles) == len(puzzles) and titles <= set(asked.game.puzzling().TITLES)


def test_a_puzzle_whose_cells_were_renumbered_stays_solved(tmp_path, monkeypatch):
    monkeypatch.setenv("WAYSTONE_DATA", str(tmp_path))
    puzzle = waystone.load(shipped_puzzles("labyrinth") / "labyrinth-2-turn-03.toml")
    remember(waystone.load(puzzle.to_json() | {"origin": [-4, 1]}))  # as it was released
    assert min(puzzle.maze).row > 0 and are_solved([puzzle]) == [True]


def test_a_false_sentence_is_caught():
    puzzle = next(it for it in seeded_puzzles("keltis", range(60)) if "gains" in it.tempting)
    with pytest.raises(AssertionError):
        proofread(replace(puzzle, tempting=puzzle.tempting.replace("gains ", "gains 1")), Counter())


def success_rate(puzzle, choose, tries):
    rng, solved = random.Random(1), 0
    for _ in range(tries):
        position = puzzle.start
        for _turn in range(puzzle.turns):
            if position.scores()[0] < puzzle.value and not position.is_over and position.legal_moves():
                position = position.play(choose(position, rng), solo=True)
        solved += position.scores()[0] >= puzzle.value
    return solved / tries


def modelled(position, rng):
    return rng.choices(*zip(*choices(position, position.legal_moves()), strict=True))[0]


def mostly_greedy(position, rng):
    """Another short-sighted player than the one that the grade assumes."""
    moves = position.legal_moves()
    return (
        rng.choice(moves)
        if rng.random() < 0.25
        else max(moves, key=lambda move: (position.score_after(move), rng.random()))
    )


@pytest.mark.slow
def test_the_grade_follows_how_seldom_a_short_sighted_player_succeeds():
    puzzles = list(seeded_puzzles("keltis", range(40)))
    for puzzle in puzzles[:12]:
        chance = 2**-puzzle.difficulty
        assert abs(success_rate(puzzle, modelled, 200) - chance) < 4 * math.sqrt(chance / 200) + 0.01
    rates = [success_rate(puzzle, mostly_greedy, 60) for puzzle in puzzles]
    assert spearmanr(rates, [puzzle.difficulty for puzzle in puzzles]).statistic < -0.7


def test_cards_that_work_in_any_order_are_not_hard_and_the_stone_is_told():
    puzzle = checked(waystone.load(AWKWARD / "any-order-hard.toml"))
    text = " ".join(move_lines(puzzle) + comment_lines(puzzle))
    assert puzzle.grade != "hard" and "wishing stone" in text and "win" not in text and "draw pile" not in text


def test_the_tempting_move_keeps_the_conditions():
    puzzle = checked(waystone.load(AWKWARD / "tempting-forbidden.toml"))
    assert puzzle.tempting and "on 2,2" not in puzzle.tempting


@pytest.mark.parametrize("game", GAMES)
def test_titles_tell_nothing_and_do_not_repeat_in_a_folder(game, tmp_path):
    for seed in 1, 2, 1:
        waystone.puzzle(game, turns=1, count=2, seed=seed, output=tmp_path)
    puzzles = [waystone.load(path) for path in tmp_path.iterdir()]
    assert len({it.notes.info["title"] for it in puzzles}) == len(puzzles) == 4
    words = {word for title in puzzles[0].game.puzzling().TITLES for word in title.lower().split()}
    treasures = {name for card in waystone.new("labyrinth").known_cards() for name in card.treasures}
    assert not words & {*treasures, "red", "yellow", "pink", "green", "blue"}
