"""The command that composes puzzles."""

import logging
from collections.abc import Sequence
from typing import Annotated, Literal, Unpack

from pydantic import Field

from waystone.games.base.position import PuzzleKind
from waystone.games.options import SetupOptions, game_options
from waystone.games.parameters import GameName, Players
from waystone.puzzles.compose import MAX_PUZZLE_TURNS, Wishes, compose
from waystone.puzzles.folders import add_to_folder, titles_in
from waystone.puzzles.result import Puzzles
from waystone.support.declaring.command import Flag, command
from waystone.support.declaring.shared import OutputFolder, Seed, about, counting, limit_parts
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import Interrupted

MAX_PUZZLES = 1000


@command(
    example="waystone puzzle labyrinth --turns 2 --count 6 --output puzzles", options=game_options("setup_options")
)
def puzzle(
    game: GameName,
    *,
    output: Annotated[OutputFolder, about("For the position files."), Flag("DIR", role="output", required=True)] = None,
    turns: Annotated[int, Field(ge=1, le=MAX_PUZZLE_TURNS, description="How many of the solver's turns it takes.")] = 2,
    count: Annotated[int, Field(ge=1, le=MAX_PUZZLES, description="How many puzzles.")] = 5,
    grade: Annotated[Literal["easy", "medium", "hard"] | None, about("Keep only those of this grade.")] = None,
    kind: Annotated[PuzzleKind, about("What the puzzles ask.")] = "plan",
    unique: Annotated[bool, about("Keep only those with an idea and exactly one solution.")] = False,
    theme: Annotated[
        str | None, about("Keep only those with this idea, such as bridge or clovers."), Flag("THEME")
    ] = None,
    where: Annotated[
        Sequence[str] | str, about("A condition for all of them. There may be several."), Flag("CONDITION")
    ] = (),
    conditions: Annotated[bool, about("Give each a condition of its own.")] = False,
    players: Players = 2,
    seed: Seed = None,
    limit: Annotated[
        Limit | None,
        *limit_parts(
            "When to stop looking. Default: 30.", "Accepted, but composing uses one, to be repeatable.", memory=False
        ),
    ] = None,
    progress: Annotated[OnCount, *counting("puzzles")] = None,
    **options: Unpack[SetupOptions],
) -> Puzzles:
    """Compose puzzles with exactly one best first move, easiest first, as many as the limit allows.

    >>> len(waystone.puzzle("labyrinth", turns=2, count=1, seed=1).puzzles)
    1
    """
    wishes = Wishes(turns, grade, kind, theme, unique, [where] if isinstance(where, str) else where, conditions)
    try:
        result = compose(game, wishes, count, players, options, seed, limit, progress, titles_in(output))
    except Interrupted as stop:
        raise Interrupted(stop.result if output is None else add_to_folder(stop.result, output)) from None
    if not result.complete:
        notice = "Found only %d of %d puzzles in the time. Raise --time-limit for more."
        logging.getLogger("waystone").warning(notice, len(result.puzzles), result.wanted)
    return result if output is None else add_to_folder(result, output)
