"""Checks the search on fresh positions for as long as it is asked: cross_check.py SECONDS [SEED [PART]].

The positions come from games of two to four players of all strengths. The yardstick, which needs g++, judges plans,
plans on average and Labyrinth endgames. CP-SAT judges plans under house rules, conditions, targets and reasons.
PART picks checks by part of their name. It stops at the first disagreement, and prints that position.
"""

import itertools
import random
import secrets
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import waystone
from common import with_deck
from conditions import some_conditions
from yardstick import average
from yardstick import search as yardstick

POLICIES = ["expert", "expert", "heuristic", "greedy", "random"]
LIMIT = waystone.Limit(seconds=60, threads=1)
BATCH = 10  # positions that are dealt at once
Values = tuple[int | None, int | None]  # waystone's and the other solver's
Judge = Callable[[waystone.Position, random.Random], tuple[Any, Any] | None]  # two answers, unless one is unproven


def labyrinth_endgame(position: waystone.Position, rng: random.Random) -> Values | None:
    result = waystone.endgame(position, limit=LIMIT)
    return (result.value, yardstick.search(position.to_json())["value"]) if result.status == "optimal" else None


def plan_by_yardstick(turns: range, **options: Any) -> Judge:
    def judge(position: waystone.Position, rng: random.Random) -> Values | None:
        count = rng.choice(turns)
        own = waystone.solve(position, turns=count, engine="search", limit=LIMIT, **options)
        other = yardstick.search(position.to_json(), count)
        return (own.value, other["value"]) if own.status == "optimal" and other["exact"] else None

    return judge


def plan_by_cpsat(turns: range) -> Judge:
    def judge(position: waystone.Position, rng: random.Random) -> Values | None:
        count = rng.choice(turns)
        own = waystone.solve(position, turns=count, engine="search", limit=LIMIT)
        other = waystone.solve(position, turns=count, engine="cpsat", limit=LIMIT)
        return (own.value, other.value) if own.status == other.status == "optimal" else None

    return judge


def average_by_yardstick(turns: range) -> Judge:
    def judge(position: waystone.Position, rng: random.Random) -> tuple[Any, Any] | None:
        count, view = rng.choice(turns), with_deck(position.view())
        target = rng.choice([None, position.scores()[position.mover] + rng.randint(1, 2 * count)])
        own = waystone.solve(view, turns=count, average=True, target=target, limit=LIMIT)
        found, other = own.expected if target is None else own.chance, average.average(view.to_json(), count, target)
        return found, found if found is not None and abs(found - other["value"]) < 1e-6 else other["value"]

    return judge


def question_by_cpsat(turns: range) -> Judge:
    """Conditions, with a target, the reasons, or the count of solutions, each of which CP-SAT must call optimal."""

    def judge(position: waystone.Position, rng: random.Random) -> tuple[Any, Any] | None:
        count, target = rng.choice(turns), position.scores()[position.mover] + rng.randrange(4)
        options: dict[str, Any] = {"turns": count, "where": some_conditions(position, count, rng), "limit": LIMIT}
        options |= rng.choice([{}, {}, {"all": True}, {"target": target}, {"target": target}, {"why": count < 3}])
        own = waystone.solve(position, engine="search", **options)
        tried = rng.choice(own.plans) if own.plans else ()
        options.pop("all", None)
        other = waystone.solve(position, engine="cpsat", check=tried, **options)
        # Two best plans may leave different things.
        both = {why.condition for why in own.why or ()} & {why.condition for why in other.why or ()}
        answers = [
            (it.status, it.value, it.turns_needed, [why.value for why in it.why or () if why.condition in both])
            for it in (own, other)
        ]
        return (answers[0], True), (answers[1], not other.check or other.check.optimal)

    return judge


@dataclass(frozen=True)
class Check:
    name: str
    game: str
    moves: range  # played since the deal
    judge: Judge
    share: int  # of the positions
    rules: tuple[str | None, ...] = (None,)


KELTIS_RULES = (None, "hand_size=3", "rows=rising", "bonus_enters=true", "figures_to_end=3")
CHECKS = [
    Check(
        "Labyrinth endgames of 3 and 4 cards, against the yardstick", "labyrinth", range(42, 44), labyrinth_endgame, 16
    ),
    Check("Labyrinth endgames of 5 cards, against the yardstick", "labyrinth", range(41, 42), labyrinth_endgame, 2),
    Check("Labyrinth plans, against the yardstick", "labyrinth", range(40), plan_by_yardstick(range(2, 4)), 8),
    Check("Keltis plans, against the yardstick", "keltis", range(45), plan_by_yardstick(range(2, 6), draws="pile"), 12),
    Check("Keltis plans, against CP-SAT", "keltis", range(45), plan_by_cpsat(range(2, 6)), 2, KELTIS_RULES),
    Check(
        "Labyrinth plans, against CP-SAT", "labyrinth", range(40), plan_by_cpsat(range(1, 2)), 1, (None, "max_take=1")
    ),
    Check(
        "Keltis questions on average, against the yardstick", "keltis", range(45), average_by_yardstick(range(2, 3)), 8
    ),
    Check("Keltis questions on average, of 3 turns", "keltis", range(45), average_by_yardstick(range(3, 4)), 1),
    Check(
        "Labyrinth questions on average, against the yardstick",
        "labyrinth",
        range(40),
        average_by_yardstick(range(2, 3)),
        8,
    ),
    Check(
        "Keltis questions with conditions, against CP-SAT",
        "keltis",
        range(45),
        question_by_cpsat(range(2, 5)),
        12,
        KELTIS_RULES,
    ),
    Check(
        "Labyrinth questions with conditions, against CP-SAT",
        "labyrinth",
        range(40),
        question_by_cpsat(range(1, 3)),
        12,
        (None, "max_take=1"),
    ),
]


def positions(checks: list[Check], rng: random.Random) -> Iterator[tuple[Check, waystone.Position]]:
    while True:
        (check,) = rng.choices(checks, [it.share for it in checks])
        options: dict[str, Any] = {"players": rng.choice([2, 2, 2, 3, 4]), "rules": rng.choice(check.rules)}
        moves, policy, seed = rng.choice(check.moves), rng.choice(POLICIES), rng.getrandbits(31)
        moves -= 2 * (options["rules"] == "figures_to_end=3") * (moves // 4)  # such games are half as long
        for position in waystone.deal(check.game, BATCH, after_moves=moves, policy=policy, seed=seed, **options):
            if not position.is_over:
                yield check, position


def main(seconds: float, seed: int, part: str = "") -> None:
    checks = [check for check in CHECKS if part in check.name]
    end, rng, agreed = time.monotonic() + seconds, random.Random(seed), Counter[str]()
    for check, position in itertools.takewhile(lambda _: time.monotonic() < end, positions(checks, rng)):
        values = check.judge(position, rng)
        if values and values[0] != values[1]:
            raise SystemExit(
                f"{check.name}, seed {seed}: the search says {values[0]}, not {values[1]}.\n{position.to_toml()}"
            )
        agreed[check.name] += values is not None
    for name, count in agreed.items():
        print(f"{name}: {count:,}")
    print(f"All {agreed.total():,} agree. Seed {seed}.")


if __name__ == "__main__":
    main(float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else secrets.randbelow(1 << 31), *sys.argv[3:])
