"""How often `refine` makes a position from experts' games sound in 10 s: refine.py [POSITIONS] [--rivals]

With --rivals, it also times two other ways to propose sets of edits: CP-SAT, and trying all sets in turn.
"""

import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from unittest import mock

import waystone
from waystone.jit.bits import numbers_in
from waystone.puzzles.refining import search
from waystone.puzzles.refining.trials import Trials

CASES = ("labyrinth", 2), ("labyrinth", 3), ("keltis", 4), ("keltis", 6)
SECONDS, SEED = 10, 35


def unsound_positions(game: str, turns: int, seed: int) -> Iterator[waystone.Position]:
    """Each as its player sees it, with the cards that the plan will draw."""
    for number in range(seed * 1000, sys.maxsize):
        dealt = waystone.new(game, after_moves=6 + number * 7 % 28, policy="expert", seed=number)
        position = replace(dealt.view(), pile=dealt.pile[: turns - 1] + dealt.view().pile[turns - 1 :])
        found = waystone.solve(position, turns=turns, all=True, engine="search")
        if found.gain and found.solutions and found.solutions > 1:
            yield position


def by_cpsat(trials: Trials, size: int, allowed: int) -> Iterator[int]:
    from ortools.sat.python import cp_model

    tried: list[int] = []
    while True:
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        made = {number: model.new_bool_var("") for number in numbers_in(allowed)}
        kept = {known.parts: model.new_bool_var("") for known in trials.known}
        spared = [model.new_bool_var("") for _ in trials.known]
        model.add(sum(made.values()) == size)
        model.add_exactly_one(kept.values())
        model.add_bool_or(spared)
        for known, is_spared in zip(trials.known, spared, strict=True):
            stoppers = [made[number] for number in numbers_in(known.stoppers & allowed)]
            model.add_bool_or([kept[known.parts], *stoppers])
            model.add_bool_and([~edit for edit in stoppers]).only_enforce_if(is_spared)
        for edits in tried:
            model.add_bool_or([~made[number] for number in numbers_in(edits)])
        solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, trials.engines.clock.left
        if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return
        tried.append(sum(1 << number for number, edit in made.items() if solver.value(edit)))
        yield tried[-1]
        trials.learn_from(tried[-1])


def main() -> None:
    count = int(next((word for word in sys.argv[1:] if word.isdigit()), 20))
    ways = {"refine": search.likely_sets}
    if "--rivals" in sys.argv:
        ways |= {"CP-SAT": by_cpsat, "in turn": lambda trials, size, allowed: iter(())}
    for game, turns in CASES:
        positions = unsound_positions(game, turns, SEED)
        chosen = [next(positions) for _ in range(count)]
        for name, way in ways.items():
            results, seconds = [], []
            for position in chosen:
                start = time.perf_counter()
                with mock.patch.object(search, "likely_sets", way):
                    results.append(waystone.refine(position, turns=turns, limit=waystone.Limit(SECONDS)))
                seconds.append(time.perf_counter() - start)
            done = [result for result in results if result.status == "refined"]
            sizes = dict(sorted(Counter(len(result.edits) for result in done).items()))
            print(
                f"{game}, {turns} turns, {name}: {len(done)} of {count} sound, {sum(it.fewest for it in done)} proven "
                f"fewest, edits {sizes}, median {statistics.median(seconds):.2f} s, "
                f"mean {statistics.fmean(seconds):.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
