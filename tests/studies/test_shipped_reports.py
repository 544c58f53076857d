"""The reports in the repository say what their studies give today. If not, run `make reports`."""

import csv
import importlib
import json
import math
import re
import runpy
import tomllib

import pytest

import waystone
from helpers import GAMES, ROOT
from waystone.support.charts.figures import THIN, FigureData

STUDIES = ROOT / "analyses" / "studies"
# The studies that take too long for a test: the games to play instead, or for a script the share of its games.
SHORT_RUNS = {"decks": 1000, "scores": 80, "first-player": 120, "house-rules": 80}
SHORT_SCRIPTS = {"stand_ins": 0.04, "keltis_openings": 0.16, "keltis_guide": 0.03, "labyrinth_guide": 0.03}
SHORT_SCRIPTS |= {"keltis_hands": 0.3, "luck_and_skill": 0.04, "calibration": 0.24, "fair_seats": 0.01}
SLOW_SCRIPTS = ["calibration", "keltis_openings", "keltis_hands"]  # even their short runs take a minute


def tables_in(folder):
    return {path.name: list(csv.reader(path.read_text().splitlines())) for path in folder.glob("*.csv")}


def place_of(cell):
    """A bin of forecasts stands at their mean, which differs from run to run. Its fifth does not."""
    return int(5 * float(cell)) if re.fullmatch(r"0\.\d{3,}", cell) else cell


def estimates(rows):
    """By series and place: the figure, and its standard error. A few games tell that badly, and are left out."""
    low = next((index for index, title in enumerate(rows[0]) if title.endswith("low")), None)
    if low is None:
        return {}
    return {
        tuple(map(place_of, row[: low - 1])): (float(row[low - 1]), (float(row[low + 1]) - float(row[low])) / 4)
        for row in rows[1:]
        if THIN not in row[-1] and row[low]
    }


def disagreements(today, then):
    pairs = ((place, *today[place], *then[place]) for place in today.keys() & then.keys())
    return [place for place, new, error, old, old_error in pairs if abs(new - old) > 4.5 * math.hypot(error, old_error)]


def findings_in(folder):
    return json.loads((folder / "findings.json").read_text())["findings"]


def check_findings(folder, name):
    """The shipped report was made from today's templates, and all their claims held."""
    fresh, shipped = findings_in(folder), findings_in(ROOT / "reports" / name.replace("_", "-"))
    assert [it["template"].split() for it in fresh] == [it["template"].split() for it in shipped]
    assert shipped[0]["figure"] == "summary" and all(it["holds"] for it in shipped)


def check_agreement(folder, name):
    check_findings(folder, name)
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
    assert {path.stem for path in STUDIES.glob("*.*")} == {*SHORT_RUNS, *SHORT_SCRIPTS, "tips"}


def test_the_exact_tables_are_remade_to_the_digit():
    shipped = list(tables_in(ROOT / "reports" / "decks").values())
    for table in (table for game in GAMES for table in waystone.stats(game).tables):
        assert [list(map(str, row)) for row in table.cells(as_text=False)] in shipped, table.name


def run_briefly(text, games, folder):
    study = tomllib.loads(text)
    for run in study.get("simulate", []) + study.get("stats", []):
        run["games"] = games
        run.pop("train", None)
    for figure in study.get("figure", ()):
        figure["chart"] = "none"
    return waystone.report(study, folder)


@pytest.mark.parametrize("name", SHORT_RUNS)
def test_a_long_report_agrees_with_a_short_run(name, tmp_path, monkeypatch):
    monkeypatch.setattr(FigureData, "shows_nothing", lambda _: True)  # drawing would only take time
    run_briefly((STUDIES / f"{name}.toml").read_text(), SHORT_RUNS[name], tmp_path)
    check_agreement(tmp_path, name)


def test_a_claim_that_is_turned_round_fails(tmp_path):
    text, claim = (STUDIES / "scores.toml").read_text(), 'at(2, "greedy") > at(2, "expert")'
    assert text.count(claim) == 1
    report = run_briefly(text.replace(claim, claim.replace(">", "<")), 80, tmp_path)
    assert any("It claims that 2 players with greedy is lower than" in doubt for doubt in report.doubts)
    assert "no longer bear out" in (tmp_path / "index.html").read_text()
    with pytest.raises(AssertionError):
        check_findings(tmp_path, "scores")


def shipped_changes(module):
    """Those that the shipped report has tried."""
    changes = {table: module.Change(0, 0, (0,) * table[1]) for table in module.TABLES}
    for finding in findings_in(ROOT / "reports" / "fair-seats")[1:]:
        game, players, _ = finding["figure"].lower().replace(",", "").split()
        aside, start = re.search(r"set (\d+) card", finding["text"]), [0] * int(players)
        for seats, points in re.findall(r"start seats? (.*?) on (\d+) point", finding["text"]):
            for seat in re.findall(r"\d", seats):
                start[int(seat) - 1] = int(points)
        changes[game, int(players)] = module.Change(0, int(aside[1]) if aside else 0, tuple(start))
    return changes


@pytest.mark.parametrize("name", SLOW_SCRIPTS)
@pytest.mark.slow
def test_a_slow_report_was_made_from_todays_templates(name, tmp_path, monkeypatch):
    monkeypatch.setattr(FigureData, "shows_nothing", lambda _: True)
    importlib.import_module(name).write(tmp_path, 0.01)
    check_findings(tmp_path, name)


@pytest.mark.parametrize(
    "name", [pytest.param(it, marks=([pytest.mark.exhaustive] if it in SLOW_SCRIPTS else [])) for it in SHORT_SCRIPTS]
)
@pytest.mark.slow
def test_a_scripted_report_agrees_with_a_short_run(name, tmp_path, monkeypatch):
    monkeypatch.setattr(FigureData, "shows_nothing", lambda _: True)  # drawing would only take time
    module = importlib.import_module(name)
    module.write(tmp_path, SHORT_SCRIPTS[name], *[shipped_changes(module)] if name == "fair_seats" else [])
    check_agreement(tmp_path, name)


def test_the_index_is_up_to_date():
    index = runpy.run_path(ROOT / "analyses" / "write_report_index.py")
    assert {name: (ROOT / "reports" / name).read_text() for name in index["pages"]()} == index["pages"]()
    assert {path.parent.name for path in ROOT.glob("reports/*/findings.json")} == set(index["ORDER"].split())
