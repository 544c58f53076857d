import pytest

import waystone
from support import GAMES, cli
from waystone.interactive.tasks import shipped_puzzles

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


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_shipped_puzzles(path):
    assert len(SHIPPED) == 12
    check_puzzle(waystone.load(path))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("turns", [1, 2])
def test_composed_puzzles(game, turns, tmp_path):
    result = waystone.puzzle(game, turns=turns, count=1, seed=1, output=tmp_path, limit=waystone.Limit(200))
    (puzzle,) = result.puzzles
    assert check_puzzle(waystone.load(puzzle.position)) == puzzle.value
    assert str(puzzle.solution[0]) in (tmp_path / "solutions.html").read_text()
    assert str(puzzle.solution[0]) not in (tmp_path / "puzzles.html").read_text()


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
