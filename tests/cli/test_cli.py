import json
import os
import pty
import re
import signal
import subprocess
import tomllib

import pytest

import waystone
from helpers import CASES, GAMES, WAYSTONE, cli, cli_json, cli_process
from waystone.commands import COMMANDS

RECORD, HELMETS = CASES / "rules/keltis-record.toml", CASES / "rules/labyrinth-two-helmets.toml"


def test_demo(tmp_path):
    assert cli("demo", cwd=tmp_path).stdout.count("proven optimal") == 2
    assert (tmp_path / "waystone-demo" / "index.html").exists()


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert f"Example: waystone {command}" in cli(command, "--help").stdout


def test_version_and_completion():
    assert cli("--version").stdout == f"waystone {waystone.__version__}\n"
    assert (
        cli_process(_WAYSTONE_COMPLETE="complete_bash", COMP_WORDS="waystone sol", COMP_CWORD="1").stdout == "solve\n"
    )


@pytest.mark.parametrize("game", GAMES)
def test_new_explains_each_key_and_reports_its_seed(game):
    text = cli("new", game, "--players", 3).stdout
    table, lines = tomllib.loads(text), text.splitlines()
    for key in {*table, *table["players"][0]}:
        first = next(number for number, line in enumerate(lines) if re.match(rf"\[*{key}\b", line))
        assert lines[first - 1].startswith("#"), key
    assert cli_json("show", "-", stdin=text) == cli_json("new", game, "--players", 3, "--seed", table["info"]["seed"])


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["solve", HELMETS], "takes the helmet at 1,1 by the path"),
        (["solve", CASES / "rules/keltis-clover-chain.toml", "--top", 2], "a clover gives a bonus"),
        (["solve", CASES / "rules/labyrinth-closed-maze.toml"], "There is no move"),
        (["solve", RECORD, "--check", "discard red3 draw pile"], "short of the best plan"),
        (["endgame", CASES / "deep/labyrinth-endgame4-2.toml", "--top", 2], "a lead of -1 at the end, proven"),
        (["advise", RECORD, "--samples", 8], "against expert opponents"),
        (["review", RECORD, "--samples", 4], "Player 2 made"),
        (["score", RECORD], "big blue figure on step 1"),
        (["moves", RECORD, "--at-move", 0], "play red5 big draw pile"),
        (["stats", RECORD], "at least k"),
        (["stats", HELMETS], "in the maze"),
        (["stats", "Labyrinth"], "stand-in"),
        (["simulate", "keltis", "--from", RECORD, "--games", 10], "seat 2"),
    ],
)
def test_what_people_see(words, says):
    assert says in cli(*words).stdout


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_pictures(tmp_path, suffix, start):
    for words in ["show", RECORD], ["solve", HELMETS, "--top", 2], ["solve", RECORD]:
        cli(*words, "--picture", tmp_path / f"a.{suffix}")
        assert (tmp_path / f"a.{suffix}").read_bytes().startswith(start)
        (tmp_path / f"a.{suffix}").unlink()


@pytest.mark.parametrize(
    "words",
    [
        ["check", "none.toml"],
        ["apply", RECORD, "play red9 draw pile"],
        ["show", RECORD, "--picture", "a.gif"],
        ["show", RECORD, "--at-move", 9],
        ["solve", RECORD, "--memory", "lots"],
        ["solve", RECORD, "--time-limit", -1],
        ["simulate", "keltis", "--games", 10**30],
        ["simulate", "chess"],
        ["simulate", "keltis", "--per-game", "same.csv", "--per-move", "./same.csv"],
        ["new", "keltis", "--players", 9],
        ["new", "keltis", "--seed", -1],
    ],
)
def test_bad_input_exits_2(words):
    done = cli(*words, status=2)
    assert done.stderr and not done.stdout


