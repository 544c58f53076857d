"""Holds every searching command to its time limit, Ctrl-C and its memory: limits.py [POSITIONS [FIRST_SEED]].

It runs on seeded extreme positions and on fixtures/awkward, and fails if an answer comes over a second late.
"""

import contextlib
import functools
import random
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

import waystone
from common import CASES, ROOT, command
from extremes import extreme_position

AWKWARD = ROOT / "fixtures" / "awkward"
FILES = ("ring60.json", "takes1024.json", "slow-first-call.json", "clover45.json", "standin-clovers.toml")
LIMIT, GRACE, NEVER = 0.5, 1.0, 20.0
REFUSALS = "did not finish", "no deck fits", "named nowhere", "no further copy"
Search = Callable[..., Any]  # takes `limit`


def _record_from(position: waystone.Position) -> waystone.Record:
    moves: list[waystone.Move] = []
    now = position
    while len(moves) < 6 and not now.is_over and any(now.players[now.mover].hand):
        moves.append(next(now.iter_moves()))
        now = now.play(moves[-1])
    return waystone.Record(position, tuple(moves))


def _equipment(position: waystone.Position) -> dict[str, Any]:
    table = position.to_json()
    if "deck" in table:
        return {"deck": table["deck"]}
    return {"board": {"fields": {colour: list(range(1, 10)) for colour in table["tiles"]}, "tiles": {"clover": 45}}}


def searches(position: waystone.Position) -> Iterator[tuple[str, Search]]:
    partial = functools.partial
    yield "solve --top 3", partial(waystone.solve, position, top=3)
    yield "solve --turns 8 --top 3", partial(waystone.solve, position, turns=8, top=3)
    yield "solve --turns 200", partial(waystone.solve, position, turns=200)
    yield "solve --turns 40 --engine cpsat", partial(waystone.solve, position, turns=40, engine="cpsat")
    yield "solve --turns 2 --engine both", partial(waystone.solve, position, turns=2, engine="both")
    yield "solve --turns 8 --all --why", partial(waystone.solve, position, turns=8, all=True, why=True)
    yield "solve --turns 20 --target 60", partial(waystone.solve, position, turns=20, target=60)
    yield "solve --turns 8 --average", partial(waystone.solve, position.view(), turns=8, average=True, top=3)
    if position.is_open:
        yield "endgame", partial(waystone.endgame, position)
        yield "endgame --plies 2 --top 10000", partial(waystone.endgame, position, plies=2, top=10_000)
        yield "advise --open", partial(waystone.advise, position, open=True)
    yield "advise", partial(waystone.advise, position)
    yield "review", partial(waystone.review, _record_from(position))
    yield "perft --depth 6", partial(waystone.perft, position, 6)
    if not position.notes.source.endswith((".json", ".toml")):
        yield "puzzle", partial(waystone.puzzle, position.game.name, count=1000, seed=1, **_equipment(position))


def lateness(search: Search, seconds: float, *, by_ctrl_c: bool) -> float:
    """Seconds from the limit, or from Ctrl-C, to the answer."""
    timer = threading.Timer(seconds, signal.raise_signal, [signal.SIGINT])
    start = time.perf_counter()
    with contextlib.suppress(KeyboardInterrupt):
        try:
            if by_ctrl_c:
                timer.start()
            search(limit=waystone.Limit(NEVER if by_ctrl_c else seconds))
        except waystone.InputError as error:
            if not any(words in str(error) for words in REFUSALS):
                raise
        finally:
            timer.cancel()
    return time.perf_counter() - start - seconds


def _simulate(position: waystone.Position, policy: str, limit: waystone.Limit) -> None:
    waystone.simulate(position.game.name, 10**9, policy, start=position, keep=())


def time_limits(positions: dict[str, waystone.Position]) -> bool:
    worst: dict[str, list[float]] = {}

    def measure(title: str, name: str, search: Search, kinds: tuple[bool, ...] = (False, True)) -> None:
        for by_ctrl_c in kinds:
            late = lateness(search, LIMIT * rng.uniform(0.2, 2), by_ctrl_c=by_ctrl_c)
            figures = worst.setdefault(title, [0.0, 0.0])
            figures[by_ctrl_c] = max(figures[by_ctrl_c], late)
            if late > GRACE:
                print(f"{name}: {title} is {late:.1f} s late" + (" after Ctrl-C" if by_ctrl_c else ""), flush=True)

    rng = random.Random(1)
    for name, position in positions.items():
        for title, search in searches(position):
            measure(title, name, search)
        for policy in "greedy", "advisor":
            measure(f"simulate --policies {policy}", name, functools.partial(_simulate, position, policy), (True,))
    record = waystone.load_record(AWKWARD / "long-record.json")
    measure("review", "long-record.json", functools.partial(waystone.review, record))
    print(f"The latest answers on {len(positions)} positions, in seconds after the limit and after Ctrl-C:")
    for title, (after_limit, after_ctrl_c) in worst.items():
        print(f"  {title:<34}{after_limit:6.2f}{after_ctrl_c:6.2f}")
    return max(map(max, worst.values())) <= GRACE


def memory_limits() -> None:
    large_maze = CASES / "far/labyrinth-endgame12-1.toml"
    for words in (
        ["endgame", CASES / "deep/labyrinth-endgame10-1.toml", "--threads", 256, "--memory", "16MB", "--time-limit"],
        ["solve", large_maze, "--engine", "cpsat", "--turns", 10, "--memory", "256MB", "--time-limit"],
    ):
        command(*words, 0)  # compiles
        idle, busy = command(*words, 0), command(*words, 15)
        print(f"{words[0]} {' '.join(map(str, words[2:-1]))}: {busy.megabytes:.0f} MB, {idle.megabytes:.0f} MB at once")


def main(count: int = 16, first_seed: int = 0) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored
    memory_limits()  # first, because a process starts with its parent's peak
    for name in "labyrinth-endgame4-1", "keltis-horizon3-1":  # compiles
        for _, search in searches(waystone.load(CASES / f"deep/{name}.toml")):
            lateness(search, 0.05, by_ctrl_c=False)
    positions = {name: waystone.load(AWKWARD / name) for name in FILES}
    positions |= {f"seed {seed}": extreme_position(seed) for seed in range(first_seed, first_seed + count)}
    kept = time_limits(positions)
    start = time.perf_counter()
    waystone.stats(waystone.load(AWKWARD / "ring60-nodeck.json"))
    print(f"stats ring60-nodeck.json: {time.perf_counter() - start:.2f} s")
    sys.exit(0 if kept else 1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
