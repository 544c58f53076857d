"""waystone's search beside the C++ yardstick, on the same cases in one run: search.py [OUTPUT]. Needs g++."""

import itertools
import statistics
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

import waystone
from common import ROOT, Case, cases
from waystone.games.compiled.compiled_game import compiled
from waystone.games.registry import GAMES
from waystone.positions.replay import replayed
from waystone.simulation.chunks import records_of
from waystone.simulation.setup import prepare
from waystone.support.charts.drawing import BLUE, ORANGE, save_figure
from yardstick import search as yardstick

YARDSTICK_SECONDS = 30
FRESH, SEED = 6, 2026
KINDS = {
    "Labyrinth plans of 5 turns": ("speed/labyrinth-plan5-*", "labyrinth", 20, "solve --turns 5"),
    "Labyrinth endgames of 8 cards": ("speed/labyrinth-endgame8-*", "labyrinth", 38, "endgame"),
    "Keltis plans of 8 turns": ("speed/keltis-plan8-*", "keltis", 12, "solve --turns 8 --draws pile"),
}
DEEP = {
    "deep/labyrinth-plan6-*": 60,
    "deep/labyrinth-endgame10-*": 60,
    "deep/keltis-plan1[26]-*": 10,
    "deep/keltis-plan32-*": 60,
    "deep/keltis-horizon8-*": 60,
    "far/labyrinth-*": 30,
    "far/keltis-*": 10,
}
# The game, the moves played since the deal, the command, how many positions, and the time limit.
BEYOND = (
    ("labyrinth", 20, "solve --turns 8", 6, 10),
    ("labyrinth", 36, "endgame", 8, 30),
    ("labyrinth", 34, "endgame", 4, 30),
    ("keltis", 0, "solve --turns 32 --draws pile", 10, 10),
    ("keltis", 0, "solve --turns 32", 10, 10),
    ("keltis", 12, "solve --turns 16", 10, 10),
)


def fresh(game: str, moves: int, command: str, count: int = FRESH) -> list[Case]:
    """Positions from games between experts."""
    dealt = waystone.deal(game, count, after_moves=moves, policy="expert", seed=SEED)
    return [Case(f"fresh {game} {number}", position, command) for number, position in enumerate(dealt, 1)]


def baseline(case: Case) -> tuple[float, Case]:
    """The yardstick's time, and the case with its value. One that it cannot finish counts at the time-out."""
    try:
        answer = yardstick.search(case.position.to_json(), case.options.get("turns", 0), YARDSTICK_SECONDS)
    except subprocess.TimeoutExpired:
        return YARDSTICK_SECONDS, case
    return answer["seconds"], replace(case, low=answer["value"], high=answer["value"] if answer["exact"] else case.high)


def race(lines: list[str]) -> tuple[list[float], list[float]]:
    lines += ["| work | positions | yardstick | waystone | ratio |", "|---|---|---|---|---|"]
    every_theirs, every_ours = [], []
    for title, (pattern, *deal) in KINDS.items():
        for source, group in ("fixtures", list(cases(pattern))), ("fresh", fresh(*deal)):  # type: ignore[arg-type]
            group[0].run(60, 1)  # compiles and warms up
            theirs, results = [], []
            for case in group:  # in turns, since a machine's speed drifts
                seconds, checked = baseline(case)
                theirs.append(seconds)
                results.append(checked.run(60, 1))
            if any(result.status != "optimal" for result in results):
                raise SystemExit(f"{title}: waystone left a case unproven")
            ours = [result.seconds for result in results]
            slow, fast = statistics.geometric_mean(theirs), statistics.geometric_mean(ours)
            lines.append(f"| {title} | {len(group)} {source} | {slow:.2f} s | {fast:.4f} s | {slow / fast:.0f} |")
            every_theirs += [seconds for seconds in theirs if seconds < YARDSTICK_SECONDS]
            every_ours += ours
    return every_theirs, every_ours


def value_text(result: waystone.Solution | waystone.Endgame) -> str:
    lower, upper = (
        (result.lower, result.upper) if isinstance(result, waystone.Endgame) else (result.value, result.bound)
    )
    return str(lower) if lower == upper else f"{lower} to {upper}"


