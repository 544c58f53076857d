"""The reference pages against the code."""

import dataclasses
import os
import re
import subprocess
import sys
from functools import cached_property

import pytest

import waystone
from generate import GENERATED
from helpers import ROOT
from waystone.commands import COMMANDS, command_named
from waystone.games import keltis, labyrinth
from waystone.support.charts.charted import ResultWithCharts
from waystone.support.charts.figures import Point
from waystone.support.results import Result, json_fields

PAGE = (ROOT / "docs" / "reference.md").read_text()
OF_CLASSES = PAGE.partition("\n## Results")[2]
LOADED = list(map(command_named, COMMANDS))  # so that every result is defined


def fields_in(section):
    first_cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return {name + mark for cell in first_cells for name, mark in re.findall(r"`(\w+)[^`]*`(†?)", cell)}


SHARED = fields_in(OF_CLASSES.partition("###")[0])
DOCUMENTED = {re.search("`(.*?)`", section)[1]: fields_in(section) for section in OF_CLASSES.split("\n### ")[1:]}
KINDS = {*Result.__subclasses__(), *ResultWithCharts.__subclasses__()} - {ResultWithCharts}
RESULTS = sorted((kind for kind in KINDS if kind.__module__.startswith("waystone")), key=str)


def readable(kind):
    """Its fields and properties."""
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else kind._fields
    properties = [name for name in dir(kind) if isinstance(getattr(kind, name), property | cached_property)]
    return {name for name in (*fields, *properties) if not name.startswith("_")}


@pytest.mark.parametrize("kind", RESULTS, ids=lambda kind: kind.__name__)
def test_every_field_of_a_result_is_documented(kind):
    fields = {field.name if field.name in json_fields(kind) else f"{field.name}†" for field in dataclasses.fields(kind)}
    assert DOCUMENTED[kind.__name__] == fields - SHARED


def test_every_command_has_its_result_there():
    assert [name for name in COMMANDS if f"`{name}" not in OF_CLASSES] == []
    assert [name for name in COMMANDS if f"### `{name}`" not in PAGE] == []
    assert {name for name in DOCUMENTED if "." not in name} == {
        *(kind.__name__ for kind in RESULTS),
        *("Point", "Position", "Move"),
    }
    assert DOCUMENTED["Point"] == readable(Point)


@pytest.mark.parametrize("game", [keltis, labyrinth], ids=lambda game: game.GAME.name)
def test_all_that_a_policy_can_read_is_documented(game):
    position = waystone.new(game.GAME.name, seed=1)
    move = position.legal_moves()[0]
    for example in position, position.players[0], move, move.card:
        kind = type(example)
        documented = DOCUMENTED[f"{game.GAME.name}.{kind.__name__}"] | DOCUMENTED.get(kind.__name__, set())
        assert {name for name in documented if not callable(getattr(example, name))} == readable(kind)


@pytest.mark.parametrize("path", GENERATED)
def test_a_generated_file_is_up_to_date(path):
    """If not, run `make generated`."""
    script = f"import generate; print(generate.GENERATED[{path!r}](), end='')"
    without_toys = {name: value for name, value in os.environ.items() if name != "WAYSTONE_GAMES"}
    written = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "tools", env=without_toys, text=True)
    assert written == (ROOT / path).read_text()
