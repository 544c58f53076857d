"""This checkout's searches and simulations beside an earlier commit's, in one run: against_release.py [COMMIT [WORK]].

Each version works in a process of its own, on one thread, and they take turns. A time is the best of the rounds,
since noise only adds to it. WORK picks rows by part of their name.
"""

import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import waystone

ROOT = Path(__file__).parents[2]
RELEASE, ROUNDS, SEED = "5e2de02", 7, 2026
LOOP, JOBS = 200, 2000
ONE_THREAD = waystone.Limit(seconds=600, threads=1)
Work = Callable[[], Any]  # gives an answer that both versions must share


def fixtures(pattern: str) -> list[waystone.Position]:
    return [waystone.load(path) for path in sorted((ROOT / "fixtures" / "cases").glob(f"{pattern}.toml"))]


def well_played(game: str, count: int, moves: int) -> list[waystone.Position]:
    """Positions from games of this checkout's expert, so that both versions get the same ones."""
    line = [sys.executable, __file__, "--deal", game, str(count), str(moves)]
    dealt = subprocess.check_output(line, env=os.environ | {"PYTHONPATH": str(ROOT / "toolkit")}, text=True)
    return list(map(waystone.loads, dealt.splitlines()))


def deal(game: str, count: str, moves: str) -> None:
    for position in waystone.deal(game, int(count), after_moves=int(moves), policy="expert", seed=SEED):
        print(json.dumps(position.to_json()))


def plans(positions: list[waystone.Position], **options: Any) -> Work:
    return lambda: [waystone.solve(it, engine="search", limit=ONE_THREAD, **options).value for it in positions]


def endgames(positions: list[waystone.Position], plies: int | None = None) -> Work:
    return lambda: [waystone.endgame(it, plies=plies, limit=ONE_THREAD).value for it in positions]


def averages(positions: list[waystone.Position], turns: int) -> Work:
    return lambda: [
        round(waystone.solve(it, turns=turns, average=True, limit=ONE_THREAD).expected or 0, 6) for it in positions
    ]


def loop(ask: Callable[[waystone.Position], Any], game: str) -> Work:
    """A small question on positions that it has not been asked of before."""
    rounds = iter(well_played(game, LOOP * (ROUNDS + 1), 16))
    return lambda: len([ask(position) for position in itertools.islice(rounds, LOOP)])


def batch(game: str, turns: int) -> Work:
    """With its start-up, on two workers."""
    jobs = "".join(
        json.dumps({"position": it.to_json(), "command": f"solve --turns {turns}"}) + "\n"
        for it in well_played(game, JOBS, 16)
    )

    def run() -> int:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "jobs.jsonl").write_text(jobs)
            words = "batch", "jobs.jsonl", "--output", "results.jsonl", "--workers", "2"
            subprocess.run([sys.executable, "-m", "waystone", *words], cwd=folder, capture_output=True, check=True)
            return sum(
                json.loads(line)["result"]["value"] for line in Path(folder, "results.jsonl").read_text().splitlines()
            )

    return run


def any_move(position: waystone.Position, rng: random.Random) -> waystone.Move:
    return rng.choice(position.legal_moves())


def games(game: str, count: int, policy: Any) -> Work:
    return lambda: waystone.simulate(game, count, policy, seed=SEED, threads=1, keep=()).mean_score


def command(*words: str) -> Work:
    (position, *_) = sorted((ROOT / "fixtures" / "cases").glob("speed/keltis-plan8-*.toml"))
    line = [sys.executable, "-m", "waystone", *words, str(position)]
    return lambda: subprocess.run(line, capture_output=True).returncode


