"""The command line and batches take the same commands, and each front end spells errors its own way."""

import ast
import json
import re
import shlex

import pytest
from typer.testing import CliRunner

import waystone
from support import AWKWARD, CASES, ROOT, cli
from waystone.batches.calls import JOB_COMMANDS, parse_command
from waystone.cli.app import app

KELTIS, OPEN = str(AWKWARD / "kel.toml"), str(CASES / "deep/labyrinth-endgame4-1.toml")
JOBS = [  # each was once taken by only one of the two
    (OPEN, "endgame --seed 3 --plies 1"),
    (None, "new keltis --after-moves 10 --policy heuristic --seed 1 --at-move 0"),
    (KELTIS, "Score --SEED 1"),
    (KELTIS, "solve --turns 1 --check --threads 1"),
    (KELTIS, "apply 'discard pink3 draw pile' --record"),
    (None, f"simulate --from {KELTIS} --games 3 --seed 1"),
    (None, "simulate labyrinth --games 3 --seed 1"),
]


def test_a_job_and_a_command_line_give_the_same(tmp_path):
    jobs = [{"position": position, "command": command} for position, command in JOBS]
    assert waystone.batch(jobs, tmp_path / "out.jsonl", workers=1).errors == ()
    for (position, command), line in zip(JOBS, (tmp_path / "out.jsonl").read_text().splitlines(), strict=True):
        name, *words = shlex.split(command)
        printed = CliRunner().invoke(app, [name, *filter(None, [position]), *words, "--json"], catch_exceptions=False)
        varying = {"seconds": 0, "nodes": 0, "line": 0}
        assert json.loads(printed.stdout) | varying == json.loads(line)["result"] | varying


@pytest.mark.parametrize("command", JOB_COMMANDS.values(), ids=lambda command: command.name)
def test_a_job_takes_every_option_but_those_that_write(command):
    for option in (parameter for parameter in command.parameters if not parameter.positional):
        value = "" if option.kind is bool else "excel" if option.name == "csv_style" else 1
        text = f"{command.name} {option.flag} {value}" + " --depth 1" * (command.name == "perft")
        if option.role == "output":
            with pytest.raises(waystone.InputError, match="which a job may not do"):
                parse_command(text)
        else:
            assert option.name in parse_command(text).values


def test_an_error_carries_its_field_and_each_front_end_spells_it(tmp_path):
    with pytest.raises(waystone.InputError, match=r"^turns: 0 is out of range") as error:
        waystone.solve(waystone.load(KELTIS), turns=0)
    assert error.value.field == "turns"
    assert cli("solve", KELTIS, "--turns", 0, status=2).stderr.startswith("--turns: 0 is out of range")
    assert cli("solve", KELTIS, "--time-limit", -1, status=2).stderr.startswith("--time-limit: -1")
    assert "takes --rule, --board and --bonus-enters." in cli("new", "keltis", "--deck", "a.toml", status=2).stderr
    job = {"position": KELTIS, "command": "solve --turns 0"}
    assert waystone.batch(job, tmp_path / "out.jsonl", workers=1).errors[0].startswith("job 1: --turns: 0")
    with pytest.raises(waystone.InputError, match=r"simulate\[1\]: policies: 'gready'"):
        waystone.report({"simulate": {"game": "keltis", "policies": "gready"}, "figure": {}}, tmp_path)


def test_the_librarys_errors_never_speak_of_flags():
    package, front_ends = ROOT / "toolkit/waystone", {"cli", "web", "commands", "batches", "interactive"}
    sources = [path for path in package.rglob("*.py") if path.relative_to(package).parts[0] not in front_ends]
    raised = [
        (path, it) for path in sources for it in ast.walk(ast.parse(path.read_text())) if isinstance(it, ast.Raise)
    ]
    assert len(raised) > 100
    assert [(path.name, node.lineno) for path, node in raised if re.search(r"--[a-z]", ast.unparse(node))] == []


@pytest.mark.parametrize("words", [["--turns", "1", "--turns=2"], ["--engine", "search", "--engine", "cpsat"]])
def test_an_option_that_is_given_twice_is_refused(words):
    refusal = f"{words[0]}: it is given twice, as '{words[1]}' and as"
    assert cli("solve", KELTIS, *words, status=2).stderr.startswith(refusal)
    with pytest.raises(waystone.InputError, match=refusal):
        parse_command(shlex.join(["solve", *words]))


def test_an_option_may_repeat_its_value():
    assert parse_command("solve --turns 1 --turns 01").values["turns"] == 1
    assert json.loads(cli("solve", KELTIS, "--turns", 1, "--turns", 1, "--json").stdout)["turns"] == 1
