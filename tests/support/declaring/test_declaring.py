"""The command line and batches take the same commands, and each front end spells errors its own way."""

import ast
import json
import re
import shlex

import pytest

import waystone
from helpers import AWKWARD, CASES, ROOT, cli
from waystone.cli.parsing import parse_job
from waystone.commands import COMMANDS, command_named
from waystone.support.declaring.checking import words_of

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
        printed = cli(name, *filter(None, [position]), *words, "--json")
        varying = {"seconds": 0, "nodes": 0, "line": 0}
        assert json.loads(printed.stdout) | varying == json.loads(line)["result"] | varying


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_loads_and_tells_its_options(name):
    printed = cli(name, "--help").stdout
    assert [
        it.flag for it in command_named(name).options.values() if not it.form.positional and it.flag not in printed
    ] == []


@pytest.mark.parametrize("name", [name for name in COMMANDS if command_named(name).results is not None])
def test_a_job_takes_every_option_but_those_that_write(name):
    examples = {"csv_style": "excel", "memory": "64MB", "margin": 0.1}
    for option in (option for option in command_named(name).options.values() if not option.form.positional):
        value = "" if option.kind is bool else examples.get(option.name, [*words_of(option.hint), 2][0])
        text = f"{name} {option.flag} {value}"
        if name == "perft" and option.name != "depth":
            text += " --depth 1"
        if option.form.role == "output":
            with pytest.raises(waystone.InputError, match="which a job may not do"):
                parse_job(text)
        else:
            assert option.name in parse_job(text)[1]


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
    package, front_ends = ROOT / "toolkit/waystone", {"cli", "web", "batches", "playing"}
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
        parse_job(shlex.join(["solve", *words]))


def test_an_option_may_repeat_its_value():
    assert parse_job("solve --turns 1 --turns 01")[1]["turns"] == 1
    assert json.loads(cli("solve", KELTIS, "--turns", 1, "--turns", 1, "--json").stdout)["turns"] == 1
