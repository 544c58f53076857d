"""Playing many whole games, in chunks that any number of threads or workers can share."""

import functools
import os
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import IO, TYPE_CHECKING, Any

from waystone.analysis.advise import MAX_SAMPLES
from waystone.analysis.summary import Simulation, summarise
from waystone.arguments import checked
from waystone.contract.game import Game, Variant
from waystone.contract.policies import COMPILED, Policy, policy_name
from waystone.contract.position import Position
from waystone.errors import InputError, Interrupted, in_range, one_of
from waystone.games.registry import game_named
from waystone.io.inputs import note_input, protecting_inputs
from waystone.io.output import filling, replacing
from waystone.io.text import FilePath
from waystone.runtime.clock import OnCount
from waystone.runtime.cluster import workforce
from waystone.runtime.limit import seed_or_fresh, thread_count
from waystone.runtime.signals import postponing_ctrl_c

if TYPE_CHECKING:
    from waystone.analysis.chunks import Setup

POLICIES = (*COMPILED, "advisor")
MAX_GAMES = 10**12


def read_policies(
    policies: Sequence[Policy] | Policy | None, players: int | None, default_players: int = 2
) -> list[Policy]:
    """One policy a seat. A single one fills all `players` seats."""
    policies = "heuristic" if policies is None else policies
    listed = policies.split(",") if isinstance(policies, str) else [policies] if callable(policies) else policies
    seats = [policy if callable(policy) else one_of("--policies", policy, POLICIES) for policy in listed]
    if players is not None:
        in_range("--players", players, 1, 100)
    if len(seats) == 1:
        return seats * (players or default_players)
    if players not in (None, len(seats)):
        raise InputError(
            f"--players is {players}, but --policies names {len(seats)}. Name one policy, or one a player."
        )
    return seats


def check_simulation(game: Game, policies: Sequence[Policy], variant: Variant, start: Position | None) -> Any:
    """Refuse games that cannot be played. Gives the equipment for new deals."""
    if start is None:
        in_range("the number of players", len(policies), 2, game.max_players)
        equipment = game.equipment(variant)
        game.deal(equipment, len(policies), random.Random(0))
        return equipment
    source = start.notes.source
    if start.game is not game:
        raise InputError(f"{source}: this is a position of {start.game.title}, not of {game.title}.")
    if variant != Variant():
        raise InputError(f"{source}: a position brings its own deck, board and rules. Set them in it.")
    if len(policies) != len(start.players):
        raise InputError(f"{source}: it has {len(start.players)} players, but --policies names {len(policies)}.")
    if not start.is_over and not start.players[start.mover].hand:
        raise InputError(f"{source}: no player has a card. Give them hands.")
    game.sampling_notes(start)
    return None


def prepare(
    game: str,
    policies: Sequence[Policy],
    variant: Variant,
    start: Position | None,
    rotate: bool,
    seed: int,
    samples: int | None = None,
) -> tuple["Setup", list[str]]:
    """What is to be simulated, with the notes on its stand-ins and assumptions."""
    rules = game_named(game)
    samples = rules.advisor_samples if samples is None else samples
    in_range("--samples", samples, 1, MAX_SAMPLES)
    equipment = check_simulation(rules, policies, variant, start)
    notes = [*start.notes.assumed, *rules.sampling_notes(start)] if start else rules.stand_ins(equipment)
    from waystone.analysis.chunks import Setup

    return Setup(rules.name, equipment, start, tuple(policies), rotate, seed, samples), notes


