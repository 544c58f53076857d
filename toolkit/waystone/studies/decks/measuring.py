"""Playing the games from which a deck's sampled tables come."""

import functools
from typing import NamedTuple

from waystone.games.players.outside import ending_programs
from waystone.simulation.chunks import load_simulator
from waystone.simulation.setup import Setup, spans
from waystone.studies.decks.tallies import Tally, add_to, tally_of
from waystone.studies.decks.worth import Worth
from waystone.support.charts.figures import FigureData
from waystone.support.limits.clock import OnCount
from waystone.support.processes.cluster import workforce
from waystone.support.processes.signals import postponing_ctrl_c


class Measured(NamedTuple):
    games: int  # that were finished
    tables: list[FigureData]
    notes: list[str]


def measure(setup: Setup, games: int, threads: int, scheduler: str | None, progress: OnCount) -> Measured:
    """After Ctrl-C it gives what the finished games tell."""
    part, done, tally = setup.game.card_statistics(), 0, Tally()
    assert part
    if scheduler is None:
        load_simulator(setup)
    threads = 1 if any(map(callable, setup.policies)) else threads  # users' functions need not be safe for threads
    try:
        with ending_programs(setup.policies), workforce(threads, scheduler) as (mapper, width):
            if progress:
                progress(0, games)
            for count, more in mapper(functools.partial(tally_of, setup), spans(setup, games, width)):
                with postponing_ctrl_c():
                    add_to(tally, more.items())
                    done += count
                if progress:
                    progress(done, games)
    except KeyboardInterrupt:
        if not done:
            raise
    notes = [f"The run was stopped after {done:,} of {games:,} games."] if done < games else []
    return Measured(done, Worth(tally, part, setup.equipment, setup.layout(), done).tables(), notes)
