"""Commands that compose and print puzzles."""

from pathlib import Path
from typing import Annotated, Any

from waystone.commands.declaring import Parameter, command
from waystone.commands.shared import GameName, Open, Players, Seed, TimeLimit, limit_of
from waystone.games.base.position import PUZZLE_KINDS, PuzzleKind
from waystone.puzzles import booklet as printing
from waystone.puzzles import sheets
from waystone.puzzles.booklet import Paper
from waystone.puzzles.result import Booklet, Puzzles
from waystone.support.limits.clock import OnCount


@command("setup_options", counts="puzzles")
def puzzle(
    game: GameName,
    output: Annotated[Path, Parameter("For the position files and the sheets.", "DIR", role="output")],
    turns: Annotated[int, Parameter("How many of the solver's turns it takes.")] = 2,
    count: Annotated[int, Parameter("How many puzzles.")] = 5,
    grade: Annotated[str | None, Parameter("Keep only those of this grade.", "easy|medium|hard")] = None,
    kind: Annotated[PuzzleKind, Parameter("What the puzzles ask.", "|".join(PUZZLE_KINDS))] = "plan",
    unique: Annotated[bool, Parameter("Keep only those with an idea and exactly one solution.")] = False,
    theme: Annotated[
        str | None, Parameter("Keep only those with this idea, such as bridge or clovers.", "THEME")
    ] = None,
    where: Annotated[list[str] | None, Parameter("A condition for all of them. Repeatable.", "CONDITION")] = None,
    conditions: Annotated[bool, Parameter("Give each a condition of its own.")] = False,
    players: Players = 2,
    seed: Seed = None,
    time_limit: TimeLimit = None,
    threads: Annotated[int | None, Parameter("Accepted, but composing uses one, to be repeatable.")] = None,
    progress: OnCount = None,
    **options: Any,
) -> Puzzles:
    """Compose puzzles with exactly one best first move.

    Example: waystone puzzle labyrinth --turns 2 --count 6 --output puzzles
    """
    limit = limit_of(time_limit, threads)
    return sheets.puzzle(
        game,
        turns=turns,
        count=count,
        grade=grade,
        kind=kind,
        theme=theme,
        unique=unique,
        where=where or (),
        conditions=conditions,
        output=output,
        players=players,
        seed=seed,
        limit=limit,
        progress=progress,
        **options,
    )


@command(counts="steps")
def booklet(
    files: Annotated[list[str], Parameter("Puzzles, or folders of them, in their order.", "FILE...", positional=True)],
    output: Annotated[Path, Parameter("The PDF to write.", "FILE", role="output")],
    title: Annotated[str | None, Parameter("For the first page.", "TEXT")] = None,
    paper: Annotated[Paper, Parameter("The size of the pages.", "a4|letter")] = "a4",
    time_limit: Annotated[float | None, Parameter("For each puzzle. Default: 30.", "SECONDS", field="seconds")] = None,
    threads: Annotated[int | None, Parameter("Default: one, which gives the same booklet each time.")] = None,
    open: Open = False,
    progress: OnCount = None,
) -> Booklet:
    """Check and grade puzzles, and print them with their solutions.

    Example: waystone booklet puzzles mine.toml --output booklet.pdf
    """
    limit = limit_of(time_limit, threads)
    return printing.booklet(files, output, title=title, paper=paper, open=open, limit=limit, progress=progress)