def spans(setup: "Setup", games: int, threads: int, on_cluster: bool = False) -> Iterator[range]:
    """Chunks short enough for progress and Ctrl-C, a tenth of a second here. No result depends on their size."""
    size = game_named(setup.game).games_a_chunk // (1 if set(setup.policies) == {"random"} else 4)
    if setup.is_stepwise:
        size = 1 if "advisor" in setup.policies else 10
    elif setup.keeps_games or setup.keeps_moves:
        size = min(size, 250 if setup.keeps_moves else 5000)
    elif on_cluster:
        size *= 50  # a scheduler spends milliseconds on each, so short ones would keep only a few workers busy
    size = max(1, min(size, games // (4 * threads)))
    return (range(first, min(games, first + size)) for first in range(0, games, size))


def _open_csv(stack: ExitStack, path: FilePath | None) -> IO[str] | None:
    if path is None:
        return None
    return stack.enter_context(stack.enter_context(replacing(path)).open("w", encoding="utf-8", newline=""))


@checked
@protecting_inputs()
def simulate(
    game: str,
    games: int = 1000,
    policies: Sequence[Policy] | Policy | None = None,
    *,
    players: int | None = None,
    rotate_seats: bool = False,
    seed: int | None = None,
    deck: Any = None,
    board: Any = None,
    bonus_enters: bool = False,
    start: Position | None = None,
    samples: int | None = None,
    keep: Sequence[str] = ("games",),
    per_game: FilePath | None = None,
    per_move: FilePath | None = None,
    records: FilePath | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: OnCount = None,
) -> Simulation:
    """Play whole games. Policy i sits in seat i, unless `rotate_seats`.

    A policy is a name, or a function (position, rng) -> move that is shown only what its player can see.
    `keep` says which arrays the result holds: "games", "moves", both, or neither for constant memory.
    `per_game`, `per_move` and `records` write files.
    """
    in_range("--games", games, 1, MAX_GAMES)
    if per_game and per_move and os.path.realpath(per_game) == os.path.realpath(per_move):
        raise InputError(f"{per_move}: --per-game and --per-move both name this file. Give each its own.")
    if start:
        note_input(start.notes.source)
    seats = read_policies(policies, players, len(start.players) if start else 2)
    keep = [one_of("keep", kind, ("games", "moves")) for kind in ([keep] if isinstance(keep, str) else keep)]
    seed, threads = seed_or_fresh(seed), thread_count(threads)
    setup, notes = prepare(game, seats, Variant(deck, board, bonus_enters), start, rotate_seats, seed, samples)
    with_moves = "moves" in keep or per_move is not None
    setup = replace(
        setup, keeps_games=bool(keep or per_game or with_moves), keeps_moves=with_moves, keeps_records=bool(records)
    )
    from waystone.analysis import tables as arrays
    from waystone.analysis.chunks import games_of, play_chunk

    rules, names = game_named(game), list(map(policy_name, seats))
    if scheduler is None:
        games_of(setup)  # compiles before the clock starts
    totals: Any = 0
    finished, interrupted = 0, False
    kept: dict[str, list[arrays.Table]] = {kind: [] for kind in keep}
    with ExitStack() as stack:
        files = {"games": _open_csv(stack, per_game), "moves": _open_csv(stack, per_move)}
        folder = stack.enter_context(filling(records)) if records else None
        # Users' functions need not be safe for threads.
        mapper, width = stack.enter_context(workforce(1 if any(map(callable, seats)) else threads, scheduler))
        if progress:
            progress(0, games)
        started = time.perf_counter()
        pieces = spans(setup, games, width, on_cluster=scheduler is not None)
        try:
            for chunk in mapper(functools.partial(play_chunk, setup), pieces):
                with postponing_ctrl_c():  # so that the sums and the files hold the same games
                    totals += chunk.totals
                    tables = (
                        {"games": arrays.game_table(rules, chunk, names, rotate_seats)} if setup.keeps_games else {}
                    )
                    if with_moves:
                        tables["moves"] = arrays.move_table(rules, chunk, tables["games"])
                    for kind, table in tables.items():
                        if file := files[kind]:
                            arrays.append_csv(file, table, with_header=chunk.first == 0)
                        if kind in kept:
                            kept[kind].append(table)
                    for number, record in enumerate(chunk.records, chunk.first + 1):
                        assert folder
                        (folder / f"game-{number:0{len(str(games))}}.toml").write_text(
                            record.to_toml(), encoding="utf-8"
                        )
                    finished += chunk.count
                if progress:
                    progress(finished, games)
        except KeyboardInterrupt:
            if not finished:
                raise
            interrupted = True
            notes.append(f"The run was stopped after {finished:,} of {games:,} games.")
        seconds = time.perf_counter() - started
    whole = {kind: arrays.joined(tables) for kind, tables in kept.items()}
    result = Simulation(
        game=rules.name,
        **summarise(rules, names, totals),
        rotate_seats=rotate_seats,
        seed=seed,
        seconds=seconds,
        assumed=tuple(notes),
        per_game=whole.get("games", {}),
        per_move=whole.get("moves", {}),
    )
    if interrupted:
        raise Interrupted(result)
    return result
