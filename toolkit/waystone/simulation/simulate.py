"""Playing many whole games, in chunks that any number of threads or workers can share."""

import functools
import itertools
import logging
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Unpack

from pydantic import Field

from waystone.games.compiled.seating import Seating
from waystone.games.options import SimulateOptions, game_options
from waystone.games.parameters import GAME_WORD
from waystone.games.players.outside import ending_programs
from waystone.games.players.policies import Policies, policy_name, read_policies
from waystone.games.registry import game_named
from waystone.positions.sources import AtMove, Open, PositionSource, position_from
from waystone.simulation.repeats import REPEATED, is_one_deal
from waystone.simulation.setup import Setup, prepare, spans
from waystone.simulation.summary.result import Simulation
from waystone.support.charts.outputs import write_report_of
from waystone.support.declaring.command import Flag, InPython, command
from waystone.support.declaring.shared import (
    OUTPUT_FILE,
    CsvStyleName,
    OutputFolder,
    ReportFolder,
    Samples,
    Scheduler,
    Seed,
    Threads,
    about,
    counting,
)
from waystone.support.files.formats.spreadsheets import csv_style_named
from waystone.support.files.reading import FilePath, note_input, protecting_inputs
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import seed_or_fresh, thread_count
from waystone.support.messages.errors import InputError, Interrupted, PlayerFailed, one_of
from waystone.support.messages.language import ENGLISH, language
from waystone.support.messages.words import plural
from waystone.support.processes.cluster import workforce
from waystone.support.statistics.sequential import Verdict, looks, verdict_of

if TYPE_CHECKING:
    from waystone.simulation.recording import Recorder

MAX_GAMES = 10**12
USUAL_MARGIN = 0.02


def _margin_for(until_clear: bool, margin: float | None, players: int) -> float | None:
    """None for a run of a fixed length."""
    if not until_clear:
        if margin is not None:
            raise InputError("it only applies with `until_clear`.", field="margin", related=["until_clear"])
        return None
    if players != 2:
        raise InputError(f"it decides a match of two policies, but {players} play here.", field="until_clear")
    return margin or USUAL_MARGIN


def _refuse_shared_files(**files: FilePath | None) -> None:
    named = [(name, path) for name, path in files.items() if path]
    for (first, one), (second, other) in itertools.combinations(named, 2):
        if os.path.realpath(one) == os.path.realpath(other):
            raise InputError(f"`{first}` also names {other}. Give each its own file.", field=second, related=[first])


