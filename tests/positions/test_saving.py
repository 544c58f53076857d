"""Saving a record: edited in place, with its comments, and never over somebody else's changes."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sitters import follow, play

import waystone
from helpers import AWKWARD, GAMES, cli, cli_json

NOTED = '  "play pink0 draw pile",  # MOVE NOTE: should I have waited?\n'
LOOSE = """Game = “Keltis”  # curly
Moves = [
  # the opening
  "Play Grün 5 draw pile"  # no comma
]

# the board
[tiles]
grün = { 3 = "clover" }
[[Players]]
Hand = "rot 5, grün 5"  # mine

# the other one
[[Players]]
hand = ["blue1", "blue2"]
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(AWKWARD / "move-notes.toml", "game.toml")


def text():
    return Path("game.toml").read_text()


def append(move):
    waystone.save(waystone.extend(waystone.load_record("game.toml"), move), "game.toml")


def moves():
    return [str(move) for move in waystone.load_record("game.toml").moves]


def test_a_move_adds_one_line_and_changes_no_other():
    before = text()
    cli("apply", "game.toml", "--record", "--in-place", "x p5")
    last = '  "play blue9 big draw pile",\n'
    assert NOTED in before and text() == before.replace(last, last + '  "discard pink5 draw pile",\n')


def test_the_comment_of_a_move_that_is_taken_back_stays_at_its_place():
    for _ in range(2):
        cli("apply", "game.toml", "--undo", "--in-place")
    append("x p0")
    assert (
        'moves = [\n  # Of "play pink0 draw pile", which is no longer here: # MOVE NOTE: should I have waited?\n'
        '  "discard pink0 draw pile",\n]'
    ) in text()


def test_a_loosely_typed_record_is_saved_with_its_comments_in_place():
    Path("game.toml").write_text(LOOSE)
    append("b1")
    assert moves() == ["play green5 draw pile", "play blue1 draw pile"]
    assert '  # the opening\n  "play green5 draw pile",  # no comma\n  "play blue1 draw pile",\n]' in text()
    assert text().endswith(LOOSE.partition("[[Players]]")[2].replace("Players", "players"))


def test_a_new_start_keeps_each_comment_at_its_key():
    Path("game.toml").write_text(LOOSE)
    expected = waystone.apply(waystone.load("game.toml"), "b1")
    waystone.save(expected, "game.toml")
    assert waystone.load_record("game.toml") == waystone.Record(expected)
    for part in "  # curly\n", "# the board\n[tiles]", "]  # mine\n", "# the other one\n[[players]]", "# no comma":
        assert part in text()
    assert text().startswith("Game")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("as_record", [True, False])
def test_a_template_keeps_each_explanation_above_its_key(game, as_record):
    position = waystone.new(game, seed=1)
    Path("game.toml").write_text(waystone.Record(position).to_toml(comments=True) + "# mine\n")
    move = position.legal_moves()[0]
    cli("apply", "game.toml", "--in-place", move, *(["--record"] if as_record else []))
    assert waystone.load("game.toml") == position.play(move)
    assert "notes and seeds.\n[info]" in text() and text().endswith("# mine\n")


def test_saving_over_a_changed_file_is_refused():
    stale = waystone.load_record("game.toml")
    append("x p5")
    with pytest.raises(waystone.FileChanged, match=r"game.toml: the file has changed"):
        waystone.save(waystone.extend(stale, "x r7"), "game.toml")
    assert moves()[2:] == ["discard pink5 draw pile"]


def test_one_reading_may_be_saved_again_and_again():
    record = waystone.load_record("game.toml")
    for move in "x p5", "x r7":
        waystone.save(waystone.extend(record, move), "game.toml")
    assert moves()[2:] == ["discard red7 draw pile"] and not list(Path().glob("*.bak"))


def test_of_writers_that_race_exactly_one_wins():
    records = [waystone.extend(waystone.load_record("game.toml"), move) for move in ("x p5", "x r7") * 4]
    with ThreadPoolExecutor(len(records)) as pool:
        errors = [future.exception() for future in [pool.submit(waystone.save, it, "game.toml") for it in records]]
    assert [type(error) for error in errors if error] == [waystone.FileChanged] * 7
    assert moves() == list(map(str, records[errors.index(None)].moves))


@pytest.mark.parametrize("sit", [play, follow])
def test_a_waiting_prompt_takes_up_the_moves_made_elsewhere(sit):
    def after_a_round_elsewhere(*_):
        elsewhere.extend(cli_json("play", "game.toml", "--samples", "2", stdin="x p5\n") and moves())
        return "x r7"

    elsewhere = []
    typist = sit(Path("game.toml"), [after_a_round_elsewhere])
    assert len(elsewhere) == 4 and moves() == elsewhere and typist.session.moves == 4
    assert "was changed elsewhere, and now has 4 moves" in typist.prose and "move 5, you>" in typist.text


def test_a_note_added_meanwhile_is_kept_and_stops_no_move():
    def after_an_edit(*_):
        Path("game.toml").write_text(text() + "# later\n")
        return "x p5"

    play("game.toml", [after_an_edit])
    assert len(moves()) == 4 and NOTED in text() and text().endswith("# later\n")


def test_a_file_that_now_holds_another_game_is_left_alone():
    game = waystone.GameInProgress(waystone.load_record("game.toml"), path="game.toml")
    Path("game.toml").write_text(other := waystone.new("keltis", seed=9).to_toml())
    with pytest.raises(waystone.InputError, match="now holds another game"):
        game.play("x p5")
    assert text() == other


def test_a_new_game_in_progress_backs_up_the_file_in_its_way():
    before = text()
    waystone.GameInProgress(waystone.Record(waystone.new("keltis", seed=3)), path="game.toml").play("p0")
    assert Path("game.toml.bak").read_text() == before


@pytest.mark.parametrize("sit", [play, follow])
def test_the_last_move_can_be_taken_back(sit):
    shutil.copy(AWKWARD / "one-move-left.toml", "game.toml")
    Path("game.toml").write_text(text().replace("[info]", '[info]\nseat = 2\nagainst = "greedy"'))
    first, *_, second = map(str, waystone.load("game.toml").legal_moves())
    typist = sit(Path("game.toml"), [first, "a stray line", "undo", second, "review"])
    assert moves()[-1] == second and typist.session.game_over
    assert typist.text.count("The game is over") == 2 and typist.text.count("Reviewing your moves") == 3
