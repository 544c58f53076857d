import pytest

import waystone
from helpers import GAMES, cli
from waystone.games.labyrinth.maze import matches
from waystone.puzzles.folders import puzzles_in, shipped_puzzles
from waystone.puzzles.grading import graded
from waystone.puzzles.kinds import question_of
from waystone.support.limits.clock import Clock

ALONE = waystone.Limit(600, threads=1)
SHIPPED = [path for game in GAMES for path in sorted(shipped_puzzles(game).glob("*.toml"))]


def check_puzzle(position):
    turns, values = position.notes.turns, {}
    for move in position.legal_moves():
        after = position.play(move, solo=True)
        value = (
            after.scores()[position.mover]
            if turns == 1 or after.is_over
            else waystone.solve(after, turns=turns - 1).value
        )
        values[move.action] = max(values.get(move.action, value), value)
    best = waystone.solve(position)
    assert best.status == "optimal"
    assert len(values) >= 10
    assert [action for action, value in values.items() if value >= best.value] == [best.plan[0].action]
    assert turns == 1 or all(values[move.action] < best.value for move in position.game.greedy_moves(position))
    return best.value


def winning_choices(position):
    """By a search from the opponent's side, after each move."""

    def wins(move):
        after = position.play(move)
        return after.lead(position.mover) > 0 if after.is_over else waystone.endgame(after, limit=ALONE).upper < 0

    return {move.choice for move in position.iter_candidates() if wins(move)}


def check_is_unique(position):
    if position.notes.kind == "endgame":
        assert len(winning_choices(position)) == 1
    elif position.notes.kind == "average":
        best = waystone.solve(position, average=True, top=2, limit=ALONE)
        assert best.status == "optimal" and best.alternatives[0].expected > best.alternatives[1].expected
    else:
        best = waystone.solve(position, engine="both", all=True, limit=ALONE)
        assert (best.solutions, best.solutions_proven, best.gain > 0) == (1, True, True)
        assert {(it.status, it.value) for it in best.engines.values()} == {("optimal", best.value)}


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_shipped_puzzle_has_one_solution_and_its_idea(path):
    position = waystone.load(path)
    check_is_unique(position)
    puzzle, info = graded(question_of(position, Clock(ALONE, 0))), position.notes.info
    assert info["theme"] in puzzle.themes and info["grade"] == puzzle.grade and info["title"]


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_puzzles_cover_all_grades_and_themes_and_keep_their_names(game):
    puzzles = puzzles_in(shipped_puzzles(game))
    difficulties = [it.notes.info["difficulty"] for it in puzzles]
    assert len(puzzles) == 40 and difficulties == sorted(difficulties)
    assert {it.notes.info["grade"] for it in puzzles} == {"easy", "medium", "hard"}
    assert {it.notes.info["theme"] for it in puzzles} == {*puzzles[0].game.puzzling().THEMES, "gamble"}
    for number in range(1, 7):
        turns = (number + 1) // 2 + (game == "keltis")
        assert waystone.load(shipped_puzzles(game) / f"{game}-{turns}-turn-0{number}.toml").notes.turns == turns


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("wish", [{}, {"kind": "endgame"}, {"kind": "average"}, {"conditions": True}], ids=str)
def test_each_kind_is_composed_with_one_solution(game, wish, tmp_path):
    (puzzle,) = waystone.puzzle(game, count=1, unique=True, seed=1, output=tmp_path, limit=ALONE, **wish).puzzles
    position = waystone.load(puzzle.position)
    check_is_unique(position)
    assert bool(position.notes.where) == ("conditions" in wish) and puzzle.idea and puzzle.solutions == 1


@pytest.mark.parametrize(("game", "theme"), [("labyrinth", "bridge"), ("keltis", "clovers")])
def test_a_theme_can_be_asked_for(game, theme):
    (puzzle,) = waystone.puzzle(game, count=1, theme=theme, seed=1, limit=ALONE).puzzles
    (start, first), (_, second) = puzzle.line()
    if theme == "clovers":
        assert max(len(first.bonuses), len(second.bonuses)) > 1
    else:
        found = matches({**start.play(first, solo=True).maze, second.cell: second.card}, second.cell)
        assert any(first.cell in dict(found[cell].path[1:-1]) for cell in second.take)
    with pytest.raises(waystone.InputError, match="theme"):
        waystone.puzzle(game, theme="fireworks")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("turns", [1, 2])
def test_composed_puzzles(game, turns, tmp_path):
    result = waystone.puzzle(game, turns=turns, count=1, seed=1, output=tmp_path, limit=waystone.Limit(200))
    (puzzle,) = result.puzzles
    assert check_puzzle(waystone.load(puzzle.position)) == puzzle.value
    assert list(map(str, tmp_path.iterdir())) == [puzzle.position] and "waystone booklet" in str(result)


def test_running_out_of_time_is_said(tmp_path):
    assert "Found only" in cli("puzzle", "keltis", "--count", 999, "--time-limit", 0.05, "--output", tmp_path).stderr


def test_the_composer_keeps_to_a_grade():
    puzzles = waystone.puzzle("labyrinth", turns=2, count=2, grade="medium", seed=1, limit=waystone.Limit(200)).puzzles
    assert [puzzle.grade for puzzle in puzzles] == ["medium"] * 2


def test_one_colour_in_order_is_dull():
    keltis = waystone.new("keltis", seed=1).game
    plan = [keltis.parse_move(f"play pink{value} draw pile") for value in (1, 1, 4, 8)]
    assert keltis.is_obvious(plan)
    assert not keltis.is_obvious([keltis.parse_move("play red3 draw pile"), *plan])
