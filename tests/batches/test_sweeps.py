"""A position's info as columns, threads, and jobs that name their own file."""

import csv
import datetime
import json
from dataclasses import replace

import pytest

import waystone
from helpers import cli
from waystone.games.base.position import Notes


def save(path, **info):
    waystone.save(replace(waystone.new("keltis", seed=1), notes=Notes(info=info)), path)


def rows_in(path):
    lines = path.read_text().splitlines()
    return list(csv.DictReader(lines)) if path.suffix == ".csv" else list(map(json.loads, lines))


@pytest.mark.parametrize("name", ["results.csv", "results.jsonl"])
def test_plain_info_becomes_columns_and_follows_the_files(name, tmp_path):
    folder, results = tmp_path / "positions", tmp_path / name
    save(folder / "a.toml", level=1, tags=["x"], day=datetime.date(2024, 5, 6))
    save(folder / "b.toml", level=2, author="=Ann")
    cli("batch", folder, "--command", "score", "--output", results, "--threads", 1)
    first, second = rows_in(results)
    assert (str(first["info_level"]), first["info_day"], str(second["info_level"])) == ("1", "2024-05-06", "2")
    assert "info_tags" not in first and second["info_author"] == ("'=Ann" if name.endswith("csv") else "=Ann")
    save(folder / "b.toml", level=3, mood="good")
    assert waystone.batch(folder, results, command="score", threads=1).done == 1
    assert rows_in(results)[0]["info_day"] == "2024-05-06"
    assert (str(rows_in(results)[1]["info_level"]), rows_in(results)[1]["info_mood"]) == ("3", "good")
    study = {"batch": {"results": results}, "figure": {"measure": "position_pile", "group_by": "info_level"}}
    assert [point.x for point in waystone.report(study).tables[0].points] == [1, 3]


def test_a_new_column_leaves_a_note_beside_the_table_alone(tmp_path):
    folder, results = tmp_path / "positions", tmp_path / "results.csv"
    save(folder / "a.toml")
    waystone.batch(folder, results, command="score", threads=1)
    results.write_text(results.read_text().rstrip() + ",my note\n")
    save(folder / "b.toml", level=2)
    waystone.batch(folder, results, command="score", threads=1)
    assert [(row[""], row["info_level"]) for row in rows_in(results)] == [("my note", ""), ("", "2")]


def test_stats_finds_a_file_beside_the_jobs(tmp_path):
    save(tmp_path / "jobs" / "a.toml")
    (tmp_path / "jobs" / "jobs.jsonl").write_text(
        '{"command": "stats a.toml"}\n{"command": "stats Keltis --games 2"}\n'
    )
    cli("batch", "jobs/jobs.jsonl", "--output", "results.jsonl", "--threads", 2, "--workers", 1, cwd=tmp_path)
    of_file, of_game = (row["result"] for row in rows_in(tmp_path / "results.jsonl"))
    assert "fitting_cards" in of_file and "card_worth" in of_game
