import csv
import json
import resource
import shutil
import signal
import subprocess

import psutil
import pytest

import waystone
from helpers import CASES, EXPECTED, FIXTURES, WAYSTONE, cli, cli_json, wait_for

POSITION = str(CASES / "rules/keltis-face-up-card.toml")
SCORE, ENDLESS = {"position": POSITION, "command": "score"}, {"command": "simulate keltis --games 100000000000"}


def write_jobs(folder, jobs):
    (folder / "jobs.jsonl").write_text(
        "".join((job if isinstance(job, str) else json.dumps(job)) + "\n" for job in jobs)
    )
    return folder / "jobs.jsonl"


def rows(path):
    lines = path.read_text().splitlines()
    return list(csv.DictReader(lines)) if path.suffix == ".csv" else [json.loads(line) for line in lines]


def counts(result):
    return result.done, result.failed, result.skipped


def test_the_expected_values_run_as_a_jobs_file(tmp_path):
    shutil.copytree(CASES, tmp_path, dirs_exist_ok=True)
    jobs = [row for row in EXPECTED if row["position"].startswith(("rules/", "short/"))]
    assert counts(waystone.batch(write_jobs(tmp_path, jobs), tmp_path / "out.jsonl")) == (len(jobs), 0, 0)
    for number, (job, row) in enumerate(zip(jobs, rows(tmp_path / "out.jsonl"), strict=True), 1):
        assert row.items() >= (job | {"job": number}).items()
        found = row["result"][job["field"]]
        assert (sorted(found) if job["field"] == "moves" else found) == job["equals"]


def test_a_job_gives_what_its_command_prints(tmp_path):
    position = CASES / "rules/keltis-record.toml"
    commands = [
        "check",
        "show --at-move 1",
        "apply 'play red3 draw pile'",
        "solve --turns 2 --top 2 --threads 1",
        "advise --samples 8 --seed 1",
        "stats --draws 2",
        "review --samples 4 --seed 1",
    ]
    waystone.batch(
        [{"position": str(position), "command": command} for command in commands], tmp_path / "out.jsonl", workers=1
    )
    for command, row in zip(commands, rows(tmp_path / "out.jsonl"), strict=True):
        name, *words = ["apply", "play red3 draw pile"] if command.startswith("apply") else command.split()
        assert row["result"] | {"seconds": 0} == cli_json(name, position, *words) | {"seconds": 0}


def test_each_bad_job_costs_only_itself(tmp_path):
    bad = {
        "not valid JSON": "{oops",
        "no such file": {"position": "none.toml", "command": "score"},
        "writes a file": {"position": POSITION, "command": f"show --picture {tmp_path}/x.png"},
        "not understood": {"position": POSITION, "command": f"score ; touch {tmp_path}/x.png"},
        "not allowed": {"command": "report study.toml"},
        "Did you mean position": {"postion": POSITION, "command": "score"},
        "out of range": {"position": POSITION, "command": "solve --turns 0"},
        "standard input": {"position": "-", "command": "score"},
        "timed out": ENDLESS,
    }
    summary = cli_json(
        "batch",
        write_jobs(tmp_path, [*bad.values(), SCORE]),
        "--output",
        tmp_path / "out.jsonl",
        "--timeout",
        2,
        "--workers",
        1,
        status=1,
    )
    assert (summary["done"], summary["failed"]) == (1, len(bad))
    assert all(cause in row["error"] for cause, row in zip(bad, rows(tmp_path / "out.jsonl"), strict=False))
    assert not (tmp_path / "x.png").exists()


def test_a_time_out_within_a_group_of_quick_jobs_costs_only_its_own_row(tmp_path):
    jobs = [SCORE] * 150 + [ENDLESS] + [SCORE] * 50
    waystone.batch(write_jobs(tmp_path, jobs), tmp_path / "out.jsonl", workers=1, timeout=2)
    found = rows(tmp_path / "out.jsonl")
    assert len(found) == 201 and [row["job"] for row in found if "error" in row] == [151]
    assert "timed out" in found[150]["error"]


def test_a_crashed_worker_costs_one_job_and_a_second_run_is_locked_out(tmp_path):
    output = tmp_path / "out.jsonl"
    words = ["batch", write_jobs(tmp_path, [SCORE, ENDLESS, SCORE]), "--output", output, "--workers", "1"]
    with subprocess.Popen([*WAYSTONE, *words], stdout=subprocess.DEVNULL) as run:
        wait_for(lambda: output.exists() and output.read_text())
        assert "another run" in cli(*words, status=2).stderr
        psutil.Process(run.pid).children()[0].kill()
    assert run.returncode == 1
    assert ["crashed" in row.get("error", "") for row in rows(output)] == [False, True, False]


