"""Playing many whole games, in chunks that any number of threads or workers can share."""

import functools
import os
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Literal, Unpack

from waystone.arguments import checked
from waystone.engine.seating import Seating
from waystone.errors import InputError, Interrupted, in_range, one_of
from waystone.game.position import Position
from waystone.games.options import SimulateOptions, taking
from waystone.games.policies import Policies, policy_name, read_policies
from waystone.games.registry import game_named
from waystone.io.reading import FilePath, note_input, protecting_inputs
from waystone.io.spreadsheets import csv_style_named
from waystone.runtime.clock import OnCount
from waystone.runtime.cluster import workforce
from waystone.runtime.limit import seed_or_fresh, thread_count
from waystone.simulation.result import Simulation
from waystone.simulation.setup import prepare, spans

MAX_GAMES = 10**12


@taking("setup_options", "start_options")
@checked
@protecting_inputs()
def simulate(
    game: str,
    games: int = 1000,
    policies: Policies = None,
    *,
    players: int | None = None,
    rotate_seats: bool = False,
    paired: bool = False,
    seed: int | None = None,
    start: Position | None = None,
    samples: int | None = None,
    keep: Sequence[Literal["games", "moves"]] = ("games",),
    per_game: FilePath | None = None,
    per_move: FilePath | None = None,
    records: FilePath | None = None,
    csv_style: str = "plain",
    threads: int | None = None,
    scheduler: str | None = None,
    progress: OnCount = None,
    **options: Unpack[SimulateOptions],
) -> Simulation:
    """Play whole games. Policy i sits in seat i, unless `rotate_seats` goes through every order of them.

    `paired` also plays each deal in all those orders, and rounds `games` up to whole deals.
    A policy is a name, or a function (position, rng) -> move that is shown only what its player can see.
    `keep` says which arrays the result holds: "games", "moves", both, or neither for constant memory.
    `per_game`, `per_move` and `records` write files.

    >>> waystone.simulate("keltis", 100, ["greedy", "random"], seed=1).games
    100
    """
    in_range("games", games, 1, MAX_GAMES)
    if per_game and per_move and os.path.realpath(per_game) == os.path.realpath(per_move):
        raise InputError(
            f"`per_game` also names {per_move}. Give each its own file.", field="per_move", related=["per_game"]
        )
    if start:
        note_input(start.notes.source)
    rules, threads, style = game_named(game), thread_count(threads), csv_style_named(csv_style)
    seats = read_policies(rules, policies, players, len(start.players) if start else 2)
    kept = [one_of("keep", kind, ("games", "moves")) for kind in ([keep] if isinstance(keep, str) else keep)]
    seating = Seating(bool(rotate_seats or paired), bool(paired))
    setup = prepare(rules, seats, options, seed_or_fresh(seed), start=start, seating=seating, samples=samples)
    games = setup.in_whole_deals(games)
    with_moves = "moves" in kept or per_move is not None
    setup = replace(setup, keeps_games=bool(kept or per_game), keeps_moves=with_moves, keeps_records=bool(records))
    from waystone.simulation import chunks, recording, rows
    from waystone.simulation.estimator import Estimator

    with ExitStack() as stack:
        recorder = recording.Recorder(stack, games, kept, {"games": per_game, "moves": per_move}, records, style)
        if scheduler is None:
            chunks.load_simulator(setup)
        # Users' functions need not be safe for threads.
        mapper, width = stack.enter_context(workforce(1 if any(map(callable, seats)) else threads, scheduler))
        if progress:
            progress(0, games)
        started, pieces = time.perf_counter(), spans(setup, games, width, on_cluster=scheduler is not None)
        try:
            for chunk in mapper(functools.partial(chunks.play_chunk, setup), pieces):
                recorder.add(chunk)
                if progress:
                    progress(recorder.finished, games)
            stopped: tuple[str, ...] = ()
        except KeyboardInterrupt:
            if not recorder.finished:
                raise
            stopped = (f"The run was stopped after {recorder.finished:,} of {games:,} games.",)
        seconds = time.perf_counter() - started
    assert recorder.totals
    columns = rows.columns_of_game(rules)
    estimator = Estimator(recorder.totals, recorder.deal_squares, setup.games_a_deal, columns, setup.layout())
    result = Simulation(
        game=rules.name,
        **estimator.fields(list(map(policy_name, seats))),
        rotate_seats=seating.rotate,
        paired=seating.paired,
        seed=setup.seed,
        seconds=seconds,
        assumed=setup.notes + stopped,
        per_game=recorder.table("games"),
        per_move=recorder.table("moves"),
    )
    if stopped:
        raise Interrupted(result)
    return result
