"""Loading a module takes none of a time limit."""

import subprocess
import sys

import pytest

from helpers import CASES

# Its clock stands still, but for a second with each module or kernel that is loaded.
PROGRAM = """
import sys, types, waystone
from waystone.jit.units import Unit
from waystone.support.limits import clock

loads, load = [], Unit.load
Unit.load = lambda unit, code: (loads.append(unit), load(unit, code))
clock.time = types.SimpleNamespace(perf_counter=lambda: len(sys.modules) + len(loads))
start = waystone.load(sys.argv[1])
record = waystone.Record(start, (start.legal_moves()[0],))
print(waystone.{call}.seconds)
"""


@pytest.mark.parametrize(
    "call",
    [
        "solve(start, turns=1, engine='both')",
        "endgame(start, plies=1)",
        "advise(start, samples=2)",
        "review(record, samples=2)",
        "puzzle(start.game.name, turns=1, count=1, seed=1)",
    ],
)
@pytest.mark.parametrize("name", ["keltis-horizon8-1", "labyrinth-endgame4-1"])
def test_loading_is_not_on_the_clock(call, name):
    words = [sys.executable, "-c", PROGRAM.format(call=call), CASES / f"deep/{name}.toml"]
    assert float(subprocess.run(words, capture_output=True, text=True, check=True).stdout) == 0
