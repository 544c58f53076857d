"""How far reviews can be trusted: reviews.py GAME stability|scale|habits [GAMES]

stability  how often a grade changes with the seed, in games of the heuristic against the expert
scale      the error rates of the built-in policies against the expert; the even ones are each game's `error_rates`
habits     whether the bad habits of the strategy guides' players are found
"""

import importlib
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from typing import Any

import waystone
from common import ROOT
from waystone.games.base.position import Record
from waystone.positions.replay import as_seen_by
from waystone.reviews.grades import GRADES, is_error
from waystone.support.statistics.intervals import share_interval, with_interval

SEED, QUICK_SAMPLES = 2412, 256


def records(game: str, games: int, policy: Any) -> Iterator[tuple[Record, int]]:
    """Games against the expert, each with the policy's seat."""
    for number in range(games):
        seats = [policy, "expert"][:: -1 if number % 2 else 1]
        with tempfile.TemporaryDirectory() as folder:
            waystone.simulate(game, 1, policies=seats, seed=SEED + number, records=folder)
            yield waystone.load_record(f"{folder}/game-1.toml"), number % 2


def career(game: str, games: int, policy: Any, samples: int | None) -> Any:
    own = [as_seen_by(record, seat).with_notes(names=("it", "it")) for record, seat in records(game, games, policy)]
    return waystone.review_games(own, samples=samples).by_name["it"]


def stability(game: str, games: int = 10) -> None:
    counts, seconds = Counter[str](), 0.0
    for record, _ in records(game, games, "heuristic"):
        both = [waystone.review_games([record], seed=seed) for seed in (1, 2)]
        for one, other in zip(*(it.reviews[0].moves for it in both), strict=True):
            gap = abs(GRADES.index(one.grade) - GRADES.index(other.grade))
            counts.update(moves=1, errors=is_error(one.grade), other_grade=gap > 0)
            counts.update(unstable=gap > 1 or is_error(one.grade) != is_error(other.grade))
        seconds += both[0].seconds
        share = counts["unstable"] / counts["moves"], share_interval(counts["moves"], counts["unstable"])
        print(f"{game}: {dict(counts)}; unstable {with_interval(*share, '.1%')}; {seconds:.0f} s a seed", flush=True)


def scale(game: str, games: int = 20) -> None:
    for policy in "random", "greedy", "heuristic", "expert":
        own = career(game, games, policy, QUICK_SAMPLES)
        even = with_interval(own.even_rate, own.even_rate_interval, ".2%")
        print(f"{game}, {policy}: {own.error_rate:.2%}, and in an even game {even}", flush=True)


def habits(game: str, games: int = 6) -> None:
    sys.path.append(str(ROOT / "analyses" / "studies"))
    for tip in importlib.import_module(f"{game}_guide").TIPS:
        found = career(game, games, tip.play, QUICK_SAMPLES).habits
        print(f"{game}, {tip.habit}: {'; '.join(f'{it.kind} {it.loss:.1%}' for it in found)}", flush=True)


if __name__ == "__main__":
    game, part, *more = sys.argv[1:]
    {"stability": stability, "scale": scale, "habits": habits}[part](game, *map(int, more))
