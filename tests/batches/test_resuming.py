"""A batch loses no job, no field, no result and nothing that the user has added to its results."""

import codecs
import csv
import io
import json
import os
import pickle
import shutil
from pathlib import Path

import pytest

import waystone
from helpers import AWKWARD, FIXTURES, cli
from waystone.batches.jobs import read_jobs
from waystone.batches.tasks import pack
from waystone.support.files.reading import supplied_name

BOTH_FORMATS = pytest.mark.parametrize("output", ["out.csv", "out.jsonl"])


@pytest.fixture(autouse=True)
def among_jobs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "kel.toml", "lab.toml", "jobs.csv", "quote.csv", "reserved-names.csv":
        shutil.copy(AWKWARD / name, name)


def run(jobs, output, **options):
    result = waystone.batch(jobs, output, workers=1, **options)
    return result.done, result.failed, result.skipped


def rows(output, sign=",", encoding="utf-8-sig"):
    text = Path(output).read_text(encoding)
    if output.endswith(".csv"):
        return list(csv.DictReader(io.StringIO(text), delimiter=sign))
    return [json.loads(line) for line in text.splitlines()]


def write_rows(output, table, sign=",", encoding="utf-8"):
    with open(output, "w", encoding=encoding, newline="") as file:
        if output.endswith(".csv"):
            csv.writer(file, delimiter=sign).writerows([table[0], *(row.values() for row in table)])
        else:
            file.write("\n".join(map(json.dumps, table)))


@pytest.mark.parametrize("more", ["", 'kel.toml,score,"another\n', "kel.toml,score,x\n" * 20_000])
def test_an_open_quote_is_refused_by_its_line(more):
    Path("quote.csv").write_text(Path("quote.csv").read_text() + more)
    with pytest.raises(waystone.InputError, match=r"quote.csv, line 2: a quote is not closed"):
        run("quote.csv", "out.csv")
    assert not Path("out.csv").exists()


def test_a_note_may_have_lines_and_quotes():
    Path("jobs.csv").write_text('position,command,note\nkel.toml,score,"one, and\ntwo"\nlab.toml,score,"a" 5" card')
    assert run("jobs.csv", "out.jsonl") == (2, 0, 0)
    assert [row["note"] for row in rows("out.jsonl")] == ["one, and\ntwo", 'a 5" card']


@BOTH_FORMATS
def test_fields_with_the_results_own_names_are_kept_under_others(output):
    assert "kept as input_job" in cli("batch", "reserved-names.csv", "--output", output).stderr
    (row,) = rows(output)
    assert [row[f"input_{name}"] for name in ("job", "result", "batch")] == ["A-17", "won", "week 3"]
    assert int(row["job"]) == 1


@pytest.mark.parametrize(
    ("output", "sign", "encoding"),
    [("out.jsonl", "", "utf-8"), ("out.csv", ",", "utf-8"), ("out.csv", ";", "cp1252"), ("out.csv", ";", "utf-8-sig")],
)
@pytest.mark.parametrize("at_the_end", [False, True])
def test_the_users_column_survives_new_and_changed_jobs(output, sign, encoding, at_the_end):
    run("jobs.csv", output)
    notes = [{"mine": 'schön;\n"so"'}, {"mine": "=A1"}]
    table = [row | note if at_the_end else note | row for row, note in zip(rows(output), notes, strict=True)]
    write_rows(output, table, sign, encoding)
    Path("jobs.csv").write_text("position,command\nkel.toml,check\nkel.toml,score\nlab.toml,score\n")
    Path("lab.toml").write_text(Path("lab.toml").read_text().replace("won = 3", "won = 4"))
    assert run("jobs.csv", output) == (2, 0, 1)
    assert [row.get("mine", "") for row in rows(output, sign, encoding)] == ["", *(note["mine"] for note in notes)]
    assert "[4, 2]" in Path(output).read_text(encoding)
    assert Path(output).read_bytes().startswith(codecs.BOM_UTF8) == (encoding == "utf-8-sig")
    assert run("jobs.csv", output) == (0, 0, 3)


@BOTH_FORMATS
def test_a_result_outlives_an_input_that_is_missing_for_the_moment(output, caplog):
    run("jobs.csv", output)
    before = Path(output).read_bytes()
    os.rename("kel.toml", "away")
    assert run("jobs.csv", output) == (0, 0, 2)
    assert "kel.toml: there is no such file" in caplog.text
    os.rename("away", "kel.toml")
    assert run("jobs.csv", output) == (0, 0, 2)
    assert Path(output).read_bytes() == before


@pytest.mark.parametrize("output", ["out.jsonl", "folder-results.csv"])  # the second is of format 1
def test_a_folders_jobs_are_known_by_what_they_are(output):
    shutil.copytree(FIXTURES / "stored/a26fd06", ".", dirs_exist_ok=True)
    command = "solve --turns 1"
    run("folder", output, command=command)
    shutil.copy("kel.toml", "folder/a.toml")
    assert run("folder", output, command=command) == (1, 0, 3)
    before = rows(output)
    assert [(int(row["job"]), row["position"][7]) for row in before] == [(1, "a"), (2, "l"), (3, "l"), (4, "l")]
    os.rename("folder/labyrinth-1.toml", "away")
    assert run("folder", output, command=command) == (0, 0, 3)
    os.rename("away", "folder/labyrinth-1.toml")
    assert run("folder", output, command=command) == (0, 0, 4)
    assert rows(output) == before


def test_equal_jobs_each_keep_their_own_result():
    deal = {"command": "new labyrinth"}
    assert run([deal] * 2, "out.jsonl") == (2, 0, 0)
    assert run([{"command": "stats keltis"}, deal, deal, deal], "out.jsonl") == (2, 0, 2)
    assert len({row["result"]["maze"] for row in rows("out.jsonl")[1:]}) == 3


@BOTH_FORMATS
def test_the_results_of_removed_jobs_go_to_a_backup(output):
    run("jobs.csv", output)
    before = Path(output).read_text()
    Path("jobs.csv").write_text("position,command\nlab.toml,score\n")
    assert f"{output}.bak" in waystone.batch("jobs.csv", output).warnings[0]
    assert (len(rows(output)), Path(f"{output}.bak").read_text()) == (1, before)


def test_a_line_that_is_no_result_is_named():
    run("jobs.csv", "out.csv")
    Path("out.csv").write_text(Path("out.csv").read_text() + "total,2\n")
    with pytest.raises(waystone.InputError, match="line 4 is no result"):
        run("jobs.csv", "out.csv")


def test_results_among_the_positions_are_no_job():
    assert run(".", "out.json", command="score") == (2, 0, 0)
    assert run(".", "out.json", command="score") == (0, 0, 2)


def test_a_task_travels_without_paths():
    jobs = [Path("jobs.csv"), {"position": Path("kel.toml"), "command": "score"}]
    tasks = [pack(job, 1, 1, 1 << 20, 1) for job in read_jobs(jobs, [], Path("out.csv"))]
    assert [task.problem for task in tasks] == [None] * 3
    assert b"pathlib" not in pickle.dumps(tasks)
    assert supplied_name("jobs/D:/games/a.toml") == supplied_name("D:/games/a.toml")
