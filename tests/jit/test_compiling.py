import subprocess
import sys

import numpy as np
import pytest

from support import CASES, cli
from waystone.games.labyrinth.kernels.packing import lay_card
from waystone.games.labyrinth.kernels.state import State
from waystone.jit import cache_folder as cache
from waystone.jit.structs import Ints, Struct


def test_the_tests_do_check_bounds():
    with pytest.raises(IndexError):
        lay_card(State(), 64, 0)


def test_a_struct_refuses_an_array_of_another_type():
    class Borrower(Struct):
        words: Ints

    with pytest.raises(TypeError):
        Borrower().words = np.zeros(3, np.int32)


def test_a_first_run_compiles_a_second_does_not_and_a_damaged_cache_is_rebuilt(tmp_path):
    words = "perft", CASES / "rules/keltis-record.toml", "--depth", 2
    first, second = (cli(*words, WAYSTONE_CACHE=str(tmp_path)) for _ in range(2))
    assert "Compiling" in first.stderr
    assert second.stderr == ""
    assert first.stdout.split()[0] == second.stdout.split()[0] == "29"
    damages = [lambda data: b"", lambda data: data[:-100], lambda data: data[:999] + bytes(64) + data[1063:]]
    for number, file in enumerate(sorted(tmp_path.glob("*/*"))):
        file.write_bytes(damages[number % 3](file.read_bytes()))
    third, fourth = (cli(*words, WAYSTONE_CACHE=str(tmp_path)) for _ in range(2))
    assert "damaged" in third.stderr
    assert (third.stdout, fourth.stdout, fourth.stderr) == (first.stdout, first.stdout, "")


def test_threads_that_load_kernels_at_once_leave_numbas_settings_alone():
    program = """
import concurrent.futures, numba, waystone
before = dict(vars(numba.config))
with concurrent.futures.ThreadPoolExecutor() as pool:
    list(pool.map(lambda game: waystone.simulate(game, 1), ["keltis", "labyrinth"] * 2))
assert [name for name, value in before.items() if getattr(numba.config, name) != value] == []
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_there_is_no_uncompiled_search():
    assert (
        "NUMBA_DISABLE_JIT" in cli("solve", CASES / "rules/keltis-record.toml", status=2, NUMBA_DISABLE_JIT="1").stderr
    )


def test_a_cache_folder_that_cannot_be_made_is_passed_over(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WAYSTONE_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(cache.tempfile, "tempdir", str(tmp_path))
    assert cache.cache_folder.__wrapped__().parent == tmp_path
