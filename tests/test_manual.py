"""The examples in the README and docs, and the scripts in analyses."""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import waystone
from helpers import ROOT
from waystone.studies.plan import SOLVE_COLUMNS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PLAIN = str.maketrans({os.sep: "/", "“": '"', "”": '"'})  # a pipe on Windows is not UTF-8, and so gets plain quotes


def run_in_shell(example):
    """Windows's shell has neither printf nor comments."""
    typed, command = re.fullmatch(r"(?:printf '(.*)' \| )?(.*?)(?:# refused)?", example).groups("")
    return subprocess.run(command, shell=True, input=typed.replace(r"\n", "\n"), capture_output=True, text=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_examples_run(page, tmp_path, monkeypatch):
    """A block that starts with a file's name is saved, `console` lines with $ are run, and `pycon` is a doctest.

    Each line shown after a command must be in its output; ... stands for anything. A command must succeed, unless it
    ends with `# refused`.
    """
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for folder in "fixtures", "analyses", "toolkit":
        if os.name == "nt":  # where a link needs a privilege
            shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "kernels"))
        else:
            (tmp_path / folder).symlink_to(ROOT / folder)
    names = {}
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        if name := re.match(r"(?:#|//) (\S+\.(?:toml|py|js))\n", block):
            Path(name[1]).write_text(block, "utf-8")
        elif kind == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                done = run_in_shell(command)
                assert done.returncode == (2 if command.endswith("# refused") else 0), (command, done.stderr)
                printed = (done.stdout + done.stderr).translate(PLAIN)
                for line in shown.translate(PLAIN).splitlines():
                    assert re.search(".*".join(map(re.escape, line.strip().split("..."))), printed), (
                        command,
                        line,
                        done.stdout,
                    )
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
            names = test.globs
    for link in re.findall(r"\]\((?!https://)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / link).exists(), link


def test_columns_and_public_names_are_documented():
    manual = {page.stem: page.read_text("utf-8") for page in PAGES}
    assert all(f"`{column.name}`" in manual["studies"] for column in SOLVE_COLUMNS)
    assert [name for name in waystone.__all__ if f"`{name}" not in manual["python"]] == []


@pytest.mark.parametrize(
    ("script", "size", "says"),
    [("own_policy", 4, "impatient wins"), ("planning_ahead", 5, "more cards"), ("stones_and_wins", 500, "3 stones")],
)
def test_scripts(script, size, says):
    assert says in subprocess.check_output(
        [sys.executable, ROOT / "analyses/scripts" / f"{script}.py", str(size)], text=True
    )


@pytest.mark.parametrize("page", ["architecture", "kernels"])
def test_the_files_that_a_page_names_exist(page):
    sources = [
        path.as_posix()
        for folder in ("toolkit", "tests", "analyses", "tools")
        for path in (ROOT / folder).rglob("*.py")
    ]
    sources += [path.as_posix() for path in ROOT.glob("*.py")]
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs" / f"{page}.md").read_text("utf-8"))
    assert named and [name for name in named if not any(path.endswith(f"/{name}") for path in sources)] == []


@pytest.mark.slow
def test_the_cross_check_runs():
    script = ROOT / "analyses/benchmarks/cross_check.py"
    if not shutil.which("g++"):
        pytest.skip("the yardstick needs g++")
    assert re.search(r"All [1-9].* agree", subprocess.check_output([sys.executable, script, "4", "1"], text=True))


@pytest.mark.parametrize("name", [name for name in waystone.__all__ if inspect.isfunction(getattr(waystone, name))])
@pytest.mark.slow
def test_a_public_function_has_an_example_that_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(getattr(waystone, name).__doc__, {"waystone": waystone}, name, None, 0)
    assert test.examples and not any(example.options for example in test.examples)
    assert not doctest.DocTestRunner().run(test).failed