WORK: dict[str, Callable[[], Work]] = {
    "Labyrinth plans of 5 turns, `speed/`": lambda: plans(fixtures("speed/labyrinth-plan5-*"), turns=5),
    "Labyrinth plans of 5 turns, well played": lambda: plans(well_played("labyrinth", 10, 16), turns=5),
    "Labyrinth endgames of 8 cards, `speed/`": lambda: endgames(fixtures("speed/labyrinth-endgame8-*")),
    "Labyrinth endgames of 7 cards, well played": lambda: endgames(well_played("labyrinth", 6, 39)),
    "Keltis plans of 8 turns, `speed/`": lambda: plans(fixtures("speed/keltis-plan8-*"), turns=8, draws="pile"),
    "Keltis plans of 24 turns, well played": lambda: plans(well_played("keltis", 10, 12), turns=24),
    "Keltis endgames of 6 moves, well played": lambda: endgames(well_played("keltis", 8, 40), plies=6),
    "Labyrinth games, `random`": lambda: games("labyrinth", 20_000, "random"),
    "Labyrinth games, `greedy`": lambda: games("labyrinth", 6_000, "greedy"),
    "Labyrinth games, `heuristic`": lambda: games("labyrinth", 3_000, "heuristic"),
    "Labyrinth games, a one-line policy against `heuristic`": lambda: games("labyrinth", 20, [any_move, "heuristic"]),
    "Labyrinth games, `expert`": lambda: games("labyrinth", 200, "expert"),
    "Keltis games, `random`": lambda: games("keltis", 200_000, "random"),
    "Keltis games, `greedy`": lambda: games("keltis", 60_000, "greedy"),
    "Keltis games, `heuristic`": lambda: games("keltis", 15_000, "heuristic"),
    "Keltis games, `expert`": lambda: games("keltis", 400, "expert"),
    "Keltis on average, 4 turns": lambda: averages(fixtures("average/keltis-*"), 4),
    "Keltis on average, 5 turns": lambda: averages(fixtures("average/keltis-*"), 5),
    "Keltis on average, 6 turns": lambda: averages(fixtures("average/keltis-*"), 6),
    "small: Labyrinth `solve`, one turn": lambda: loop(lambda it: waystone.solve(it, turns=1), "labyrinth"),
    "small: Labyrinth `rank`": lambda: loop(waystone.rank, "labyrinth"),
    "small: Labyrinth `choose`": lambda: loop(waystone.choose, "labyrinth"),
    "small: Keltis `solve`, one turn": lambda: loop(lambda it: waystone.solve(it, turns=1), "keltis"),
    "small: Keltis `rank`": lambda: loop(waystone.rank, "keltis"),
    "small: Keltis `choose`": lambda: loop(waystone.choose, "keltis"),
    "a batch of one-turn Labyrinth solves": lambda: batch("labyrinth", 1),
    "a batch of 4-turn Keltis solves": lambda: batch("keltis", 4),
    "start-up of `check`": lambda: command("check"),
    "start-up of `solve`": lambda: command("solve", "--turns", "2"),
}


def serve() -> None:
    """For each name on standard input, print how long that work takes, and its answer."""
    prepared: dict[str, Work] = {}
    for name in map(str.strip, sys.stdin):
        if name not in prepared:
            prepared[name] = WORK[name]()
            prepared[name]()  # compiles and warms up
        start = time.perf_counter()
        answer = prepared[name]()
        print(time.perf_counter() - start, answer, flush=True)


class Version:
    def __init__(self, checkout: Path) -> None:
        self.process = subprocess.Popen(
            [sys.executable, __file__, "--serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": str(checkout / "toolkit")},
        )

    def run(self, name: str) -> tuple[float, str]:
        assert self.process.stdin and self.process.stdout
        print(name, file=self.process.stdin, flush=True)
        seconds, answer = self.process.stdout.readline().split(maxsplit=1)
        return float(seconds), answer


def main(commit: str = RELEASE, only: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "toolkit"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        earlier, current = Version(Path(folder)), Version(ROOT)
        print(f"| work | `{commit}` | now | ratio | same answers |\n|---|---|---|---|---|")
        for name in (name for name in WORK if only in name):
            rounds = [(earlier.run(name), current.run(name)) for _ in range(ROUNDS)]
            before, now = (min(seconds for seconds, _ in side) for side in zip(*rounds, strict=True))
            same = "yes" if all(old == new for (_, old), (_, new) in rounds) else "no"
            print(f"| {name} | {before:.3f} s | {now:.3f} s | {now / before:.2f} | {same} |", flush=True)
        for version in earlier, current:
            version.process.communicate()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--serve"]:
            serve()
        case ["--deal", *what]:
            deal(*what)
        case words:
            main(*words)