def late_keltis(count: int) -> list[Case]:
    """Positions from games between experts, with 3 to 6 cards left in the pile."""
    keltis, found = compiled(GAMES["keltis"], "this"), list[Case]()
    for record in records_of(prepare(keltis, ["expert"] * 2, {}, SEED)):
        late = (position for position, _ in replayed(record)[0] if len(position.pile) == 3 + len(found) % 4)
        found += [Case("late Keltis", position, "endgame") for position in itertools.islice(late, 1)]
        if len(found) == count:
            break
    return found


def many_discards(lines: list[str]) -> None:
    """Only random play leaves so many."""
    dealt = waystone.deal("keltis", 100, after_moves=56, policy="random", seed=SEED)
    late = [position for position in dealt if sum(map(len, position.to_json()["discards"].values())) >= 20]
    lines += ["", "| late Keltis plans with 20 or more discards | over a second | open after 3 s |", "|---|---|---|"]
    for turns in 8, 16, 32:
        results = [Case("", position, f"solve --turns {turns} --engine search").run(3, 2) for position in late]
        slow, still_open = sum(r.seconds > 1 for r in results), sum(r.status != "optimal" for r in results)
        lines.append(f"| {turns} turns | {slow} of {len(late)} | {still_open} |")


def depth(lines: list[str]) -> None:
    lines += ["", "| cases, on two threads | time limit | proven | slowest | values |", "|---|---|---|---|---|"]
    groups = [(f"`{pattern}`", list(cases(pattern)), seconds) for pattern, seconds in DEEP.items()]
    groups += [
        (f"fresh {game} after {moves} moves: `{command}`", fresh(game, moves, command, count), seconds)
        for game, moves, command, count, seconds in BEYOND
    ]
    groups.append(("fresh keltis with 3 to 6 cards in the pile: `endgame`", late_keltis(40), 10))
    speedups = []
    for title, group, seconds in groups:
        results = [case.run(seconds, 2) for case in group]
        if any(result.value < case.low for case, result in zip(group, results, strict=True) if "solve" in case.command):
            raise SystemExit(f"{title}: a value is below the best known")
        proven, slowest = sum(r.status == "optimal" for r in results), max(r.seconds for r in results)
        values = ", ".join(map(value_text, results))
        lines.append(f"| {title} | {seconds} s | {proven} of {len(group)} | {slowest:.2f} s | {values} |")
        for case, two in zip(group, results, strict=True):
            if two.status == "optimal" and 0.5 < two.seconds < 3 and (one := case.run(60, 1)).seconds > 1:
                speedups.append(one.seconds / two.seconds)
    mean = statistics.geometric_mean(speedups)
    each = ", ".join(f"{speedup:.2f}" for speedup in speedups)
    lines += [
        "",
        "A Labyrinth game has 46 moves, so an endgame after 34 has 12 cards.",
        "",
        f"Two threads against one, on searches of over a second: {mean:.2f} times ({each}).",
    ]


def plot(theirs: list[float], ours: list[float], path: Path) -> None:
    figure = Figure(figsize=(7, 4), dpi=100, layout="constrained")
    axes = figure.add_subplot(xscale="log", xlabel="seconds, on one thread", ylabel=f"cases proven, of {len(ours)}")
    for name, times, colour, style in ("waystone", ours, BLUE, "-"), ("C++ yardstick", theirs, ORANGE, "--"):
        axes.step(sorted(times), range(1, len(times) + 1), style, where="post", color=colour, label=name)
    axes.legend(frameon=False)
    axes.set_title("Cases proven against time (stand-in deck and board)", loc="left")
    save_figure(figure, path)


def main(output: Path) -> None:
    lines = [
        "# Search benchmark",
        "",
        "Remake it with `python analyses/benchmarks/search.py`. Times are geometric means.",
        "",
    ]
    plot(*race(lines), output / "proven.png")
    lines += ["", "![Cases proven against time](proven.png)"]
    depth(lines)
    many_discards(lines)
    (output / "README.md").write_text("\n".join(lines) + "\n")
    print("\n".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "reports" / "search-benchmark")
