"""Against a real scheduler and worker processes on loopback."""

import contextlib
import json
import os
import platform
import signal
import socket
import subprocess
import sys

import pytest

import waystone
from helpers import FIXTURES, WAYSTONE, cli, wait_for

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")
DASK = [sys.executable, "-m", "dask"]


@contextlib.contextmanager
def cluster(folder, workers=2, **environment):
    """The workers run in an empty folder of their own, so relative paths mean nothing to them."""
    (folder / "far").mkdir()
    options = {
        "cwd": folder / "far",
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
        "env": os.environ | environment,
    }
    shared = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        folder / "scheduler.json",
    ]
    processes = [subprocess.Popen([*DASK, "scheduler", "--port", "0", *shared], **options)]
    processes += [
        subprocess.Popen([*DASK, "worker", "--nthreads", "1", "--no-nanny", *shared], **options) for _ in range(workers)
    ]
    try:
        with distributed.Client(scheduler_file=str(folder / "scheduler.json"), timeout=120) as client:
            client.wait_for_workers(workers, timeout=120)
            address = client.scheduler.address
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def results(path):
    return [json.loads(line)["result"] | {"seconds": 0} for line in path.read_text().splitlines()]


def test_the_same_results_as_here_also_when_a_worker_is_killed(tmp_path, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    jobs = [
        {"command": "simulate keltis --games 2000 --board boards/late.toml"},
        {"position": "cases/rules/keltis-record.toml", "command": "advise --samples 20"},
    ] * 10
    mine = f"expert:{waystone.train('keltis', tmp_path / 'mine.json', 8, seed=1).output}"
    jobs.append({"command": f"simulate keltis --games 4 --policies {mine},expert"})
    study = {
        "seed": 1,
        "simulate": {"game": "keltis", "games": 300, "board": "boards/early.toml"},
        "figure": {"group_by": "seat"},
    }
    waystone.batch(jobs, tmp_path / "here.jsonl", seed=1)
    here = waystone.simulate("keltis", 5000, seed=1, board="boards/late.toml")
    with cluster(tmp_path) as (address, (_, *workers)):
        there = waystone.simulate("keltis", 5000, seed=1, board="boards/late.toml", scheduler=address)
        assert there.to_json() | {"seconds": 0} == here.to_json() | {"seconds": 0}
        scores = [
            waystone.simulate("keltis", 20, [mine, "expert"], seed=1, scheduler=place).mean_score
            for place in (address, None)
        ]
        assert scores[0] == scores[1]
        games = ["cases/rules/keltis-record.toml", waystone.load_record("cases/rules/keltis-record.toml")]
        careers = [waystone.review_games(games, opponents=mine, samples=8, scheduler=it) for it in (address, None)]
        assert careers[0].by_name == careers[1].by_name
        assert (
            waystone.report(study, tmp_path / "there", scheduler=address).tables
            == waystone.report(study, tmp_path / "here").tables
        )
        waystone.batch(
            jobs,
            tmp_path / "there.jsonl",
            seed=1,
            scheduler=address,
            progress=lambda done, _: done == 4 and workers[0].kill(),
        )
        assert workers[0].poll() is not None
    assert results(tmp_path / "there.jsonl") == results(tmp_path / "here.jsonl")


def test_a_worker_of_another_version_is_refused(tmp_path):
    (tmp_path / "waystone.py").write_text('__version__ = "0.0.1"')
    with (
        cluster(tmp_path, 1, PYTHONPATH=str(tmp_path)) as (address, _),
        pytest.raises(waystone.InputError, match=r"version 0\.0\.1"),
    ):
        waystone.simulate("keltis", scheduler=address)


def test_a_worker_on_another_python_is_refused_before_anything_is_sent(tmp_path, monkeypatch):
    with cluster(tmp_path, 1) as (address, _):
        monkeypatch.setattr(platform, "python_version", lambda: "3.99.1")
        monkeypatch.setattr(distributed.Client, "run", lambda *_, **__: pytest.fail("a function was sent"))
        with pytest.raises(waystone.InputError, match=r"has Python version 3\.\d+, but this is 3\.99\."):
            waystone.simulate("keltis", scheduler=address)


def test_a_scheduler_that_dies_ends_the_run_with_one_line(tmp_path):
    with cluster(tmp_path, 1) as (address, (scheduler, _)):
        words = ["simulate", "keltis", "--games", str(10**10), "--per-game", tmp_path / "games.csv"]
        with subprocess.Popen([*WAYSTONE, *words, "--scheduler", address], stderr=subprocess.PIPE, text=True) as run:
            wait_for(lambda: any(draft.stat().st_size for draft in tmp_path.glob(".games.csv*")))
            scheduler.kill()
            lines = [line for line in run.communicate(timeout=300)[1].splitlines() if "Compiling" not in line]
    assert run.returncode == 2
    assert len(lines) == 1 and "is lost" in lines[0]


def test_a_scheduler_that_falls_silent_ends_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr("waystone.support.processes.cluster.SILENT_SECONDS", 1)
    with cluster(tmp_path, 1) as (address, (scheduler, _)), pytest.raises(waystone.InputError, match="is lost"):
        waystone.simulate(
            "keltis", 10**10, scheduler=address, progress=lambda *_: scheduler.send_signal(signal.SIGSTOP)
        )


def test_a_scheduler_that_does_not_answer():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert (
            "no scheduler answers"
            in cli("simulate", "keltis", "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}", status=2).stderr
        )


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert waystone.simulate("keltis", 10).games == 10
    with pytest.raises(waystone.InputError, match="cluster"):
        waystone.simulate("keltis", scheduler="tcp://127.0.0.1:1")


def test_a_players_time_and_a_reviews_moves_reach_the_workers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    policy = "run:sleep 600"
    with cluster(tmp_path, workers=1) as (address, _):
        monkeypatch.setenv("WAYSTONE_MOVE_SECONDS", "0.2")
        with pytest.raises(waystone.InputError, match=r"no move in 0\.2 s"):
            waystone.simulate("keltis", 1, policy, scheduler=address)
        job = {"command": f"simulate keltis --policies '{policy}'"}
        (tmp_path / "jobs.jsonl").write_text(json.dumps(job))
        errors = waystone.batch(tmp_path / "jobs.jsonl", "out.jsonl", scheduler=address, allow_code=True).errors
        assert "no move in 0.2 s" in errors[0]
        reviewed = FIXTURES / "awkward/reviewed.toml"
        far, near = (waystone.review_games(reviewed, samples=8, scheduler=it) for it in (address, None))
        assert far.by_name == near.by_name
