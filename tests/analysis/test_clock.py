"""Loading a module takes none of a time limit."""

import subprocess
import sys

import pytest

from support import CASES

# Its clock stands still, but for a second with each module that is loaded.
PROGRAM = """
import sys, types, waystone
from waystone.runtime import clock

clock.time = types.SimpleNamespace(perf_counter=lambda: len(sys.modules))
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
        "puzzle('keltis', turns=1, count=1, seed=1)",
    ],
)
def test_imports_are_not_on_the_clock(call):
    words = [sys.executable, "-c", PROGRAM.format(call=call), next(CASES.glob("deep/keltis-horizon8-*"))]
    assert float(subprocess.run(words, capture_output=True, text=True, check=True).stdout) == 0
