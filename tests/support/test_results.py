"""Results as text, as data frames and in notebooks."""

import re

import nbclient
import nbformat
import pytest

import waystone
from helpers import CASES, GAMES, ROOT, cli_process, played_game

FILE = CASES / "rules/keltis-face-up-card.toml"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: waystone.score(waystone.load(FILE)), ["score", FILE]),
        (lambda: waystone.solve(waystone.load(FILE), turns=1), ["solve", FILE, "--turns", 1]),
        (lambda: waystone.stats("keltis"), ["stats", "keltis"]),
        (lambda: waystone.simulate("keltis", 50, seed=1), ["simulate", "keltis", "--games", 50, "--seed", 1]),
    ],
)
def test_a_result_prints_as_its_command_does(call, words):
    def timeless(text):
        return re.sub(r"\d+\.\d+ s", "", text).strip()

    assert timeless(str(call())) == timeless(cli_process(*words, PYTHONUTF8="1").stdout)


def test_each_result_has_its_table():
    position, record = waystone.new("keltis", seed=1), played_game("keltis", 1, "greedy")
    advice, simulation = waystone.advise(position, samples=2, top=3), waystone.simulate("keltis", 20, seed=1)
    review = waystone.review(waystone.Record(record.start, record.moves[:2]), samples=2)
    for result, rows, column in (
        (waystone.check(position), 1, "game_over"),
        (waystone.moves(position), len(position.legal_moves()), "move"),
        (waystone.score(position), 4, "points"),
        (waystone.solve(waystone.load(FILE), turns=3), 3, "score"),
        (waystone.endgame(position, plies=2), 2, "score_2"),
        (advice, 3, "win_low"),
        (review, 2, "grade"),
        (waystone.simulate("keltis", 20, ["greedy", "random"]), 4, "tile_points"),
        (simulation.differences[0], 1, "score_high"),
        (simulation.exhibit("wins-by-seat"), 2, "share of wins"),
    ):
        frame = result.to_frame()
        assert (len(frame), column in frame, f"<th>{column}</th>" in result._repr_html_()) == (rows, True, True), column
    assert advice.to_frame()["win"].tolist() == [candidate.win for candidate in advice.moves]
    assert set(waystone.stats("keltis").to_frame()["table"]) >= {"cards", "longest_colour"}


def test_users_text_stays_text_in_a_notebook():
    def own(position, rng):
        return position.legal_moves()[0]

    own.__name__ = "<script>\x1b"
    result = waystone.simulate("keltis", 2, [own, "random"])
    assert "<script>" not in result._repr_html_() and "\x1b" not in str(result)


def test_every_repr_is_short_and_every_picture_shows_by_itself():
    for game in GAMES:
        record = played_game(game, 1, "greedy")
        position, late = record.at(4), record.at(len(record.moves) - 2)
        solution, advice = waystone.solve(position, turns=2), waystone.advise(position, samples=2)
        review = waystone.review(waystone.Record(record.start, record.moves[:2]), samples=2)
        drawn = (
            position,
            solution,
            advice,
            review,
            waystone.endgame(late),
            waystone.stats(game),
            waystone.simulate(game, 3),
        )
        others = (
            record,
            solution.plan,
            advice.moves[0],
            position.players[0].hand,
            waystone.rank(position)[0],
            *drawn[-2].tables,
        )
        assert max(len(repr(thing)) for thing in (*drawn, *others)) < 200
        assert all(result.figure()._repr_png_().startswith(b"\x89PNG") for result in drawn)
    assert repr(solution.plan[0]) == f"<Move {solution.plan[0]}>"


def test_a_table_is_found_by_its_name():
    result = waystone.stats("keltis")
    assert list(result.to_frame("longest_colour")) == ["cards in the largest colour", "chance"]
    with pytest.raises(waystone.InputError, match="longest_colour"):
        result.figure("longest_color")


@pytest.mark.slow
def test_the_shipped_notebook_runs_and_shows_its_pictures(tmp_path):
    notebook = nbformat.read(ROOT / "analyses" / "notebook.ipynb", 4)
    nbclient.execute(notebook, cwd=tmp_path)
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in data for data in shown) == 4
    assert sum("<img" in data.get("text/html", "") for data in shown) == 1
