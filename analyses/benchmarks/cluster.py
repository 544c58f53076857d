"""What a job and a game cost on Dask, with a scheduler and two workers on loopback, beside a local run."""

import tempfile
import time
from pathlib import Path

from distributed import LocalCluster

import waystone
from common import CASES

WORKERS, JOBS = 2, 5_000
GAMES = {"labyrinth": 500_000, "keltis": 2_000_000}


def job_milliseconds(scheduler: str | None) -> float:
    jobs = [{"position": str(CASES / "short/labyrinth-plan1-1.toml"), "command": "score"}] * JOBS
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        waystone.batch(jobs, Path(folder, "results.jsonl"), workers=None if scheduler else WORKERS, scheduler=scheduler)
        return (time.perf_counter() - start) * 1000 / JOBS


def games_a_second(game: str, games: int, scheduler: str | None) -> float:
    """The speed of games between two `heuristic` players."""
    start = time.perf_counter()
    waystone.simulate(game, games, "heuristic", seed=1, threads=WORKERS, keep=(), scheduler=scheduler)
    return games / (time.perf_counter() - start)


def main() -> None:
    with LocalCluster(
        n_workers=WORKERS, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        for place, scheduler in ("local", None), ("Dask", cluster.scheduler_address):
            print(f"{place}: a score job every {job_milliseconds(scheduler):.1f} ms")
            for game, games in GAMES.items():
                games_a_second(game, games // 10, scheduler)  # compiles, and loads the kernels on every worker
                rate = games_a_second(game, games, scheduler) / WORKERS
                print(f"  {game}: {rate:,.0f} games a core-second, {1e9 / rate / 3600:.1f} core-hours a billion")


if __name__ == "__main__":
    main()
