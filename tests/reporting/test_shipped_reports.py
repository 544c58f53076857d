"""The reports in the repository say what their studies give today. If not, run `make reports`."""

import csv
import math
import tomllib

import pytest

import waystone
from support import ROOT

STUDIES = ROOT / "analyses" / "studies"
# The studies that take too long for a test, and the games to play instead.
TOO_SLOW = {"calibration": 8, "keltis-hindsight": 20, "scores": 1000, "stand-ins": 1500, "first-player": 3000}


def tables_in(folder):
    return {path.name: list(csv.reader(path.read_text().splitlines())) for path in folder.glob("*.csv")}


def text_in(folder):
    return (folder / "README.md").read_text().partition("Made with waystone")[0]


def estimates(rows):
    """By series and place: the figure, and its standard error."""
    low = rows[0].index("low")
    return {
        tuple(row[: low - 1]): (float(row[low - 1]), (float(row[low + 1]) - float(row[low])) / 4) for row in rows[1:]
    }


@pytest.mark.parametrize("name", sorted(path.stem for path in STUDIES.glob("*.toml") if path.stem not in TOO_SLOW))
def test_a_report_is_remade_to_the_digit(name, tmp_path):
    waystone.report(STUDIES / f"{name}.toml", tmp_path)
    shipped = ROOT / "reports" / name
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(path.name for path in shipped.iterdir())
    assert tables_in(tmp_path) == tables_in(shipped)
    assert text_in(tmp_path) == text_in(shipped)


@pytest.mark.parametrize("name", TOO_SLOW)
def test_a_long_report_agrees_with_a_short_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(STUDIES)
    study = tomllib.loads((STUDIES / f"{name}.toml").read_text())
    for run in study["simulate"]:
        run["games"] = TOO_SLOW[name]
    waystone.report(study, tmp_path)
    fresh, shipped = tables_in(tmp_path), tables_in(ROOT / "reports" / name)
    assert {file: rows[0] for file, rows in fresh.items()} == {file: rows[0] for file, rows in shipped.items()}
    for file, rows in fresh.items():
        today, then = estimates(rows), estimates(shipped[file])
        assert len(today.keys() & then.keys()) >= len(then) / 2, file
        for place in today.keys() & then.keys():
            (new, new_error), (old, old_error) = today[place], then[place]
            assert abs(new - old) <= 4 * math.hypot(new_error, old_error), (file, place)