class _Run:
    """The games that are still to be played, and when to stop."""

    def __init__(self, setup: Setup, games: int, margin: float | None, recorder: "Recorder") -> None:
        self.setup, self.games, self.margin, self.recorder = setup, games, margin, recorder
        self.ends = [games] if margin is None else [2 * deals for deals in looks(games // 2)]
        self.seconds = 0.0

    @property
    def verdict(self) -> Verdict | None:
        if self.margin is None:
            return None
        sums = self.recorder.sums
        if not sums or not sums.deal_squares or sums.games not in self.ends:
            return "open"
        if is_one_deal(self.setup, sums.totals):
            return "open"
        return verdict_of(sums.deal_squares.pentanomial.tolist(), self.margin)

    @property
    def is_decided(self) -> bool:
        return self.verdict not in (None, "open")

    def _missing(self, width: int, on_cluster: bool) -> Iterator[range]:
        first = self.recorder.finished
        for end in (end for end in self.ends if end > first and not self.is_decided):
            yield from spans(self.setup, self.games, width, on_cluster, range(first, end))
            first = end

    def play(self, threads: int, scheduler: str | None, progress: OnCount) -> None:
        from waystone.simulation import chunks

        setup, recorder = self.setup, self.recorder
        if scheduler is None:
            chunks.load_simulator(setup)
        threads = 1 if any(map(callable, setup.policies)) else threads  # users' functions need not be safe for threads
        with ending_programs(setup.policies), workforce(threads, scheduler) as (mapper, width):
            if progress:
                progress(recorder.finished, self.games)
            started = time.perf_counter()
            for chunk in mapper(functools.partial(chunks.play_chunk, setup), self._missing(width, bool(scheduler))):
                recorder.add(chunk)
                self.seconds = time.perf_counter() - started
                if progress:
                    progress(recorder.finished, self.games)
                if self.is_decided:
                    break

    def result(self) -> Simulation:
        from waystone.simulation.summary.estimator import Estimator

        setup, recorder, sums = self.setup, self.recorder, self.recorder.sums
        assert sums
        estimator, notes = Estimator(sums, setup, may_stop_early=self.margin is not None), setup.notes
        if estimator.deals < sums.games // setup.games_a_deal:
            notes += (REPEATED,)
        if (followed := int(sums.totals.margins.sum())) < sums.games:
            notes += (
                f"The checkpoint's first {plural(sums.games - followed, 'game')} were saved without their course, "
                "so the lead changes, comebacks, ties, winning scores and margins leave them out.",
            )
        if sums.games < self.games and not self.is_decided:
            notes += (f"The run was stopped after {sums.games:,} of {self.games:,} games.",)
        return Simulation(
            game=setup.game_name,
            **estimator.fields(list(map(policy_name, setup.policies))),
            self_play=setup.is_self_play and self.margin is None,
            rotate_seats=setup.seating.rotate,
            paired=setup.seating.paired,
            seed=setup.seed,
            seconds=self.seconds,
            assumed=notes,
            per_game=recorder.table("games"),
            per_move=recorder.table("moves"),
            verdict=self.verdict,
            margin=self.margin,
        )


@command(
    example="waystone simulate keltis --games 100000 --policies heuristic,greedy --rotate-seats",
    options=game_options("setup_options", "start_options"),
    in_jobs=[Simulation],
)
@protecting_inputs()
@language(ENGLISH)
def simulate(
    game: Annotated[str | None, about("The game's name. With --from it can be left out."), GAME_WORD] = None,
    games: Annotated[int, Field(ge=1, le=MAX_GAMES, description="How many games.")] = 1000,
    policies: Annotated[
        Policies,
        about(
            "One a seat, or one for all: random, greedy, heuristic (the default), expert, expert:FILE, advisor, "
            "py:FILE:FUNCTION, run:COMMAND."
        ),
        Flag("A,B", role="policies", in_one_word=True),
    ] = None,
    *,
    players: Annotated[int | None, about("With one policy: how many seats. Default: 2.")] = None,
    rotate_seats: Annotated[bool, about("Go through every order of the policies.")] = False,
    paired: Annotated[bool, about("Play each deal in all those orders.")] = False,
    until_clear: Annotated[bool, about("End a paired match of two once it is decided, or at --games.")] = False,
    margin: Annotated[
        float | None,
        Field(ge=0.001, le=0.25, description="How near to half the wins counts as level. Default: 0.02."),
        Flag("SHARE"),
    ] = None,
    seed: Seed = None,
    start: Annotated[
        PositionSource | None, about("Play on from this position."), Flag("POSITION", role="position", spelling="from")
    ] = None,
    at_move: AtMove = None,
    open: Open = False,
    samples: Annotated[Samples, about("The advisor's budget a move. Default: under 0.1 s of work.")] = None,
    keep: Annotated[
        Sequence[str] | str,
        InPython(elsewhere=()),
        about('The arrays that the result holds: "games", "moves", both, or neither for constant memory.'),
    ] = ("games",),
    per_game: Annotated[FilePath | None, about("Write a CSV row for each game."), OUTPUT_FILE] = None,
    per_move: Annotated[FilePath | None, about("Write a CSV row for each move."), OUTPUT_FILE] = None,
    records: Annotated[OutputFolder, about("Save each game as a record.")] = None,
    checkpoint: Annotated[
        FilePath | None, about("Save the run there, so that the same command goes on with it."), OUTPUT_FILE
    ] = None,
    report: ReportFolder = None,
    csv_style: CsvStyleName = "plain",
    threads: Threads = None,
    scheduler: Scheduler = None,
    progress: Annotated[OnCount, *counting("games")] = None,
    **options: Unpack[SimulateOptions],
) -> Simulation:
    """Play many games and sum them up. In Python, a policy may also be a function (position, rng) -> move.

    >>> waystone.simulate("keltis", 100, ["greedy", "random"], seed=1).games
    100
    """
    start = None if start is None else position_from(start, at_move, open)
    if game is None and start is not None:
        game = start.game.name
    if game is None:
        raise InputError("simulate needs a game, as in `simulate keltis`, or `start`.", related=["start"])
    _refuse_shared_files(per_game=per_game, per_move=per_move, checkpoint=checkpoint)
    if start:
        note_input(start.notes.source)
    rules, threads, style = game_named(game), thread_count(threads), csv_style_named(csv_style)
    seats = read_policies(rules, policies, players, len(start.players) if start else 2)
    margin, paired = _margin_for(until_clear, margin, len(seats)), bool(paired or until_clear)
    kept = [one_of("keep", kind, ("games", "moves")) for kind in ([keep] if isinstance(keep, str) else keep)]
    files = {kind: path for kind, path in {"games": per_game, "moves": per_move}.items() if path is not None}
    seating, tables = Seating(bool(rotate_seats or paired), paired), {*kept, *files}
    setup = prepare(rules, seats, options, seed_or_fresh(seed), start=start, seating=seating, samples=samples)
    setup = replace(setup, keeps_games=bool(tables), keeps_moves="moves" in tables, keeps_records=bool(records))
    games, stop = setup.in_whole_deals(games), None
    from waystone.simulation import checkpoints, recording, rows

    with ExitStack() as stack:
        recorder = recording.Recorder(stack, games, kept, files, records, style)
        if checkpoint is not None:
            settings = checkpoints.settings_of(setup, margin, [*tables, "records"] if records else [*tables])
            opened = stack.enter_context(checkpoints.open_checkpoint(checkpoint, settings))
            seed, earlier = opened.earlier(seed, setup) or (setup.seed, None)
            setup = replace(setup, seed=seed)
            recorder.go_on_from(opened, seed, earlier, rows.columns_of_game(rules))
            if opened.games > games:
                raise InputError(f"{checkpoint} already has {opened.games:,}. Ask for no fewer.", field="games")
            if opened.games:
                again = "" if earlier else " They are played again, since it lacks their lead changes and margins."
                logging.getLogger("waystone").info(
                    "%s already has %s.%s", checkpoint, plural(opened.games, "game"), again
                )
        run = _Run(setup, games, margin, recorder)
        try:
            run.play(threads, scheduler, progress)
        except (KeyboardInterrupt, PlayerFailed) as error:
            if not recorder.finished:
                raise
            stop = error
        recorder.save()
    if isinstance(stop, PlayerFailed):
        stop.result = run.result()
        raise stop
    if stop:
        raise Interrupted(run.result())
    write_report_of(result := run.result(), report, csv_style)
    return result
