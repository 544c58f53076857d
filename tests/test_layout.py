"""The direction of imports, what shared code may know, what stays unloaded, and what mypy can see."""

import ast
import graphlib
import os
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

import waystone
from helpers import CASES, GAMES, ROOT
from waystone.games.base.house_rules import rules_of
from waystone.games.options import all_options

PACKAGE = ROOT / "toolkit" / "waystone"
FLOORS = [  # from the top
    "__main__ __init__ cli web batches",
    "commands",
    "positions solving puzzles advice reviews playing simulation studies training rl",
    "games",
    "jit",
    "support version",
]
RANKS = {folder: rank for rank, floor in enumerate(FLOORS) for folder in floor.split()}
SOURCES = {
    ".".join(("waystone", *path.relative_to(PACKAGE).with_suffix("").parts)).removesuffix(".__init__"): path.read_text()
    for path in PACKAGE.rglob("*.py")
}


NAMING_THE_DECK_COMMAND = {"waystone.commands"}


def imports_of(source, modules):
    """Wherever they stand: at the top, in a function, or for type checkers only."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in modules)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import"
            for alias in node.names:
                yield from [name for name in (f"{node.module}.{alias.name}", node.module) if name in modules][:1]


def import_graph(sources):
    return {module: set(imports_of(source, sources)) for module, source in sources.items()}


def circle_in(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def wrong_way(graph):
    def rank(module):
        return RANKS[[*module.split("."), "__init__"][1]]

    def game(module):
        return set(module.split(".")[2:3]) & set(GAMES)

    pairs = [(module, imported) for module, all_imported in graph.items() for imported in all_imported]
    return [(a, b) for a, b in pairs if rank(b) < rank(a) or (game(b) - game(a) and a != "waystone.games.options")]


def test_a_folder_holds_about_a_dozen_files_and_hides_no_public_name():
    folders = Counter(path.parent for path in PACKAGE.rglob("[!_]*.py"))
    assert [folder for folder, count in folders.items() if count > 14] == []
    assert not {module.split(".")[1] for module in SOURCES if "." in module} & set(waystone.__all__)


def test_imports_point_down_and_make_no_circle():
    graph = import_graph(SOURCES)
    assert wrong_way(graph) == []
    assert circle_in(graph) is None


@pytest.mark.parametrize(
    ("module", "addition", "fault"),
    [
        ("waystone.support.files.reading", "import waystone.cli.app", wrong_way),
        ("waystone.solving.solve", "from waystone.games.keltis import rules", wrong_way),
        ("waystone.games.keltis.rules", "def game():\n    from waystone.games.keltis.game import Keltis", circle_in),
        ("waystone.games.base.position", "if TYPE_CHECKING:\n    from waystone.games.base import game", circle_in),
    ],
)
def test_those_checks_find_what_they_look_for(module, addition, fault):
    assert fault(import_graph(SOURCES | {module: SOURCES[module] + addition}))


def test_shared_code_knows_no_game_and_none_of_their_setup_options():
    words = {*GAMES, *all_options("setup_options", "start_options")} - {"rules", "board"}  # any outlook has a board
    words |= {name for game in GAMES for name in rules_of(type(waystone.new(game)))} - {"rows", "head_start"}
    for module, source in SOURCES.items():
        if not module.startswith("waystone.games.") and module not in NAMING_THE_DECK_COMMAND:
            nodes = list(ast.walk(ast.parse(source)))
            names = {getattr(node, key, None) for node in nodes for key in ("id", "attr", "arg")}
            texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
            assert not (names | texts) & words, module


USERS_PROGRAM = """
import waystone
from waystone.games import keltis

def bonuses(position: keltis.Position) -> int:
    return len(waystone.solve(position, draws="pile").plan[0].bonuses)

def slips(position: keltis.Position) -> None:
    waystone.solve(position, engine="magic")
    waystone.solve(position, draws="some")
    waystone.new("keltis", bonus_entres=True)
    waystone.endgame(position).line[0].cell
"""


@pytest.mark.slow
def test_mypy_sees_a_missing_part_and_a_users_slips(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "waystone", ignore=shutil.ignore_patterns("__pycache__"))
    for file, old, new in (
        ("labyrinth/engines/search.py", "def plan(", "def best_plan("),
        ("keltis/game.py", "def simulation(", "def simulator("),
    ):
        path = tmp_path / "waystone/games" / file
        path.write_text(path.read_text().replace(old, new))
    (tmp_path / "program.py").write_text(USERS_PROGRAM)
    words = [sys.executable, "-m", "mypy", "--config-file", ROOT / "pyproject.toml", "program.py"]
    output = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True).stdout
    places = {re.sub(r"(?<!program.py):\d+", "", place) for place in re.findall(r"^(\S+): error", output, re.MULTILINE)}
    games = {"waystone/games/labyrinth/game.py", "waystone/games/keltis/__init__.py"}
    assert places == games | {f"program.py:{line}" for line in range(9, 13)}, output


@pytest.mark.parametrize("game", ["keltis-record", "labyrinth-two-helmets"])
@pytest.mark.parametrize("command", ["--help", "check", "moves", "show", "score"])
def test_light_commands_load_nothing_heavy(command, game):
    words = [sys.executable, "-X", "importtime", "-m", "waystone", command, CASES / "rules" / f"{game}.toml"]
    loaded = {
        line.split("|")[-1].strip()
        for line in subprocess.run(words, capture_output=True, text=True, check=True).stderr.splitlines()
    }
    assert "waystone" in loaded
    assert not loaded & {"llvmlite", "ortools", "matplotlib", "numpy", "pandas", "scipy", "distributed"}


def test_check_loads_few_of_our_modules():
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); from waystone.cli import main; main()"
    words = [sys.executable, "-c", script, "check", CASES / "rules/keltis-record.toml"]
    without_toys = {name: value for name, value in os.environ.items() if name != "WAYSTONE_GAMES"}
    loaded = subprocess.check_output(words, env=without_toys, text=True).splitlines()[-1].split()
    assert 0 < sum(name.partition(".")[0] == "waystone" for name in loaded) <= 90


def test_the_pages_modules_make_no_circle():
    static, graph = PACKAGE / "web/static", {}
    for path in static.rglob("*.js"):
        imported = re.findall(r'^(?:import|}) .*from "(.*)";$', path.read_text(), re.MULTILINE)
        graph[path] = {(path.parent / name).resolve() for name in imported}
    assert static / "dom.js" in graph[static / "app.js"]
    assert circle_in(graph) is None


def test_public_names_exist_and_are_typed():
    assert all(hasattr(waystone, name) for name in waystone.__all__)
    assert callable(waystone.batch)
    assert (PACKAGE / "py.typed").exists()
