import os
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import llvmlite.binding
import pytest

import waystone
from helpers import CASES, ROOT, cli_process
from waystone.games.keltis.kernels.core import perft as keltis_perft
from waystone.games.keltis.kernels.search import alpha_beta as keltis_proof
from waystone.jit import cache as kernel_cache
from waystone.jit import machine_code, units
from waystone.jit.units import Unit
from waystone.support.files import cache_folder as cache


@pytest.mark.slow
def test_a_first_run_compiles_a_second_does_not_and_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # the user's settings of numba have no say
    words = "perft", CASES / "rules/keltis-record.toml", "--depth", 2
    first, second = (cli_process(*words, WAYSTONE_CACHE=str(tmp_path)) for _ in range(2))
    assert "Compiling" in first.stderr
    assert second.stderr == ""
    assert first.stdout.split()[0] == second.stdout.split()[0] == "29"
    damages = [lambda data: b"", lambda data: data[:-100], lambda data: data[:999] + bytes(64) + data[1063:]]
    for number, file in enumerate(sorted(tmp_path.glob("kernels/*"))):
        file.write_bytes(damages[number % 3](file.read_bytes()))
    third, fourth = (cli_process(*words, WAYSTONE_CACHE=str(tmp_path)) for _ in range(2))
    assert "damaged" in third.stderr
    assert (third.stdout, fourth.stdout, fourth.stderr) == (first.stdout, first.stdout, "")


def test_threads_may_load_kernels_at_once_and_none_imports_numba():
    program = """
import concurrent.futures, sys, waystone
with concurrent.futures.ThreadPoolExecutor() as pool:
    list(pool.map(lambda game: waystone.simulate(game, 1), ["keltis", "labyrinth"] * 2))
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_shipped_code_is_used_only_on_its_own_processor(tmp_path, monkeypatch):
    unit = Unit(vars(keltis_perft))
    kernel_cache.store(tmp_path / "shipped", unit.file_name, b"code")
    monkeypatch.setattr(kernel_cache, "SHIPPED", tmp_path / "shipped")
    monkeypatch.setattr(kernel_cache, "kept_code", lambda: tmp_path / "cache")
    monkeypatch.setattr(units, "version_of", kernel_cache.version_of.__wrapped__)
    assert kernel_cache.fetch(Unit(vars(keltis_perft)).file_name) == b"code"
    system, model, features = kernel_cache.processor()
    for other in ("riscv64", model, features), (system, "other", features), (system, model, features + ",+new"):
        monkeypatch.setattr(kernel_cache, "processor", lambda other=other: other)
        assert kernel_cache.fetch(Unit(vars(keltis_perft)).file_name) is None


def test_a_kernel_that_cannot_be_compiled_says_why(tmp_path):
    source = (
        "from waystone.jit.declaring import kernel\n@kernel\ndef odd(n: int) -> int:\n    return n.no_such_member\n"
    )
    (tmp_path / "faulty.py").write_text(source)
    program = "import faulty; from waystone.jit.machine_code import load; load(faulty.odd)"
    error = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True).stderr
    assert "cannot be compiled" in error and "no_such_member" in error


def test_a_cache_folder_that_cannot_be_made_is_passed_over(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WAYSTONE_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(cache.tempfile, "tempdir", str(tmp_path))
    assert cache.cache_folder.__wrapped__().parent == tmp_path


def test_importing_compiles_nothing(tmp_path):
    program = "import pkgutil, waystone\nfor m in pkgutil.walk_packages(waystone.__path__, 'waystone.'):\n"
    program += "    m.name.endswith('__main__') or __import__(m.name)"
    subprocess.run([sys.executable, "-c", program], check=True, env=os.environ | {"WAYSTONE_CACHE": str(tmp_path)})
    assert list(tmp_path.iterdir()) == []


def test_a_version_depends_on_what_a_kernel_imports_and_on_no_other_game(monkeypatch):
    def version_after_editing(edited):
        original = kernel_cache._source.__wrapped__
        changed = lambda path: (b"edited", original(path)[1]) if path.endswith(edited) else original(path)  # noqa: E731
        monkeypatch.setattr(kernel_cache, "_source", changed)
        version = kernel_cache.version_of.__wrapped__(keltis_proof.__file__)
        monkeypatch.undo()
        return version

    unedited = version_after_editing("nothing")
    assert (
        version_after_editing("labyrinth/kernels/core/maze.py")
        == version_after_editing("labyrinth/cards.py")
        == unedited
    )
    assert unedited not in map(
        version_after_editing,
        ["keltis/cards.py", "jit/bits.py", "compiler/calls.py", "keltis/kernels/search/bounds.py"],
    )


def test_old_caches_are_pruned_and_nothing_else(tmp_path):
    def file(name, days_ago):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (time.time() - days_ago * 86_400,) * 2)
        return path

    versions = [file(f"kernels/a.prove.{days}", days) for days in range(kernel_cache.KEPT_VERSIONS + 2)]
    kept, gone = [file("kernels/a.lay.0", 30), file("c", 99)], [file("kernels/a.pick.0", 99)]
    kernel_cache.prune(tmp_path)
    assert [path for path in versions + kept + gone if path.exists()] == versions[:-2] + kept


@pytest.mark.parametrize(
    "statement",
    [
        "import limits",
        "import os, limits as most",
        "from limits import (\n    MOST,\n\n    LEAST,\n)",
        "if True:\n    import limits",
        "def unused():\n    pass\n\n\nimport limits",
    ],
)
def test_every_form_of_import_counts_for_the_version(statement, tmp_path, monkeypatch):
    (tmp_path / "limits.py").write_text("MOST = LEAST = 1")
    (tmp_path / "own.py").write_text(f'"""A docstring.\n\nfrom nowhere import this\n"""\n{statement}\n\nx = 1\n')
    monkeypatch.setitem(sys.modules, "limits", SimpleNamespace(__file__=str(tmp_path / "limits.py")))
    assert kernel_cache._source(str(tmp_path / "own.py"))[1] == [str(tmp_path / "limits.py")]


def test_a_relative_import_counts_too(tmp_path):
    for name, text in ("a", ""), ("b", ""), ("own", "from . import a\nfrom .b import MOST"):
        (tmp_path / f"{name}.py").write_text(text)
    assert kernel_cache._source(str(tmp_path / "own.py"))[1] == [str(tmp_path / "a.py"), str(tmp_path / "b.py")]


def test_forbidden_executable_memory_is_an_error_and_no_crash(monkeypatch):
    def forbidden():
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(llvmlite.binding, "check_jit_execution", forbidden)
    with pytest.raises(waystone.EngineError, match="does not let waystone run its compiled code"):
        machine_code.load(keltis_perft.count_lines)


def test_a_wheel_is_built_even_if_compiling_fails(tmp_path):
    for name in "pyproject.toml", "hatch_build.py", "README.md":
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "toolkit/waystone").mkdir(parents=True)
    for name in "__init__.py", "version.py":
        shutil.copy(ROOT / "toolkit/waystone" / name, tmp_path / "toolkit/waystone")
    words = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert "could not be compiled now" in done.stderr and list(tmp_path.glob("dist/*.whl"))
