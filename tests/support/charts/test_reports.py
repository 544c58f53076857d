import csv
import os
import shutil

import pandas as pd
import pytest

import waystone
from helpers import cli
from waystone.studies.expressions import parse_condition, parse_measure
from waystone.support.charts import page

TITLE = "<b>$x_$ [red]"
STUDY = {
    "title": TITLE,
    "seed": 1,
    "formats": ["png", "svg", "pdf"],
    "simulate": [{"name": "=1+1", "game": "keltis", "games": 200, "players": [2, 3], "policies": ["greedy", "random"]}],
    "figure": [
        {
            "title": TITLE,
            "text": TITLE,
            "measure": "win",
            "group_by": ["run", "seat"],
            "where": "policy == greedy and players = 2",
        },
        {"table": "moves", "measure": "action", "show": "distribution", "group_by": "policy"},
        {"measure": "score", "group_by": "moves", "bin": {"moves": 10}, "where": "score > 500"},
    ],
}


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    waystone.report(STUDY, folder, threads=1)
    return folder


def test_the_same_study_and_seed_give_the_same_files(folder, tmp_path):
    report = waystone.report(STUDY, tmp_path, threads=2)
    assert contents(tmp_path) == contents(folder)
    assert len(report.files) == 2 + 2 * 4 + 1
    assert "No row" in report.findings[2]
    assert len(waystone.figures(report)) == 3


def test_users_text_stays_text(folder):
    html = (folder / "index.html").read_text()
    assert "<b>" not in html
    assert "&lt;b&gt;$x_$ [red]" in html
    assert "stand-in" in html.partition("Method")[2]
    assert r"\<b\>\$x\_\$ \[red\]" in (folder / "README.md").read_text()
    rows = list(csv.DictReader(next(folder.glob("01-*.csv")).read_text().splitlines()))
    assert [row["run"] for row in rows] == ["'=1+1"] * 2
    assert sum(float(row["share of wins"]) for row in rows) == pytest.approx(1)


@pytest.mark.skipif(not shutil.which("chromium") and not os.environ.get("CI"), reason="there is no Chromium")
@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_in_a_browser(folder, tmp_path, width):
    from playwright.sync_api import sync_playwright

    alone = shutil.copy(folder / "index.html", tmp_path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        tab, fetched = browser.new_page(viewport={"width": width, "height": 800}), []
        tab.on("request", lambda request: fetched.append(request.url))
        tab.goto(f"file://{alone}")
        tab.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        assert tab.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 2
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        assert tab.inner_text("h1") == TITLE
        assert [url for url in fetched if not url.startswith("data:")] == [f"file://{alone}"]


def test_a_failed_run_leaves_an_earlier_report_whole(folder, tmp_path, monkeypatch):
    shutil.copytree(folder, tmp_path / "old")

    def full_disk(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(page, "render", full_disk)
    with pytest.raises(waystone.InputError, match="No space"):
        waystone.report(STUDY, tmp_path / "old", seed=2)
    assert contents(tmp_path / "old") == contents(folder)


def test_someone_elses_readme_is_left_alone(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    cli("simulate", "labyrinth", "--games", 50, "--report", tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine"
    assert (tmp_path / "scores.csv").exists()


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("figure", {"measure": "scroe"}, r"figure\[1\].measure.*Did you mean score"),
        ("figure", {"measure": "policy"}, "no mean"),
        ("figure", {"where": "policy == 'gready'"}, "Did you mean greedy"),
        ("figure", {"where": "__import__('os').getpid()"}, "not a comparison"),
        ("figure", {"where": "seat < "}, "cannot be read"),
        ("figure", {"where": "seat == 'one'"}, "holds numbers"),
        ("figure", {"measure": "score + policy"}, "holds words"),
        ("figure", {"measure": "score ** 9 ** 9"}, "not understood"),
        ("figure", {"show": "quantile"}, "give a share between 0 and 1"),
        ("figure", {"baseline": {"run": "other"}}, r"baseline: 'other' is not known"),
        ("figure", {"answer": {"above": "Yes"}}, "three openings"),
        ("simulate", {"rules": [{"name": "big", "hand_size": 9}]}, r"rules\[1\]: hand_size: 9 is out of range"),
        ("simulate", {"rules": [{}, {"name": "printed"}]}, "same name"),
        ("figure", {"groupby": "seat"}, "Did you mean group_by"),
        ("simulate", {"games": 10**15}, "out of range"),
        ("simulate", {"game": "labyrinth", "solve": True, "turns": 3}, r"simulate\[1\].solve.*no upper limit"),
        ("simulate", {"players": 5}, "out of range"),
        ("simulate", {"board": "none.toml"}, "no such file"),
        ("simulate", {"policies": "greedy,random,random,random"}, "names 4"),
    ],
)
def test_a_bad_study_fails_before_any_work(tmp_path, part, change, cause):
    study = STUDY | {"simulate": [STUDY["simulate"][0] | {"games": 10**9}]}
    with pytest.raises(waystone.InputError, match=cause):
        waystone.report(study | {part: [study[part][0] | change]}, tmp_path / "out")
    assert not list(tmp_path.iterdir())


ROWS = pd.DataFrame({"a": [1, 2, 3], "b": [3, 2, 1], "w": ["x", "y", "z"], "f": [0.5, None, 0.25]})
KINDS = {"a": None, "b": None, "w": ("x", "y", "z"), "f": None}


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("1 < a <= 3 AND NOT w = Z", [2]),
        ("a > b or w in ['x']", [1, 3]),
        ("w not in (x, y)", [3]),
        ("a != -1 and 'y' != w", [1, 3]),
        ("abs(a - b) * 2 == 4 and a % 3 in [0]", [3]),
    ],
)
def test_conditions(text, kept):
    assert ROWS[parse_condition(text, KINDS).of(ROWS)]["a"].tolist() == kept


def test_measures():
    assert parse_measure("a - 1 / b + (w == y)", KINDS).of(ROWS).round(2).tolist() == [0.67, 2.5, 2]
    share = parse_measure("f > 0.3", KINDS)
    assert share.is_test and share.of(ROWS).where(ROWS[list(share.uses)].notna().all(axis=1), -1).tolist() == [1, -1, 0]


def test_solving_the_cards_that_were_drawn(tmp_path):
    study = {
        "seed": 1,
        "simulate": {"game": "keltis", "games": 3, "solve": True},
        "figure": [{"measure": "shortfall"}, {"measure": "proven"}],
    }
    shortfall, proven = (table.points[0].y for table in waystone.report(study, tmp_path).tables)
    assert shortfall > 5
    assert proven == 1
