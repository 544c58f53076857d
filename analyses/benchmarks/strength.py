"""How strongly the policies play, and how well the advisor's forecasts come true. Everything runs on one thread.

strength.py GAME expert                             against the released expert and the fixed policies, and its time
strength.py GAME advisor PLAYERS [GAMES [SAMPLES]]  against released experts, with the calibration of its forecasts

The released expert is that of 31cf39d. Its files are in `released/`, and never change.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import waystone
from waystone.games.compiled.compiled_game import compiled
from waystone.games.options import equipment_for
from waystone.games.registry import GAMES
from waystone.support.statistics.intervals import Z, interval_of, with_interval

SEED = 2029
EXPERT_GAMES, ADVISOR_GAMES = 20_000, 900
OTHER_EQUIPMENT, GAMES_ON_EACH = 40, 100


def released(game: str) -> str:
    return f"expert:{Path(__file__).with_name('released') / game}.json"


def play(game: str, games: int, policies: list[str], seed: int = SEED, **options: Any) -> waystone.Simulation:
    return waystone.simulate(game, games, policies, seed=seed, threads=1, **options)


def paired_match(game: str, games: int, policies: list[str], **options: Any) -> list[waystone.Simulation]:
    """Each deal is played once for each seat of the first policy. Gives the games by that seat."""
    first, *others = policies
    return [
        play(game, games // len(policies), [*others[:seat], first, *others[seat:]], **options)
        for seat in range(len(policies))
    ]


def mean_text(values: Any, style: str) -> str:
    return with_interval(float(np.mean(values)), interval_of(np.asarray(values).tolist()), style)


def by_deal(match: list[waystone.Simulation], column: str) -> Any:
    return np.mean([games.per_game[column][:, seat] for seat, games in enumerate(match)], axis=0)


def report(title: str, match: list[waystone.Simulation]) -> None:
    wins, leads = mean_text(by_deal(match, "win"), ".1%"), mean_text(by_deal(match, "lead"), "+.2f")
    print(f"{title}: wins {wins} of {sum(games.games for games in match):,} games, lead {leads}", flush=True)


def seconds_a_move(game: str, policy: str, games: int, seed: int) -> float:
    start = time.process_time()
    result = play(game, games, [policy, policy], seed, keep=())
    return (time.process_time() - start) / (games * result.mean_length)


def expert(game: str) -> None:
    for others in 1, 2, 3:
        match = paired_match(game, EXPERT_GAMES, ["expert", *[released(game)] * others])
        report(f"expert, against {others} released", match)
    for policies in (
        ["heuristic", "greedy"],
        ["expert", "greedy"],
        ["expert", "heuristic"],
        ["expert", *["heuristic"] * 3],
    ):
        report(", ".join(policies), paired_match(game, EXPERT_GAMES, policies))
    rules, rng, wins = compiled(GAMES[game], "this"), random.Random(SEED), []
    for _ in range(OTHER_EQUIPMENT):
        equipment = rules.varied(equipment_for(rules, {}), rng)
        starts = [rules.deal(equipment, 2, rng) for _ in range(GAMES_ON_EACH // 2)]
        wins += [by_deal(paired_match(game, 2, ["expert", "heuristic"], start=start), "win")[0] for start in starts]
    print(f"expert, heuristic on {OTHER_EQUIPMENT} random sets of equipment: wins {mean_text(wins, '.1%')}")
    rounds = [(seconds_a_move(game, "expert", 150, n), seconds_a_move(game, "heuristic", 4000, n)) for n in range(21)]
    own, reference = (statistics.median(times) * 1e6 for times in zip(*rounds, strict=True))
    ratio = statistics.median(own / reference for own, reference in rounds)
    print(f"a move in self-play: expert {own:.1f} µs, heuristic {reference:.2f} µs; the median ratio is {ratio:.1f}")


def calibration(deals: Any, forecasts: Any, wins: Any) -> None:
    """A deal's moves share its luck, so the intervals count deals."""
    for fifth in range(5):
        inside = np.minimum(forecasts // 0.2, 4) == fifth
        errors, counts = (np.bincount(deals[inside], values) for values in ((wins - forecasts)[inside], None))
        gap = errors.sum() / counts.sum()
        margin = Z * np.sqrt(((errors - gap * counts) ** 2).sum()) / counts.sum()
        text = f"forecast {forecasts[inside].mean():.1%}, won {wins[inside].mean():.1%} ± {margin:.1%}"
        print(f"  {text} of {counts.sum():,} moves")


def advisor(game: str, players: str, count: str = str(ADVISOR_GAMES), samples: str = "") -> None:
    policies = ["advisor", *[released(game)] * (int(players) - 1)]
    play(game, 1, policies, samples=2)  # compiles
    start = time.process_time()
    match = paired_match(game, int(count), policies, keep=["games", "moves"], samples=int(samples) if samples else None)
    seconds = (time.process_time() - start) / sum(np.isfinite(games.per_move["forecast"]).sum() for games in match)
    report(f"advisor, against {len(policies) - 1} released, at {seconds:.3f} processor seconds a move", match)
    columns = (np.concatenate([games.per_move[name] for games in match]) for name in ("game", "forecast", "win"))
    calibration(*columns)


if __name__ == "__main__":
    game, part, *more = sys.argv[1:]
    parts: dict[str, Callable[..., None]] = {
        "expert": expert,
        "advisor": advisor,
    }
    parts[part](game, *more)
