"""Against a real scheduler and worker processes on loopback."""

import contextlib
import json
import os
import socket
import subprocess
import sys

import pytest

import waystone
from support import FIXTURES, cli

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
        yield address, processes[1:]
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
    study = {
        "seed": 1,
        "simulate": {"game": "keltis", "games": 300, "board": "boards/early.toml"},
        "figure": {"group_by": "seat"},
    }
    waystone.batch(jobs, tmp_path / "here.jsonl", seed=1)
    here = waystone.simulate("keltis", 5000, seed=1, board="boards/late.toml")
    with cluster(tmp_path) as (address, workers):
        there = waystone.simulate("keltis", 5000, seed=1, board="boards/late.toml", scheduler=address)
        assert there.to_json() | {"seconds": 0} == here.to_json() | {"seconds": 0}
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
