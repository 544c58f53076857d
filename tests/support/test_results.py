"""Results as text, as data frames and in notebooks."""

import re

import pytest

import waystone
from helpers import CASES, cli_process, played_game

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
        (simulation, 4, "tile_points"),
        (simulation.differences[0], 1, "score_high"),
        (simulation.exhibits()[0], 2, "share of wins"),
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
