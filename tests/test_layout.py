"""The direction of imports, and what stays unloaded."""

import ast
import subprocess
import sys

import pytest

import waystone
from support import CASES, GAMES, ROOT

PACKAGE = ROOT / "toolkit" / "waystone"
ORDER = "errors version arguments jit runtime io contract games analysis reporting batches api __init__ cli __main__"
LAYERS = {name: rank for rank, name in enumerate(ORDER.split())}


def imported_layers(source):
    for node in ast.walk(ast.parse(source.read_text())):
        names = (
            [alias.name for alias in node.names]
            if isinstance(node, ast.Import)
            else [node.module]
            if isinstance(node, ast.ImportFrom)
            else []
        )
        yield from ([*name.split("."), "__init__"][1] for name in names if name.split(".")[0] == "waystone")


def test_imports_point_one_way():
    for source in PACKAGE.rglob("*.py"):
        own = source.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for layer in imported_layers(source):
            assert layer == own or LAYERS[layer] < LAYERS[own], f"{source} imports {layer}"


def test_no_shared_code_tests_for_a_game_by_name():
    for source in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text())):
            if isinstance(node, ast.Compare):
                assert not {part.value for part in ast.walk(node) if isinstance(part, ast.Constant)} & set(GAMES), (
                    source
                )


@pytest.mark.parametrize("game", ["keltis-record", "labyrinth-two-helmets"])
@pytest.mark.parametrize("command", ["--help", "check", "moves", "show", "score"])
def test_light_commands_load_nothing_heavy(command, game):
    words = [sys.executable, "-X", "importtime", "-m", "waystone", command, CASES / "rules" / f"{game}.toml"]
    loaded = {
        line.split("|")[-1].strip()
        for line in subprocess.run(words, capture_output=True, text=True, check=True).stderr.splitlines()
    }
    assert "waystone" in loaded
    assert not loaded & {"numba", "ortools", "matplotlib", "numpy", "pandas", "distributed"}


def test_public_names_exist_and_are_typed():
    assert all(hasattr(waystone, name) for name in waystone.__all__)
    assert callable(waystone.batch)
    assert (PACKAGE / "py.typed").exists()
