"""Following a real table."""

import pytest
from sitters import answers_for, follow, lines_for

import waystone
from helpers import GAMES, cli, played_game

TILES = ["2c 4s 6+2 7c 9s", "3s 5+1 6c 8s 9+3", "2+2 4c 5s 7c 9+1", "3c 4s 6+3 8c 9s", "2s 5c 7+2 8s 9c"]
SETUP = ["k", "3", "1", *TILES, "r0 r1 r3 r4 g9 g6 p5 b7"]


def moves_in(path):
    return [str(move) for move in waystone.load_record(path).moves]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_whole_game_by_pipe(game, tmp_path):
    real, path = played_game(game, 4, "expert,heuristic,expert"), tmp_path / "table.toml"
    output = cli("follow", path, "--samples", 2, stdin="\n".join(lines_for(real, 2)) + "\n").stdout
    kept = waystone.load_record(path)
    assert [move.effect for move in kept.moves] == [move.effect for move in real.moves]
    assert kept.at().is_over and kept.at().scores() == real.at().scores()
    assert "no advice" not in output and "no review" not in output and "Reviewing your moves" in output
    assert max(len(line) for line in output.splitlines() if str(path) not in line and "> " not in line) <= 80
    assert [file.name for file in tmp_path.iterdir()] == ["table.toml"]


def test_a_round_of_three_takes_few_keystrokes(tmp_path):
    round_of_three = ["1", "y10", "b10 big", "x y3"]
    follow(tmp_path / "a.toml", [*SETUP, *round_of_three])
    assert moves_in(tmp_path / "a.toml")[1:] == ["play blue10 big draw pile", "discard yellow3 draw pile"]
    assert moves_in(tmp_path / "a.toml")[0].endswith("got yellow10")
    assert len("\n".join(round_of_three)) < 30


def test_it_asks_for_the_bonus_and_the_card(tmp_path):
    typist = follow(tmp_path / "a.toml", [*SETUP, "r0", "y2", "x y3", "x y4", "r1", "r", "purple", "g1"])
    assert "Which figure gets the bonus?" in typist.text
    assert moves_in(tmp_path / "a.toml")[3] == "play red1 bonus red draw pile got green1"


def test_a_card_can_be_given_late(tmp_path):
    typist = follow(tmp_path / "a.toml", [*SETUP, "r0", "x y3", "x y4", "got y2"])
    assert "Which card did you draw in move 1?" in typist.text
    assert moves_in(tmp_path / "a.toml")[0] == "play red0 draw pile got yellow2"


def test_slips_are_noticed_and_undone(tmp_path):
    lines = [*SETUP, "r0", "y2", "g9", "undo", "x y3", "x y4", "r1 no bonus"]
    typist = follow(tmp_path / "a.toml", lines)
    assert "player 1 holds that card too" in typist.prose and "Took back move 2" in typist.prose
    assert "leaves a bonus unused" in typist.prose
    assert len(moves_in(tmp_path / "a.toml")) == 4


def test_a_broken_off_setup_loses_nothing(tmp_path):
    answers = answers_for(waystone.new("labyrinth", 2, seed=1), 1)
    assert follow(tmp_path / "a.toml", answers[:4]).session.record is None
    typist = follow(tmp_path / "a.toml", ["undo", "NE:owl", answers[3], *answers[4:]])
    assert "Going on from your last 4 answers" in typist.text and "has two cards" in typist.prose
    assert waystone.load(tmp_path / "a.toml").laid == waystone.new("labyrinth", 2, seed=1).laid


def test_a_hand_of_the_wrong_size_is_asked_for_again(tmp_path):
    typist = follow(tmp_path / "a.toml", [*SETUP[:-1], "r0 r1", "r0 r0 r0 r1 r2 r3 r4 r5", SETUP[-1]])
    assert "that is 2 cards, but a hand has 8" in typist.prose and typist.text.count("your hand: ") == 3
    assert (tmp_path / "a.toml").exists()
