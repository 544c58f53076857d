"""Commands that search a position or a game."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from waystone.advice import advise as advising
from waystone.advice.advise import Advice
from waystone.commands.declaring import Parameter, command
from waystone.commands.shared import (
    AtMove,
    Memory,
    Open,
    PositionFile,
    Seed,
    Threads,
    TimeLimit,
    limit_of,
    picture_of,
    read_position,
)
from waystone.games.base.game import game_of
from waystone.games.compiled.compiled_game import CompiledGame
from waystone.games.compiled.policies import EXPERT
from waystone.solving import endgame as endgames
from waystone.solving import solve as solving
from waystone.solving.average.strategy import Strategy
from waystone.solving.endgame import Endgame
from waystone.solving.engines import ENGINES, Engine
from waystone.solving.solution import Solution
from waystone.support.limits.clock import OnCount, OnProgress
from waystone.support.messages.errors import InputError, quoted
from waystone.support.results import json_fields

Top = Annotated[int, Parameter("Also give the K best first moves that really differ.", "K")]
Opponents = Annotated[
    str, Parameter("How the others play: expert, expert:FILE, heuristic, greedy or random.", "POLICY", role="policies")
]
EvaluatorFile = Annotated[Path | None, Parameter("Judge by this evaluator, from `train`.", "FILE", role="input")]
Samples = Annotated[int | None, Parameter("Samples for the best moves, in place of a time limit. Repeatable.")]


@command("plan_options", columns=tuple(dict.fromkeys(json_fields(Solution) + json_fields(Strategy))))
def solve(
    position: PositionFile,
    attempt: Annotated[
        list[str] | None, Parameter("Your own plan, with --check.", "[MOVE]...", positional=True)
    ] = None,
    turns: Annotated[
        int | None, Parameter("Default: the file's, or 1 in Labyrinth and the hand's size in Keltis.")
    ] = None,
    engine: Annotated[Engine, Parameter("both exits 1 if they contradict each other.", "|".join(ENGINES))] = "auto",
    average: Annotated[bool, Parameter("Find the best strategy over the unknown draws.")] = False,
    where: Annotated[
        list[str] | None,
        Parameter("Only plans that meet it, such as 'keep red5' or 'win 2,3'. Repeatable.", "CONDITION"),
    ] = None,
    target: Annotated[
        int | None, Parameter("The shortest plan that scores so much; with --average, the best chance of it.", "S")
    ] = None,
    all: Annotated[bool, Parameter("Count the different best plans, and list some.")] = False,
    why: Annotated[bool, Parameter("Say what it would cost to take what the plan leaves.")] = False,
    top: Top = 0,
    check: Annotated[bool, Parameter("Compare the moves that follow with the best plan.")] = False,
    time_limit: TimeLimit = None,
    threads: Threads = None,
    memory: Memory = "1GB",
    picture: Annotated[Path | None, picture_of(lambda result: result.figure())] = None,
    seed: Annotated[int | None, Parameter("For the estimate of --average, if it needs one.")] = None,
    at_move: AtMove = None,
    open: Annotated[bool, Parameter("Use all of the file's cards: in an unfinished game, and with --average.")] = False,
    progress: OnProgress = None,
    **options: Any,
) -> Solution | Strategy:
    """Find and prove the best plan.

    A plan is several turns in a row by the player to move, while the others pass.

    Example: waystone solve game.toml --turns 3 --top 5 --picture plan.png
    """
    if check and average:
        raise InputError("this does not go with `average`. Leave one of them out.", field="check", related=["average"])
    if attempt and not check:
        raise InputError(
            f"{quoted(attempt[0])} is not understood. To give moves of your own, add `check`.", related=["check"]
        )
    start = read_position(position, at_move, open)
    game = game_of(start)
    solver: Callable[..., Solution | Strategy] = solving.solve
    return solver(
        start,
        turns=turns,
        engine=engine,
        top=top,
        check=attempt or (),
        where=where or (),
        target=target,
        all=all,
        why=why,
        average=average,
        seed=seed,
        open=open,
        every_choice=bool(top and picture and isinstance(game, CompiledGame) and game.shades_choices),
        limit=limit_of(time_limit, threads, memory),
        progress=progress,
        **{name: value for name, value in options.items() if value is not None},
    )


@command(columns=Endgame)
def endgame(
    position: PositionFile,
    plies: Annotated[int | None, Parameter("Stop after this many moves and score there.")] = None,
    top: Top = 0,
    time_limit: TimeLimit = None,
    threads: Threads = None,
    memory: Memory = "1GB",
    at_move: AtMove = None,
    open: Open = False,
    progress: OnProgress = None,
) -> Endgame:
    """Find best play against best replies, with all cards known.

    Example: waystone endgame late.toml --top 3
    """
    start, limit = read_position(position, at_move, open), limit_of(time_limit, threads, memory)
    return endgames.endgame(start, plies=plies, top=top, limit=limit, progress=progress)


@command(columns=Advice, counts="rounds")
def advise(
    position: PositionFile,
    top: Annotated[int | None, Parameter("Show so many moves that really differ. Default: 5.", "K")] = None,
    moves: Annotated[
        list[str] | None, Parameter("What if I play this? May be repeated.", "MOVE", spelling="move")
    ] = None,
    opponents: Opponents = EXPERT,
    evaluator: EvaluatorFile = None,
    samples: Samples = None,
    time_limit: Annotated[
        float | None, Parameter("Default: 2, or 4 with --explain.", "SECONDS", field="seconds")
    ] = None,
    open: Annotated[bool, Parameter("Use the other hands and the pile's order too.")] = False,
    explain: Annotated[bool, Parameter("Play the shown moves out, and say why each ranks below the first.")] = False,
    seed: Seed = None,
    threads: Threads = None,
    memory: Memory = "1GB",
    picture: Annotated[Path | None, picture_of(Advice.figure)] = None,
    at_move: AtMove = None,
    progress: OnCount = None,
) -> Advice:
    """Rank the moves by their chance of winning.

    It uses only what the player to move can see.

    Example: waystone advise game.toml --move "discard red5 draw pile"
    """
    start, limit = read_position(position, at_move, open), limit_of(time_limit, threads, memory)
    return advising.advise(
        start,
        opponents=opponents,
        evaluator=evaluator,
        moves=moves or (),
        top=top,
        samples=samples,
        open=open,
        explain=explain,
        seed=seed,
        limit=limit,
        progress=progress,
    )
