"""The examples in the README and docs, and the scripts and studies in analyses."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import waystone
from support import GAMES, ROOT
from waystone.analysis.columns import game_columns, move_columns, seat_columns
from waystone.games.registry import game_named
from waystone.reporting.study_files import SOLVE_COLUMNS, read_study

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    """A `toml` block that starts with a file's name is saved, `console` lines with $ are run, and `pycon` is a doctest.

    Each line shown after a command must be in its output; ... stands for anything.
    """
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for folder in "fixtures", "analyses":
        (tmp_path / folder).symlink_to(ROOT / folder)
    names = {}
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL):
        if kind == "toml" and (name := re.match(r"# (\S+\.toml)\n", block)):
            Path(name[1]).write_text(block)
        elif kind == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                done = subprocess.run(command, shell=True, capture_output=True, text=True)
                assert done.returncode == 0 or (shown and done.returncode == 2), (command, done.stderr)
                for line in shown.splitlines():
                    assert re.search(".*".join(map(re.escape, line.strip().split("..."))), done.stdout + done.stderr), (
                        command,
                        line,
                        done.stdout,
                    )
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
            names = test.globs
    for link in re.findall(r"\]\(([^)#]+)", page.read_text()):
        assert (page.parent / link).exists(), link


def test_columns_and_public_names_are_documented():
    manual = {page.stem: page.read_text() for page in PAGES}
    for game in map(game_named, GAMES):
        for column in (*game_columns(game), *seat_columns(game), *move_columns(game)):
            assert f"`{column.name}`" in manual["simulation"]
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


@pytest.mark.parametrize("study", sorted((ROOT / "analyses/studies").glob("*.toml")), ids=lambda path: path.stem)
def test_shipped_studies_are_valid_and_have_reports(study):
    assert read_study(study).title.replace("_", "\\_") in (ROOT / "reports" / study.stem / "README.md").read_text()