def test_in_place_keeps_comments_and_a_mistyped_move_changes_nothing(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(RECORD.read_text())
    assert "play blue8 draw pile" in cli("apply", path, "play bleu8 draw pile", "--in-place", status=2).stderr
    assert path.read_text() == RECORD.read_text()
    cli("apply", path, "PLAY Blau 8 draw pile got rot 0", "--in-place", "--record")
    assert path.read_text().startswith("# A record")
    assert str(waystone.load_record(path).moves[-1]) == "play blue8 draw pile got red0"
    cli("apply", path, "--at-move", 3, "--in-place")
    assert waystone.load_record(path) == waystone.load_record(RECORD)
    assert os.listdir(tmp_path) == ["game.toml"]


def test_a_terminal_without_utf8_gets_ascii():
    text = cli_process("solve", HELMETS, PYTHONIOENCODING="ascii").stdout
    assert "->" in text and "+--" in text and "\\u" not in text
    assert cli_process("show", HELMETS, LC_ALL="C").stdout.isascii()


def on_terminal(*words, **environment):
    master, slave = pty.openpty()
    environment = (
        {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | {"TERM": "xterm"} | environment
    )
    with subprocess.Popen([*WAYSTONE, *map(str, words)], stdout=slave, env=environment):
        pass
    os.close(slave)
    with os.fdopen(master, "rb", buffering=0) as terminal:
        return terminal.read(100_000).decode()


def test_colour_no_color_and_markup(tmp_path):
    (tmp_path / "game.toml").write_text(RECORD.read_text() + '[info]\ntitle = "[blink]x[/] \\u001b[2J"')
    coloured, plain = (
        on_terminal("show", tmp_path / "game.toml"),
        on_terminal("show", tmp_path / "game.toml", NO_COLOR="1"),
    )
    assert "\x1b[31m" in coloured and "\x1b" not in plain
    assert r"[blink]x[/] \x1b[2J" in coloured


@pytest.mark.parametrize(
    "words",
    [
        ["moves", HELMETS],
        ["--help"],
        ["stats", "labyrinth", "--json"],
        ["simulate", "keltis", "--per-game", "/dev/stdout"],
    ],
)
def test_a_closed_pipe_ends_quietly(words):
    with subprocess.Popen([*WAYSTONE, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert run.stderr.read().replace(b"Compiling kernels for this machine. Later runs start at once.\n", b"") == b""
    assert run.returncode == 0


@pytest.mark.parametrize(
    ("closed", "words", "status", "says"),
    [
        (0, ["check", "-"], 2, "standard input: the file is empty"),
        (1, ["new", "keltis"], 0, ""),
        (2, ["moves", RECORD], 0, "play"),
    ],
)
def test_closed_standard_streams(closed, words, status, says):
    done = subprocess.run([*WAYSTONE, *words], capture_output=True, text=True, preexec_fn=lambda: os.close(closed))
    assert done.returncode == status
    assert says in done.stdout + done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("module", ["typer", "waystone.solving.solution", "llvmlite"])
@pytest.mark.parametrize(
    "how",
    [
        "press()",
        "ctypes.CFUNCTYPE(None)(press)()",  # as in LLVM's callbacks
        "try: press()\n        except BaseException as error: raise ImportError from error",  # as in extension modules
    ],
)
def test_ctrl_c_during_start_up_is_quiet(module, how):
    program = f"""
import ctypes, signal, sys
def press():
    signal.raise_signal(signal.SIGINT)
def on_event(event, details):
    if event == "import" and details[0].startswith({module!r}):
        {how}
sys.addaudithook(on_event)
from waystone.cli import main
main()
"""
    done = subprocess.run([WAYSTONE[0], "-c", program, "solve", RECORD], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


@pytest.mark.parametrize("command", ["endgame", "solve --turns 40", "solve --turns 4 --engine cpsat"])
def test_ctrl_c_gives_the_best_answer_so_far(tmp_path, command):
    """The process interrupts itself once a search is running on its threads."""
    waystone.save(next(waystone.deal("labyrinth", 1, after_moves=4, policy="random", seed=1)), tmp_path / "game.toml")
    program = f"""
import os, waystone.cli, waystone.support.limits.clock as clock
run = clock.Clock.run
clock.Clock.run = lambda *args: (os.kill(os.getpid(), {int(signal.SIGINT)}), run(*args))[1]
waystone.cli.main()
"""
    words = [WAYSTONE[0], "-c", program, *command.split(), tmp_path / "game.toml", "--time-limit", "9999", "--json"]
    done = subprocess.run(words, capture_output=True, timeout=600)
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"]) == (130, "feasible")
    assert result.get("plan") or result["line"]


def test_apply_warns_of_a_new_slip_beside_an_old_one(tmp_path):
    cards = {"maze": "NESW:dragon+key", "draw_pile_size": 9, "players": [{"hand": ["NS:dragon+key", "?"], "won": 45}]}
    (tmp_path / "a.json").write_text(json.dumps({"game": "labyrinth", **cards}))
    warnings = cli("apply", tmp_path / "a.json", "NS:dargon+key at 0,1").stderr
    assert "dargon" in warnings and warnings.count("the deck has only") == 1
