"""Trying puzzles, and one's own mistakes."""

import pytest
from sitters import play

import waystone
from helpers import GAMES, cli, cli_json
from waystone.puzzles.folders import puzzles_in, shipped_puzzles
from waystone.puzzles.tasks import task_of


def a_medium_puzzle(game):
    paths = sorted(shipped_puzzles(game).glob("*.toml"))
    return next(path for path in paths if path.stem.endswith("03"))


def in_full(move):
    return str(move) + (" take none" if getattr(move, "take", None) == () else "")


@pytest.mark.parametrize("game", GAMES)
def test_a_wrong_try_a_hint_and_the_right_one(game):
    path = a_medium_puzzle(game)
    position = waystone.load(path)
    plan, wrong = waystone.solve(position).plan, []
    for _ in plan:
        at = position.play_all(wrong, solo=True)
        wrong.append(next(move for move in at.legal_moves() if move.action != plan[0].action))
    typist = play(path, [*map(in_full, wrong), "hint", "hint", *map(in_full, plan)])
    before_hints = typist.text.partition("> hint")[0]
    assert "It went wrong at turn 1. Try again" in " ".join(before_hints.split()) and str(plan[0]) not in before_hints
    assert "Use the card" in typist.text and f"The move is {plan[0]}" in typist.prose
    assert typist.session.solved == 1


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_ones_go_from_easy_to_hard(game):
    output = cli("play", game, "--puzzles", stdin="solution\ngo 40\nnext\n").stdout
    first, *_, last = (line for line in output.splitlines() if line.startswith("Puzzle "))
    assert first.startswith("Puzzle 1 of 40, easy: ") and last.startswith("Puzzle 40 of 40, hard: ")
    assert "Turn 1: " in output and "You solved 0 of 40" in output
    assert max(map(len, output.splitlines())) <= 80


def shipped(game, kind):
    return next(it for it in puzzles_in(shipped_puzzles(game)) if it.notes.kind == kind)


@pytest.mark.parametrize("game", GAMES)
def test_the_engine_defends_an_endgame(game):
    start = shipped(game, "endgame")
    key = waystone.endgame(start).line[0]
    wrong = next(move for move in start.legal_moves() if move.choice != key.choice)
    task, moves = task_of(start, waystone.Limit()), []
    while task.has_turns_after(moves):
        moves.append(waystone.endgame(task.after(moves)).line[0])
    typist = play(start.notes.source, map(in_full, [wrong, *moves]))
    assert "It went wrong at turn 1: " in typist.prose and "Move 2, player" in typist.prose
    assert typist.session.solved == 1 and task.after(moves).lead(start.mover) > 0


@pytest.mark.parametrize("game", GAMES)
def test_a_move_on_average_is_told_its_figure_and_a_solution_is_remembered(game, tmp_path, monkeypatch):
    monkeypatch.setenv("WAYSTONE_DATA", str(tmp_path))
    start = shipped(game, "average")
    best, other = waystone.solve(start, average=True, top=2).alternatives
    typist = play(start.notes.source, map(in_full, [other.move, best.move]))
    assert f"Then the average is {other.expected:z.2f}, against {best.expected:z.2f}." in typist.prose
    assert typist.session.solved == 1 and "solved before" not in typist.prose
    assert "solved before" in play(start.notes.source, []).prose


def test_mistakes_become_positions_to_retry(tmp_path):
    start = waystone.new("keltis", 2, seed=3)
    record = waystone.Record(start, (start.game.parse_move("play red7 big draw pile"),))
    (tmp_path / "game.toml").write_text(record.to_toml())
    review = cli_json("review", tmp_path / "game.toml", "--samples", 100, "--seed", 1, "--puzzles", tmp_path / "again")
    (path,) = (tmp_path / "again").iterdir()
    assert waystone.load(path) == start.view()
    typist = play(tmp_path / "again", ["r7 big", "g4 big", review["moves"][0]["best"]], samples=100)
    assert "That is the move that was played" in typist.prose and "That leaves you a chance of" in typist.prose
    assert typist.session.solved == 1
