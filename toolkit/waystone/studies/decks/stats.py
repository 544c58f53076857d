"""The statistics of a deck or a position."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Unpack

from pydantic import Field

from waystone.games.base.game import AnyGame, game_of
from waystone.games.base.house_rules import rules_notes
from waystone.games.base.options import Options
from waystone.games.base.position import Position
from waystone.games.compiled.policies import EXPERT, Policy
from waystone.games.compiled.seating import Seating
from waystone.games.options import StatsOptions, equipment_for, game_options, settled, with_options
from waystone.games.players.policies import Seated, policy_name, read_policies
from waystone.games.registry import GAMES, game_named
from waystone.positions.sources import AtMove, Open, PositionSource, position_from
from waystone.simulation.setup import Setup, prepare
from waystone.simulation.simulate import MAX_GAMES
from waystone.studies.decks.result import Stats
from waystone.support.charts.figures import marked
from waystone.support.charts.outputs import write_report_of
from waystone.support.declaring.command import Flag, command
from waystone.support.declaring.shared import CsvStyleName, ReportFolder, Scheduler, Seed, Threads, about, counting
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import seed_or_fresh, thread_count
from waystone.support.messages.errors import InputError, Interrupted, suggestion
from waystone.support.messages.language import ENGLISH, language
from waystone.support.messages.notes import STAND_IN, Note
from waystone.support.messages.words import fold_word

NOT_FOR_A_POSITION = "it measures a deck, so name a game in place of the position. To play on from one, use simulate."


@command(
    example="waystone stats keltis --games 20000 --report deck-report",
    options=game_options("setup_options", "stats_options"),
    in_jobs=[Stats],
)
@language(ENGLISH)
def stats(
    subject: Annotated[
        PositionSource,
        about("A game's name, or a position file."),
        Flag("GAME|POSITION", positional=True, role="position", may_be_a_game=True),
    ],
    *,
    games: Annotated[
        int | None, Field(ge=1, le=MAX_GAMES, description="Play so many games, to measure what each card is worth.")
    ] = None,
    policies: Annotated[
        Policy | None,
        about("Who plays them: any one policy of `simulate`. Default: expert."),
        Flag("POLICY", role="policies"),
    ] = None,
    players: Annotated[int | None, about("How many seats they have. Default: 2.")] = None,
    seed: Seed = None,
    report: ReportFolder = None,
    csv_style: CsvStyleName = "plain",
    at_move: AtMove = None,
    open: Open = False,
    threads: Threads = None,
    scheduler: Scheduler = None,
    progress: Annotated[OnCount, *counting("games")] = None,
    **options: Unpack[StatsOptions],
) -> Stats:
    """Count exact statistics of a game's deck, or of a position as the player to move sees it.
    With `games`, also measure what each card is worth.

    >>> "longest_colour" in waystone.stats("keltis").to_json()
    True
    """
    for name, value in {"policies": policies, "players": players, "scheduler": scheduler}.items():
        if value is not None and games is None:
            raise InputError("it only applies with `games`.", field=name, related=["games"])
    if isinstance(subject, str) and fold_word(subject) in GAMES:
        result = _counted(subject, options)
        if games:
            game = game_named(subject)
            setup = setup_for(game, read_policies(game, policies or EXPERT, players, 2), options, seed_or_fresh(seed))
            result = with_games(result, setup, games, thread_count(threads), scheduler, progress)
    elif isinstance(subject, str) and subject.isalpha() and not os.path.exists(subject):
        raise InputError(f"{subject}: this is neither a game nor a file. {suggestion(subject, GAMES)}")
    elif games:
        raise InputError(NOT_FOR_A_POSITION, field="games")
    else:
        result = _counted(position_from(subject, at_move, open), options)
    write_report_of(result, report, csv_style)
    return result


def setup_for(game: AnyGame, seats: Sequence[Seated], options: Options, seed: int) -> Setup:
    if not game.card_statistics():
        raise game.lacks("statistics from games")
    setup = prepare(game, seats, options, seed, seating=Seating(passes_hands=True))
    if not setup.is_self_play:
        raise InputError("the same policy plays every seat here. Name only one.", field="policies")
    return replace(setup, keeps_games=True, keeps_fates=True)


def with_games(
    counted: Stats, setup: Setup, games: int, threads: int, scheduler: str | None, progress: OnCount
) -> Stats:
    from waystone.studies.decks.measuring import measure

    games = setup.in_whole_deals(games)
    done, tables, notes = measure(setup, games, threads, scheduler, progress)
    result = Stats(
        game=counted.game,
        tables=(*marked(tables, setup.notes), *counted.tables),
        assumed=tuple(dict.fromkeys([*setup.notes, *counted.assumed, *notes])),
        games=done,
        players=len(setup.policies),
        policy=policy_name(setup.policies[0]),
        seed=setup.seed,
    )
    if done < games:
        raise Interrupted(result)
    return result


def _counted(subject: str | Position, options: Options) -> Stats:
    game = game_of(subject) if isinstance(subject, Position) else game_named(subject)
    statistics, own_options = game.statistics(), settled(game, "stats_options", options)
    if statistics is None:
        raise game.lacks("statistics")
    if isinstance(subject, Position):
        subject = with_options(subject, options)
        seen = subject.view()
        try:
            notes = (*subject.assumed, *game.sampling_notes(seen))
        except InputError as misfit:  # what is on the table can still be counted
            notes = (
                *subject.assumed,
                Note(STAND_IN, f"The unseen cards are not counted, and have the stand-in mix of shapes. {misfit}"),
            )
        return Stats(game.name, tuple(marked(statistics.of_position(seen, own_options), notes)), notes)
    equipment = equipment_for(game, options)
    notes = (*statistics.caveats(equipment), *rules_notes(equipment.house_rules))
    return Stats(game.name, tuple(marked(statistics.of_deck(equipment), notes)), notes)
