"""The reports in the repository say what their studies give today. If not, run `make reports`."""

import csv
import importlib
import math
import re
import tomllib

import pytest

import waystone
from support import ROOT
from waystone.game.figures import THIN

STUDIES = ROOT / "analyses" / "studies"
# The studies that take too long for a test: the games to play instead, or for a script the share of its games.
SHORT_RUNS = {"calibration": 60, "keltis-hindsight": 40, "scores": 80, "first-player": 120}
SHORT_RUNS |= {"house-rules": 80, "luck-and-skill": 120}
SHORT_SCRIPTS = {"stand_ins": 0.02, "keltis_openings": 0.12, "keltis_guide": 0.03, "labyrinth_guide": 0.03}
SHORT_SCRIPTS |= {"keltis_hands": 0.3}


def tables_in(folder):
    return {path.name: list(csv.reader(path.read_text().splitlines())) for path in folder.glob("*.csv")}


def text_in(folder):
    return (folder / "README.md").read_text().partition("Made with waystone")[0]


def place_of(cell):
    """A bin of forecasts stands at their mean, which differs from run to run. Its fifth does not."""
    return int(5 * float(cell)) if re.fullmatch(r"0\.\d{3,}", cell) else cell


def estimates(rows):
    """By series and place: the figure, and its standard error. A few games tell that badly, and are left out."""
    if "low" not in rows[0]:
        return {}
    low = rows[0].index("low")
    return {
        tuple(map(place_of, row[: low - 1])): (float(row[low - 1]), (float(row[low + 1]) - float(row[low])) / 4)
        for row in rows[1:]
        if THIN not in row[-1] and row[low]
    }


def disagreements(today, then):
    pairs = ((place, *today[place], *then[place]) for place in today.keys() & then.keys())
    return [place for place, new, error, old, old_error in pairs if abs(new - old) > 4.5 * math.hypot(error, old_error)]


def check_agreement(folder, name):
    fresh, shipped = tables_in(folder), tables_in(ROOT / "reports" / name.replace("_", "-"))
    assert sorted(fresh) == sorted(shipped)
    today, then = (
        {(file, *place): found for file, rows in tables.items() for place, found in estimates(rows).items()}
        for tables in (fresh, shipped)
    )
    assert len(today.keys() & then.keys()) > len(then) / 2, "too few figures are compared"
    assert disagreements(today, then) == []
    assert disagreements(today, {place: (2 * value, error) for place, (value, error) in then.items()}), "it cannot fail"


def test_every_study_is_checked():
    assert {path.stem for path in STUDIES.glob("*.*")} == {*SHORT_RUNS, *SHORT_SCRIPTS, "decks", "tips"}


def test_the_exact_report_is_remade_to_the_digit(tmp_path):
    waystone.report(STUDIES / "decks.toml", tmp_path)
    shipped = ROOT / "reports" / "decks"
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(path.name for path in shipped.iterdir())
    assert tables_in(tmp_path) == tables_in(shipped)
    assert text_in(tmp_path) == text_in(shipped)


@pytest.mark.parametrize("name", SHORT_RUNS)
def test_a_long_report_agrees_with_a_short_run(name, tmp_path):
    study = tomllib.loads((STUDIES / f"{name}.toml").read_text())
    for run in study["simulate"]:
        run |= {"games": SHORT_RUNS[name], "samples": 8}
        if name == "calibration":  # its games are slow, and unpaired each counts as a deal
            run |= {"paired": False, "rotate_seats": True}
    for figure in study["figure"]:
        figure["chart"] = "none"
    waystone.report(study, tmp_path)
    check_agreement(tmp_path, name)


@pytest.mark.parametrize("name", SHORT_SCRIPTS)
def test_a_scripted_report_agrees_with_a_short_run(name, tmp_path):
    importlib.import_module(name).write(tmp_path, SHORT_SCRIPTS[name])
    check_agreement(tmp_path, name)
