"""Short moves, and the slips that people make."""

import pytest

import waystone
from helpers import AWKWARD, GAMES, cli, cli_json, cli_process, random_game
from waystone.games.base.game import game_of
from waystone.positions.typed_moves import move_meant

KELTIS = waystone.loads("""
game = "keltis"
tiles = { red = { 2 = "clover" } }
discards = { blue = [3] }
[[players]]
hand = ["red5", "yellow7", "green2"]
rows = { red = [1], pink = [9] }
[[players]]
""")
MAZE = waystone.loads("""
game = "labyrinth"
maze = "ES:dragon+map SW:bat+gem\\nNE:owl+key ."
[[players]]
hand = ["NE:dragon+ring", "NS:owl+one"]
[[players]]
""")


@pytest.mark.parametrize(
    ("position", "typed", "meant"),
    [
        (KELTIS, "y7", "play yellow7 draw pile"),
        (KELTIS, "Yellow 7 BIG", "play yellow7 big draw pile"),
        (KELTIS, "g2 draw b", "play green2 draw blue"),
        (KELTIS, "x y7", "discard yellow7 draw pile"),
        (KELTIS, "r5 bonus p got r3", "play red5 bonus pink draw pile got red3"),
        (KELTIS, "r5 no bonus", "play red5 draw pile"),
        (KELTIS, "play red5 draw pile", "play red5 draw pile"),
        (MAZE, "dragon NE 2,2", "NE:dragon+ring at 2,2 take 1,1"),
        (MAZE, "dragon NO 2,2 take none", "NE:dragon+ring at 2,2"),
        (MAZE, "ring ZW 2,2", "SW:dragon+ring at 2,2 take 1,1"),
        (MAZE, "NE:dragon+ring at 2,2 take all", "NE:dragon+ring at 2,2 take 1,1"),
        (MAZE, "NE:dragon+ring at 2,2", "NE:dragon+ring at 2,2"),
        (MAZE, "one NS 2,2", "NS:one+owl at 2,2 take 2,1"),
    ],
)
def test_short_moves(position, typed, meant):
    assert str(move_meant(position, typed)) == meant


@pytest.mark.parametrize(
    ("position", "typed", "listed"),
    [
        (KELTIS, "r5", ["play red5 bonus red draw pile", "play red5 bonus pink draw pile", "play red5 draw pile"]),
        (MAZE, "dragon 2,2", ["NE:dragon+ring at 2,2 take 1,1", "NW:dragon+ring at 2,2 take 1,1"]),
    ],
)
def test_a_short_move_that_fits_several_lists_them(position, typed, listed):
    error = cli("apply", "-", typed, stdin=position.to_toml(), status=2).stderr
    assert all(move in " ".join(error.split()) for move in listed)


@pytest.mark.parametrize("game", GAMES)
def test_every_full_move_means_itself_and_every_completion_is_legal_or_asks(game):
    record = random_game(game, 1, players=3)
    for count in range(0, len(record.moves), 9):
        position = record.at(count).view()
        assert all(move_meant(position, str(move)) == move for move in position.legal_moves()[::7])
        for typed in game_of(position).shorthand().completions(position)[::5]:
            try:
                assert move_meant(position, typed) in position.legal_moves()
            except waystone.UnclearMove as unclear:
                assert len(unclear.readings) > 1


def test_short_moves_in_commands():
    text = KELTIS.to_toml()
    advice = cli_json("advise", "-", "--move", "x g2", "--samples", 4, "--top", 1, stdin=text)
    assert "discard green2 draw pile" in [move["move"] for move in advice["moves"]]
    assert "Your attempt scores -16" in cli("solve", "-", "--turns", 1, "--check", "y7", stdin=text).stdout


def test_the_dutch_compass():
    position = waystone.load(AWKWARD / "dutch-compass.toml")
    assert all(set(str(card).partition(":")[0]) <= set("NESW") for _, card in position.laid)
    assert position == waystone.loads(position.to_toml())


def test_a_forgotten_card_is_named_and_can_be_given_late(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(waystone.new("keltis", 2, seed=3).view().to_toml())
    cli("apply", path, "--record", "--in-place", "p0", "x y3")
    for command in "advise", "review":
        done = cli(command, path, "--samples", 2)
        assert "Move 1 does not name the card" in " ".join((done.stdout + done.stderr).split())
    cli("apply", path, "--record", "--in-place", "got r3")
    assert str(waystone.load_record(path).moves[0]) == "play pink0 draw pile got red3"


def test_errors_count_within_the_record_and_undo_takes_back(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(waystone.new("keltis", 2, seed=3).view().to_toml())
    cli("apply", path, "--record", "--in-place", "p0 got r3", "x y3")
    error = " ".join(cli("apply", path, "--record", "--in-place", "r9", status=2).stderr.split())
    assert "move 3" in error and "player 1's turn" in error
    assert "discard yellow3 draw pile" in cli("show", path).stdout
    cli("apply", path, "--in-place", "--undo")
    assert len(waystone.load_record(path).moves) == 1


@pytest.mark.parametrize("game", GAMES)
def test_show_from_a_seat(game):
    start = waystone.new(game, 3, seed=1)
    assert waystone.load(cli_json("show", "-", "--seat", 2, stdin=start.to_toml())) == start.view_of(1)


@pytest.mark.parametrize("command", ["show", "solve", "advise --samples 2"])
def test_a_wide_maze_fits_80_columns(command):
    output = cli_process(*command.split(), AWKWARD / "wide-maze.toml", COLUMNS="80").stdout
    assert max(map(len, output.splitlines())) <= 80
