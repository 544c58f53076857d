"""What the benchmarks share."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import waystone
from waystone.batches.calls import parse_command
from waystone.games.base.game import game_of

ROOT = Path(__file__).parents[2]
CASES = ROOT / "fixtures" / "cases"
YARDSTICK = Path(__file__).with_name("yardstick")


@dataclass(frozen=True)
class Case:
    name: str
    position: waystone.Position
    command: str
    low: float = -999  # the best known limits on its value
    high: float = 999

    @property
    def options(self) -> dict[str, Any]:
        return dict(parse_command(self.command).values)

    def run(self, seconds: float, threads: int, **more: Any) -> Any:
        search: Any = waystone.solve if self.command.startswith("solve") else waystone.endgame
        result = search(self.position, limit=waystone.Limit(seconds, threads), **self.options, **more)
        lower, upper = (result.value, result.bound) if hasattr(result, "bound") else (result.lower, result.upper)
        if lower > self.high or upper < self.low:
            raise SystemExit(f"{self.name}: {lower} to {upper} contradicts the known {self.low} to {self.high}")
        return result


def cases(*patterns: str) -> Iterator[Case]:
    for line in (CASES / "expected.jsonl").read_text().splitlines():
        row = json.loads(line)
        if row["field"] == "value" and any(Path(row["position"]).match(pattern) for pattern in patterns):
            low, high = (row.get("equals", row.get(key)) for key in ("at_least", "at_most"))
            known = (-999 if low is None else low), (999 if high is None else high)
            yield Case(
                row["position"].removesuffix(".toml"), waystone.load(CASES / row["position"]), row["command"], *known
            )


def with_deck(position: waystone.Position) -> waystone.Position:
    """The position with the stand-in deck listed, as the yardstick needs it."""
    own = game_of(position).averages()
    return (own and own.with_known_deck(position)[0]) or position


def well_played(game: str, count: int, seed: int) -> list[waystone.Position]:
    """Each from another game of two experts, spread evenly from the deal to the 36th or 44th move."""
    last = 44 if game == "keltis" else 36
    return [
        next(waystone.deal(game, 1, after_moves=last * number // (count - 1), policy="expert", seed=seed + number))
        for number in range(count)
    ]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float  # the peak of its largest process
    output: str
    errors: str


def command(*words: object, **environment: str) -> Run:
    """Run `waystone` in a process of its own."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "waystone", *map(str, words)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
    )
    assert process.stdout and process.stderr
    output, errors = process.stdout.read(), process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"waystone {words} failed: {errors}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, output, errors)