@pytest.mark.parametrize("suffix", [".jsonl", ".csv"])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL, "full disk"])
@pytest.mark.slow
def test_the_same_command_finishes_a_run_that_was_cut_off(tmp_path, suffix, ending):
    output = tmp_path / f"out{suffix}"
    words = ["batch", write_jobs(tmp_path, [SCORE] * 1500), "--output", output]
    small_disk = (
        (lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_001, 20_001))) if ending == "full disk" else None
    )
    with subprocess.Popen(
        [*WAYSTONE, *words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, preexec_fn=small_disk
    ) as run:
        if not small_disk:
            wait_for(lambda: output.exists() and output.stat().st_size > 3000)
            run.send_signal(ending)
        assert "Traceback" not in run.stderr.read()  # it also waits for the workers, which share the pipe
    assert run.returncode == {signal.SIGINT: 130, signal.SIGKILL: -9, "full disk": 2}[ending]
    output.write_bytes(output.read_bytes()[:-9])
    summary = cli_json(*words)
    assert summary["skipped"] > 0 < summary["done"]
    assert [int(row["job"]) for row in rows(output)] == list(range(1, 1501))


@pytest.mark.parametrize("suffix", [".jsonl", ".csv"])
def test_a_changed_command_position_deck_or_board_runs_again(tmp_path, suffix):
    for name, source in ("deck", "decks/open"), ("board", "boards/late"), ("keltis", "cases/rules/keltis-record"):
        shutil.copy(FIXTURES / f"{source}.toml", tmp_path / f"{name}.toml")
    waystone.save(waystone.new("labyrinth", deck=tmp_path / "deck.toml"), tmp_path / "labyrinth.toml")
    jobs = [{"position": f"{game}.toml", "command": "score"} for game in ("keltis", "labyrinth")] + [
        {"command": "new keltis --board board.toml"}
    ]
    output = tmp_path / f"out{suffix}"
    assert counts(waystone.batch(write_jobs(tmp_path, jobs), output, workers=1)) == (3, 0, 0)
    for name in "deck", "board", "keltis":
        with (tmp_path / f"{name}.toml").open("a") as file:
            file.write("\n[info]\nchanged = true\n")
        assert counts(waystone.batch(tmp_path / "jobs.jsonl", output, workers=1)) == (1, 0, 2)
    jobs[0]["command"] = "moves"
    assert counts(waystone.batch(write_jobs(tmp_path, jobs), output, workers=1)) == (1, 0, 2)
    assert [row["command"][:3] for row in rows(output)] == ["mov", "sco", "new"]


@pytest.mark.parametrize("suffix", [".jsonl", ".csv"])
def test_other_files_are_never_overwritten(tmp_path, suffix):
    output = tmp_path / f"out{suffix}"
    waystone.batch([POSITION], output, command="moves", workers=1)
    for text in output.read_text(), "my notes", "a,b\n1,2\n", '{"job": 1}\n', "\n\nnotes":
        output.write_text(text)
        with pytest.raises(waystone.InputError, match="not this batch's"):
            waystone.batch(write_jobs(tmp_path, [SCORE]), output)
        assert output.read_text() == text


@pytest.mark.parametrize(("sign", "encoding"), [(";", "cp1252"), (",", "utf-8-sig"), ("\t", "utf-16")])
def test_jobs_from_a_spreadsheet(tmp_path, sign, encoding):
    lines = [
        "Meine Aufträge;;",
        "",
        "Position; COMMAND ;Name;",
        ";;;",
        f"{POSITION};Score;=größe;",
        "",
        f"{POSITION};moves",
    ]
    (tmp_path / "jobs.csv").write_bytes("\r\n".join(lines).replace(";", sign).encode(encoding))
    assert counts(waystone.batch(tmp_path / "jobs.csv", tmp_path / "out.csv", workers=1)) == (2, 0, 0)
    first = rows(tmp_path / "out.csv")[0]
    assert (first["Name"], first["scores"]) == ("'=größe", "[-8]")


def test_dealt_positions_as_a_folder_and_as_jobs(tmp_path):
    values = []
    for name in "dealt", "dealt.jsonl":
        cli("new", "labyrinth", "--count", 4, "--after-moves", 10, "--seed", 1, "--output", tmp_path / name)
        waystone.batch(tmp_path / name, tmp_path / f"{name}.csv", command="solve --turns 2", workers=1)
        values.append([row["value"] for row in rows(tmp_path / f"{name}.csv")])
    assert values[0] == values[1]
    assert len(values[0]) == 4


def test_each_position_gets_a_job_for_each_command(tmp_path):
    cli("new", "labyrinth", "--count", 2, "--seed", 1, "--output", tmp_path / "deals")
    words = "batch", tmp_path / "deals", "--output", tmp_path / "results.csv", "--command", "score"
    cli(*words)
    assert "4 jobs: 2 done, 0 failed, 2 skipped" in cli(*words, "--command", "solve", "--command", "score").stdout
    with (tmp_path / "results.csv").open() as file:
        found = [
            (row["position"][-6], row["command"], row["scores_1"], bool(row["move"])) for row in csv.DictReader(file)
        ]
    assert found == [
        ("1", "score", "0", False),
        ("1", "solve", "", True),
        ("2", "score", "0", False),
        ("2", "solve", "", True),
    ]
