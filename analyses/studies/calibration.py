"""Do the advisor's chances come true? calibration.py OUTPUT"""

import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import waystone

SEED, POSITIONS, PLAYOUTS, GAMES, SAMPLES = 7, 6000, 16, 300, 128
LAST_MOVES = {"labyrinth": 44, "keltis": 50}
SUMMARY = """
{{ claim(near(labyrinth.error(0.7), 0, 0.06), near(keltis.error(0.7), 0, 0.06)) }}
About 70%, if both sides go on like the expert, which is what a forecast assumes. Of the positions that the advisor
gives 60% to 80%, {{ labyrinth.at(0.7) }} are won in Labyrinth, and {{ keltis.at(0.7) }} in Keltis.

{{ claim(strength.at("labyrinth") > 0.5, strength.at("keltis") > 0.5) }}
A player who always follows the advice is stronger than the expert. Against it, that player wins
{{ following_labyrinth.at(0.7) }} of such positions in Labyrinth, and {{ following_keltis.at(0.7) }} in Keltis."""
ABOUT = f"""
There are two experiments. The first tests the forecasts alone. One position is taken from each of many games between
experts. The advisor makes its move and its forecast, and experts then play on {PLAYOUTS} times, with the real hands and
a shuffled pile.

In the second, the advisor plays whole games against the expert. Its results then hold both its forecasts' error and
its greater strength."""


def forecasts(game: str, count: int) -> Iterator[dict[str, Any]]:
    rng = random.Random(SEED)
    for _ in range(count):
        moves, seed = rng.randrange(LAST_MOVES[game]), rng.randrange(2**32)
        position = next(waystone.deal(game, 1, after_moves=moves, policy="expert", seed=seed))
        best = waystone.advise(position, top=1, samples=SAMPLES, seed=seed, limit=waystone.Limit(threads=1)).moves[0]
        after = replace(position, pile=(None,) * len(position.pile)).play(best.move)
        win = waystone.simulate(game, PLAYOUTS, "expert", start=after, seed=seed, threads=1).win_rate[position.mover]
        yield {"game": game, "forecast": best.win, "win": win, "assumed": [position.notes.info["stand_in"]]}


def figures() -> Iterator[dict[str, Any]]:
    curve = {"measure": "win", "group_by": "forecast", "bin": {"forecast": 0.2}, "reference": "diagonal"}
    curve |= {"chart": "lines", "x_label": "the advisor's forecast"}
    errors = """Forecasts near 30% are off by {{ error(0.3) }}, those near 50% by {{ error(0.5) }}, and those near 70%
    by {{ error(0.7) }}. A plus means that more games are won than was forecast."""
    for game in LAST_MOVES:
        about = {"name": game, "title": f"{game.title()}: forecasts, when experts play on", "data": f"{game} positions"}
        yield curve | about | {"finding": errors}
    for game in LAST_MOVES:
        yield {
            "title": f"{game.title()}: all forecasts from 20% to 80%",
            "data": f"{game} positions",
            "measure": "100 * (win - forecast)",
            "label": "error in percentage points",
            "where": "0.2 <= forecast <= 0.8",
            "chart": "none",
            "finding": game.title() + "'s forecasts from 20% to 80% are off by {{ at() }} percentage points in all.",
        }
    for game in LAST_MOVES:
        about = {"name": f"following_{game}", "title": f"{game.title()}: forecasts, when the advice is followed"}
        yield curve | about | {"data": game, "table": "moves", "finding": errors}
    yield {
        "name": "strength",
        "title": "The advisor against the expert",
        "data": list(LAST_MOVES),
        "measure": "win",
        "group_by": "run",
        "where": "policy == 'advisor'",
        "chart": "none",
        "finding": """The advisor wins {{ at("labyrinth") }} of the Labyrinth games, and {{ at("keltis") }} of the
        Keltis games.""",
    }


def write(output: str, games: float = 1.0) -> waystone.Report:
    """`games` scales the number of positions and games."""
    match = {"games": int(GAMES * games), "policies": "advisor, expert", "paired": True, "samples": SAMPLES}
    study = {
        "title": "Of positions that the advisor gives 70%, how many are won?",
        "summary": SUMMARY,
        "about": ABOUT,
        "seed": SEED,
        "batch": [
            {"name": f"{it} positions", "results": [*forecasts(it, int(POSITIONS * games))]} for it in LAST_MOVES
        ],
        "simulate": [match | {"game": game} for game in LAST_MOVES],
        "figure": list(figures()),
    }
    return waystone.report(study, output)


if __name__ == "__main__":
    print(write(sys.argv[1]))
